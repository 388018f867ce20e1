#include "cover/cover_search.hpp"

#include "cover/demand_filler.hpp"

namespace odd {

namespace {

// A search with two heroes or a prepayment that takes longer than this is first tried without them.
constexpr int64_t STEPS_BEFORE_RELAXING = 40;

// Demands are met in the order of this number, in which those with few ways to be met come early. Those for one hero's
// dice go first, because after them it hardly matters who owns a die. Grey ones go last, because by then it hardly
// matters what colour a die has.
uint32_t rank_demand(const Demand& demand) {
    const int group = demand.colors == PLAIN_COLORS ? 3 : demand.seat != ANY_SEAT ? 1 : 2;
    const int seat = demand.seat == ANY_SEAT ? 2 : demand.seat;
    return uint32_t(group << 29 | demand.wide << 28 | seat << 18 | demand.colors << 15 | demand.takes_heroic << 14 |
                    (4095 - std::min(demand.need, 4095)) << 2 | demand.role);
}

// Wide demands also go by how many pips their colour has to spare. The colours that are short then come last, where
// the search has its best bound on them.
uint32_t rank_surplus(int pips) { return uint32_t(127 - std::clamp(pips, -127, 127)) << 20; }

}  // namespace

CoverSearch::CoverSearch(const Problem& problem, SearchLimits& limits)
    : problem_(problem), limits_(limits), filler_(std::make_unique<DemandFiller>(problem.trade_size, limits, cover_)) {
    for (int index = 0; index < int(problem.boxes.size()); ++index) {
        const Box& box = problem.boxes[index];
        Demand demand{
            problem.start.need[index], box.colors, box.wide, box.takes_heroic, box.armor, Demand::BOX, index, ANY_SEAT};
        box_demands_.push_back(demand);
        demand.role = Demand::FIRST_DIE;
        if (box.needs_first_die) box_demands_.push_back(demand);
    }
    std::ranges::stable_sort(box_demands_, {}, rank_demand);
}

CoverSearch::~CoverSearch() = default;

void CoverSearch::list_demands(const Means& means, const State& state, BoxSet boxes, std::span<const Demand> payments,
                               int seats) {
    std::array<int, PLAIN_COLORS + 1> surplus{};  // by the set of colours that a demand takes
    for (int color = 0; color < H; ++color)
        surplus[1 << color] = FaceCounts{means.pool.faces(0, color).bits + means.pool.faces(1, color).bits}.total();
    unsorted_.clear();
    for (const Demand& demand : box_demands_) {
        const int box = demand.owner;
        if (!(boxes >> box & 1) || !state.need[box]) continue;
        if (demand.role == Demand::FIRST_DIE && state.first_die_paid >> box & 1) continue;
        unsorted_.emplace_back(demand).need = state.need[box];
    }
    for (const Demand& payment : payments) unsorted_.emplace_back(payment).seat = seats == 1 ? ANY_SEAT : payment.seat;
    for (const Demand& demand : unsorted_) surplus[demand.colors] -= demand.need;

    // Each demand's place in `unsorted_` is the low half of its key. The keys are nearly in order already.
    keys_.resize(unsorted_.size());
    for (size_t index = 0; index < unsorted_.size(); ++index) {
        const Demand& demand = unsorted_[index];
        const bool prepays = means.prepayment && demand.is_payment_for(means.prepayment->use);
        const uint32_t rank =
            prepays ? 0 : rank_demand(demand) | (demand.wide ? rank_surplus(surplus[demand.colors]) : 0);
        const uint64_t key = uint64_t{rank} << 32 | index;
        size_t place = index;
        for (; place && keys_[place - 1] > key; --place) keys_[place] = keys_[place - 1];
        keys_[place] = key;
    }
    cover_.demands.clear();
    for (uint64_t key : keys_) cover_.demands.push_back(unsorted_[uint32_t(key)]);
}

CoverResult CoverSearch::solve(const Means& means, const State& state, BoxSet boxes, std::span<const Demand> payments,
                               int64_t max_steps) {
    const auto run = [&](const Means& given, int seats, int64_t steps) {
        list_demands(given, state, boxes, payments, seats);
        limits_.tick(3 + cover_.demands.size() / 2);
        return filler_->run(given, state, seats, steps);
    };
    const int seats = payments.empty() && !means.budgets.any() ? 1 : problem_.seats;
    if (seats == 1 && !means.prepayment) return run(means, 1, max_steps);
    if (const CoverResult early = run(means, seats, STEPS_BEFORE_RELAXING); early != CoverResult::GAVE_UP) return early;

    // What one hero cannot do with the means of both, and with no prepayment, cannot be done at all. That is far
    // quicker to prove.
    const Means merged{means.pool.give_all_to_hero(),
                       {PipBudget::merge(means.budgets[0], means.budgets[1])},
                       {means.raisable_colors[0] | means.raisable_colors[1]},
                       means.max_trades,
                       means.worth};
    if (const CoverResult relaxed = run(merged, 1, max_steps); relaxed != CoverResult::MET) return relaxed;
    if (const Prepayment* both = means.prepayment; both && seats > 1) {
        const Prepayment prepayment{both->use, both->made.give_all_to_hero(), {both->max_pips[0] + both->max_pips[1]}};
        Means prepaying = merged;
        prepaying.prepayment = &prepayment;
        if (const CoverResult relaxed = run(prepaying, 1, max_steps); relaxed != CoverResult::MET) return relaxed;
    }
    return run(means, seats, max_steps);
}

}  // namespace odd

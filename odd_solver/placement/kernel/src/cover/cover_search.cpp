#include "cover/cover_search.hpp"

#include <tuple>

#include "cover/wide_box_bound.hpp"

namespace odd {

namespace {

// With two heroes, a search that takes longer than this is first tried on their merged dice.
constexpr int64_t STEPS_BEFORE_MERGING = 100;
// Added to each field of a summary, to keep it above zero when the dice of some colours are taken out.
constexpr int SUMMARY_OFFSET = 150;
constexpr uint64_t GUARDS = FaceCounts::GUARDS, ONES = FaceCounts::ONES;

}  // namespace

CoverSearch::CoverSearch(const Problem& problem, SearchLimits& limits)
    : problem_(problem),
      prices_(DualBounds::for_trade_size(problem.trade_size)),
      limits_(limits),
      box_order_(problem.boxes.size()) {
    std::iota(box_order_.begin(), box_order_.end(), 0);
    std::ranges::sort(box_order_, {}, [&](int index) {
        const Box& box = problem.boxes[index];
        return std::tuple(box.takes_heroic, box.wide, box.wide ? box.colors : 0, -problem.start.need[index], index);
    });
}

void CoverSearch::list_demands(const State& state, BoxSet boxes, std::span<const Demand> payments) {
    demands_.clear();
    const auto add = [&](BoxSet chosen, Demand::Role role) {
        for (int index : box_order_)
            if (const Box& box = problem_.boxes[index]; chosen >> index & 1 && state.need[index])
                demands_.push_back(
                    {state.need[index], box.colors, box.wide, box.takes_heroic, box.armor, role, index, ANY_SEAT});
    };
    add(boxes, Demand::BOX);
    if (problem_.first_die_boxes)
        add(boxes & problem_.first_die_boxes & ~BoxSet(state.first_die_paid), Demand::FIRST_DIE);
    // With two heroes the payments go first, because after them it hardly matters who owns a die.
    demands_.insert(problem_.seats > 1 ? demands_.begin() : demands_.end(), payments.begin(), payments.end());
}

void CoverSearch::look_ahead(const State& state) {
    if (lookaheads_.size() < demands_.size()) lookaheads_.resize(demands_.size());
    // Spending a die of the demand's colour in place of an equal H die is usually safe. It is not if a later demand
    // takes that colour but no H die, if it could put more dice of the colour on boxes than the supply has, or if the
    // demand takes only one hero's dice.
    int unsafe_colors = 0, colors = 0;
    for (int color = 0; color < H; ++color)
        unsafe_colors |= (pool_.faces(0, color).size() + pool_.faces(1, color).size() > state.unplaced[color]) << color;
    PriceVector later_price{};
    uint64_t hash = seats_ << 8 | raisable_colors_[0] << 4 | raisable_colors_[1];
    for (size_t index = demands_.size(); index-- > 0;) {
        const Demand& demand = demands_[index];
        colors |= demand.colors;
        hash = mix(hash, demand.need << 11 | demand.accepted_suits() << 5 | demand.role << 3 | demand.wide << 2 |
                             (demand.seat + 1));
        const bool safe = !(demand.colors & unsafe_colors) && (seats_ == 1 || demand.seat == ANY_SEAT);
        lookaheads_[index] = {later_price, hash, colors, safe};
        later_price = later_price + prices_.price_box(demand, demand.need);
        if (!demand.takes_heroic) unsafe_colors |= demand.colors;
    }
}

CoverSearch::Result CoverSearch::solve(const Means& means, const State& state, BoxSet boxes,
                                       std::span<const Demand> payments, Options options) {
    list_demands(state, boxes, payments);
    limits_.tick(3 + demands_.size() / 2);
    if (problem_.seats == 1 || (payments.empty() && !means.budgets.any())) return run(means, state, 1, options);
    const Result early = run(means, state, 2, {STEPS_BEFORE_MERGING, options.needs_assignments});
    if (early != Result::GAVE_UP) return early;

    // What one hero cannot do with the dice and the pips of both, two cannot do either. That is far quicker to prove.
    Means merged = means;
    merged.budgets = {PipBudget::merge(means.budgets[0], means.budgets[1])};
    merged.raisable_colors = {means.raisable_colors[0] | means.raisable_colors[1]};
    std::rotate(demands_.begin(), demands_.begin() + payments.size(), demands_.end());
    for (Demand& demand : demands_) demand.seat = ANY_SEAT;
    const Result relaxed = run(merged, state, 1, {.max_steps = options.max_steps, .needs_assignments = false});
    if (relaxed != Result::MET) return relaxed;
    list_demands(state, boxes, payments);
    return run(means, state, 2, options);
}

CoverSearch::Result CoverSearch::run(const Means& means, const State& state, int seats, Options options) {
    const DiceBySuit all = means.pool.merge_seats();
    seats_ = seats;
    pool_ = seats_ == 1 ? Pool{{all, {}}} : means.pool;
    raisable_colors_ = means.raisable_colors;
    needs_assignments_ = options.needs_assignments;
    steps_left_ = options.max_steps;
    assignments_.clear();
    look_ahead(state);

    const auto count_plain = [](const DiceBySuit& dice) {
        return FaceCounts{dice[S].bits + dice[A].bits + dice[M].bits}.at_least();
    };
    const auto count_own = [&](const DiceBySuit& dice) { return GUARDS + count_plain(dice) + dice[H].at_least(); };
    const uint64_t heroic = all[H].at_least();
    const Remaining remaining{
        .slack = GUARDS + heroic * uint64_t(problem_.trade_size) + count_plain(all),
        .heroic = GUARDS + heroic + ONES * uint64_t(means.max_trades),
        .own_dice = {count_own(pool_.dice[0]), count_own(pool_.dice[1])},
        .budgets = means.budgets,
        .placeable = state.unplaced,
        .claiming_seats = seats_ > 1 ? bool(means.budgets[0].room) | bool(means.budgets[1].room) << 1 : 0};
    if (meet_from(0, remaining, means.worth)) return Result::MET;
    return steps_left_ < 0 ? Result::GAVE_UP : Result::IMPOSSIBLE;
}

// All that the demands still to be met can see of what is left. Dice that are not of their `colors` count only through
// the slack.
NogoodTable::Resources CoverSearch::summarize(const Remaining& remaining, int colors) const {
    const auto offset = [](uint64_t guarded) { return (guarded & ~GUARDS) + ONES * SUMMARY_OFFSET; };
    NogoodTable::Resources resources;
    resources.size = 0;
    uint64_t slack = offset(remaining.slack);
    FaceCounts placeable;  // with a field for each colour
    placeable.add(H + 1, remaining.placeable[H]);
    for (int seat = 0; seat < seats_; ++seat) {
        uint64_t own_dice = offset(remaining.own_dice[seat]);
        for (int color = 0; color < H; ++color) {
            if (!(colors >> color & 1)) continue;
            const uint64_t dice = pool_.faces(seat, color).at_least();
            resources.add(dice);
            slack -= dice;
            own_dice -= dice;
            if (!seat) placeable.add(color + 1, remaining.placeable[color]);
        }
        if (seats_ > 1) resources.add(own_dice);
        resources.add(remaining.budgets[seat].room);
    }
    for (uint64_t word : {remaining.heroic & ~GUARDS, placeable.bits, slack}) resources.add(word);
    return resources;
}

// The bound is worth its time only where a run of wide boxes starts.
bool CoverSearch::passes_wide_box_bound(size_t index, const Remaining& remaining) {
    const auto is_wide_box = [&](size_t at) { return demands_[at].wide && demands_[at].role == Demand::BOX; };
    if (!is_wide_box(index) || (index && is_wide_box(index - 1))) return true;
    WideBoxBound bound{std::span(demands_).subspan(index), pool_.merge_seats(), problem_.trade_size};
    const bool passes = bound.may_be_met({remaining.slack, remaining.heroic, remaining.budgets.total()});
    limits_.tick(2 + bound.steps());
    return passes;
}

// Meets the demands from `index` on. Only wide demands branch enough to be worth looking up among the nogoods.
bool CoverSearch::meet_from(size_t index, const Remaining& remaining, const PriceVector& worth) {
    if (index == demands_.size()) return true;
    const Filling empty{index, demands_[index].need, {}};
    const bool summary_overflows = (remaining.slack & 511) + SUMMARY_OFFSET > 511;
    if (!demands_[index].wide || summary_overflows) return choose_die(empty, remaining, worth, 6);

    uint64_t demands_hash = lookaheads_[index].hash;
    for (int seat = 0; seat < seats_; ++seat)
        demands_hash = mix(mix(demands_hash, pool_.faces(seat, ARMOR).bits), pool_.faces(seat, SPELL).bits);
    const NogoodTable::Resources resources = summarize(remaining, lookaheads_[index].colors);
    limits_.tick(2);
    const uint64_t hash = resources.hash(demands_hash);
    if (const auto met = nogoods_.find_answer(hash); met && !(*met && needs_assignments_)) return *met;
    const bool ruled_out = nogoods_.rules_out(demands_hash, resources);
    const bool met = !ruled_out && passes_wide_box_bound(index, remaining) && choose_die(empty, remaining, worth, 6);
    if (steps_left_ < 0) return met;
    if (!ruled_out && !met) nogoods_.add_failure(demands_hash, resources);
    nogoods_.store_answer(hash, met);
    return met;
}

// Tries each die that the demand could take next. A wide demand takes its dice from high to low, so the die shows
// `max_face` at most.
bool CoverSearch::choose_die(const Filling& filling, const Remaining& remaining, const PriceVector& worth,
                             int max_face) {
    const Demand& demand = demands_[filling.index];
    const int lacking = filling.lacking, suits = demand.accepted_suits() & ~(1 << H);
    const int min_face = demand.wide ? 1 : std::max(1, lacking - remaining.budgets.max_raise());
    const int first_seat = std::max(0, demand.seat), end_seat = demand.seat == ANY_SEAT ? seats_ : first_seat + 1;
    for (int face = std::min(max_face, lacking); face >= min_face; --face) {
        bool tried_own_color = false;
        for (int seat = first_seat; seat < end_seat; ++seat)
            // Restricted dice are tried first, as they are good for little else.
            for (unsigned rest = suits; rest; rest ^= std::bit_floor(rest)) {
                const int suit = int(std::bit_width(rest)) - 1, found = pool_.faces(seat, suit).lowest(face);
                // The die that completes the demand may show more than is lacking, and then the lowest will do.
                if (found != face && (face != lacking || found > max_face)) continue;
                // Of two equal dice, it is best to spend that of a hero who has no further use for owning dice.
                if (end_seat - first_seat > 1 && pool_.faces(1 - seat, suit).count(found) &&
                    !(remaining.claiming_seats >> (1 - seat) & 1) &&
                    (remaining.claiming_seats >> seat & 1 ? (face == lacking || !remaining.budgets[seat].room)
                                                          : seat == 1))
                    continue;
                pool_.faces(seat, suit).remove(found);
                const bool met = assign_die(filling, remaining, worth, {seat, suit, found});
                pool_.faces(seat, suit).add(found);
                if (met) return true;
                const bool raises_like_heroic =
                    face == lacking || !remaining.budgets.any() || (seats_ == 1 && raisable_colors_[0] >> suit & 1);
                tried_own_color |=
                    found == face && suit < H && raises_like_heroic && !(remaining.claiming_seats >> seat & 1);
            }
        const bool dominated = tried_own_color && lookaheads_[filling.index].prefers_own_color;
        if (demand.takes_heroic && !dominated && assign_die(filling, remaining, worth, {first_seat, H, face}))
            return true;
    }
    return false;
}

// Gives a die to the demand, and searches on from there.
bool CoverSearch::assign_die(Filling filling, Remaining remaining, const PriceVector& worth, Die die) {
    limits_.tick();
    if (--steps_left_ < 0) return false;
    const Demand& demand = demands_[filling.index];
    if (demand.role == Demand::BOX && --remaining.placeable[color_of(die.suit)] < 0) return false;
    const uint64_t one_die = FaceCounts::ones_up_to(die.face);
    if (die.suit < H) {
        remaining.slack -= one_die;
        remaining.own_dice[die.seat] -= one_die;
    } else if (die.suit == H) {
        remaining.slack -= one_die * uint64_t(problem_.trade_size);
        remaining.heroic -= one_die;
        if (demand.seat != ANY_SEAT) remaining.own_dice[die.seat] -= one_die;
        if (demand.seat != ANY_SEAT && seats_ > 1) remaining.claiming_seats |= 1 << die.seat;
    }
    if (!FaceCounts::none_negative(remaining.slack & remaining.heroic & remaining.own_dice[die.seat])) return false;

    filling.lacking = std::max(0, filling.lacking - die.face);
    const PriceVector worth_left = worth - prices_.price_die(die.suit, die.face);
    const PriceVector& later_price = lookaheads_[filling.index].later_price;
    if (!worth_left.affords(later_price)) return false;
    assignments_.push_back({int(filling.index), die, {}});
    if (!filling.lacking) {
        if (meet_from(filling.index + 1, remaining, worth_left)) return true;
    } else {
        for (int seat = 0; seat < seats_; ++seat)
            if (raisable_colors_[seat] >> die.suit & 1 && (seat == die.seat || die.suit == H))
                filling.headroom[seat].bits += PipBudget::headroom_of(die.face).bits;
        int addable = 0;  // the most pips that the budgets can add to the dice given so far
        if (remaining.budgets.any()) {
            if (finish_by_raising(filling, remaining, worth_left)) return true;
            for (int seat = 0; seat < seats_; ++seat) {
                const PipBudget budget = remaining.budgets[seat];
                addable += std::min(budget.total(), budget.max_raise() * filling.headroom[seat].count(1));
            }
        }
        const PriceVector& rest_price = prices_.price_total(demand.colors, std::max(1, filling.lacking - addable));
        if (demand.wide && worth_left.affords(later_price + rest_price) &&
            choose_die(filling, remaining, worth_left, die.face))
            return true;
    }
    assignments_.pop_back();
    return false;
}

// A hero can raise only an H die that she holds at some time, and that takes one of her own dice. This charges her for
// the fewest H dice that she needs in order to add `pips` to the demand being filled, and returns false if she lacks
// them.
bool CoverSearch::claim_raised_dice(Remaining& remaining, PipBudget budget, int seat, int pips) const {
    const int demand = assignments_.back().demand;
    if (!pips || demands_[demand].seat == seat) return true;
    const auto count_addable = [&](Die die) { return std::min(budget.max_raise(), 6 - die.face); };
    for (auto each = assignments_.rbegin(); each != assignments_.rend() && each->demand == demand; ++each)
        if (each->die.suit != H && each->die.seat == seat) pips -= count_addable(each->die);
    // The last dice are the lowest, so they can rise the most and are the easiest to claim.
    for (auto each = assignments_.rbegin(); pips > 0 && each != assignments_.rend() && each->demand == demand; ++each) {
        if (each->die.suit != H) continue;
        pips -= count_addable(each->die);
        remaining.own_dice[seat] -= FaceCounts::ones_up_to(each->die.face);
    }
    return FaceCounts::none_negative(remaining.own_dice[seat]);
}

// Completes the demand from the pip budgets, trying each way to split the pips between the two heroes.
bool CoverSearch::finish_by_raising(const Filling& filling, const Remaining& remaining, const PriceVector& worth) {
    const int pips = filling.lacking, min_share = std::max(0, pips - remaining.budgets[1].total());
    for (int share = std::min(pips, remaining.budgets[0].total()); share >= min_share; --share) {
        Remaining after = remaining;
        if (!after.budgets[0].spend(share, filling.headroom[0]) ||
            !after.budgets[1].spend(pips - share, filling.headroom[1]))
            continue;
        if (seats_ > 1 && !(claim_raised_dice(after, remaining.budgets[0], 0, share) &&
                            claim_raised_dice(after, remaining.budgets[1], 1, pips - share)))
            continue;
        const PriceVector worth_left = worth - prices_.price_pip() * pips;
        assignments_.back().added_pips = {share, pips - share};
        if (worth_left.affords(lookaheads_[filling.index].later_price) &&
            meet_from(filling.index + 1, after, worth_left))
            return true;
    }
    assignments_.back().added_pips = {};
    return false;
}

}  // namespace odd

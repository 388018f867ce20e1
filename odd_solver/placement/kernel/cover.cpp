#include "cover.hpp"

#include <numeric>
#include <tuple>

namespace odd {

Lifts Lifts::of(std::vector<int> counts) {
    std::ranges::sort(counts, std::greater<>{});
    Lifts lifts;
    for (int lane = 1; lane <= std::min(5, int(counts.size())); ++lane)
        lifts.lanes += Bag::unit(lane) * uint64_t(std::accumulate(counts.begin() + lane - 1, counts.end(), 0));
    return lifts;
}

bool Lifts::spend(int pips, Bag headroom) {
    if (pips > total()) return false;
    uint64_t left = lanes | Bag::GUARD;
    for (int level = 1; level <= 5 && pips; ++level) {
        const int dice = std::min(pips, headroom.count(level));
        left -= Bag::up_to(level) * uint64_t(dice);
        pips -= dice;
    }
    if (pips || !Bag::intact(left)) return false;
    lanes = left & ~Bag::GUARD;
    return true;
}

Cover::Cover(const Problem& problem, Meter& meter)
    : p_(problem), prices_(Prices::of(problem.trade_size)), meter_(meter), order_(problem.boxes.size()), dead_ends_(512) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](int index) {
        const Box& box = p_.boxes[size_t(index)];
        return std::tuple(box.takes_heroic, box.wide, box.wide ? box.colors : 0, -p_.start.need[size_t(index)], index);
    });
}

void Cover::list_demands(const State& state, Mask mask, std::span<const Demand> payments) {
    demands.clear();
    const auto list = [&](Mask boxes, Demand::Role role) {
        for (int index : order_)
            if (const Box& box = p_.boxes[size_t(index)]; boxes >> index & 1 && state.need[size_t(index)])
                demands.push_back({state.need[size_t(index)], box.colors, box.wide, box.takes_heroic, box.armor, role, index});
    };
    list(mask, Demand::BOX);
    if (p_.takes_two) list(mask & p_.takes_two & ~Mask(state.fed), Demand::FIRST_DIE);
    demands.insert(demands.end(), payments.begin(), payments.end());
}

bool Cover::solve(const Means& means, const State& state, Mask mask, std::span<const Demand> payments) {
    list_demands(state, mask, payments);
    meter_.tick(3 + demands.size() / 2);
    if (outlooks_.size() < demands.size()) outlooks_.resize(demands.size());

    // Swapping an H for an equal die of the box's colour fails if that die is needed where no H may go, or if it would
    // put more of its colour on boxes than there are.
    int crowded = 0, no_heroic = 0, colors = 0;
    for (int color = 0; color < H; ++color) crowded |= (means.hand[color].size() > means.room[color]) << color;
    Lanes later{};
    for (size_t index = demands.size(); index-- > 0;) {
        const Demand& demand = demands[index];
        colors |= demand.colors;
        outlooks_[index] = {later, colors, !(demand.colors & (crowded | no_heroic))};
        later = later + prices_.box(demand.colors, demand.wide, demand.need);
        if (!demand.heroic) no_heroic |= demand.colors;
    }

    const uint64_t heroic = means.hand[H].at_least();
    const uint64_t others = Bag{means.hand[S].bits + means.hand[A].bits + means.hand[M].bits}.at_least();
    const Stock stock{means.hand, Bag::GUARD + heroic * uint64_t(p_.trade_size) + others,
                      Bag::GUARD + heroic + Bag::ONES * uint64_t(means.most_trades), means.lifts, means.room};
    parts.clear();
    ++stamp_;
    return meet(0, stock, means.worth);
}

bool Cover::meet(size_t index, const Stock& stock, const Lanes& worth) {
    if (index == demands.size()) return true;
    const Demand& demand = demands[index];
    if (!demand.wide || index == 0) return fill(index, stock, worth, demand.need, 6, {});

    // The dice of colours that no later demand takes matter only through the slack.
    uint64_t key = mix(stamp_ << 8 | index, stock.slack), rooms;
    std::memcpy(&rooms, stock.room.data(), sizeof rooms);
    for (int color = 0; color < H; ++color)
        if (outlooks_[index].colors >> color & 1) key = mix(key, stock.hand[color].bits);
        else rooms &= ~(uint64_t{0xFFFF} << 16 * (std::endian::native == std::endian::little ? color : 3 - color));
    key = mix(mix(mix(key, stock.spare), stock.lifts.lanes), rooms);
    key = mix(mix(key, stock.hand[ARMOR].bits), stock.hand[SPELL].bits);
    uint64_t& slot = dead_ends_[key % dead_ends_.size()];
    if (slot == key) return false;
    if (fill(index, stock, worth, demand.need, 6, {})) return true;
    slot = key;
    return false;
}

// Gives the demand its next die, showing `top` at most: wide boxes take their dice from high to low.
bool Cover::fill(size_t index, const Stock& stock, const Lanes& worth, int lacking, int top, Bag headroom) {
    const Demand& demand = demands[index];
    const int lowest = demand.wide ? 1 : std::max(1, lacking - stock.lifts.height());
    for (int face = std::min(top, lacking); face >= lowest; --face) {
        bool has_own = false;
        for (int suit : {ARMOR, SPELL, S, A, M}) {
            if (!stock.hand[suit].bits || !demand.accepts(suit)) continue;
            // The die that completes the demand is the lowest that does.
            const int found = stock.hand[suit].lowest(face);
            if (found != face && (face != lacking || found > top)) continue;
            if (take(index, stock, worth, lacking, headroom, suit, found)) return true;
            has_own |= found == face && suit < H;
        }
        if (demand.heroic && !(has_own && outlooks_[index].own_first) && take(index, stock, worth, lacking, headroom, H, face))
            return true;
    }
    return false;
}

bool Cover::take(size_t index, Stock stock, const Lanes& worth, int lacking, Bag headroom, int suit, int face) {
    meter_.tick();
    const Demand& demand = demands[index];
    if (demand.role == Demand::BOX && --stock.room[color_of(suit)] < 0) return false;
    if (suit == H) {
        stock.slack -= Bag::up_to(face) * uint64_t(p_.trade_size);
        stock.spare -= Bag::up_to(face);
    } else {
        stock.hand[suit].remove(face);
        if (suit < H) stock.slack -= Bag::up_to(face);
    }
    if (!Bag::intact(stock.slack & stock.spare)) return false;

    lacking = std::max(0, lacking - face);
    const Lanes left = worth - prices_.die(suit, face);
    const Lanes& later = outlooks_[index].later;
    parts.push_back({int(index), suit, face, 0});
    if (!lacking) {
        if (left.affords(later) && meet(index + 1, stock, left)) return true;
    } else {
        headroom.bits += Lifts::headroom(face).bits;
        if (Stock lifted = stock; stock.lifts.lanes && lifted.lifts.spend(lacking, headroom)) {
            const Lanes rest = left - prices_.step() * lacking;
            parts.back().lifted = lacking;
            if (rest.affords(later) && meet(index + 1, lifted, rest)) return true;
            parts.back().lifted = 0;
        }
        // A lift adds no more than `step` to the price of the pips that lack, and `worth` counts that for each lift.
        if (demand.wide && left.affords(later + prices_.box(demand.colors, true, lacking)) &&
            fill(index, stock, left, lacking, face, headroom))
            return true;
    }
    parts.pop_back();
    return false;
}

}  // namespace odd

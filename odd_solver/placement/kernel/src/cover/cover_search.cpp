#include "cover/cover_search.hpp"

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
    : p_(problem), prices_(Prices::of(problem.trade_size)), meter_(meter), order_(problem.boxes.size()) {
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
                demands.push_back({state.need[size_t(index)], box.colors, box.wide, box.takes_heroic, box.armor, role,
                                   index, ANY_SEAT});
    };
    list(mask, Demand::BOX);
    if (p_.takes_two) list(mask & p_.takes_two & ~Mask(state.fed), Demand::FIRST_DIE);
    // With two heroes the payments go first, for after them it hardly matters whose a die is.
    demands.insert(p_.seats > 1 ? demands.begin() : demands.end(), payments.begin(), payments.end());
}

void Cover::look_ahead(const Means& means) {
    if (outlooks_.size() < demands.size()) outlooks_.resize(demands.size());
    // Swapping an H for an equal die of the box's colour fails if that die is needed where no H may go, if it would put
    // more of its colour on boxes than there are. Nor is it sure for a payment that comes before the boxes.
    int unsafe = 0, colors = 0;
    for (int color = 0; color < H; ++color)
        unsafe |= (pool_.bag(0, color).size() + pool_.bag(1, color).size() > means.room[color]) << color;
    Lanes later{};
    uint64_t key = uint64_t(seats_ << 8 | liftable_[0] << 4 | liftable_[1]);
    for (size_t index = demands.size(); index-- > 0;) {
        const Demand& demand = demands[index];
        colors |= demand.colors;
        key = mix(key, uint64_t(demand.need << 11 | demand.suits() << 5 | demand.role << 3 | demand.wide << 2 |
                                (demand.seat + 1)));
        outlooks_[index] = {later, key, colors, !(demand.colors & unsafe) && (seats_ == 1 || demand.seat == ANY_SEAT)};
        later = later + prices_.box(demand.colors, demand.wide, demand.need);
        if (!demand.heroic) unsafe |= demand.colors;
    }
}

bool Cover::solve(const Means& means, const State& state, Mask mask, std::span<const Demand> payments,
                  bool with_parts) {
    with_parts_ = with_parts;
    list_demands(state, mask, payments);
    meter_.tick(3 + demands.size() / 2);
    const Hand all = means.pool.merged();
    seats_ = payments.empty() && !means.lifts[0].lanes && !means.lifts[1].lanes ? 1 : p_.seats;
    pool_ = seats_ == 1 ? Pool{{all, {}}} : means.pool;
    liftable_ = means.liftable;
    look_ahead(means);

    const auto colored = [](const Hand& hand) { return Bag{hand[S].bits + hand[A].bits + hand[M].bits}.at_least(); };
    const auto owned = [&](const Hand& hand) { return Bag::GUARD + colored(hand) + hand[H].at_least(); };
    const uint64_t heroic = all[H].at_least();
    const Stock stock{Bag::GUARD + heroic * uint64_t(p_.trade_size) + colored(all),
                      Bag::GUARD + heroic + Bag::ONES * uint64_t(means.most_trades),
                      {owned(pool_.hands[0]), owned(pool_.hands[1])},
                      means.lifts,
                      means.room,
                      seats_ > 1 ? bool(means.lifts[0].lanes) | bool(means.lifts[1].lanes) << 1 : 0};
    parts.clear();
    patience_ = hasty ? HASTY_STEPS : std::numeric_limits<int64_t>::max();
    const bool met = meet(0, stock, means.worth);
    gave_up |= !met && patience_ < 0;
    return met;
}

// The dice of colours that no later demand takes count only through the slack.
DeadEnds::Strength Cover::strength(const Stock& stock, int colors) const {
    const auto padded = [](uint64_t guarded) { return (guarded & ~Bag::GUARD) + Bag::ONES * MOST_DICE; };
    DeadEnds::Strength words;
    words.size = 0;
    uint64_t slack = padded(stock.slack), rooms = Bag::unit(H + 1) * uint64_t(stock.room[H]);
    for (int seat = 0; seat < seats_; ++seat) {
        uint64_t own = padded(stock.own[seat]);
        for (int color = 0; color < H; ++color) {
            if (!(colors >> color & 1)) continue;
            const uint64_t dice = pool_.bag(seat, color).at_least();
            words.add(dice), slack -= dice, own -= dice;
            if (!seat) rooms += Bag::unit(color + 1) * uint64_t(stock.room[color]);
        }
        if (seats_ > 1) words.add(own);
        words.add(stock.lifts[seat].lanes);
    }
    words.add(stock.spare & ~Bag::GUARD), words.add(rooms), words.add(slack);
    return words;
}

bool Cover::meet(size_t index, const Stock& stock, const Lanes& worth) {
    if (index == demands.size()) return true;
    const Filling empty{index, demands[index].need, {}};
    const bool overflows = (stock.slack & 511) + MOST_DICE > 511;
    if (!demands[index].wide || overflows) return fill(empty, stock, worth, 6);

    uint64_t key = outlooks_[index].key;
    for (int seat = 0; seat < seats_; ++seat)
        key = mix(mix(key, pool_.bag(seat, ARMOR).bits), pool_.bag(seat, SPELL).bits);
    const DeadEnds::Strength held = strength(stock, outlooks_[index].colors);
    meter_.tick(2);
    const uint64_t digest = held.digest(key);
    if (const auto met = dead_ends_.recall(digest); met && !(*met && with_parts_)) return *met;
    const bool hopeless = dead_ends_.rules_out(key, held), met = !hopeless && fill(empty, stock, worth, 6);
    if (patience_ < 0) return met;
    if (!hopeless && !met) dead_ends_.add(key, held);
    dead_ends_.remember(digest, met);
    return met;
}

// Gives the demand its next die, showing `top` at most: wide boxes take their dice from high to low.
bool Cover::fill(const Filling& filling, const Stock& stock, const Lanes& worth, int top) {
    const Demand& demand = demands[filling.index];
    const int lacking = filling.lacking, suits = demand.suits() & ~(1 << H);
    const int lowest = demand.wide ? 1 : std::max(1, lacking - stock.lifts[0].height() - stock.lifts[1].height());
    for (int face = std::min(top, lacking); face >= lowest; --face) {
        bool has_own = false;
        for (int seat = std::max(0, demand.seat); seat < seats_ && (demand.seat == ANY_SEAT || seat == demand.seat);
             ++seat)
            // Restricted dice first, as they are good for little else.
            for (unsigned rest = unsigned(suits); rest; rest ^= std::bit_floor(rest)) {
                const int suit = int(std::bit_width(rest)) - 1, found = pool_.bag(seat, suit).lowest(face);
                // The die that completes the demand is the lowest that does.
                if (found != face && (face != lacking || found > top)) continue;
                pool_.bag(seat, suit).remove(found);
                const bool met = take(filling, stock, worth, {seat, suit, found});
                pool_.bag(seat, suit).add(found);
                if (met) return true;
                const bool lifts_alike = face == lacking || !(stock.lifts[0].lanes | stock.lifts[1].lanes) ||
                                         (seats_ == 1 && liftable_[0] >> suit & 1);
                has_own |= found == face && suit < H && lifts_alike && !(stock.claimants >> seat & 1);
            }
        const bool needless = has_own && outlooks_[filling.index].own_first;
        if (demand.heroic && !needless && take(filling, stock, worth, {std::max(0, demand.seat), H, face})) return true;
    }
    return false;
}

bool Cover::take(Filling filling, Stock stock, const Lanes& worth, Die die) {
    meter_.tick();
    if (--patience_ < 0) return false;
    const Demand& demand = demands[filling.index];
    const uint64_t lanes = Bag::up_to(die.face);
    if (demand.role == Demand::BOX && --stock.room[color_of(die.suit)] < 0) return false;
    if (die.suit < H) stock.slack -= lanes;
    if (die.suit == H) stock.slack -= lanes * uint64_t(p_.trade_size), stock.spare -= lanes;
    if (die.suit < H || (die.suit == H && demand.seat != ANY_SEAT)) stock.own[die.seat] -= lanes;
    if (die.suit == H && demand.seat != ANY_SEAT && seats_ > 1) stock.claimants |= 1 << die.seat;
    if (!Bag::intact(stock.slack & stock.spare & stock.own[die.seat])) return false;

    filling.lacking = std::max(0, filling.lacking - die.face);
    const Lanes left = worth - prices_.die(die.suit, die.face);
    const Lanes& later = outlooks_[filling.index].later;
    if (!left.affords(later)) return false;
    parts.push_back({int(filling.index), die, {}});
    if (!filling.lacking) {
        if (meet(filling.index + 1, stock, left)) return true;
    } else {
        for (int seat = 0; seat < seats_; ++seat)
            if (liftable_[seat] >> die.suit & 1 && (seat == die.seat || die.suit == H))
                filling.headroom[seat].bits += Lifts::headroom(die.face).bits;
        int liftable = 0;  // pips that lifts can add to the dice taken so far
        if (stock.lifts[0].lanes | stock.lifts[1].lanes) {
            if (finish_by_lifting(filling, stock, left)) return true;
            for (int seat = 0; seat < seats_; ++seat)
                liftable +=
                    std::min(stock.lifts[seat].total(), stock.lifts[seat].height() * filling.headroom[seat].count(1));
        }
        const Lanes& rest = prices_.box(demand.colors, true, std::max(1, filling.lacking - liftable));
        if (demand.wide && left.affords(later + rest) && fill(filling, stock, left, die.face)) return true;
    }
    parts.pop_back();
    return false;
}

bool Cover::finish_by_lifting(const Filling& filling, const Stock& stock, const Lanes& worth) {
    const int pips = filling.lacking;
    for (int first = std::min(pips, stock.lifts[0].total()); first >= std::max(0, pips - stock.lifts[1].total());
         --first) {
        Stock lifted = stock;
        if (!lifted.lifts[0].spend(first, filling.headroom[0]) ||
            !lifted.lifts[1].spend(pips - first, filling.headroom[1]))
            continue;
        if (const Die die = parts.back().die; seats_ > 1 && die.suit == H && !demands[filling.index].wide) {
            // The H die must be the lifter's own, unless both lift and it changes hands in between.
            if ((!first || first == pips) && !Bag::intact(lifted.own[!first] -= Bag::up_to(die.face))) continue;
        }
        const Lanes left = worth - prices_.step() * pips;
        parts.back().lifted = {first, pips - first};
        if (left.affords(outlooks_[filling.index].later) && meet(filling.index + 1, lifted, left)) return true;
    }
    parts.back().lifted = {};
    return false;
}

}  // namespace odd

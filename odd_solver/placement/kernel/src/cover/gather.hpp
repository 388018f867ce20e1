// Every way to collect actual dice for a cost or a box, trading on the way.
#pragma once

#include "core/problem.hpp"
#include "core/search_limits.hpp"
#include "core/step_log.hpp"

namespace odd {

// Either `dice` dice that each show `pips` or more, or with `dice` 0, any number that total `pips`.
struct Want {
    int seat, suits, dice, pips;

    static Want cost(const Offer& offer) {
        const int seat = offer.seat;
        const int suits = 1 << offer.cost_color | 1 << H;
        return offer.costs_pips() ? Want{seat, suits | 1 << SPELL, 0, offer.cost} : Want{seat, suits, offer.cost, 1};
    }
    static Want filling(const Box& box, int need) {
        int suits = 0;
        for (int suit = 0; suit < SUITS; ++suit) suits |= box.accepts(suit) << suit;
        return {ANY_SEAT, suits, box.wide ? 0 : 1, need};
    }
    bool takes(int from, int suit) const { return (seat == ANY_SEAT || seat == from) && suits >> suit & 1; }
};

struct Gathered {
    Pool rest;
    std::vector<Die> dice;  // those that trades made included
    std::vector<Trade> trades;
};

// With `monotone`, a die is never taken where a lower one of its suit would do. The supply is not checked.
void gather(const Problem& problem, const Pool& pool, const Want& want, bool monotone, Visitor<const Gathered&> visit);

// Each choice of `size` dice for a trade that show `least` or more. `groups` has a bit for each `seat * COLORS + suit`
// that may give dice.
void each_trade(int size, const Pool& pool, int groups, int least, bool monotone, Visitor<const Trade&> visit);

constexpr int ALL_GROUPS = 0xFF;

}  // namespace odd

// Lists the ways to pick actual dice for one cost, box or trade.
#pragma once

#include "core/callback.hpp"
#include "core/problem.hpp"
#include "core/trade.hpp"

namespace odd {

// Either `dice` dice that each show `pips` or more or, if `dice` is 0, any number of dice that add up to `pips`.
struct Requirement {
    int seat, suits, dice, pips;

    static Requirement for_cost(const Skill& skill) {
        const int suits = 1 << skill.cost_color | 1 << H;
        if (skill.costs_pips()) return {skill.seat, suits | 1 << SPELL, 0, skill.cost};
        return {skill.seat, suits, skill.cost, 1};
    }
    static Requirement for_box(const Box& box, int need) {
        int suits = 0;
        for (int suit = 0; suit < SUITS; ++suit) suits |= box.accepts(suit) << suit;
        return {ANY_SEAT, suits, box.wide ? 0 : 1, need};
    }
    bool takes(int owner, int suit) const { return (seat == ANY_SEAT || seat == owner) && suits >> suit & 1; }
};

struct Gathered {
    Pool rest;
    std::vector<Die> dice;  // including those that the trades make
    std::vector<Trade> trades;
};

// Visits each way to meet a requirement from a pool, with trades where they help. It does not check the supply.
// Here and below, only the lowest dice that will do are taken from each run of the face `order`.
void gather(const Problem& problem, const Pool& pool, const Requirement& wanted, FaceOrder order,
            Callback<const Gathered&> visit);

// Visits each choice of `size` dice that show `min_face` or more. The caller sets the trade's seat.
void for_each_trade(int size, const Pool& pool, int min_face, FaceOrder order, Callback<const Trade&> visit);

}  // namespace odd

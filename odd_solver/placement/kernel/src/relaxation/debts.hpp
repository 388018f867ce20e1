// Dice that a hero has yet to give up for a roll that she has already made.
//
// No real plan has debts. They serve for a bound: a player who may pay after she has seen the dice does at least as
// well as one who must pay first, in whichever way.
#pragma once

#include "cover/demand.hpp"
#include "cover/dual_bounds.hpp"

namespace odd {

struct Debts {
    BySeat<std::array<uint8_t, COLORS>> dice{};  // of any face, and an H die will do for any colour
    BySeat<int32_t> pips{};                      // of M

    bool operator==(const Debts&) const = default;
    bool any() const { return *this != Debts{}; }

    void add_cost(const Skill& skill) {
        if (skill.costs_pips())
            pips[skill.seat] += skill.cost;
        else
            dice[skill.seat][skill.cost_color] += uint8_t(skill.cost);
    }

    std::vector<Demand> list_demands() const {
        std::vector<Demand> demands;
        const auto make_demand = [](int seat, int color, int need, bool wide) {
            return Demand{.need = need,
                          .colors = 1 << color & PLAIN_COLORS,
                          .wide = wide,
                          .takes_heroic = true,
                          .armor = false,
                          .role = Demand::PAYMENT,
                          .owner = -1,
                          .seat = seat};
        };
        for (int seat : {0, 1})
            for (int color = 0; color < COLORS; ++color)
                demands.insert(demands.end(), dice[seat][color], make_demand(seat, color, 1, false));
        for (int seat : {0, 1})
            if (pips[seat]) demands.push_back(make_demand(seat, M, pips[seat], true));
        return demands;
    }

    PriceVector compute_price(const DualBounds& prices) const {
        PriceVector total{};
        for (int seat : {0, 1}) {
            for (int color = 0; color < COLORS; ++color)
                if (dice[seat][color]) total = total + prices.price_die(color, 1) * dice[seat][color];
            if (pips[seat]) total = total + prices.price_total(1 << M, pips[seat]);
        }
        return total;
    }
};

}  // namespace odd

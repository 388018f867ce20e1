// Dice that a hero has yet to give up for a roll that she has already made.
//
// No real plan has debts. They serve for a bound: a player who may pay after she has seen the dice does at least as
// well as one who must pay first, in whichever way. If she could pay with any die that she has just rolled, she could
// take a poor roll back. So each debt asks for as high a face as the dice show that she could have paid with before.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cover/demand.hpp"
#include "cover/dual_bounds.hpp"

namespace odd {

// One die.
struct Debt {
    uint8_t face = 0;   // the least that it must show
    uint8_t suits = 0;  // one bit for each of S, A, M and H that will do
    uint8_t seat = 0;   // whose die it must be

    auto operator<=>(const Debt&) const = default;
};

struct Debts {
    static constexpr int MAX_DICE = 13;

    std::array<Debt, MAX_DICE> dice{};  // the highest first
    uint8_t count = 0;
    BySeat<int32_t> pips{};  // of M

    bool operator==(const Debts&) const = default;
    bool any() const { return count || pips[0] || pips[1]; }

    // A debt for which there is no room is forgiven, which keeps the bound valid.
    void add(int seat, int suits, int face) {
        if (count == MAX_DICE) return;
        size_t place = count++;
        const Debt debt{uint8_t(face), uint8_t(suits), uint8_t(seat)};
        for (; place && dice[place - 1] < debt; --place) dice[place] = dice[place - 1];
        dice[place] = debt;
    }

    std::vector<Demand> list_demands() const {
        std::vector<Demand> demands;
        const auto make_demand = [](int seat, int suits, int need, bool wide) {
            return Demand{.need = need,
                          .colors = suits & PLAIN_COLORS,
                          .wide = wide,
                          .takes_heroic = bool(suits >> H & 1),
                          .armor = false,
                          .role = Demand::PAYMENT,
                          .owner = -1,
                          .seat = seat};
        };
        for (const Debt& debt : std::span(dice).first(count))
            demands.push_back(make_demand(debt.seat, debt.suits, debt.face, false));
        for (int seat : {0, 1})
            if (pips[seat]) demands.push_back(make_demand(seat, 1 << M | 1 << H, pips[seat], true));
        return demands;
    }

    PriceVector compute_price(const DualBounds& prices) const {
        PriceVector total{};
        for (const Debt& debt : std::span(dice).first(count))
            total = total + prices.price_die(std::countr_zero(unsigned(debt.suits)), debt.face);
        for (int owed : pips)
            if (owed) total = total + prices.price_total(1 << M, owed);
        return total;
    }
};

}  // namespace odd

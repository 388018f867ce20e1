// The pips that effects such as Cleave ("add 1 to each of four dice") can still add to one hero's dice.
//
// The search does not choose in advance which dice to raise. It spends from this budget whenever dice fall short.
//
// An effect raises each die once at most, so a die that rises by r needs r different effects. By the Gale-Ryser theorem
// a list of raises is possible exactly if, for every j, the pips that go beyond the first j - 1 on each die do not
// exceed the pips of all effects but the j - 1 largest. The budget keeps the room left in each of those inequalities.
#pragma once

#include <numeric>
#include <vector>

#include "core/dice.hpp"

namespace odd {

struct PipBudget {
    uint64_t room = 0;  // packed as in `FaceCounts`, with a field for each j

    // The budget of some effects, given how many dice each of them can raise.
    static PipBudget from_effects(std::vector<int> dice) {
        std::ranges::sort(dice, std::greater<>{});
        FaceCounts room;
        for (int j = 1; j <= std::min(5, int(dice.size())); ++j)
            room.add(j, std::accumulate(dice.begin() + j - 1, dice.end(), 0));
        return {room.bits};
    }
    // A budget that allows whatever two budgets allow together.
    static PipBudget merge(PipBudget a, PipBudget b) {
        FaceCounts room;
        for (int j = 1; j <= 5; ++j) {
            int least = a.total() + b.total();
            for (int i = 1; i <= j; ++i)
                least = std::min(least, FaceCounts{a.room}.count(i) + FaceCounts{b.room}.count(j + 1 - i));
            room.add(j, least);
        }
        return {room.bits};
    }
    // The headroom of some dice counts, for each r, those that can rise by r or more. This is that of a single die.
    static FaceCounts headroom_of(int face) { return {face < 6 ? FaceCounts::ones_up_to(6 - face) : 0}; }
    static FaceCounts headroom_of(FaceCounts dice) {
        FaceCounts headroom;
        for (int face = dice.lowest(); face < 6; face = dice.lowest(face + 1))
            headroom.bits += headroom_of(face).bits * uint64_t(dice.count(face));
        return headroom;
    }
    // The part of a headroom that is of use if no die rises by more than `max_raise`, and the pips that fit in it.
    static FaceCounts limit_headroom(FaceCounts headroom, int max_raise) {
        return {headroom.bits & (FaceCounts::one_at(max_raise + 1) - 1)};
    }
    static int count_addable(FaceCounts headroom, int max_raise) { return limit_headroom(headroom, max_raise).size(); }

    int total() const { return int(room & 1023); }
    // The most that a single die can be raised by.
    int max_raise() const { return (int(std::bit_width(room)) + 9) / 10; }

    // Spends `pips`, spread as evenly as possible over dice with this headroom. It returns false if it cannot.
    bool spend(int pips, FaceCounts headroom) {
        if (pips > total()) return false;
        uint64_t left = room | FaceCounts::GUARDS;
        for (int raise = 1; raise <= 5 && pips; ++raise) {
            const int dice = std::min(pips, headroom.count(raise));
            left -= FaceCounts::ones_up_to(raise) * uint64_t(dice);
            pips -= dice;
        }
        if (pips || !FaceCounts::none_negative(left)) return false;
        room = left & ~FaceCounts::GUARDS;
        return true;
    }
};

// The budgets of both heroes.
struct PipBudgets : BySeat<PipBudget> {
    bool any() const { return (*this)[0].room | (*this)[1].room; }
    int total() const { return (*this)[0].total() + (*this)[1].total(); }
    int max_raise() const { return (*this)[0].max_raise() + (*this)[1].max_raise(); }
};

}  // namespace odd

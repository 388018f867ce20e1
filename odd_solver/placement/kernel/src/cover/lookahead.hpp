// What a cover search knows in advance about each demand and those after it.
#pragma once

#include "cover/ledger.hpp"

namespace odd {

struct Lookahead {
    // About the demand itself.
    PileSet piles;           // that it takes dice from
    PileSet last_for;        // the piles of restricted dice that it is the last to take from
    Traits valued_traits;    // that the demands after it depend on
    bool prepays;            // whether it is part of the prepayment
    bool prefers_own_color;  // whether a die of its colour is always as good to spend as an equal H die
    bool outranks_next;      // whether both it and the next take one die, and any that it takes would do for the next

    // About it and the demands after it.
    PileSet later_piles = 0;
    std::array<int, COLORS> needs{};  // the pips of each of S, A and M, and of H dice alone
    int dice_off_boxes = 0;           // the most dice that they can take without leaving them on a box
    uint64_t hash = 0;
};

// Fills in one lookahead for each demand, and a last one for the end of the list.
void look_ahead(std::span<const Demand> demands, const Means& means, const Piles& piles, const Ledger& ledger,
                std::vector<Lookahead>& lookaheads);

}  // namespace odd

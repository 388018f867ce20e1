// A node of the search over chance.
#pragma once

#include "core/digest.hpp"
#include "relaxation/debts.hpp"

namespace odd {

// The game that a node belongs to. Each is quicker to search than the one before, and its values bound that one's.
enum class Game {
    REAL,
    RELAXED,  // as `roll_families.hpp` describes it
    PRICED,   // the same, but any boxes count as covered that the dice afford under the dual prices
};

struct Node {
    State state;
    Debts debts = {};  // the real game has none
    Game game = Game::REAL;

    bool is_real() const { return game == Game::REAL; }
};

// A node, and the dice that are about to land in it. The `queued` ones follow if the supply then has them.
struct ChanceNode {
    Node node;
    PendingDice rolling, queued = {};
};

// The limits of one pass of the search. A narrow pass is quick and gives a real policy, but perhaps not the best.
struct Pass {
    static constexpr int ANY = 100;
    int rolls = ANY;  // in a row
    // How many ways are tried to make each roll, which falls with each roll. Unless it is ANY, no other move comes
    // before a roll either.
    int moves = ANY;

    bool is_complete() const { return moves == ANY; }
    Pass after_roll() const { return {rolls == ANY ? ANY : rolls - 1, is_complete() ? ANY : std::max(1, moves / 4)}; }
    int encode() const { return 1 + rolls + 128 * moves; }
};

}  // namespace odd

// A move is one use of a skill or a potion, with the trades and placements that must come just before it.
//
// Any other trade, discard or placement can wait until all skills have been used, unless the supply runs short. Then it
// becomes a move of its own, which is called a supply move.
#pragma once

#include "core/problem.hpp"
#include "core/trade.hpp"

namespace odd {

// The dice part of the way through a move.
struct PartialMove {
    State state;     // before any rolled dice land
    Pool untouched;  // the dice from before the move that it has left alone
    int trades = 0;
    std::array<uint8_t, COLORS> rerolled{};  // how many dice of each colour it has picked up to roll again

    // Takes a die out of the pool. Of two equal dice it takes one that the move has made.
    void spend(Die die) {
        if (state.pool.count(die) == untouched.count(die)) untouched.remove(die);
        state.pool.remove(die);
    }
    // Makes a trade of untouched dice, and returns false if the supply had no H die for it.
    bool make_trade(const Trade& trade, StepLog& steps) {
        trade.remove_inputs(state.pool);
        trade.remove_inputs(untouched);
        state.pool.add(trade.result());
        ++trades;
        trade.write_to(steps);
        return state.count_in_supply(H) >= 0;
    }
    // Puts a die that has already left the pool on a box.
    void place(const Problem& problem, int box, Die die, StepLog& steps) {
        log_placement(steps, box, die);
        if (problem.awaits_first_die(state, box)) {
            state.first_die_paid |= uint64_t{1} << box;
        } else {
            state.need[box] = int16_t(std::max(0, state.need[box] - die.face));
            --state.unplaced[color_of(die.suit)];
        }
    }
};

struct Move : PartialMove {
    StepLog steps = {};
    PendingDice rolling = {}, queued = {};
};

// Whether a box takes a die, leaving aside that armor must be covered first.
inline bool can_place(const Problem& problem, const State& state, int box, Die die) {
    const int need = state.need[box];
    return need && problem.boxes[box].accepts(die.suit) && (problem.boxes[box].wide || die.face >= need);
}

// Which moves are listed. SIMPLE leaves out those that first trade dice to become an effect's targets, or place dice to
// shelter them from it.
enum class MoveScope { SIMPLE, ALL };

// For a variant whose first effect is a reroll, the moves that the caller still wants. Others may be left out.
struct RerollLimits {
    int min_dice = 0, max_heroic = Effect::ANY_NUMBER;
};

// What kept the moves listed so far from doing all that they could.
struct Shortage {
    int colors = 0;               // that the supply lacked
    bool any_trade = false;       // any trade may help, by keeping a die from an effect that takes every die
    bool moves_left_out = false;  // because the scope was SIMPLE

    bool calls_for_supply_moves() const { return colors || any_trade; }
};

}  // namespace odd

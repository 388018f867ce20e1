// The ways in which a roll can land, with their probabilities.
#pragma once

#include "core/problem.hpp"

namespace odd {

// One result of rolling several like dice, after the encounter's rules have acted on them.
struct GroupResult {
    FaceCounts dice;
    int time;
    double chance;
};

// Dice that share a seat, a colour and a drop, with their results from the lowest total to the highest.
struct DiceGroup {
    int seat, color;
    std::vector<GroupResult> results;

    // Adds a result's dice and time to a state, and returns its probability.
    double land(uint64_t index, State& state) const {
        state.pool.faces(seat, color).bits += results[index].dice.bits;
        state.tally.spent_time += results[index].time;
        return results[index].chance;
    }
};

// Every result of a roll, as the product of its groups. A result's index is a number in mixed radix, whose lowest digit
// is the result of the first group.
class RollResults {
  public:
    RollResults(const Problem& problem, PendingDice dice, RollKind kind);

    // The size is UNCOUNTABLE if there are that many results or more, or if a group has over 16 dice.
    static constexpr uint64_t UNCOUNTABLE = uint64_t{1} << 62;
    uint64_t size() const { return size_; }
    const std::vector<DiceGroup>& groups() const { return groups_; }
    // Adds a result's dice and time to a state, and returns its probability.
    double apply(uint64_t index, State& state) const;

  private:
    std::vector<DiceGroup> groups_;
    uint64_t size_ = 1;
};

// Adds one die that was rolled as `face` to a state.
void land_die(const Problem& problem, State& state, const PendingDie& die, int face, RollKind kind);

// Adds dice to a state as 6s.
inline void add_as_sixes(State& state, const PendingDice& dice) {
    for (const PendingDie& die : dice) state.pool.add(Die{die.seat, die.color, 6});
}

// Draws the `wanted` dice from the supply into `rolling`, and returns the colours that ran out. A die that the supply
// lacks goes into `queued` if one of its colour is already rolling, as that one may be discarded when it lands.
int draw_dice(const State& state, const PendingDice& wanted, PendingDice& rolling, PendingDice& queued);

int sum_pips(FaceCounts dice);

}  // namespace odd

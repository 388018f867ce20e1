// Solves a hand before it is rolled: for every roll, or for samples.
//
// The node limit counts for each roll, and a roll that reaches it makes the batch unproved. When time is up or the
// caller cancels, these functions throw SearchStopped.
#pragma once

#include "api/solver.hpp"
#include "estimate/quick_player.hpp"
#include "tables/hand_sweep.hpp"

namespace odd {

// The outcomes that no other reachable outcome equals or beats on every count, in order.
using Frontier = std::vector<OutcomeCode>;

class BatchSolver : public Solver {
  public:
    using Solver::Solver;

    uint64_t count_rolls(const PendingDice& hand) const {
        return RollResults(problem_, hand, RollKind::OPENING).size();
    }
    Distribution solve_all_rolls(const PendingDice& hand, Share share);
    std::map<Frontier, double> find_all_frontiers(const PendingDice& hand);

    // Each of these solves the one roll that a seed gives.
    Distribution solve_sample(const PendingDice& hand, uint64_t seed);
    // Skills that roll are played by the heuristic policy with sampled dice, so there is a single outcome.
    Distribution estimate_sample(const PendingDice& hand, uint64_t seed);
    // The frontier that is left once the heuristic policy has made its rolls.
    Frontier find_sample_frontier(const PendingDice& hand, uint64_t seed);
    // The same two for the `QuickPlayer`, which proves nothing.
    Distribution play_sample(const PendingDice& hand, uint64_t seed);
    Frontier play_sample_frontier(const PendingDice& hand, uint64_t seed);

    // Whether every roll so far was solved to the end.
    bool is_proved() const { return proved_; }

  private:
    void run_within_limits(auto work);
    RollResults list_rolls(const PendingDice& hand) const;
    State sample_hand(const PendingDice& hand, uint64_t seed) const;
    Distribution solve_roll_by_roll(const PendingDice& hand, Share share);
    Value evaluate(const State& state, Value reachable);
    Value play_by_heuristic(State& state, uint64_t seed);
    Value play_quickly(State& state, uint64_t seed);
    Frontier find_frontier(const State& state);
    Frontier list_frontier(const State& state, auto improve);

    QuickPlayer quick_player_{problem_, scorer_, limits_};
    bool proved_ = true;
};

}  // namespace odd

// Weighs rolls by sampling, when their results cannot all be counted in time.
//
// Each sample lands the dice and plays on with the heuristic policy, which considers every other skill and potion. All
// moves get the same random numbers, and after each round the worse half of them is dropped (successive halving).
#pragma once

#include "core/distribution_store.hpp"
#include "moves/move.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {

class RollSampler {
  public:
    RollSampler(const Problem& problem, Scorer& scorer, Relaxation& relaxation, DistributionStore& distributions,
                SearchLimits& limits)
        : problem_(problem), scorer_(scorer), relaxation_(relaxation), distributions_(distributions), limits_(limits) {}

    struct Estimate {
        Move move;
        Distribution outcomes = {};
        int samples = 0;
        double total_cost = 0, total_squared = 0;

        double mean() const { return total_cost / samples; }
    };

    // Both of these sample until the limit, and give an estimate if it is likely to beat `cutoff`. If there is no plan
    // to beat, they take a few samples whatever the limit. Neither throws SearchStopped.
    //
    // This one looks for the best move of the `rollers` that are available.
    std::optional<Estimate> find_best(const State& state, std::span<const SkillSet::Use> rollers, Score cutoff);
    // This one weighs a move that has been made.
    std::optional<Estimate> estimate(const Move& move, Score cutoff);

  private:
    std::vector<Move> list_moves(const State& state, std::span<const SkillSet::Use> rollers, MoveScope scope,
                                 int count);
    std::optional<Estimate> race(const std::vector<Move>& moves, Score cutoff, int first_round, int max_samples);
    void add_sample(Estimate& estimate, bool must_finish);
    bool is_likely_to_beat(const Estimate& estimate, Score cutoff);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
};

}  // namespace odd

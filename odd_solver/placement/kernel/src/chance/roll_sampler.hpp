// Weighs rolls by sampling, when their results cannot all be counted in time.
//
// Each sample lands the dice and plays on with the heuristic policy, which considers every other skill and potion. All
// moves get the same random numbers, and after each round of a race the worse half of them is dropped (successive
// halving). The race is then run again with more moves or more samples, so that a move that was unlucky comes back.
#pragma once

#include "core/distribution_store.hpp"
#include "moves/move.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {

class RollSampler {
  public:
    RollSampler(const Problem& problem, Scorer& scorer, Relaxation& relaxation, SearchLimits& limits)
        : problem_(problem), scorer_(scorer), relaxation_(relaxation), limits_(limits) {}

    // A move, and the result of each of its samples so far.
    struct Estimate {
        Move move;
        int rank = 0;  // how many moves of its roller are likelier to be best
        std::vector<Value> samples = {};
        double unluckiest_cost = 0;  // if every die shows a 1, and nothing more is rolled

        double mean() const { return compute_mean_of_first(samples.size()); }
        double compute_mean_of_first(size_t count) const;
        // The mean and a standard error more. It is the worst cost if samples are too few, or one has no plan.
        double compute_cautious_mean() const;
    };

    // None of these throws SearchStopped.
    //
    // Enters the likeliest moves of those `rollers` that are available.
    void enter_moves(const State& state, std::span<const SkillSet::Use> rollers);
    // Enters a move that has been made.
    void enter_move(const Move& move) { moves_.push_back({move}); }
    // Samples the moves until the limit. A later call goes on from there.
    void race();
    // The move with the best cautious mean, if that beats `cutoff`. If there is no plan to beat, the move gets a few
    // samples whatever the limit.
    const Estimate* find_winner(Score cutoff);

  private:
    void enter_moves(const State& state, SkillSet::Use roller, MoveScope scope, size_t first_of_roller);
    bool run_race(std::span<Estimate*> runners, size_t first_round);
    bool add_samples(Estimate& estimate, size_t count, bool must_finish);
    double estimate_unluckiest_cost(const Move& move);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    SearchLimits& limits_;
    std::vector<Estimate> moves_;  // by rank
};

}  // namespace odd

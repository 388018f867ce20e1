// The entry to the search over chance. It runs expectimax in passes of growing width and depth, so that a good plan is
// at hand whenever a limit stops it. What no pass could weigh in time is weighed by sampling.
#pragma once

#include "chance/expectimax.hpp"
#include "chance/roll_sampler.hpp"

namespace odd {

class ChanceSearch {
  public:
    ChanceSearch(const Problem& problem, Scorer& scorer, Relaxation& relaxation, DeterministicSearch& deterministic,
                 DistributionStore& distributions, SearchLimits& limits, size_t max_bytes)
        : problem_(problem),
          scorer_(scorer),
          relaxation_(relaxation),
          deterministic_(deterministic),
          distributions_(distributions),
          limits_(limits),
          expectimax_(problem, scorer, relaxation, deterministic, distributions, limits, max_bytes) {}

    struct Result {
        StepLog steps = {};                        // up to the next roll
        Distribution outcomes = {};                // empty if no plan was found
        std::optional<State> continues_from = {};  // as in `RollingPlan`
        int samples = 0;                           // if the outcomes are estimated, from how many samples
        bool proved = false;
        Score bound = NO_BOUND;
    };
    // Improves `certain` with plans without chance, and returns the best plan that rolls next if there is a better one.
    // With a `required` skill, it looks only at the plans that roll with that skill.
    Result solve(const State& state, Plan& certain, std::optional<int> required);
    // The outcomes of best play when the problem starts with dice that are already rolling. It never throws
    // SearchStopped.
    Result solve_pending();

    // Both of these improve `best` with plans that roll next, never sample, and return whether it is then proved best.
    bool improve(const State& state, RollingPlan& best);
    // This one leaves out the narrow passes, for a caller that has no use for an unproved plan.
    bool improve_in_one_pass(const State& state, RollingPlan& best) { return expectimax_.improve(state, {}, best, {}); }

    // Forgets all values, as is needed when the store of distributions is cleared.
    void clear() { expectimax_.clear(); }

  private:
    // The nodes that each pass and the sampling may take in one round. While samples are needed, the passes stop at a
    // share of the limit.
    struct Round {
        uint64_t narrow_nodes, complete_nodes, sampling_nodes;
        double share_before_sampling;
    };
    static const Round ROUNDS[2];
    // How far the passes came.
    struct Progress {
        Score bound;
        bool proved = false;
        size_t narrow_done = 0;
    };

    bool needs_samples(const Progress& progress, Score best) const;
    bool run_round(const Round& round, Progress& progress, const Value& best, auto get_share, auto run_pass);
    std::optional<RollSampler::Estimate> search_and_sample(Progress& progress, const Value& best, auto run_pass,
                                                           auto enter_moves);
    Result report(const RollSampler::Estimate& estimate, Score bound) const;
    void raise_bound(Progress& progress, const ChanceNode& start, Score best);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    DeterministicSearch& deterministic_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
    Expectimax expectimax_;
};

}  // namespace odd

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
          relaxation_(relaxation),
          deterministic_(deterministic),
          distributions_(distributions),
          limits_(limits),
          expectimax_(problem, scorer, relaxation, deterministic, distributions, limits, max_bytes),
          sampler_(problem, scorer, relaxation, distributions, limits) {}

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
    // How far the passes came.
    struct Progress {
        Score bound;
        bool proved = false;
        bool weighed_all = false;  // every roll was weighed, with every roll that could come straight after it
    };

    void run_passes(Progress& progress, const Value& best, bool saves_time, auto run_pass);
    void raise_bound(Progress& progress, const ChanceNode& start, Score best);

    const Problem& problem_;
    Relaxation& relaxation_;
    DeterministicSearch& deterministic_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
    Expectimax expectimax_;
    RollSampler sampler_;
};

}  // namespace odd

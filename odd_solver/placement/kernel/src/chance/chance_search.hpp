// The entry to the search over chance. It runs expectimax in passes of growing depth, so that a good plan is at hand
// whenever a limit stops it.
#pragma once

#include "chance/expectimax.hpp"

namespace odd {

class ChanceSearch {
  public:
    ChanceSearch(const Problem& problem, Scorer& scorer, Relaxation& relaxation, DeterministicSearch& deterministic,
                 Memo& memo, DistributionStore& distributions, SearchLimits& limits)
        : problem_(problem),
          scorer_(scorer),
          relaxation_(relaxation),
          distributions_(distributions),
          limits_(limits),
          expectimax_(problem, scorer, relaxation, deterministic, memo, distributions, limits) {}

    // Improves `best` with plans that roll next, with any skill or only with the `required` one, and returns whether it
    // is then proved best. If a limit stops the search, `best` is the best plan so far.
    bool improve(const State& state, RollingPlan& best, std::optional<int> required = {});
    // The same without the shallow passes, for a caller that has no use for an unproved plan.
    bool improve_in_one_pass(const State& state, RollingPlan& best) { return expectimax_.improve(state, {}, best, {}); }

    struct PendingResult {
        Distribution outcomes;  // empty if no plan was found
        bool proved = false;
        Score bound = NO_BOUND;
    };
    // The outcomes of best play when the problem starts with dice that are already rolling. It never throws
    // SearchStopped: if no pass finishes, it estimates them by sampling.
    PendingResult solve_pending();

  private:
    Distribution sample_pending();

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
    Expectimax expectimax_;
};

}  // namespace odd

// Holds a problem, its limits and the searches that share them, and solves the problem's own position.
#pragma once

#include "chance/chance_search.hpp"

namespace odd {

class Solver {
  public:
    Solver(Problem problem, Scorer::Objective objective, SearchLimits limits, size_t max_bytes);
    Solver(const Solver&) = delete;

    struct Solution {
        StepLog steps = {};
        Distribution outcomes;  // empty if no plan was found
        bool proved;
        Score bound;
        bool may_have_idle_steps = false;  // only a plan that rolls nothing can
        int samples = 0;                   // if the outcomes are estimated, from how many samples
    };
    // The best plan up to the next roll. With a `required` skill, it is the best plan that makes that roll with it.
    Solution solve(std::optional<int> required);

    uint64_t nodes() const { return limits_.nodes(); }

  protected:
    const Problem problem_;
    const size_t max_bytes_;
    SearchLimits limits_;
    Scorer scorer_;
    Relaxation relaxation_;
    Memo memo_;
    DistributionStore distributions_;
    DeterministicSearch deterministic_;
    ChanceSearch chance_;

  private:
    Solution solve_from(const State& state, std::optional<int> required);
};

}  // namespace odd

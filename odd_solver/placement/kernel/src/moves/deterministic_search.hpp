// Finds the best plan that rolls no dice. It is a branch and bound over actual moves with the relaxation as its bound,
// and it branches only where the relaxation leaves a gap.
#pragma once

#include "core/memo.hpp"
#include "moves/move_generator.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {

class DeterministicSearch {
  public:
    DeterministicSearch(const Problem& problem, Scorer& scorer, Relaxation& relaxation, Memo& memo,
                        SearchLimits& limits);

    // Improves `best` as it goes, so that `best` holds the best plan so far if the search is stopped.
    // The caller may know that no plan beats some `floor`, which saves proving that again.
    void improve(const State& state, Plan& best, Steps steps, Score floor = NO_BOUND);
    // Rids a best plan of needless skills and trades. It returns false if it gave up on some attempt, and so may have
    // left an idle step.
    bool shorten(const State& state, Plan& plan);

  private:
    // One search from a root.
    struct Run {
        Plan& best;
        Steps steps;
        bool stops_at_first = false;  // any plan that beats `best` is shortened, and ends the search
        bool done = false;
        StepLog path = {};  // the moves that led to the state in hand
    };

    void explore(Run& run, const State& state, const OpenSets& earlier = {});
    void branch(Run& run, const State& state, const OpenSets& open);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    Memo& memo_;
    SearchLimits& limits_;
    // The skills that the relaxation handles worst come first. Once they have been played, it can do the rest.
    std::vector<int> skill_order_;
};

}  // namespace odd

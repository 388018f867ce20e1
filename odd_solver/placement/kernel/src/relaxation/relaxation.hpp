// Finds the best plan without chance by first ignoring the order of play.
//
// For each set of skills, all gains arrive at once, the effects that change dice run in one fixed order, and the costs
// become further demands beside the boxes. H dice belong to both heroes, and the supply limits only what ends on boxes.
// No real plan does better, so this gives a lower bound. Each solution that beats the best plan so far is then
// scheduled. That nearly always works, and then the plan meets the bound.
#pragma once

#include "relaxation/optimistic_bound.hpp"
#include "relaxation/skill_set_cache.hpp"
#include "relaxation/stage_search.hpp"

namespace odd {

class Relaxation {
  public:
    Relaxation(const Problem& problem, Scorer& scorer, SearchLimits& limits, size_t max_bytes)
        : skill_sets_(problem, limits, max_bytes),
          stages_(problem, scorer, limits),
          optimistic_(problem, scorer, limits) {}

    // Improves `best` where it can, and returns a lower bound: no plan without chance beats both that and `best`.
    Score improve(const State& state, Plan& best, Steps steps);
    // Improves `best` but skips whatever takes long, and so proves nothing. It nearly always finds the best plan.
    void improve_quickly(const State& state, Plan& best, Steps steps = Steps::SKIP);
    // Improves `best` by placing dice and doing nothing else, which needs no order.
    void improve_by_placing(const State& state, Plan& best, Steps steps);
    // Replaces a plan by an equally good one with the fewest skills, and then few trades. It returns false if it finds
    // none.
    bool shorten(const State& state, Plan& plan);
    // A quick lower bound on every plan from a state, however its dice fall, or on those that use a `required` skill.
    Score bound_optimistically(const State& state, const Skill* required = nullptr) {
        return optimistic_.compute(state, required);
    }
    // Whether `improve` considers every effect that is available in a state, apart from those that roll.
    bool is_complete(const State& state) { return skill_sets_.get(state).complete; }

  private:
    SkillSetCache skill_sets_;
    StageSearch stages_;
    OptimisticBound optimistic_;
};

}  // namespace odd

// Finds the best plan without chance by first ignoring the order of play.
//
// For each set of skills, all gains arrive at once, the effects that change dice run in one fixed order, and the costs
// become further demands beside the boxes. The supply limits only what ends on boxes. No real plan does better, so this
// gives a lower bound. Each solution that beats the best plan so far is then scheduled. That nearly always works, and
// then the plan meets the bound.
#pragma once

#include "relaxation/optimistic_bound.hpp"
#include "relaxation/skill_set_cache.hpp"
#include "relaxation/stage_search.hpp"

namespace odd {

// What the relaxation could not settle in a state: the sets of skills with which a better plan may yet exist.
struct OpenSets {
    // A set is known by what `State::used` and the spent tokens are once all of it has been played. So it has the same
    // name in each state on the way.
    struct Entry {
        uint32_t used;
        int tokens;
        Score bound;  // on the plans that use this set
    };
    std::optional<std::vector<Entry>> entries;  // without a list, any set may be open
    Score bound = NO_BOUND;                     // on the plans that use any open set

    // Whether a plan that uses exactly these skills and tokens may beat `cutoff`.
    bool has(uint32_t used, int tokens, Score cutoff) const {
        return !entries || std::ranges::any_of(*entries, [&](const Entry& open) {
            return open.used == used && open.tokens == tokens && open.bound < cutoff;
        });
    }
    // The same for a plan that uses these and perhaps more.
    bool has_superset(uint32_t used, int tokens, Score cutoff) const {
        return bound < cutoff && (!entries || std::ranges::any_of(*entries, [&](const Entry& open) {
                   return !(used & ~open.used) && open.tokens >= tokens && open.bound < cutoff;
               }));
    }
};

class Relaxation {
  public:
    Relaxation(const Problem& problem, Scorer& scorer, SearchLimits& limits, size_t max_bytes)
        : prices_(DualBounds::for_trade_size(problem.trade_size)),
          skill_sets_(problem, limits, max_bytes),
          stages_(problem, scorer, limits),
          optimistic_(problem, scorer, limits) {}

    // Improves `best` where it can, and returns a lower bound: no plan without chance beats both that and `best`.
    Score improve(const State& state, Plan& best, Steps steps) { return improve_among({}, state, best, steps).bound; }
    // The same for the sets that were open in an earlier state, from which moves have led to this one.
    OpenSets improve_among(const OpenSets& earlier, const State& state, Plan& best, Steps steps);
    // The better of `cutoff` and a lower bound on the plans without chance that also pay some debts, given that none
    // beats `floor`. The relaxation must be complete in the state. Of the supply, the bound assumes only that no more
    // dice can end on boxes.
    Score bound_with_debts(const State& state, const Debts& debts, Score cutoff, Score floor, Trust trust);
    // Improves `best` but skips whatever takes long, and so proves nothing. It nearly always finds the best plan.
    void improve_quickly(const State& state, Plan& best, Steps steps = Steps::SKIP);
    // Improves `best` by placing dice and doing nothing else, which needs no order.
    void improve_by_placing(const State& state, Plan& best, Steps steps);
    // Replaces a plan by an equally good one with the fewest skills, and then few trades. It returns false if it finds
    // none.
    bool shorten(const State& state, Plan& plan);
    // A quick lower bound on every plan from a state, however its dice fall, or on those that use a `required` skill.
    Score bound_optimistically(const State& state, const Skill* required = nullptr, const Debts& debts = {}) {
        return optimistic_.compute(state, required, debts);
    }
    // Whether `shorten` considers every effect that is available in a state, apart from those that roll.
    bool is_complete(const State& state);

  private:
    const DualBounds& prices_;
    SkillSetCache skill_sets_;
    StageSearch stages_;
    OptimisticBound optimistic_;
    SkillSet indebted_;  // the skill set in hand, with the debts among its payments
};

}  // namespace odd

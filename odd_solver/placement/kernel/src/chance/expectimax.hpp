// Finds the best policy when skills roll dice, and the player sees each roll before her next choice.
//
// A skill that rolls nothing is best kept until the dice have landed, unless it prepares the roll (see
// `move_order.hpp`). So a state is worth the best of three things: its best plan without chance, each roll that can be
// made at once, and each roll that some other moves prepare.
#pragma once

#include <map>
#include <unordered_set>

#include "chance/dominance_order.hpp"
#include "core/distribution_store.hpp"
#include "moves/deterministic_search.hpp"

namespace odd {

// Limits that make a pass of the search cheaper. Its result is then a real policy, but perhaps not the best.
struct DepthLimit {
    static constexpr int ANY = 100;
    int rolls = ANY;  // in a row
    // How many other moves may come before a roll. At 0, no dice are traded or placed for it either.
    int preparations = ANY;

    int encode() const { return 1 + rolls + 128 * preparations; }
};

// A plan whose steps end with the next roll.
struct RollingPlan : Plan {
    // If the last step found no dice to roll, the plan goes on from this state.
    std::optional<State> continues_from = {};
};

class Expectimax {
  public:
    Expectimax(const Problem& problem, Scorer& scorer, Relaxation& relaxation, DeterministicSearch& deterministic,
               Memo& memo, DistributionStore& distributions, SearchLimits& limits);

    // Both of these improve `best` as they go, and return whether the depth limit left nothing out.
    //
    // This one tries the plans that roll next, with any skill or only with the `required` one.
    bool improve(const State& state, DepthLimit depth, RollingPlan& best, std::optional<int> required);
    // This one starts from dice that are already rolling.
    bool improve_pending(const State& state, const PendingDice& rolling, const PendingDice& queued, DepthLimit depth,
                         Value& best);

  private:
    // Lower bounds on a roll: on its mean, and perhaps on each result of rolling these dice.
    struct RollBounds {
        Score mean = NO_BOUND;
        PendingDice dice = {};
        std::vector<Score> by_result = {};
    };
    // A chance node: a state, and the dice that are about to land in it.
    struct ChanceNode {
        const State& state;
        const PendingDice &rolling, &queued;
        bool waives_time = false;  // the roll costs no time under Split, which makes its value a bound
    };
    // The search for the best way to roll with one variant of a skill.
    struct Attempt {
        int skill;
        const Variant& variant;
        DepthLimit depth;
        RollingPlan& best;
        StepLog path = {};                                      // the preparing moves so far
        std::unordered_set<Digest, Digest::Hash> visited = {};  // the states that they have led to
    };
    struct CachedRoll {
        RollResults results;
        std::optional<DominanceOrder> order;  // only for rolls with few results
    };

    Value evaluate(const State& state, DepthLimit depth, Score cutoff, Score bound);
    Value average(const ChanceNode& node, DepthLimit depth, Score cutoff, const RollBounds& bounds,
                  std::vector<Score>* result_scores = nullptr);
    void try_rolls(const State& state, DepthLimit depth, RollingPlan& best, Score bound, std::optional<int> required);
    Shortage try_moves(Attempt& attempt, const State& state, MoveScope scope, const RollBounds& bounds,
                       const Move* must_build_on);
    void try_preparations(Attempt& attempt, const State& state, const RollBounds& bounds, Shortage shortage,
                          int moves_made);
    bool bound_by_waiving_cost(const Attempt& attempt, const State& state, RollBounds& bounds);
    const CachedRoll& get_roll(const PendingDice& dice);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    DeterministicSearch& deterministic_;
    Memo& memo_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
    std::vector<SkillSet::Use> rollers_;  // the variants that roll, those that are quickest to search first
    std::map<PendingDice, CachedRoll> rolls_;
    bool truncated_ = false;  // the depth limit has kept this pass from some plan
};

}  // namespace odd

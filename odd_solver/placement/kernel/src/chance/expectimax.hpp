// Finds the best policy when skills roll dice, and the player sees each roll before her next choice.
//
// A skill that rolls nothing is best kept until the dice have landed, unless it prepares the roll. So a state is worth
// the better of its best plan without chance and its best roll, and a roll is worth the mean over its results.
// `RollSearch` looks through the ways to make one roll.
#pragma once

#include <memory>

#include "chance/dominance_table.hpp"
#include "chance/result_bounds.hpp"
#include "moves/deterministic_search.hpp"

namespace odd {

// A plan whose steps end with the next roll.
struct RollingPlan : Plan {
    // If the last step found no dice to roll, the plan goes on from this state.
    std::optional<State> continues_from = {};
};

class Expectimax {
  public:
    Expectimax(const Problem& problem, Scorer& scorer, Relaxation& relaxation, DeterministicSearch& deterministic,
               DistributionStore& distributions, SearchLimits& limits, size_t max_bytes);

    // Both of these improve `best` as they go, and return whether the pass left nothing out.
    //
    // This one tries the plans that roll next, with any skill or only with the `required` one.
    bool improve(const State& state, Pass pass, RollingPlan& best, std::optional<int> required);
    // This one starts from dice that are already rolling.
    bool improve_pending(const ChanceNode& roll, Pass pass, Value& best);

    // The better of `cutoff` and a lower bound from the relaxed game. There may be no dice rolling, and none is queued.
    Score compute_relaxed_value(const ChanceNode& roll, Score cutoff);
    // Whether some roll had too many results to be searched.
    bool has_skipped_a_roll() const { return has_skipped_a_roll_; }
    const std::vector<SkillSet::Use>& rollers() const { return rollers_; }

    // Forgets all values, as is needed when the store of distributions is cleared.
    void clear() { table_.clear(); }

  private:
    friend class RollSearch;

    Value evaluate(const Node& node, Pass pass, Score cutoff, Score bound);
    DominanceTable::Key make_key_without_chance(Node node) const;
    Value evaluate_without_chance(Node node, Pass pass, Score cutoff, Score bound);
    void try_rolls(const State& state, Pass pass, RollingPlan& best, Score bound, std::optional<int> required);
    void try_relaxed_rolls(const Node& node, Value& best, Score bound);
    std::optional<ChanceNode> find_quicker_roll(const ChanceNode& roll, Pass pass, bool has_bounds) const;
    Value average(const ChanceNode& roll, Pass pass, Score cutoff, const LowerBounds* known = nullptr,
                  std::shared_ptr<const LowerBounds>* found = nullptr);

    const Problem& problem_;
    Scorer& scorer_;
    Relaxation& relaxation_;
    DeterministicSearch& deterministic_;
    DistributionStore& distributions_;
    SearchLimits& limits_;
    const uint64_t max_results_;          // of a roll that is searched, so that its bounds fit into memory
    std::vector<SkillSet::Use> rollers_;  // the variants that roll, those that are quickest to search first
    uint32_t only_rolling_ = 0;           // the `used_bit` of each skill that can do nothing without rolling
    LatticeMaker lattices_;
    DominanceTable table_;
    bool truncated_ = false;  // this pass has left some plan out
    bool has_skipped_a_roll_ = false;
    // A narrow pass has given up on a search without chance. Its bounds may then be too high even for such plans.
    bool has_cut_a_search_ = false;
};

}  // namespace odd

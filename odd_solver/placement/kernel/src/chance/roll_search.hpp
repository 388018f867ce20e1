// Looks for the best way to make the next roll with one variant of a skill.
//
// The roll may be made at once, or after other moves that prepare it (see `feeders.hpp` and `supply_rules.hpp`). Each
// family of moves is bounded in the relaxed game (see `roll_families.hpp`), and is dropped as soon as its bound cannot
// beat the best plan. Each preparing move commits the player further, so the bounds are tightened after it.
#pragma once

#include <unordered_set>

#include "chance/expectimax.hpp"
#include "chance/roll_families.hpp"

namespace odd {

class RollSearch {
  public:
    // No plan from the state beats `bound`.
    RollSearch(Expectimax& expectimax, const State& state, SkillSet::Use roller, Pass pass, RollingPlan& best,
               Score bound);

    // Both of these improve the best plan as they go, and are called in this order.
    //
    // This one tries the moves that need no preparation, and trade or place no die for the sake of the effect.
    void try_simple_moves();
    void try_other_moves();

  private:
    struct BoundedFamily : RollFamily {
        Score bound;
        std::shared_ptr<const LowerBounds> result_bounds = {};
        bool is_tight = false;  // the bounds are those of the state in hand, and not of an earlier one
    };
    // A state from which the roll may be made.
    struct Setup {
        const State& state;
        RollFamilies relaxed;
        std::vector<BoundedFamily> families = {};  // it is empty if the relaxed game has no bound to give
    };

    bool can_improve() const { return bound_ < best_.score; }
    bool can_improve(const Setup& setup) const;
    bool tighten(const Setup& setup, BoundedFamily& family);
    BoundedFamily* find_family(Setup& setup, const Move& move) const;
    bool is_relaxed_move(const Setup& setup, const BoundedFamily& family, const Move& move) const;
    Shortage try_moves(Setup& setup, MoveScope scope, const Move* must_build_on);
    void try_move(Setup& setup, const Move& move);
    void finish_narrow_pass();
    void try_preparations(Setup& setup, Shortage shortage);
    bool is_new(Digest key);

    Expectimax& expectimax_;
    const Problem& problem_;
    const int skill_index_;
    const Skill& skill_;
    const Variant& variant_;
    const Pass pass_;
    RollingPlan& best_;
    const Score bound_;
    Setup start_;
    bool is_bounded_ = false;                           // whether the families have bounds
    int moves_left_;                                    // in a narrow pass
    Shortage shortage_;                                 // of the simple moves
    StepLog path_;                                      // the preparing moves so far
    std::unordered_set<Digest, Digest::Hash> visited_;  // the states that moves have led to
};

}  // namespace odd

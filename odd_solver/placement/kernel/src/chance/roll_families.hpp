// The relaxed game, whose values bound those of the real one.
//
// There can be thousands of ways to make one roll, since dice may first be traded, placed, or changed by other skills.
// A family is all the ways that roll the same dice. In the relaxed game a family is a single move: the player rolls its
// dice at once, from outside the supply, and only at the end gives up the dice that the roll should have cost. She
// could go on to copy any member of the family, so none of them does better.
#pragma once

#include "chance/node.hpp"

namespace odd {

struct RollFamily {
    std::array<uint8_t, COLORS> rerolled;  // how many dice of each colour are picked up to roll again
    PendingDice rolling;                   // those and the new dice, sorted
    int lacking_colors = 0;                // under Split, those of the new dice that it finds missing from the supply

    int count_rerolled() const { return rerolled[S] + rerolled[A] + rerolled[M] + rerolled[H]; }
};

// The families of one variant of a skill, in one state.
class RollFamilies {
  public:
    RollFamilies(const Problem& problem, const Node& node, const Skill& skill, const Variant& variant);

    // Whether the relaxed game has moves for this variant. If it has none, nothing below may be called.
    bool are_known() const { return known_; }
    // Every family that may have a member, here or after moves that roll nothing. The likeliest to be best come first.
    std::vector<RollFamily> list() const;
    // Whether a family of an earlier state may still have a member.
    bool may_have_member(const RollFamily& family) const;
    // Whether the relaxed move of another family is at least as good, because it rerolls a further 1.
    bool is_dominated(const RollFamily& family) const;
    ChanceNode play_relaxed(const RollFamily& family) const;

  private:
    bool can_postpone_other_moves() const;
    void add_debts(Node& node, const std::array<int, COLORS>& rerolled) const;
    void count_rerollable_dice();
    void add_dice_made_by(const Effect& effect, int uses);

    const Problem& problem_;
    const Skill& skill_;
    const Variant& variant_;
    const int exhaustible_colors_;  // under Split
    Node charged_;                  // the node once the skill is used
    FaceOrder order_;
    const Effect* reroll_ = nullptr;
    bool known_ = false;

    // What the reroll can take: the dice of each colour that it matches now, the colours of which other moves can make
    // more, and the most dice in all.
    std::array<FaceCounts, COLORS> matching_{};
    int made_colors_ = 0, max_rerolled_ = 0;
};

}  // namespace odd

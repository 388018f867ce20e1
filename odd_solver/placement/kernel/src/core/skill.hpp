// The skills and potions that the heroes can use.
#pragma once

#include "core/effect.hpp"

namespace odd {

// One way to use a skill: its effects in order, with every choice between options already made.
struct Variant {
    static constexpr int MAX_EFFECTS = 6;

    int number;  // its place among all the variants printed on the skill
    std::vector<Effect> effects;

    bool any(auto test) const { return std::ranges::any_of(effects, test); }
    bool all(auto test) const { return std::ranges::all_of(effects, test); }
    bool rolls() const { return any(&Effect::rolls); }
    bool takes_every_die() const { return any(&Effect::every); }
    bool only_rolls_new_dice() const {
        return all([](const Effect& effect) { return !effect.new_dice.empty(); });
    }
    PendingDice list_new_dice() const {
        PendingDice dice;
        for (const Effect& effect : effects) dice.insert(dice.end(), effect.new_dice.begin(), effect.new_dice.end());
        return dice;
    }
};

// A skill or a potion as one hero can use it. A potion has one entry for each hero.
struct Skill {
    int seat;
    bool potion;
    int used_bit;          // its bit in `State::used`, which the two entries of a potion share
    int cost_color, cost;  // a number of S or A dice, or a total of M pips
    int time;              // what each use costs under Fade
    std::vector<Variant> variants;
    bool rolls = false, prevents = false;  // whether any variant does

    FaceOrder face_order = {};  // that all of its effects leave

    bool costs_pips() const { return cost && cost_color == M; }
};

}  // namespace odd

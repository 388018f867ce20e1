// When a move that rolls nothing may have to come before a roll. In all other cases it is best to see the dice first.
#pragma once

#include "core/problem.hpp"

namespace odd {

// Whether the supply could make it better to play other moves before a roll, even if they give it no dice.
bool supply_matters(const Problem& problem, const State& state, const Variant& rolling);

// Whether a variant of `skill` can give the `roller` a die that it could not have had otherwise, either by itself or
// through further moves.
bool can_feed_roll(const Problem& problem, const State& state, const Skill& skill, const Variant& variant,
                   const Skill& roller, const Variant& rolling);

// Whether it matters what the dice show that a variant is paid with or acts on.
bool depends_on_faces(const Skill& skill, const Variant& variant);

// Whether a variant puts a die into the pool that another skill could take.
bool makes_dice(const Variant& variant);

// A skill that costs nothing and can only add rolled dice, and is therefore best used at once.
std::optional<int> find_free_roll(const Problem& problem, const State& state);

}  // namespace odd

// When the supply can make it better to wait with a roll, even though no other move would feed it.
#pragma once

#include "core/problem.hpp"

namespace odd {

// Whether the supply could make it better to play other moves before a roll, even if they give it no dice. With
// `fewer_may_help`, that includes emptying the supply so that one of the roll's dice is not rolled.
bool supply_matters(const Problem& problem, const State& state, const Variant& rolling, bool fewer_may_help);

// The colours of which other moves could leave too few in the supply for a roll.
int find_exhaustible_colors(const Problem& problem, const State& state, const Variant& rolling);

// Whether it can pay to roll fewer new dice than a variant names, which is so only under Split.
bool may_want_fewer_dice(const Problem& problem, const Variant& rolling);

// A skill that costs nothing and can only add rolled dice, and is therefore best used at once. In the `relaxed`
// game, neither the supply nor an effect on every die can make it better to wait.
std::optional<int> find_free_roll(const Problem& problem, const State& state, bool relaxed = false);

}  // namespace odd

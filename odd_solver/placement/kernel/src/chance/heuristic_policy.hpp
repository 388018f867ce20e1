// A quick way to play skills that roll, for estimates. It uses a skill if that looks better over three typical results.
#pragma once

#include "chance/sampled_dice.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {

// Plays the rolls that the heuristic chooses. Even if the search is stopped, `plan` is a plan without chance for
// `state` as it then stands.
void play_heuristically(const Problem& problem, Scorer& scorer, Relaxation& relaxation, SearchLimits& limits,
                        State& state, SampledDice dice, Plan& plan);

}  // namespace odd

// A quick way to play skills that roll, for estimates. It uses a skill if that looks better over three typical results.
#pragma once

#include "relaxation/relaxation.hpp"

namespace odd {

// Plays the rolls that the heuristic chooses, with dice drawn from `seed`. Even if the search is stopped, `plan` is a
// plan without chance for `state` as it then stands.
void play_heuristically(const Problem& problem, Scorer& scorer, Relaxation& relaxation, SearchLimits& limits,
                        State& state, uint64_t seed, Plan& plan);

// Lands dice that a skill rolls, with faces drawn from `seed`.
void sample_roll(const Problem& problem, State& state, PendingDice rolling, PendingDice queued, uint64_t seed);

}  // namespace odd

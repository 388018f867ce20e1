// Puts the moves of a skill together, die by die.
#pragma once

#include "core/callback.hpp"
#include "core/search_limits.hpp"
#include "moves/move.hpp"

namespace odd {

// Calls `emit` with each move of one variant of a skill, in no particular order, and adds to `shortage`.
void build_moves(const Problem& problem, SearchLimits& limits, const State& state, int skill, const Variant& variant,
                 MoveScope scope, RerollLimits rerolls, Shortage& shortage, Callback<Move&> emit);

}  // namespace odd

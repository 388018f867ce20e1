// From a script to steps that can be played.
#pragma once

#include "relaxation/unordered_plan.hpp"

namespace odd {

// Steps that play the script from a state within the supply, if it can be put in an order.
std::optional<Trail> schedule(const Problem& problem, Meter& meter, const State& state, const Selection& selection,
                              const Script& script);

}  // namespace odd

// Puts an unordered plan into an order that can be played.
#pragma once

#include "relaxation/unordered_plan.hpp"

namespace odd {

// The steps that play the plan from a state without exceeding the supply, if a short search finds any.
std::optional<StepLog> schedule(const Problem& problem, SearchLimits& limits, const State& state,
                                const SkillSet& skills, const UnorderedPlan& plan);

}  // namespace odd

// Solves every roll of a hand without skills, a whole colour at a time.
//
// Each colour gets a `ColorTable`. The sweep loops over the rolls of two colours and of the H dice, and a `SlackIndex`
// answers for all rolls of the remaining colour at once.
#pragma once

#include "core/distribution_store.hpp"
#include "core/scorer.hpp"

namespace odd {

// One of the parts that the rolls of a hand are split into, so that threads can share the work.
struct Share {
    uint64_t index, count;
};

// The outcomes of one share of the rolls. It returns nothing if the position has skills or is otherwise beyond it.
std::optional<Distribution> sweep_hand(const Problem& problem, Scorer& scorer, SearchLimits& limits, PendingDice hand,
                                       Share share, size_t max_bytes);

}  // namespace odd

// Every roll of a hand without skills, a whole colour at a time.
//
// Colours meet only through the slack of `cover.hpp`. So each roll of a colour gets a table of the slack that it can
// leave after covering each set of its boxes. For the colour with the most rolls, one bit set then answers for all of
// them whether they do with the slack that the other colours leave.
#pragma once

#include <optional>

#include "core/roll_results.hpp"
#include "core/distribution_store.hpp"

namespace odd {

// The outcomes of one share of the rolls; or nothing if the position is not of this kind.
std::optional<Distribution> sweep(const Problem& problem, Judge& judge, Meter& meter, Throws throws, uint64_t part,
                                  uint64_t parts, size_t memory);

}  // namespace odd

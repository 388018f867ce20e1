// Reads the parts of a request that `encoding.py` writes.
#pragma once

#include "api/json.hpp"
#include "core/problem.hpp"

namespace odd {

Problem read_problem(const Json& request);

// Reads a list that gives, for each hero, how many S, A, M and H dice she rolls.
PendingDice read_hand(const Json& hand);

// A die as Python spells it, such as "S5", the partner's "pA3", or "H6:armor".
std::string spell_die(Die die);

}  // namespace odd

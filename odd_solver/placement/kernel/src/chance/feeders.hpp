// Which moves that roll nothing can give a roll a die that it could not have had otherwise. Such a move is said to feed
// the roll. Unless the supply is short, any other move is best kept until the dice have landed.
#pragma once

#include "core/problem.hpp"

namespace odd {

struct Feeder {
    int skill;
    const Variant* variant;
    bool is_direct;  // otherwise it can only feed another feeder
};

// The variants that may be worth playing before the `rolling` variant of the `roller`. If the supply is short, that is
// all of them.
std::vector<Feeder> list_feeders(const Problem& problem, const State& state, const Skill& roller,
                                 const Variant& rolling, bool supply_is_short);

}  // namespace odd

#pragma once

#include "core/dice.hpp"

namespace odd {

// Something that dice must be given to: a box, the first die of a Lich's skull, or the cost of a skill.
struct Demand {
    enum Role : uint8_t { BOX, FIRST_DIE, PAYMENT };

    int need, colors;
    bool wide;  // several dice may add up to `need`
    bool takes_heroic, armor;
    Role role;
    int owner;  // the index of the box, or of the use of a skill that is paid for
    int seat;   // whose dice it takes

    int accepted_suits() const {
        const bool spell = role == PAYMENT && colors == 1 << M;
        return colors | takes_heroic << H | (takes_heroic && armor) << ARMOR | spell << SPELL;
    }
};

// One die that is given to a demand. An H die here is a claim: it stands for any H die of that face or more, which may
// have yet to be made by a trade.
struct Assignment {
    int demand;
    Die die;
    BySeat<int> added_pips;  // on a demand's last assignment, what each hero's pip budget adds to all of its dice
};

}  // namespace odd

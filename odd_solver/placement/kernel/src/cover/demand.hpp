#pragma once

#include "core/dice.hpp"

namespace odd {

// Something that dice must be given to: a box, the first die of a Lich's skull, the cost of a skill, or a trade that
// has yet to get all of its dice.
struct Demand {
    enum Role : uint8_t { BOX, FIRST_DIE, PAYMENT, TRADE };

    int need, colors;
    bool wide;  // several dice may add up to `need`
    bool takes_heroic, armor;
    Role role;
    int owner;  // the index of the box, of the use of a skill that is paid for, or of the trade
    int seat;   // whose dice it takes

    bool is_payment_for(int use) const { return role == PAYMENT && owner == use; }
    int accepted_suits() const {
        const bool spell = role == PAYMENT && colors == 1 << M;
        return colors | takes_heroic << H | (takes_heroic && armor) << ARMOR | spell << SPELL;
    }
};

// One die that is given to a demand. Until a cover is finished, an H die here is a claim: it stands for any H die of
// that face or more, which may have yet to be made by a trade.
struct Assignment {
    int demand;
    Die die;
};

}  // namespace odd

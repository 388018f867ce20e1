// All that changes during an encounter.
#pragma once

#include "core/dice.hpp"

namespace odd {

// The largest position that the kernel holds. The supply is limited for each colour.
constexpr int MAX_BOXES = 14, MAX_SKILLS = 32, MAX_SUPPLY = 120;

// A set of boxes, with one bit for each.
using BoxSet = uint32_t;

// What the outcome depends on, apart from the boxes that are covered.
struct Tally {
    int32_t prevented_damage = 0, prevented_time = 0, spent_time = 0;
    int16_t spent_tokens = 0, partner_tokens = 0;

    bool operator==(const Tally&) const = default;
    Tally operator+(const Tally& more) const {
        return {prevented_damage + more.prevented_damage, prevented_time + more.prevented_time,
                spent_time + more.spent_time, int16_t(spent_tokens + more.spent_tokens),
                int16_t(partner_tokens + more.partner_tokens)};
    }
};

// A state has no padding, so that it can be hashed as bytes.
struct State {
    Pool pool;
    Tally tally;
    std::array<int16_t, MAX_BOXES> need{};   // the pips that each box still lacks
    std::array<int16_t, COLORS> unplaced{};  // the dice of each colour that are in the pool or the supply
    uint32_t used = 0;                       // the `used_bit` of each skill that is used up
    uint64_t first_die_paid = 0;             // the boxes that `needs_first_die` and have had it

    int count_in_supply(int color) const { return unplaced[color] - pool.count_color(color); }
};

}  // namespace odd

// What an encounter comes to, as `rules/outcome.py` defines it.
#pragma once

#include <cstdint>

namespace odd {

// An outcome packed into one number that is never negative. Codes sort as Python's outcomes do.
using OutcomeCode = int64_t;

struct Outcome {
    int damage = 0, time = 0, tokens = 0;
    bool loot = true;
    int hits = 0;

    OutcomeCode encode() const {
        return int64_t{damage} << 48 | int64_t{time} << 28 | int64_t{tokens} << 16 | int64_t{loot} << 15 |
               (hits + 0x4000);
    }
    static Outcome decode(OutcomeCode code) {
        return {int(code >> 48), int(code >> 28 & 0xFFFFF), int(code >> 16 & 0xFFF), bool(code >> 15 & 1),
                int(code & 0x7FFF) - 0x4000};
    }
    bool no_worse_than(const Outcome& other) const {
        return damage <= other.damage && time <= other.time && tokens <= other.tokens && loot >= other.loot &&
               hits >= other.hits;
    }
};

}  // namespace odd

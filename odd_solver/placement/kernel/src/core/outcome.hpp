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
    int partner_tokens = 0;  // those of `tokens` that the partner spent, counted only where First Aid makes it matter

    OutcomeCode encode() const {
        return int64_t{damage} << 50 | int64_t{time} << 33 | int64_t{tokens} << 23 | int64_t{loot} << 22 |
               (hits + 0x800) << 10 | partner_tokens;
    }
    static Outcome decode(OutcomeCode code) {
        return {int(code >> 50),      int(code >> 33 & 0x1FFFF),       int(code >> 23 & 0x3FF),
                bool(code >> 22 & 1), int(code >> 10 & 0xFFF) - 0x800, int(code & 0x3FF)};
    }
    bool no_worse_than(const Outcome& other) const {
        return damage <= other.damage && time <= other.time && tokens <= other.tokens && loot >= other.loot &&
               hits >= other.hits;
    }
};

}  // namespace odd

// Hashing, for the keys of tables and for seeded random numbers.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace odd {

// The finalizer of SplitMix64.
constexpr uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

constexpr uint64_t mix(uint64_t x, uint64_t more) { return mix(x + 0x9e3779b97f4a7c15 * (more + 1)); }

// Adds a word to a hash. It is cheaper than `mix`, which the last hash of a chain should go through.
constexpr uint64_t chain(uint64_t hash, uint64_t word) {
    hash = (hash * 0xbf58476d1ce4e5b9 ^ word) * 0x9e3779b97f4a7c15 + 1;
    return hash ^ hash >> 32;
}

// A 128-bit hash. It is wide enough that a table can store it in place of the value itself.
struct Digest {
    uint64_t low = 0, high = 0;
    bool operator==(const Digest&) const = default;

    template <class Plain>
    static Digest of(const Plain& value, uint64_t salt = 0) {
        static_assert(std::has_unique_object_representations_v<Plain> && sizeof(Plain) % 8 == 0);
        uint64_t words[sizeof(Plain) / 8];
        std::memcpy(words, &value, sizeof(Plain));
        Digest digest{mix(salt), mix(~salt)};
        for (uint64_t index = 0; index < sizeof(Plain) / 8; ++index) {
            if (!words[index]) continue;
            const uint64_t word = mix(words[index], index);
            digest.low += word;
            digest.high += mix(word ^ words[index]);
        }
        return digest;
    }
    struct Hash {
        size_t operator()(const Digest& digest) const { return size_t(digest.low); }
    };
};

}  // namespace odd

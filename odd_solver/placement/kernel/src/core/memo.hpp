// A transposition table: what is known of the states already searched, within a memory cap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "core/digest.hpp"
#include "core/score.hpp"

namespace odd {

class Memo {
  public:
    struct Entry {
        Digest key;
        Value value;
        bool exact = false;  // otherwise the score is only a lower bound
    };

    explicit Memo(size_t bytes)
        : max_shard_size_(std::bit_floor(std::max(bytes / SHARDS / sizeof(Entry), FIRST_SIZE))) {}

    const Entry* find(const Digest& key) const {
        const Shard& shard = shards_[choose_shard(key)];
        for (size_t probe = 0; probe < PROBES && !shard.table.empty(); ++probe)
            if (const Entry& entry = shard.table[shard.slot(key, probe)]; entry.key == key) return &entry;
        return nullptr;
    }

    // Once the table is full, a new entry takes the place of an old one.
    void store(const Entry& entry) {
        Shard& shard = shards_[choose_shard(entry.key)];
        if (const size_t size = shard.table.size(); 2 * shard.filled >= size && size < max_shard_size_) {
            const Shard old =
                std::exchange(shard, {std::vector<Entry>(std::clamp(4 * size, FIRST_SIZE, max_shard_size_))});
            for (const Entry& kept : old.table)
                if (kept.key != Digest{}) shard.insert(kept);
        }
        shard.insert(entry);
    }

  private:
    static constexpr size_t SHARDS = 16, FIRST_SIZE = 16, PROBES = 4;

    // The table grows one shard at a time, so that no growth keeps a search from its limits for long.
    struct Shard {
        std::vector<Entry> table;
        size_t filled = 0;

        size_t slot(const Digest& key, size_t probe) const { return (key.low + probe) & (table.size() - 1); }
        void insert(const Entry& entry) {
            const auto is_taken = [&](const Entry& other) { return other.key != entry.key && other.key != Digest{}; };
            size_t probe = 0;
            while (probe < PROBES && is_taken(table[slot(entry.key, probe)])) ++probe;
            Entry& place = table[slot(entry.key, probe < PROBES ? probe : entry.key.high % PROBES)];
            filled += place.key == Digest{};
            place = entry;
        }
    };
    static size_t choose_shard(const Digest& key) { return (key.high >> 32) % SHARDS; }

    std::array<Shard, SHARDS> shards_;
    size_t max_shard_size_;
};

}  // namespace odd

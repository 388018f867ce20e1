// A transposition table: what is known of the states already searched, within a memory cap.
#pragma once

#include <algorithm>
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

    explicit Memo(size_t bytes) : max_size_(std::bit_floor(std::max<size_t>(bytes / sizeof(Entry), FIRST_SIZE))) {}

    const Entry* find(const Digest& key) const {
        for (size_t probe = 0; probe < PROBES && !table_.empty(); ++probe)
            if (const Entry& entry = table_[slot(key, probe)]; entry.key == key) return &entry;
        return nullptr;
    }

    // Once the table is full, a new entry takes the place of an old one.
    void store(const Entry& entry) {
        if (2 * filled_ >= table_.size() && table_.size() < max_size_) {
            const std::vector<Entry> old =
                std::exchange(table_, std::vector<Entry>(std::clamp(4 * table_.size(), FIRST_SIZE, max_size_)));
            filled_ = 0;
            for (const Entry& kept : old)
                if (kept.key != Digest{}) insert(kept);
        }
        insert(entry);
    }

  private:
    static constexpr size_t FIRST_SIZE = 64, PROBES = 4;

    size_t slot(const Digest& key, size_t probe) const { return (key.low + probe) & (table_.size() - 1); }

    void insert(const Entry& entry) {
        const auto is_taken = [&](const Entry& other) { return other.key != entry.key && other.key != Digest{}; };
        size_t probe = 0;
        while (probe < PROBES && is_taken(table_[slot(entry.key, probe)])) ++probe;
        Entry& place = table_[slot(entry.key, probe < PROBES ? probe : entry.key.high % PROBES)];
        filled_ += place.key == Digest{};
        place = entry;
    }

    std::vector<Entry> table_;
    size_t max_size_, filled_ = 0;
};

}  // namespace odd

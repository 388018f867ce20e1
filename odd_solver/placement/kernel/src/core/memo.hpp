// What is known of the states already searched, within a memory cap.
#pragma once

#include <utility>

#include "core/scorer.hpp"

namespace odd {

// The worth of a state under some policy, and that policy's outcomes: one outcome's code, or below 0, an entry of
// `Odds`.
struct Value {
    Score score = WORST;
    int64_t policy = 0;
};

class Memo {
  public:
    struct Entry {
        Key key;
        Value value;
        bool exact = false;  // otherwise no policy is better than the score
        int effort = 0;      // the limits under which it holds, or 0 if none mattered
    };

    explicit Memo(size_t memory) : most_(std::bit_floor(std::max<size_t>(memory / sizeof(Entry), FIRST_SIZE))) {}

    const Entry* find(const Key& key) const {
        for (size_t probe = 0; probe < PROBES && !table_.empty(); ++probe)
            if (const Entry& entry = table_[slot(key, probe)]; entry.key == key) return &entry;
        return nullptr;
    }

    // Once the table is full, a new entry takes the place of an old one.
    void store(const Entry& entry) {
        if (2 * filled_ >= table_.size() && table_.size() < most_) {
            const std::vector<Entry> old =
                std::exchange(table_, std::vector<Entry>(std::clamp(4 * table_.size(), FIRST_SIZE, most_)));
            filled_ = 0;
            for (const Entry& kept : old)
                if (kept.key != Key{}) insert(kept);
        }
        insert(entry);
    }

    void clear() { table_ = {}, filled_ = 0; }

  private:
    static constexpr size_t FIRST_SIZE = 64, PROBES = 4;

    size_t slot(const Key& key, size_t probe) const { return (size_t(key.low) + probe) & (table_.size() - 1); }

    void insert(const Entry& entry) {
        size_t probe = 0;
        while (probe < PROBES && table_[slot(entry.key, probe)].key != entry.key &&
               table_[slot(entry.key, probe)].key != Key{})
            ++probe;
        Entry& place = table_[slot(entry.key, probe < PROBES ? probe : entry.key.high % PROBES)];
        filled_ += place.key == Key{};
        place = entry;
    }

    std::vector<Entry> table_;
    size_t most_, filled_ = 0;
};

}  // namespace odd

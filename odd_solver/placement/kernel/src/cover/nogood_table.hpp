// Remembers resources that failed to meet a list of demands. Resources that are nowhere better must fail too.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/dice.hpp"
#include "core/digest.hpp"

namespace odd {

class NogoodTable {
  public:
    // Words that are packed as in `FaceCounts`. More in any field is never worse.
    struct Resources {
        std::array<uint64_t, 13> words;
        size_t size;

        void add(uint64_t word) { words[size++] = word; }
        uint64_t hash(uint64_t seed) const {
            for (size_t word = 0; word < size; ++word) seed = std::rotl((seed ^ words[word]) * 0x9e3779b97f4a7c15, 29);
            return mix(seed) | 2;
        }
        bool dominates(const Resources& other) const {
            uint64_t guards = FaceCounts::GUARDS;
            for (size_t word = 0; word < size; ++word) guards &= (words[word] | FaceCounts::GUARDS) - other.words[word];
            return FaceCounts::none_negative(guards);
        }
    };

    // Whether the demands were met with exactly these resources, if that is still known. A slot of the cache holds the
    // hash of both, with the answer in its lowest bit.
    std::optional<bool> find_answer(uint64_t hash) const {
        if (answers_.empty()) return std::nullopt;
        const uint64_t slot = answers_[hash >> 32 & (answers_.size() - 1)];
        return (slot ^ hash) <= 1 ? std::optional<bool>(slot & 1) : std::nullopt;
    }

    void store_answer(uint64_t hash, bool met) {
        if (++answers_seen_ < WARM_UP) return;
        if (answers_seen_ > 2 * answers_.size() && answers_.size() < MAX_ANSWERS)
            answers_.assign(std::bit_ceil(4 * answers_seen_), 0);
        answers_[hash >> 32 & (answers_.size() - 1)] = (hash & ~uint64_t{1}) | met;
    }

    bool rules_out(uint64_t demands_hash, const Resources& resources) const {
        if (buckets_.empty()) return false;
        const Bucket& bucket = buckets_[demands_hash % BUCKETS];
        if (bucket.demands_hash != demands_hash) return false;
        for (size_t slot = 0; slot < bucket.size; ++slot)
            if (bucket.failures[slot].dominates(resources)) return true;
        return false;
    }

    void add_failure(uint64_t demands_hash, const Resources& resources) {
        if (buckets_.empty() && ++failures_seen_ < WARM_UP) return;
        buckets_.resize(BUCKETS);
        Bucket& bucket = buckets_[demands_hash % BUCKETS];
        if (std::exchange(bucket.demands_hash, demands_hash) != demands_hash) bucket.size = 0;
        size_t slot = 0;
        while (slot < bucket.size && !resources.dominates(bucket.failures[slot])) ++slot;
        if (slot == BUCKET_SIZE) slot = bucket.next_victim++ % BUCKET_SIZE;
        bucket.size = std::max(bucket.size, slot + 1);
        bucket.failures[slot] = resources;
    }

  private:
    static constexpr size_t BUCKETS = 251, BUCKET_SIZE = 24, MAX_ANSWERS = 1 << 17;
    // Most positions are solved before a table would repay the time to allocate it, so the first entries are dropped.
    static constexpr size_t WARM_UP = 100;

    struct Bucket {
        Bucket() {}  // leaves `failures` uninitialised, so that unused buckets cost no time
        uint64_t demands_hash = 0;
        size_t size = 0, next_victim = 0;
        std::array<Resources, BUCKET_SIZE> failures;
    };

    std::vector<Bucket> buckets_;
    std::vector<uint64_t> answers_;
    size_t failures_seen_ = 0, answers_seen_ = 0;
};

}  // namespace odd

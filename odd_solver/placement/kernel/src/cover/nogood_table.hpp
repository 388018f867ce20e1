// Dice that are known not to meet a list of demands. Dice that are nowhere better cannot meet it either.
#pragma once

#include <optional>
#include <vector>

#include "core/dice.hpp"
#include "core/search_limits.hpp"

namespace odd {

class DeadEnds {
  public:
    // Words of lanes, such as `Bag::at_least` gives, in which more is never worse.
    struct Strength {
        std::array<uint64_t, 13> words;
        size_t size;

        void add(uint64_t word) { words[size++] = word; }
        uint64_t digest(uint64_t seed) const {
            for (size_t word = 0; word < size; ++word) seed = std::rotl((seed ^ words[word]) * 0x9e3779b97f4a7c15, 29);
            return mix(seed) | 2;
        }
    };

    // The answer for these very dice and demands, if it is still known. A slot holds a digest with the answer as its
    // last bit.
    std::optional<bool> recall(uint64_t digest) const {
        if (answers_.empty()) return std::nullopt;
        const uint64_t slot = answers_[digest >> 32 & (answers_.size() - 1)];
        return (slot ^ digest) <= 1 ? std::optional<bool>(slot & 1) : std::nullopt;
    }

    void remember(uint64_t digest, bool met) {
        if (++remembered_ < PATIENCE) return;
        if (remembered_ > 2 * answers_.size() && answers_.size() < MOST_ANSWERS)
            answers_.assign(std::bit_ceil(4 * remembered_), 0);
        answers_[digest >> 32 & (answers_.size() - 1)] = (digest & ~uint64_t{1}) | met;
    }

    bool rules_out(uint64_t demands, const Strength& strength) const {
        if (buckets_.empty()) return false;
        const Bucket& bucket = buckets_[demands % BUCKETS];
        if (bucket.demands != demands) return false;
        for (size_t way = 0; way < bucket.size; ++way)
            if (at_least(bucket.failed[way], strength)) return true;
        return false;
    }

    void add(uint64_t demands, const Strength& strength) {
        // Most positions are solved before the table would repay its making.
        if (buckets_.empty() && ++ignored_ < PATIENCE) return;
        buckets_.resize(BUCKETS);
        Bucket& bucket = buckets_[demands % BUCKETS];
        if (bucket.demands != demands) bucket.demands = demands, bucket.size = 0;
        size_t way = 0;
        while (way < bucket.size && !at_least(strength, bucket.failed[way])) ++way;
        if (way == WAYS) way = bucket.next++ % WAYS;
        bucket.size = std::max(bucket.size, way + 1);
        bucket.failed[way] = strength;
    }

  private:
    static constexpr size_t BUCKETS = 251, WAYS = 24, PATIENCE = 100, MOST_ANSWERS = 1 << 17;
    struct Bucket {
        Bucket() {}  // leaves `failed` untouched, so that unused buckets cost no time
        uint64_t demands = 0;
        size_t size = 0, next = 0;
        std::array<Strength, WAYS> failed;
    };

    static bool at_least(const Strength& a, const Strength& b) {
        uint64_t guards = Bag::GUARD;
        for (size_t word = 0; word < a.size; ++word) guards &= (a.words[word] | Bag::GUARD) - b.words[word];
        return Bag::intact(guards);
    }

    std::vector<Bucket> buckets_;
    std::vector<uint64_t> answers_;
    size_t ignored_ = 0, remembered_ = 0;
};

}  // namespace odd

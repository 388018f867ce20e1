// A transposition table that also answers for states that it has never seen.
//
// States that differ only in their dice share a bucket. A state cannot beat one whose dice dominate its own, and it can
// do whatever one can whose dice it dominates.
#pragma once

#include <unordered_map>

#include "chance/node.hpp"
#include "core/score.hpp"
#include "core/search_limits.hpp"

namespace odd {

class DominanceTable {
  public:
    DominanceTable(SearchLimits& limits, size_t max_bytes) : limits_(limits), max_bytes_(max_bytes) {}

    // Dice, packed so that six subtractions say whether they dominate others.
    struct PackedPool {
        std::array<uint64_t, SUITS> words{};
        bool dominates(const PackedPool& other) const;
    };
    struct Key {
        // The `salt` tells apart the different questions that can be asked of a node.
        Key(const Node& node, FaceOrder order, uint64_t salt);
        // The key of the same node for a further question.
        Key with_salt(uint64_t salt) const;

        Digest bucket;
        PackedPool pool;
        bool fits = true;  // otherwise there are too many dice of one kind, and nothing is stored or found
    };

    // The best lower bound that is known, though any that reaches `enough` will do.
    Score find_lower_bound(const Key& key, Score enough);
    // The best value that is known to be in reach.
    Value find_reachable(const Key& key);
    void store_lower_bound(const Key& key, Score score);
    void store_reachable(const Key& key, const Value& value);
    void clear();

  private:
    struct Entry {
        PackedPool pool;
        Value value;
    };
    struct Bucket {
        std::vector<Entry> lower_bounds, reachable;
    };

    Bucket& get_bucket(const Key& key);
    void store(std::vector<Entry>& entries, const Entry& entry, auto is_subsumed);

    SearchLimits& limits_;
    size_t max_bytes_, bytes_ = 0;
    uint64_t evictions_ = 0;
    std::unordered_map<Digest, Bucket, Digest::Hash> buckets_;
};

}  // namespace odd

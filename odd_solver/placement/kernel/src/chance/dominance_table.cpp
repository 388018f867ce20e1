#include "chance/dominance_table.hpp"

namespace odd {

namespace {

// A longer list would take longer to scan than most states take to search.
constexpr size_t MAX_ENTRIES = 256, ENTRIES_PER_TICK = 8, BYTES_PER_BUCKET = 128;
// More would take so long to rehash or to free that the search could miss its time limit.
constexpr size_t MAX_BUCKETS = 50'000;
// A packed word holds two suits, in fields of five bits. The top bit of each field is its guard bit.
constexpr int MAX_PACKED_DICE = 15;
constexpr uint64_t PACKED_GUARDS = FaceCounts::ONES << 4 | FaceCounts::ONES << 9;

}  // namespace

bool DominanceTable::PackedPool::dominates(const PackedPool& other) const {
    uint64_t guards = PACKED_GUARDS;
    for (size_t index = 0; index < words.size(); ++index) guards &= (words[index] | PACKED_GUARDS) - other.words[index];
    return guards == PACKED_GUARDS;
}

DominanceTable::Key::Key(const Node& node, FaceOrder order, uint64_t salt) {
    for (int seat : {0, 1})
        for (int suit = 0; suit < SUITS; ++suit) {
            const FaceCounts dice = node.state.pool.faces(seat, suit);
            if (!dice.bits) continue;
            fits &= dice.size() <= MAX_PACKED_DICE;
            pool.words[suit] |= order.count_as_good(dice) << 5 * seat;
        }
    State rest = node.state;
    rest.pool = {};
    bucket = Digest::of(rest, node.is_real() ? salt : Digest::of(node.debts, mix(salt, int(node.game))).low);
}

DominanceTable::Key DominanceTable::Key::with_salt(uint64_t salt) const {
    Key key = *this;
    key.bucket = Digest::of(bucket, salt);
    return key;
}

Score DominanceTable::find_lower_bound(const Key& key, Score enough) {
    Score best = NO_BOUND;
    const auto found = buckets_.find(key.bucket);
    if (!key.fits || found == buckets_.end()) return best;
    const std::vector<Entry>& entries = found->second.lower_bounds;
    limits_.tick(1 + entries.size() / ENTRIES_PER_TICK);
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (!entry->pool.dominates(key.pool) || !(best < entry->value.score)) continue;
        best = entry->value.score;
        if (!(best < enough)) break;
    }
    return best;
}

Value DominanceTable::find_reachable(const Key& key) {
    Value best;
    const auto found = buckets_.find(key.bucket);
    if (!key.fits || found == buckets_.end()) return best;
    limits_.tick(1 + found->second.reachable.size() / ENTRIES_PER_TICK);
    for (const Entry& entry : found->second.reachable)
        if (key.pool.dominates(entry.pool) && entry.value.score < best.score) best = entry.value;
    return best;
}

void DominanceTable::store_lower_bound(const Key& key, Score score) {
    if (!key.fits) return;
    store(get_bucket(key).lower_bounds, {key.pool, {score}},
          [&](const Entry& old) { return key.pool.dominates(old.pool) && !(score < old.value.score); });
}

void DominanceTable::store_reachable(const Key& key, const Value& value) {
    if (!key.fits) return;
    store(get_bucket(key).reachable, {key.pool, value},
          [&](const Entry& old) { return old.pool.dominates(key.pool) && !(old.value.score < value.score); });
}

void DominanceTable::clear() {
    buckets_ = {};
    bytes_ = 0;
}

// A table that is full starts afresh.
DominanceTable::Bucket& DominanceTable::get_bucket(const Key& key) {
    if (bytes_ > max_bytes_ || buckets_.size() == MAX_BUCKETS) clear();
    const auto [found, is_new] = buckets_.try_emplace(key.bucket);
    bytes_ += is_new * BYTES_PER_BUCKET;
    return found->second;
}

void DominanceTable::store(std::vector<Entry>& entries, const Entry& entry, auto is_subsumed) {
    limits_.tick(2 + entries.size() / ENTRIES_PER_TICK);
    std::erase_if(entries, is_subsumed);
    if (entries.size() == MAX_ENTRIES) {
        entries[mix(++evictions_) % MAX_ENTRIES] = entry;
        return;
    }
    const size_t capacity = entries.capacity();
    entries.push_back(entry);
    bytes_ += (entries.capacity() - capacity) * sizeof(Entry);
}

}  // namespace odd

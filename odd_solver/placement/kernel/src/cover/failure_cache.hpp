// Remembers the hashes of nodes from which a search failed. A new one may take the place of an old one.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace odd {

class FailureCache {
  public:
    bool contains(uint64_t hash) const { return !slots_.empty() && slots_[choose_slot(hash)] == hash; }
    void add(uint64_t hash) {
        if (++added_ < WARM_UP) return;
        if (added_ > slots_.size() && slots_.size() < MAX_SLOTS) slots_.assign(std::bit_ceil(4 * added_), 0);
        slots_[choose_slot(hash)] = hash;
    }

  private:
    // Most positions are solved before a table would repay the time to allocate it, so the first entries are dropped.
    static constexpr size_t WARM_UP = 32, MAX_SLOTS = 1 << 16;

    size_t choose_slot(uint64_t hash) const { return size_t(hash & (slots_.size() - 1)); }

    std::vector<uint64_t> slots_;
    size_t added_ = 0;
};

}  // namespace odd

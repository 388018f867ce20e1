// The results of a roll, and which of them dominate which.
//
// A roll is made of groups of like dice. One result dominates another if it does so in every group, so the order is a
// product of small orders that are worked out once. A result's index is a number in mixed radix, with a digit for each
// group.
#pragma once

#include <map>

#include "core/roll_results.hpp"
#include "core/search_limits.hpp"

namespace odd {

// The results of one group, from the lowest total to the highest.
struct OrderedGroup : DiceGroup {
    // For each result, itself and those that it dominates, and itself and those that dominate it.
    std::vector<std::vector<uint16_t>> worse = {}, better = {};
};

class RollLattice {
  public:
    enum class Direction { WORSE, BETTER };

    explicit RollLattice(std::vector<const OrderedGroup*> groups);

    // The number of results, which is capped at 2^40. The last of them has the highest total.
    uint64_t size() const { return size_; }
    // Adds a result's dice and time to a state, and returns its probability.
    double land(uint64_t index, State& state) const;

    // Calls `visit(index, chance)` for each result.
    void for_each(auto visit) const { visit_all(groups_.size(), 0, 1.0, visit); }

    // Calls `visit(index, chance)` for a result and those that lie in one direction from it. It leaves out each result
    // that is not `wanted(index)`, and may leave out those beyond it.
    void for_each_from(uint64_t index, Direction direction, auto wanted, auto visit) const {
        if (wanted(index)) visit_from(groups_.size() - 1, index, 1.0, direction, wanted, visit);
    }

  private:
    void visit_all(size_t groups, uint64_t index, double chance, auto& visit) const {
        if (!groups) return visit(index, chance);
        for (const GroupResult& result : groups_[groups - 1]->results) {
            visit_all(groups - 1, index, chance * result.chance, visit);
            index += strides_[groups - 1];
        }
    }

    void visit_from(size_t level, uint64_t index, double chance, Direction direction, auto& wanted, auto& visit) const {
        const OrderedGroup& group = *groups_[level];
        const uint32_t stride = uint32_t(strides_[level]),
                       digit = uint32_t(index) / stride % uint32_t(group.results.size());
        const std::vector<uint16_t>& others = (direction == Direction::WORSE ? group.worse : group.better)[digit];
        for (uint16_t other : others) {
            const uint64_t next = index - digit * stride + other * stride;
            if (!wanted(next)) continue;
            if (level)
                visit_from(level - 1, next, chance * group.results[other].chance, direction, wanted, visit);
            else
                visit(next, chance * group.results[other].chance);
        }
    }

    std::vector<const OrderedGroup*> groups_;
    std::vector<uint64_t> strides_;
    uint64_t size_ = 1;
};

// Makes lattices, and keeps their groups. The same dice always get the same indices, whatever the face order.
class LatticeMaker {
  public:
    LatticeMaker(const Problem& problem, SearchLimits& limits) : problem_(problem), limits_(limits) {}

    // A discarded die makes room in the supply. If that may matter, `compares_discards` must be false, and then results
    // are compared only if they keep as many dice.
    RollLattice make(PendingDice dice, FaceOrder order, bool compares_discards);

  private:
    const OrderedGroup& get_group(const PendingDie& die, int count, FaceOrder order, bool compares_discards);

    const Problem& problem_;
    SearchLimits& limits_;
    std::map<std::tuple<PendingDie, int, int, bool>, OrderedGroup> groups_;
};

}  // namespace odd

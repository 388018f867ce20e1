#include "chance/roll_lattice.hpp"

namespace odd {

namespace {

// More like dice than this make several groups, since ordering a group takes time quadratic in its results.
constexpr int MAX_DICE_PER_GROUP = 6;
constexpr uint64_t MAX_LATTICE_SIZE = uint64_t{1} << 40;

}  // namespace

RollLattice::RollLattice(std::vector<const OrderedGroup*> groups) : groups_(std::move(groups)) {
    for (const OrderedGroup* group : groups_) {
        strides_.push_back(size_);
        size_ = std::min(MAX_LATTICE_SIZE, size_ * group->results.size());
    }
}

double RollLattice::land(uint64_t index, State& state) const {
    double chance = 1;
    for (const OrderedGroup* group : groups_) {
        chance *= group->land(index % group->results.size(), state);
        index /= group->results.size();
    }
    return chance;
}

RollLattice LatticeMaker::make(PendingDice dice, FaceOrder order, bool compares_discards) {
    std::ranges::sort(dice);
    std::vector<const OrderedGroup*> groups;
    for (auto first = dice.begin(); first != dice.end();) {
        const int count = std::min(int(std::upper_bound(first, dice.end(), *first) - first), MAX_DICE_PER_GROUP);
        groups.push_back(&get_group(*first, count, order, compares_discards));
        first += count;
    }
    return RollLattice(std::move(groups));
}

const OrderedGroup& LatticeMaker::get_group(const PendingDie& die, int count, FaceOrder order, bool compares_discards) {
    const std::tuple key(die, count, order.breaks(), compares_discards);
    if (const auto found = groups_.find(key); found != groups_.end()) return found->second;

    OrderedGroup group{RollResults(problem_, PendingDice(count, die), RollKind::BY_SKILL).groups()[0]};
    const size_t size = group.results.size();
    limits_.tick(20 * size + size * size / 8);
    std::vector<uint64_t> counts;
    for (const GroupResult& result : group.results) counts.push_back(order.count_as_good(result.dice));
    group.worse.resize(size);
    group.better.resize(size);
    const bool time_may_help = problem_.rolling_time_may_help();
    for (size_t high = 0; high < size; ++high)
        for (size_t low = 0; low <= high; ++low) {
            const int extra_time = group.results[low].time - group.results[high].time;
            if (extra_time < 0 || (extra_time && time_may_help) ||
                !FaceCounts::none_negative((counts[high] | FaceCounts::GUARDS) - counts[low]))
                continue;
            if (!compares_discards && group.results[low].dice.size() != group.results[high].dice.size()) continue;
            group.worse[high].push_back(uint16_t(low));
            group.better[low].push_back(uint16_t(high));
        }
    return groups_.emplace(key, std::move(group)).first->second;
}

}  // namespace odd

// What is known of the value of each result of a roll, while the roll is being searched.
//
// A result is worth no more than one that dominates it, and no less than one that it dominates. So each result that is
// searched settles many others, and only those near a step in the value need a search of their own.
#pragma once

#include "chance/roll_lattice.hpp"
#include "core/distribution_store.hpp"

namespace odd {

// A lower bound on the score of each result of a roll.
struct LowerBounds {
    std::vector<Score> scores;
    std::vector<uint32_t> by_result;  // an index into `scores`
    Score mean;
};

class ResultBounds {
  public:
    // No result beats `floor`, or its bound among the `known` ones if there are any.
    ResultBounds(const RollLattice& lattice, SearchLimits& limits, Score floor, const LowerBounds* known);

    Score lower(uint64_t index) const { return lower_.scores[lower_.by_result[index]]; }
    // Whether a result's value is known, because it reaches its lower bound.
    bool is_settled(uint64_t index) const {
        count_result();
        return !(lower(index) < reachable(index).score);
    }
    Score mean_lower() const { return lower_.mean; }
    // The best value that a result is known to reach.
    const Value& reachable(uint64_t index) const { return values_[reachable_[index]]; }

    void raise_lower(uint64_t index, Score score);
    void add_reachable(uint64_t index, const Value& value);
    // Given that the mean stays below `cutoff` only if this result beats `needed`, a score for which that holds too. It
    // is often far lower, since the results that this one dominates cannot do better than it does.
    Score tighten_needed(uint64_t index, Score needed, Score cutoff) const;

    // The mean of the reachable values. Their outcomes go into `distributions`, if it is given.
    Value compute_mean(DistributionStore* distributions) const;
    LowerBounds take_lower_bounds() { return std::move(lower_); }

  private:
    static constexpr size_t RESULTS_PER_TICK = 8, RESULTS_PER_SLICE = 1 << 16;

    // A roll can have millions of results, so the limits are checked while they are being looked at.
    void count_result() const {
        if (++results_seen_ % RESULTS_PER_TICK == 0) limits_.tick();
    }
    void for_each_from(uint64_t index, RollLattice::Direction direction, auto wanted, auto visit) const;

    const RollLattice& lattice_;
    SearchLimits& limits_;
    mutable uint64_t results_seen_ = 0;
    LowerBounds lower_;
    std::vector<Value> values_{Value{}};
    std::vector<uint32_t> reachable_;  // for each result, an index into `values_`
};

}  // namespace odd

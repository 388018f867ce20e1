#include "chance/result_bounds.hpp"

namespace odd {

using Direction = RollLattice::Direction;

ResultBounds::ResultBounds(const RollLattice& lattice, SearchLimits& limits, Score floor, const LowerBounds* known)
    : lattice_(lattice),
      limits_(limits),
      lower_{known ? known->scores : std::vector{floor}, {}, known ? known->mean : floor} {
    // Fresh memory is slow to touch, so even this is done in slices, between which the limits are checked.
    const size_t size = size_t(lattice.size());
    lower_.by_result.reserve(size);
    reachable_.reserve(size);
    for (size_t start = 0; start < size; start += RESULTS_PER_SLICE) {
        const size_t end = std::min(size, start + RESULTS_PER_SLICE);
        limits.tick(10 + (end - start) / RESULTS_PER_TICK);
        if (known)
            lower_.by_result.insert(lower_.by_result.end(), known->by_result.data() + start,
                                    known->by_result.data() + end);
        lower_.by_result.resize(end);
        reachable_.resize(end);
    }
    raise_lower(lattice.size() - 1, floor);
}

void ResultBounds::for_each_from(uint64_t index, Direction direction, auto wanted, auto visit) const {
    limits_.tick();
    const auto count_and_test = [&](uint64_t other) {
        count_result();
        return wanted(other);
    };
    lattice_.for_each_from(index, direction, count_and_test, visit);
}

void ResultBounds::raise_lower(uint64_t index, Score score) {
    if (!(lower(index) < score)) return;
    if (lower_.scores.back() < score || score < lower_.scores.back()) lower_.scores.push_back(score);
    const uint32_t id = uint32_t(lower_.scores.size() - 1);
    Score gain;
    for_each_from(
        index, Direction::WORSE, [&](uint64_t other) { return lower(other) < score; },
        [&](uint64_t other, double chance) {
            gain = gain + (score - lower(other)) * chance;
            lower_.by_result[other] = id;
        });
    lower_.mean = lower_.mean + gain;
}

void ResultBounds::add_reachable(uint64_t index, const Value& value) {
    if (values_.back().outcomes != value.outcomes || values_.back().score.cost != value.score.cost ||
        values_.back().score.tie_break != value.score.tie_break)
        values_.push_back(value);
    const uint32_t id = uint32_t(values_.size() - 1);
    for_each_from(
        index, Direction::BETTER, [&](uint64_t other) { return value.score < reachable(other).score; },
        [&](uint64_t other, double) { reachable_[other] = id; });
}

// The rise in the mean is a convex function of this result's cost, so each step of Newton's method stays on the safe
// side of the cost at which the mean meets the cutoff.
Score ResultBounds::tighten_needed(uint64_t index, Score needed, Score cutoff) const {
    constexpr int STEPS = 3;
    constexpr double MARGIN = 1e-7;  // so that the cost decides, and not the tie-break
    const double gap = cutoff.cost - lower_.mean.cost + MARGIN * (1 + std::abs(cutoff.cost));
    for (int step = 0; step < STEPS; ++step) {
        double rise = 0, slope = 0;
        for_each_from(
            index, Direction::WORSE, [&](uint64_t other) { return lower(other).cost < needed.cost; },
            [&](uint64_t other, double chance) {
                rise += (needed.cost - lower(other).cost) * chance;
                slope += chance;
            });
        if (rise <= gap * 1.01) break;
        needed = {needed.cost - (rise - gap) / slope, 0};
    }
    return needed;
}

Value ResultBounds::compute_mean(DistributionStore* distributions) const {
    limits_.tick(values_.size());
    std::vector<double> chances(values_.size());
    lattice_.for_each([&](uint64_t index, double chance) {
        count_result();
        chances[reachable_[index]] += chance;
    });
    Score mean;
    Distribution outcomes;
    for (size_t id = 0; id < values_.size(); ++id) {
        if (!chances[id]) continue;
        mean = mean + values_[id].score * chances[id];
        if (distributions) distributions->add_to(outcomes, values_[id], chances[id]);
    }
    return {mean, distributions ? distributions->store(outcomes) : 0};
}

}  // namespace odd

// How plans are compared. A lower score is better.
#pragma once

#include <cmath>

#include "core/outcome.hpp"

namespace odd {

// A cost, and a second number that breaks its ties by damage, time, tokens, loot and hits in that order. Both can be
// averaged over the results of a roll.
struct Score {
    double cost = 0, tie_break = 0;

    Score operator+(Score other) const { return {cost + other.cost, tie_break + other.tie_break}; }
    Score operator-(Score other) const { return {cost - other.cost, tie_break - other.tie_break}; }
    Score operator*(double factor) const { return {cost * factor, tie_break * factor}; }
    // Whether this is better by more than a rounding error.
    bool operator<(Score other) const {
        const double margin = 1e-11 + 1e-14 * std::abs(cost);
        return cost < other.cost - margin || (cost <= other.cost + margin && tie_break < other.tie_break - 0.25);
    }
    // The least score that this one is better than.
    Score next_worse() const { return {cost, tie_break + 0.5}; }
};

// The score of having no plan, and the lower bound that says nothing.
constexpr Score WORST{1e200, 0}, NO_BOUND{-1e200, 0};

// The score of a state under some way to play it, and the outcomes of playing so.
struct Value {
    Score score = WORST;
    // The code of the one possible outcome, or a negative handle to several in the `DistributionStore`.
    int64_t outcomes = 0;

    bool is_certain() const { return outcomes >= 0; }
};

}  // namespace odd

// Distributions of outcomes, and the store that policies refer to.
#pragma once

#include <deque>

#include "core/memo.hpp"

namespace odd {

// Outcome codes, in order, with their probabilities.
using Distribution = std::vector<std::pair<int64_t, double>>;

class Odds {
  public:
    explicit Odds(size_t memory) : most_(memory / sizeof(Row)) {}

    // Adds a policy's outcomes, each with `weight` times its probability.
    void add_to(Distribution& total, int64_t policy, double weight) const {
        if (policy >= 0) return add_outcome(total, policy, weight);
        const size_t header = size_t(-policy - 1);
        for (size_t row = header + 1; row <= header + size_t(rows_[header].first); ++row)
            add_outcome(total, rows_[row].first, weight * rows_[row].second);
    }
    Distribution of(int64_t policy) const {
        Distribution total;
        add_to(total, policy, 1);
        return total;
    }
    // The policy with these outcomes. A full store ends the search, like any other limit.
    int64_t keep(const Distribution& outcomes) {
        if (outcomes.size() == 1) return outcomes[0].first;
        if (rows_.size() + outcomes.size() >= most_) throw Stopped{};
        const int64_t policy = -int64_t(rows_.size()) - 1;
        rows_.emplace_back(int64_t(outcomes.size()), 0);
        rows_.insert(rows_.end(), outcomes.begin(), outcomes.end());
        return policy;
    }
    bool half_full() const { return 2 * rows_.size() > most_; }
    void clear() { rows_.clear(); }

  private:
    using Row = Distribution::value_type;

    static void add_outcome(Distribution& total, int64_t code, double chance) {
        const auto place = std::ranges::lower_bound(total, code, {}, &Row::first);
        if (place != total.end() && place->first == code)
            place->second += chance;
        else
            total.insert(place, {code, chance});
    }

    std::deque<Row> rows_;  // each distribution follows a row that gives its length
    size_t most_;
};

}  // namespace odd

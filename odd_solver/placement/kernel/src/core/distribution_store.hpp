// Keeps distributions of outcomes, so that a `Value` can refer to one by a small handle.
#pragma once

#include <deque>
#include <vector>

#include "core/score.hpp"
#include "core/search_limits.hpp"

namespace odd {

// Outcomes, in the order of their codes, with their probabilities.
using Distribution = std::vector<std::pair<OutcomeCode, double>>;

class DistributionStore {
  public:
    explicit DistributionStore(size_t bytes) : max_rows_(bytes / sizeof(Row)) {}

    // Adds a value's outcomes to `total`, each with `weight` times its probability.
    void add_to(Distribution& total, const Value& value, double weight) const {
        if (value.is_certain()) return add_outcome(total, value.outcomes, weight);
        const size_t header = size_t(-value.outcomes - 1);
        for (size_t row = header + 1; row <= header + size_t(rows_[header].first); ++row)
            add_outcome(total, rows_[row].first, weight * rows_[row].second);
    }
    // A value's outcomes. There are none if it stands for having no plan.
    Distribution load(const Value& value) const {
        Distribution total;
        if (value.score < WORST) add_to(total, value, 1);
        return total;
    }
    // Returns the handle for `Value::outcomes`. A full store stops the search, like any other limit.
    int64_t store(const Distribution& outcomes) {
        if (outcomes.size() == 1) return outcomes[0].first;
        if (rows_.size() + outcomes.size() >= max_rows_) throw SearchStopped{};
        const int64_t handle = -int64_t(rows_.size()) - 1;
        rows_.emplace_back(int64_t(outcomes.size()), 0);
        rows_.insert(rows_.end(), outcomes.begin(), outcomes.end());
        return handle;
    }
    bool is_half_full() const { return 2 * rows_.size() > max_rows_; }
    void clear() { rows_.clear(); }

  private:
    using Row = Distribution::value_type;

    static void add_outcome(Distribution& total, OutcomeCode code, double chance) {
        const auto place = std::ranges::lower_bound(total, code, {}, &Row::first);
        if (place != total.end() && place->first == code)
            place->second += chance;
        else
            total.insert(place, {code, chance});
    }

    std::deque<Row> rows_;  // each distribution follows a row that gives its length
    size_t max_rows_;
};

}  // namespace odd

// Works out the outcome of covering each set of boxes, and ranks those sets from best to worst.
#pragma once

#include <functional>
#include <unordered_map>

#include "core/digest.hpp"
#include "core/problem.hpp"
#include "core/score.hpp"
#include "core/search_limits.hpp"

namespace odd {

// The sets of boxes that score better than all of their subsets, the best first. No other set is worth covering.
struct Ranking {
    struct Entry {
        Value value;
        BoxSet boxes;
        int rank;         // how many entries are strictly better than this one
        int subset_rank;  // the rank of the best of its proper subsets

        // Given that this is among the first `count` entries, whether none of its subsets is.
        bool is_minimal_among(int count) const { return subset_rank >= count; }
    };
    std::vector<Entry> entries;

    int count_better_than(Score score) const {
        const auto is_better = [&](const Entry& entry) { return entry.value.score < score; };
        return int(std::ranges::partition_point(entries, is_better) - entries.begin());
    }
};

class Scorer {
  public:
    using Objective = std::function<double(const Outcome&)>;

    // Without an `objective`, the cost of an outcome comes from the problem's weights.
    Scorer(const Problem& problem, Objective objective, SearchLimits& limits, size_t max_bytes);

    // The reference is valid until the next call.
    const Ranking& get_ranking(const Tally& tally);
    // The best allowed outcome of covering these boxes. Its score is WORST if the goal allows none.
    Value evaluate(BoxSet covered, const Tally& tally);
    // The value of doing nothing more.
    Value evaluate_stopping(const State& state) { return evaluate(problem_.find_covered(state), state.tally); }
    bool uses_weights() const { return !objective_; }

    void set_excluded(std::vector<ExcludedPlan> excluded);
    // Goes into the key of whatever is cached, so that results for different excluded plans are kept apart.
    uint64_t salt() const { return salt_; }

  private:
    struct Totals {
        int damage = 0, time = 0, hits = 0;
    };
    Outcome compute_outcome(BoxSet covered, const Tally& tally, const Guard& guard) const;
    Score score(const Outcome& outcome);
    Ranking rank_box_sets(const Tally& tally);

    const Problem& problem_;
    Objective objective_;
    SearchLimits& limits_;
    std::vector<Totals> totals_;      // for each set of boxes
    std::vector<BoxSet> legal_sets_;  // those that a plan may cover, in increasing order
    std::vector<ExcludedPlan> excluded_;
    uint64_t salt_ = 0;

    size_t max_bytes_, cached_bytes_ = 0;
    std::unordered_map<OutcomeCode, double> objective_costs_;
    std::unordered_map<Digest, Ranking, Digest::Hash> rankings_;
    const Ranking* last_ranking_ = nullptr;
    Tally last_tally_;
};

}  // namespace odd

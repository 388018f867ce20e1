// The consequences of each set of covered boxes, and those sets in order from best to worst.
#pragma once

#include <cmath>
#include <functional>
#include <unordered_map>

#include "core/problem.hpp"
#include "core/search_limits.hpp"

namespace odd {

// A cost, then what breaks its ties: damage, time, tokens, loot and hits. Both are linear, so they can be averaged.
struct Score {
    double cost = 0, tie = 0;

    Score operator+(Score other) const { return {cost + other.cost, tie + other.tie}; }
    Score operator-(Score other) const { return {cost - other.cost, tie - other.tie}; }
    Score operator*(double factor) const { return {cost * factor, tie * factor}; }
    // Better by more than rounding.
    bool operator<(Score other) const {
        const double margin = 1e-11 + 1e-14 * std::abs(cost);
        return cost < other.cost - margin || (cost <= other.cost + margin && tie < other.tie - 0.25);
    }
    // The least score that this one is better than.
    Score just_worse() const { return {cost, tie + 0.5}; }
};

constexpr Score WORST{1e200, 0};

struct Ranking {
    struct Entry {
        Score score;
        int64_t outcome;
        Mask mask;
        int first;     // the first entry with this score
        int fallback;  // `first` of the best set with one box less
    };
    // Only sets that beat all their subsets are listed.
    std::vector<Entry> entries;

    // How many entries are better than a score. Among them, entry `i` holds no smaller one if `fallback >= limit`.
    int limit(Score score) const {
        return int(std::ranges::partition_point(entries, [&](const Entry& e) { return e.score < score; }) -
                   entries.begin());
    }
};

class Judge {
  public:
    using Objective = std::function<double(const Outcome&)>;

    // Without an `objective`, outcomes are priced by the problem's weights.
    Judge(const Problem& problem, Objective objective, Meter& meter, size_t memory);

    // Valid until the next call.
    const Ranking& ranking(const Tally& tally);
    // The best allowed outcome of covering these boxes; its score is WORST if there is none.
    Ranking::Entry verdict(Mask covered, const Tally& tally);

    void set_rivals(std::vector<Rival> rivals);
    // Differs between sets of rivals, whose results must not be mixed up.
    uint64_t salt() const { return salt_; }

  private:
    struct Totals {
        int damage = 0, time = 0, hits = 0;
    };
    Outcome consequences(Mask covered, const Tally& tally, bool guarded) const;
    Score score(const Outcome& outcome);
    Ranking rank(const Tally& tally);

    const Problem& p_;
    Objective objective_;
    Meter& meter_;
    size_t memory_, held_ = 0;
    std::vector<Totals> totals_;  // over the boxes of each mask
    std::vector<Mask> masks_;     // those that armor, twins and the goal allow, in increasing order
    std::vector<Rival> rivals_;
    uint64_t salt_ = 0;
    std::unordered_map<int64_t, double> prices_;
    std::unordered_map<Key, Ranking, Key::Hash> rankings_;
    const Ranking* last_ = nullptr;
    Tally last_tally_;
};

}  // namespace odd

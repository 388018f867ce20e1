// One call from Python: a problem, its limits, and the searches that share them.
#pragma once

#include "chance/expectimax.hpp"

namespace odd {

// For each hero, the S, A, M and H dice that she rolls.
using Handful = std::vector<std::array<int, COLORS>>;
// The codes of the best trade-offs, in order.
using Frontier = std::vector<int64_t>;

class Solver {
  public:
    Solver(std::span<const int64_t> data, Judge::Objective objective, Meter meter, size_t memory);
    Solver(const Solver&) = delete;

    struct Answer {
        Trail steps;
        Distribution outcomes;  // empty if no plan was found
        bool proved;
        double bound;
        bool rough = false;  // the steps roll nothing, and some of them may be needless
    };
    // The best plan up to the next roll; with an offer for `only`, the best that makes that roll with it.
    Answer solve(int only);

    template <class Result>
    struct Survey {
        Result result;
        bool proved = true, complete = true;
    };
    uint64_t count_rolls(const Handful& hand) const;
    Survey<Distribution> all_rolls(const Handful& hand, uint64_t part, uint64_t parts);
    Survey<std::map<Frontier, double>> all_frontiers(const Handful& hand);
    Survey<std::vector<Distribution>> sampled_rolls(const Handful& hand, uint64_t seed, uint64_t first, uint64_t end,
                                                    bool quick);
    Survey<std::vector<Frontier>> sampled_frontiers(const Handful& hand, uint64_t seed, uint64_t first, uint64_t end);

    uint64_t nodes() const { return meter_.nodes(); }

  private:
    bool deepen(const State& state, Expectimax::Best& best, int only, bool in_passes);
    Answer solve_from(const State& state, int only);
    Answer solve_in_air();
    Value stop_here(const State& state);

    // For surveys. Each clears `proved` if the node limit cut it short, and throws Stopped if time is up.
    Survey<Distribution> roll_by_roll(const Handful& hand, uint64_t part, uint64_t parts);
    Value best_value(const State& state, Value known, bool& proved);
    Frontier frontier(const State& state, bool& proved);
    Value by_thumb(State& state, uint64_t seed, bool& proved);
    State sampled(const Handful& hand, uint64_t seed) const;

    // The rule of thumb.
    Score guess(const State& state);
    void play_by_thumb(State& state, uint64_t seed, Found& now);
    void roll(State& state, Throws rolling, Throws queued, uint64_t seed) const;

    Problem p_;
    size_t memory_;
    Meter meter_;
    Judge judge_;
    Relaxation relaxation_;
    Memo memo_;
    Odds odds_;
    Certain certain_;
    Expectimax expectimax_;
};

}  // namespace odd

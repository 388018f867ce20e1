// The best policy when skills roll dice, seeing each roll before the next choice.
//
// A skill that rolls nothing is best kept until the dice have landed, unless it feeds the roll. So a state is worth the
// best of its certain plan, each roll that can be made at once, and each roll that some certain moves prepare.
#pragma once

#include <unordered_set>

#include "moves/deterministic_search.hpp"
#include "core/roll_results.hpp"
#include "core/distribution_store.hpp"

namespace odd {

// Limits that make a pass cheaper. Its result is then a real policy, but perhaps not the best.
struct Effort {
    static constexpr int ANY = 100;
    int rolls = ANY;        // in a row
    int preparation = ANY;  // certain moves before a roll; at 0, no dice are traded or placed for it either

    int code() const { return 1 + rolls + 128 * preparation; }
};

class Expectimax {
  public:
    Expectimax(const Problem& problem, Judge& judge, Relaxation& relaxation, Certain& certain, Memo& memo, Odds& odds,
               Meter& meter);

    struct Best {
        Value value;
        Trail steps;           // up to the roll
        State state = {};      // after them
        bool goes_on = false;  // the last step found no dice to roll, so the plan goes on from `state`
    };
    // Improves `best` with plans that roll, with any offer or `only` one. It is up to date if the search is stopped.
    void search(const State& state, Effort effort, Best& best, int only = -1);
    // The value of a state with dice in the air, if it is better than `limit`.
    Value after_roll(const State& state, const Throws& rolling, const Throws& queued, Effort effort, Score limit);

    // Set when the effort kept the search from a plan.
    bool cut_short = false;

  private:
    // Lower bounds for the results of a roll, and their mean.
    struct Floors {
        Throws throws;
        std::vector<Score> each;
        Score mean;
    };
    // The rolls of one variant that are being tried from a state.
    struct Attempt {
        int offer;
        const Variant& variant;
        Effort effort;
        Best& best;
        const Floors* floors;
        Trail path;
        std::unordered_set<Key, Key::Hash> visited;
        Shortage shortage = {};
    };
    struct Roll {
        Landings landings;
        std::optional<Lattice> lattice;
    };

    Value value(const State& state, Effort effort, Score limit, Score floor);
    void try_rolls(const State& state, Effort effort, Best& best, Score floor, int only);
    int sure_roll(const State& state) const;
    void try_moves(Attempt& attempt, const State& state, MoveLister& lister, const Move* previous, bool forced);
    void prepare(Attempt& attempt, const State& state, const Floors& floors, int depth);
    bool bound_by_gift(const Attempt& attempt, const State& state, Floors& floors);
    bool supply_matters(const State& state, const Variant& variant) const;
    bool can_feed(const State& state, const Attempt& attempt, int offer, const Variant& variant) const;
    Value average(const State& state, const Throws& rolling, const Throws& queued, Effort effort, Score limit,
                  const Floors& floors, Floors* found, bool timeless);
    const Roll& roll_of(const Throws& throws);

    const Problem& p_;
    Judge& judge_;
    Relaxation& relaxation_;
    Certain& certain_;
    Memo& memo_;
    Odds& odds_;
    Meter& meter_;
    std::vector<std::pair<int, const Variant*>> rollers_;  // the quickest to weigh first
    std::map<Throws, Roll> rolls_;
};

}  // namespace odd

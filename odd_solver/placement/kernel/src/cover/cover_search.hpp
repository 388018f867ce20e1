// A depth-first search for a way to meet a list of demands with a pool of dice.
//
// It never chooses which dice to trade. A demand only claims an H die of some face. Suppose that k dice make a trade,
// that t(v) claims are for v or more, and that the pool has h(v) H dice and u(v) unused other dice that show v or more.
// Then all claims can be honoured exactly if k * h(v) + u(v) - k * t(v) >= 0 for every face v. The left side is called
// the slack, and the six slacks are packed into one word.
#pragma once

#include "core/search_limits.hpp"
#include "cover/demand.hpp"
#include "cover/dual_bounds.hpp"
#include "cover/nogood_table.hpp"
#include "cover/pip_budget.hpp"

namespace odd {

class CoverSearch {
  public:
    CoverSearch(const Problem& problem, SearchLimits& limits);

    // What the demands can be met with.
    struct Means {
        Pool pool;
        PipBudgets budgets;
        BySeat<int> raisable_colors;
        int max_trades;
        PriceVector worth;  // the price of the pool and the budgets
    };
    struct Options {
        int64_t max_steps;       // after giving out this many dice, it gives up
        bool needs_assignments;  // otherwise a remembered success will do
    };
    enum class Result { MET, IMPOSSIBLE, GAVE_UP };

    // Tries to cover `boxes`, as far as they are still open in `state`, and to make the payments.
    Result solve(const Means& means, const State& state, BoxSet boxes, std::span<const Demand> payments,
                 Options options);

    // These say how the last search met its demands, if it `needs_assignments`.
    const std::vector<Demand>& demands() const { return demands_; }
    const std::vector<Assignment>& assignments() const { return assignments_; }

  private:
    // What is left at a node of the search, apart from the pool. The words are packed as in `FaceCounts`, with their
    // guard bits set, and no field may go below zero.
    struct Remaining {
        uint64_t slack;
        uint64_t heroic;  // h(v) + allowed trades - t(v)
        // A hero's unused dice less her own claims, since each H die of hers needs at least one die of hers.
        BySeat<uint64_t> own_dice;
        PipBudgets budgets;
        std::array<int16_t, COLORS> placeable;  // how many more dice of each colour the supply lets end on boxes
        int claiming_seats;  // the heroes who have claims of their own, or may make one so as to raise the H die
    };
    // What is known in advance about a demand and those after it.
    struct Lookahead {
        PriceVector later_price;  // of the demands after it
        uint64_t hash;            // of it and the demands after it
        int colors;               // that it or a later demand takes
        bool prefers_own_color;   // whether a die of its colour is always as good to spend as an equal H die
    };
    // The demand that is being filled.
    struct Filling {
        size_t index;
        int lacking;
        BySeat<FaceCounts> headroom;  // of the dice that it has been given, for each hero's pip budget
    };

    Result run(const Means& means, const State& state, int seats, Options options);
    void list_demands(const State& state, BoxSet boxes, std::span<const Demand> payments);
    void look_ahead(const State& state);
    NogoodTable::Resources summarize(const Remaining& remaining, int colors) const;
    bool passes_wide_box_bound(size_t index, const Remaining& remaining);
    bool meet_from(size_t index, const Remaining& remaining, const PriceVector& worth);
    bool choose_die(const Filling& filling, const Remaining& remaining, const PriceVector& worth, int max_face);
    bool assign_die(Filling filling, Remaining remaining, const PriceVector& worth, Die die);
    bool claim_raised_dice(Remaining& remaining, PipBudget budget, int seat, int pips) const;
    bool finish_by_raising(const Filling& filling, const Remaining& remaining, const PriceVector& worth);

    const Problem& problem_;
    const DualBounds& prices_;
    SearchLimits& limits_;
    std::vector<int> box_order_;  // the most constrained first
    NogoodTable nogoods_;

    // The search in progress.
    std::vector<Demand> demands_;
    std::vector<Lookahead> lookaheads_;
    std::vector<Assignment> assignments_;
    Pool pool_;      // its H dice are never removed, since the slack accounts for them
    int seats_ = 1;  // also 1 when it does not matter who owns a die, and then seat 0 holds them all
    BySeat<int> raisable_colors_{};
    bool needs_assignments_ = true;
    int64_t steps_left_ = 0;
};

}  // namespace odd

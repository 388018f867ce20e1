// The last part of the relaxation, for one set of skills: it finds the best boxes that a pool can cover, and checks
// that the result can be played.
#pragma once

#include "core/scorer.hpp"
#include "relaxation/box_price_cache.hpp"
#include "relaxation/unordered_plan.hpp"

namespace odd {

// A pool on its way through the effects of a skill set, with the pips that may still be added to it.
struct RelaxedPool {
    Pool pool;
    PipBudgets budgets;
};

// What counts as a solution. Whoever wants only a bound can stop short of a plan, which is quicker but looser.
enum class Trust {
    PLANS,
    COVERS,  // whether or not they can be put in order
    PRICES,  // any boxes that the pool affords
};

class PlacementSearch {
  public:
    // What successive searches share, so that each starts with warm caches and allocates little.
    struct Workspace {
        const Problem& problem;
        Scorer& scorer;
        SearchLimits& limits;
        const DualBounds& prices = DualBounds::for_trade_size(problem.trade_size);
        CoverSearch cover{problem, limits};
        BoxPriceCache box_prices{problem};
        UnorderedPlan plan{};  // the changes and trades that led to the pool in hand
    };
    // What is asked for.
    struct Query {
        static constexpr int ANY_TRADES = 100;
        static constexpr int64_t UNLIMITED = int64_t{1} << 56;

        const State& state;
        Plan& best;  // is replaced by each better plan that is found
        Steps steps;
        int64_t effort = UNLIMITED;  // the steps that one cover search may take; the whole search gets a few times that
        int max_trades = ANY_TRADES;
        Score floor = NO_BOUND;  // the caller knows that no plan is better
        Trust trust = Trust::PLANS;
        bool shortens = false;  // the best score is known, and a plan with few steps is sought
    };
    // What kept the search from being a proof.
    struct Gaps {
        Score unscheduled = WORST;     // the best solution that could be neither put in order nor refuted
        bool gave_up = false;          // the effort did not suffice
        bool promoter_unpaid = false;  // a promoter took dice that it needed for its own cost
    };

    PlacementSearch(Workspace& workspace, const Query& query, const SkillSet& skills);

    // Whether any set of boxes would beat the best plan so far.
    bool can_improve() const { return better_sets_ > sets_below_floor_; }
    // The same, for the sets that the pool could afford if the stages from this one on added all that they can.
    bool could_improve(const RelaxedPool& relaxed, size_t stage);
    bool can_trade() const { return int(work_.plan.trades.size()) < max_trades_; }
    // Improves the best plan as far as a pool allows that has been through all the stages.
    void place(const RelaxedPool& relaxed);

    const Gaps& gaps() const { return gaps_; }

  private:
    enum class Verdict { PLAYABLE, REFUTED, UNKNOWN };

    CoverSearch::Means list_means(const RelaxedPool& relaxed) const;
    PriceVector tighten_worth(const RelaxedPool& relaxed, const PriceVector& worth) const;
    bool try_cover(const CoverSearch::Means& means, BoxSet boxes, std::span<const Demand> payments);
    Verdict confirm(const RelaxedPool& relaxed, const Ranking::Entry& entry);
    Verdict confirm_paying_first(const RelaxedPool& relaxed, const Ranking::Entry& entry, int use);
    bool try_accept(const Pool& pool, const Ranking::Entry& entry);

    Workspace& work_;
    const Query& query_;
    const SkillSet& skills_;
    const Ranking& ranking_;
    const int max_trades_;
    // Placements and trades alone can always be put in order, unless the Lich's skulls take dice back.
    const bool needs_schedule_;
    const uint64_t last_node_;
    int unknown_verdicts_ = 0;
    const int sets_below_floor_;  // how many entries of the ranking are known to be out of reach
    int better_sets_;             // how many entries of the ranking beat the best plan so far
    Gaps gaps_;
};

}  // namespace odd

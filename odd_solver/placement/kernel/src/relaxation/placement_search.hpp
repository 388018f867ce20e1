// The last part of the relaxation, for one set of skills: it finds the best boxes that a pool can cover, and checks
// that the result can be played.
#pragma once

#include "core/scorer.hpp"
#include "cover/cover_search.hpp"
#include "relaxation/box_price_cache.hpp"
#include "relaxation/query.hpp"
#include "relaxation/unordered_plan.hpp"

namespace odd {

// A pool on its way through the effects of a skill set, with the pips that may still be added to it.
struct RelaxedPool {
    Pool pool;
    PipBudgets budgets;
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
        UnorderedPlan plan{};             // the changes and trades that led to the pool in hand
        std::vector<Demand> payments{};   // the costs of the skills in hand, and the dice that the open trades lack
        std::vector<BoxSet> uncovered{};  // the sets of boxes that the pool in hand has failed to cover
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

    Means list_means(const RelaxedPool& relaxed) const;
    PriceVector compute_spendable(const RelaxedPool& relaxed, const PriceVector& full_worth, bool is_final) const;
    void list_payments();
    bool may_stand_for_lower_die(Die gained) const;
    std::optional<Prepayment> describe_prepayment(const Pool& pool, int use) const;
    CoverResult try_cover(const Means& means, BoxSet boxes);
    Verdict confirm(const Means& means, const Ranking::Entry& entry);
    bool try_accept(const Ranking::Entry& entry);

    Workspace& work_;
    const Query& query_;
    const SkillSet& skills_;
    const Ranking& ranking_;
    const int max_trades_;
    // Placements and trades alone can always be put in order, unless the Lich's skulls take dice back.
    const bool needs_schedule_;
    const uint64_t last_node_;
    int unknown_verdicts_ = 0;
    // A use whose cost has refuted a cover. It is likely to do so again, so from then on it is prepaid from the start.
    std::optional<int> prepaid_use_;
    const int sets_below_floor_;  // how many entries of the ranking are known to be out of reach
    int better_sets_;             // how many entries of the ranking beat the best plan so far
    Gaps gaps_;
};

}  // namespace odd

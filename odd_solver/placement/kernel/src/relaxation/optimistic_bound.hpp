// A quick lower bound on every plan from a state, however its dice fall.
//
// It supposes that each skill adds the most that it can to the price of the pool, with every rolled die a 6, and takes
// the best set of boxes that the pool then affords.
#pragma once

#include "core/scorer.hpp"
#include "relaxation/box_price_cache.hpp"
#include "relaxation/debts.hpp"

namespace odd {

class OptimisticBound {
  public:
    OptimisticBound(const Problem& problem, Scorer& scorer, SearchLimits& limits);

    // With a `required` skill, it bounds only the plans that use that skill.
    Score compute(const State& state, const Skill* required = nullptr, const Debts& debts = {});

  private:
    Score find_best_affordable(const PriceVector& worth, Tally tally, const State& state);

    const Problem& problem_;
    const DualBounds& prices_;
    Scorer& scorer_;
    SearchLimits& limits_;
    BoxPriceCache box_prices_;
    std::vector<PriceVector> skill_gains_;  // the most that each skill can add, less its cost
};

}  // namespace odd

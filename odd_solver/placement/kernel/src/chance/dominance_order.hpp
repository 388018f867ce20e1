// Which results of a roll are at least as good as which others, given that higher dice are never worse. The value of
// one result then bounds those of others.
#pragma once

#include "core/roll_results.hpp"

namespace odd {

struct DominanceOrder {
    explicit DominanceOrder(const RollResults& results);

    std::vector<double> chances;
    // The order in which to search the results: the best first, and then spread out so as to bound the rest early.
    std::vector<int> search_order;
    // For each result, those later in `search_order` that it dominates, and those that dominate it.
    std::vector<std::vector<int>> worse, better;
};

}  // namespace odd

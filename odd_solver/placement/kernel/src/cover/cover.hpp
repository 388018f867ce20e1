// What a cover search is given, and what it finds.
#pragma once

#include <vector>

#include "core/trade.hpp"
#include "cover/demand.hpp"
#include "cover/pip_budget.hpp"
#include "cover/price_vector.hpp"

namespace odd {

// The cost of a skill that must be paid before the skill has any effect.
struct Prepayment {
    int use;               // the `owner` of its demands
    Pool made;             // the dice of the pool that the skill makes, and so cannot be paid with
    BySeat<int> max_pips;  // what each hero's other skills can add to the payment
};

// What the demands can be met with.
struct Means {
    Pool pool;
    PipBudgets budgets;
    BySeat<int> raisable_colors;
    int max_trades;
    PriceVector worth;  // the price of the pool and the budgets
    const Prepayment* prepayment = nullptr;
};

// A way to meet some demands.
struct Cover {
    std::vector<Demand> demands;
    std::vector<Assignment> assignments;  // in the order of their demands
    std::vector<BySeat<int>> added_pips;  // for each demand, what each hero's pip budget adds to all of its dice
    std::vector<Trade> trades;            // that make the H dice which the pool lacks
    Pool unused;
};

enum class CoverResult { MET, IMPOSSIBLE, GAVE_UP };

}  // namespace odd

#pragma once

#include "core/problem.hpp"
#include "cover/demand.hpp"
#include "cover/pip_budget.hpp"
#include "cover/price_vector.hpp"

namespace odd {

// An effect, and the index of the use in a `SkillSet` that it belongs to.
struct UsedEffect {
    int use;
    const Effect* effect;
    bool operator==(const UsedEffect&) const = default;
};

// A choice of skills and potions to use, with their effects sorted into the order in which the relaxation applies them.
struct SkillSet {
    struct Use {
        int skill;
        const Variant* variant;
    };
    std::vector<Use> uses;
    uint32_t used = 0;          // what the uses add to `State::used`
    Tally tally;                // what the uses add to a state's tally
    bool order_is_safe = true;  // applying the effects in the order below loses nothing

    // First, all gained dice join the pool.
    Pool gains;
    // Second, a leveller such as Consistency sets any number of a hero's dice to one face. Its effect is null if she
    // has none.
    BySeat<UsedEffect> levellers{};
    // Third come the stages, each of which branches on the dice that it changes. They are the effects that raise only
    // S, A and M dice (Combined Shot), then the promoters, which make 6s (Brute Force, Heroism), and then the effects
    // that turn dice into H dice of the same face (Critical Strikes).
    std::vector<UsedEffect> stages;
    std::vector<const PriceVector*> stage_gains;  // the most that each stage can add to the price of a pool
    // Last, the cover search meets the payments along with the boxes, and spends the pips of effects such as Cleave.
    std::vector<UsedEffect> budgeted;
    PipBudgets budgets;
    BySeat<int> raisable_colors{};
    std::vector<Demand> payments;
    PriceVector payments_price{};

    // The face that a hero's leveller sets dice to, or 0.
    int level(int seat) const { return levellers[seat].effect ? levellers[seat].effect->new_face : 0; }
};

}  // namespace odd

// What happens to which dice in a solution of the relaxation. The dice taken and given balance, but have no order yet.
#pragma once

#include "core/trade.hpp"
#include "cover/cover.hpp"
#include "relaxation/skill_set.hpp"

namespace odd {

struct UnorderedPlan {
    // An effect turns one die into another.
    struct Change {
        UsedEffect by;
        Die from, to;
        bool operator==(const Change&) const = default;
    };
    // A die rises by pips from a budget. Which effects supply them is decided last.
    struct Raise {
        Die from;
        int pips;
    };
    // A die goes to a demand.
    struct Delivery {
        Demand demand;
        Die die;
    };
    std::vector<Change> changes;
    std::vector<Raise> raises;
    // Until the plan is complete, a trade may be open: it has only its lowest die, and the others are demands.
    std::vector<Trade> trades;
    std::vector<Delivery> deliveries;
    Pool unused;

    void clear();
    // Adds the assignments and trades of a cover, turns each raise into changes, and closes the open trades. It
    // returns false if the dice belong to the wrong heroes for the raises.
    bool complete(const SkillSet& skills, const Cover& cover);
    // Drops each change to a die that ends up unused, or that would have done as it was.
    void drop_idle_changes();

  private:
    void cancel_undone_changes();
    bool deliver(const Demand& demand, std::span<const Die> dice, BySeat<int> pips, BySeat<int> raisable_colors);
    void close_trades();
    bool assign_raises(const SkillSet& skills);
};

}  // namespace odd

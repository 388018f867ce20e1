// What happens to which dice in a solution of the relaxation. The dice taken and given balance, but have no order yet.
#pragma once

#include "core/trade.hpp"
#include "cover/cover_search.hpp"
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
    std::vector<Trade> trades;
    std::vector<Delivery> deliveries;
    Pool unused;

    void clear();
    // Gives dice to a demand. If they fall short, it raises those of `raisable_colors` by at most each hero's `pips`,
    // and it returns false if that is not enough.
    bool deliver(const Demand& demand, std::span<const Die> dice, BySeat<int> pips, BySeat<int> raisable_colors);
    // Adds the assignments that `cover` found for a pool, with the trades that their claims call for, and turns each
    // raise into changes. It returns false if the dice belong to the wrong heroes for that.
    bool complete(const Problem& problem, const SkillSet& skills, const CoverSearch& cover, const Pool& pool);
    // Drops each change to a die that ends up unused, or that would have done as it was.
    void drop_idle_changes();

  private:
    void cancel_undone_changes();
    std::optional<Die> honour_claim(const Problem& problem, int face, int seat, bool seat_is_required);
    bool assign_raises(const SkillSet& skills);
};

}  // namespace odd

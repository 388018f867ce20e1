// What happens to which dice in a solution of the relaxation. It has no order, but the dice taken and given balance.
#pragma once

#include <optional>

#include "relaxation/skill_set_cache.hpp"
#include "core/step_log.hpp"

namespace odd {

struct Script {
    struct Change {
        Source source;
        Die from, to;
    };
    struct Lift {
        Die from;
        int by;
    };
    struct Delivery {
        Demand::Role role;
        int owner;
        Die die;
        int need;
        bool summed;  // with the other deliveries to the same owner
    };
    std::vector<Change> changes;
    std::vector<Lift> lifts;  // not yet given to one effect or another
    std::vector<Trade> trades;
    std::vector<Delivery> deliveries;
    Pool unused;

    // Delivers actual dice for a demand, raising them as far as they fall short, within each hero's `lifted` pips.
    bool deliver(const Demand& demand, std::span<const Die> dice, BySeat<int> lifted, BySeat<int> liftable);
    // Adds what `cover` found for a pool, making the trades that its H claims call for, and gives each lift to an
    // effect. False if the dice belong to the wrong heroes for that.
    bool complete(const Problem& problem, const Selection& selection, const Cover& cover, const Pool& pool);
    // Drops each change to a die that ends up unused, or that would have done as it was.
    void trim();

  private:
    std::optional<Die> claim(const Problem& problem, int face, int seat, bool insist);
    bool assign_lifts(const Selection& selection);
};

}  // namespace odd

// From a solution without order to steps that can be played.
#pragma once

#include <optional>

#include "selections.hpp"
#include "trail.hpp"

namespace odd {

// What happens to which dice, in no order and with no seats. The dice taken and given balance.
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
    };
    std::vector<Change> changes;
    std::vector<Lift> lifts;  // not yet given to one effect or another
    std::vector<Trade> trades;
    std::vector<Delivery> deliveries;
    Hand unused{};

    // Delivers actual dice for a demand, raising them as far as they fall short of `need`.
    void deliver(Demand::Role role, int owner, int need, std::span<const Die> dice);
    // Adds what `cover` found for a hand, making the trades that its H claims call for.
    void complete(const Problem& problem, const Cover& cover, Hand hand);
    // Drops each change to a die that ends up unused.
    void trim();
};

// Steps that play the script from a state within the supply, if it can be put in an order.
std::optional<Trail> schedule(const Problem& problem, Meter& meter, const State& state, const Selection& selection, Script script);

}  // namespace odd

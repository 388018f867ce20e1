// What the search with one set of skills is asked, and what it leaves open.
#pragma once

#include "core/state.hpp"
#include "core/step_log.hpp"

namespace odd {

// What counts as a solution. Whoever wants only a bound can stop short of a plan, which is quicker but looser.
enum class Trust {
    PLANS,
    COVERS,  // whether or not they can be put in order
    PRICES,  // any boxes that the pool affords
};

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

}  // namespace odd

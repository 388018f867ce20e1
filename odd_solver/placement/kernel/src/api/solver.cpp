#include "api/solver.hpp"

namespace odd {

namespace {

// Whatever the limits, the search without chance gets this many nodes, about 20 ms. So a plan that is cut short is
// rarely worse than ignoring the skills that roll.
constexpr uint64_t GRACE_NODES = 70'000;
// If the search over chance leaves no time, a plan without chance is still shortened for this many.
constexpr uint64_t SHORTENING_NODES = 20'000;
// Under a node limit each gets only this many.
constexpr uint64_t MIN_GRACE_NODES = 2000;

}  // namespace

// The shares of memory leave room for the moment when the memo grows, and for lists of moves.
Solver::Solver(Problem problem, Scorer::Objective objective, SearchLimits limits, size_t max_bytes)
    : problem_(std::move(problem)),
      max_bytes_(max_bytes),
      limits_(std::move(limits)),
      scorer_(problem_, std::move(objective), limits_, max_bytes / 16),
      relaxation_(problem_, scorer_, limits_, max_bytes / 16),
      memo_(max_bytes / 6),
      distributions_(max_bytes / 8),
      deterministic_(problem_, scorer_, relaxation_, memo_, limits_),
      chance_(problem_, scorer_, relaxation_, deterministic_, distributions_, limits_, max_bytes / 4) {}

Solver::Solution Solver::solve(std::optional<int> required) {
    limits_.restart(limits_.has_node_limit() ? MIN_GRACE_NODES : GRACE_NODES);
    if (problem_.rolling.empty()) return solve_from(problem_.start, required);
    const ChanceSearch::Result result = chance_.solve_pending();
    return {.outcomes = result.outcomes, .proved = result.proved, .bound = result.bound, .samples = result.samples};
}

Solver::Solution Solver::solve_from(const State& state, std::optional<int> required) {
    const Value stopping = required ? Value{} : scorer_.evaluate_stopping(state);
    Plan certain{stopping};
    ChanceSearch::Result rolling;
    bool shortened = false;
    try {
        rolling.bound = relaxation_.bound_optimistically(state);
        if (problem_.has_chance(state)) {
            rolling = chance_.solve(state, certain, required);
            limits_.extend_grace(limits_.has_node_limit() ? MIN_GRACE_NODES : SHORTENING_NODES);
        } else {
            if (!required) deterministic_.improve(state, certain, Steps::RECORD);
            rolling.proved = true;
        }
        if (rolling.outcomes.empty())
            shortened = !(certain.score < stopping.score) || deterministic_.shorten(state, certain);
    } catch (const SearchStopped&) {
    }
    if (rolling.outcomes.empty())
        return {certain.steps, distributions_.load(certain), rolling.proved, rolling.bound, !shortened};
    if (!rolling.continues_from)
        return {.steps = rolling.steps,
                .outcomes = rolling.outcomes,
                .proved = rolling.proved,
                .bound = rolling.bound,
                .samples = rolling.samples};
    limits_.restart(GRACE_NODES);
    Solution rest = solve_from(*rolling.continues_from, std::nullopt);
    rest.steps = concatenate(rolling.steps, rest.steps);
    rest.proved &= rolling.proved;
    rest.bound = rolling.bound;
    return rest;
}

}  // namespace odd

#include "chance/chance_search.hpp"

#include "chance/heuristic_policy.hpp"

namespace odd {

namespace {

// Each pass starts from the best plan of the one before. The first rolls nothing, so it serves only for pending dice.
constexpr DepthLimit PASSES[] = {{0, 0}, {1, 0}, {2, 0}, {DepthLimit::ANY, 0}, {DepthLimit::ANY, 1}, {}};
constexpr int SAMPLES = 200, NODES_PER_SAMPLE = 1000;

}  // namespace

bool ChanceSearch::improve(const State& state, RollingPlan& best, std::optional<int> required) {
    for (const DepthLimit& depth : std::span(PASSES).subspan(1))
        if (expectimax_.improve(state, depth, best, required)) return true;
    return false;
}

ChanceSearch::PendingResult ChanceSearch::solve_pending() {
    State luckiest = problem_.start;
    add_as_sixes(luckiest, problem_.rolling);
    add_as_sixes(luckiest, problem_.queued);
    PendingResult result;
    Value best;
    try {
        result.bound = relaxation_.bound_optimistically(luckiest);
        for (const DepthLimit& depth : PASSES) {
            result.proved = expectimax_.improve_pending(problem_.start, problem_.rolling, problem_.queued, depth, best);
            limits_.end_grace();
            if (result.proved) break;
        }
    } catch (const SearchStopped&) {
    }
    result.outcomes = best.score < WORST || result.proved ? distributions_.load(best) : sample_pending();
    return result;
}

Distribution ChanceSearch::sample_pending() {
    Distribution outcomes;
    for (uint64_t sample = 0; sample < SAMPLES; ++sample) {
        State landed = problem_.start;
        sample_roll(problem_, landed, problem_.rolling, problem_.queued, mix(sample));
        Plan plan{scorer_.evaluate_stopping(landed)};
        limits_.restart(NODES_PER_SAMPLE);
        try {
            relaxation_.improve_quickly(landed, plan);
        } catch (const SearchStopped&) {
        }
        if (!(plan.score < WORST)) return {};
        distributions_.add_to(outcomes, plan, 1.0 / SAMPLES);
    }
    return outcomes;
}

}  // namespace odd

#include "chance/chance_search.hpp"

#include "chance/supply_rules.hpp"

namespace odd {

namespace {

constexpr Pass NARROW_PASSES[] = {{1, 2}, {2, 2}, {Pass::ANY, 2}, {Pass::ANY, 12}};
constexpr uint64_t UNLIMITED = std::numeric_limits<uint64_t>::max();

// The nodes that each pass may take in one round. Most positions are proved in the first round, which wastes little on
// the narrow passes. The second looks harder for a good plan and a close bound before it goes on with the proof.
struct Round {
    uint64_t narrow_nodes, bound_nodes, complete_nodes;
};
constexpr Round ROUNDS[] = {{500'000, 0, 2'000'000}, {2'000'000, 5'000'000, UNLIMITED}};

// Until every roll has been weighed, the passes stop when this share of the limit is spent, and leave the rest for
// sampling.
constexpr double SHARE_BEFORE_SAMPLING = 0.75;

}  // namespace

// Only counts of nodes decide which pass comes next, so a plan that is proved does not depend on the clock.
void ChanceSearch::run_passes(Progress& progress, const ChanceNode& start, const Value& best, bool saves_for_sampling,
                              auto run_pass) {
    size_t narrow_done = 0;
    const auto run = [&](uint64_t nodes, auto work) {
        const double share = saves_for_sampling && !progress.weighed_all ? SHARE_BEFORE_SAMPLING : 1;
        const bool finished = limits_.try_within_share(share, nodes, work);
        progress.weighed_all &= !expectimax_.has_skipped_a_roll();
        progress.proved |= !(progress.bound < best.score);
        return finished;
    };
    for (const Round& round : ROUNDS) {
        for (; narrow_done < std::size(NARROW_PASSES) && !progress.proved; ++narrow_done) {
            const Pass pass = NARROW_PASSES[narrow_done];
            if (!run(narrow_done ? round.narrow_nodes : UNLIMITED, [&] { progress.proved = run_pass(pass); })) break;
            progress.weighed_all = pass.rolls > 1 && !expectimax_.has_skipped_a_roll();
        }
        if (!narrow_done || progress.proved) return;
        if (round.bound_nodes && start.queued.empty() && problem_.max_gain_from_harm() == 0)
            run(round.bound_nodes, [&] {
                progress.bound = std::max(progress.bound, expectimax_.compute_relaxed_value(start, best.score));
            });
        if (progress.proved || run(round.complete_nodes, [&] { progress.proved = run_pass({}); })) return;
    }
}

bool ChanceSearch::improve(const State& state, RollingPlan& best) {
    Progress progress{relaxation_.bound_optimistically(state)};
    run_passes(progress, {{state}, {}}, best, /*saves_for_sampling=*/false,
               [&](Pass pass) { return expectimax_.improve(state, pass, best, {}); });
    if (!progress.proved) limits_.stop_if_expired();
    return progress.proved;
}

ChanceSearch::Result ChanceSearch::solve(const State& state, Score cutoff, std::optional<int> required) {
    RollingPlan best{{{cutoff}}};
    Progress progress{relaxation_.bound_optimistically(state)};
    // Samples cannot promise that a constraint holds however the dice fall.
    const bool may_sample = !problem_.is_constrained();
    run_passes(progress, {{state}, {}}, best, may_sample,
               [&](Pass pass) { return expectimax_.improve(state, pass, best, required); });

    if (may_sample && !progress.proved && !progress.weighed_all) {
        if (!required) required = find_free_roll(problem_, state);
        std::vector<SkillSet::Use> rollers = expectimax_.rollers();
        std::erase_if(rollers, [&](const SkillSet::Use& roller) { return required && required != roller.skill; });
        const auto estimate = sampler_.find_best(state, rollers, best.score);
        if (estimate)
            return {.steps = estimate->move.steps,
                    .outcomes = estimate->outcomes,
                    .samples = estimate->samples,
                    .bound = progress.bound};
    }
    return {.steps = best.steps,
            .outcomes = best.score < cutoff ? distributions_.load(best) : Distribution{},
            .continues_from = best.continues_from,
            .proved = progress.proved,
            .bound = progress.bound};
}

ChanceSearch::Result ChanceSearch::solve_pending() {
    const ChanceNode roll{{problem_.start}, problem_.rolling, problem_.queued};
    State luckiest = problem_.start;
    add_as_sixes(luckiest, problem_.rolling);
    add_as_sixes(luckiest, problem_.queued);
    Value best;
    Progress progress{NO_BOUND};
    limits_.try_within_share(1, UNLIMITED, [&] { progress.bound = relaxation_.bound_optimistically(luckiest); });
    limits_.end_grace();
    run_passes(progress, roll, best, /*saves_for_sampling=*/true,
               [&](Pass pass) { return expectimax_.improve_pending(roll, pass.after_roll(), best); });

    if (!progress.proved && !progress.weighed_all) {
        Move move{{problem_.start, {}}, {}, problem_.rolling, problem_.queued};
        if (const auto estimate = sampler_.estimate(move, best.score))
            return {.outcomes = estimate->outcomes, .samples = estimate->samples, .bound = progress.bound};
    }
    return {.outcomes = distributions_.load(best), .proved = progress.proved, .bound = progress.bound};
}

}  // namespace odd

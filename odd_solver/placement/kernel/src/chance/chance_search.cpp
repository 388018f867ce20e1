#include "chance/chance_search.hpp"

#include "chance/supply_rules.hpp"

namespace odd {

namespace {

constexpr Pass NARROW_PASSES[] = {{1, 2}, {2, 2}, {Pass::ANY, 2}, {Pass::ANY, 12}};
constexpr uint64_t UNLIMITED = std::numeric_limits<uint64_t>::max();

// The nodes that each pass may take in one round. Most positions are proved in the first round, which wastes little on
// the narrow passes. The second looks harder for a good plan before it goes on with the proof.
struct Round {
    uint64_t narrow_nodes, complete_nodes;
};
constexpr Round ROUNDS[] = {{500'000, 2'000'000}, {2'000'000, UNLIMITED}};

// The passes stop when this share of the limit is spent. Until every roll has been weighed they leave the rest for
// sampling, and after that they leave it for the bound.
constexpr double SHARE_BEFORE_SAMPLING = 0.5, SHARE_BEFORE_BOUND = 0.85;
// The search without chance first gets this much. If that is too little, it goes on before the complete pass.
constexpr uint64_t NODES_WITHOUT_CHANCE = 1'000'000;
constexpr double SHARE_WITHOUT_CHANCE = 0.6;
// The bound is raised in steps, each of which closes half of its gap to the best plan, and the last of them all of it.
constexpr int BOUND_STEPS = 5;

}  // namespace

// Only counts of nodes decide which pass comes next, so a plan that is proved does not depend on the clock.
void ChanceSearch::run_passes(Progress& progress, const Value& best, bool saves_time, auto run_pass) {
    size_t narrow_done = 0;
    const auto run = [&](uint64_t nodes, auto work) {
        const bool will_sample = !progress.weighed_all && !problem_.is_constrained();
        const double share = !saves_time ? 1 : will_sample ? SHARE_BEFORE_SAMPLING : SHARE_BEFORE_BOUND;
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
        if (run(round.complete_nodes, [&] { progress.proved = run_pass({}); })) return;
    }
}

// A roll is far quicker to refute by a wide margin than by a narrow one, so each step gains more for its nodes than the
// next.
void ChanceSearch::raise_bound(Progress& progress, const ChanceNode& start, Score best) {
    if (!start.queued.empty() || problem_.max_gain_from_harm() > 0 || !(best < WORST) || !(NO_BOUND < progress.bound))
        return;
    limits_.try_within_share(1, UNLIMITED, [&] {
        for (int step = BOUND_STEPS; step > 0 && progress.bound < best; --step) {
            const Score target = step > 1 ? Score{(progress.bound.cost + best.cost) / 2} : best;
            const Score value = expectimax_.compute_relaxed_value(start, target);
            progress.bound = std::max(progress.bound, value);
            if (value < target) break;
        }
    });
}

bool ChanceSearch::improve(const State& state, RollingPlan& best) {
    Progress progress{relaxation_.bound_optimistically(state)};
    run_passes(progress, best, /*saves_time=*/false,
               [&](Pass pass) { return expectimax_.improve(state, pass, best, {}); });
    if (!progress.proved) limits_.stop_if_expired();
    return progress.proved;
}

ChanceSearch::Result ChanceSearch::solve(const State& state, Plan& certain, std::optional<int> required) {
    Progress progress{relaxation_.bound_optimistically(state)};
    // A hard search without chance must not keep the rolls from being weighed, so it may have to go on after them.
    const auto improve_certain = [&] { deterministic_.improve(state, certain, Steps::RECORD); };
    bool is_certain_best =
        required || limits_.try_within_share(SHARE_WITHOUT_CHANCE, NODES_WITHOUT_CHANCE, improve_certain);
    limits_.end_grace();
    RollingPlan best{{{certain.score}}};
    run_passes(progress, best, /*saves_time=*/true, [&](Pass pass) {
        if (!is_certain_best && pass.is_complete()) {
            improve_certain();
            is_certain_best = true;
            if (!(best.score < certain.score)) best = {{{certain.score}}};
        }
        return expectimax_.improve(state, pass, best, required) && is_certain_best;
    });

    // Samples cannot promise that a constraint holds however the dice fall.
    std::optional<RollSampler::Estimate> estimate;
    if (!progress.proved && !progress.weighed_all && !problem_.is_constrained()) {
        if (!required) required = find_free_roll(problem_, state);
        std::vector<SkillSet::Use> rollers = expectimax_.rollers();
        std::erase_if(rollers, [&](const SkillSet::Use& roller) { return required && required != roller.skill; });
        estimate = sampler_.find_best(state, rollers, std::min(best.score, certain.score));
    }
    if (!progress.proved)
        raise_bound(progress, {{state}, {}}, estimate ? Score{estimate->mean()} : std::min(best.score, certain.score));
    progress.proved |= is_certain_best && !estimate && !(progress.bound < best.score);
    if (estimate)
        return {.steps = estimate->move.steps,
                .outcomes = estimate->outcomes,
                .samples = estimate->samples,
                .bound = progress.bound};
    return {.steps = best.steps,
            .outcomes = best.score < certain.score ? distributions_.load(best) : Distribution{},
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
    run_passes(progress, best, /*saves_time=*/true,
               [&](Pass pass) { return expectimax_.improve_pending(roll, pass.after_roll(), best); });

    if (!progress.proved && !progress.weighed_all) {
        Move move{{problem_.start, {}}, {}, problem_.rolling, problem_.queued};
        if (const auto estimate = sampler_.estimate(move, best.score))
            return {.outcomes = estimate->outcomes, .samples = estimate->samples, .bound = progress.bound};
    }
    if (!progress.proved) raise_bound(progress, roll, best.score);
    return {.outcomes = distributions_.load(best), .proved = progress.proved, .bound = progress.bound};
}

}  // namespace odd

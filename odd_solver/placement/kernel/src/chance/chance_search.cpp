#include "chance/chance_search.hpp"

#include "chance/supply_rules.hpp"

namespace odd {

namespace {

constexpr Pass NARROW_PASSES[] = {{1, 2}, {2, 2}, {Pass::ANY, 2}, {Pass::ANY, 12}};
constexpr uint64_t UNLIMITED = std::numeric_limits<uint64_t>::max();

// The passes and the samples leave the rest of the limit for the bound.
constexpr double SHARE_BEFORE_BOUND = 0.85;
// The search without chance first gets this much. If that is too little, it goes on before the complete pass.
constexpr uint64_t NODES_WITHOUT_CHANCE = 1'000'000;
constexpr double SHARE_WITHOUT_CHANCE = 0.6;
// The bound is raised in steps, each of which closes half of its gap to the best plan, and the last of them all of it.
constexpr int BOUND_STEPS = 5;
// A plan that is within this much damage of its bound is not worth sampling against.
constexpr double NEGLIGIBLE_DAMAGE = 0.25;

}  // namespace

// Most positions are proved in the first round, which wastes little on the narrow passes. Its samples stand by in case
// the search is cancelled. The second round looks harder for a good plan before it goes on with the proof.
const ChanceSearch::Round ChanceSearch::ROUNDS[2] = {
    {.narrow_nodes = 500'000, .complete_nodes = 2'000'000, .sampling_nodes = 1'500'000, .share_before_sampling = 0.6},
    {.narrow_nodes = 2'000'000, .complete_nodes = UNLIMITED, .sampling_nodes = UNLIMITED, .share_before_sampling = 0.7},
};

// Samples cannot promise that a constraint holds however the dice fall.
bool ChanceSearch::needs_samples(const Progress& progress, Score best) const {
    if (progress.proved || problem_.is_constrained()) return false;
    const double negligible = scorer_.uses_weights() ? NEGLIGIBLE_DAMAGE * problem_.weights.damage : 0;
    const bool has_weighed_all = progress.narrow_done == std::size(NARROW_PASSES) && !expectimax_.has_skipped_a_roll();
    return !has_weighed_all && best.cost - progress.bound.cost > negligible;
}

// Runs the passes of a round, each until the share of the limit that `get_share` gives. It returns false if one of them
// came to that share. No pass may follow then: only counts of nodes decide which pass comes next, so that a plan that
// is proved does not depend on the clock.
bool ChanceSearch::run_round(const Round& round, Progress& progress, const Value& best, auto get_share, auto run_pass) {
    bool is_in_time = true;
    const auto run = [&](Pass pass, uint64_t nodes) {
        const double share = get_share();
        const bool finished = limits_.try_within_share(share, nodes, [&] { progress.proved = run_pass(pass); });
        progress.proved |= !(progress.bound < best.score);
        is_in_time = finished || !limits_.has_spent(share);
        return finished;
    };
    for (size_t& done = progress.narrow_done; done < std::size(NARROW_PASSES) && !progress.proved; ++done)
        if (!run(NARROW_PASSES[done], done ? round.narrow_nodes : UNLIMITED)) break;
    if (is_in_time && !progress.proved) run({}, round.complete_nodes);
    return is_in_time;
}

// Improves `best` with the passes, and returns a sampled move if that is likely to be better still.
std::optional<RollSampler::Estimate> ChanceSearch::search_and_sample(Progress& progress, const Value& best,
                                                                     auto run_pass, auto enter_moves) {
    std::optional<RollSampler> sampler;
    for (const Round& round : ROUNDS) {
        const auto get_share = [&] {
            return needs_samples(progress, best.score) ? round.share_before_sampling : SHARE_BEFORE_BOUND;
        };
        const bool is_in_time = run_round(round, progress, best, get_share, run_pass);
        if (needs_samples(progress, best.score)) {
            if (!sampler) enter_moves(sampler.emplace(problem_, scorer_, relaxation_, limits_));
            const uint64_t nodes = is_in_time ? round.sampling_nodes : UNLIMITED;
            limits_.try_within_share(SHARE_BEFORE_BOUND, nodes, [&] { sampler->race(); });
        }
        if (progress.proved) return {};
        if (!is_in_time) break;
    }
    const RollSampler::Estimate* winner = sampler ? sampler->find_winner(best.score) : nullptr;
    return winner ? std::optional(*winner) : std::nullopt;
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

ChanceSearch::Result ChanceSearch::report(const RollSampler::Estimate& estimate, Score bound) const {
    Result result{.steps = estimate.move.steps, .samples = int(estimate.samples.size()), .bound = bound};
    for (const Value& sample : estimate.samples) distributions_.add_to(result.outcomes, sample, 1);
    for (auto& [outcome, chance] : result.outcomes) chance /= result.samples;
    return result;
}

bool ChanceSearch::improve(const State& state, RollingPlan& best) {
    Progress progress{relaxation_.bound_optimistically(state)};
    const auto run_pass = [&](Pass pass) { return expectimax_.improve(state, pass, best, {}); };
    for (const Round& round : ROUNDS)
        if (!run_round(round, progress, best, [] { return 1.0; }, run_pass)) break;
    if (!progress.proved) limits_.stop_if_expired();
    return progress.proved;
}

ChanceSearch::Result ChanceSearch::solve(const State& state, Plan& certain, std::optional<int> required) {
    Progress progress{relaxation_.bound_optimistically(state)};
    RollingPlan best;
    // A hard search without chance must not keep the rolls from being weighed, so it may have to go on after them.
    bool is_certain_best = required.has_value();
    const auto improve_certain = [&] {
        if (!is_certain_best) deterministic_.improve(state, certain, Steps::RECORD);
        is_certain_best = true;
    };
    const auto catch_up_with_certain = [&] {
        if (!(best.score < certain.score)) best = {{{certain.score}}};
    };
    limits_.try_within_share(SHARE_WITHOUT_CHANCE, NODES_WITHOUT_CHANCE, improve_certain);
    limits_.end_grace();
    catch_up_with_certain();

    const auto run_pass = [&](Pass pass) {
        if (pass.is_complete()) improve_certain();
        catch_up_with_certain();
        return expectimax_.improve(state, pass, best, required) && is_certain_best;
    };
    auto estimate = search_and_sample(progress, best, run_pass, [&](RollSampler& sampler) {
        const std::optional<int> only = required ? required : find_free_roll(problem_, state);
        std::vector<SkillSet::Use> rollers = expectimax_.rollers();
        std::erase_if(rollers, [&](const SkillSet::Use& roller) { return only && only != roller.skill; });
        sampler.enter_moves(state, rollers);
    });
    if (!progress.proved) {
        limits_.try_within_share(1, UNLIMITED, improve_certain);
        catch_up_with_certain();
        if (estimate && !(estimate->mean() < best.score.cost)) estimate.reset();
        raise_bound(progress, {{state}, {}}, estimate ? Score{estimate->mean()} : best.score);
    }
    if (estimate) return report(*estimate, progress.bound);
    return {.steps = best.steps,
            .outcomes = best.score < certain.score ? distributions_.load(best) : Distribution{},
            .continues_from = best.continues_from,
            .proved = progress.proved || (is_certain_best && !(progress.bound < best.score)),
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

    const auto run_pass = [&](Pass pass) { return expectimax_.improve_pending(roll, pass.after_roll(), best); };
    const auto estimate = search_and_sample(progress, best, run_pass, [&](RollSampler& sampler) {
        sampler.enter_move({{problem_.start, {}}, {}, problem_.rolling, problem_.queued});
    });
    if (!progress.proved) raise_bound(progress, roll, estimate ? Score{estimate->mean()} : best.score);
    if (estimate) return report(*estimate, progress.bound);
    return {.outcomes = distributions_.load(best), .proved = progress.proved, .bound = progress.bound};
}

}  // namespace odd

#include "chance/roll_sampler.hpp"

#include "chance/heuristic_policy.hpp"
#include "core/roll_results.hpp"
#include "moves/move_generator.hpp"

namespace odd {

namespace {

// The first race is between one move of each skill. If there is time, a second takes in several, with trades. These
// differ far less, so it takes more samples before it drops any.
constexpr int FIRST_ROUND_SAMPLES = 12, FIRST_RACE_SAMPLES = 1000;
constexpr int MOVES_IN_SECOND_RACE = 10, SECOND_RACE_ROUND_SAMPLES = 500, MAX_SAMPLES = 20'000;
// A sample that takes longer than this counts with the best plan that it has found.
constexpr uint64_t NODES_PER_SAMPLE = 10'000;

}  // namespace

std::optional<RollSampler::Estimate> RollSampler::find_best(const State& state, std::span<const SkillSet::Use> rollers,
                                                            Score cutoff) {
    const auto first =
        race(list_moves(state, rollers, MoveScope::SIMPLE, 1), cutoff, FIRST_ROUND_SAMPLES, FIRST_RACE_SAMPLES);
    if (limits_.is_reached()) return first;
    const auto second = race(list_moves(state, rollers, MoveScope::ALL, MOVES_IN_SECOND_RACE), cutoff,
                             SECOND_RACE_ROUND_SAMPLES, MAX_SAMPLES);
    return second && second->samples > SECOND_RACE_ROUND_SAMPLES ? second : first;
}

std::optional<RollSampler::Estimate> RollSampler::estimate(const Move& move, Score cutoff) {
    return race({move}, cutoff, FIRST_ROUND_SAMPLES, MAX_SAMPLES);
}

// The `count` likeliest moves of each roller.
std::vector<Move> RollSampler::list_moves(const State& state, std::span<const SkillSet::Use> rollers, MoveScope scope,
                                          int count) {
    std::vector<Move> moves;
    for (const auto& [skill, variant] : rollers) {
        if (!problem_.is_available(state, problem_.skills[skill])) continue;
        int moves_left = count;
        try {
            MoveGenerator(problem_, limits_, scope).for_each_move(state, skill, *variant, [&](const Move& move) {
                if (move.rolling.empty()) return;
                moves.push_back(move);
                if (!--moves_left) throw Cutoff{};
            });
        } catch (const Cutoff&) {
        } catch (const SearchStopped&) {
        }
    }
    return moves;
}

std::optional<RollSampler::Estimate> RollSampler::race(const std::vector<Move>& moves, Score cutoff, int first_round,
                                                       int max_samples) {
    if (moves.empty()) return std::nullopt;
    std::vector<Estimate> estimates;
    for (const Move& move : moves) estimates.push_back({move});
    const auto sort_estimates = [&] { std::ranges::stable_sort(estimates, {}, &Estimate::mean); };
    const int required_samples = cutoff < WORST ? 0 : FIRST_ROUND_SAMPLES;
    for (int samples = 0, round_end = first_round; samples < max_samples; ++samples) {
        if (samples >= required_samples && limits_.is_reached()) break;
        if (samples == round_end) {
            sort_estimates();
            estimates.resize((estimates.size() + 1) / 2, estimates[0]);
            round_end *= 2;
        }
        for (Estimate& estimate : estimates) add_sample(estimate, /*must_finish=*/samples < required_samples);
    }
    std::erase_if(estimates, [](const Estimate& estimate) { return !estimate.samples; });
    if (estimates.empty()) return std::nullopt;
    sort_estimates();
    Estimate& best = estimates[0];
    if (!is_likely_to_beat(best, cutoff)) return std::nullopt;
    for (auto& [outcome, chance] : best.outcomes) chance /= best.samples;
    return best;
}

// A sample that the limit cuts short is dropped, unless it `must_finish`.
void RollSampler::add_sample(Estimate& estimate, bool must_finish) {
    State landed = estimate.move.state;
    const uint64_t seed = mix(uint64_t(estimate.samples), 0);
    sample_roll(problem_, landed, estimate.move.rolling, estimate.move.queued, seed);
    Plan plan{scorer_.evaluate_stopping(landed)};
    if (must_finish) limits_.extend_grace(NODES_PER_SAMPLE / 4);
    const bool finished = limits_.try_within_share(
        1, NODES_PER_SAMPLE, [&] { play_heuristically(problem_, scorer_, relaxation_, limits_, landed, ~seed, plan); });
    if (!finished && !must_finish && limits_.is_reached()) return;
    distributions_.add_to(estimate.outcomes, plan, 1);
    ++estimate.samples;
    estimate.total_cost += plan.score.cost;
    estimate.total_squared += plan.score.cost * plan.score.cost;
}

// The mean must beat the cutoff by a standard error. Few samples can miss a rare disaster altogether, so a further one
// is counted in which no more boxes are covered.
bool RollSampler::is_likely_to_beat(const Estimate& estimate, Score cutoff) {
    if (!(estimate.mean() < WORST.cost / MAX_SAMPLES / 2)) return false;  // some sample had no allowed plan
    if (!(cutoff < WORST)) return true;
    const double disaster = scorer_.evaluate_stopping(estimate.move.state).score.cost, count = estimate.samples + 1;
    const double variance =
        std::max(0.0, estimate.total_squared / estimate.samples - estimate.mean() * estimate.mean());
    return (estimate.total_cost + disaster) / count + std::sqrt(variance / count) < cutoff.cost;
}

}  // namespace odd

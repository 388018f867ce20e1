#include "chance/roll_sampler.hpp"

#include "chance/heuristic_policy.hpp"
#include "moves/move_generator.hpp"

namespace odd {

namespace {

// Of each roller, this many simple moves are entered, and this many that roll other dice, perhaps after trades.
constexpr int SIMPLE_MOVES = 2, OTHER_MOVES = 3;
constexpr uint64_t NODES_FOR_OTHER_MOVES = 5000;
constexpr size_t FIRST_ROUND_SAMPLES = SampledDice::STRATA, REQUIRED_SAMPLES = 2 * FIRST_ROUND_SAMPLES;
constexpr size_t MAX_SAMPLES = FIRST_ROUND_SAMPLES << 12;
// A sample that takes longer than this counts with the best plan that it has found. One that must finish gets the
// grace whatever the limit.
constexpr uint64_t NODES_PER_SAMPLE = 20'000, GRACE_NODES = 2500;

}  // namespace

double RollSampler::Estimate::compute_mean_of_first(size_t count) const {
    double total = 0;
    for (const Value& sample : std::span(samples).first(count)) total += sample.score.cost;
    return total / double(count);
}

// Few samples can miss a rare disaster altogether, so the unluckiest result counts as a further one.
double RollSampler::Estimate::compute_cautious_mean() const {
    const auto has_plan = [](const Value& sample) { return sample.score < WORST; };
    if (samples.size() < FIRST_ROUND_SAMPLES || !std::ranges::all_of(samples, has_plan)) return WORST.cost;
    const double average = mean(), count = double(samples.size());
    double variance = 0;
    for (const Value& sample : samples) variance += std::pow(sample.score.cost - average, 2) / count;
    return average + std::max(0.0, unluckiest_cost - average) / (count + 1) + std::sqrt(variance / (count + 1));
}

void RollSampler::enter_moves(const State& state, std::span<const SkillSet::Use> rollers) {
    for (const SkillSet::Use& roller : rollers) {
        if (!problem_.is_available(state, problem_.skills[roller.skill])) continue;
        const size_t first = moves_.size();
        try {
            enter_moves(state, roller, MoveScope::SIMPLE, first);
        } catch (const SearchStopped&) {
        }
        limits_.try_within_share(1, NODES_FOR_OTHER_MOVES, [&] { enter_moves(state, roller, MoveScope::ALL, first); });
    }
    std::ranges::stable_sort(moves_, {}, &Estimate::rank);
}

void RollSampler::enter_moves(const State& state, SkillSet::Use roller, MoveScope scope, size_t first_of_roller) {
    int moves_left = scope == MoveScope::SIMPLE ? SIMPLE_MOVES : OTHER_MOVES;
    const auto enter = [&](const Move& move) {
        const auto rivals = std::span(moves_).subspan(first_of_roller);
        const auto rolls_the_same = [&](const Estimate& rival) {
            return std::ranges::is_permutation(rival.move.rolling, move.rolling);
        };
        if (move.rolling.empty() || (scope == MoveScope::ALL && std::ranges::any_of(rivals, rolls_the_same))) return;
        moves_.push_back({move, int(rivals.size())});
        if (!--moves_left) throw Cutoff{};
    };
    try {
        MoveGenerator(problem_, limits_, scope).for_each_move(state, roller.skill, *roller.variant, enter);
    } catch (const Cutoff&) {
    }
}

// The first race is between one move of each roller, so that every skill and potion is weighed however slow a sample
// is.
void RollSampler::race() {
    std::vector<Estimate*> order;
    for (Estimate& move : moves_) order.push_back(&move);
    size_t runners = size_t(std::ranges::count(moves_, 0, &Estimate::rank)), first_round = FIRST_ROUND_SAMPLES;
    while (runners && order[0]->samples.size() < MAX_SAMPLES &&
           run_race(std::span(order).first(runners), first_round)) {
        if (runners == order.size()) first_round *= 2;
        runners = std::min(3 * runners, order.size());
    }
}

// Sorts the runners from best to worst, and says whether the race came to its end within the limit.
bool RollSampler::run_race(std::span<Estimate*> runners, size_t first_round) {
    for (size_t count = first_round; count <= MAX_SAMPLES; count *= 2) {
        for (Estimate* runner : runners)
            if (!add_samples(*runner, count, /*must_finish=*/false)) return false;
        if (runners.size() == 1) break;
        const auto get_mean = [&](const Estimate* runner) { return runner->compute_mean_of_first(count); };
        std::ranges::stable_sort(runners, {}, get_mean);
        runners = runners.first((runners.size() + 1) / 2);
    }
    return true;
}

// Brings a move up to `count` samples, and says whether the limit allowed that. A sample that the limit cuts short is
// dropped, unless it `must_finish`.
bool RollSampler::add_samples(Estimate& estimate, size_t count, bool must_finish) {
    if (estimate.samples.empty()) estimate.unluckiest_cost = estimate_unluckiest_cost(estimate.move);
    for (size_t index = estimate.samples.size(); index < count; ++index) {
        const SampledDice dice(mix(index / SampledDice::STRATA, 0), int(index % SampledDice::STRATA));
        State landed = estimate.move.state;
        dice.for_roll(0).land(problem_, landed, estimate.move.rolling, estimate.move.queued);
        Plan plan{scorer_.evaluate_stopping(landed)};
        if (must_finish) limits_.extend_grace(GRACE_NODES);
        const bool finished = limits_.try_within_share(1, NODES_PER_SAMPLE, [&] {
            limits_.tick();
            play_heuristically(problem_, scorer_, relaxation_, limits_, landed, dice.for_roll(1), plan);
        });
        if (!finished && !must_finish && limits_.is_reached()) return false;
        estimate.samples.push_back(plan);
    }
    return true;
}

const RollSampler::Estimate* RollSampler::find_winner(Score cutoff) {
    if (moves_.empty()) return nullptr;
    Estimate& best = *std::ranges::min_element(moves_, {}, &Estimate::compute_cautious_mean);
    if (!(cutoff < WORST)) add_samples(best, REQUIRED_SAMPLES, /*must_finish=*/true);
    return best.compute_cautious_mean() < cutoff.cost ? &best : nullptr;
}

double RollSampler::estimate_unluckiest_cost(const Move& move) {
    State landed = move.state;
    for (const PendingDie& die : move.rolling) land_die(problem_, landed, die, 1, RollKind::BY_SKILL);
    Plan plan{scorer_.evaluate_stopping(landed)};
    limits_.try_within_share(1, NODES_PER_SAMPLE, [&] { relaxation_.improve_quickly(landed, plan); });
    return plan.score.cost;
}

}  // namespace odd

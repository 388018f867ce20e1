#include "api/batch_solver.hpp"

#include "chance/heuristic_policy.hpp"

namespace odd {

namespace {

constexpr uint64_t MAX_ROLLS = uint64_t{1} << 40, MAX_RECENT = uint64_t{1} << 15;
// However low the node limit is, each roll gets this many nodes.
constexpr uint64_t MIN_NODES = 2000;

// For each result of a group, how far back in the list lie the nearest few results that it dominates.
std::vector<std::vector<uint64_t>> list_dominated_neighbours(const DiceGroup& group) {
    constexpr size_t NEIGHBOURS = 2, MAX_DISTANCE = 400;
    std::vector<std::vector<uint64_t>> distances(group.results.size());
    for (size_t index = 0; index < distances.size(); ++index)
        for (size_t back = 1; back <= std::min(index, MAX_DISTANCE) && distances[index].size() < NEIGHBOURS; ++back) {
            const GroupResult &result = group.results[index], &other = group.results[index - back];
            if (result.time <= other.time && result.dice.dominates(other.dice)) distances[index].push_back(back);
        }
    return distances;
}

}  // namespace

void BatchSolver::run_within_limits(auto work) {
    limits_.restart(limits_.has_node_limit() ? MIN_NODES : 0);
    if (!limits_.try_to_finish(work)) proved_ = false;
}

RollResults BatchSolver::list_rolls(const PendingDice& hand) const {
    RollResults results(problem_, hand, RollKind::OPENING);
    if (results.size() > MAX_ROLLS) throw std::invalid_argument("the hand has too many rolls to list");
    return results;
}

// A die's face depends only on the seed and on its hero, colour and place among like dice. So hands that share a seed
// share their random numbers.
State BatchSolver::sample_hand(const PendingDice& hand, uint64_t seed) const {
    State state = problem_.start;
    BySeat<std::array<int, COLORS>> rolled{};
    for (const PendingDie& die : hand) {
        const int place = rolled[die.seat][die.color]++;
        land_die(problem_, state, die, int(mix(seed, (place * 2 + die.seat) * COLORS + die.color) % 6) + 1,
                 RollKind::OPENING);
    }
    return state;
}

// The value of best play. The caller may know a value that is `reachable`, and otherwise passes the worst one.
Value BatchSolver::evaluate(const State& state, Value reachable) {
    if (distributions_.is_half_full()) {
        distributions_.clear();
        chance_.clear();
    }
    Plan certain{reachable.score < WORST ? reachable : scorer_.evaluate_stopping(state)};
    RollingPlan rolling;
    run_within_limits([&] {
        if (problem_.skills.empty() && !problem_.first_die_boxes)
            relaxation_.improve(state, certain, Steps::SKIP);
        else
            deterministic_.improve(state, certain, Steps::SKIP);
        if (!problem_.has_chance(state)) return;
        rolling.score = certain.score;
        proved_ &=
            limits_.has_node_limit() ? chance_.improve(state, rolling) : chance_.improve_in_one_pass(state, rolling);
    });
    return rolling.score < certain.score ? Value(rolling) : Value(certain);
}

Value BatchSolver::play_by_heuristic(State& state, uint64_t seed) {
    proved_ &= problem_.skills.empty() && !problem_.first_die_boxes;
    Plan plan;
    run_within_limits(
        [&] { play_heuristically(problem_, scorer_, relaxation_, limits_, state, SampledDice(~seed), plan); });
    return plan;
}

Value BatchSolver::play_quickly(State& state, uint64_t seed) {
    proved_ = false;
    Plan plan;
    run_within_limits([&] { quick_player_.play(state, SampledDice(~seed), plan); });
    return plan;
}

// Each best plan is excluded in turn, so that the next must beat it on some count.
Frontier BatchSolver::list_frontier(const State& state, auto improve) {
    Frontier outcomes;
    std::vector<ExcludedPlan> excluded;
    while (true) {
        Plan plan{scorer_.evaluate_stopping(state)};
        run_within_limits([&] { improve(plan); });
        if (!(plan.score < WORST)) break;
        outcomes.push_back(plan.outcomes);
        excluded.push_back({~BoxSet{0}, Outcome::decode(plan.outcomes)});
        scorer_.set_excluded(excluded);
    }
    scorer_.set_excluded({});
    std::ranges::sort(outcomes);
    return outcomes;
}

Frontier BatchSolver::find_frontier(const State& state) {
    return list_frontier(state, [&](Plan& plan) { deterministic_.improve(state, plan, Steps::SKIP); });
}

Distribution BatchSolver::solve_all_rolls(const PendingDice& hand, Share share) {
    if (auto swept = sweep_hand(problem_, scorer_, limits_, hand, share, max_bytes_ / 8)) return *swept;
    return solve_roll_by_roll(hand, share);
}

// Where higher dice are never worse, a roll does at least as well as a lower one that was solved shortly before. All
// that is left to ask is whether it can do better, and the dual bounds mostly refute that at once.
Distribution BatchSolver::solve_roll_by_roll(const PendingDice& hand, Share share) {
    const RollResults results = list_rolls(hand);
    const uint64_t length = (results.size() + share.count - 1) / share.count;
    const uint64_t first = std::min(results.size(), length * share.index),
                   end = std::min(results.size(), first + length);
    std::vector<std::vector<std::vector<uint64_t>>> neighbours;
    if (problem_.find_face_order(problem_.start).is_total() && first < end)
        for (const DiceGroup& group : results.groups()) neighbours.push_back(list_dominated_neighbours(group));
    std::vector<Value> recent(std::min(MAX_RECENT, std::bit_ceil(end - first + 1)));  // a ring buffer
    const uint64_t ring_mask = recent.size() - 1;

    Distribution outcomes;
    for (uint64_t index = first; index < end; ++index) {
        Value reachable;
        uint64_t stride = 1;
        for (const auto& group : neighbours) {
            if (stride > ring_mask) break;
            for (uint64_t back : group[index / stride % group.size()]) {
                if (back * stride > std::min(ring_mask, index - first)) break;
                // A value with several outcomes is of no use, as the store of distributions may have been cleared.
                const Value& lower = recent[(index - back * stride) & ring_mask];
                if (lower.is_certain() && lower.score < reachable.score) reachable = lower;
            }
            stride *= group.size();
        }
        State state = problem_.start;
        const double chance = results.apply(index, state);
        recent[index & ring_mask] = evaluate(state, reachable);
        distributions_.add_to(outcomes, recent[index & ring_mask], chance);
    }
    return outcomes;
}

std::map<Frontier, double> BatchSolver::find_all_frontiers(const PendingDice& hand) {
    const RollResults results = list_rolls(hand);
    std::map<Frontier, double> chances;
    for (uint64_t index = 0; index < results.size(); ++index) {
        State state = problem_.start;
        const double chance = results.apply(index, state);
        chances[find_frontier(state)] += chance;
    }
    return chances;
}

Distribution BatchSolver::solve_sample(const PendingDice& hand, uint64_t seed) {
    return distributions_.load(evaluate(sample_hand(hand, seed), {}));
}

Distribution BatchSolver::estimate_sample(const PendingDice& hand, uint64_t seed) {
    State state = sample_hand(hand, seed);
    return distributions_.load(play_by_heuristic(state, seed));
}

Frontier BatchSolver::find_sample_frontier(const PendingDice& hand, uint64_t seed) {
    State state = sample_hand(hand, seed);
    if (problem_.has_chance(state)) play_by_heuristic(state, seed);
    return find_frontier(state);
}

Distribution BatchSolver::play_sample(const PendingDice& hand, uint64_t seed) {
    State state = sample_hand(hand, seed);
    return distributions_.load(play_quickly(state, seed));
}

Frontier BatchSolver::play_sample_frontier(const PendingDice& hand, uint64_t seed) {
    State state = sample_hand(hand, seed);
    play_quickly(state, seed);
    return list_frontier(state, [&](Plan& plan) { quick_player_.climb(state, plan); });
}

}  // namespace odd

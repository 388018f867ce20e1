// Surveys of a hand before it is rolled: over every roll, or over samples.
#include <stdexcept>

#include "api/solver.hpp"
#include "tables/hand_sweep.hpp"

namespace odd {
namespace {

constexpr uint64_t MOST_ROLLS = uint64_t{1} << 40, RECENT = uint64_t{1} << 15, SAMPLE_GRACE = 2000;

Throws throws_of(const Handful& hand) {
    Throws throws;
    for (size_t seat = 0; seat < hand.size(); ++seat)
        for (int color = 0; color < COLORS; ++color) {
            const int dice = hand[seat][size_t(color)];
            if (seat > 1 || dice < 0 || throws.size() + size_t(dice) > 64)
                throw std::invalid_argument("the hand is too large for the kernel");
            throws.insert(throws.end(), size_t(dice), {int(seat), color, 0});
        }
    return throws;
}

Landings listable(const Problem& problem, const Handful& hand) {
    Landings landings(problem, throws_of(hand), true);
    if (landings.size() > MOST_ROLLS) throw std::invalid_argument("the hand has too many rolls to list");
    return landings;
}

// For each fall of a group, how far back lie the nearest few falls that it dominates.
std::vector<std::vector<uint64_t>> steps_down(const Group& group) {
    constexpr size_t NEAREST = 2, FURTHEST = 400;
    std::vector<std::vector<uint64_t>> steps(group.falls.size());
    for (size_t index = 0; index < steps.size(); ++index)
        for (size_t back = 1; back <= std::min(index, FURTHEST) && steps[index].size() < NEAREST; ++back) {
            const Fall &mine = group.falls[index], &other = group.falls[index - back];
            if (mine.time <= other.time && mine.dice.dominates(other.dice)) steps[index].push_back(back);
        }
    return steps;
}

}  // namespace

Value Solver::best_value(const State& state, Value known, bool& proved) {
    if (odds_.half_full()) odds_.clear(), memo_.clear();
    meter_.restart(meter_.limits_nodes() ? SAMPLE_GRACE : 0);
    if (!(known.score < WORST)) known = stop_here(state);
    Found found{known.score, known.policy, {}};
    Expectimax::Best rolled;
    try {
        if (p_.offers.empty() && !p_.takes_two)
            relaxation_.improve(state, found, false);
        else
            certain_.search(state, found, false);
        if (p_.has_chance(state)) {
            rolled.value.score = found.score;
            proved &= deepen(state, rolled, -1, meter_.limits_nodes());
        }
    } catch (const Stopped&) {
        if (meter_.expired()) throw;
        proved = false;
    }
    return rolled.value.score < found.score ? rolled.value : Value{found.score, found.outcome};
}

uint64_t Solver::count_rolls(const Handful& hand) const { return Landings(p_, throws_of(hand), true).size(); }

Solver::Survey<Distribution> Solver::all_rolls(const Handful& hand, uint64_t part, uint64_t parts) {
    try {
        if (auto swept = sweep(p_, judge_, meter_, throws_of(hand), part, parts, memory_)) return {*swept};
        return roll_by_roll(hand, part, parts);
    } catch (const Stopped&) {
        return {{}, false, false};
    }
}

// Where higher dice are no worse, a roll does as well as a lower one that was solved just before. Then all that is left
// to ask is whether it can do better, and the prices mostly refute that at once.
Solver::Survey<Distribution> Solver::roll_by_roll(const Handful& hand, uint64_t part, uint64_t parts) {
    const Landings landings = listable(p_, hand);
    const uint64_t share = (landings.size() + parts - 1) / parts;
    const uint64_t first = std::min(landings.size(), share * part), end = std::min(landings.size(), first + share);
    std::vector<std::vector<std::vector<uint64_t>>> steps;
    if (p_.monotone(p_.start) && first < end)
        for (const Group& group : landings.groups) steps.push_back(steps_down(group));
    std::vector<Value> recent(std::min(RECENT, std::bit_ceil(end - first + 1)));
    const uint64_t wrap = recent.size() - 1;

    Survey<Distribution> survey;
    for (uint64_t index = first; index < end; ++index) {
        State state = p_.start;
        const double chance = landings.land(index, state);
        Value known;
        uint64_t stride = 1;
        for (const auto& group : steps) {
            if (stride > wrap) break;
            for (uint64_t back : group[index / stride % group.size()]) {
                if (back * stride > std::min(wrap, index - first)) break;
                // Only a plan without chance is kept, as the store of distributions may have been cleared.
                const Value& lower = recent[(index - back * stride) & wrap];
                if (lower.policy >= 0 && lower.score < known.score) known = lower;
            }
            stride *= group.size();
        }
        const Value value = recent[index & wrap] = best_value(state, known, survey.proved);
        odds_.add_to(survey.result, value.policy, chance);
    }
    return survey;
}

// Each best plan becomes a rival that the next must beat on some count.
Frontier Solver::frontier(const State& state, bool& proved) {
    Frontier outcomes;
    std::vector<Rival> rivals;
    for (bool more = true; more;) {
        meter_.restart(meter_.limits_nodes() ? SAMPLE_GRACE : 0);
        const Value stop = stop_here(state);
        Found found{stop.score, stop.policy, {}};
        try {
            certain_.search(state, found, false);
        } catch (const Stopped&) {
            if (meter_.expired()) throw;
            proved = false;
        }
        if ((more = found.score < WORST)) {
            outcomes.push_back(found.outcome), rivals.push_back({~Mask{0}, Outcome::of_code(found.outcome)});
            judge_.set_rivals(rivals);
        }
    }
    judge_.set_rivals({});
    std::ranges::sort(outcomes);
    return outcomes;
}

Solver::Survey<std::map<Frontier, double>> Solver::all_frontiers(const Handful& hand) {
    const Landings landings = listable(p_, hand);
    Survey<std::map<Frontier, double>> survey;
    try {
        for (uint64_t index = 0; index < landings.size(); ++index) {
            State state = p_.start;
            const double chance = landings.land(index, state);
            survey.result[frontier(state, survey.proved)] += chance;
        }
    } catch (const Stopped&) {
        survey.complete = false;
    }
    return survey;
}

State Solver::sampled(const Handful& hand, uint64_t seed) const {
    State state = p_.start;
    for (int seat = 0; seat < int(hand.size()); ++seat)
        for (int color = 0; color < COLORS; ++color)
            for (int die = 0; die < hand[size_t(seat)][size_t(color)]; ++die)
                land_one(p_, state, {seat, color, 0},
                         int(mix(seed, uint64_t((die * 2 + seat) * COLORS + color)) % 6) + 1, true);
    return state;
}

Solver::Survey<std::vector<Distribution>> Solver::sampled_rolls(const Handful& hand, uint64_t seed, uint64_t first,
                                                                uint64_t end, bool quick) {
    throws_of(hand);
    Survey<std::vector<Distribution>> survey;
    try {
        for (uint64_t sample = first; sample < end; ++sample) {
            const uint64_t dice = mix(mix(seed), sample);
            State state = sampled(hand, dice);
            const Value value = quick ? by_thumb(state, ~dice, survey.proved) : best_value(state, {}, survey.proved);
            survey.result.push_back(odds_.of(value.policy));
        }
    } catch (const Stopped&) {
        survey.complete = false;
    }
    return survey;
}

Solver::Survey<std::vector<Frontier>> Solver::sampled_frontiers(const Handful& hand, uint64_t seed, uint64_t first,
                                                                uint64_t end) {
    throws_of(hand);
    Survey<std::vector<Frontier>> survey;
    try {
        for (uint64_t sample = first; sample < end; ++sample) {
            const uint64_t dice = mix(mix(seed), sample);
            State state = sampled(hand, dice);
            if (p_.has_chance(state)) by_thumb(state, ~dice, survey.proved);
            survey.result.push_back(frontier(state, survey.proved));
        }
    } catch (const Stopped&) {
        survey.complete = false;
    }
    return survey;
}

Value Solver::by_thumb(State& state, uint64_t seed, bool& proved) {
    proved &= p_.offers.empty() && !p_.takes_two;
    meter_.restart(meter_.limits_nodes() ? SAMPLE_GRACE : 0);
    Found reached;
    try {
        play_by_thumb(state, seed, reached);
    } catch (const Stopped&) {
        if (meter_.expired()) throw;
        proved = false;
    }
    return {reached.score, reached.outcome};
}

}  // namespace odd

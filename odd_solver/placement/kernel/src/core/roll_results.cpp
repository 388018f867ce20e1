#include "core/roll_results.hpp"

#include <map>

namespace odd {

namespace {

constexpr int MAX_GROUP_SIZE = 16;

std::vector<GroupResult> list_results(const Problem& problem, const PendingDie& die, int count, RollKind kind) {
    // The probability of each pair of packed face counts and time, built up one die at a time.
    using Chances = std::map<std::pair<uint64_t, int>, double>;
    Chances chances{{{0, 0}, 1.0}};
    for (; count > 0; --count) {
        Chances next;
        for (const auto& [result, chance] : chances)
            for (const Landing& landing : problem.landings(kind)[die.color]) {
                const uint64_t added = landing.face ? FaceCounts::one_at(std::max(1, landing.face - die.drop)) : 0;
                next[{result.first + added, result.second + landing.time}] += chance / 6;
            }
        chances = std::move(next);
    }
    std::vector<GroupResult> results;
    for (const auto& [result, chance] : chances) results.push_back({{result.first}, result.second, chance});
    std::ranges::stable_sort(results, {},
                             [](const auto& result) { return std::pair(sum_pips(result.dice), -result.time); });
    return results;
}

}  // namespace

RollResults::RollResults(const Problem& problem, PendingDice dice, RollKind kind) {
    std::ranges::sort(dice);
    for (auto first = dice.begin(); first != dice.end();) {
        const auto end = std::upper_bound(first, dice.end(), *first);
        if (end - first > MAX_GROUP_SIZE) {
            size_ = UNCOUNTABLE;
            return;
        }
        groups_.push_back({first->seat, first->color, list_results(problem, *first, int(end - first), kind)});
        const uint64_t results = groups_.back().results.size();
        size_ = size_ > UNCOUNTABLE / results ? UNCOUNTABLE : size_ * results;
        first = end;
    }
    std::ranges::stable_sort(groups_, std::greater<>{}, [](const DiceGroup& group) { return group.results.size(); });
}

double RollResults::apply(uint64_t index, State& state) const {
    double chance = 1;
    for (const DiceGroup& group : groups_) {
        chance *= group.land(index % group.results.size(), state);
        index /= group.results.size();
    }
    return chance;
}

void land_die(const Problem& problem, State& state, const PendingDie& die, int face, RollKind kind) {
    const Landing& landing = problem.landings(kind)[die.color][face - 1];
    state.tally.spent_time += landing.time;
    if (landing.face) state.pool.add(Die{die.seat, die.color, std::max(1, landing.face - die.drop)});
}

int draw_dice(const State& state, const PendingDice& wanted, PendingDice& rolling, PendingDice& queued) {
    int lacking = 0, already_rolling = 0;
    for (const PendingDie& die : rolling) already_rolling |= 1 << die.color;
    for (const PendingDie& die : wanted) {
        if (state.count_in_supply(die.color) > std::ranges::count(rolling, die.color, &PendingDie::color)) {
            rolling.push_back(die);
            continue;
        }
        lacking |= 1 << die.color;
        if (already_rolling >> die.color & 1) queued.push_back(die);
    }
    return lacking;
}

int sum_pips(FaceCounts dice) {
    int total = 0;
    for (int face = 1; face <= 6; ++face) total += face * dice.count(face);
    return total;
}

}  // namespace odd

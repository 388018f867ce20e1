#include "relaxation/relaxation.hpp"

namespace odd {

using Query = StageSearch::Query;

namespace {

constexpr int64_t QUICK_EFFORT = 600, EFFORT_GROWTH = 16;

}  // namespace

// Proofs are far easier once the best plan is known, and any set of skills may be the one that gives it. So the sets
// are searched in rounds of growing effort, each of which takes up those that the round before gave up on.
OpenSets Relaxation::improve_among(const OpenSets& earlier, const State& state, Plan& best, Steps steps) {
    const SkillSetList& list = skill_sets_.get(state);
    OpenSets open{std::vector<OpenSets::Entry>{}, WORST};
    std::vector<const SkillSet*> unfinished;
    const auto search = [&](const SkillSet& skills, int64_t effort) {
        const uint32_t used = state.used | skills.used;
        const int tokens = state.tally.spent_tokens + skills.tally.spent_tokens;
        if (!skills.uses.empty() && !earlier.has(used, tokens, best.score)) return;
        const auto gaps = stages_.search({state, best, steps, effort}, skills);
        if (gaps.gave_up) return unfinished.push_back(&skills);
        const Score bound = skills.order_is_safe ? gaps.unscheduled : optimistic_.compute(state);
        if (bound < best.score) open.entries->push_back({used, tokens, bound});
        open.bound = std::min(open.bound, bound);
    };
    for (const SkillSet& skills : list.sets) search(skills, QUICK_EFFORT);
    for (int64_t effort = QUICK_EFFORT; !unfinished.empty();) {
        effort = unfinished.size() == 1 ? Query::UNLIMITED : std::min(effort * EFFORT_GROWTH, Query::UNLIMITED);
        for (const SkillSet* skills : std::exchange(unfinished, {})) search(*skills, effort);
    }
    return list.complete ? open : OpenSets{std::nullopt, optimistic_.compute(state)};
}

bool Relaxation::is_complete(const State& state) {
    const SkillSetList& list = skill_sets_.get(state, SetScope::ALL);
    return list.complete && std::ranges::all_of(list.sets, &SkillSet::order_is_safe);
}

void Relaxation::improve_quickly(const State& state, Plan& best, Steps steps) {
    for (const SkillSet& skills : skill_sets_.get(state).sets)
        stages_.search({state, best, steps, QUICK_EFFORT}, skills);
}

void Relaxation::improve_by_placing(const State& state, Plan& best, Steps steps) {
    stages_.search({.state = state, .best = best, .steps = steps, .max_trades = 0}, skill_sets_.get(state).sets[0]);
}

bool Relaxation::shorten(const State& state, Plan& plan) {
    const Score target = plan.score.next_worse();
    const auto try_with = [&](const SkillSet& skills, int max_trades) {
        Plan found{{target}};
        stages_.search(
            {.state = state, .best = found, .steps = Steps::RECORD, .max_trades = max_trades, .shortens = true},
            skills);
        if (found.score < target) plan = found;
        return found.score < target;
    };
    const auto count_trades = [&] { return int(std::ranges::count(plan.steps, LogEntry::TRADE, &LogEntry::kind)); };
    const auto& sets = skill_sets_.get(state, SetScope::ALL).sets;
    size_t max_uses = 0;
    for (const SkillSet& skills : sets) max_uses = std::max(max_uses, skills.uses.size());
    for (size_t uses = 0; uses <= max_uses; ++uses) {
        bool reached = false;
        for (const SkillSet& skills : sets) {
            if (skills.uses.size() != uses) continue;
            int max_trades = reached ? count_trades() - 1 : Query::ANY_TRADES;
            while (max_trades >= 0 && try_with(skills, max_trades)) {
                reached = true;
                max_trades = std::min(max_trades, count_trades()) - 1;
            }
        }
        if (reached) return true;
    }
    return false;
}

}  // namespace odd

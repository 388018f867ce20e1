#include "relaxation/relaxation.hpp"

namespace odd {

namespace {

constexpr int64_t QUICK_EFFORT = 600, EFFORT_GROWTH = 16;

// Proofs are far easier once the best plan is known, and any set of skills may be the one that gives it. So the sets
// are searched in rounds of growing effort, each of which takes up those that `search` did not finish in the last.
void search_in_rounds(const std::vector<SkillSet>& sets, auto search) {
    std::vector<const SkillSet*> unfinished;
    for (const SkillSet& skills : sets)
        if (!search(skills, QUICK_EFFORT)) unfinished.push_back(&skills);
    for (int64_t effort = QUICK_EFFORT; !unfinished.empty();) {
        effort = unfinished.size() == 1 ? Query::UNLIMITED : std::min(effort * EFFORT_GROWTH, Query::UNLIMITED);
        std::erase_if(unfinished, [&](const SkillSet* skills) { return search(*skills, effort); });
    }
}

}  // namespace

OpenSets Relaxation::improve_among(const OpenSets& earlier, const State& state, Plan& best, Steps steps) {
    const SkillSetList& list = skill_sets_.get(state);
    const auto bound_optimistically = [&] { return std::max(earlier.bound, optimistic_.compute(state)); };
    OpenSets open{std::vector<OpenSets::Entry>{}, WORST};
    search_in_rounds(list.sets, [&](const SkillSet& skills, int64_t effort) {
        const uint32_t used = state.used | skills.used;
        const int tokens = state.tally.spent_tokens + skills.tally.spent_tokens;
        if (!skills.uses.empty() && !earlier.has(used, tokens, best.score)) return true;
        const auto gaps = stages_.search(
            {.state = state, .best = best, .steps = steps, .effort = effort, .floor = earlier.bound}, skills);
        if (gaps.gave_up) return false;
        const Score bound = skills.order_is_safe ? gaps.unscheduled : bound_optimistically();
        if (bound < best.score) open.entries->push_back({used, tokens, bound});
        open.bound = std::min(open.bound, bound);
        return true;
    });
    return list.complete ? open : OpenSets{std::nullopt, bound_optimistically()};
}

bool Relaxation::is_complete(const State& state) {
    const SkillSetList& list = skill_sets_.get(state, SetScope::ALL);
    return list.complete && std::ranges::all_of(list.sets, &SkillSet::order_is_safe);
}

Score Relaxation::bound_with_debts(const State& state, const Debts& debts, Score cutoff, Score floor, Trust trust) {
    const std::vector<Demand> demands = debts.list_demands();
    const PriceVector price = debts.compute_price(prices_);
    Plan best{{cutoff}};
    search_in_rounds(skill_sets_.get(state).sets, [&](const SkillSet& skills, int64_t effort) {
        if (!demands.empty()) {
            indebted_ = skills;
            for (const Demand& demand : demands)
                indebted_.payments.insert(demand.wide ? indebted_.payments.end() : indebted_.payments.begin(), demand);
            indebted_.payments_price = skills.payments_price + price;
        }
        const auto gaps = stages_.search(
            {.state = state, .best = best, .steps = Steps::SKIP, .effort = effort, .floor = floor, .trust = trust},
            demands.empty() ? skills : indebted_);
        best.score = std::min(best.score, gaps.unscheduled);
        return !gaps.gave_up;
    });
    return best.score;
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

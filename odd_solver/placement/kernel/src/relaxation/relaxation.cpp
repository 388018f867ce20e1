#include "relaxation/relaxation.hpp"

namespace odd {

using Query = StageSearch::Query;

// Proofs are far easier once the best plan is known. So a quick round comes first, and a second round finishes the
// skill sets that it gave up on.
Score Relaxation::improve(const State& state, Plan& best, Steps steps) {
    const SkillSetList& list = skill_sets_.get(state);
    Score bound = WORST;
    std::vector<const SkillSet*> unfinished;
    for (const SkillSet& skills : list.sets) {
        if (skills.dominated) continue;
        const auto gaps = stages_.search({state, best, steps, Effort::QUICK}, skills);
        bound = std::min(bound, gaps.unscheduled);
        if (gaps.gave_up) unfinished.push_back(&skills);
    }
    for (const SkillSet* skills : unfinished)
        bound = std::min(bound, stages_.search({state, best, steps, Effort::FULL}, *skills).unscheduled);
    return list.complete ? bound : optimistic_.compute(state);
}

void Relaxation::improve_quickly(const State& state, Plan& best, Steps steps) {
    for (const SkillSet& skills : skill_sets_.get(state).sets)
        if (!skills.dominated) stages_.search({state, best, steps, Effort::QUICK}, skills);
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
    const auto& sets = skill_sets_.get(state).sets;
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

#include "moves/deterministic_search.hpp"

#include <tuple>

namespace odd {

namespace {

// Proving that a plan needs one of its skills can take far longer than finding the plan. Each such attempt gets this
// many nodes, so that it cannot starve the others, and so that no clock decides which plan comes out.
constexpr uint64_t NODES_PER_ATTEMPT = 300'000;

}  // namespace

DeterministicSearch::DeterministicSearch(const Problem& problem, Scorer& scorer, Relaxation& relaxation, Memo& memo,
                                         SearchLimits& limits)
    : problem_(problem),
      scorer_(scorer),
      relaxation_(relaxation),
      memo_(memo),
      limits_(limits),
      skill_order_(problem.skills.size()) {
    std::iota(skill_order_.begin(), skill_order_.end(), 0);
    std::ranges::stable_sort(skill_order_, {}, [&](int index) {
        const Skill& skill = problem.skills[index];
        const bool relaxed = std::ranges::all_of(
            skill.variants, [](const Variant& variant) { return variant.rolls() || can_relax(variant); });
        return std::tuple(relaxed, skill.face_order.is_total(), !skill.costs_pips(), -skill.cost);
    });
}

void DeterministicSearch::improve(const State& state, Plan& best, Steps steps, Score floor) {
    Run run{best, steps};
    explore(run, state, {std::nullopt, floor});
}

void DeterministicSearch::explore(Run& run, const State& state, const OpenSets& earlier) {
    limits_.tick(4);
    Plan& best = run.best;
    const Digest key = Digest::of(state, scorer_.salt());
    if (const Memo::Entry* known = memo_.find(key)) {
        if (!(known->value.score < best.score)) return;
        if (known->exact && run.steps == Steps::SKIP) {
            best = {known->value};
            return;
        }
    }
    const Score cutoff = best.score;
    // The relaxation's steps start at this state, so the path must go before them even if the search is stopped.
    const auto adopt_from = [&](auto improve) {
        Plan found{{best.score}};
        const auto adopt = [&] {
            if (found.score < best.score) best = {found, concatenate(run.path, found.steps)};
        };
        try {
            improve(found);
        } catch (const SearchStopped&) {
            adopt();
            throw;
        }
        if (run.stops_at_first && found.score < best.score) {
            relaxation_.shorten(state, found);
            run.done = true;
        }
        adopt();
    };
    OpenSets open;
    adopt_from([&](Plan& found) { open = relaxation_.improve_among(earlier, state, found, run.steps); });
    if (open.bound < best.score && problem_.first_die_boxes)
        adopt_from([&](Plan& found) { relaxation_.improve_by_placing(state, found, run.steps); });
    if (open.bound < best.score) branch(run, state, open);
    if (!run.done) memo_.store({.key = key, .value = best, .exact = best.score < cutoff});
}

void DeterministicSearch::branch(Run& run, const State& state, const OpenSets& open) {
    const auto follow = [&](const Move& move) {
        if (run.done || !(open.bound < run.best.score)) throw Cutoff{};
        const Rewind rewind(run.path);
        if (run.steps == Steps::RECORD) append(run.path, move.steps);
        explore(run, move.state, open);
    };
    try {
        MoveGenerator generator(problem_, limits_, MoveScope::ALL);
        for (int index : skill_order_) {
            const Skill& skill = problem_.skills[index];
            uint32_t used = state.used;
            Tally tally = state.tally;
            problem_.charge(used, tally, skill);
            if (!problem_.is_available(state, skill) || !open.has_superset(used, tally.spent_tokens, run.best.score))
                continue;
            for (const Variant& variant : skill.variants)
                if (!variant.rolls()) generator.for_each_move(state, index, variant, follow);
        }
        // With no H die in the supply, one must come back before a trade can make a skull's first die.
        if (problem_.first_die_boxes && state.count_in_supply(H) == 0) generator.add_shortage({.colors = 1 << H});
        generator.for_each_supply_move(state, follow);
    } catch (const Cutoff&) {
    }
}

bool DeterministicSearch::shorten(const State& state, Plan& plan) {
    bool shortened = false;
    bool finished = limits_.try_within(10 * NODES_PER_ATTEMPT, [&] { shortened = relaxation_.shorten(state, plan); });
    if (shortened && relaxation_.is_complete(state)) return true;

    // The plan needs actual moves. Try to do as well without each of its skills in turn.
    const auto try_from = [&](const State& root) {
        Plan found{{plan.score.next_worse()}};
        Run run{.best = found, .steps = Steps::RECORD, .stops_at_first = true};
        finished &= limits_.try_within(NODES_PER_ATTEMPT, [&] { explore(run, root); });
        if (run.done) plan = found;
        return run.done;
    };
    State restricted = state;
    try_from(restricted);
    for (uint32_t tried = 0;;) {
        const auto untried = std::ranges::find_if(plan.steps, [&](LogEntry entry) {
            return entry.kind == LogEntry::USE && !(tried >> problem_.skills[entry.value].used_bit & 1);
        });
        if (untried == plan.steps.end()) return finished;
        const uint32_t skill = uint32_t{1} << problem_.skills[untried->value].used_bit;
        tried |= skill;
        State without = restricted;
        without.used |= skill;
        if (try_from(without)) restricted = without;
    }
}

}  // namespace odd

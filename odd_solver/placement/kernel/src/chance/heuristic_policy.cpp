#include "chance/heuristic_policy.hpp"

#include "moves/move_generator.hpp"

namespace odd {

namespace {

// The faces of the first six dice in a good, a middling and a poor result.
constexpr int TYPICAL_RESULTS[3][6] = {{6, 3, 4, 5, 2, 4}, {4, 5, 2, 3, 5, 1}, {2, 2, 5, 1, 3, 6}};
constexpr int MOVES_PER_VARIANT = 2;

// Skills are considered in this order, and each only once.
enum class Priority { FREE, PAID, WITH_OPTIONS, POTION };

Priority prioritize(const Skill& skill) {
    if (skill.potion) return Priority::POTION;
    if (skill.variants.size() > 1) return Priority::WITH_OPTIONS;
    return skill.cost ? Priority::PAID : Priority::FREE;
}

// The mean score of a move over the typical results, or WORST if even the good result does not beat `cutoff`.
Score estimate_move(const Problem& problem, Relaxation& relaxation, const Move& move, Score cutoff) {
    Score mean;
    for (const auto& faces : TYPICAL_RESULTS) {
        State landed = move.state;
        for (size_t die = 0; die < move.rolling.size(); ++die)
            land_die(problem, landed, move.rolling[die], faces[die % 6], RollKind::BY_SKILL);
        Plan plan;
        relaxation.improve_quickly(landed, plan);
        if (&faces == TYPICAL_RESULTS && !(plan.score < cutoff)) return WORST;
        mean = mean + plan.score * (1.0 / 3);
    }
    return mean;
}

}  // namespace

void play_heuristically(const Problem& problem, Scorer& scorer, Relaxation& relaxation, SearchLimits& limits,
                        State& state, SampledDice dice, Plan& plan) {
    const auto replan = [&] {
        plan = {scorer.evaluate_stopping(state)};
        if (problem.skills.empty())
            relaxation.improve(state, plan, Steps::SKIP);
        else
            relaxation.improve_quickly(state, plan);
    };
    replan();
    for (uint32_t tried = 0; problem.has_chance(state) && relaxation.bound_optimistically(state) < plan.score;) {
        std::optional<int> next;
        for (int index = 0; index < int(problem.skills.size()); ++index) {
            const Skill& skill = problem.skills[index];
            if (!skill.rolls || !problem.is_available(state, skill) || tried >> index & 1) continue;
            if (!next || prioritize(skill) < prioritize(problem.skills[*next])) next = index;
        }
        if (!next) break;
        tried |= uint32_t{1} << *next;
        const Skill& skill = problem.skills[*next];
        const bool always_helps = prioritize(skill) == Priority::FREE && !skill.time;

        std::optional<Move> chosen;
        Score best = plan.score;
        for (const Variant& variant : skill.variants) {
            if (!variant.rolls()) continue;
            int moves_left = MOVES_PER_VARIANT;
            MoveGenerator(problem, limits, MoveScope::SIMPLE)
                .for_each_move(state, *next, variant, [&](const Move& move) {
                    if (move.rolling.empty() || moves_left-- <= 0) return;
                    const Score score = always_helps ? NO_BOUND : estimate_move(problem, relaxation, move, best);
                    if (!(score < best)) return;
                    chosen = move;
                    best = score;
                });
        }
        if (!chosen) continue;
        state = chosen->state;
        dice.for_roll(*next).land(problem, state, chosen->rolling, chosen->queued);
        replan();
    }
}

}  // namespace odd

#include "estimate/quick_player.hpp"

#include <iterator>
#include <utility>

#include "core/roll_results.hpp"
#include "moves/move_generator.hpp"

namespace odd {

namespace {

constexpr int64_t EFFORT = 100;
constexpr int CERTAIN_MOVES_TO_TRY = 3;
constexpr size_t MAX_KEPT_SETS = 2048;
// A skill that rolls is judged by a good and a poor result, whose dice show these faces in turn.
constexpr int TRIAL_FACES[2][3] = {{5, 4, 5}, {2, 4, 3}};

bool is_free(const Skill& skill) { return !skill.potion && !skill.cost && !skill.time; }
bool is_free_roll(const Skill& skill) { return is_free(skill) && skill.rolls && skill.variants.size() == 1; }

}  // namespace

QuickPlayer::Choice QuickPlayer::choose_free_skills(const State& state) const {
    Choice choice;
    for (const Skill& skill : problem_.skills) {
        const bool is_used = is_free(skill) && problem_.is_available(state, skill) && can_relax(skill.variants[0]);
        choice.push_back(is_used ? 0 : UNUSED);
    }
    return choice;
}

// Whether these skills give a better plan, which then replaces `best`.
bool QuickPlayer::try_choice(const State& state, const Choice& choice, Plan& best) {
    std::vector<SkillSet::Use> uses;
    State charged = state;
    for (size_t index = 0; index < choice.size(); ++index) {
        if (choice[index] == UNUSED) continue;
        const Skill& skill = problem_.skills[index];
        if (!problem_.is_available(charged, skill)) return false;
        problem_.charge(charged.used, charged.tally, skill);
        uses.push_back({int(index), &skill.variants[size_t(choice[index])]});
    }
    if (sets_.size() >= MAX_KEPT_SETS) sets_.clear();
    const auto [entry, is_new] = sets_.try_emplace(choice);
    if (is_new) entry->second = builder_.build_set_that_fits(std::move(uses));
    const Score before = best.score;
    if (entry->second) stages_.search({state, best, Steps::SKIP, EFFORT}, *entry->second);
    return best.score < before;
}

// Tries each other use of each skill once, and says whether any was kept. Two skills may help only together, so with
// `keeps_ties` a skill is also added if it does no harm.
bool QuickPlayer::try_changes(const State& state, Choice& choice, Plan& best, bool keeps_ties) {
    bool has_changed = false;
    for (size_t index = 0; index < choice.size(); ++index) {
        const Skill& skill = problem_.skills[index];
        const int8_t first = choice[index];
        for (int8_t variant = is_free(skill) ? 0 : UNUSED; variant < int(skill.variants.size()); ++variant) {
            if (variant == first || (variant != UNUSED && !can_relax(skill.variants[size_t(variant)]))) continue;
            const bool may_tie = keeps_ties && choice[index] == UNUSED && !skill.potion;
            const int8_t kept = std::exchange(choice[index], variant);
            Plan found{{may_tie ? best.score.next_worse() : best.score}};
            if (!try_choice(state, choice, found)) {
                choice[index] = kept;
                continue;
            }
            best = found;
            has_changed = true;
        }
    }
    return has_changed;
}

void QuickPlayer::climb(const State& state, Plan& best) {
    Choice choice = choose_free_skills(state);
    try_choice(state, choice, best);
    if (try_changes(state, choice, best, true)) try_changes(state, choice, best, false);
    latest_ = std::move(choice);
}

// Climbs from where the last climb ended, after a move has changed a few dice.
void QuickPlayer::climb_on(const State& state, Plan& best) {
    if (try_choice(state, latest_, best))
        try_changes(state, latest_, best, false);
    else
        climb(state, best);
}

// The mean score after a move, with the skills of the last climb or with only the free ones.
Score QuickPlayer::probe(const Move& move, Score to_beat) {
    const Choice free = choose_free_skills(move.state);
    Score mean;
    for (const auto& faces : TRIAL_FACES) {
        State landed = move.state;
        for (size_t die = 0; die < move.rolling.size(); ++die)
            land_die(problem_, landed, move.rolling[die], faces[die % std::size(faces)], RollKind::BY_SKILL);
        const bool is_good_result = &faces == TRIAL_FACES;
        Plan plan{is_good_result ? Value{to_beat} : scorer_.evaluate_stopping(landed)};
        const bool is_better = try_choice(landed, latest_, plan) || (free != latest_ && try_choice(landed, free, plan));
        if (is_good_result && !is_better) return WORST;
        if (move.rolling.empty()) return plan.score;
        mean = mean + plan.score * (1.0 / std::size(TRIAL_FACES));
    }
    return mean;
}

// The best of the first moves of a skill that the relaxation cannot model. With NO_BOUND, it is simply the first.
std::optional<Move> QuickPlayer::choose_move(const State& state, int index, Score to_beat) {
    std::optional<Move> chosen;
    const bool takes_first = !(NO_BOUND < to_beat);
    for (const Variant& variant : problem_.skills[size_t(index)].variants) {
        if (can_relax(variant)) continue;
        // A move that changes dice for certain is cheap to judge, and the first is less often the best.
        int left = variant.rolls() ? 1 : CERTAIN_MOVES_TO_TRY;
        MoveGenerator(problem_, limits_, MoveScope::SIMPLE).for_each_move(state, index, variant, [&](const Move& move) {
            if (move.rolling.empty() == variant.rolls() || left-- <= 0) return;
            const Score score = takes_first ? to_beat : probe(move, to_beat);
            if (takes_first ? chosen.has_value() : !(score < to_beat)) return;
            chosen = move;
            to_beat = score;
        });
    }
    return chosen;
}

void QuickPlayer::play(State& state, SampledDice dice, Plan& plan) {
    const auto use_skills = [&](auto is_due, bool is_sure_to_help) {
        for (int index = 0; index < int(problem_.skills.size()); ++index) {
            const Skill& skill = problem_.skills[size_t(index)];
            if (!is_due(skill) || !problem_.is_available(state, skill)) continue;
            const std::optional<Move> move = choose_move(state, index, is_sure_to_help ? NO_BOUND : plan.score);
            if (!move) continue;
            state = move->state;
            dice.for_roll(index).land(problem_, state, move->rolling, move->queued);
            plan = {scorer_.evaluate_stopping(state)};
            if (!is_sure_to_help) climb_on(state, plan);
        }
    };
    plan = {scorer_.evaluate_stopping(state)};
    use_skills(is_free_roll, true);
    climb(state, plan);
    use_skills([](const Skill& skill) { return !skill.potion && !is_free_roll(skill); }, false);
    use_skills([](const Skill& skill) { return skill.potion; }, false);
}

}  // namespace odd

// A position and a goal. Nothing in a problem changes during a search.
#pragma once

#include <optional>
#include <span>

#include "core/aftermath.hpp"
#include "core/skill.hpp"
#include "core/state.hpp"

namespace odd {

struct Box {
    int colors;  // which of S, A and M it takes
    bool wide, armor;
    int damage, time, hits;
    bool takes_heroic;
    bool needs_first_die;  // as on the Lich's skulls, where the first die goes back to the supply (R109)

    bool operator==(const Box&) const = default;
    bool accepts(int suit) const {
        return suit < H ? colors >> suit & 1 : takes_heroic && (suit == H || (suit == ARMOR && armor));
    }
};

// A hero's optional way to soften the consequences, such as Shield Aura. Taking it costs `time`.
struct Guard {
    int prevent;
    int swap;        // a damage of exactly this much becomes time
    int swap_up_to;  // this much of any damage becomes time
    bool halve;
    int time;
};

// What the encounter's rules turn a rolled face into (0 if the die is discarded), and the time that it costs.
struct Landing {
    int face, time;
};
using LandingTable = std::array<std::array<Landing, 6>, COLORS>;

// Some rules act only on the roll that opens an encounter, and not on dice that a skill rolls.
enum class RollKind { OPENING, BY_SKILL };

struct Weights {
    double damage, time, token, loot, hit, death, kill;
    double healing;  // for each token that Healing takes
};

// An earlier plan. It rules out any plan that covers no further box and whose outcome is nowhere better.
struct ExcludedPlan {
    BoxSet covered;
    Outcome outcome;
};

struct Problem {
    // The encounter. The names of its rules are those of `rules/traits.py`.
    std::vector<Box> boxes;
    BoxSet armor_boxes = 0, first_die_boxes = 0;
    int trade_size, time_if_open;
    bool armor_guards_loot, open_skulls_heal;
    int boss_health, boss_damage;  // both are 0 unless the foe is a boss
    std::vector<int> damage_at_time, damage_at_damage;
    LandingTable opening_landings, skill_landings;
    bool rolling_costs_time = false;

    // The party.
    int seats;
    Table table;
    bool tracks_drinker;  // whether it matters which hero drinks a potion
    std::optional<Guard> guard;
    bool bars_prevention, repeat_potions;
    std::vector<Skill> skills;

    // Where the search starts. The `queued` dice are drawn after the `rolling` ones land, if the supply then has them.
    State start;
    PendingDice rolling, queued;

    // The goal.
    Weights weights;
    BoxSet required;
    std::optional<int> max_damage, max_time;
    std::vector<ExcludedPlan> excluded;

    // The most by which more damage, time or tokens can lower the cost. It is 0 unless the weights make death cheaper
    // than the Healing that would avert it. Only when it is 0 may a search assume that a better tally is never worse.
    double max_gain_from_harm() const {
        return table.heroes_with_health ? std::max(0.0, weights.healing * table.tokens - weights.death) : 0;
    }
    // Whether preventing damage can raise the cost. It can also take the damage below what the guard swaps for time.
    bool prevention_may_hurt() const { return max_gain_from_harm() > 0 || (guard && guard->swap > 1); }
    // Whether a roll can do better for costing more time.
    bool rolling_time_may_help() const { return rolling_costs_time && max_gain_from_harm() > 0; }

    bool allows(const Outcome& outcome) const {
        return outcome.damage <= max_damage.value_or(outcome.damage) && outcome.time <= max_time.value_or(outcome.time);
    }
    // Whether the goal may leave a state with no allowed plan at all.
    bool is_constrained() const { return required || max_damage || max_time || !excluded.empty(); }
    const LandingTable& landings(RollKind kind) const {
        return kind == RollKind::OPENING ? opening_landings : skill_landings;
    }
    bool is_available(const State& state, const Skill& skill) const {
        return !(state.used >> skill.used_bit & 1) && (!skill.potion || state.tally.spent_tokens < table.tokens);
    }
    // Marks a skill as used, and takes a potion's token or the time that Fade charges for a skill.
    void charge(uint32_t& used, Tally& tally, const Skill& skill) const {
        if (!skill.potion || !repeat_potions) used |= uint32_t{1} << skill.used_bit;
        tally.spent_time += skill.time;
        tally.spent_tokens += skill.potion;
        tally.partner_tokens += skill.potion && skill.seat && tracks_drinker;
    }
    bool any_available(const State& state, auto test) const {
        return std::ranges::any_of(skills,
                                   [&](const Skill& skill) { return is_available(state, skill) && test(skill); });
    }
    // Which faces are at least as good as which others from this state on.
    FaceOrder find_face_order(const State& state) const {
        FaceOrder order = rolling_time_may_help() ? FaceOrder::none() : FaceOrder{};
        for (const Skill& skill : skills)
            if (is_available(state, skill)) order = order & skill.face_order;
        return order;
    }
    // Whether a die that is rolled again always comes back at least as high, and at no cost in time.
    bool is_safe_to_reroll(Die die) const {
        return std::ranges::none_of(skill_landings[die.suit],
                                    [&](const Landing& landing) { return landing.face < die.face || landing.time; });
    }
    // The pool, with all dice in one seat if no skill is left that could tell the heroes' dice apart.
    Pool merge_idle_seats(const State& state) const {
        const auto minds_seats = [](const Skill& skill) {
            return skill.cost || std::ranges::any_of(skill.variants, [](const Variant& variant) {
                       return variant.any(&Effect::picks_dice);
                   });
        };
        return seats == 1 || any_available(state, minds_seats) ? state.pool : Pool{{state.pool.merge_seats(), {}}};
    }
    bool has_chance(const State& state) const {
        return any_available(state, [](const Skill& skill) { return skill.rolls; });
    }
    BoxSet find_covered(const State& state) const {
        BoxSet covered = 0;
        for (size_t box = 0; box < boxes.size(); ++box) covered |= BoxSet{state.need[box] == 0} << box;
        return covered;
    }
    bool has_open_armor(const State& state) const { return armor_boxes & ~find_covered(state); }
    bool awaits_first_die(const State& state, int box) const {
        return (first_die_boxes & ~state.first_die_paid) >> box & 1;
    }
};

}  // namespace odd

// A position and a goal. Nothing in a problem changes during a search.
#pragma once

#include <optional>
#include <span>

#include "core/outcome.hpp"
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
    int swap;  // exactly this much damage becomes time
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
    double damage, time, token, loot, hit, death;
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
    int trade_size, time_per_skill, time_if_open;
    bool armor_guards_loot, open_skulls_heal;
    int boss_health, boss_damage;  // both are 0 unless the foe is a boss
    std::vector<int> damage_at_time, damage_at_damage;
    LandingTable opening_landings, skill_landings;
    bool rolling_costs_time = false;

    // The party.
    int seats, tokens;
    int life;  // the least damage that is fatal, or 0 if none is
    std::optional<Guard> guard;
    bool bars_prevention, repeat_potions;
    std::vector<Skill> skills;

    // Where the search starts. The `queued` dice are drawn after the `rolling` ones land, if the supply then has them.
    State start;
    PendingDice rolling, queued;

    // The goal.
    Weights weights;
    BoxSet required;
    std::vector<ExcludedPlan> excluded;

    const LandingTable& landings(RollKind kind) const {
        return kind == RollKind::OPENING ? opening_landings : skill_landings;
    }
    bool is_available(const State& state, const Skill& skill) const {
        return !(state.used >> skill.used_bit & 1) && (!skill.potion || state.tally.spent_tokens < tokens);
    }
    // Marks a skill as used, and takes a potion's token or the time that Fade charges for a skill.
    void charge(uint32_t& used, Tally& tally, const Skill& skill) const {
        if (!skill.potion || !repeat_potions) used |= uint32_t{1} << skill.used_bit;
        if (skill.potion)
            ++tally.spent_tokens;
        else
            tally.spent_time += time_per_skill;
    }
    bool any_available(const State& state, auto test) const {
        return std::ranges::any_of(skills,
                                   [&](const Skill& skill) { return is_available(state, skill) && test(skill); });
    }
    // Whether raising a die can never hurt from this state on.
    bool is_monotone(const State& state) const {
        return !any_available(state, [](const Skill& skill) { return !skill.higher_is_never_worse; });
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

#include "chance/supply_rules.hpp"

namespace odd {

bool may_want_fewer_dice(const Problem& problem, const Variant& rolling) {
    return problem.rolling_costs_time && (rolling.effects.size() > 1 || rolling.effects[0].new_dice.size() > 1);
}

namespace {

// The colours of a roll's dice that the supply may lack, or that the roll may take away from another move. With
// `others_draw_first`, the other moves set out to empty the supply.
int find_short_colors(const Problem& problem, const State& state, const Variant& rolling, bool others_draw_first) {
    std::array<int, COLORS> drawn{}, drawn_by_others{};
    for (const Effect& effect : rolling.effects) {
        if (effect.exchanges_dice()) return ALL_COLORS;
        for (const PendingDie& die : effect.new_dice) ++drawn[die.color];
        for (Die die : effect.gains) ++drawn[color_of(die.suit)];
    }
    int heroic_tied_up = 0;  // the most H dice that must be traded for at once, for one skill to take them
    for (const Skill& skill : problem.skills) {
        if (!problem.is_available(state, skill)) continue;
        heroic_tied_up = std::max(heroic_tied_up, skill.cost);
        for (const Variant& variant : skill.variants)
            for (const Effect& effect : variant.effects) {
                for (Die die : effect.gains) ++drawn_by_others[color_of(die.suit)];
                if (!effect.exchanges_dice()) continue;
                const bool keeps_color = effect.new_color == Effect::SAME_COLOR;
                for (int color = 0; color < COLORS; ++color)
                    if (keeps_color || effect.new_color == color)
                        drawn_by_others[color] += effect.max_dice * effect.copies;
                if (effect.new_color != H && effect.colors >> H & 1 &&
                    (problem.seats > 1 || keeps_color || effect.colors != ALL_COLORS))
                    heroic_tied_up = std::max(heroic_tied_up, skill.cost + effect.max_dice);
            }
    }
    int plain_dice = 0;
    for (int color : {S, A, M}) plain_dice += state.pool.count_color(color) + drawn_by_others[color];
    const int max_trades = plain_dice / problem.trade_size;
    int short_colors = 0;
    for (int color = 0; color < COLORS; ++color) {
        // Another move may need a die only for a moment, until it is paid or traded, and so has to come first.
        int reserve = drawn_by_others[color];
        if (color == H) reserve += others_draw_first ? max_trades : std::min(heroic_tied_up, max_trades);
        if (drawn[color] && state.count_in_supply(color) < drawn[color] + reserve) short_colors |= 1 << color;
    }
    return short_colors;
}

}  // namespace

bool supply_matters(const Problem& problem, const State& state, const Variant& rolling, bool fewer_may_help) {
    return find_short_colors(problem, state, rolling, fewer_may_help) != 0;
}

int find_exhaustible_colors(const Problem& problem, const State& state, const Variant& rolling) {
    return find_short_colors(problem, state, rolling, /*others_draw_first=*/true);
}

std::optional<int> find_free_roll(const Problem& problem, const State& state, bool relaxed) {
    if (problem.rolling_costs_time) return std::nullopt;
    // An effect on every die may turn the new die into a liability.
    const auto takes_every_die = [](const Skill& skill) {
        return std::ranges::any_of(skill.variants, &Variant::takes_every_die);
    };
    for (int index = 0; index < int(problem.skills.size()); ++index) {
        const Skill& skill = problem.skills[index];
        const bool free = !skill.cost && !skill.time && !skill.potion && skill.variants.size() == 1 &&
                          skill.variants[0].only_rolls_new_dice();
        if (!free || !problem.is_available(state, skill)) continue;
        if (relaxed || (!supply_matters(problem, state, skill.variants[0], /*fewer_may_help=*/false) &&
                        !problem.any_available(state, takes_every_die)))
            return index;
    }
    return std::nullopt;
}

}  // namespace odd

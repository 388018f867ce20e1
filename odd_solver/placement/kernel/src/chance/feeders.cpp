#include "chance/feeders.hpp"

namespace odd {

namespace {

// Whether it matters what the dice show that a variant is paid with or acts on.
bool depends_on_faces(const Skill& skill, const Variant& variant) {
    return skill.costs_pips() || variant.any([](const Effect& effect) {
        return effect.filters_faces() || (effect.picks_dice() && !effect.overwrites_face());
    });
}

// Whether a variant puts a die into the pool that another skill could take.
bool makes_dice(const Variant& variant) {
    return variant.any([](const Effect& effect) {
        return effect.exchanges_dice() || std::ranges::any_of(effect.gains, [](Die die) { return die.suit != ARMOR; });
    });
}

// Whether a variant gains just one die, of the colour that it is paid with, as Crushing Blow does. Wherever faces do
// not count, a die of the payment could then be spent in place of the gained one. A die that only pays for spells could
// not.
bool only_upgrades(const Problem& problem, const State& state, const Skill& skill, const Variant& variant) {
    const std::vector<Die>& gains = variant.effects[0].gains;
    if (!skill.cost || variant.effects.size() > 1 || gains.size() != 1 || gains[0].suit != skill.cost_color ||
        gains[0].seat != skill.seat)
        return false;
    const auto gains_spell_die = [](const Variant& other) {
        return other.any([](const Effect& effect) { return std::ranges::count(effect.gains, SPELL, &Die::suit) > 0; });
    };
    return !skill.costs_pips() ||
           !(state.pool.faces(skill.seat, SPELL).bits || problem.any_available(state, [&](const Skill& other) {
               return std::ranges::any_of(other.variants, gains_spell_die);
           }));
}

// Whether one variant can give another a die to pay with or to act on.
bool can_feed(const Problem& problem, const State& state, const Skill& skill, const Variant& variant,
              const Skill& taker, const Variant& taking) {
    if (variant.takes_every_die() || taking.takes_every_die()) return true;
    const bool picks = taking.any(&Effect::picks_dice), minds_faces = depends_on_faces(taker, taking);
    if (!taker.cost && !picks) return false;
    if (makes_dice(variant)) return picks || minds_faces || !only_upgrades(problem, state, skill, variant);
    return minds_faces && variant.any(&Effect::turns_dice);
}

// A reroll of the lowest faces, such as Support Aura, takes the dice that show them, and any other die that is traded
// with one of those. So it gains nothing from a variant that makes no further die, and no die that the reroll could not
// already take as it is.
bool is_useless_to_reroll(const Problem& problem, const State& state, const Skill& skill, const Variant& variant,
                          const Skill& roller, const Variant& rolling) {
    const Effect &reroll = rolling.effects[0], &effect = variant.effects[0];
    if (roller.cost || rolling.effects.size() > 1 || variant.effects.size() > 1 || !reroll.rerolls() || reroll.every ||
        reroll.same_face || reroll.faces & (reroll.faces + 1))
        return false;
    const auto is_low = [&](Die die) { return bool(reroll.faces >> (die.face - 1) & 1); };
    if (only_upgrades(problem, state, skill, variant)) return !is_low(effect.gains[0]);
    if (!effect.picks_dice() || effect.every || effect.min_dice || effect.copies > 1) return false;
    return effect.raise_by || (effect.overwrites_face() && !is_low({0, 0, effect.new_face}));
}

// Whether the supply may lack a die that the feeders gain.
bool may_run_short(const State& state, std::span<const Feeder> feeders) {
    std::array<int, COLORS> gained{};
    for (const Feeder& feeder : feeders)
        for (const Effect& effect : feeder.variant->effects)
            for (Die die : effect.gains)
                if (++gained[color_of(die.suit)] > state.count_in_supply(color_of(die.suit))) return true;
    return false;
}

}  // namespace

std::vector<Feeder> list_feeders(const Problem& problem, const State& state, const Skill& roller,
                                 const Variant& rolling, bool supply_is_short) {
    std::vector<Feeder> feeders;
    for (int index = 0; index < int(problem.skills.size()); ++index) {
        const Skill& skill = problem.skills[index];
        for (const Variant& variant : skill.variants)
            if (!variant.rolls() && problem.is_available(state, skill))
                feeders.push_back({index, &variant,
                                   can_feed(problem, state, skill, variant, roller, rolling) &&
                                       !is_useless_to_reroll(problem, state, skill, variant, roller, rolling)});
    }
    // The direct feeders come first. Each feeder then draws in those that can feed it.
    auto end = std::stable_partition(feeders.begin(), feeders.end(), [](const Feeder& each) { return each.is_direct; });
    for (auto taker = feeders.begin(); taker != end; ++taker)
        end = std::stable_partition(end, feeders.end(), [&](const Feeder& each) {
            return can_feed(problem, state, problem.skills[each.skill], *each.variant, problem.skills[taker->skill],
                            *taker->variant);
        });
    if (!supply_is_short && !may_run_short(state, {feeders.begin(), end})) feeders.erase(end, feeders.end());
    return feeders;
}

}  // namespace odd

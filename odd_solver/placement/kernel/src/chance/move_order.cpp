// The certain moves that may come before a roll, and the bound that rules most of them out.
#include "chance/expectimax.hpp"

namespace odd {
namespace {

constexpr size_t MOST_VISITED = 50'000;

bool has(const Variant& variant, Effect::Kind kind) {
    return variant.any([&](const Effect& effect) { return effect.kind == kind; });
}

// Whether it matters what the dice show that a variant takes.
bool minds_faces(const Offer& offer, const Variant& variant) {
    return offer.costs_pips() || variant.any([](const Effect& e) {
        return e.minds_faces() || (e.picks() && e.kind != Effect::REROLL && !e.value) || e.kind == Effect::RAISE;
    });
}

bool makes_dice(const Variant& variant) {
    return variant.any([](const Effect& effect) {
        return effect.kind == Effect::CONVERT ||
               std::ranges::any_of(effect.gains, [](Die die) { return die.suit != ARMOR; });
    });
}

}  // namespace

// Whether the supply could make it better to play other moves before a roll, even if they give it no dice.
bool Expectimax::supply_matters(const State& state, const Variant& variant) const {
    std::array<int, COLORS> drawn{}, rivals{};
    int held = 0;  // the most H dice that one skill can tie up in trades until it has taken them
    for (const Effect& effect : variant.effects) {
        for (const Throw& thrown : effect.throws) ++drawn[size_t(thrown.color)];
        for (Die die : effect.gains) ++drawn[size_t(color_of(die.suit))];
        if (effect.kind == Effect::CONVERT) return true;
    }
    for (const Offer& offer : p_.offers) {
        if (!p_.available(state, offer)) continue;
        for (const Variant& other : offer.variants) {
            held = std::max(held, offer.cost);
            for (const Effect& effect : other.effects) {
                for (Die die : effect.gains) ++rivals[size_t(color_of(die.suit))];
                if (effect.kind == Effect::CONVERT)
                    for (int color = 0; color < COLORS; ++color)
                        if (effect.color < 0 || effect.color == color)
                            rivals[size_t(color)] += effect.most() * effect.copies;
                if (effect.kind == Effect::CONVERT && effect.color != H && effect.colors >> H & 1 &&
                    (p_.seats > 1 || effect.color < 0 || effect.colors != ALL_COLORS))
                    held = std::max(held, offer.cost + effect.most());
            }
        }
    }
    const int colored = state.pool.of_color(S) + state.pool.of_color(A) + state.pool.of_color(M);
    const int trades = (colored + rivals[S] + rivals[A] + rivals[M]) / p_.trade_size;
    for (int color = 0; color < COLORS; ++color) {
        // Under Split it can pay to empty the supply first, so that an unwanted die is not rolled.
        const bool unwanted =
            p_.rolling_costs_time && (variant.effects.size() > 1 || variant.effects[0].throws.size() > 1);
        int reserve = unwanted ? rivals[size_t(color)] : 0;
        if (color == H) reserve += unwanted ? trades : std::min(held, trades);
        if (drawn[size_t(color)] && state.in_supply(color) < drawn[size_t(color)] + reserve) return true;
    }
    return false;
}

// Bounds every way to make a roll from a state, by handing over its dice for nothing. False if none can be the best.
bool Expectimax::bound_by_gift(const Attempt& attempt, const State& state, Floors& floors) {
    if (!(floors.mean < attempt.best.value.score)) return false;
    if (!attempt.variant.only_rolls()) {
        floors.mean = std::max(floors.mean, relaxation_.ideal(state, &p_.offers[size_t(attempt.offer)]));
        return floors.mean < attempt.best.value.score;
    }
    State gifted = state;
    p_.charge(gifted.used, gifted.tally, p_.offers[size_t(attempt.offer)]);
    const Throws throws = attempt.variant.throws();
    for (const Throw& thrown : throws) ++gifted.room[size_t(thrown.color)];
    const bool timeless = p_.rolling_costs_time && supply_matters(state, attempt.variant);
    Floors found{throws, {}, {}};
    found.mean = average(gifted, throws, {}, attempt.effort, attempt.best.value.score, floors, &found, timeless).score;
    floors = std::move(found);
    return floors.mean < attempt.best.value.score;
}

// Whether a certain move can hand the attempt a die that it could not have had, itself or through further moves.
bool Expectimax::can_feed(const State& state, const Attempt& attempt, int offer, const Variant& variant) const {
    const Offer& roller = p_.offers[size_t(attempt.offer)];
    if (variant.on_every() || attempt.variant.on_every()) return true;
    if (!roller.cost && !attempt.variant.any([](const Effect& effect) { return effect.picks(); })) return false;
    if (makes_dice(variant)) return true;
    if (!has(variant, Effect::RAISE) && !has(variant, Effect::SET)) return false;
    return minds_faces(roller, attempt.variant) || p_.any_available(state, [&](const Offer& other) {
        return (&other != &p_.offers[size_t(offer)] || other.potion) &&
               std::ranges::any_of(other.variants, [&](const Variant& v) {
                   return !v.rolls() && makes_dice(v) && minds_faces(other, v);
               });
    });
}

// Tries the attempt after one more certain move. `attempt.shortage` is what its own moves lacked in this state.
void Expectimax::prepare(Attempt& attempt, const State& state, const Floors& floors, int depth) {
    const Offer& roller = p_.offers[size_t(attempt.offer)];
    const Shortage lacking = attempt.shortage;
    const bool tight = lacking.colors || supply_matters(state, attempt.variant);
    std::vector<std::pair<int, const Variant*>> feeders;
    for (int offer = 0; offer < int(p_.offers.size()); ++offer)
        for (const Variant& variant : p_.offers[size_t(offer)].variants)
            if (!variant.rolls() && p_.available(state, p_.offers[size_t(offer)]) &&
                (tight || can_feed(state, attempt, offer, variant)))
                feeders.emplace_back(offer, &variant);
    const bool drains = tight && p_.rolling_costs_time;
    if (feeders.empty() && !lacking.colors && !lacking.trades && !drains) return;
    if (depth >= attempt.effort.preparation) return void(cut_short = true);
    Floors here = floors;
    if ((depth || !roller.cost) && !bound_by_gift(attempt, state, here)) return;

    const auto follow = [&](const Move& move, bool forced, bool skips_roll) {
        if (!(here.mean < attempt.best.value.score)) throw Done{};
        if (!p_.available(move.state, roller)) return;
        Key key = Key::of(move.state, forced ? 0 : Key::of(move.untouched).low);
        if (attempt.effort.preparation < Effort::ANY) key.high += uint64_t(depth);
        if (attempt.visited.size() == MOST_VISITED) attempt.visited.clear();
        if (!attempt.visited.insert(key).second) return;
        const Rewind rewind(attempt.path);
        attempt.path.insert(attempt.path.end(), move.steps.begin(), move.steps.end());
        MoveLister lister(p_, meter_, true);
        attempt.floors = &here;
        if (!skips_roll) try_moves(attempt, move.state, lister, &move, forced);
        attempt.shortage = lister.shortage;
        prepare(attempt, move.state, here, depth + 1);
    };
    try {
        MoveLister lister(p_, meter_, true);
        for (const auto& [offer, variant] : feeders) {
            const bool forced = tight || variant->on_every() || attempt.variant.on_every();
            const bool skips_roll = !forced && !makes_dice(*variant) && !minds_faces(roller, attempt.variant);
            lister.each_move(state, offer, *variant, [&](const Move& move) { follow(move, forced, skips_roll); });
        }
        lister.shortage.colors |= lacking.colors, lister.shortage.trades |= lacking.trades || drains;
        lister.each_tidying(state, [&](const Move& move) { follow(move, true, false); });
    } catch (const Done&) {
    }
}

}  // namespace odd

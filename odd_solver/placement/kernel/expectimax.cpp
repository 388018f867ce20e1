#include "expectimax.hpp"

namespace odd {
namespace {

constexpr uint64_t MOST_RESULTS = 2'000'000, MOST_BOUNDED = 1024;
constexpr size_t MOST_VISITED = 50'000, MOST_ROLLS = 256;

// Unwinds the listing of moves once none can do better.
struct Done {};

bool has(const Variant& variant, Effect::Kind kind) {
    return variant.any([&](const Effect& effect) { return effect.kind == kind; });
}

bool on_every(const Variant& variant) {
    return variant.any([](const Effect& effect) { return effect.every; });
}

bool only_rolls(const Variant& variant) {
    return !variant.any([](const Effect& effect) { return effect.kind != Effect::ROLL; });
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

Throws throws_of(const Variant& variant) {
    Throws all;
    for (const Effect& effect : variant.effects) all.insert(all.end(), effect.throws.begin(), effect.throws.end());
    return all;
}

}  // namespace

struct Expectimax::Attempt {
    int offer;
    const Variant& variant;
    Effort effort;
    Best& best;
    const Floors* floors;
    Trail path;
    std::unordered_set<Key, Key::Hash> visited;
    Shortage shortage = {};
};

Expectimax::Expectimax(const Problem& problem, Judge& judge, Relaxation& relaxation, Certain& certain, Memo& memo,
                       Odds& odds, Meter& meter)
    : p_(problem), judge_(judge), relaxation_(relaxation), certain_(certain), memo_(memo), odds_(odds), meter_(meter) {
    for (int offer = 0; offer < int(p_.offers.size()); ++offer)
        for (const Variant& variant : p_.offers[size_t(offer)].variants)
            if (variant.rolls()) rollers_.emplace_back(offer, &variant);
    std::ranges::stable_sort(rollers_, {}, [](const auto& roller) {
        return std::pair(on_every(*roller.second), throws_of(*roller.second).size());
    });
}

void Expectimax::search(const State& state, Effort effort, Best& best, int only) {
    if (rolls_.size() > MOST_ROLLS) rolls_.clear();
    try_rolls(state, effort, best, relaxation_.ideal(state), only < 0 ? sure_roll(state) : only);
}

Value Expectimax::after_roll(const State& state, const Throws& rolling, const Throws& queued, Effort effort,
                             Score limit) {
    return average(state, rolling, queued, effort, limit, {{}, {}, {-WORST.cost, 0}}, nullptr, false);
}

// The state's value if it is better than `limit`. The caller knows that it is no better than `floor`.
Value Expectimax::value(const State& state, Effort effort, Score limit, Score floor) {
    if (!p_.has_chance(state)) return certain_.value(state, limit);
    meter_.tick(4);
    const Key key = Key::of(state, ~judge_.salt());
    if (const Memo::Entry* known = memo_.find(key); known && (!known->effort || known->effort == effort.code())) {
        if (known->exact || !(known->value.score < limit)) return cut_short |= known->effort != 0, known->value;
        if (!known->effort) floor = std::max(floor, known->value.score);
    }
    const bool was_cut_short = std::exchange(cut_short, false);
    Best best{{limit, 0}, {}};
    floor = std::max(floor, relaxation_.ideal(state));
    if (floor < limit) {
        const int sure = effort.rolls ? sure_roll(state) : -1;
        best.value = certain_.value(state, limit);
        try_rolls(state, effort, best, floor, sure);
    }
    const bool exact = best.value.score < limit;
    if (!exact) best.value.score = std::max(limit, floor);
    // A floor that comes from a limited pass holds only in that pass.
    memo_.store({key, best.value, exact, cut_short || was_cut_short ? effort.code() : 0});
    cut_short |= was_cut_short;
    return best.value;
}

// An offer that costs nothing and can only add dice, which is therefore best used at once; or -1.
int Expectimax::sure_roll(const State& state) const {
    if (p_.time_per_skill || p_.rolling_costs_time) return -1;
    for (size_t index = 0; index < p_.offers.size(); ++index) {
        const Offer& offer = p_.offers[index];
        const bool free = !offer.cost && !offer.potion && offer.variants.size() == 1 && only_rolls(offer.variants[0]);
        if (!free || !p_.available(state, offer) || supply_matters(state, offer.variants[0])) continue;
        // An effect on every die may turn the new one into a cost.
        if (!p_.any_available(state, [](const Offer& other) { return std::ranges::any_of(other.variants, on_every); }))
            return int(index);
    }
    return -1;
}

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

void Expectimax::try_rolls(const State& state, Effort effort, Best& best, Score floor, int only) {
    if (!(floor < best.value.score)) return;
    if (!effort.rolls) return void(cut_short = true);
    --effort.rolls;
    // Every roll that can be made at once comes first, since those set the mark that prunes the preparations.
    std::vector<std::pair<Attempt, Floors>> attempts;
    for (const auto& [offer, variant] : rollers_) {
        const Offer& roller = p_.offers[size_t(offer)];
        if ((only >= 0 && only != offer) || !p_.available(state, roller)) continue;
        attempts.push_back({{offer, *variant, effort, best, nullptr, {}, {}},
                            {{}, {}, std::max(floor, relaxation_.ideal(state, &roller))}});
    }
    std::vector<Shortage> shortages;
    for (auto& [attempt, floors] : attempts) {
        attempt.floors = &floors;
        MoveLister lister(p_, meter_, effort.preparation > 0);
        // The first pass does without the bound, to have a plan as early as it can.
        const bool pays = p_.offers[size_t(attempt.offer)].cost > 0 && (effort.preparation || effort.rolls);
        if (pays ? bound_by_gift(attempt, state, floors) : floors.mean < best.value.score)
            try_moves(attempt, state, lister, nullptr, true);
        shortages.push_back(lister.shortage);
    }
    for (size_t index = 0; index < attempts.size(); ++index) {
        auto& [attempt, floors] = attempts[index];
        if (!(floors.mean < best.value.score)) continue;
        cut_short |= shortages[index].cut;
        attempt.shortage = shortages[index];
        prepare(attempt, state, floors, 0);
    }
}

// Bounds every way to make a roll from a state, by handing over its dice for nothing. False if none can be the best.
bool Expectimax::bound_by_gift(const Attempt& attempt, const State& state, Floors& floors) {
    if (!(floors.mean < attempt.best.value.score)) return false;
    if (!only_rolls(attempt.variant)) {
        floors.mean = std::max(floors.mean, relaxation_.ideal(state, &p_.offers[size_t(attempt.offer)]));
        return floors.mean < attempt.best.value.score;
    }
    State gifted = state;
    p_.charge(gifted.used, gifted.tally, p_.offers[size_t(attempt.offer)]);
    const Throws throws = throws_of(attempt.variant);
    for (const Throw& thrown : throws) ++gifted.room[size_t(thrown.color)];
    const bool timeless = p_.rolling_costs_time && supply_matters(state, attempt.variant);
    Floors found{throws, {}, {}};
    found.mean = average(gifted, throws, {}, attempt.effort, attempt.best.value.score, floors, &found, timeless).score;
    floors = std::move(found);
    return floors.mean < attempt.best.value.score;
}

// Tries each move of the attempt. Unless `forced`, it skips those that could as well come before the `previous` move.
void Expectimax::try_moves(Attempt& attempt, const State& state, MoveLister& lister, const Move* previous,
                           bool forced) {
    Best& best = attempt.best;
    try {
        lister.each_move(state, attempt.offer, attempt.variant, [&](const Move& move) {
            if (!(attempt.floors->mean < best.value.score)) throw Done{};
            Pool taken = state.pool;
            taken.remove(move.untouched);
            if (!forced && previous->untouched.contains(taken)) return;
            // Rolling nothing is the same as not using the skill, unless it does more than roll.
            const auto does_more = [](const Effect& e) { return e.kind != Effect::ROLL && e.kind != Effect::REROLL; };
            if (move.rolling.empty() && !attempt.variant.any(does_more)) return;
            const Value result = average(move.state, move.rolling, move.queued, attempt.effort, best.value.score,
                                         *attempt.floors, nullptr, false);
            if (result.score < best.value.score)
                best = {result, joined(attempt.path, move.steps), move.state, move.rolling.empty()};
        });
    } catch (const Done&) {
    }
}

// Whether a certain move can hand the attempt a die that it could not have had, itself or through further moves.
bool Expectimax::can_feed(const State& state, const Attempt& attempt, int offer, const Variant& variant) const {
    const Offer& roller = p_.offers[size_t(attempt.offer)];
    if (on_every(variant) || on_every(attempt.variant)) return true;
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
            const bool forced = tight || on_every(*variant) || on_every(attempt.variant);
            const bool skips_roll = !forced && !makes_dice(*variant) && !minds_faces(roller, attempt.variant);
            lister.each_move(state, offer, *variant, [&](const Move& move) { follow(move, forced, skips_roll); });
        }
        lister.shortage.colors |= lacking.colors, lister.shortage.trades |= lacking.trades || drains;
        lister.each_tidying(state, [&](const Move& move) { follow(move, true, false); });
    } catch (const Done&) {
    }
}

const Expectimax::Roll& Expectimax::roll_of(const Throws& throws) {
    auto found = rolls_.find(throws);
    if (found == rolls_.end()) {
        Roll roll{Landings(p_, throws, false), {}};
        if (roll.landings.size() <= MOST_BOUNDED && rolls_.size() < MOST_ROLLS) {
            meter_.tick(roll.landings.size() * roll.landings.size() / 2);
            roll.lattice.emplace(roll.landings);
        }
        found = rolls_.emplace(throws, std::move(roll)).first;
    }
    return found->second;
}

// The mean value over a roll, if it is better than `limit`. It gives up as soon as the results so far, with the floors
// of the rest, rule that out. `found` receives each result's score. A `timeless` roll costs no time under Split.
Value Expectimax::average(const State& state, const Throws& rolling, const Throws& queued, Effort effort, Score limit,
                          const Floors& floors, Floors* found, bool timeless) {
    const auto& [landings, lattice] = roll_of(rolling);
    if (landings.size() > MOST_RESULTS) return cut_short = true, Value{limit, 0};
    meter_.tick(10 + (lattice ? landings.size() : 0));
    State topmost = state;
    for (const Throws* throws : {&rolling, &queued})
        for (const Throw& thrown : *throws) topmost.pool.add(Die{thrown.seat, thrown.color, 6});
    const Score ideal = relaxation_.ideal(topmost);
    if (!(ideal < limit)) return {limit, 0};

    const size_t size = size_t(landings.size());
    const bool ordered = lattice && queued.empty() && p_.monotone(state);
    std::vector<Score> lowest(lattice ? size : 0, ideal);
    std::vector<Value> highest(ordered ? size : 0);
    Score mean = ideal;
    const auto lift = [&](size_t index, Score score) {
        if (lowest[index] < score)
            mean = mean + (score - lowest[index]) * lattice->chances[index], lowest[index] = score;
    };
    if (lattice && floors.throws == rolling && floors.each.size() == size)
        for (size_t index = 0; index < size; ++index) lift(index, floors.each[index]);

    Distribution outcomes;
    Score sum;
    for (size_t place = 0; place < size; ++place) {
        if (!(mean < limit)) return {limit, 0};
        const size_t index = lattice ? size_t(lattice->order[place]) : place;
        State landed = state;
        const double chance = landings.land(index, landed);
        if (timeless) landed.tally = state.tally;
        const Score floor = lattice ? lowest[index] : ideal;
        // The result must beat this for the mean to beat the limit.
        const Score needed = limit.cost >= WORST.cost ? WORST : floor + (limit - mean) * (1 / chance);

        Value result = ordered ? highest[index] : Value{};
        if (floor < result.score) {
            const Score within = std::min(needed, result.score);
            Throws more, still_queued;
            draw(landed, queued, more, still_queued);
            const Value searched = more.empty() ? value(landed, effort, within, floor)
                                                : after_roll(landed, more, still_queued, effort, within);
            if (searched.score < within)
                result = searched;
            else if (!(result.score < needed))
                return {limit, 0};
        }
        odds_.add_to(outcomes, result.policy, chance);
        sum = sum + result.score * chance;
        if (lattice)
            lift(index, result.score);
        else
            mean = mean + (result.score - ideal) * chance;
        if (!ordered) continue;
        for (int other : lattice->below[index]) lift(size_t(other), result.score);
        for (int other : lattice->above[index])
            if (result.score < highest[size_t(other)].score) highest[size_t(other)] = result;
    }
    if (!(sum < limit)) return {limit, 0};
    if (found) return found->each = std::move(lowest), Value{sum, 0};
    return {sum, odds_.keep(outcomes)};
}

}  // namespace odd

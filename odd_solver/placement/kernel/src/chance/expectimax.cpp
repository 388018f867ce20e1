#include "chance/expectimax.hpp"

namespace odd {
namespace {

constexpr uint64_t MOST_RESULTS = 2'000'000, MOST_BOUNDED = 1024;
constexpr size_t MOST_ROLLS = 256;

}  // namespace

Expectimax::Expectimax(const Problem& problem, Judge& judge, Relaxation& relaxation, Certain& certain, Memo& memo,
                       Odds& odds, Meter& meter)
    : p_(problem), judge_(judge), relaxation_(relaxation), certain_(certain), memo_(memo), odds_(odds), meter_(meter) {
    for (int offer = 0; offer < int(p_.offers.size()); ++offer)
        for (const Variant& variant : p_.offers[size_t(offer)].variants)
            if (variant.rolls()) rollers_.emplace_back(offer, &variant);
    std::ranges::stable_sort(rollers_, {}, [](const auto& roller) {
        return std::pair(roller.second->on_every(), roller.second->throws().size());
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
        const bool free = !offer.cost && !offer.potion && offer.variants.size() == 1 && offer.variants[0].only_rolls();
        if (!free || !p_.available(state, offer) || supply_matters(state, offer.variants[0])) continue;
        // An effect on every die may turn the new one into a cost.
        if (!p_.any_available(
                state, [](const Offer& other) { return std::ranges::any_of(other.variants, &Variant::on_every); }))
            return int(index);
    }
    return -1;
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

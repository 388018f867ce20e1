#include "chance/expectimax.hpp"

#include "chance/move_order.hpp"

namespace odd {

namespace {

constexpr uint64_t MAX_RESULTS = 2'000'000, MAX_ORDERED_RESULTS = 1024;
constexpr size_t MAX_CACHED_ROLLS = 256, MAX_VISITED = 50'000;

}  // namespace

Expectimax::Expectimax(const Problem& problem, Scorer& scorer, Relaxation& relaxation,
                       DeterministicSearch& deterministic, Memo& memo, DistributionStore& distributions,
                       SearchLimits& limits)
    : problem_(problem),
      scorer_(scorer),
      relaxation_(relaxation),
      deterministic_(deterministic),
      memo_(memo),
      distributions_(distributions),
      limits_(limits) {
    for (int skill = 0; skill < int(problem.skills.size()); ++skill)
        for (const Variant& variant : problem.skills[skill].variants)
            if (variant.rolls()) rollers_.push_back({skill, &variant});
    std::ranges::stable_sort(rollers_, {}, [](const SkillSet::Use& roller) {
        return std::pair(roller.variant->takes_every_die(), roller.variant->list_new_dice().size());
    });
}

bool Expectimax::improve(const State& state, DepthLimit depth, RollingPlan& best, std::optional<int> required) {
    truncated_ = false;
    if (rolls_.size() > MAX_CACHED_ROLLS) rolls_.clear();
    try_rolls(state, depth, best, relaxation_.bound_optimistically(state),
              required ? required : find_free_roll(problem_, state));
    return !truncated_;
}

bool Expectimax::improve_pending(const State& state, const PendingDice& rolling, const PendingDice& queued,
                                 DepthLimit depth, Value& best) {
    truncated_ = false;
    if (const Value found = average({state, rolling, queued}, depth, best.score, {}); found.score < best.score)
        best = found;
    return !truncated_;
}

// The value of a state if it is better than `cutoff`. The caller knows that it is no better than `bound`.
Value Expectimax::evaluate(const State& state, DepthLimit depth, Score cutoff, Score bound) {
    if (!problem_.has_chance(state)) return deterministic_.evaluate(state, cutoff);
    limits_.tick(4);
    const Digest key = Digest::of(state, ~scorer_.salt());
    if (const Memo::Entry* known = memo_.find(key);
        known && (!known->depth_code || known->depth_code == depth.encode())) {
        if (known->exact || !(known->value.score < cutoff)) {
            truncated_ |= known->depth_code != 0;
            return known->value;
        }
        if (!known->depth_code) bound = std::max(bound, known->value.score);
    }
    const bool was_truncated = std::exchange(truncated_, false);
    RollingPlan best{{{cutoff}}};
    bound = std::max(bound, relaxation_.bound_optimistically(state));
    if (bound < cutoff) {
        best = {{deterministic_.evaluate(state, cutoff)}};
        try_rolls(state, depth, best, bound, depth.rolls ? find_free_roll(problem_, state) : std::nullopt);
    }
    const bool exact = best.score < cutoff;
    if (!exact) best.score = std::max(cutoff, bound);
    // The caller's bound may come from a truncated search, and then it too holds only under this depth limit.
    truncated_ |= was_truncated;
    memo_.store({key, best, exact, truncated_ ? depth.encode() : 0});
    return best;
}

void Expectimax::try_rolls(const State& state, DepthLimit depth, RollingPlan& best, Score bound,
                           std::optional<int> required) {
    if (!(bound < best.score)) return;
    if (!depth.rolls) {
        truncated_ = true;
        return;
    }
    --depth.rolls;
    struct Candidate {
        Attempt attempt;
        RollBounds bounds;
        Shortage shortage = {};
    };
    std::vector<Candidate> candidates;
    for (const auto& [index, variant] : rollers_) {
        const Skill& skill = problem_.skills[index];
        if ((required && required != index) || !problem_.is_available(state, skill)) continue;
        candidates.push_back(
            {{index, *variant, depth, best}, {std::max(bound, relaxation_.bound_optimistically(state, &skill))}});
    }
    // The rolls that can be made at once go first, since their values prune the preparations.
    for (auto& [attempt, bounds, shortage] : candidates) {
        // The shallowest pass does without the costly bound, so as to have a plan as early as it can.
        const bool tightens = problem_.skills[attempt.skill].cost > 0 && (depth.preparations || depth.rolls);
        if (tightens ? bound_by_waiving_cost(attempt, state, bounds) : bounds.mean < best.score)
            shortage =
                try_moves(attempt, state, depth.preparations ? MoveScope::ALL : MoveScope::SIMPLE, bounds, nullptr);
    }
    for (auto& [attempt, bounds, shortage] : candidates) {
        if (!(bounds.mean < best.score)) continue;
        truncated_ |= shortage.moves_left_out;
        try_preparations(attempt, state, bounds, shortage, 0);
    }
}

// Tries each move of the attempt's variant, and returns what those moves lacked. If they `must_build_on` the move
// before them, it skips those that take no die from it, as these could just as well have come first.
Shortage Expectimax::try_moves(Attempt& attempt, const State& state, MoveScope scope, const RollBounds& bounds,
                               const Move* must_build_on) {
    RollingPlan& best = attempt.best;
    MoveGenerator generator(problem_, limits_, scope);
    try {
        generator.for_each_move(state, attempt.skill, attempt.variant, [&](const Move& move) {
            if (!(bounds.mean < best.score)) throw Cutoff{};
            Pool taken = state.pool;
            taken.remove(move.untouched);
            if (must_build_on && must_build_on->untouched.contains(taken)) return;
            // Rolling nothing is the same as not using the skill, unless the skill does more than roll, or
            // wasting a token or time can pay.
            if (move.rolling.empty() && attempt.variant.all(&Effect::rolls) && problem_.max_gain_from_harm() == 0)
                return;
            const Value value = average({move.state, move.rolling, move.queued}, attempt.depth, best.score, bounds);
            if (!(value.score < best.score)) return;
            best = {{value, concatenate(attempt.path, move.steps)}};
            if (move.rolling.empty()) best.continues_from = move.state;
        });
    } catch (const Cutoff&) {
    }
    return generator.shortage();
}

// Tries the attempt after one more move that rolls nothing. The `shortage` is what its own moves lacked in this state.
void Expectimax::try_preparations(Attempt& attempt, const State& state, const RollBounds& known_bounds,
                                  Shortage shortage, int moves_made) {
    const Skill& roller = problem_.skills[attempt.skill];
    const bool supply_is_short = shortage.colors || supply_matters(problem_, state, attempt.variant);
    std::vector<SkillSet::Use> feeders;
    for (int index = 0; index < int(problem_.skills.size()); ++index) {
        const Skill& skill = problem_.skills[index];
        for (const Variant& variant : skill.variants)
            if (!variant.rolls() && problem_.is_available(state, skill) &&
                (supply_is_short || can_feed_roll(problem_, state, skill, variant, roller, attempt.variant)))
                feeders.push_back({index, &variant});
    }
    // Under Split, a trade may empty the supply so that an unwanted die is not rolled.
    shortage.any_trade |= supply_is_short && problem_.rolling_costs_time;
    if (feeders.empty() && !shortage.calls_for_supply_moves()) return;
    if (moves_made >= attempt.depth.preparations) {
        truncated_ = true;
        return;
    }
    RollBounds bounds = known_bounds;
    if ((moves_made || !roller.cost) && !bound_by_waiving_cost(attempt, state, bounds)) return;

    // Which rolls are worth trying straight after a preparing move.
    enum class Next { ANY_ROLL, ROLL_WITH_ITS_DICE, NO_ROLL };
    const auto follow = [&](const Move& move, Next next) {
        if (!(bounds.mean < attempt.best.score)) throw Cutoff{};
        if (!problem_.is_available(move.state, roller)) return;
        Digest key = Digest::of(move.state, next == Next::ANY_ROLL ? 0 : Digest::of(move.untouched).low);
        if (attempt.depth.preparations < DepthLimit::ANY) key.high += moves_made;
        if (attempt.visited.size() == MAX_VISITED) attempt.visited.clear();
        if (!attempt.visited.insert(key).second) return;
        const Rewind rewind(attempt.path);
        append(attempt.path, move.steps);
        Shortage lacked;
        if (next != Next::NO_ROLL)
            lacked = try_moves(attempt, move.state, MoveScope::ALL, bounds, next == Next::ANY_ROLL ? nullptr : &move);
        try_preparations(attempt, move.state, bounds, lacked, moves_made + 1);
    };
    try {
        MoveGenerator generator(problem_, limits_, MoveScope::ALL);
        for (const auto& [skill, variant] : feeders) {
            Next next = makes_dice(*variant) || depends_on_faces(roller, attempt.variant) ? Next::ROLL_WITH_ITS_DICE
                                                                                          : Next::NO_ROLL;
            if (supply_is_short || variant->takes_every_die() || attempt.variant.takes_every_die())
                next = Next::ANY_ROLL;
            generator.for_each_move(state, skill, *variant, [&](const Move& move) { follow(move, next); });
        }
        generator.add_shortage(shortage);
        generator.for_each_supply_move(state, [&](const Move& move) { follow(move, Next::ANY_ROLL); });
    } catch (const Cutoff&) {
    }
}

// Tightens the bounds on every way to make the attempt's roll, by rolling its dice at no cost in dice and from outside
// the supply. It returns false if no such way can beat the best plan.
bool Expectimax::bound_by_waiving_cost(const Attempt& attempt, const State& state, RollBounds& bounds) {
    const Score best = attempt.best.score;
    if (!(bounds.mean < best)) return false;
    const Skill& roller = problem_.skills[attempt.skill];
    if (!attempt.variant.only_rolls_new_dice() || problem_.rolling_time_may_help()) {
        bounds.mean = std::max(bounds.mean, relaxation_.bound_optimistically(state, &roller));
        return bounds.mean < best;
    }
    RollBounds tighter{.dice = attempt.variant.list_new_dice()};
    State relaxed = state;
    problem_.charge(relaxed.used, relaxed.tally, roller);
    for (const PendingDie& die : tighter.dice) ++relaxed.unplaced[die.color];
    const bool waives_time = problem_.rolling_costs_time && supply_matters(problem_, state, attempt.variant);
    tighter.mean =
        average({relaxed, tighter.dice, {}, waives_time}, attempt.depth, best, bounds, &tighter.by_result).score;
    bounds = std::move(tighter);
    return bounds.mean < best;
}

const Expectimax::CachedRoll& Expectimax::get_roll(const PendingDice& dice) {
    auto found = rolls_.find(dice);
    if (found == rolls_.end()) {
        CachedRoll roll{RollResults(problem_, dice, RollKind::BY_SKILL), {}};
        if (roll.results.size() <= MAX_ORDERED_RESULTS && rolls_.size() < MAX_CACHED_ROLLS) {
            limits_.tick(roll.results.size() * roll.results.size() / 2);
            roll.order.emplace(roll.results);
        }
        found = rolls_.emplace(dice, std::move(roll)).first;
    }
    return found->second;
}

// The mean value over the results of a roll, if it is better than `cutoff`. As in Star1 pruning, it gives up as soon as
// the results so far, with the lower bounds of the rest, rule that out. A caller that wants only scores passes
// `result_scores`, and gets that of each result in place of the outcomes.
Value Expectimax::average(const ChanceNode& node, DepthLimit depth, Score cutoff, const RollBounds& bounds,
                          std::vector<Score>* result_scores) {
    const RollResults& results = get_roll(node.rolling).results;
    const std::optional<DominanceOrder>& order = get_roll(node.rolling).order;
    if (results.size() > MAX_RESULTS) {
        truncated_ = true;
        return {cutoff};
    }
    const size_t size = results.size();
    limits_.tick(10 + (order ? size : 0));
    State luckiest = node.state;
    add_as_sixes(luckiest, node.rolling);
    add_as_sixes(luckiest, node.queued);
    const Score optimistic = relaxation_.bound_optimistically(luckiest);
    if (!(optimistic < cutoff)) return {cutoff};

    // Each result has a lower bound. Where results dominate each other, it also has the best value known to be in
    // reach.
    const bool uses_dominance = order && node.queued.empty() && problem_.is_monotone(node.state);
    std::vector<Score> lower(order ? size : 0, optimistic);
    std::vector<Value> reachable(uses_dominance ? size : 0);
    Score mean_bound = optimistic;
    const auto tighten = [&](size_t index, Score score) {
        if (!(lower[index] < score)) return;
        mean_bound = mean_bound + (score - lower[index]) * order->chances[index];
        lower[index] = score;
    };
    if (order && bounds.dice == node.rolling && bounds.by_result.size() == size)
        for (size_t index = 0; index < size; ++index) tighten(index, bounds.by_result[index]);

    Distribution outcomes;
    Score mean;
    for (size_t place = 0; place < size; ++place) {
        if (!(mean_bound < cutoff)) return {cutoff};
        const size_t index = order ? order->search_order[place] : place;
        State landed = node.state;
        const double chance = results.apply(index, landed);
        if (node.waives_time) landed.tally = node.state.tally;
        const Score bound = order ? lower[index] : optimistic;
        // This result must beat `needed` for the mean to beat the cutoff.
        const Score needed = cutoff.cost >= WORST.cost ? WORST : bound + (cutoff - mean_bound) * (1 / chance);

        Value value = uses_dominance ? reachable[index] : Value{};
        if (bound < value.score) {
            const Score to_beat = std::min(needed, value.score);
            PendingDice rolling, queued;
            draw_dice(landed, node.queued, rolling, queued);
            const Value found = rolling.empty() ? evaluate(landed, depth, to_beat, bound)
                                                : average({landed, rolling, queued}, depth, to_beat, {});
            if (found.score < to_beat)
                value = found;
            else if (!(value.score < needed))
                return {cutoff};
        }
        distributions_.add_to(outcomes, value, chance);
        mean = mean + value.score * chance;
        if (order)
            tighten(index, value.score);
        else
            mean_bound = mean_bound + (value.score - optimistic) * chance;
        if (!uses_dominance) continue;
        for (int other : order->worse[index]) tighten(other, value.score);
        for (int other : order->better[index])
            if (value.score < reachable[other].score) reachable[other] = value;
    }
    if (!(mean < cutoff)) return {cutoff};
    if (!result_scores) return {mean, distributions_.store(outcomes)};
    *result_scores = std::move(lower);
    return {mean};
}

}  // namespace odd

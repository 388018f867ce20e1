#include "chance/roll_search.hpp"

#include "chance/feeders.hpp"
#include "chance/supply_rules.hpp"

namespace odd {

namespace {

constexpr size_t MAX_VISITED = 20'000;
// A narrow pass that may try more moves than this spends the rest on those that are not simple.
constexpr int MAX_SIMPLE_MOVES = 3;

}  // namespace

RollSearch::RollSearch(Expectimax& expectimax, const State& state, SkillSet::Use roller, Pass pass, RollingPlan& best,
                       Score bound)
    : expectimax_(expectimax),
      problem_(expectimax.problem_),
      skill_index_(roller.skill),
      skill_(problem_.skills[roller.skill]),
      variant_(*roller.variant),
      pass_(pass),
      best_(best),
      bound_(std::max(bound, expectimax.relaxation_.bound_optimistically(state, &skill_))),
      start_{state, {problem_, {state}, skill_, variant_}},
      moves_left_(std::min(pass.moves, MAX_SIMPLE_MOVES)) {
    is_bounded_ = pass.is_complete() && start_.relaxed.are_known() && can_improve();
    if (is_bounded_)
        for (RollFamily& family : start_.relaxed.list()) start_.families.push_back({std::move(family), bound_});
    expectimax.limits_.tick(10 + 5 * start_.families.size());
}

void RollSearch::try_simple_moves() {
    if (can_improve(start_)) shortage_ = try_moves(start_, MoveScope::SIMPLE, nullptr);
}

void RollSearch::try_other_moves() {
    if (!can_improve(start_)) return;
    if (!pass_.is_complete()) return finish_narrow_pass();
    if (shortage_.moves_left_out) shortage_ = try_moves(start_, MoveScope::ALL, nullptr);
    try_preparations(start_, shortage_);
}

void RollSearch::finish_narrow_pass() {
    moves_left_ = pass_.moves - MAX_SIMPLE_MOVES;
    if (moves_left_ > 0 && shortage_.moves_left_out) try_moves(start_, MoveScope::ALL, nullptr);
    // Only a free roll of new dice has a single move, and even that may be better for waiting.
    expectimax_.truncated_ |=
        can_improve() && (skill_.cost || !variant_.only_rolls_new_dice() ||
                          supply_matters(problem_, start_.state, variant_, may_want_fewer_dice(problem_, variant_)) ||
                          !list_feeders(problem_, start_.state, skill_, variant_, /*supply_is_short=*/false).empty());
}

bool RollSearch::can_improve(const Setup& setup) const {
    const auto is_alive = [&](const BoundedFamily& family) { return family.bound < best_.score; };
    return can_improve() && (!is_bounded_ || std::ranges::any_of(setup.families, is_alive));
}

// Makes a family's bounds those of its relaxed move from this state, and says whether it can still beat the best plan.
bool RollSearch::tighten(const Setup& setup, BoundedFamily& family) {
    if (family.bound < best_.score && can_improve() && !std::exchange(family.is_tight, true)) {
        const std::shared_ptr<const LowerBounds> known = family.result_bounds;
        family.bound =
            expectimax_.average(setup.relaxed.play_relaxed(family), {}, best_.score, known.get(), &family.result_bounds)
                .score;
    }
    return family.bound < best_.score;
}

// A move that the supply leaves short of new dice belongs to the family that rolls them all, except under Split.
RollSearch::BoundedFamily* RollSearch::find_family(Setup& setup, const Move& move) const {
    const auto found = std::ranges::find_if(setup.families, [&](const BoundedFamily& family) {
        return family.rerolled == move.rerolled &&
               (!problem_.rolling_costs_time || std::ranges::is_permutation(family.rolling, move.rolling));
    });
    return found == setup.families.end() ? nullptr : &*found;
}

// Whether a real move is the same as the relaxed move of its family, so that no other member can beat it.
bool RollSearch::is_relaxed_move(const Setup& setup, const BoundedFamily& family, const Move& move) const {
    if (skill_.cost || move.trades || family.rolling.size() != move.rolling.size()) return false;
    const Node relaxed = setup.relaxed.play_relaxed(family).node;
    return !relaxed.debts.any() && relaxed.state.pool == move.state.pool && relaxed.state.need == move.state.need &&
           relaxed.state.first_die_paid == move.state.first_die_paid &&
           !supply_matters(problem_, setup.state, variant_, /*fewer_may_help=*/false);
}

// Tries each move of the variant, and returns what those moves lacked. If they `must_build_on` the move before them, it
// skips those that take no die from it, as these could just as well have come first.
Shortage RollSearch::try_moves(Setup& setup, MoveScope scope, const Move* must_build_on) {
    MoveGenerator generator(problem_, expectimax_.limits_, scope);
    // A reroll has so many moves that it pays to find out first which families are left.
    if (is_bounded_ && scope == MoveScope::ALL && variant_.effects[0].rerolls()) {
        RerollLimits wanted{.min_dice = Effect::ANY_NUMBER, .max_heroic = 0};
        for (BoundedFamily& family : setup.families)
            if (tighten(setup, family)) {
                wanted.min_dice = std::min(wanted.min_dice, family.count_rerolled());
                wanted.max_heroic = std::max<int>(wanted.max_heroic, family.rerolled[H]);
            }
        if (!can_improve(setup)) return {};
        generator.limit_rerolls(wanted);
    }
    try {
        generator.for_each_move(setup.state, skill_index_, variant_, [&](const Move& move) {
            Pool taken = setup.state.pool;
            taken.remove(move.untouched);
            if (must_build_on && must_build_on->untouched.contains(taken)) return;
            // Rolling nothing is the same as not using the skill, unless the skill does more than roll, or
            // wasting a token or time can pay.
            if (move.rolling.empty() && variant_.all(&Effect::rolls) && problem_.max_gain_from_harm() == 0) return;
            try_move(setup, move);
            if (!can_improve(setup) || (!pass_.is_complete() && moves_left_ <= 0)) throw Cutoff{};
        });
    } catch (const Cutoff&) {
    }
    return generator.shortage();
}

void RollSearch::try_move(Setup& setup, const Move& move) {
    BoundedFamily* family = find_family(setup, move);
    if (is_bounded_ && (!family || !(family->bound < best_.score))) return;
    uint64_t dice = 0;
    for (const PendingDice* list : {&move.rolling, &move.queued})
        for (const PendingDie& die : *list) dice += mix(die.seat + 2 * die.color + 8 * die.drop, list == &move.queued);
    if (!is_new(Digest::of(move.state, dice))) return;
    --moves_left_;

    const LowerBounds* known = nullptr;
    const bool ends_family = family && is_relaxed_move(setup, *family, move);
    if (family) {
        if (!ends_family && !tighten(setup, *family)) return;
        if (family->rolling.size() == move.rolling.size()) known = family->result_bounds.get();
    }
    const Value value =
        expectimax_.average({{move.state}, move.rolling, move.queued}, pass_.after_roll(), best_.score, known);
    if (value.score < best_.score) {
        best_ = {{value, concatenate(path_, move.steps)}};
        if (move.rolling.empty()) best_.continues_from = move.state;
    }
    if (ends_family) family->bound = best_.score;
}

// Tries the roll after one more move that rolls nothing. The `shortage` is what its own moves lacked in this state.
void RollSearch::try_preparations(Setup& setup, Shortage shortage) {
    if (!can_improve(setup)) return;
    int unwanted_colors = !is_bounded_ && may_want_fewer_dice(problem_, variant_) ? ALL_COLORS : 0;
    for (BoundedFamily& family : setup.families)
        if (family.lacking_colors && tighten(setup, family)) unwanted_colors |= family.lacking_colors;
    const bool supply_is_short =
        shortage.colors || supply_matters(problem_, setup.state, variant_, unwanted_colors != 0);
    // Under Split, a trade may empty the supply so that an unwanted die is not rolled.
    shortage.any_trade |= supply_is_short && unwanted_colors >> H & 1;
    const std::vector<Feeder> feeders = list_feeders(problem_, setup.state, skill_, variant_, supply_is_short);
    if (feeders.empty() && !shortage.calls_for_supply_moves()) return;
    for (BoundedFamily& family : setup.families) tighten(setup, family);
    if (!can_improve(setup)) return;

    // Which rolls are worth trying straight after a preparing move.
    enum class Next { ANY_ROLL, ROLL_WITH_ITS_DICE, NO_ROLL };
    const auto follow = [&](const Move& move, Next next) {
        if (!can_improve(setup)) throw Cutoff{};
        if (!problem_.is_available(move.state, skill_) ||
            !is_new(Digest::of(move.state, next == Next::ANY_ROLL ? 1 : Digest::of(move.untouched).low)))
            return;
        expectimax_.limits_.tick(15);
        Setup prepared{move.state, {problem_, {move.state}, skill_, variant_}};
        for (const BoundedFamily& family : setup.families)
            if (family.bound < best_.score && prepared.relaxed.may_have_member(family))
                prepared.families.emplace_back(family).is_tight = false;
        if (!can_improve(prepared)) return;
        const Rewind rewind(path_);
        append(path_, move.steps);
        Shortage lacked;
        if (next != Next::NO_ROLL)
            lacked = try_moves(prepared, MoveScope::ALL, next == Next::ANY_ROLL ? nullptr : &move);
        try_preparations(prepared, lacked);
    };
    try {
        MoveGenerator generator(problem_, expectimax_.limits_, MoveScope::ALL);
        for (const auto& [skill, variant, is_direct] : feeders) {
            Next next = is_direct ? Next::ROLL_WITH_ITS_DICE : Next::NO_ROLL;
            if (supply_is_short || variant->takes_every_die() || variant_.takes_every_die()) next = Next::ANY_ROLL;
            generator.for_each_move(setup.state, skill, *variant, [&](const Move& move) { follow(move, next); });
        }
        generator.add_shortage(shortage);
        generator.for_each_supply_move(setup.state, [&](const Move& move) { follow(move, Next::ANY_ROLL); });
    } catch (const Cutoff&) {
    }
}

bool RollSearch::is_new(Digest key) {
    if (visited_.size() == MAX_VISITED) visited_.clear();
    return visited_.insert(key).second;
}

}  // namespace odd

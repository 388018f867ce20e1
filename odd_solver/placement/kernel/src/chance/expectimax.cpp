#include "chance/expectimax.hpp"

#include "chance/roll_search.hpp"
#include "chance/supply_rules.hpp"

namespace odd {

namespace {

// A roll takes up to 12 bytes for each result while it is searched, and rolls nest. The bounds of many families may be
// kept at once, so only those of far smaller rolls are.
constexpr size_t BYTES_PER_RESULT = 32, KEPT_RESULTS_SHARE = 64;
// Merely making room for more results would keep the search from checking its limits for too long.
constexpr uint64_t MAX_RESULTS = 1 << 22;
// In a larger roll, it would take longer to tighten the cutoff of a result than to search it.
constexpr uint64_t MAX_TIGHTENED_RESULTS = 1500;
// Keeps the values of states without chance apart from their values with it.
constexpr uint64_t WITHOUT_CHANCE = 1;
// A narrow pass gives the search without chance this many nodes for a state. The rest would go into its proof.
constexpr uint64_t NARROW_NODES = 10'000;

// Counts from 0 to `end` - 1 with the bits reversed, so that the numbers so far are always spread evenly.
uint64_t find_next_spread(uint64_t number, uint64_t end) {
    do {
        uint64_t bit = std::bit_ceil(end) / 2;
        for (; number & bit; bit /= 2) number ^= bit;
        number |= bit;
    } while (number >= end);
    return number;
}

}  // namespace

Expectimax::Expectimax(const Problem& problem, Scorer& scorer, Relaxation& relaxation,
                       DeterministicSearch& deterministic, DistributionStore& distributions, SearchLimits& limits,
                       size_t max_bytes)
    : problem_(problem),
      scorer_(scorer),
      relaxation_(relaxation),
      deterministic_(deterministic),
      distributions_(distributions),
      limits_(limits),
      max_results_(std::min<uint64_t>(max_bytes / BYTES_PER_RESULT, MAX_RESULTS)),
      lattices_(problem, limits),
      table_(limits, max_bytes / 2) {
    for (int index = 0; index < int(problem.skills.size()); ++index) {
        const Skill& skill = problem.skills[index];
        if (std::ranges::all_of(skill.variants, &Variant::rolls)) only_rolling_ |= uint32_t{1} << skill.used_bit;
        for (const Variant& variant : skill.variants)
            if (variant.rolls()) rollers_.push_back({index, &variant});
    }
    std::ranges::stable_sort(rollers_, {}, [](const SkillSet::Use& roller) {
        return std::pair(roller.variant->takes_every_die(), roller.variant->list_new_dice().size());
    });
}

bool Expectimax::improve(const State& state, Pass pass, RollingPlan& best, std::optional<int> required) {
    truncated_ = false;
    try_rolls(state, pass, best, relaxation_.bound_optimistically(state),
              required ? required : find_free_roll(problem_, state));
    return !truncated_;
}

bool Expectimax::improve_pending(const ChanceNode& roll, Pass pass, Value& best) {
    truncated_ = false;
    if (const Value found = average(roll, pass, best.score); found.score < best.score) best = found;
    return !truncated_;
}

Score Expectimax::compute_relaxed_value(const ChanceNode& roll, Score cutoff) {
    truncated_ = false;
    return average({{roll.node.state, {}, Game::RELAXED}, roll.rolling}, {}, cutoff).score;
}

// The value of a node if it is better than `cutoff`. The caller knows that it is no better than `bound`.
Value Expectimax::evaluate(const Node& node, Pass pass, Score cutoff, Score bound) {
    if (!problem_.has_chance(node.state)) return evaluate_without_chance(node, pass, cutoff, bound);
    bound = std::max(bound, relaxation_.bound_optimistically(node.state, nullptr, node.debts));
    if (!(bound < cutoff)) return {cutoff};
    if (!pass.rolls) return evaluate_without_chance(node, pass, cutoff, bound);

    // Most states need no further roll to reach their bound, and the plans without chance are the easiest to recall.
    limits_.tick(8);
    if (const Value certain = table_.find_reachable(make_key_without_chance(node)); !(bound < certain.score))
        return certain;
    const DominanceTable::Key key(node, problem_.find_face_order(node.state), scorer_.salt());
    // A lower bound from a pass that left plans out holds only for a pass with the same limits.
    const DominanceTable::Key key_of_pass = key.with_salt(pass.encode());
    const Value reachable = table_.find_reachable(key);
    RollingPlan best{{reachable.score < cutoff ? reachable : Value{cutoff}}};
    bound = std::max(bound, table_.find_lower_bound(key, best.score));
    if (!(bound < best.score)) return best;
    if (!(table_.find_lower_bound(key_of_pass, best.score) < best.score)) {
        truncated_ = true;
        return best;
    }

    const Score known = best.score;
    if (const Value certain = evaluate_without_chance(node, pass, best.score, bound); certain.score < best.score)
        best = {{certain}};
    if (!(bound < best.score) && best.score < known) return best;
    if (!node.is_real())
        try_relaxed_rolls(node, best, bound);
    else
        try_rolls(node.state, pass, best, bound, find_free_roll(problem_, node.state));
    table_.store_lower_bound(truncated_ ? key_of_pass : key, best.score);
    if (best.score < known) table_.store_reachable(key, best);
    return best;
}

// Skills that cannot be used anyway would only keep equal states apart, and break the order of the faces.
DominanceTable::Key Expectimax::make_key_without_chance(Node node) const {
    node.state.used |= only_rolling_;
    if (!node.debts.any()) node.state.pool = problem_.merge_idle_seats(node.state);
    return {node, problem_.find_face_order(node.state), scorer_.salt() ^ WITHOUT_CHANCE};
}

Value Expectimax::evaluate_without_chance(Node node, Pass pass, Score cutoff, Score bound) {
    node.state.used |= only_rolling_;
    if (!node.is_real() && !relaxation_.is_complete(node.state)) {
        if (node.game == Game::PRICED) return {relaxation_.bound_optimistically(node.state, nullptr, node.debts)};
        // Only a search over real moves can bound this state. It knows no debts, and needs a supply that is never
        // short.
        for (int color = 0; color < COLORS; ++color)
            node.state.unplaced[color] =
                int16_t(problem_.start.unplaced[color] + std::max(8, node.state.pool.count_color(color)));
        node = {node.state};
        bound = NO_BOUND;  // It may rest on the debts.
    }
    limits_.tick(8);
    limits_.stop_if_out_of_nodes();
    const DominanceTable::Key key = make_key_without_chance(node);
    if (has_cut_a_search_ && !pass.is_complete()) bound = NO_BOUND;
    bound = std::max(bound, table_.find_lower_bound(key, cutoff));
    if (!(bound < cutoff)) return {cutoff};
    const Value reachable = table_.find_reachable(key);
    Plan best{reachable.score < cutoff ? reachable : Value{cutoff}};
    if (!(bound < best.score)) return best;

    const Score known = best.score;
    bool finished = true;
    if (!node.is_real())
        best.score = relaxation_.bound_with_debts(node.state, node.debts, known, bound,
                                                  node.game == Game::PRICED ? Trust::PRICES : Trust::COVERS);
    else if (pass.is_complete())
        deterministic_.improve(node.state, best, Steps::SKIP, bound);
    else
        finished =
            limits_.try_within(NARROW_NODES, [&] { deterministic_.improve(node.state, best, Steps::SKIP, bound); });
    truncated_ |= !finished;
    has_cut_a_search_ |= !finished;
    if (finished) table_.store_lower_bound(key, best.score);
    if (best.score < known) table_.store_reachable(key, best);
    return best;
}

void Expectimax::try_rolls(const State& state, Pass pass, RollingPlan& best, Score bound, std::optional<int> required) {
    if (!(bound < best.score)) return;
    std::deque<RollSearch> searches;
    for (const SkillSet::Use& roller : rollers_)
        if ((!required || required == roller.skill) && problem_.is_available(state, problem_.skills[roller.skill]))
            searches.emplace_back(*this, state, roller, pass, best, bound).try_simple_moves();
    // The simple moves went first, since their values prune all the others.
    for (RollSearch& search : searches) search.try_other_moves();
}

void Expectimax::try_relaxed_rolls(const Node& node, Value& best, Score bound) {
    const std::optional<int> free_roll = find_free_roll(problem_, node.state, /*relaxed=*/true);
    for (const auto& [index, variant] : rollers_) {
        const Skill& skill = problem_.skills[index];
        if (!(bound < best.score)) return;
        if ((free_roll && free_roll != index) || !problem_.is_available(node.state, skill)) continue;
        const Score optimistic = std::max(bound, relaxation_.bound_optimistically(node.state, &skill, node.debts));
        if (!(optimistic < best.score)) continue;
        const RollFamilies families(problem_, node, skill, *variant);
        if (!families.are_known()) {
            best = {optimistic};
            continue;
        }
        for (const RollFamily& family : families.list()) {
            limits_.tick(5);
            if (!(optimistic < best.score)) break;
            if (families.is_dominated(family)) continue;
            if (const Value value = average(families.play_relaxed(family), {}, best.score); value.score < best.score)
                best = value;
        }
    }
}

// The same roll in a quicker game, if it is worth searching that first. It may refute the roll, and otherwise bounds
// each result. A last roll is priced, which needs no search for a cover, and one that others may follow is relaxed.
std::optional<ChanceNode> Expectimax::find_quicker_roll(const ChanceNode& roll, Pass pass, bool has_bounds) const {
    if (roll.node.game == Game::PRICED || !roll.queued.empty() || problem_.max_gain_from_harm() > 0) return {};
    Node node = roll.node;
    if (!pass.rolls) node.state.used |= only_rolling_;
    const bool is_last = !problem_.has_chance(node.state);
    if (is_last ? has_bounds : !node.is_real() || !pass.is_complete()) return {};
    node.game = is_last ? Game::PRICED : Game::RELAXED;
    return ChanceNode{node, roll.rolling};
}

// The mean value over the results of a roll, if it is better than `cutoff`. As in Star1 pruning, it gives up as soon as
// the lower bounds of the results rule that out. It starts from the `known` bounds, and may leave the final ones in
// `found`.
Value Expectimax::average(const ChanceNode& roll, Pass pass, Score cutoff, const LowerBounds* known,
                          std::shared_ptr<const LowerBounds>* found) {
    State luckiest = roll.node.state;
    add_as_sixes(luckiest, roll.rolling);
    add_as_sixes(luckiest, roll.queued);
    const Score optimistic = relaxation_.bound_optimistically(luckiest, nullptr, roll.node.debts);
    if (!(optimistic < cutoff)) return {cutoff};

    const bool rolls_again = pass.rolls && problem_.has_chance(roll.node.state);
    // At the end of a narrow pass, the skills that only roll play no part, and so cannot break the order of the faces.
    State later = roll.node.state;
    if (!rolls_again) later.used |= only_rolling_;
    truncated_ |= !pass.rolls && problem_.has_chance(roll.node.state);
    if (roll.rolling.empty()) return evaluate(roll.node, pass, cutoff, optimistic);
    const RollLattice lattice =
        lattices_.make(roll.rolling, problem_.find_face_order(later), /*compares_discards=*/roll.queued.empty());
    if (lattice.size() > max_results_) {
        if (!roll.node.is_real()) return {optimistic};
        truncated_ = has_skipped_a_roll_ = true;
        return {cutoff};
    }
    std::shared_ptr<const LowerBounds> quicker_bounds;
    if (const auto quicker = find_quicker_roll(roll, pass, known)) {
        if (!(average(*quicker, {}, cutoff, known, &quicker_bounds).score < cutoff)) return {cutoff};
        if (quicker_bounds) known = quicker_bounds.get();
    }
    ResultBounds bounds(lattice, limits_, optimistic, known);
    uint64_t spread = 0;
    do {
        const uint64_t index = lattice.size() - 1 - spread;
        if (bounds.is_settled(index)) continue;
        const Score lower = bounds.lower(index), reachable = bounds.reachable(index).score;
        if (!(bounds.mean_lower() < cutoff)) return {cutoff};
        ChanceNode landed{roll.node, {}};
        const double chance = lattice.land(index, landed.node.state);
        draw_dice(landed.node.state, roll.queued, landed.rolling, landed.queued);

        // This result must beat `needed` for the mean to beat the cutoff.
        Score needed = cutoff < WORST ? lower + (cutoff - bounds.mean_lower()) * (1 / chance) : WORST;
        if (rolls_again && needed < WORST && lattice.size() <= MAX_TIGHTENED_RESULTS)
            needed = bounds.tighten_needed(index, needed, cutoff);
        const Score to_beat = std::min(needed, reachable);
        const Value value =
            landed.rolling.empty() ? evaluate(landed.node, pass, to_beat, lower) : average(landed, pass, to_beat);
        if (value.score < to_beat)
            bounds.add_reachable(index, value);
        else if (!(reachable < needed))
            return {cutoff};
        bounds.raise_lower(index, bounds.reachable(index).score);
    } while ((spread = find_next_spread(spread, lattice.size())));

    if (!(bounds.mean_lower() < cutoff)) return {cutoff};
    const Value mean = bounds.compute_mean(roll.node.is_real() ? &distributions_ : nullptr);
    if (found && (roll.node.game == Game::PRICED || lattice.size() <= max_results_ / KEPT_RESULTS_SHARE))
        *found = std::make_shared<const LowerBounds>(bounds.take_lower_bounds());
    return mean.score < cutoff ? mean : Value{cutoff};
}

}  // namespace odd

#include "relaxation/placement_search.hpp"

#include "cover/gather.hpp"
#include "relaxation/scheduler.hpp"

namespace odd {

namespace {

constexpr int NODES_PER_EFFORT = 4;
// After so many covers that could not be scheduled, only those that would lower the bound are looked for.
constexpr int MAX_UNKNOWN_VERDICTS = 8;

}  // namespace

PlacementSearch::PlacementSearch(Workspace& workspace, const Query& query, const SkillSet& skills)
    : work_(workspace),
      query_(query),
      skills_(skills),
      ranking_(workspace.scorer.get_ranking(query.state.tally + skills.tally)),
      max_trades_(query.state.unplaced[H] > 0 ? query.max_trades : 0),
      needs_schedule_(query.trust == Trust::PLANS &&
                      (query.steps == Steps::RECORD || !skills.uses.empty() || workspace.problem.first_die_boxes)),
      last_node_(workspace.limits.nodes() + NODES_PER_EFFORT * query.effort),
      sets_below_floor_(ranking_.count_better_than(query.floor)),
      better_sets_(ranking_.count_better_than(query.best.score)) {
    work_.box_prices.reset_for(query.state);
    work_.plan.clear();
}

CoverSearch::Means PlacementSearch::list_means(const RelaxedPool& relaxed) const {
    PriceVector worth = work_.prices.price_dice(relaxed.pool.merge_seats());
    if (const int pips = relaxed.budgets.total()) worth = worth + work_.prices.price_pip() * pips;
    return {relaxed.pool, relaxed.budgets, skills_.raisable_colors, max_trades_ - int(work_.plan.trades.size()), worth};
}

// However many pips the budgets hold, the pool is worth no more than if every die were raised as far as one can be.
PriceVector PlacementSearch::tighten_worth(const RelaxedPool& relaxed, const PriceVector& worth) const {
    const int max_raise = relaxed.budgets.max_raise();
    return max_raise ? worth.min(work_.prices.price_dice(relaxed.pool.merge_seats(), max_raise)) : worth;
}

bool PlacementSearch::could_improve(const RelaxedPool& relaxed, size_t stage) {
    work_.limits.tick(3);
    PriceVector worth = list_means(relaxed).worth;
    if (stage == skills_.stages.size()) worth = tighten_worth(relaxed, worth);
    worth = worth - skills_.payments_price;
    for (const PriceVector& gain : std::span(skills_.stage_gains).subspan(stage)) worth = (worth + gain).cap();
    for (int index = sets_below_floor_; index < better_sets_; ++index) {
        const Ranking::Entry& entry = ranking_.entries[index];
        if (entry.is_minimal_among(better_sets_) && worth.affords(work_.box_prices.get(entry.boxes))) return true;
    }
    return false;
}

bool PlacementSearch::try_cover(const CoverSearch::Means& means, BoxSet boxes, std::span<const Demand> payments) {
    const auto result = work_.cover.solve(means, query_.state, boxes, payments, {query_.effort, needs_schedule_});
    gaps_.gave_up |= result == CoverSearch::Result::GAVE_UP;
    return result == CoverSearch::Result::MET;
}

void PlacementSearch::place(const RelaxedPool& relaxed) {
    if (work_.limits.nodes() > last_node_) {
        gaps_.gave_up = true;
        better_sets_ = 0;
        return;
    }
    work_.limits.tick(4 + better_sets_ / 8);
    const CoverSearch::Means means = list_means(relaxed);
    const PriceVector worth = tighten_worth(relaxed, means.worth) - skills_.payments_price;
    const auto& entries = ranking_.entries;
    const auto covers = [&](int index) {
        return query_.trust == Trust::PRICES || try_cover(means, entries[index].boxes, skills_.payments);
    };
    const auto affords = [&](int index) {
        return index >= sets_below_floor_ && worth.affords(work_.box_prices.get(entries[index].boxes));
    };

    // To beat the best plan, the pool must cover one of the minimal sets that do. After each success the scan starts
    // again, with fewer sets left to beat.
    int candidates = better_sets_, failed = -1;
    bool tried_best_affordable = query_.shortens;
    for (int index = 0; index < candidates; ++index) {
        const Ranking::Entry& entry = entries[index];
        if (!entry.is_minimal_among(candidates) || index == failed || !affords(index) || !covers(index)) continue;
        // The first success suggests that the best set within the prices will work too, which saves climbing to it.
        if (!std::exchange(tried_best_affordable, true)) {
            int best = 0;
            while (!affords(best)) ++best;
            if (best < entry.rank) {
                if (!covers(best))
                    failed = best;
                else if (confirm(relaxed, entries[best]) == Verdict::PLAYABLE)
                    return;
                if (!covers(index)) continue;
            }
        }
        const Verdict verdict = confirm(relaxed, entry);
        if (verdict == Verdict::REFUTED) continue;
        if (verdict == Verdict::UNKNOWN) {
            gaps_.unscheduled = std::min(gaps_.unscheduled, entry.value.score);
            if (++unknown_verdicts_ >= MAX_UNKNOWN_VERDICTS) better_sets_ = entry.rank;
        }
        candidates = entry.rank;
        index = -1;
    }
}

// Checks whether the cover that was just found can be played. If it can, it becomes the best plan.
PlacementSearch::Verdict PlacementSearch::confirm(const RelaxedPool& relaxed, const Ranking::Entry& entry) {
    if (try_accept(relaxed.pool, entry)) return Verdict::PLAYABLE;
    // The usual obstacle is a skill that was paid for with the dice that it makes.
    for (int use = 0; use < int(skills_.uses.size()); ++use)
        if (const Verdict verdict = confirm_paying_first(relaxed, entry, use); verdict != Verdict::UNKNOWN)
            return verdict;
    return Verdict::UNKNOWN;
}

// Tries each way to pay for one use without its own dice, and covers the boxes again with what is left.
PlacementSearch::Verdict PlacementSearch::confirm_paying_first(const RelaxedPool& relaxed, const Ranking::Entry& entry,
                                                               int use) {
    const Skill& skill = work_.problem.skills[skills_.uses[use].skill];
    if (!skill.cost) return Verdict::UNKNOWN;
    UnorderedPlan& plan = work_.plan;

    // These are the dice that the use makes, less any that a later effect may have taken.
    Pool made;
    bool promotes = false;
    for (const Effect& effect : skills_.uses[use].variant->effects)
        for (Die die : effect.gains) made.add(die);
    for (const auto& [by, from, to] : plan.changes) {
        const bool adds_pips = by.effect->new_face == 6 || by.effect->raise_by;
        if (by.use != use || !(by.effect->exchanges_dice() || (skill.costs_pips() && adds_pips))) continue;
        made.add(to);
        promotes = true;
    }
    const auto forget = [&](Die die) {
        if (made.count(die)) made.remove(die);
    };
    for (const auto& change : plan.changes) forget(change.from);
    for (const auto& raise : plan.raises) forget(raise.from);
    for (const Trade& trade : plan.trades) std::ranges::for_each(trade, forget);
    Pool spendable = relaxed.pool;
    if (!spendable.contains(made)) return Verdict::UNKNOWN;
    spendable.remove(made);

    BySeat<int> others_pips{};  // what each hero's other skills can add to the payment
    for (const UsedEffect& other : skills_.budgeted)
        if (other.use != use) others_pips[other.effect->seat] += other.effect->max_dice;
    std::vector<Demand> other_payments = skills_.payments;
    const Demand payment = *std::ranges::find(other_payments, use, &Demand::owner);
    std::erase_if(other_payments, [&](const Demand& demand) { return demand.owner == use; });

    constexpr int MAX_COVERS = 8;
    constexpr size_t MAX_FAILED_POOLS = 16;
    int covers = 0;
    bool playable = false;
    std::vector<Pool> failed_pools;  // what was left, with all the pips, by payments after which there was no cover
    const auto try_payment = [&](const Gathered& paid, RelaxedPool rest, int lacking) {
        rest.pool.add(made);
        const auto leaves_as_much = [&](const Pool& pool) { return pool.dominates(rest.pool); };
        if (std::ranges::any_of(failed_pools, leaves_as_much)) return;
        const Rewind trades(plan.trades);
        const Rewind raises(plan.raises);
        const Rewind deliveries(plan.deliveries);
        plan.trades.insert(plan.trades.end(), paid.trades.begin(), paid.trades.end());
        const CoverSearch::Means means = list_means(rest);
        if (means.max_trades < 0 || !means.worth.affords(work_.box_prices.get(entry.boxes))) return;
        if (!try_cover(means, entry.boxes, other_payments)) {
            if (!lacking && max_trades_ == Query::ANY_TRADES && failed_pools.size() < MAX_FAILED_POOLS)
                failed_pools.push_back(rest.pool);
            return;
        }
        ++covers;
        playable = plan.deliver(payment, paid.dice, {lacking, lacking}, {ALL_COLORS, ALL_COLORS}) &&
                   try_accept(rest.pool, entry);
    };
    const auto pay_with = [&](const Gathered& paid) {
        work_.limits.tick(6);
        int lacking = skill.costs_pips() ? skill.cost : 0;
        for (Die die : paid.dice) lacking = std::max(0, lacking - die.face);
        // The partner's pips can raise only a die of hers that is then traded for the payment.
        FaceCounts headroom, partners_headroom;
        for (Die die : paid.dice) headroom.bits += PipBudget::headroom_of(die.face).bits;
        for (const Trade& trade : paid.trades)
            if (std::ranges::count(trade, 1 - skill.seat, &Die::seat))
                partners_headroom.bits += PipBudget::headroom_of(trade.result().face).bits;
        for (int own = std::min(lacking, others_pips[skill.seat]); own >= 0 && !playable && covers < MAX_COVERS;
             --own) {
            RelaxedPool rest{paid.rest, relaxed.budgets};
            if (rest.budgets[skill.seat].spend(own, headroom) &&
                rest.budgets[1 - skill.seat].spend(lacking - own, partners_headroom))
                try_payment(paid, rest, lacking);
        }
    };
    Requirement cost = Requirement::for_cost(skill);
    const int min_pips = skill.costs_pips() ? std::max(1, skill.cost - others_pips[0] - others_pips[1]) : cost.pips;
    for (; cost.pips >= min_pips && !playable; --cost.pips)
        gather(work_.problem, spendable, cost, FaceOrder{}, pay_with);
    if (playable) return Verdict::PLAYABLE;
    gaps_.promoter_unpaid |= promotes && !covers;
    return covers ? Verdict::UNKNOWN : Verdict::REFUTED;
}

// Makes the cover that was just found the best plan, if it can be scheduled.
bool PlacementSearch::try_accept(const Pool& pool, const Ranking::Entry& entry) {
    if (needs_schedule_) {
        UnorderedPlan plan = work_.plan;
        if (!plan.complete(work_.problem, skills_, work_.cover, pool)) return false;
        std::optional<StepLog> steps;
        if (query_.shortens && !plan.changes.empty()) {
            UnorderedPlan shorter = plan;
            shorter.drop_idle_changes();
            steps = schedule(work_.problem, work_.limits, query_.state, skills_, shorter);
        }
        if (!steps) steps = schedule(work_.problem, work_.limits, query_.state, skills_, plan);
        if (!steps) return false;
        if (query_.steps == Steps::RECORD) query_.best.steps = std::move(*steps);
    }
    static_cast<Value&>(query_.best) = entry.value;
    better_sets_ = entry.rank;
    return true;
}

}  // namespace odd

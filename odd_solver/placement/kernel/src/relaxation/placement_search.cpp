#include "relaxation/placement_search.hpp"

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

Means PlacementSearch::list_means(const RelaxedPool& relaxed) const {
    PriceVector worth = work_.prices.price_dice(relaxed.pool.merge_seats());
    if (const int pips = relaxed.budgets.total()) worth = worth + work_.prices.price_pip() * pips;
    return {relaxed.pool, relaxed.budgets, skills_.raisable_colors, max_trades_ - int(work_.plan.trades.size()), worth};
}

// What is left of a pool's worth for the boxes. A pool `is_final` once it has been through all the stages.
PriceVector PlacementSearch::compute_spendable(const RelaxedPool& relaxed, const PriceVector& full_worth,
                                               bool is_final) const {
    PriceVector worth = full_worth;
    // However many pips the budgets hold, the pool is worth no more than if every die were raised as far as one can be.
    if (const int max_raise = relaxed.budgets.max_raise(); max_raise && is_final)
        worth = worth.min(work_.prices.price_dice(relaxed.pool.merge_seats(), max_raise));
    for (const Trade& trade : work_.plan.trades)
        worth = worth - work_.prices.price_single(PLAIN_COLORS, trade.min_face) * (work_.problem.trade_size - 1);
    return worth - skills_.payments_price;
}

bool PlacementSearch::could_improve(const RelaxedPool& relaxed, size_t stage) {
    work_.limits.tick(3);
    PriceVector worth = compute_spendable(relaxed, list_means(relaxed).worth, stage == skills_.stages.size());
    for (const PriceVector* gain : std::span(skills_.stage_gains).subspan(stage)) worth = (worth + *gain).cap();
    for (int index = sets_below_floor_; index < better_sets_; ++index) {
        const Ranking::Entry& entry = ranking_.entries[index];
        if (entry.is_minimal_among(better_sets_) && worth.affords(work_.box_prices.get(entry.boxes))) return true;
    }
    return false;
}

void PlacementSearch::list_payments() {
    work_.payments = skills_.payments;
    for (int index = 0; index < int(work_.plan.trades.size()); ++index) {
        const Trade& trade = work_.plan.trades[index];
        Demand die{trade.min_face,  PLAIN_COLORS,  /*wide=*/false, /*takes_heroic=*/true,
                   /*armor=*/false, Demand::TRADE, index,          ANY_SEAT};
        work_.payments.insert(work_.payments.end(), work_.problem.trade_size - 2, die);
        if (!trade.is_legal()) die.seat = trade.seat;
        work_.payments.push_back(die);
    }
}

CoverResult PlacementSearch::try_cover(const Means& means, BoxSet boxes) {
    const CoverResult result = work_.cover.solve(means, query_.state, boxes, work_.payments, query_.effort);
    gaps_.gave_up |= result == CoverResult::GAVE_UP;
    return result;
}

void PlacementSearch::place(const RelaxedPool& relaxed) {
    if (work_.limits.nodes() > last_node_) {
        gaps_.gave_up = true;
        better_sets_ = 0;
        return;
    }
    work_.limits.tick(4 + better_sets_ / 8);
    Means means = list_means(relaxed);
    const PriceVector worth = compute_spendable(relaxed, means.worth, /*is_final=*/true);
    const auto& entries = ranking_.entries;
    std::optional<Prepayment> prepayment;
    std::vector<BoxSet>& uncovered = work_.uncovered;
    uncovered.clear();
    bool has_payments = false;
    const auto covers = [&](int index) {
        const BoxSet boxes = entries[index].boxes;
        if (query_.trust == Trust::PRICES) return true;
        if (std::ranges::any_of(uncovered, [&](BoxSet fewer) { return !(fewer & ~boxes); })) return false;
        if (!std::exchange(has_payments, true)) list_payments();
        if (prepaid_use_ && !prepayment && (prepayment = describe_prepayment(means.pool, *prepaid_use_)))
            means.prepayment = &*prepayment;
        if (try_cover(means, boxes) == CoverResult::MET) return true;
        uncovered.push_back(boxes);
        return false;
    };
    const auto affords = [&](int index) {
        return index >= sets_below_floor_ && worth.affords(work_.box_prices.get(entries[index].boxes));
    };

    // To beat the best plan, the pool must cover one of the minimal sets that do. After each success the scan starts
    // again, with fewer sets left to beat.
    int candidates = better_sets_;
    bool tried_best_affordable = query_.shortens;
    for (int index = 0; index < candidates; ++index) {
        const Ranking::Entry& entry = entries[index];
        if (!entry.is_minimal_among(candidates) || !affords(index) || !covers(index)) continue;
        // The first success suggests that the best set within the prices will work too, which saves climbing to it.
        if (!std::exchange(tried_best_affordable, true)) {
            int best = 0;
            while (!affords(best)) ++best;
            if (best < entry.rank) {
                if (covers(best) && confirm(means, entries[best]) == Verdict::PLAYABLE) return;
                if (!covers(index)) continue;
            }
        }
        const Verdict verdict = confirm(means, entry);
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
PlacementSearch::Verdict PlacementSearch::confirm(const Means& means, const Ranking::Entry& entry) {
    if (try_accept(entry)) return Verdict::PLAYABLE;
    // The usual obstacle is a skill that was paid for with the dice that it makes.
    for (int use = 0; use < int(skills_.uses.size()); ++use) {
        const std::optional<Prepayment> prepayment = describe_prepayment(means.pool, use);
        if (!prepayment || (means.prepayment && means.prepayment->use == use)) continue;
        Means stricter = means;
        stricter.prepayment = &*prepayment;
        if (try_cover(stricter, entry.boxes) == CoverResult::MET) {
            if (try_accept(entry)) return Verdict::PLAYABLE;
            continue;
        }
        prepaid_use_ = use;
        gaps_.promoter_unpaid |=
            std::ranges::any_of(skills_.stages, [&](const UsedEffect& stage) { return stage.use == use; });
        return Verdict::REFUTED;
    }
    return Verdict::UNKNOWN;
}

// The stages take only the lowest dice that will do. A real plan might take this gained die instead, and pay with the
// lower one, so the gained die cannot be barred from a cost.
bool PlacementSearch::may_stand_for_lower_die(Die gained) const {
    const bool levels = skills_.level(0) || skills_.level(1);
    const auto could_take_it = [&](const UsedEffect& stage) {
        const Effect& effect = *stage.effect;
        const bool several_faces = levels || !(effect.same_face || std::has_single_bit(unsigned(effect.faces)));
        return effect.new_face == 6 && several_faces && (gained.face < 6 || effect.exchanges_dice());
    };
    const auto is_lower = [&](Die die) { return die.with_face(gained.face) == gained && die.face < gained.face; };
    const auto promotes_lower = [&](const UnorderedPlan::Change& change) {
        return is_lower(change.from) && could_take_it(change.by);
    };
    const auto trades_lower = [&](const Trade& trade) { return is_lower(trade.inputs[0]); };
    const bool may_be_traded =
        gained.face < skills_.level(1 - gained.seat) || std::ranges::any_of(skills_.stages, could_take_it);
    return std::ranges::any_of(work_.plan.changes, promotes_lower) ||
           (may_be_traded && std::ranges::any_of(work_.plan.trades, trades_lower));
}

// What it means for the pool in hand that one use is paid for without its own dice, unless that means nothing.
std::optional<Prepayment> PlacementSearch::describe_prepayment(const Pool& pool, int use) const {
    const Skill& skill = work_.problem.skills[skills_.uses[use].skill];
    if (!skill.cost) return std::nullopt;
    const UnorderedPlan& plan = work_.plan;
    Prepayment prepayment{use, {}, {}};

    // These are the dice that the use makes, less any that a later effect may have taken.
    Pool& made = prepayment.made;
    for (const Effect& effect : skills_.uses[use].variant->effects)
        for (Die die : effect.gains)
            if (!may_stand_for_lower_die(die)) made.add(die);
    for (const auto& [by, from, to] : plan.changes) {
        const bool adds_pips = by.effect->new_face == 6 || by.effect->raise_by;
        if (by.use == use && (by.effect->exchanges_dice() || (skill.costs_pips() && adds_pips))) made.add(to);
    }
    const auto forget = [&](Die die) {
        if (made.count(die)) made.remove(die);
    };
    for (const auto& change : plan.changes) forget(change.from);
    for (const auto& raise : plan.raises) forget(raise.from);
    for (const Trade& trade : plan.trades) std::ranges::for_each(trade, forget);

    bool adds_own_pips = false;
    for (const UsedEffect& budgeted : skills_.budgeted) {
        if (budgeted.use != use) prepayment.max_pips[budgeted.effect->seat] += budgeted.effect->max_dice;
        adds_own_pips |= budgeted.use == use && skill.costs_pips();
    }
    if (!pool.contains(made) || (made == Pool{} && !adds_own_pips)) return std::nullopt;
    return prepayment;
}

// Makes the cover that was just found the best plan, if it can be scheduled.
bool PlacementSearch::try_accept(const Ranking::Entry& entry) {
    if (needs_schedule_) {
        UnorderedPlan plan = work_.plan;
        if (!plan.complete(skills_, work_.cover.cover())) return false;
        std::optional<StepLog> steps;
        // An idle change is more than a needless step: a skill cannot be paid with a die that it has changed.
        if (!plan.changes.empty()) {
            UnorderedPlan shorter = plan;
            shorter.drop_idle_changes();
            if (shorter.changes.size() < plan.changes.size())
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

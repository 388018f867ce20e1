#include "relaxation/relaxation.hpp"

#include "cover/gather.hpp"

namespace odd {
namespace {

constexpr int ANY_TRADES = 100;

Tally operator+(Tally a, const Tally& b) {
    return {a.prevented_damage + b.prevented_damage, a.prevented_time + b.prevented_time, a.spent_time + b.spent_time,
            a.spent_tokens + b.spent_tokens};
}

}  // namespace

Relaxation::Relaxation(const Problem& problem, Judge& judge, Meter& meter, size_t memory)
    : p_(problem),
      prices_(Prices::of(problem.trade_size)),
      judge_(judge),
      meter_(meter),
      menus_(problem, meter, memory),
      cover_(problem, meter),
      mask_slots_(size_t{1} << problem.boxes.size(), -1) {
    for (const Offer& offer : p_.offers) {
        Lanes best{};
        for (const Variant& variant : offer.variants) {
            Lanes total{};
            for (const Effect& effect : variant.effects)
                total = (total + prices_.gain(effect)).min(Lanes::all(Prices::PLENTY));
            best = best.max(total - prices_.cost(offer));
        }
        offer_gains_.push_back(best);
    }
}

void Relaxation::begin(const State& state, Found& best, bool with_steps) {
    state_ = &state, best_ = &best, with_steps_ = with_steps, shortening_ = cover_.hasty = false, doubt_ = WORST;
    most_trades_ = state.room[H] > 0 ? ANY_TRADES : 0;
    if (state.need == priced_need_ && state.fed == priced_fed_) return;
    for (Mask mask : priced_) mask_slots_[mask] = -1;
    priced_.clear(), mask_prices_.clear(), priced_need_ = state.need, priced_fed_ = state.fed;
}

// Valid until the next call.
const Lanes& Relaxation::price(Mask mask) {
    if (mask_slots_[mask] < 0) {
        Lanes total{};
        for (Mask rest = mask; rest; rest &= rest - 1) {
            const size_t index = size_t(std::countr_zero(rest));
            const Box& box = p_.boxes[index];
            const Lanes& once = prices_.box(box.colors, box.wide, priced_need_[index]);
            total = total + (box.takes_two && !(priced_fed_ >> index & 1) ? once + once : once);
        }
        mask_slots_[mask] = int(priced_.size());
        priced_.push_back(mask), mask_prices_.push_back(total.min(Lanes::all(Prices::PLENTY)));
    }
    return mask_prices_[size_t(mask_slots_[mask])];
}

Score Relaxation::ideal(const State& state, const Offer* certain) {
    Found unused;
    begin(state, unused, false);
    meter_.tick(10);
    Lanes worth = prices_.worth(state.pool.merged());
    Tally tally = state.tally;
    if (certain && !certain->potion) tally.spent_time += p_.time_per_skill;
    Score best = WORST;
    // First without potions; then with all that they can add, for a single token.
    for (bool potions : {false, true}) {
        bool any = !potions;
        for (size_t index = 0; index < p_.offers.size(); ++index) {
            const Offer& offer = p_.offers[index];
            if (offer.potion != potions || !p_.available(state, offer)) continue;
            any = true;
            for (int left = potions ? p_.tokens - state.tally.spent_tokens : 1; left > 0; --left) {
                worth = (worth + offer_gains_[index]).min(Lanes::all(Prices::PLENTY));
                for (const Variant& variant : offer.variants)
                    for (const Effect& effect : variant.effects)
                        tally.prevented_damage += effect.damage, tally.prevented_time += effect.time;
            }
        }
        if (!any) break;
        if (!potions && certain && certain->potion) continue;
        tally.spent_tokens += potions;
        for (const Ranking::Entry& entry : judge_.ranking(tally).entries)
            if (worth.affords(price(entry.mask))) {
                best = std::min(best, entry.score);
                break;
            }
    }
    return best;
}

// Proofs are far easier once the best plan is known. So the first round gives up on any that is long, for the second.
Score Relaxation::improve(const State& state, Found& best, bool with_steps, bool hasty) {
    begin(state, best, with_steps);
    const Menu& menu = menus_.at(state);
    unfinished_.clear();
    for (const Selection& selection : menu.selections) {
        if (selection.dominated) continue;
        cover_.hasty = true, cover_.gave_up = false;
        try_selection(selection);
        if (cover_.gave_up) unfinished_.push_back(&selection);
    }
    cover_.hasty = false;
    if (hasty) return {-WORST.cost, 0};
    for (const Selection* selection : unfinished_) try_selection(*selection);
    return menu.complete ? doubt_ : ideal(state);
}

void Relaxation::improve_by_placing(const State& state, Found& best, bool with_steps) {
    begin(state, best, with_steps);
    most_trades_ = 0;
    try_selection(menus_.at(state).selections[0]);
}

bool Relaxation::shorten(const State& state, Found& plan) {
    const Score target = plan.score.just_worse();
    Found found{target, 0, {}};
    const auto reaches = [&](const Selection& selection, int most_trades) {
        found.score = target;
        begin(state, found, true);
        shortening_ = true, most_trades_ = std::min(most_trades_, most_trades);
        try_selection(selection);
        if (found.score < target) plan = found;
        return found.score < target;
    };
    const auto& selections = menus_.at(state).selections;
    const size_t most = std::ranges::max(selections, {}, [](const Selection& s) { return s.uses.size(); }).uses.size();
    for (size_t uses = 0; uses <= most; ++uses) {
        bool reached = false;
        for (const Selection& selection : selections) {
            if (selection.uses.size() != uses) continue;
            for (int trades = reached ? count(plan.steps, Mark::TRADE) - 1 : ANY_TRADES;
                 trades >= 0 && reaches(selection, trades);)
                reached = true, trades = std::min(trades, count(plan.steps, Mark::TRADE)) - 1;
        }
        if (reached) return true;
    }
    return false;
}

void Relaxation::try_selection(const Selection& selection) {
    meter_.tick(2);
    selection_ = &selection;
    ranking_ = &judge_.ranking(state_->tally + selection.tally);
    limit_ = ranking_->limit(best_->score);
    if (!limit_) return;
    script_.changes.clear(), script_.lifts.clear(), script_.trades.clear(), script_.deliveries.clear();
    Draft draft{state_->pool, selection.lifts};
    draft.pool.add(selection.gains);
    if (selection.stages.empty() && !selection.level(0) && !selection.level(1)) return place(draft);
    // A promoter first takes all the dice that it can. Should it then lack dice to be paid with, it takes fewer too.
    for (bool greedy : {true, false}) {
        greedy_ = greedy, needs_restraint_ = false, ++stamp_;
        level(0, draft, 0);
        if (!needs_restraint_) break;
    }
}

Cover::Means Relaxation::means(const Draft& draft) const {
    Lanes worth = prices_.worth(draft.pool.merged());
    if (const int lifts = draft.lifts[0].total() + draft.lifts[1].total()) worth = worth + prices_.step() * lifts;
    return {draft.pool, draft.lifts, selection_->liftable, state_->room, most_trades_ - int(script_.trades.size()),
            worth};
}

// Finds the best set of boxes that a finished draft covers.
void Relaxation::place(const Draft& draft) {
    meter_.tick(4 + uint64_t(limit_) / 8);
    const Cover::Means given = means(draft);
    Lanes worth = given.worth;
    if (const int height = draft.lifts[0].height() + draft.lifts[1].height())
        worth = worth.min(prices_.worth(draft.pool.merged(), height));
    worth = worth - selection_->cost;
    const auto& entries = ranking_->entries;
    const auto covers = [&](int index) {
        return cover_.solve(given, *state_, entries[size_t(index)].mask, selection_->payments, needs_script());
    };
    const auto affordable = [&](int index) { return worth.affords(price(entries[size_t(index)].mask)); };

    // To beat the limit, one of the smallest sets that do must be covered. Once one is, there is hope for the best set
    // that the prices allow, which saves climbing there box by box.
    int limit = limit_, failed = -1;
    bool leapt = shortening_;
    for (int index = 0; index < limit; ++index) {
        if (entries[size_t(index)].fallback < limit || index == failed || !affordable(index) || !covers(index))
            continue;
        if (!std::exchange(leapt, true)) {
            int top = 0;
            while (!affordable(top)) ++top;
            if (top < entries[size_t(index)].first) {
                if (!covers(top))
                    failed = top;
                else if (confirm(given, entries[size_t(top)]) == Verdict::PLAYABLE)
                    return;
                if (!covers(index)) continue;
            }
        }
        const Verdict verdict = confirm(given, entries[size_t(index)]);
        if (verdict == Verdict::REFUTED) continue;
        if (verdict == Verdict::DOUBTFUL) doubt_ = std::min(doubt_, entries[size_t(index)].score);
        limit = entries[size_t(index)].first, index = -1;
    }
}

// Whether what `cover_` just found can be played. If it can, it becomes the best plan.
Relaxation::Verdict Relaxation::confirm(const Cover::Means& given, const Ranking::Entry& entry) {
    if (accept(given.pool, entry)) return Verdict::PLAYABLE;
    // Most often a skill was paid with its own dice. Each cost must be payable without those.
    for (int use = 0; use < int(selection_->uses.size()); ++use)
        if (const Verdict verdict = confirm_with_payment({given.pool, given.lifts}, entry, use);
            verdict != Verdict::DOUBTFUL)
            return verdict;
    return Verdict::DOUBTFUL;
}

Relaxation::Verdict Relaxation::confirm_with_payment(const Draft& draft, const Ranking::Entry& entry, int use) {
    const auto [number, variant] = selection_->uses[size_t(use)];
    const Offer& offer = p_.offers[size_t(number)];
    if (!offer.cost) return Verdict::DOUBTFUL;

    // The dice that the use makes, less those that a later stage may have taken.
    Pool own, usable = draft.pool;
    bool promotes = false;
    for (const Effect& effect : variant->effects)
        for (Die die : effect.gains) own.add(die);
    for (const Script::Change& change : script_.changes) {
        const Effect& effect = *change.source.effect;
        const bool helps_to_pay = effect.kind == Effect::CONVERT ||
                                  (offer.costs_pips() && (effect.value == 6 || effect.kind == Effect::RAISE));
        if (change.source.use == use && helps_to_pay) own.add(change.to), promotes = true;
    }
    const auto release = [&](Die die) { own.count(die) ? own.remove(die) : void(); };
    for (const Script::Change& change : script_.changes) release(change.from);
    for (const Script::Lift& lift : script_.lifts) release(lift.from);
    for (const Trade& trade : script_.trades) std::ranges::for_each(trade, release);
    if (!usable.contains(own)) return Verdict::DOUBTFUL;
    usable.remove(own);

    int others_lift = 0;
    for (const Source& source : selection_->lifters)
        others_lift += source.use == use || source.effect->seat != offer.seat ? 0 : source.effect->most();
    std::vector<Demand> payments = selection_->payments;
    const Demand payment = *std::ranges::find(payments, use, &Demand::owner);
    std::erase_if(payments, [&](const Demand& demand) { return demand.owner == use; });

    constexpr int MOST_TRIES = 8;
    int tries = 0;
    bool playable = false;
    const auto pay_with = [&](const Gathered& got) {
        meter_.tick(6);
        if (playable || tries == MOST_TRIES) return;
        Draft rest{got.rest, draft.lifts};
        rest.pool.add(own);
        int lacking = offer.costs_pips() ? offer.cost : 0;
        Bag headroom;
        for (Die die : got.dice) lacking -= die.face, headroom.bits += Lifts::headroom(die.face).bits;
        if (lacking > 0 && !rest.lifts[size_t(offer.seat)].spend(lacking, headroom)) return;
        const Rewind trades(script_.trades);
        const Rewind lifts(script_.lifts);
        const Rewind deliveries(script_.deliveries);
        script_.trades.insert(script_.trades.end(), got.trades.begin(), got.trades.end());
        const Cover::Means left = means(rest);
        if (left.most_trades < 0 || !left.worth.affords(price(entry.mask)) ||
            !cover_.solve(left, *state_, entry.mask, payments, true))
            return;
        playable = script_.deliver(payment, got.dice, {lacking, lacking}, {ALL_COLORS, ALL_COLORS}) &&
                   accept(rest.pool, entry);
        ++tries;
    };
    // The partner's lifts cannot raise the payment, but they can raise a die that is traded for it.
    if (offer.costs_pips() && draft.lifts[size_t(1 - offer.seat)].lanes) tries = 1;
    Want want = Want::cost(offer);
    const int lowest = offer.costs_pips() ? std::max(1, offer.cost - others_lift) : want.pips;
    for (; want.pips >= lowest && !playable; --want.pips) gather(p_, usable, want, true, pay_with);
    if (playable) return Verdict::PLAYABLE;
    needs_restraint_ |= promotes && !tries;
    return tries ? Verdict::DOUBTFUL : Verdict::REFUTED;
}

bool Relaxation::accept(const Pool& pool, const Ranking::Entry& entry) {
    if (needs_script()) {
        Script script = script_;
        if (!script.complete(p_, *selection_, cover_, pool)) return false;
        std::optional<Trail> steps;
        if (shortening_ && !script.changes.empty()) {
            Script trimmed = script;
            trimmed.trim();
            steps = schedule(p_, meter_, *state_, *selection_, trimmed);
        }
        if (!steps) steps = schedule(p_, meter_, *state_, *selection_, script);
        if (!steps) return false;
        if (with_steps_) best_->steps = std::move(*steps);
    }
    best_->score = entry.score, best_->outcome = entry.outcome, limit_ = entry.first;
    return true;
}

}  // namespace odd

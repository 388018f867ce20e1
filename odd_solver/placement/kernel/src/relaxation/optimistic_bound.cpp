#include "relaxation/optimistic_bound.hpp"

namespace odd {

namespace {

void add_prevention(Tally& tally, const Skill& skill) {
    if (!skill.prevents) return;
    for (const Variant& variant : skill.variants)
        for (const Effect& effect : variant.effects) {
            tally.prevented_damage += effect.prevented_damage;
            tally.prevented_time += effect.prevented_time;
        }
}

}  // namespace

OptimisticBound::OptimisticBound(const Problem& problem, Scorer& scorer, SearchLimits& limits)
    : problem_(problem),
      prices_(DualBounds::for_trade_size(problem.trade_size)),
      scorer_(scorer),
      limits_(limits),
      box_prices_(problem) {
    for (const Skill& skill : problem.skills) {
        PriceVector best{};
        for (const Variant& variant : skill.variants) {
            PriceVector total{};
            for (const Effect& effect : variant.effects) total = (total + prices_.bound_gain(effect)).cap();
            best = best.max(total - prices_.price_cost(skill));
        }
        skill_gains_.push_back(best);
    }
}

Score OptimisticBound::compute(const State& state, const Skill* required, const Debts& debts) {
    box_prices_.reset_for(state);
    limits_.tick(10);
    PriceVector worth = prices_.price_dice(state.pool.merge_seats());
    if (debts.any()) worth = worth - debts.compute_price(prices_);
    Tally tally = state.tally;
    if (required) tally.spent_time += required->time;
    for (size_t index = 0; index < problem_.skills.size(); ++index) {
        const Skill& skill = problem_.skills[index];
        if (skill.potion || !problem_.is_available(state, skill)) continue;
        worth = (worth + skill_gains_[index]).cap();
        add_prevention(tally, skill);
    }
    Score best = required && required->potion ? WORST : find_best_affordable(worth, tally, state);

    // Each token buys the most that any potion adds, and all that the potions prevent.
    const auto is_potion = [](const Skill& skill) { return skill.potion; };
    const int tokens = problem_.any_available(state, is_potion) ? problem_.table.tokens - state.tally.spent_tokens : 0;
    for (int spent = 1; spent <= tokens; ++spent) {
        PriceVector gain{};
        for (size_t index = 0; index < problem_.skills.size(); ++index) {
            const Skill& skill = problem_.skills[index];
            if (!skill.potion || !problem_.is_available(state, skill)) continue;
            gain = gain.max(skill_gains_[index]);
            add_prevention(tally, skill);
        }
        worth = (worth + gain).cap();
        ++tally.spent_tokens;
        for (int by_partner = 0; by_partner <= (problem_.tracks_drinker ? spent : 0); ++by_partner) {
            tally.partner_tokens = int16_t(state.tally.partner_tokens + by_partner);
            best = std::min(best, find_best_affordable(worth, tally, state));
        }
        // Once all boxes are within the prices, a further token has nothing left to buy.
        const BoxSet all_boxes = (BoxSet{1} << problem_.boxes.size()) - 1;
        if (worth.affords(box_prices_.get(all_boxes))) break;
    }
    return best - Score{problem_.max_gain_from_harm()};
}

Score OptimisticBound::find_best_affordable(const PriceVector& worth, Tally tally, const State& state) {
    // A real plan may prevent less, so as to be left with exactly the damage that the guard swaps for time.
    if (problem_.guard && tally.prevented_damage > state.tally.prevented_damage)
        tally.prevented_damage += std::max(0, problem_.guard->swap - 1);
    for (const Ranking::Entry& entry : scorer_.get_ranking(tally).entries)
        if (worth.affords(box_prices_.get(entry.boxes))) return entry.value.score;
    return WORST;
}

}  // namespace odd

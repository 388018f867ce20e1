#include "relaxation/optimistic_bound.hpp"

namespace odd {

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

Score OptimisticBound::compute(const State& state, const Skill* required) {
    box_prices_.reset_for(state);
    limits_.tick(10);
    PriceVector worth = prices_.price_dice(state.pool.merge_seats());
    Tally tally = state.tally;
    if (required) tally.spent_time += required->time;
    Score best = WORST;
    // The first round uses no potion. The second adds all that potions could do, and either hero pays a single token.
    for (bool potions : {false, true}) {
        bool any = !potions;
        for (size_t index = 0; index < problem_.skills.size(); ++index) {
            const Skill& skill = problem_.skills[index];
            if (skill.potion != potions || !problem_.is_available(state, skill)) continue;
            any = true;
            for (int uses = potions ? problem_.table.tokens - state.tally.spent_tokens : 1; uses > 0; --uses) {
                worth = (worth + skill_gains_[index]).cap();
                for (const Variant& variant : skill.variants)
                    for (const Effect& effect : variant.effects) {
                        tally.prevented_damage += effect.prevented_damage;
                        tally.prevented_time += effect.prevented_time;
                    }
            }
        }
        if (!any) break;
        if (!potions && required && required->potion) continue;
        tally.spent_tokens += potions;
        best = std::min(best, find_best_affordable(worth, tally, state));
        if (!potions || !problem_.tracks_drinker) continue;
        ++tally.partner_tokens;
        best = std::min(best, find_best_affordable(worth, tally, state));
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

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
    if (required && !required->potion) tally.spent_time += problem_.time_per_skill;
    Score best = WORST;
    // The first round uses no potion. The second adds all that potions could do, and pays a single token for it.
    for (bool potions : {false, true}) {
        bool any = !potions;
        for (size_t index = 0; index < problem_.skills.size(); ++index) {
            const Skill& skill = problem_.skills[index];
            if (skill.potion != potions || !problem_.is_available(state, skill)) continue;
            any = true;
            for (int uses = potions ? problem_.tokens - state.tally.spent_tokens : 1; uses > 0; --uses) {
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
        for (const Ranking::Entry& entry : scorer_.get_ranking(tally).entries)
            if (worth.affords(box_prices_.get(entry.boxes))) {
                best = std::min(best, entry.value.score);
                break;
            }
    }
    return best;
}

}  // namespace odd

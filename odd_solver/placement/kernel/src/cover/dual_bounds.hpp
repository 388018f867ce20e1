// Quick proofs that dice cannot cover boxes, by linear-programming duality.
//
// Give every kind of die a price, in such a way that no trade makes a pool worth more. A box then costs at least the
// price of the cheapest dice that cover it, and a pool that is worth less than a set of boxes cannot cover them.
//
// There are 64 such price lists: each of the 8 sets of S, A and M can be priced as high as H dice, and there are 8 ways
// to price the faces. A `PriceVector` holds an amount under all of them.
#pragma once

#include "core/problem.hpp"
#include "cover/price_vector.hpp"

namespace odd {

class DualBounds {
  public:
    // The prices depend on nothing but the number of dice in a trade, so they are worked out once and shared.
    static const DualBounds& for_trade_size(int trade_size);

    const PriceVector& price_die(int suit, int face) const { return dice_[color_of(suit)][face]; }
    // The price of some dice, if each showed `raised_by` more.
    PriceVector price_dice(const DiceBySuit& dice, int raised_by = 0) const;
    // The most that raising a die by 1 can add to its price.
    const PriceVector& price_pip() const { return pip_; }
    // The price of the cheapest die that shows `need` or more, for a box that takes these colours.
    const PriceVector& price_single(int colors, int need) const {
        return singles_[group_of(colors)][std::min(need, 7)];
    }
    // The price of the cheapest dice that add up to `need` or more.
    const PriceVector& price_total(int colors, int need) const {
        return totals_[group_of(colors)][std::min(need, MAX_TOTAL)];
    }
    // The same if pips may be bought as well, at their own price.
    const PriceVector& price_total_with_pips(int colors, int need) const {
        return totals_with_pips_[group_of(colors)][std::min(need, MAX_TOTAL)];
    }
    // Takes a box or a demand.
    const PriceVector& price_box(const auto& box, int need) const {
        return box.wide ? price_total(box.colors, need) : price_single(box.colors, need);
    }
    PriceVector price_cost(const Skill& skill) const {
        return skill.costs_pips() ? price_total(1 << M, skill.cost) : price_die(skill.cost_color, 1) * skill.cost;
    }
    // The most that an effect can add to the price of a pool.
    PriceVector bound_gain(const Effect& effect) const;

  private:
    explicit DualBounds(int trade_size);

    // Besides H dice, a demand takes one of S, A and M, or none of them, or is grey and takes any.
    static constexpr int GREY = 4, GROUPS = 5, MAX_TOTAL = 64;
    static int group_of(int colors) { return !colors ? H : colors & (colors - 1) ? GREY : colors >> 1; }

    int trade_size_;
    PriceVector dice_[COLORS][7]{}, pip_{};
    PriceVector singles_[GROUPS][8]{}, totals_[GROUPS][MAX_TOTAL + 1]{}, totals_with_pips_[GROUPS][MAX_TOTAL + 1]{};
};

}  // namespace odd

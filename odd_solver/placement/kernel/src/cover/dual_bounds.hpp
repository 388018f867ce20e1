// Quick proofs that dice cannot cover boxes.
//
// Give every kind of die a price, such that no trade gains by it. A box then costs at least its cheapest filling, and a
// pool that is worth less than a set of boxes cannot cover it. Each lane below is one such price list: it favours some
// colours, and counts either pips or the dice from some face up. All lanes are worked at once.
#pragma once

#include <memory>

#include "core/problem.hpp"

namespace odd {

struct alignas(32) Lanes {
    static constexpr int WIDTH = 64;
    int16_t at[WIDTH];

    template <class Operation>
    Lanes with(const Lanes& other, Operation operation) const {
        Lanes result;
        for (int lane = 0; lane < WIDTH; ++lane) result.at[lane] = int16_t(operation(at[lane], other.at[lane]));
        return result;
    }
    Lanes operator+(const Lanes& other) const { return with(other, std::plus<>{}); }
    Lanes operator-(const Lanes& other) const { return with(other, std::minus<>{}); }
    Lanes operator*(int factor) const {
        return with(*this, [factor = int16_t(factor)](int16_t a, int16_t) { return a * factor; });
    }
    Lanes min(const Lanes& other) const {
        return with(other, [](int16_t a, int16_t b) { return a < b ? a : b; });
    }
    Lanes max(const Lanes& other) const {
        return with(other, [](int16_t a, int16_t b) { return a < b ? b : a; });
    }
    bool affords(const Lanes& cost) const {
        int16_t signs = 0;
        for (int lane = 0; lane < WIDTH; ++lane) signs |= int16_t(at[lane] - cost.at[lane]);
        return signs >= 0;
    }
    static Lanes all(int value) {
        Lanes result;
        std::ranges::fill(result.at, int16_t(value));
        return result;
    }
};

class Prices {
  public:
    // The tables depend on nothing but the size of a trade, so they are made once.
    static const Prices& of(int trade_size);

    const Lanes& die(int suit, int face) const { return dice_[color_of(suit)][face]; }
    // The most that raising a die by 1 can add.
    const Lanes& step() const { return step_; }
    // The cheapest filling of a box that takes these colours.
    const Lanes& box(int colors, bool wide, int need) const {
        const int group = colors & (colors - 1) ? H : colors >> 1;
        return wide ? sums_[group][std::min(need, LONGEST)] : singles_[group][std::min(need, 7)];
    }
    // The worth of a hand if each die showed `lift` more.
    Lanes worth(const Hand& hand, int lift = 0) const;
    // The most that an effect can add to a pool's worth.
    Lanes gain(const Effect& effect) const;
    Lanes cost(const Offer& offer) const {
        return offer.costs_pips() ? box(1 << M, true, offer.cost) : die(offer.cost_color, 1) * offer.cost;
    }

    // Sums of gains are clipped here, which is above the price of any set of boxes.
    static constexpr int PLENTY = 15000;

  private:
    explicit Prices(int trade_size);

    static constexpr int LONGEST = 64, DEAREST = 600;
    Lanes dice_[COLORS][7], step_;
    Lanes singles_[COLORS][8], sums_[COLORS][LONGEST + 1];  // the fourth group is for grey boxes
};

}  // namespace odd

// The price of covering each set of boxes. A price holds for as long as no die is placed.
#pragma once

#include "cover/dual_bounds.hpp"

namespace odd {

class BoxPriceCache {
  public:
    explicit BoxPriceCache(const Problem& problem)
        : problem_(problem), slots_(size_t{1} << problem.boxes.size(), UNKNOWN) {}

    // Makes the prices those of the boxes as they stand in a state.
    void reset_for(const State& state) {
        if (state.need == need_ && state.first_die_paid == first_die_paid_) return;
        for (BoxSet boxes : priced_sets_) slots_[boxes] = UNKNOWN;
        priced_sets_.clear();
        prices_.clear();
        need_ = state.need;
        first_die_paid_ = state.first_die_paid;
    }

    // The reference is valid until the next call.
    const PriceVector& get(BoxSet boxes) {
        if (slots_[boxes] == UNKNOWN) add_price(boxes);
        return prices_[slots_[boxes]];
    }

  private:
    static constexpr int UNKNOWN = -1;

    void add_price(BoxSet boxes) {
        const DualBounds& bounds = DualBounds::for_trade_size(problem_.trade_size);
        PriceVector total{};
        for (BoxSet rest = boxes; rest; rest &= rest - 1) {
            const int index = std::countr_zero(rest);
            const Box& box = problem_.boxes[index];
            const PriceVector& once = bounds.price_box(box, need_[index]);
            total = total + (box.needs_first_die && !(first_die_paid_ >> index & 1) ? once + once : once);
        }
        slots_[boxes] = int(prices_.size());
        priced_sets_.push_back(boxes);
        prices_.push_back(total.cap());
    }

    const Problem& problem_;
    std::vector<int> slots_;  // for each set of boxes, its index in the two lists below
    std::vector<BoxSet> priced_sets_;
    std::vector<PriceVector> prices_;
    std::array<int16_t, MAX_BOXES> need_{};
    uint64_t first_die_paid_ = 0;
};

}  // namespace odd

// One amount under each of the price lists of `DualBounds`. The loops are written so that they compile to SIMD.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace odd {

struct alignas(32) PriceVector {
    static constexpr int WIDTH = 64;
    // Long sums are capped here, so that they cannot overflow. No set of boxes costs more.
    static constexpr int CAP = 15000;

    int16_t at[WIDTH];

    static PriceVector filled_with(int value) {
        PriceVector result;
        std::ranges::fill(result.at, int16_t(value));
        return result;
    }
    PriceVector operator+(const PriceVector& other) const { return combine(other, std::plus<>{}); }
    PriceVector operator-(const PriceVector& other) const { return combine(other, std::minus<>{}); }
    PriceVector operator*(int factor) const {
        return combine(*this, [factor = int16_t(factor)](int16_t a, int16_t) { return a * factor; });
    }
    PriceVector min(const PriceVector& other) const {
        return combine(other, [](int16_t a, int16_t b) { return a < b ? a : b; });
    }
    PriceVector max(const PriceVector& other) const {
        return combine(other, [](int16_t a, int16_t b) { return a < b ? b : a; });
    }
    PriceVector cap() const { return min(filled_with(CAP)); }
    // Whether this is at least `cost` under every price list.
    bool affords(const PriceVector& cost) const { return (*this - cost).is_never_negative(); }
    bool is_never_negative() const {
        int16_t signs = 0;
        for (int16_t amount : at) signs |= amount;
        return signs >= 0;
    }

  private:
    template <class Operation>
    PriceVector combine(const PriceVector& other, Operation operation) const {
        PriceVector result;
        for (int list = 0; list < WIDTH; ++list) result.at[list] = int16_t(operation(at[list], other.at[list]));
        return result;
    }
};

}  // namespace odd

#include "cover/dual_bounds.hpp"

namespace odd {

namespace {

// The first six curves count the dice from some face up, and the last two grow with the pips.
constexpr int CURVES = 8;
constexpr int16_t FACE_PRICES[6][CURVES] = {{1, 0, 0, 0, 0, 0, 1, 0}, {1, 1, 0, 0, 0, 0, 2, 0},
                                            {1, 1, 1, 0, 0, 0, 3, 1}, {1, 1, 1, 1, 0, 0, 4, 2},
                                            {1, 1, 1, 1, 1, 0, 5, 3}, {1, 1, 1, 1, 1, 1, 6, 4}};
// The price of a box that no die can cover.
constexpr int UNAFFORDABLE = 600;

}  // namespace

const DualBounds& DualBounds::for_trade_size(int trade_size) {
    if (trade_size == 2) {
        static const DualBounds pairs(2);
        return pairs;
    }
    static const DualBounds triples(3), quadruples(4);
    return trade_size == 3 ? triples : quadruples;
}

DualBounds::DualBounds(int trade_size) : trade_size_(trade_size) {
    for (int list = 0; list < PriceVector::WIDTH; ++list) {
        const int dear_colors = list / CURVES | 1 << H;
        for (int color = 0; color < COLORS; ++color)
            for (int face = 1; face <= 6; ++face)
                dice_[color][face].at[list] =
                    int16_t(FACE_PRICES[face - 1][list % CURVES] * (dear_colors >> color & 1 ? trade_size : 1));
    }
    for (int face = 2; face <= 6; ++face) pip_ = pip_.max(dice_[H][face] - dice_[H][face - 1]);
    for (int group = 0; group < GROUPS; ++group) {
        for (int face = 1; face <= 6; ++face)
            singles_[group][face] =
                group == GREY ? dice_[S][face].min(dice_[A][face]).min(dice_[M][face]) : dice_[group][face];
        singles_[group][7] = PriceVector::filled_with(UNAFFORDABLE);
        for (int need = 1; need <= MAX_TOTAL; ++need) {
            PriceVector& cheapest = totals_[group][need] = PriceVector::filled_with(UNAFFORDABLE);
            for (int face = 1; face <= 6; ++face)
                cheapest = cheapest.min(singles_[group][face] + totals_[group][std::max(0, need - face)]);
            totals_with_pips_[group][need] = cheapest.min(totals_with_pips_[group][need - 1] + pip_);
        }
    }
}

PriceVector DualBounds::price_dice(const DiceBySuit& dice, int raised_by) const {
    int16_t cheap[COLORS][CURVES]{};  // the price of each colour's dice where it is not dear
    for (int suit = 0; suit < SUITS; ++suit)
        for (int face = 1; face <= 6 && dice[suit].bits; ++face) {
            const int16_t count = int16_t(dice[suit].count(face));
            const int16_t* prices = FACE_PRICES[std::min(6, face + raised_by) - 1];
            for (int curve = 0; curve < CURVES; ++curve) cheap[color_of(suit)][curve] += int16_t(count * prices[curve]);
        }
    PriceVector total;
    for (int curve = 0; curve < CURVES; ++curve)
        total.at[curve] = int16_t(cheap[S][curve] + cheap[A][curve] + cheap[M][curve] + cheap[H][curve] * trade_size_);
    // The lists in which a colour is dear follow the same number of lists in which it is not.
    for (int color = 0; color < H; ++color)
        for (int list = 0; list < CURVES << color; list += CURVES)
            for (int curve = 0; curve < CURVES; ++curve)
                total.at[(CURVES << color) + list + curve] =
                    int16_t(total.at[list + curve] + cheap[color][curve] * (trade_size_ - 1));
    return total;
}

PriceVector DualBounds::bound_gain(const Effect& effect) const {
    PriceVector gain{};
    switch (effect.kind) {
        case Effect::GAIN:
            for (Die die : effect.gains) gain = gain + price_die(die.suit, die.face);
            return gain;
        case Effect::ROLL:
            for (const PendingDie& die : effect.new_dice) gain = gain + price_die(die.color, 6);
            return gain;
        case Effect::PREVENT:
            return gain;
        case Effect::RAISE:
        case Effect::SET:
        case Effect::CONVERT:
        case Effect::REROLL:
            for (int suit = 0; suit < COLORS; ++suit)
                for (int face = 1; face <= 6; ++face) {
                    const Die old{0, suit, face}, made = effect.transform(old);
                    if (effect.matches(old))
                        gain = gain.max(price_die(made.suit, made.face) * effect.copies - price_die(suit, face));
                }
            return gain * effect.max_dice;
    }
    fail_on_unknown_kind();
}

}  // namespace odd

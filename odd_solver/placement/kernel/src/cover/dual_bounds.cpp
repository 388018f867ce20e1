#include "cover/dual_bounds.hpp"

namespace odd {
namespace {

constexpr int SHAPES = 9;

int shaped(int shape, int face) {
    constexpr int CURVES[3][6] = {{1, 2, 3, 4, 5, 6}, {1, 1, 2, 2, 3, 3}, {0, 0, 1, 2, 3, 4}};
    return shape < 6 ? face > shape : CURVES[shape - 6][face - 1];
}

}  // namespace

const Prices& Prices::of(int trade_size) {
    if (trade_size == 2) {
        static const Prices pairs(2);
        return pairs;
    }
    static const Prices triples(3), quadruples(4);
    return trade_size == 3 ? triples : quadruples;
}

Prices::Prices(int trade_size) : dice_{}, step_{}, singles_{}, sums_{} {
    for (int lane = 0; lane < 7 * SHAPES; ++lane) {
        const int favoured = (lane / SHAPES + 1) | 1 << H;
        for (int color = 0; color < COLORS; ++color)
            for (int face = 1; face <= 6; ++face)
                dice_[color][face].at[lane] =
                    int16_t(shaped(lane % SHAPES, face) * (favoured >> color & 1 ? trade_size : 1));
    }
    for (int face = 2; face <= 6; ++face) step_ = step_.max(dice_[H][face] - dice_[H][face - 1]);
    for (int group = 0; group < COLORS; ++group) {
        for (int face = 1; face <= 6; ++face)
            singles_[group][face] =
                group < H ? dice_[group][face] : dice_[S][face].min(dice_[A][face]).min(dice_[M][face]);
        singles_[group][7] = Lanes::all(DEAREST);
        for (int need = 1; need <= LONGEST; ++need) {
            sums_[group][need] = Lanes::all(DEAREST);
            for (int face = 1; face <= 6; ++face)
                sums_[group][need] =
                    sums_[group][need].min(singles_[group][face] + sums_[group][std::max(0, need - face)]);
        }
    }
}

Lanes Prices::worth(const Hand& hand, int lift) const {
    Lanes total{};
    for (int suit = 0; suit < SUITS; ++suit)
        for (int face = hand[suit].lowest(); face <= 6; face = hand[suit].lowest(face + 1))
            total = total + die(suit, std::min(6, face + lift)) * hand[suit].count(face);
    return total;
}

Lanes Prices::gain(const Effect& effect) const {
    Lanes total{}, each{};
    for (Die gained : effect.gains) total = total + die(gained.suit, gained.face);
    for (const Throw& thrown : effect.throws) total = total + die(thrown.color, 6);
    if (!effect.picks()) return total;
    for (int suit = 0; suit < COLORS; ++suit)
        for (int face = 1; face <= 6; ++face) {
            const Die old{0, suit, face}, made = effect.kind == Effect::REROLL ? old.showing(6) : effect.result(old);
            if (effect.matches(old)) each = each.max(die(made.suit, made.face) * effect.copies - die(suit, face));
        }
    return each * effect.most();
}

}  // namespace odd

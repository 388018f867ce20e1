// Which faces are at least as good to hold as which others.
//
// Usually a higher face is never worse. An effect that takes only certain faces breaks that order: with Clarity in
// hand, a 2 may be better than a 3, as it can be rerolled. The breaks cut the faces into runs, here 1 to 2 and 3 to 6.
// Within a run a higher die can do whatever a lower one can, and dice of different runs cannot be compared.
#pragma once

#include "core/dice.hpp"

namespace odd {

class FaceOrder {
  public:
    // The order in which a higher face is never worse.
    constexpr FaceOrder() = default;
    // The order in which no two faces can be compared.
    static constexpr FaceOrder none() { return FaceOrder(ALL_BREAKS, false); }
    // The order that is left by an effect that may take dice of these faces, or that must if it takes `every` one.
    static constexpr FaceOrder for_filter(int faces, bool every) {
        return FaceOrder((every ? faces ^ faces >> 1 : faces & ~(faces >> 1)) & ALL_BREAKS, false);
    }
    // The order that is left by a raise by 2 or more, or by one that cannot be declined. It may carry a lower die into
    // a run that a higher die cannot reach. So it breaks nothing by itself, but together with any break it breaks all.
    static constexpr FaceOrder for_rigid_raise() { return FaceOrder(0, true); }

    // The order that holds when the effects of both may be used.
    constexpr FaceOrder operator&(FaceOrder other) const {
        const int breaks = breaks_ | other.breaks_;
        const bool rigid = has_rigid_raise_ || other.has_rigid_raise_;
        return FaceOrder(breaks && rigid ? ALL_BREAKS : breaks, rigid);
    }

    int breaks() const { return breaks_; }
    bool is_total() const { return !breaks_; }
    // The first face after the run that holds `face`, which is 7 after the last run.
    int start_of_next_run(int face) const { return face + 1 + std::countr_zero((breaks_ | 32u) >> (face - 1)); }

    // A word, packed like `FaceCounts`, whose field for each face counts the dice that are at least as good as it.
    uint64_t count_as_good(FaceCounts dice) const {
        if (!breaks_ || !dice.bits) return dice.at_least();
        uint64_t counts = 0;
        for (int face = 1, next; face <= 6; face = next) {
            next = start_of_next_run(face);
            const uint64_t run = FaceCounts::one_at(next) - FaceCounts::one_at(face);
            counts |= FaceCounts{dice.bits & run}.at_least() & run;
        }
        return counts;
    }
    // Whether each die of `b` can be paired with one of `a` that is at least as good.
    bool dominates(FaceCounts a, FaceCounts b) const {
        return FaceCounts::none_negative((count_as_good(a) | FaceCounts::GUARDS) - count_as_good(b));
    }
    bool dominates(const Pool& a, const Pool& b) const {
        if (!a.dominates(b)) return false;
        for (int seat = 0; breaks_ && seat < 2; ++seat)
            for (int suit = 0; suit < SUITS; ++suit)
                if (a.faces(seat, suit) != b.faces(seat, suit) && !dominates(a.faces(seat, suit), b.faces(seat, suit)))
                    return false;
        return true;
    }

  private:
    static constexpr int ALL_BREAKS = 0b11111;

    constexpr FaceOrder(int breaks, bool has_rigid_raise)
        : breaks_(uint8_t(breaks)), has_rigid_raise_(has_rigid_raise) {}

    uint8_t breaks_ = 0;  // bit f - 1 is set if face f + 1 may be worse than face f
    bool has_rigid_raise_ = false;
};

}  // namespace odd

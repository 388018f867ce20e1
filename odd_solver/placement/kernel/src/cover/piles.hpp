// The dice that a cover search gives out, and which of them are worth trying.
#pragma once

#include <span>

#include "cover/cover.hpp"

namespace odd {

// The traits of a die, with one bit each, are the reasons why it may be worse to spend than another of its face. A
// trait is valued as long as the rest of the search can depend on it.
using Traits = unsigned;
constexpr Traits trait_of_suit(int suit) { return 1u << suit; }
constexpr Traits trait_of_owner(int seat) { return seat == ANY_SEAT ? 0 : 1u << (SUITS + seat); }
constexpr Traits trait_of_not_rising_for(int seat) { return 1u << (SUITS + 2 + seat); }
constexpr Traits TRADABLE = 1u << (SUITS + 4), FIT_TO_PREPAY = 1u << (SUITS + 5);

// A set of piles, with one bit for each.
using PileSet = unsigned;

// A pile holds one hero's dice of one suit. The dice that a prepaid skill makes have piles of their own. H dice are
// never taken from a pile, since the slack accounts for them.
class Piles {
  public:
    static constexpr int FIRST_MADE = 2 * SUITS, COUNT = 4 * SUITS;
    static constexpr PileSet NOT_MADE = (1u << FIRST_MADE) - 1;
    static constexpr PileSet of_suits(int suits) { return (suits | suits << SUITS) * (1u | 1u << FIRST_MADE); }
    static constexpr PileSet of_seat(int seat) {
        return seat == ANY_SEAT ? ~0u : ((1u << SUITS) - 1) * (1u | 1u << FIRST_MADE) << seat * SUITS;
    }

    // A die, and the pile that it lies in.
    struct Candidate {
        Die die;
        uint8_t pile;
        Traits traits;  // only the valued ones

        bool is_made() const { return pile >= FIRST_MADE; }
        bool is_as_good_to_spend(const Candidate& other) const {
            return die.face <= other.die.face && !(traits & ~other.traits);
        }
    };
    // The dice that are worth trying in one place. None of them is always as good to spend as another.
    class Shortlist {
      public:
        Shortlist() {}  // leaves `dice_` uninitialised
        void consider(const Candidate& die) {
            int kept = 0;
            for (const Candidate& other : *this)
                if (other.is_as_good_to_spend(die)) return;
            for (const Candidate& other : *this)
                if (!die.is_as_good_to_spend(other)) dice_[kept++] = other;
            dice_[kept] = die;
            size_ = kept + 1;
        }
        const Candidate* begin() const { return dice_; }
        const Candidate* end() const { return dice_ + size_; }

      private:
        union {
            Candidate dice_[COUNT];
        };
        int size_ = 0;
    };

    // `made` is a part of `pool`.
    void stack(const Pool& pool, const Pool& made) {
        merged_ = pool.merge_seats();
        filled_ = 0;
        for (int pile = 0; pile < FIRST_MADE; ++pile) {
            const int seat = pile / SUITS, suit = pile % SUITS;
            piles_[FIRST_MADE + pile] = made.faces(seat, suit);
            piles_[pile].bits = pool.faces(seat, suit).bits - made.faces(seat, suit).bits;
            filled_ |= PileSet(piles_[pile].bits != 0) << pile;
            filled_ |= PileSet(made.faces(seat, suit).bits != 0) << (FIRST_MADE + pile);
        }
        filled_ &= ~of_suits(1 << H);
    }
    void remove(const Candidate& taken) {
        piles_[taken.pile].remove(taken.die.face);
        merged_[taken.die.suit].remove(taken.die.face);
    }
    void put_back(const Candidate& taken) {
        piles_[taken.pile].add(taken.die.face);
        merged_[taken.die.suit].add(taken.die.face);
    }

    // The piles that had dice to take at the start.
    PileSet filled() const { return filled_; }
    FaceCounts faces(int pile) const { return piles_[pile]; }
    FaceCounts merge(PileSet piles) const {
        FaceCounts dice;
        for (; piles; piles &= piles - 1) dice.bits += piles_[std::countr_zero(piles)].bits;
        return dice;
    }
    const DiceBySuit& merge_by_suit() const { return merged_; }
    Pool list_made() const {
        Pool made;
        for (int pile = 0; pile < FIRST_MADE; ++pile)
            made.faces(pile / SUITS, pile % SUITS) = piles_[FIRST_MADE + pile];
        return made;
    }
    // The lowest die of a pile that shows `face` or more. It shows 7 if there is none.
    Candidate find_lowest(int pile, int face, Traits valued) const {
        const Die die{pile / SUITS % 2, pile % SUITS, piles_[pile].lowest(face)};
        const Traits traits = trait_of_suit(die.suit) | trait_of_owner(die.seat) | (die.suit < H ? TRADABLE : 0) |
                              (pile < FIRST_MADE ? FIT_TO_PREPAY : 0);
        return {die, uint8_t(pile), traits & valued};
    }

  private:
    std::array<FaceCounts, COUNT> piles_;
    DiceBySuit merged_;
    PileSet filled_ = 0;
};

}  // namespace odd

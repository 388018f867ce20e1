// Dice as counts. Nothing in the kernel tells two like dice apart.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace odd {

// The four colours, then the two restricted dice.
enum Suit : int { S, A, M, H, ARMOR, SPELL };
constexpr int COLORS = 4, SUITS = 6, MOST_DICE = 150, ANY_SEAT = -1;

constexpr int color_of(int suit) { return suit == ARMOR ? H : suit == SPELL ? M : suit; }

struct Die {
    uint8_t seat = 0, suit = 0, face = 0;

    constexpr Die() = default;
    constexpr Die(int seat, int suit, int face) : seat(uint8_t(seat)), suit(uint8_t(suit)), face(uint8_t(face)) {}
    bool operator==(const Die&) const = default;

    // `rank` is that of `Die` in Python.
    static constexpr Die of_rank(int rank) { return {rank / 36, rank / 6 % 6, 6 - rank % 6}; }
    constexpr int rank() const { return seat * 36 + suit * 6 + 6 - face; }
    constexpr Die showing(int other) const { return {seat, suit, std::clamp(other, 1, 6)}; }
    constexpr Die held_by(int other) const { return {other, suit, face}; }
};

// Six counts under 512, one for each face, in one word. The tenth bit of each lane catches a borrow.
struct Bag {
    uint64_t bits = 0;

    static constexpr uint64_t unit(int face) { return uint64_t{1} << 10 * (face - 1); }
    static constexpr uint64_t ONES = 0x4010040100401, GUARD = ONES << 9;
    static constexpr uint64_t up_to(int face) { return ONES & (unit(face + 1) - 1); }
    static constexpr bool intact(uint64_t guarded) { return (guarded & GUARD) == GUARD; }

    bool operator==(const Bag&) const = default;
    int count(int face) const { return int(bits >> 10 * (face - 1) & 1023); }
    int size() const { return int(at_least() & 1023); }
    void add(int face, int n = 1) { bits += unit(face) * uint64_t(n); }
    void remove(int face, int n = 1) { bits -= unit(face) * uint64_t(n); }

    // For each face, the dice that show it or more.
    uint64_t at_least() const {
        uint64_t sums = bits + (bits >> 10);
        sums += sums >> 20;
        return sums + (sums >> 40);
    }
    // The lowest face in the bag from `face` up, or 7.
    int lowest(int face = 1) const {
        const uint64_t above = bits >> 10 * (face - 1);
        return above ? face + std::countr_zero(above) / 10 : 7;
    }
    bool contains(Bag other) const { return intact((bits | GUARD) - other.bits); }
    // Whether each of the other's dice can be matched with one as high.
    bool dominates(Bag other) const { return intact((at_least() | GUARD) - other.at_least()); }
};

// One hero's dice, or both heroes' together.
using Hand = std::array<Bag, SUITS>;

inline void add(Hand& hand, const Hand& more) {
    for (int suit = 0; suit < SUITS; ++suit) hand[suit].bits += more[suit].bits;
}

struct Pool {
    std::array<Hand, 2> hands{};

    bool operator==(const Pool&) const = default;
    Bag& bag(int seat, int suit) { return hands[seat][suit]; }
    Bag bag(int seat, int suit) const { return hands[seat][suit]; }
    int count(Die die) const { return bag(die.seat, die.suit).count(die.face); }
    void add(Die die) { bag(die.seat, die.suit).add(die.face); }
    void remove(Die die) { bag(die.seat, die.suit).remove(die.face); }
    void add(const Pool& more) {
        for (int seat : {0, 1}) odd::add(hands[seat], more.hands[seat]);
    }
    void remove(const Pool& part) {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit) bag(seat, suit).bits -= part.bag(seat, suit).bits;
    }
    Hand merged() const {
        Hand both = hands[0];
        odd::add(both, hands[1]);
        return both;
    }
    int of_color(int color) const {
        Bag all{bag(0, color).bits + bag(1, color).bits};
        if (color == H) all.bits += bag(0, ARMOR).bits + bag(1, ARMOR).bits;
        if (color == M) all.bits += bag(0, SPELL).bits + bag(1, SPELL).bits;
        return all.size();
    }
    bool contains(const Pool& other) const { return each_pair(other, &Bag::contains); }
    bool dominates(const Pool& other) const { return each_pair(other, &Bag::dominates); }

    // Calls `visit` with each kind of die that is present.
    template <class Visit>
    void each_kind(Visit visit) const {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit)
                for (int face = bag(seat, suit).lowest(); face <= 6; face = bag(seat, suit).lowest(face + 1))
                    visit(Die{seat, suit, face});
    }

  private:
    bool each_pair(const Pool& other, bool (Bag::*holds)(Bag) const) const {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit)
                if (other.bag(seat, suit).bits && !(bag(seat, suit).*holds)(other.bag(seat, suit))) return false;
        return true;
    }
};

}  // namespace odd

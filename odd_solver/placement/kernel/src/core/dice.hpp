// Dice, held as counts. Nothing in the kernel tells two dice of the same owner, suit and face apart.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace odd {

// A suit is one of the four colours (strength, agility, magic, heroic), or one of the two restricted dice: the H die
// that only covers armor, and the M die that only pays for a spell.
enum Suit : int { S, A, M, H, ARMOR, SPELL };
constexpr int COLORS = 4, SUITS = 6;

// Sets of colours and of faces have one bit for each member.
constexpr int PLAIN_COLORS = 0b0111, ALL_COLORS = 0b1111, ALL_FACES = 0b111111;
constexpr int RESTRICTED_SUITS = 1 << ARMOR | 1 << SPELL;

// A seat says which hero owns something: 0 is the hero, and 1 is her partner.
constexpr int ANY_SEAT = -1;
template <class Each>
using BySeat = std::array<Each, 2>;

constexpr int color_of(int suit) { return suit == ARMOR ? H : suit == SPELL ? M : suit; }

struct Die {
    uint8_t seat = 0, suit = 0, face = 0;

    constexpr Die() = default;
    constexpr Die(int seat, int suit, int face) : seat(uint8_t(seat)), suit(uint8_t(suit)), face(uint8_t(face)) {}
    bool operator==(const Die&) const = default;

    // The rank is a die's place in a sorted pool: by seat, then by suit, then from the highest face to the lowest.
    constexpr int rank() const { return seat * 36 + suit * 6 + 6 - face; }
    static constexpr Die from_rank(int rank) { return {rank / 36, rank / 6 % 6, 6 - rank % 6}; }
    constexpr Die with_face(int other) const { return {seat, suit, std::clamp(other, 1, 6)}; }
    constexpr Die with_seat(int other) const { return {other, suit, face}; }
};

// How many dice show each face, packed into one word so that one subtraction compares all six counts.
//
// Each count has a field of ten bits and stays under 512. The top bit of a field is its guard bit: set the guard bits
// before a subtraction, and a field has gone below zero exactly if its guard bit is then clear.
struct FaceCounts {
    uint64_t bits = 0;

    static constexpr uint64_t ONES = 0x4010040100401, GUARDS = ONES << 9;
    // A word with a 1 in the field of this face, or in the fields of all faces up to it.
    static constexpr uint64_t one_at(int face) { return uint64_t{1} << 10 * (face - 1); }
    static constexpr uint64_t ones_up_to(int face) { return ONES & (one_at(face + 1) - 1); }
    static constexpr bool none_negative(uint64_t guarded) { return (guarded & GUARDS) == GUARDS; }

    bool operator==(const FaceCounts&) const = default;
    int count(int face) const { return int(bits >> 10 * (face - 1) & 1023); }
    int size() const { return int(at_least() & 1023); }
    int total() const { return FaceCounts{at_least()}.size(); }  // of the pips
    void add(int face, int n = 1) { bits += one_at(face) * uint64_t(n); }
    void remove(int face) { bits -= one_at(face); }

    // A word whose field for each face counts the dice that show that face or a higher one.
    uint64_t at_least() const {
        uint64_t sums = bits + (bits >> 10);
        sums += sums >> 20;
        return sums + (sums >> 40);
    }
    // The lowest face that is present, from `face` up. It is 7 if there is none.
    int lowest(int face = 1) const {
        const uint64_t above = bits >> 10 * (face - 1);
        return above ? face + std::countr_zero(above) / 10 : 7;
    }
    bool contains(FaceCounts other) const { return none_negative((bits | GUARDS) - other.bits); }
    // Whether each of the other dice can be paired with one of these that is at least as high.
    bool dominates(FaceCounts other) const { return none_negative((at_least() | GUARDS) - other.at_least()); }
};

// One hero's dice, or the dice of both heroes together.
using DiceBySuit = std::array<FaceCounts, SUITS>;

// The dice that the heroes hold, and have not yet placed or spent.
struct Pool {
    BySeat<DiceBySuit> dice{};

    bool operator==(const Pool&) const = default;
    FaceCounts& faces(int seat, int suit) { return dice[seat][suit]; }
    FaceCounts faces(int seat, int suit) const { return dice[seat][suit]; }
    int count(Die die) const { return faces(die.seat, die.suit).count(die.face); }
    void add(Die die) { faces(die.seat, die.suit).add(die.face); }
    void remove(Die die) { faces(die.seat, die.suit).remove(die.face); }
    void replace(Die old, Die made) {
        remove(old);
        add(made);
    }
    void add(const Pool& more) {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit) faces(seat, suit).bits += more.faces(seat, suit).bits;
    }
    void remove(const Pool& part) {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit) faces(seat, suit).bits -= part.faces(seat, suit).bits;
    }
    DiceBySuit merge_seats() const {
        DiceBySuit both = dice[0];
        for (int suit = 0; suit < SUITS; ++suit) both[suit].bits += dice[1][suit].bits;
        return both;
    }
    Pool give_all_to_hero() const { return {{merge_seats(), {}}}; }
    int count_color(int color) const {
        FaceCounts all{faces(0, color).bits + faces(1, color).bits};
        if (color == H) all.bits += faces(0, ARMOR).bits + faces(1, ARMOR).bits;
        if (color == M) all.bits += faces(0, SPELL).bits + faces(1, SPELL).bits;
        return all.size();
    }
    bool contains(const Pool& other) const { return holds_for_each_suit(other, &FaceCounts::contains); }
    bool dominates(const Pool& other) const { return holds_for_each_suit(other, &FaceCounts::dominates); }

    // Calls `visit` once with each die that is present, however many copies of it there are.
    void for_each_distinct(auto visit) const {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit)
                for (int face = faces(seat, suit).lowest(); face <= 6; face = faces(seat, suit).lowest(face + 1))
                    visit(Die{seat, suit, face});
    }

  private:
    bool holds_for_each_suit(const Pool& other, bool (FaceCounts::*holds)(FaceCounts) const) const {
        for (int seat : {0, 1})
            for (int suit = 0; suit < SUITS; ++suit)
                if (other.faces(seat, suit).bits && !(faces(seat, suit).*holds)(other.faces(seat, suit))) return false;
        return true;
    }
};

}  // namespace odd

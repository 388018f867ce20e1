// Whether a hand can meet a list of demands: boxes, and the costs of skills.
//
// Trades need no pairing. If t(v) H dice of v or more are claimed and the hand has h(v), then k * (t(v) - h(v)) of the
// unused dice must show v or more, for every v, where k dice make a trade. So a demand claims H dice by value alone, and
// one word of slack says whether all claims can still be honoured.
#pragma once

#include "prices.hpp"
#include "support.hpp"

namespace odd {

// The +1s that effects such as Cleave still hold. Each effect raises a die once at most, so a die that is raised by r
// draws on r of them. Lane j counts the +1s outside the j - 1 largest effects (the Gale-Ryser condition).
struct Lifts {
    uint64_t lanes = 0;

    static Lifts of(std::vector<int> counts);
    int total() const { return int(lanes & 1023); }
    // The most that one die can be raised.
    int height() const { return (int(std::bit_width(lanes)) + 9) / 10; }
    // Takes `pips` spread evenly over dice, of which `headroom.count(r)` can rise by r or more. False if they lack.
    bool spend(int pips, Bag headroom);
    static Bag headroom(int face) { return {face < 6 ? Bag::up_to(6 - face) : 0}; }
};

struct Demand {
    enum Role : uint8_t { BOX, FIRST_DIE, PAYMENT };

    int need, colors;
    bool wide, heroic, armor;
    Role role;
    int owner;  // the box, or the use that is paid for

    bool accepts(int suit) const {
        if (suit == SPELL) return role == PAYMENT && colors == 1 << M;
        return suit < H ? colors >> suit & 1 : heroic && (suit == H || armor);
    }
};

// One die given to a demand. An H die is a claim for `face` or more. The last part of a demand holds its `lifted` pips.
struct Part {
    int demand, suit, face, lifted;
};

class Cover {
  public:
    Cover(const Problem& problem, Meter& meter);

    struct Means {
        Hand hand;
        std::array<int16_t, COLORS> room;  // how many dice of each colour can still end on boxes
        Lifts lifts;
        int most_trades;
        Lanes worth;  // of the hand and the lifts
    };

    // Whether the means cover the boxes of `mask` and make the payments. If so, `demands` and `parts` say how.
    bool solve(const Means& means, const State& state, Mask mask, std::span<const Demand> payments);

    std::vector<Demand> demands;
    std::vector<Part> parts;

  private:
    struct Stock {
        Hand hand;       // its H dice are not touched
        uint64_t slack;  // k * h + unused - k * t, with guard bits
        uint64_t spare;  // h + allowed trades - t, with guard bits
        Lifts lifts;
        std::array<int16_t, COLORS> room;
    };
    struct Outlook {
        Lanes later;     // the price of all demands after this one
        int colors;      // that this demand or a later one accepts
        bool own_first;  // whether a die of the demand's colour is always as good to spend as an equal H
    };

    void list_demands(const State& state, Mask mask, std::span<const Demand> payments);
    bool meet(size_t index, const Stock& stock, const Lanes& worth);
    bool fill(size_t index, const Stock& stock, const Lanes& worth, int lacking, int top, Bag headroom);
    bool take(size_t index, Stock stock, const Lanes& worth, int lacking, Bag headroom, int suit, int face);

    const Problem& p_;
    const Prices& prices_;
    Meter& meter_;
    std::vector<int> order_;  // boxes, the most constrained first
    std::vector<Outlook> outlooks_;
    std::vector<uint64_t> dead_ends_;
    uint64_t stamp_ = 0;
};

}  // namespace odd

// Whether a hand can meet a list of demands: boxes, and the costs of skills.
//
// Trades need no pairing. If t(v) H dice of v or more are claimed and the hand has h(v), then k * (t(v) - h(v)) of the
// unused dice must show v or more, for every v, where k dice make a trade. So a demand claims H dice by value alone,
// and one word of slack says whether all claims can still be honoured.
#pragma once

#include "cover/nogood_table.hpp"
#include "cover/dual_bounds.hpp"
#include "core/search_limits.hpp"

namespace odd {

// The +1s that effects such as Cleave still hold for one hero's dice. Each effect raises a die once at most, so a die
// that is raised by r draws on r of them. Lane j counts the +1s outside the j - 1 largest effects (Gale and Ryser).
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

template <class Each>
using BySeat = std::array<Each, 2>;

struct Demand {
    enum Role : uint8_t { BOX, FIRST_DIE, PAYMENT };

    int need, colors;
    bool wide, heroic, armor;
    Role role;
    int owner;  // the box, or the use that is paid for
    int seat;   // whose dice it takes

    int suits() const {
        const bool spell = role == PAYMENT && colors == 1 << M;
        return colors | heroic << H | (heroic && armor) << ARMOR | spell << SPELL;
    }
};

// One die given to a demand. An H die is a claim for its face or more, from either hero. The last part of a demand says
// how many pips each hero's lifts add.
struct Part {
    int demand;
    Die die;
    BySeat<int> lifted;
};

class Cover {
  public:
    Cover(const Problem& problem, Meter& meter);

    struct Means {
        Pool pool;
        BySeat<Lifts> lifts;
        BySeat<int> liftable;              // colours
        std::array<int16_t, COLORS> room;  // how many dice of each colour can still end on boxes
        int most_trades;
        Lanes worth;  // of the pool and the lifts
    };

    // Whether the means cover the boxes of `mask` and make the payments. If so, and `with_parts`, then `demands` and
    // `parts` say how.
    bool solve(const Means& means, const State& state, Mask mask, std::span<const Demand> payments, bool with_parts);

    // If `hasty`, a long search is taken as a failure, and sets `gave_up`.
    bool hasty = false, gave_up = false;
    std::vector<Demand> demands;
    std::vector<Part> parts;

  private:
    // Each word has guard bits.
    struct Stock {
        uint64_t slack;        // k * h + unused - k * t
        uint64_t spare;        // h + allowed trades - t
        BySeat<uint64_t> own;  // a hero's unused dice less her claims, as each of her H dice needs a die of hers
        BySeat<Lifts> lifts;
        std::array<int16_t, COLORS> room;
        int claimants;  // the heroes who have such claims, or may make them in order to lift an H die
    };
    struct Outlook {
        Lanes later;     // the price of all demands after this one
        uint64_t key;    // of this demand and those
        int colors;      // that this demand or a later one accepts
        bool own_first;  // whether a die of the demand's colour is always as good to spend as an equal H
    };
    // The demand that is being filled.
    struct Filling {
        size_t index;
        int lacking;
        BySeat<Bag> headroom;
    };

    void list_demands(const State& state, Mask mask, std::span<const Demand> payments);
    void look_ahead(const Means& means);
    bool meet(size_t index, const Stock& stock, const Lanes& worth);
    DeadEnds::Strength strength(const Stock& stock, int colors) const;
    bool fill(const Filling& filling, const Stock& stock, const Lanes& worth, int top);
    bool take(Filling filling, Stock stock, const Lanes& worth, Die die);
    bool finish_by_lifting(const Filling& filling, const Stock& stock, const Lanes& worth);

    const Problem& p_;
    const Prices& prices_;
    Meter& meter_;
    std::vector<int> order_;  // boxes, the most constrained first
    std::vector<Outlook> outlooks_;
    DeadEnds dead_ends_;

    Pool pool_;      // its H dice are not touched
    int seats_ = 1;  // 1 also when it does not matter whose a die is, and then all are pooled
    BySeat<int> liftable_{};
    bool with_parts_ = true;
    static constexpr int64_t HASTY_STEPS = 600;
    int64_t patience_ = 0;
};

}  // namespace odd

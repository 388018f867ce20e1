#include "cover/gather.hpp"

namespace odd {
namespace {

struct TradeLister {
    int size, groups, least;
    bool monotone;
    Visitor<const Trade&> visit;
    Pool pool;

    void extend(const Trade& trade, int first_group, int first_face) {
        if (trade.size == size) return visit(trade);
        for (int group = first_group; group < 2 * COLORS; ++group) {
            Bag& bag = pool.bag(group / COLORS, group % COLORS);
            if (!(groups >> group & 1)) continue;
            for (int face = bag.lowest(group == first_group ? first_face : least); face <= 6;
                 face = bag.lowest(face + 1)) {
                Trade longer = trade;
                longer.add({group / COLORS, group % COLORS, face});
                bag.remove(face);
                extend(longer, group, face);
                bag.add(face);
                if (monotone) break;
            }
        }
    }
};

class Gatherer {
  public:
    Gatherer(const Problem& problem, const Pool& pool, const Want& want, bool monotone, Visitor<const Gathered&> visit)
        : p_(problem), want_(want), monotone_(monotone), visit_(visit), got_{pool, {}, {}} {
        // A die that would do by itself is never worth trading for one that shows no more.
        for (int group = 0; group < 2 * COLORS; ++group)
            groups_ |= !want.takes(group / COLORS, group % COLORS) << group;
    }

    void by_count(int dice, int first_source) {
        if (!dice) return visit_(got_);
        each_die(want_.pips, 6, first_source, [&](int, int source) { by_count(dice - 1, source); });
    }

    // Dice go from high to low, and the last one is the only one that may overpay.
    void by_total(int lacking, int top, int first_source) {
        if (lacking <= top) each_die(lacking, top, 0, [&](int, int) { visit_(got_); });
        for (int face = std::min(top, lacking - 1); face >= 1; --face)
            each_die(face, face, face == top ? first_source : 0,
                     [&](int, int source) { by_total(lacking - face, face, source); });
    }

  private:
    static constexpr int BY_TRADE = 2 * SUITS;

    // Takes each die in a range of faces in turn, and calls `next` with its face and its source.
    void each_die(int least, int most, int first_source, Visitor<int, int> next) {
        for (int source = first_source; source < BY_TRADE; ++source) {
            if (!want_.takes(source / SUITS, source % SUITS)) continue;
            Bag& bag = got_.rest.bag(source / SUITS, source % SUITS);
            for (int face = bag.lowest(least); face <= most; face = bag.lowest(face + 1)) {
                bag.remove(face), got_.dice.emplace_back(source / SUITS, source % SUITS, face);
                next(face, source);
                bag.add(face), got_.dice.pop_back();
                if (monotone_) break;
            }
        }
        if (!(want_.suits >> H & 1)) return;
        each_trade(p_.trade_size, got_.rest, groups_, least, monotone_, [&](Trade trade) {
            trade.seat = want_.seat == ANY_SEAT ? trade.inputs[0].seat : want_.seat;
            const Die made = trade.result();
            if (made.face > most || !trade.allowed()) return;
            for (Die die : trade) got_.rest.remove(die);
            got_.dice.push_back(made), got_.trades.push_back(trade);
            next(made.face, BY_TRADE);
            got_.dice.pop_back(), got_.trades.pop_back();
            for (Die die : trade) got_.rest.add(die);
        });
    }

    const Problem& p_;
    Want want_;
    bool monotone_;
    Visitor<const Gathered&> visit_;
    Gathered got_;
    int groups_ = 0;
};

}  // namespace

void each_trade(int size, const Pool& pool, int groups, int least, bool monotone, Visitor<const Trade&> visit) {
    TradeLister{size, groups, least, monotone, visit, pool}.extend({}, 0, least);
}

void gather(const Problem& problem, const Pool& pool, const Want& want, bool monotone, Visitor<const Gathered&> visit) {
    Gatherer gatherer(problem, pool, want, monotone, visit);
    if (want.dice || !want.pips)
        gatherer.by_count(want.dice, 0);
    else
        gatherer.by_total(want.pips, 6, 0);
}

}  // namespace odd

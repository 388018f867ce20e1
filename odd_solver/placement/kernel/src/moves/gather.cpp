#include "moves/gather.hpp"

namespace odd {

namespace {

// A pile is one hero's dice of one colour, numbered `seat * COLORS + color`.
constexpr int PILES = 2 * COLORS, ALL_PILES = (1 << PILES) - 1;

struct TradeEnumerator {
    int size, piles, min_face;
    FaceOrder order;
    Callback<const Trade&> visit;
    Pool pool;

    // Dice are added in the order of their piles and faces, so that each choice comes up once.
    void extend(const Trade& trade, int first_pile, int first_face) {
        if (trade.size == size) return visit(trade);
        for (int pile = first_pile; pile < PILES; ++pile) {
            if (!(piles >> pile & 1)) continue;
            FaceCounts& dice = pool.faces(pile / COLORS, pile % COLORS);
            for (int face = dice.lowest(pile == first_pile ? first_face : min_face); face <= 6;
                 face = dice.lowest(order.start_of_next_run(face))) {
                Trade longer = trade;
                longer.add({pile / COLORS, pile % COLORS, face});
                dice.remove(face);
                extend(longer, pile, face);
                dice.add(face);
            }
        }
    }
};

class Gatherer {
  public:
    Gatherer(const Problem& problem, const Pool& pool, const Requirement& wanted, FaceOrder order,
             Callback<const Gathered&> visit)
        : trade_size_(problem.trade_size), wanted_(wanted), order_(order), visit_(visit), gathered_{pool, {}, {}} {
        // A die that would do by itself is never worth trading for one that shows no more.
        for (int pile = 0; pile < PILES; ++pile) tradable_piles_ |= !wanted.takes(pile / COLORS, pile % COLORS) << pile;
    }

    void gather_count(int dice, int first_source) {
        if (!dice) return visit_(gathered_);
        take_each_die(wanted_.pips, 6, first_source, [&](int source) { gather_count(dice - 1, source); });
    }

    // Dice are taken from high to low, and only the last one may show more than is lacking.
    void gather_total(int lacking, int max_face, int first_source) {
        if (lacking <= max_face) take_each_die(lacking, max_face, 0, [&](int) { visit_(gathered_); });
        for (int face = std::min(max_face, lacking - 1); face >= 1; --face)
            take_each_die(face, face, face == max_face ? first_source : 0,
                          [&](int source) { gather_total(lacking - face, face, source); });
    }

  private:
    // A die's source is `seat * SUITS + suit`, or this if a trade makes it.
    static constexpr int FROM_TRADE = 2 * SUITS;

    // Takes each die within a range of faces in turn, and calls `next` with its source.
    void take_each_die(int min_face, int max_face, int first_source, Callback<int> next) {
        for (int source = first_source; source < FROM_TRADE; ++source) {
            const int seat = source / SUITS, suit = source % SUITS;
            if (!wanted_.takes(seat, suit)) continue;
            FaceCounts& dice = gathered_.rest.faces(seat, suit);
            for (int face = dice.lowest(min_face); face <= max_face;
                 face = dice.lowest(order_.start_of_next_run(face))) {
                dice.remove(face);
                gathered_.dice.emplace_back(seat, suit, face);
                next(source);
                gathered_.dice.pop_back();
                dice.add(face);
            }
        }
        if (!(wanted_.suits >> H & 1)) return;
        const auto take_trade = [&](Trade trade) {
            trade.seat = wanted_.seat == ANY_SEAT ? trade.inputs[0].seat : wanted_.seat;
            if (trade.result().face > max_face || !trade.is_legal()) return;
            trade.remove_inputs(gathered_.rest);
            gathered_.dice.push_back(trade.result());
            gathered_.trades.push_back(trade);
            next(FROM_TRADE);
            gathered_.trades.pop_back();
            gathered_.dice.pop_back();
            for (Die die : trade) gathered_.rest.add(die);
        };
        TradeEnumerator{trade_size_, tradable_piles_, min_face, order_, take_trade, gathered_.rest}.extend({}, 0,
                                                                                                           min_face);
    }

    int trade_size_, tradable_piles_ = 0;
    Requirement wanted_;
    FaceOrder order_;
    Callback<const Gathered&> visit_;
    Gathered gathered_;
};

}  // namespace

void for_each_trade(int size, const Pool& pool, int min_face, FaceOrder order, Callback<const Trade&> visit) {
    TradeEnumerator{size, ALL_PILES, min_face, order, visit, pool}.extend({}, 0, min_face);
}

void gather(const Problem& problem, const Pool& pool, const Requirement& wanted, FaceOrder order,
            Callback<const Gathered&> visit) {
    Gatherer gatherer(problem, pool, wanted, order, visit);
    if (wanted.dice || !wanted.pips)
        gatherer.gather_count(wanted.dice, 0);
    else
        gatherer.gather_total(wanted.pips, 6, 0);
}

}  // namespace odd

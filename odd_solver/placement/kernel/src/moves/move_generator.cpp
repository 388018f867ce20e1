#include "moves/move_generator.hpp"

#include "moves/move_builder.hpp"

namespace odd {
namespace {

// A rough worth of a move's dice, to try good moves first.
int promise(const Move& move) {
    int worth = -move.trades;
    const Hand hand = move.state.pool.merged();
    for (int suit = 0; suit < SUITS; ++suit)
        for (int face = 1; face <= 6; ++face)
            worth += hand[size_t(suit)].count(face) * (face + 1) * (suit == H ? 6 : 4);
    for (const Throw& thrown : move.rolling) worth += thrown.color == H ? 27 : 18;
    return worth;
}

bool beats(const Move& a, const Move& b, bool monotone) {
    const bool dice = monotone ? a.state.pool.dominates(b.state.pool) : a.state.pool.contains(b.state.pool);
    return dice && a.state.need == b.state.need && a.state.fed == b.state.fed && a.state.room == b.state.room &&
           a.rolling == b.rolling && a.queued.empty() && b.queued.empty();
}

}  // namespace

void MoveLister::each_move(const State& state, int offer, const Variant& variant, Visitor<const Move&> visit) {
    // Moves are sorted and sifted a batch at a time, which keeps memory level however many there are.
    constexpr size_t BATCH = 512, MOST_COMPARED = 64;
    std::vector<Move> batch;
    const auto flush = [&] {
        std::vector<std::pair<int, size_t>> order;
        for (const Move& move : batch) order.emplace_back(-promise(move), order.size());
        std::ranges::sort(order);
        std::vector<const Move*> kept;
        for (const auto& [worth, index] : order) {
            const Move& move = batch[index];
            const bool monotone = p_.monotone(move.state);
            meter_.tick(1 + kept.size() / 4);
            if (std::ranges::any_of(kept, [&](const Move* other) { return beats(*other, move, monotone); })) continue;
            if (kept.size() < MOST_COMPARED) kept.push_back(&move);
            visit(move);
        }
        batch.clear();
    };
    const auto keep = [&](Move& move) {
        batch.push_back(std::move(move));
        if (batch.size() == BATCH) flush();
    };
    build_moves(p_, meter_, state, offer, variant, thorough_, shortage, keep);
    flush();
}

void MoveLister::each_tidying(const State& state, Visitor<const Move&> visit) {
    Shortage lacking = shortage;
    if (!lacking.colors && !lacking.trades) return;
    if (state.in_supply(H) == 0) lacking.colors |= 1 << H;  // A trade that would ease it needs an H die first.
    const auto eases = [&](Die die) { return bool(lacking.colors >> color_of(die.suit) & 1); };
    const bool monotone = p_.monotone(state);
    state.pool.each_kind([&](Die die) {
        if (!eases(die)) return;
        Move move{state, state.pool, {}, {}, {{Mark::DISCARD}, {Mark::GIVE, die}}};
        move.state.pool.remove(die), move.untouched.remove(die);
        if (!monotone || state.pool.bag(die.seat, die.suit).lowest() == die.face) visit(move);
        for (int box = 0; box < int(p_.boxes.size()); ++box) {
            if (!((p_.takes_two & ~state.fed) >> box & 1) || !fits(p_, state, box, die)) continue;
            Move fed{move.state, move.untouched, {}, {}, {}};
            put(p_, fed.state, box, die, fed.steps);
            visit(fed);
        }
    });
    each_trade(p_.trade_size, state.pool, ALL_GROUPS, 1, false, [&](Trade trade) {
        meter_.tick(2);
        if (!lacking.trades && std::ranges::none_of(trade, eases)) return;
        for (trade.seat = 0; trade.seat < p_.seats; ++trade.seat) {
            // Giving up an H die for one that shows the same is a discard.
            if (!trade.allowed() || std::ranges::count(trade, trade.result())) continue;
            MoveDraft draft{state, state.pool};
            Trail steps;
            if (make_trade(draft, trade, steps)) visit({draft.state, draft.old, {}, {}, steps, 1});
        }
    });
}

}  // namespace odd

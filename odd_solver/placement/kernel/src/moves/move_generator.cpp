#include "moves/move_generator.hpp"

#include "moves/gather.hpp"

namespace odd {

namespace {

// A rough value of the dice that a move leaves, for trying good moves first.
int estimate_worth(const Move& move) {
    int worth = -move.trades;
    const DiceBySuit dice = move.state.pool.merge_seats();
    for (int suit = 0; suit < SUITS; ++suit)
        for (int face = 1; face <= 6; ++face) worth += dice[suit].count(face) * (face + 1) * (suit == H ? 6 : 4);
    for (const PendingDie& die : move.rolling) worth += die.color == H ? 27 : 18;
    return worth;
}

bool differs_only_in_pool(const Move& a, const Move& b) {
    return a.state.need == b.state.need && a.state.first_die_paid == b.state.first_die_paid &&
           a.state.unplaced == b.state.unplaced && a.rolling == b.rolling && a.queued.empty() && b.queued.empty();
}

}  // namespace

void MoveGenerator::for_each_move(const State& state, int skill, const Variant& variant, Callback<const Move&> visit) {
    // Moves are sorted and filtered a batch at a time, so that memory stays level however many there are.
    constexpr size_t BATCH_SIZE = 512, MAX_COMPARED = 64;
    std::vector<Move> batch;
    const auto flush = [&] {
        std::vector<std::pair<int, size_t>> order;
        for (const Move& move : batch) order.emplace_back(-estimate_worth(move), order.size());
        std::ranges::sort(order);
        std::vector<std::pair<Pool, const Move*>> visited;
        for (const auto& [worth, index] : order) {
            const Move& move = batch[index];
            const FaceOrder faces = problem_.find_face_order(move.state);
            limits_.tick(1 + visited.size() / 4);
            const Pool pool = problem_.merge_idle_seats(move.state);
            const auto dominates = [&](const auto& other) {
                return faces.dominates(other.first, pool) && differs_only_in_pool(*other.second, move);
            };
            if (std::ranges::any_of(visited, dominates)) continue;
            if (visited.size() < MAX_COMPARED) visited.emplace_back(pool, &move);
            visit(move);
        }
        batch.clear();
    };
    build_moves(problem_, limits_, state, skill, variant, scope_, rerolls_, shortage_, [&](Move& move) {
        batch.push_back(std::move(move));
        if (batch.size() == BATCH_SIZE) flush();
    });
    flush();
}

void MoveGenerator::for_each_supply_move(const State& state, Callback<const Move&> visit) {
    if (!shortage_.calls_for_supply_moves()) return;
    // A trade that would ease the shortage needs an H die from the supply first.
    const int colors = shortage_.colors | (state.count_in_supply(H) == 0) << H;
    const auto eases = [&](Die die) { return bool(colors >> color_of(die.suit) & 1); };
    const FaceOrder order = problem_.find_face_order(state);
    const Move idle{{state, state.pool}};
    state.pool.for_each_distinct([&](Die die) {
        if (!eases(die)) return;
        Move discard = idle;
        discard.spend(die);
        log_discard(discard.steps, die);
        if (!order.is_total() || state.pool.faces(die.seat, die.suit).lowest() == die.face) visit(discard);
        for (int box = 0; box < int(problem_.boxes.size()); ++box) {
            if (!problem_.awaits_first_die(state, box) || !can_place(problem_, state, box, die)) continue;
            Move placement = idle;
            placement.spend(die);
            placement.place(problem_, box, die, placement.steps);
            visit(placement);
        }
    });
    for_each_trade(problem_.trade_size, state.pool, 1, FaceOrder::none(), [&](Trade trade) {
        limits_.tick(2);
        if (!shortage_.any_trade && std::ranges::none_of(trade, eases)) return;
        for (trade.seat = 0; trade.seat < problem_.seats; ++trade.seat) {
            // Giving up an H die for one that shows the same is just a discard of the other dice.
            if (!trade.is_legal() || std::ranges::count(trade, trade.result())) continue;
            Move move = idle;
            if (move.make_trade(trade, move.steps)) visit(move);
        }
    });
}

}  // namespace odd

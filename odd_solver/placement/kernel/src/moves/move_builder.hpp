// How a move is put together, die by die.
#pragma once

#include "moves/move_generator.hpp"

namespace odd {

// A move in the making.
struct MoveDraft {
    State state;
    Pool old;  // dice from before the skill that nothing has claimed yet
    int trades = 0;
};

inline void spend(MoveDraft& draft, Die die) {
    if (draft.state.pool.count(die) == draft.old.count(die)) draft.old.remove(die);
    draft.state.pool.remove(die);
}

// Plays a trade. False if the supply has no H die for it.
inline bool make_trade(MoveDraft& draft, const Trade& trade, Trail& steps) {
    for (Die die : trade) draft.state.pool.remove(die), draft.old.remove(die);
    draft.state.pool.add(trade.result()), ++draft.trades;
    trade.write(steps);
    return draft.state.in_supply(H) >= 0;
}

// Puts a die that has left the pool on a box.
inline void put(const Problem& p, State& state, int box, Die die, Trail& steps) {
    steps.insert(steps.end(), {{Mark::PLACE, box}, {Mark::GIVE, die}});
    if (p.boxes[size_t(box)].takes_two && !(state.fed >> box & 1)) return void(state.fed |= uint64_t{1} << box);
    state.need[size_t(box)] = int16_t(std::max(0, state.need[size_t(box)] - die.face));
    --state.room[size_t(color_of(die.suit))];
}

inline bool fits(const Problem& p, const State& state, int box, Die die) {
    const int need = state.need[size_t(box)];
    return need && p.boxes[size_t(box)].accepts(die.suit) && (p.boxes[size_t(box)].wide || die.face >= need);
}

// Gives `emit` each move of one variant of an offer, in no order.
void build_moves(const Problem& problem, Meter& meter, const State& state, int offer, const Variant& variant,
                 bool thorough, Shortage& shortage, Visitor<Move&> emit);

}  // namespace odd

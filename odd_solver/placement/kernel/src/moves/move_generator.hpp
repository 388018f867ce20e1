// Lists the moves of a state that are worth trying.
#pragma once

#include "moves/move_builder.hpp"

namespace odd {

// Thrown by a visitor to end a listing of moves, once no further move can do better.
struct Cutoff {};

class MoveGenerator {
  public:
    MoveGenerator(const Problem& problem, SearchLimits& limits, MoveScope scope)
        : problem_(problem), limits_(limits), scope_(scope) {}

    // Visits the moves of one variant of a skill, the most promising first. It skips most that another dominates.
    void for_each_move(const State& state, int skill, const Variant& variant, Callback<const Move&> visit);
    // Visits each discard, trade and first die for a Lich's skull that would ease the shortage.
    void for_each_supply_move(const State& state, Callback<const Move&> visit);

    void limit_rerolls(RerollLimits wanted) { rerolls_ = wanted; }

    // What the moves listed so far have lacked.
    const Shortage& shortage() const { return shortage_; }
    void add_shortage(const Shortage& more) {
        shortage_.colors |= more.colors;
        shortage_.any_trade |= more.any_trade;
    }

  private:
    const Problem& problem_;
    SearchLimits& limits_;
    MoveScope scope_;
    RerollLimits rerolls_;
    Shortage shortage_;
};

}  // namespace odd

// Actual moves: one skill or potion, with the trades and placements that must come just before it.
//
// Any other trade, discard or placement can wait until all skills are used, unless the supply runs short. The lister
// says when that happens, and `each_tidying` then gives those moves by themselves.
#pragma once

#include "cover/gather.hpp"

namespace odd {

struct Move {
    State state;     // before any dice land
    Pool untouched;  // the dice of the old pool that the move left alone
    Throws rolling, queued;
    Trail steps;
    int trades = 0;
};

// What kept some move from doing all that it could.
struct Shortage {
    int colors = 0;       // that the supply lacked
    bool trades = false;  // any trade may help, to keep a die from an effect on `every` one
    bool cut = false;     // moves were left out because the listing was not `thorough`
};

// Thrown by a visitor to unwind a listing of moves, once no further move can do better.
struct Done {};

class MoveLister {
  public:
    // Unless `thorough`, no dice are traded to become an effect's targets, or placed to shelter them from it.
    MoveLister(const Problem& problem, Meter& meter, bool thorough) : p_(problem), meter_(meter), thorough_(thorough) {}

    // Visits the moves of one variant, the most promising first, without those that another plainly beats.
    void each_move(const State& state, int offer, const Variant& variant, Visitor<const Move&> visit);
    // Visits each discard, trade and first die for the Lich that eases the shortage.
    void each_tidying(const State& state, Visitor<const Move&> visit);

    Shortage shortage;

  private:
    const Problem& p_;
    Meter& meter_;
    bool thorough_;
};

// Draws dice for a roll. One that the supply lacks is queued if a rerolled die of its colour may yet be discarded.
// Returns the colours that lacked.
int draw(const State& state, const Throws& throws, Throws& rolling, Throws& queued);

}  // namespace odd

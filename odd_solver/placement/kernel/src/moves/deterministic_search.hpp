// The best plan that rolls no dice. Where the relaxation leaves a gap, a search over actual moves closes it.
#pragma once

#include "core/memo.hpp"
#include "moves/move_generator.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {

class Certain {
  public:
    Certain(const Problem& problem, Judge& judge, Relaxation& relaxation, Memo& memo, Meter& meter)
        : p_(problem), judge_(judge), relaxation_(relaxation), memo_(memo), meter_(meter) {}

    // The best plan's value if it is better than `limit`; otherwise one whose score is no better than that.
    Value value(const State& state, Score limit);
    // Improves `best` step by step, so that it holds the best plan so far if the search is stopped.
    void search(const State& state, Found& best, bool with_steps);
    // Rids a best plan of needless skills and trades. False if it gave up on some try.
    bool polish(const State& state, Found& plan);

  private:
    void explore(const State& state, Found& best, bool with_steps);
    void branch(const State& state, Found& best, bool with_steps, Score bound);

    const Problem& p_;
    Judge& judge_;
    Relaxation& relaxation_;
    Memo& memo_;
    Meter& meter_;
    Trail path_;              // the moves that led to the state in hand
    bool polishing_ = false;  // then any plan that beats the limit ends the search
    bool satisfied_ = false;
};

}  // namespace odd

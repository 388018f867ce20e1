// The faces that the dice show in one sample.
#pragma once

#include <utility>

#include "core/digest.hpp"
#include "core/roll_results.hpp"

namespace odd {

class SampledDice {
  public:
    // Over the six strata of one seed, each die shows each face once (Latin hypercube sampling). Their mean varies less
    // than that of six seeds does.
    static constexpr int STRATA = 6;
    explicit SampledDice(uint64_t seed, int stratum = 0) : seed_(seed), stratum_(stratum) {}

    // The dice of one of the sample's rolls. A `key` gives the same faces whichever rolls came before.
    SampledDice for_roll(int key) const { return SampledDice(mix(seed_, uint64_t(key)), stratum_); }

    // Lands dice that a skill rolls.
    void land(const Problem& problem, State& state, PendingDice rolling, PendingDice queued) {
        while (!rolling.empty()) {
            for (const PendingDie& die : std::exchange(rolling, {}))
                land_die(problem, state, die, draw_face(), RollKind::BY_SKILL);
            draw_dice(state, std::exchange(queued, {}), rolling, queued);
        }
    }

  private:
    // Shuffles the faces as far as this stratum's place among them.
    int draw_face() {
        int faces[STRATA] = {1, 2, 3, 4, 5, 6};
        uint64_t digits = seed_ = mix(seed_, 0);
        for (int place = 0; place <= stratum_; ++place) {
            const uint64_t left = uint64_t(STRATA - place);
            std::swap(faces[place], faces[place + digits % left]);
            digits /= left;
        }
        return faces[stratum_];
    }

    uint64_t seed_;
    int stratum_;
};

}  // namespace odd

#include "api/solver.hpp"

namespace odd {
namespace {

// Whatever the limits, the search without chance gets this many nodes, about 20 ms, so that no plan is worse than
// ignoring the skills that roll.
constexpr uint64_t GRACE = 200'000;
constexpr int ESTIMATE_SAMPLES = 200;

// Each pass allows more, and starts from the best plan of the one before.
constexpr Effort PASSES[] = {{1, 0}, {2, 0}, {Effort::ANY, 0}, {Effort::ANY, 1}, {}};

}  // namespace

// The memo's last growth holds a quarter more for a moment, and lists of moves take a few megabytes.
Solver::Solver(std::span<const int64_t> data, Judge::Objective objective, Meter meter, size_t memory)
    : p_(data),
      memory_(memory),
      meter_(std::move(meter)),
      judge_(p_, std::move(objective), meter_, memory / 16),
      relaxation_(p_, judge_, meter_, memory / 16),
      memo_(memory / 3),
      odds_(memory / 8),
      certain_(p_, judge_, relaxation_, memo_, meter_),
      expectimax_(p_, judge_, relaxation_, certain_, memo_, odds_, meter_) {}

Value Solver::stop_here(const State& state) {
    const Ranking::Entry entry = judge_.verdict(p_.covered(state), state.tally);
    return {entry.score, entry.outcome};
}

// Improves `best` with plans that roll, and says whether it is then proved.
bool Solver::deepen(const State& state, Expectimax::Best& best, int only, bool in_passes) {
    for (const Effort& effort : in_passes ? std::span(PASSES) : std::span(PASSES).last(1)) {
        expectimax_.cut_short = false;
        expectimax_.search(state, effort, best, only);
        if (!expectimax_.cut_short) return true;
    }
    return false;
}

Solver::Answer Solver::solve(int only) {
    meter_.restart(meter_.limits_nodes() ? GRACE / 100 : GRACE);
    return p_.rolling.empty() ? solve_from(p_.start, only) : solve_in_air();
}

Solver::Answer Solver::solve_from(const State& state, int only) {
    const Value stop = only < 0 ? stop_here(state) : Value{};
    Found plan{stop.score, stop.policy, {}};
    Expectimax::Best rolled;
    Score ideal{-WORST.cost, 0};
    bool proved = false, polished = false;
    try {
        ideal = relaxation_.ideal(state);
        if (only < 0) certain_.search(state, plan, true);
        proved = !p_.has_chance(state);
        polished = !(plan.score < stop.score) || certain_.polish(state, plan);
        meter_.end_grace();
        rolled.value.score = plan.score;
        if (!proved) proved = deepen(state, rolled, only, true);
    } catch (const Stopped&) {
    }
    if (!(rolled.value.score < plan.score))
        return {plan.steps, plan.score < WORST ? odds_.of(plan.outcome) : Distribution{}, proved, ideal.cost,
                !polished};
    if (!rolled.goes_on) return {rolled.steps, odds_.of(rolled.value.policy), proved, ideal.cost};
    meter_.restart(GRACE);
    const Answer rest = solve_from(rolled.state, -1);
    return {joined(rolled.steps, rest.steps), rest.outcomes, proved && rest.proved, ideal.cost, rest.rough};
}

Solver::Answer Solver::solve_in_air() {
    State topmost = p_.start;
    for (const Throws* throws : {&p_.rolling, &p_.queued})
        for (const Throw& thrown : *throws) topmost.pool.add(Die{thrown.seat, thrown.color, 6});
    Value best;
    Score ideal{-WORST.cost, 0};
    bool proved = false;
    try {
        ideal = relaxation_.ideal(topmost);
        for (size_t pass = 0; pass <= std::size(PASSES) && !proved; ++pass) {
            expectimax_.cut_short = false;
            const Value value = expectimax_.after_roll(p_.start, p_.rolling, p_.queued,
                                                       pass ? PASSES[pass - 1] : Effort{0, 0}, best.score);
            if (value.score < best.score) best = value;
            proved = !expectimax_.cut_short;
            meter_.end_grace();
        }
    } catch (const Stopped&) {
    }
    if (best.score < WORST || proved)
        return {{}, best.score < WORST ? odds_.of(best.policy) : Distribution{}, proved, ideal.cost};

    // Not even one pass ended. The dice are in the air all the same, so the figures are sampled.
    Distribution outcomes;
    for (uint64_t sample = 0; sample < ESTIMATE_SAMPLES; ++sample) {
        State landed = p_.start;
        roll(landed, p_.rolling, p_.queued, mix(sample));
        const Value stop = stop_here(landed);
        Found found{stop.score, stop.policy, {}};
        meter_.restart(GRACE / ESTIMATE_SAMPLES);
        try {
            relaxation_.improve(landed, found, false, true);
        } catch (const Stopped&) {
        }
        if (!(found.score < WORST)) return {{}, {}, false, ideal.cost};
        odds_.add_to(outcomes, found.outcome, 1.0 / ESTIMATE_SAMPLES);
    }
    return {{}, outcomes, false, ideal.cost};
}

}  // namespace odd

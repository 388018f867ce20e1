// A quick way to play skills that roll, for estimates: use one if it looks better over three typical results.
#include "api/solver.hpp"

namespace odd {
namespace {

constexpr int TYPICAL[3][6] = {{6, 3, 4, 5, 2, 4}, {4, 5, 2, 3, 5, 1}, {2, 2, 5, 1, 3, 6}};
constexpr int MOVES_TRIED = 2;

}  // namespace

// The best plan that the relaxation can schedule, which is nearly always the best without chance.
Score Solver::guess(const State& state) {
    Found found;
    relaxation_.improve(state, found, false, true);
    return found.score;
}

void Solver::roll(State& state, Throws rolling, Throws queued, uint64_t seed) const {
    while (!rolling.empty()) {
        for (const Throw& thrown : std::exchange(rolling, {}))
            land_one(p_, state, thrown, int((seed = mix(seed, 0)) % 6) + 1, false);
        draw(state, std::exchange(queued, {}), rolling, queued);
    }
}

// Plays the rolls that the rule of thumb chooses, with sampled dice. `now` follows the state, even if this is stopped.
void Solver::play_by_thumb(State& state, uint64_t seed, Found& now) {
    const auto settle = [&] {
        const Value stop = stop_here(state);
        now = {stop.score, stop.policy, {}};
        relaxation_.improve(state, now, false, !p_.offers.empty());
    };
    settle();
    for (uint32_t tried = 0; p_.has_chance(state) && relaxation_.ideal(state) < now.score;) {
        // Free skills come first and potions last. Each gets one chance.
        const auto urgency = [&](size_t index) {
            const Offer& offer = p_.offers[index];
            const bool open = offer.rolls && p_.available(state, offer) && !(tried >> index & 1);
            return !open ? 4 : offer.potion ? 3 : offer.variants.size() > 1 ? 2 : offer.cost ? 1 : 0;
        };
        size_t next = 0;
        for (size_t index = 1; index < p_.offers.size(); ++index)
            if (urgency(index) < urgency(next)) next = index;
        if (urgency(next) == 4) break;
        const bool sure = urgency(next) == 0 && !p_.time_per_skill;
        tried |= uint32_t{1} << next;

        std::optional<Move> chosen;
        Score mark = now.score;
        for (const Variant& variant : p_.offers[next].variants) {
            if (!variant.rolls()) continue;
            int left = MOVES_TRIED;
            MoveLister(p_, meter_, false).each_move(state, int(next), variant, [&](const Move& move) {
                if (move.rolling.empty() || left-- <= 0 || (sure && chosen)) return;
                Score mean;
                for (size_t result = 0; result < 3 && !sure; ++result) {
                    State landed = move.state;
                    for (size_t die = 0; die < move.rolling.size(); ++die)
                        land_one(p_, landed, move.rolling[die], TYPICAL[result][die % 6], false);
                    const Score score = guess(landed);
                    if (!result && !(score < mark)) return;
                    mean = mean + score * (1.0 / 3);
                }
                if (sure || mean < mark) chosen = move, mark = mean;
            });
        }
        if (!chosen) continue;
        state = chosen->state;
        roll(state, chosen->rolling, chosen->queued, mix(seed, next));
        settle();
    }
}

}  // namespace odd

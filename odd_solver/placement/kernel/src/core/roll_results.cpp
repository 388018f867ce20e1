#include "core/roll_results.hpp"

#include <numeric>
#include <tuple>

namespace odd {
namespace {

constexpr uint64_t COUNTLESS = uint64_t{1} << 62;

int pips(Bag bag) {
    int total = 0;
    for (int face = 1; face <= 6; ++face) total += face * bag.count(face);
    return total;
}

std::vector<Fall> falls_of(const Problem& problem, const Throw& thrown, int dice, bool opening) {
    std::map<std::pair<uint64_t, int>, double> chances{{{0, 0}, 1.0}};
    for (; dice > 0; --dice) {
        std::map<std::pair<uint64_t, int>, double> more;
        for (const auto& [fall, chance] : chances)
            for (const Landing& landing : problem.landing[opening][thrown.color]) {
                const uint64_t die = landing.face ? Bag::unit(std::max(1, landing.face - thrown.drop)) : 0;
                more[{fall.first + die, fall.second + landing.time}] += chance / 6;
            }
        chances = std::move(more);
    }
    std::vector<Fall> falls;
    for (const auto& [fall, chance] : chances) falls.push_back({{fall.first}, fall.second, chance});
    std::ranges::stable_sort(falls, {}, [](const Fall& fall) { return std::pair(pips(fall.dice), -fall.time); });
    return falls;
}

}  // namespace

void land_one(const Problem& problem, State& state, const Throw& thrown, int face, bool opening) {
    const Landing& landing = problem.landing[opening][thrown.color][face - 1];
    state.tally.spent_time += landing.time;
    if (landing.face) state.pool.add(Die{thrown.seat, thrown.color, std::max(1, landing.face - thrown.drop)});
}

Landings::Landings(const Problem& problem, Throws throws, bool opening) {
    std::ranges::sort(throws);
    for (auto first = throws.begin(); first != throws.end();) {
        const auto end = std::upper_bound(first, throws.end(), *first);
        if (end - first > MOST_ALIKE) {
            size_ = COUNTLESS;
            return;
        }
        groups.push_back({first->seat, first->color, falls_of(problem, *first, int(end - first), opening)});
        const uint64_t falls = groups.back().falls.size();
        size_ = size_ > COUNTLESS / falls ? COUNTLESS : size_ * falls;
        first = end;
    }
    std::ranges::stable_sort(groups, std::greater<>{}, [](const Group& group) { return group.falls.size(); });
}

double Landings::land(uint64_t index, State& state) const {
    double chance = 1;
    for (const Group& group : groups) {
        const Fall& fall = group.falls[index % group.falls.size()];
        index /= group.falls.size();
        state.pool.bag(group.seat, group.color).bits += fall.dice.bits;
        state.tally.spent_time += fall.time, chance *= fall.chance;
    }
    return chance;
}

Lattice::Lattice(const Landings& landings) {
    const size_t size = landings.size();
    std::vector<State> results(size);
    std::vector<int> totals(size), by_total(size);
    for (size_t index = 0; index < size; ++index) {
        chances.push_back(landings.land(index, results[index]));
        for (Bag bag : results[index].pool.merged()) totals[index] += pips(bag);
    }
    std::iota(by_total.begin(), by_total.end(), 0);
    std::ranges::stable_sort(by_total, std::greater<>{}, [&](int index) { return totals[size_t(index)]; });
    order = {by_total[0]};
    for (size_t stride = std::bit_ceil(size) / 2; stride > 0; stride /= 2)
        for (size_t place = stride; place < size; place += 2 * stride) order.push_back(by_total[place]);

    const auto dominates = [&](int a, int b) {
        const State &first = results[size_t(a)], &second = results[size_t(b)];
        return first.tally.spent_time <= second.tally.spent_time && first.pool.dominates(second.pool);
    };
    below.resize(size), above.resize(size);
    for (size_t place = 0; place < size; ++place)
        for (int later : std::span(order).subspan(place + 1)) {
            if (dominates(order[place], later))
                below[size_t(order[place])].push_back(later);
            else if (dominates(later, order[place]))
                above[size_t(order[place])].push_back(later);
        }
}

}  // namespace odd

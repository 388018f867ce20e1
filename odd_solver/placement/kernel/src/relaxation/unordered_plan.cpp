#include "relaxation/unordered_plan.hpp"

#include <tuple>

namespace odd {
namespace {

// The lowest die of the suits and seats given that shows `face` or more.
std::optional<Die> lowest(const Pool& pool, int suits, int seats, int face) {
    std::optional<Die> best;
    for (int seat : {0, 1})
        for (int suit = 0; suit < COLORS; ++suit) {
            const int found = suits >> suit & 1 && seats >> seat & 1 ? pool.bag(seat, suit).lowest(face) : 7;
            if (found < (best ? best->face : 7)) best = Die{seat, suit, found};
        }
    return best;
}

}  // namespace

bool Script::deliver(const Demand& demand, std::span<const Die> dice, BySeat<int> lifted, BySeat<int> liftable) {
    int lacking = demand.need;
    for (Die die : dice) lacking -= die.face;
    const size_t first = deliveries.size();
    for (Die die : dice) deliveries.push_back({demand.role, demand.owner, die, demand.need, demand.wide});
    for (int level = 1; level <= 5; ++level)
        for (size_t index = first; index < deliveries.size() && lacking > 0; ++index)
            if (Die& die = deliveries[index].die;
                die.face < 6 && lifted[die.seat] && liftable[die.seat] >> die.suit & 1)
                ++die.face, --lacking, --lifted[die.seat];
    for (size_t index = 0; index < dice.size(); ++index)
        if (const int by = deliveries[first + index].die.face - dice[index].face) lifts.push_back({dice[index], by});
    return lacking <= 0;
}

// Takes an H die of `face` or more from the unused dice, by a trade if need be. It is for `seat`: if `insist`, only.
std::optional<Die> Script::claim(const Problem& problem, int face, int seat, bool insist) {
    constexpr int HEROIC = 1 << H, BOTH = 0b11;
    std::optional<Die> die = lowest(unused, HEROIC, 1 << seat, face);
    if (!die && !insist) die = lowest(unused, HEROIC, BOTH, face);
    if (die) return unused.remove(*die), die;
    Trade trade;
    while (trade.size < problem.trade_size) {
        // One die of the hero who receives it is enough, so the rest spare her pool.
        die = lowest(unused, COLORED, trade.size && insist ? BOTH ^ 1 << seat : 1 << seat, face);
        if (!die && (trade.size || !insist)) die = lowest(unused, COLORED, BOTH, face);
        if (!die && trade.size) die = lowest(unused, HEROIC, BOTH, face);
        if (!die) return std::nullopt;
        unused.remove(*die), trade.add(*die);
    }
    trade.seat = trade.inputs[0].seat;
    trades.push_back(trade);
    return trade.result();
}

bool Script::complete(const Problem& problem, const Selection& selection, const Cover& cover, const Pool& pool) {
    const auto& parts = cover.parts;
    unused = pool;
    std::vector<Die> dice;
    std::vector<int> seats(parts.size());  // that each claim must have
    for (const Part& part : parts) {
        dice.push_back(part.die.suit == H || unused.count(part.die) ? part.die : part.die.held_by(1));
        if (part.die.suit != H) unused.remove(dice.back());
    }
    for (size_t index = parts.size(), last = index; index-- > 0;) {
        if (last == parts.size() || parts[last].demand != parts[index].demand) last = index;
        const BySeat<int> lifted = parts[last].lifted;
        const int payer = cover.demands[size_t(parts[index].demand)].seat;
        seats[index] = payer != ANY_SEAT || parts[index].die.face == 6 ? payer
                       : lifted[0]                                     ? 0
                       : lifted[1]                                     ? 1
                                                                       : ANY_SEAT;
    }
    // From the highest claim down, any die that is high enough will do: the lower claims can use the rest.
    for (int face = 6; face >= 1; --face)
        for (bool insist : {true, false})
            for (size_t index = 0; index < parts.size(); ++index) {
                if (parts[index].die.suit != H || parts[index].die.face != face || (seats[index] != ANY_SEAT) != insist)
                    continue;
                const int spared = std::ranges::count(seats, 0) > std::ranges::count(seats, 1) ? 0 : 1;
                const auto die = claim(problem, face, insist ? seats[index] : (1 - spared) % problem.seats,
                                       insist && problem.seats > 1);
                if (!die) return false;
                dice[index] = *die;
            }
    for (size_t first = 0, end = 0; first < dice.size(); first = end) {
        const Demand& demand = cover.demands[size_t(parts[first].demand)];
        int total = 0;
        for (; end < dice.size() && parts[end].demand == parts[first].demand; ++end) total += dice[end].face;
        // An H die may show more than was claimed, and leave another die with nothing to do.
        size_t kept = end;
        for (size_t index = end; index-- > first;)
            if (total - dice[index].face >= demand.need) {
                total -= dice[index].face, unused.add(dice[index]);
                std::swap(dice[index], dice[--kept]);
            }
        if (!deliver(demand, std::span(dice).subspan(first, kept - first), parts[end - 1].lifted, selection.liftable))
            return false;
    }
    return lifts.empty() || assign_lifts(selection);
}

// Each lift draws on the effects with the most left, which never strands a later one.
bool Script::assign_lifts(const Selection& selection) {
    struct Lifter {
        Source source;
        int left;
    };
    std::vector<Lifter> lifters;
    for (const Source& source : selection.lifters) lifters.push_back({source, source.effect->most()});
    std::ranges::stable_sort(lifts, std::greater<>{}, &Lift::by);
    for (const Lift& lift : lifts) {
        if (size_t(lift.by) > lifters.size()) return false;
        const auto suits = [&](const Lifter& l) {
            return l.source.effect->seat == lift.from.seat && l.source.effect->colors >> lift.from.suit & 1;
        };
        std::ranges::sort(lifters, {}, [&](const Lifter& l) {
            return std::tuple(!suits(l), -l.left, l.source.use, l.source.effect);
        });
        // A skill that also gains dice, as Static Burst, tends to come before those that only raise them.
        std::ranges::sort(lifters.begin(), lifters.begin() + lift.by, {}, [&](const Lifter& l) {
            return std::tuple(selection.uses[size_t(l.source.use)].variant->effects.size() == 1, l.source.use,
                              l.source.effect);
        });
        Die die = lift.from;
        for (Lifter& lifter : std::span(lifters).first(size_t(lift.by))) {
            if (--lifter.left < 0 || !suits(lifter)) return false;
            changes.push_back({lifter.source, die, die.showing(die.face + 1)});
            die = changes.back().to;
        }
    }
    lifts.clear();
    return true;
}

void Script::trim() {
    const auto excess = [&](const Delivery& one) {
        int total = one.summed ? 0 : one.die.face;
        for (const Delivery& other : deliveries)
            if (one.summed && other.role == one.role && other.owner == one.owner) total += other.die.face;
        return total - one.need;
    };
    for (size_t index = changes.size(); index-- > 0;) {
        const Die from = changes[index].from, to = changes[index].to;
        const auto would_do = [&](const Delivery& delivery) {
            return delivery.die == to && from.suit == to.suit && excess(delivery) >= to.face - from.face;
        };
        if (unused.count(to))
            unused.remove(to), unused.add(from);
        else if (const auto found = std::ranges::find_if(deliveries, would_do); found != deliveries.end())
            found->die = from;
        else
            continue;
        changes.erase(changes.begin() + std::ptrdiff_t(index));
    }
}

}  // namespace odd

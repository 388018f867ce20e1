#include "relaxation/unordered_plan.hpp"

#include <tuple>

namespace odd {

namespace {

// The lowest die that shows `face` or more, among a set of colours and a set of seats.
std::optional<Die> find_lowest(const Pool& pool, int colors, int seats, int face) {
    std::optional<Die> best;
    for (int seat : {0, 1})
        for (int color = 0; color < COLORS; ++color) {
            const int found = colors >> color & 1 && seats >> seat & 1 ? pool.faces(seat, color).lowest(face) : 7;
            if (found < (best ? best->face : 7)) best = Die{seat, color, found};
        }
    return best;
}

// For each assignment, the hero who must own its die. That is the one who pays with it, or else one who has too few
// other dice in the demand to spread her pips over.
std::vector<int> list_required_seats(const CoverSearch& cover) {
    const auto& assignments = cover.assignments();
    std::vector<int> seats(assignments.size());
    BySeat<int> pips{};
    for (size_t index = assignments.size(); index-- > 0;) {
        const Assignment& assignment = assignments[index];
        if (index + 1 == assignments.size() || assignments[index + 1].demand != assignment.demand) {
            pips = assignment.added_pips;
            for (const auto& [demand, die, added_pips] : assignments)
                pips[die.seat] -= demand == assignment.demand && die.suit != H && die.face < 6;
        }
        seats[index] = cover.demands()[assignment.demand].seat;
        if (seats[index] != ANY_SEAT || assignment.die.suit != H || assignment.die.face == 6) continue;
        if (const int raiser = pips[1] > pips[0]; pips[raiser] > 0) {
            seats[index] = raiser;
            --pips[raiser];
        }
    }
    return seats;
}

}  // namespace

void UnorderedPlan::clear() {
    changes.clear();
    raises.clear();
    trades.clear();
    deliveries.clear();
}

bool UnorderedPlan::deliver(const Demand& demand, std::span<const Die> dice, BySeat<int> pips,
                            BySeat<int> raisable_colors) {
    int lacking = demand.need;
    const size_t first = deliveries.size();
    for (Die die : dice) {
        lacking -= die.face;
        deliveries.push_back({demand, die});
    }
    // The pips are spread evenly, as `PipBudget::spend` supposed.
    for (int round = 1; round <= 5; ++round)
        for (size_t index = first; index < deliveries.size() && lacking > 0; ++index) {
            Die& die = deliveries[index].die;
            if (die.face == 6 || !pips[die.seat] || !(raisable_colors[die.seat] >> die.suit & 1)) continue;
            ++die.face;
            --lacking;
            --pips[die.seat];
        }
    for (size_t index = 0; index < dice.size(); ++index)
        if (const int added = deliveries[first + index].die.face - dice[index].face)
            raises.push_back({dice[index], added});
    return lacking <= 0;
}

// The stage search takes back a leveller's change by adding the opposite one. This drops both.
void UnorderedPlan::cancel_undone_changes() {
    for (size_t index = 0; index < changes.size(); ++index) {
        const Change undoing = changes[index];
        if (!undoing.by.effect->new_face || undoing.to.face == undoing.by.effect->new_face) continue;
        const auto undone = std::ranges::find(changes, Change{undoing.by, undoing.to, undoing.from});
        if (undone == changes.end()) continue;
        changes.erase(changes.begin() + index);
        changes.erase(undone);
        index -= 2;
    }
}

// Takes an H die that shows `face` or more from the unused dice, by a trade if need be. It prefers one of `seat`.
std::optional<Die> UnorderedPlan::honour_claim(const Problem& problem, int face, int seat, bool seat_is_required) {
    constexpr int HEROIC = 1 << H, BOTH_SEATS = 0b11;
    std::optional<Die> die = find_lowest(unused, HEROIC, 1 << seat, face);
    if (!die && !seat_is_required) die = find_lowest(unused, HEROIC, BOTH_SEATS, face);
    if (die) {
        unused.remove(*die);
        return die;
    }
    Trade trade;
    while (trade.size < problem.trade_size) {
        // The hero who receives the H die need give only one die, so the rest come from her partner if they can.
        die = find_lowest(unused, PLAIN_COLORS, 1 << (trade.size && seat_is_required ? 1 - seat : seat), face);
        if (!die && (trade.size || !seat_is_required)) die = find_lowest(unused, PLAIN_COLORS, BOTH_SEATS, face);
        if (!die && trade.size) die = find_lowest(unused, HEROIC, BOTH_SEATS, face);
        if (!die) return std::nullopt;
        unused.remove(*die);
        trade.add(*die);
    }
    trade.seat = trade.inputs[0].seat;
    trades.push_back(trade);
    return trade.result();
}

bool UnorderedPlan::complete(const Problem& problem, const SkillSet& skills, const CoverSearch& cover,
                             const Pool& pool) {
    const auto& assignments = cover.assignments();
    cancel_undone_changes();
    unused = pool;
    std::vector<Die> dice;
    // The cover search may have moved the partner's dice to seat 0.
    for (const Assignment& assignment : assignments) {
        const Die die = assignment.die;
        dice.push_back(die.suit == H || unused.count(die) ? die : die.with_seat(1));
        if (die.suit != H) unused.remove(dice.back());
    }

    // Going from the highest claim down, any die that is high enough will do, as the lower claims can use the rest.
    const std::vector<int> seats = list_required_seats(cover);
    const int less_claimed_seat = (std::ranges::count(seats, 0) > std::ranges::count(seats, 1)) % problem.seats;
    for (int face = 6; face >= 1; --face)
        for (bool required : {true, false})
            for (size_t index = 0; index < assignments.size(); ++index) {
                const Die claim = assignments[index].die;
                if (claim.suit != H || claim.face != face || (seats[index] != ANY_SEAT) != required) continue;
                const auto die = honour_claim(problem, face, required ? seats[index] : less_claimed_seat,
                                              required && problem.seats > 1);
                if (!die) return false;
                dice[index] = *die;
            }

    for (size_t first = 0, end = 0; first < dice.size(); first = end) {
        const Demand& demand = cover.demands()[assignments[first].demand];
        int total = 0;
        for (; end < dice.size() && assignments[end].demand == assignments[first].demand; ++end)
            total += dice[end].face;
        // An H die may show more than was claimed, and so make another die needless.
        size_t kept = end;
        for (size_t index = end; index-- > first;)
            if (total - dice[index].face >= demand.need) {
                total -= dice[index].face;
                unused.add(dice[index]);
                std::swap(dice[index], dice[--kept]);
            }
        if (!deliver(demand, std::span(dice).subspan(first, kept - first), assignments[end - 1].added_pips,
                     skills.raisable_colors))
            return false;
    }
    return raises.empty() || assign_raises(skills);
}

// The largest raises go first, and each draws on the effects that have the most pips left. That greedy choice never
// makes a later raise impossible.
bool UnorderedPlan::assign_raises(const SkillSet& skills) {
    struct Supplier : UsedEffect {
        int pips_left;
    };
    std::vector<Supplier> suppliers;
    for (const UsedEffect& used : skills.budgeted) suppliers.push_back({used, used.effect->max_dice});
    std::ranges::stable_sort(raises, std::greater<>{}, &Raise::pips);
    for (const Raise& raise : raises) {
        if (raise.pips > int(suppliers.size())) return false;
        const auto can_raise = [&](const Supplier& supplier) {
            return supplier.effect->seat == raise.from.seat && supplier.effect->colors >> raise.from.suit & 1;
        };
        std::ranges::sort(suppliers, {}, [&](const Supplier& supplier) {
            return std::tuple(!can_raise(supplier), -supplier.pips_left, supplier.use, supplier.effect);
        });
        // A skill that also gains dice, such as Static Burst, tends to be played before those that only raise them.
        const std::span<Supplier> chosen = std::span(suppliers).first(raise.pips);
        std::ranges::sort(chosen, {}, [&](const Supplier& supplier) {
            return std::tuple(skills.uses[supplier.use].variant->effects.size() == 1, supplier.use, supplier.effect);
        });
        Die die = raise.from;
        for (Supplier& supplier : chosen) {
            if (--supplier.pips_left < 0 || !can_raise(supplier)) return false;
            changes.push_back({supplier, die, die.with_face(die.face + 1)});
            die = changes.back().to;
        }
    }
    raises.clear();
    return true;
}

void UnorderedPlan::drop_idle_changes() {
    const auto count_spare_pips = [&](const Delivery& delivery) {
        const Demand& demand = delivery.demand;
        int total = demand.wide ? 0 : delivery.die.face;
        for (const Delivery& other : deliveries)
            if (demand.wide && other.demand.role == demand.role && other.demand.owner == demand.owner)
                total += other.die.face;
        return total - demand.need;
    };
    for (size_t index = changes.size(); index-- > 0;) {
        const Die from = changes[index].from, to = changes[index].to;
        const auto takes_unchanged = [&](const Delivery& delivery) {
            return delivery.die == to && from.suit == to.suit && count_spare_pips(delivery) >= to.face - from.face;
        };
        if (unused.count(to))
            unused.replace(to, from);
        else if (const auto found = std::ranges::find_if(deliveries, takes_unchanged); found != deliveries.end())
            found->die = from;
        else
            continue;
        changes.erase(changes.begin() + index);
    }
}

}  // namespace odd

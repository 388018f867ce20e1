#include "relaxation/unordered_plan.hpp"

#include <tuple>

namespace odd {

void UnorderedPlan::clear() {
    changes.clear();
    raises.clear();
    trades.clear();
    deliveries.clear();
}

// Gives dice to a demand. If they fall short, it raises those of `raisable_colors` by at most each hero's `pips`, and
// it returns false if that is not enough.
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

bool UnorderedPlan::complete(const SkillSet& skills, const Cover& cover) {
    const auto& assignments = cover.assignments;
    cancel_undone_changes();
    unused = cover.unused;
    trades.insert(trades.end(), cover.trades.begin(), cover.trades.end());
    std::vector<Die> dice(assignments.size());
    std::ranges::transform(assignments, dice.begin(), &Assignment::die);
    deliveries.reserve(dice.size());

    for (size_t first = 0, end = 0; first < dice.size(); first = end) {
        const Demand& demand = cover.demands[assignments[first].demand];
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
        if (!deliver(demand, std::span(dice).subspan(first, kept - first), cover.added_pips[assignments[first].demand],
                     skills.raisable_colors))
            return false;
    }
    if (!raises.empty() && !assign_raises(skills)) return false;
    close_trades();
    return true;
}

// Moves the dice that were delivered to trades into them. A trade must come before the effect that it feeds, and that
// very effect may have changed such a die. So it takes the die as it was, wherever that will do.
void UnorderedPlan::close_trades() {
    const auto is_for_trade = [](const Delivery& delivery) { return delivery.demand.role == Demand::TRADE; };
    if (std::ranges::none_of(deliveries, is_for_trade)) return;
    Pool traded_for;
    for (const Trade& trade : trades) traded_for.add(trade.result());
    for (const Delivery& delivery : deliveries) {
        if (!is_for_trade(delivery)) continue;
        Die die = delivery.die;
        for (size_t index = changes.size(); index-- > 0;) {
            const Change change = changes[index];
            const auto has_same_start = [&](const Change& other) { return other.from == change.from; };
            if (change.to != die || change.from.face < delivery.demand.need ||
                std::ranges::count_if(changes, has_same_start) <= traded_for.count(change.from))
                continue;
            die = change.from;
            changes.erase(changes.begin() + index);
        }
        // A leveller takes an H die of any face, so the trade may now make a lower one.
        Trade& trade = trades[delivery.demand.owner];
        const Die planned = trade.result();
        trade.add(die);
        const auto levelled = std::ranges::find(changes, planned, &Change::from);
        if (trade.result() == planned || levelled == changes.end()) continue;
        levelled->from = trade.result();
        traded_for.replace(planned, trade.result());
    }
    std::erase_if(deliveries, is_for_trade);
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

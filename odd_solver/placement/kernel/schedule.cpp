#include "schedule.hpp"

#include <numeric>
#include <utility>

namespace odd {

void Script::deliver(Demand::Role role, int owner, int need, std::span<const Die> dice) {
    int lacking = need;
    for (Die die : dice) lacking -= die.face;
    const size_t first = deliveries.size();
    for (Die die : dice) deliveries.push_back({role, owner, die});
    for (int level = 1; level <= 5 && lacking > 0; ++level)
        for (size_t index = first; index < deliveries.size() && lacking > 0; ++index)
            if (Die& die = deliveries[index].die; die.face < 6) ++die.face, --lacking;
    for (size_t index = 0; index < dice.size(); ++index)
        if (const int by = deliveries[first + index].die.face - dice[index].face) lifts.push_back({dice[index], by});
}

void Script::complete(const Problem& problem, const Cover& cover, Hand hand) {
    std::vector<Die> dice;
    for (const Part& part : cover.parts) {
        dice.emplace_back(0, part.suit, part.face);
        if (part.suit != H) hand[size_t(part.suit)].remove(part.face);
    }
    // From the highest claim down, any die that is high enough will do: the lower claims can use the rest.
    for (int claim = 6; claim >= 1; --claim)
        for (size_t index = 0; index < dice.size(); ++index) {
            if (cover.parts[index].suit != H || cover.parts[index].face != claim) continue;
            if (const int face = hand[H].lowest(claim); face <= 6) {
                hand[H].remove(face);
                dice[index] = {0, H, face};
                continue;
            }
            Trade trade;
            while (trade.size < problem.trade_size) {
                const int suit = std::ranges::min({S, A, M}, {}, [&](int color) { return hand[size_t(color)].lowest(claim); });
                trade.add({0, suit, hand[size_t(suit)].lowest(claim)});
                hand[size_t(suit)].remove(trade.inputs[size_t(trade.size - 1)].face);
            }
            trades.push_back(trade);
            dice[index] = trade.result();
        }
    for (size_t first = 0, end = 0; first < dice.size(); first = end) {
        const Demand& demand = cover.demands[size_t(cover.parts[first].demand)];
        int total = 0;
        for (; end < dice.size() && cover.parts[end].demand == cover.parts[first].demand; ++end) total += dice[end].face;
        // An H die may show more than was claimed, and leave another die with nothing to do.
        size_t kept = end;
        for (size_t index = end; index-- > first;)
            if (total - dice[index].face >= demand.need) {
                total -= dice[index].face, hand[dice[index].suit].add(dice[index].face);
                std::swap(dice[index], dice[--kept]);
            }
        deliver(demand.role, demand.owner, demand.need, std::span(dice).subspan(first, kept - first));
    }
    add(unused, hand);
}

void Script::trim() {
    for (size_t index = changes.size(); index-- > 0;) {
        const Change change = changes[index];
        if (!unused[change.to.suit].count(change.to.face)) continue;
        unused[change.to.suit].remove(change.to.face), unused[change.from.suit].add(change.from.face);
        changes.erase(changes.begin() + std::ptrdiff_t(index));
    }
}

namespace {

// Turns lifts into changes. Each draws on the effects with the most left, which never strands a later one.
bool assign_lifts(const Selection& selection, Script& script) {
    std::vector<int> left, order(selection.lifters.size());
    for (const Source& source : selection.lifters) left.push_back(source.effect->most());
    std::ranges::stable_sort(script.lifts, std::greater<>{}, &Script::Lift::by);
    for (const Script::Lift& lift : script.lifts) {
        if (size_t(lift.by) > order.size()) return false;
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater<>{}, [&](int index) { return left[size_t(index)]; });
        // A skill that also gains dice, as Static Burst, tends to come before those that only raise them.
        std::ranges::sort(order.begin(), order.begin() + lift.by, {}, [&](int index) {
            return std::pair(selection.uses[size_t(selection.lifters[size_t(index)].use)].variant->effects.size() == 1, index);
        });
        Die die = lift.from;
        for (int index : std::span(order).first(size_t(lift.by))) {
            if (--left[size_t(index)] < 0) return false;
            script.changes.push_back({selection.lifters[size_t(index)], die, die.showing(die.face + 1)});
            die = script.changes.back().to;
        }
    }
    return true;
}

// A depth-first search over the orders of the script's jobs: uses, trades, and first dice for the Lich.
class Scheduler {
  public:
    Scheduler(const Problem& problem, Meter& meter, const Selection& selection, const Script& script)
        : p_(problem), meter_(meter), selection_(selection), script_(script) {
        for (const Script::Delivery& delivery : script.deliveries)
            if (delivery.role == Demand::FIRST_DIE) feeds_.push_back(delivery);
        jobs_ = selection.uses.size() + script.trades.size() + feeds_.size();
    }

    std::optional<Trail> run(const State& state) {
        if (jobs_ > 63 || !finish({state, script_.unused}, 0)) return std::nullopt;
        return std::move(trail_);
    }

  private:
    struct Table {
        State state;
        Hand unused;
    };
    static constexpr size_t MOST_DEAD_ENDS = 200;

    bool finish(const Table& table, uint64_t done) {
        if (size_t(std::popcount(done)) == jobs_) return place_all(table);
        if (dead_ends_.size() >= MOST_DEAD_ENDS || std::ranges::count(dead_ends_, done)) return false;
        const size_t uses = selection_.uses.size(), length = trail_.size();
        for (size_t job = 0; job < jobs_; ++job)
            for (int seat = 0; seat < (job < uses ? 1 : p_.seats) && !(done >> job & 1); ++seat) {
                meter_.tick(4);
                Table next = table;
                const bool played = job < uses                   ? use(next, int(job))
                                    : job < uses + feeds_.size() ? feed(next, feeds_[job - uses], seat)
                                                                 : trade(next, script_.trades[job - uses - feeds_.size()], seat);
                if (played && finish(next, done | uint64_t{1} << job)) return true;
                trail_.erase(trail_.begin() + std::ptrdiff_t(length), trail_.end());
            }
        if (p_.seats == 1 || size_t(std::popcount(done)) + 1 == jobs_) dead_ends_.push_back(done);
        else dead_ends_.push_back(~uint64_t{0});  // With two heroes, the same jobs can leave different pools.
        return false;
    }

    // Takes a die of this kind from `seat`, or else from the other hero.
    static std::optional<Die> take(Pool& pool, Die kind, int seat) {
        for (Die die : {kind.held_by(seat), kind.held_by(1 - seat)})
            if (pool.count(die)) return pool.remove(die), die;
        return std::nullopt;
    }

    // Discards one of the `old` dice that the script has no use for, if the supply lacks its colour.
    bool ensure_supply(Table& table, Pool& old, int color) {
        std::optional<Die> spare;
        if (table.state.in_supply(color) > 0) return true;
        old.each_kind([&](Die die) {
            if (!spare && color_of(die.suit) == color && table.unused[die.suit].count(die.face)) spare = die;
        });
        if (!spare) return false;
        old.remove(*spare), table.state.pool.remove(*spare), table.unused[spare->suit].remove(spare->face);
        trail_.insert(trail_.end(), {{Mark::DISCARD}, {Mark::GIVE, *spare}});
        return true;
    }

    bool trade(Table& table, const Trade& kinds, int seat) {
        Trade actual;
        for (Die kind : kinds) {
            // One die from the hero who receives the H is enough; the rest spare her pool.
            const auto die = take(table.state.pool, kind, actual.from(seat) ? 1 - seat : seat);
            if (!die) return false;
            actual.add(*die);
        }
        Pool old = table.state.pool;
        if (!actual.from(seat) || !ensure_supply(table, old, H)) return false;
        table.state.pool.add(actual.result(seat));
        actual.write(trail_, seat);
        return true;
    }

    bool feed(Table& table, const Script::Delivery& delivery, int seat) {
        const auto die = take(table.state.pool, delivery.die, seat);
        if (die) trail_.insert(trail_.end(), {{Mark::PLACE, delivery.owner}, {Mark::GIVE, *die}});
        return die.has_value();
    }

    bool use(Table& table, int index) {
        const auto [number, variant] = selection_.uses[size_t(index)];
        Pool& pool = table.state.pool;
        marks_ = {{Mark::USE, number}, {Mark::VARIANT, variant->number}};
        for (const Script::Delivery& delivery : script_.deliveries) {
            if (delivery.role != Demand::PAYMENT || delivery.owner != index) continue;
            const Die die = delivery.die.held_by(p_.offers[size_t(number)].seat);
            if (!pool.count(die)) return false;
            pool.remove(die), marks_.emplace_back(Mark::PAY, die);
        }
        Pool old = pool;
        int skipped = 0;
        for (const Effect& effect : variant->effects)
            if (!(effect.picks() ? change(table, old, {index, &effect}, skipped) : gain(table, old, effect, skipped))) return false;
        trail_.insert(trail_.end(), marks_.begin(), marks_.end());
        return true;
    }

    // A discard comes before the whole skill. So once a draw of a colour has been `skipped`, none can help a later one.
    bool gain(Table& table, Pool& old, const Effect& effect, int& skipped) {
        for (size_t index = 0; index < effect.gains.size(); ++index) {
            const Die die = effect.gains[index];
            const int color = color_of(die.suit);
            const bool wanted = !table.unused[die.suit].count(die.face);
            const bool last = index + 1 == effect.gains.size() || color_of(effect.gains[index + 1].suit) != color;
            const bool may_discard = (wanted || !last) && !(skipped >> color & 1);
            if (may_discard ? ensure_supply(table, old, color) : table.state.in_supply(color) > 0) {
                table.state.pool.add(die), marks_.emplace_back(Mark::GET, die);
            } else {
                if (wanted) return false;
                table.unused[die.suit].remove(die.face), skipped |= 1 << color;
            }
        }
        return true;
    }

    bool change(Table& table, Pool& old, Source source, int skipped) {
        const Effect& effect = *source.effect;
        Pool& pool = table.state.pool;
        const auto mine = [&](const Script::Change& c) { return c.source.use == source.use && c.source.effect == &effect; };
        for (const Script::Change& change : script_.changes) {
            if (!mine(change)) continue;
            const Die die = change.from.held_by(effect.seat);
            if (!pool.count(die) || !effect.matches(die) || (skipped && effect.kind == Effect::CONVERT)) return false;
            if (pool.count(die) == old.count(die)) old.remove(die);
            pool.remove(die), marks_.emplace_back(Mark::GIVE, die);
        }
        for (const Script::Change& change : script_.changes) {
            if (!mine(change)) continue;
            if (!ensure_supply(table, old, change.to.suit)) return false;
            pool.add(change.to.held_by(effect.seat)), marks_.emplace_back(Mark::GET, change.to.held_by(effect.seat));
        }
        return true;
    }

    bool place_all(Table table) {
        for (bool armor : {true, false})
            for (int box = 0; box < int(p_.boxes.size()); ++box) {
                bool opened = false;
                for (const Script::Delivery& delivery : script_.deliveries) {
                    if (delivery.role != Demand::BOX || delivery.owner != box || p_.boxes[size_t(box)].armor != armor) continue;
                    const auto die = take(table.state.pool, delivery.die, 0);
                    if (!die) return false;
                    if (!std::exchange(opened, true)) trail_.emplace_back(Mark::PLACE, box);
                    trail_.emplace_back(Mark::GIVE, *die);
                }
            }
        return true;
    }

    const Problem& p_;
    Meter& meter_;
    const Selection& selection_;
    const Script& script_;
    std::vector<Script::Delivery> feeds_;
    size_t jobs_;
    std::vector<uint64_t> dead_ends_;
    Trail trail_, marks_;
};

}  // namespace

std::optional<Trail> schedule(const Problem& problem, Meter& meter, const State& state, const Selection& selection, Script script) {
    meter.tick(40);
    if (!script.lifts.empty() && !assign_lifts(selection, script)) return std::nullopt;
    return Scheduler(problem, meter, selection, script).run(state);
}

}  // namespace odd

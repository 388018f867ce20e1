#include "relaxation/scheduler.hpp"

#include <utility>

namespace odd {
namespace {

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
        Pool unused;
    };
    static constexpr size_t MOST_DEAD_ENDS = 200;

    bool finish(const Table& table, uint64_t done) {
        if (size_t(std::popcount(done)) == jobs_) return place_all(table);
        if (dead_ends_.size() >= MOST_DEAD_ENDS || std::ranges::count(dead_ends_, done)) return false;
        const size_t uses = selection_.uses.size(), length = trail_.size();
        for (size_t job = 0; job < jobs_; ++job) {
            if (done >> job & 1) continue;
            meter_.tick(4);
            Table next = table;
            const bool played = job < uses                   ? use(next, int(job))
                                : job < uses + feeds_.size() ? feed(next, feeds_[job - uses])
                                                             : trade(next, script_.trades[job - uses - feeds_.size()]);
            if (played && finish(next, done | uint64_t{1} << job)) return true;
            trail_.erase(trail_.begin() + std::ptrdiff_t(length), trail_.end());
        }
        dead_ends_.push_back(done);
        return false;
    }

    static bool take(Table& table, Die die) {
        const bool present = table.state.pool.count(die);
        if (present) table.state.pool.remove(die);
        return present;
    }

    // Discards one of the `old` dice that the script has no use for, if the supply lacks its colour.
    bool ensure_supply(Table& table, Pool& old, int color) {
        std::optional<Die> spare;
        if (table.state.in_supply(color) > 0) return true;
        old.each_kind([&](Die die) {
            if (!spare && color_of(die.suit) == color && table.unused.count(die)) spare = die;
        });
        if (!spare) return false;
        old.remove(*spare), table.state.pool.remove(*spare), table.unused.remove(*spare);
        trail_.insert(trail_.end(), {{Mark::DISCARD}, {Mark::GIVE, *spare}});
        return true;
    }

    bool trade(Table& table, const Trade& trade) {
        if (!std::ranges::all_of(trade, [&](Die die) { return take(table, die); })) return false;
        Pool old = table.state.pool;
        if (!ensure_supply(table, old, H)) return false;
        table.state.pool.add(trade.result());
        trade.write(trail_);
        return true;
    }

    bool feed(Table& table, const Script::Delivery& delivery) {
        trail_.insert(trail_.end(), {{Mark::PLACE, delivery.owner}, {Mark::GIVE, delivery.die}});
        return take(table, delivery.die);
    }

    bool use(Table& table, int index) {
        const auto [number, variant] = selection_.uses[size_t(index)];
        Pool& pool = table.state.pool;
        marks_ = {{Mark::USE, number}, {Mark::VARIANT, variant->number}};
        for (const Script::Delivery& delivery : script_.deliveries) {
            if (delivery.role != Demand::PAYMENT || delivery.owner != index) continue;
            if (!take(table, delivery.die)) return false;
            marks_.emplace_back(Mark::PAY, delivery.die);
        }
        Pool old = pool;
        int skipped = 0;
        for (const Effect& effect : variant->effects)
            if (!(effect.picks() ? change(table, old, {index, &effect}, skipped) : gain(table, old, effect, skipped)))
                return false;
        trail_.insert(trail_.end(), marks_.begin(), marks_.end());
        return true;
    }

    // A discard comes before the whole skill. So once a draw of a colour has been `skipped`, none can help a later one.
    bool gain(Table& table, Pool& old, const Effect& effect, int& skipped) {
        for (size_t index = 0; index < effect.gains.size(); ++index) {
            const Die die = effect.gains[index];
            const int color = color_of(die.suit);
            const bool wanted = !table.unused.count(die);
            const bool last = index + 1 == effect.gains.size() || color_of(effect.gains[index + 1].suit) != color;
            const bool may_discard = (wanted || !last) && !(skipped >> color & 1);
            if (may_discard ? ensure_supply(table, old, color) : table.state.in_supply(color) > 0) {
                table.state.pool.add(die), marks_.emplace_back(Mark::GET, die);
            } else {
                if (wanted) return false;
                table.unused.remove(die), skipped |= 1 << color;
            }
        }
        return true;
    }

    bool change(Table& table, Pool& old, Source source, int skipped) {
        const Effect& effect = *source.effect;
        Pool& pool = table.state.pool;
        const auto mine = [&](const Script::Change& c) {
            return c.source.use == source.use && c.source.effect == &effect;
        };
        for (const Script::Change& change : script_.changes) {
            if (!mine(change)) continue;
            const Die die = change.from;
            if (!pool.count(die) || !effect.matches(die) || (skipped && effect.kind == Effect::CONVERT)) return false;
            if (pool.count(die) == old.count(die)) old.remove(die);
            pool.remove(die), marks_.emplace_back(Mark::GIVE, die);
        }
        for (const Script::Change& change : script_.changes) {
            if (!mine(change)) continue;
            if (!ensure_supply(table, old, change.to.suit)) return false;
            pool.add(change.to), marks_.emplace_back(Mark::GET, change.to);
        }
        return true;
    }

    bool place_all(Table table) {
        for (bool armor : {true, false})
            for (int box = 0; box < int(p_.boxes.size()); ++box) {
                bool opened = false;
                for (const Script::Delivery& delivery : script_.deliveries) {
                    if (delivery.role != Demand::BOX || delivery.owner != box || p_.boxes[size_t(box)].armor != armor)
                        continue;
                    if (!take(table, delivery.die)) return false;
                    if (!std::exchange(opened, true)) trail_.emplace_back(Mark::PLACE, box);
                    trail_.emplace_back(Mark::GIVE, delivery.die);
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

std::optional<Trail> schedule(const Problem& problem, Meter& meter, const State& state, const Selection& selection,
                              const Script& script) {
    meter.tick(40);
    return Scheduler(problem, meter, selection, script).run(state);
}

}  // namespace odd

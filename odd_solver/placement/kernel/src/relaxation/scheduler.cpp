#include "relaxation/scheduler.hpp"

namespace odd {

namespace {

// A depth-first search over the orders of a plan's jobs, which are its uses of skills, its first dice for the Lich's
// skulls, and its trades. All other dice are placed at the end.
class Scheduler {
  public:
    Scheduler(const Problem& problem, SearchLimits& limits, const SkillSet& skills, const UnorderedPlan& plan)
        : problem_(problem), limits_(limits), skills_(skills), plan_(plan) {
        for (const auto& delivery : plan.deliveries)
            if (delivery.demand.role == Demand::FIRST_DIE) first_dice_.push_back(delivery);
        jobs_ = skills.uses.size() + first_dice_.size() + plan.trades.size();
    }

    std::optional<StepLog> run(const State& state) {
        if (jobs_ > 63 || !finish({state, plan_.unused}, 0)) return std::nullopt;
        return std::move(steps_);
    }

  private:
    struct Node {
        State state;
        Pool unused;  // the dice that the plan has no use for, which may be discarded
    };
    static constexpr size_t MAX_DEAD_ENDS = 200;

    // Does the jobs that are not in the set `done`.
    bool finish(const Node& node, uint64_t done) {
        if (size_t(std::popcount(done)) == jobs_) return place_all(node);
        if (dead_ends_.size() >= MAX_DEAD_ENDS || std::ranges::count(dead_ends_, done)) return false;
        const size_t length = steps_.size();
        for (size_t job = 0; job < jobs_; ++job) {
            if (done >> job & 1) continue;
            limits_.tick(4);
            Node next = node;
            if (do_job(next, job) && finish(next, done | uint64_t{1} << job)) return true;
            steps_.erase(steps_.begin() + length, steps_.end());
        }
        dead_ends_.push_back(done);
        return false;
    }

    bool do_job(Node& node, size_t job) {
        if (job < skills_.uses.size()) return use_skill(node, int(job));
        job -= skills_.uses.size();
        if (job < first_dice_.size()) return place(node, first_dice_[job]);
        return make_trade(node, plan_.trades[job - first_dice_.size()]);
    }

    static bool take_die(Node& node, Die die) {
        const bool present = node.state.pool.count(die);
        if (present) node.state.pool.remove(die);
        return present;
    }

    // If the supply lacks a colour, this discards an unused die of it. The discard comes before the step in hand, so
    // the die must be among the `older` ones that were in the pool then.
    bool ensure_supply(Node& node, Pool& older, int color) {
        if (node.state.count_in_supply(color) > 0) return true;
        std::optional<Die> spare;
        older.for_each_distinct([&](Die die) {
            if (!spare && color_of(die.suit) == color && node.unused.count(die)) spare = die;
        });
        if (!spare) return false;
        for (Pool* pool : {&older, &node.state.pool, &node.unused}) pool->remove(*spare);
        log_discard(steps_, *spare);
        return true;
    }

    bool make_trade(Node& node, const Trade& trade) {
        if (!std::ranges::all_of(trade, [&](Die die) { return take_die(node, die); })) return false;
        Pool older = node.state.pool;
        if (!ensure_supply(node, older, H)) return false;
        node.state.pool.add(trade.result());
        trade.write_to(steps_);
        return true;
    }

    bool place(Node& node, const UnorderedPlan::Delivery& delivery) {
        log_placement(steps_, delivery.demand.owner, delivery.die);
        return take_die(node, delivery.die);
    }

    bool use_skill(Node& node, int use) {
        const auto [skill, variant] = skills_.uses[use];
        use_step_ = {{LogEntry::USE, skill}, {LogEntry::VARIANT, variant->number}};
        for (const auto& [demand, die] : plan_.deliveries) {
            if (demand.role != Demand::PAYMENT || demand.owner != use) continue;
            if (!take_die(node, die)) return false;
            use_step_.emplace_back(LogEntry::PAY, die);
        }
        Pool older = node.state.pool;
        int missed_colors = 0;
        for (const Effect& effect : variant->effects)
            if (!gain_dice(node, older, effect, missed_colors) ||
                !change_dice(node, older, {use, &effect}, missed_colors))
                return false;
        append(steps_, use_step_);
        return true;
    }

    // An unused die that the supply lacks is simply not gained. Since discards come before the whole skill, none can
    // then be made for a later die of that colour: the missed die would have taken its place.
    bool gain_dice(Node& node, Pool& older, const Effect& effect, int& missed_colors) {
        for (size_t index = 0; index < effect.gains.size(); ++index) {
            const Die die = effect.gains[index];
            const int color = color_of(die.suit);
            const bool needed = !node.unused.count(die);
            const bool last = index + 1 == effect.gains.size() || color_of(effect.gains[index + 1].suit) != color;
            const bool may_discard = (needed || !last) && !(missed_colors >> color & 1);
            if (may_discard ? ensure_supply(node, older, color) : node.state.count_in_supply(color) > 0) {
                node.state.pool.add(die);
                use_step_.emplace_back(LogEntry::GET, die);
            } else {
                if (needed) return false;
                node.unused.remove(die);
                missed_colors |= 1 << color;
            }
        }
        return true;
    }

    bool change_dice(Node& node, Pool& older, UsedEffect used, int missed_colors) {
        Pool& pool = node.state.pool;
        for (const auto& [by, from, to] : plan_.changes) {
            if (by != used) continue;
            if (!pool.count(from) || !by.effect->matches(from) || (missed_colors && by.effect->exchanges_dice()))
                return false;
            if (pool.count(from) == older.count(from)) older.remove(from);
            pool.remove(from);
            use_step_.emplace_back(LogEntry::GIVE, from);
        }
        for (const auto& [by, from, to] : plan_.changes) {
            if (by != used) continue;
            if (by.effect->transform(from) != to || !ensure_supply(node, older, to.suit)) return false;
            pool.add(to);
            use_step_.emplace_back(LogEntry::GET, to);
        }
        return true;
    }

    bool place_all(Node node) {
        for (bool armor : {true, false})
            for (int box = 0; box < int(problem_.boxes.size()); ++box)
                for (const auto& delivery : plan_.deliveries) {
                    const Demand& demand = delivery.demand;
                    if (demand.role == Demand::BOX && demand.owner == box && demand.armor == armor &&
                        !place(node, delivery))
                        return false;
                }
        return true;
    }

    const Problem& problem_;
    SearchLimits& limits_;
    const SkillSet& skills_;
    const UnorderedPlan& plan_;
    std::vector<UnorderedPlan::Delivery> first_dice_;
    size_t jobs_;
    std::vector<uint64_t> dead_ends_;  // sets of jobs after which the rest could not be done
    StepLog steps_, use_step_;
};

}  // namespace

std::optional<StepLog> schedule(const Problem& problem, SearchLimits& limits, const State& state,
                                const SkillSet& skills, const UnorderedPlan& plan) {
    limits.tick(40);
    return Scheduler(problem, limits, skills, plan).run(state);
}

}  // namespace odd

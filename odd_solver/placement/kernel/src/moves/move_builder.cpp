#include "moves/move_builder.hpp"

#include <unordered_set>

#include "core/digest.hpp"
#include "core/roll_results.hpp"
#include "moves/gather.hpp"

namespace odd {

namespace {

constexpr size_t MAX_REMEMBERED = 20'000;

// Builds a move in four phases: it shelters dice from an effect that would harm them, trades for H dice that an effect
// should act on, pays the cost, and applies the effects.
class MoveBuilder {
  public:
    MoveBuilder(const Problem& problem, SearchLimits& limits, const State& state, int skill, const Variant& variant,
                MoveScope scope, RerollLimits rerolls, Shortage& shortage, Callback<Move&> emit)
        : problem_(problem),
          limits_(limits),
          skill_index_(skill),
          skill_(problem.skills[skill]),
          variant_(variant),
          scope_(scope),
          rerolls_(rerolls),
          shortage_(shortage),
          emit_(emit),
          start_{state, state.pool} {
        problem.charge(start_.state.used, start_.state.tally, skill_);
        order_from_[variant.effects.size()] = problem.find_face_order(start_.state);
        for (size_t index = variant.effects.size(); index-- > 0;)
            order_from_[index] = order_from_[index + 1] & variant.effects[index].face_order();
        for (size_t index = 0; index < variant.effects.size(); ++index) find_threatened_dice(index);
    }

    void build() {
        trade_for_targets(start_, 0, 0);
        if (threatened_.empty() || !check_full_scope()) return;
        shelter(start_, 0, 0, /*must_place=*/false);
        if (problem_.has_open_armor(start_.state)) cover_armor(start_, 0);
    }

  private:
    // One effect's choice of dice, while it is being made.
    struct Picking {
        const PartialMove& move;
        size_t index;     // of the effect
        FaceOrder order;  // no die is picked while a worse one of its suit is left
        bool only_helps;  // so no die is skipped while the effect could take more
        DiceBySuit candidates = {};
        std::vector<Die> picked = {};
    };

    // Whether all moves are wanted. If not, it records that some were left out.
    bool check_full_scope() {
        shortage_.moves_left_out |= scope_ != MoveScope::ALL;
        return scope_ == MoveScope::ALL;
    }

    // Notes the dice that an effect on `every` die could make worse.
    void find_threatened_dice(size_t index) {
        const Effect& effect = variant_.effects[index];
        if (!effect.every || (effect.raise_by && order_from_[index + 1].is_total())) return;
        const bool takes_lowest_faces = !(effect.faces & (effect.faces + 1));
        if (problem_.seats > 1 || effect.colors != ALL_COLORS || !takes_lowest_faces || index)
            shortage_.any_trade = true;
        else
            threatened_trades_ = effect.faces & ~int{effect.rerolls() && are_ones_safe_to_reroll()};
        start_.untouched.for_each_distinct([&](Die die) {
            if (die.seat != effect.seat || die.suit > H || (!index && !effect.matches(die))) return;
            const bool safe = !index && effect.rerolls() && problem_.is_safe_to_reroll(die);
            if (!safe && !std::ranges::count(threatened_, die)) threatened_.push_back(die);
        });
    }

    // Whether a further die can be sheltered, and still leave as many to reroll as the caller wants.
    bool has_dice_to_spare(const PartialMove& move) const {
        if (!rerolls_.min_dice) return true;
        int low_dice = 0;
        move.state.pool.for_each_distinct([&](Die die) {
            if (die.suit <= H && variant_.effects[0].faces >> (die.face - 1) & 1)
                low_dice += move.state.pool.count(die);
        });
        return low_dice > rerolls_.min_dice;
    }

    // Takes one more threatened die out of reach, from the die `first` and the box `first_box` on. The box after the
    // last stands for a discard. With `must_place`, the move is complete only once some die has gone on a box.
    void shelter(const PartialMove& move, size_t first, int first_box, bool must_place) {
        if (!has_dice_to_spare(move)) return;
        const int boxes = int(problem_.boxes.size());
        // A single hero loses nothing by rerolling a die rather than discarding it, unless rolling costs time.
        const bool discard_may_help = problem_.rolling_costs_time || problem_.seats > 1 || !variant_.rolls();
        for (size_t index = first; index < threatened_.size(); ++index) {
            const Die die = threatened_[index];
            for (int box = index == first ? first_box : 0; box <= boxes && move.untouched.count(die); ++box) {
                const bool discards = box == boxes;
                if (discards ? !discard_may_help : !can_place_now(move.state, box, die)) continue;
                const Rewind rewind(earlier_steps_);
                PartialMove next = move;
                next.spend(die);
                if (discards)
                    log_discard(earlier_steps_, die);
                else
                    next.place(problem_, box, die, earlier_steps_);
                const bool must_still_place = must_place && discards;
                if (!must_still_place) trade_for_targets(next, 0, 0);
                shelter(next, index, box, must_still_place);
            }
        }
        shelter_by_trading(move, 0);
    }

    // Trades for one more H die that the effect would take, and puts it on a box from `first_box` on.
    void shelter_by_trading(const PartialMove& move, int first_box) {
        if (!threatened_trades_ || !has_dice_to_spare(move)) return;
        for (int box = first_box; box < int(problem_.boxes.size()); ++box)
            for (int face = 1; threatened_trades_ >> (face - 1); ++face) {
                const Die made{0, H, face};
                if (!(threatened_trades_ >> (face - 1) & 1) || !can_place_now(move.state, box, made)) continue;
                const Requirement wanted{ANY_SEAT, Requirement::for_box(problem_.boxes[box], face).suits, 1, face};
                collect(move, wanted, order_from_[0], [&](PartialMove next, std::span<const Die> dice) {
                    if (next.trades == move.trades || dice[0] != made) return;
                    next.place(problem_, box, made, earlier_steps_);
                    trade_for_targets(next, 0, 0);
                    shelter_by_trading(next, box);
                });
            }
    }

    bool can_place_now(const State& state, int box, Die die) const {
        return can_place(problem_, state, box, die) &&
               (problem_.boxes[box].armor || !problem_.has_open_armor(state) || problem_.awaits_first_die(state, box));
    }

    // Covers the armor from `box` on with any dice, so that threatened dice may go on the other boxes.
    void cover_armor(const PartialMove& move, int box) {
        if (!has_dice_to_spare(move)) return;
        const int boxes = int(problem_.boxes.size());
        const auto fits_behind_armor = [&](Die die) {
            for (int other = 0; other < boxes; ++other)
                if (!problem_.boxes[other].armor && move.untouched.count(die) &&
                    (can_place(problem_, move.state, other, die) ||
                     (threatened_trades_ && can_place(problem_, move.state, other, {0, H, die.face}))))
                    return true;
            return false;
        };
        if (std::ranges::none_of(threatened_, fits_behind_armor)) return;
        if (box == boxes) return shelter(move, 0, 0, /*must_place=*/true);
        const int need = move.state.need[box];
        if (!need || !problem_.boxes[box].armor) return cover_armor(move, box + 1);
        collect(move, Requirement::for_box(problem_.boxes[box], need), order_from_[0],
                [&](PartialMove next, std::span<const Die> dice) {
                    for (Die die : dice) next.place(problem_, box, die, earlier_steps_);
                    cover_armor(next, box);
                });
    }

    // Calls `next` with each way to take the wanted dice out of the pool.
    void collect(const PartialMove& move, const Requirement& wanted, FaceOrder order,
                 Callback<const PartialMove&, std::span<const Die>> next) {
        gather(problem_, move.untouched, wanted, order, [&](const Gathered& gathered) {
            limits_.tick(5);
            const Rewind rewind(earlier_steps_);
            PartialMove after = move;
            for (const Trade& trade : gathered.trades)
                if (!try_trade(after, trade)) return;
            for (Die die : gathered.dice) after.state.pool.remove(die);
            after.untouched = gathered.rest;
            next(after, gathered.dice);
        });
    }

    bool try_trade(PartialMove& move, const Trade& trade) {
        const bool supplied = move.make_trade(trade, earlier_steps_);
        if (!supplied) shortage_.colors |= 1 << H;
        return supplied;
    }

    // Whether an effect can get anything from a traded H die that it cannot get from the dice given up for it.
    bool gains_from_traded_targets(size_t index) const {
        const Effect& effect = variant_.effects[index];
        if (!effect.picks_dice() || !(effect.colors >> H & 1)) return false;
        if (problem_.seats > 1 || effect.colors != ALL_COLORS || effect.rerolls() || index) return true;
        if (effect.exchanges_dice()) return effect.new_color == Effect::SAME_COLOR || effect.every;
        return effect.has_max_dice() || effect.filters_faces();
    }

    // Makes any number of H dice, from `min_face` up, for the effects from `index` on to act on.
    void trade_for_targets(const PartialMove& move, size_t index, int min_face) {
        if (index == variant_.effects.size()) return pay(move);
        trade_for_targets(move, index + 1, 0);
        const Effect& effect = variant_.effects[index];
        FaceCounts& targets = traded_targets_[index];
        const int max_targets = std::min(effect.max_dice, rerolls_.max_heroic);
        if (!gains_from_traded_targets(index) || targets.size() >= max_targets || !check_full_scope()) return;
        // Which dice are given up matters to the other effects. It matters to this one too, unless the H die is the
        // last that it can take: a 1 that is kept for Support Aura is better than a 3.
        const bool takes_only_targets = index == 0 && !effect.every;
        const bool monotone = takes_only_targets && targets.size() + 1 == effect.max_dice && order_from_[1].is_total();
        const FaceOrder order = monotone ? FaceOrder{} : index ? FaceOrder::none() : order_from_[0];
        const bool any_face = takes_only_targets && effect.overwrites_face() && !effect.filters_faces();
        for (int face = std::max(1, min_face); face <= (any_face ? 1 : 6); ++face) {
            if (!(effect.faces >> (face - 1) & 1) && !index) continue;
            if (effect.same_face && !index && targets.bits && !targets.count(face)) continue;
            for_each_trade(problem_.trade_size, move.untouched, face, order, [&](Trade trade) {
                limits_.tick(3);
                trade.seat = effect.seat;
                const Die made = trade.result();
                if ((made.face != face && !any_face) || !trade.is_legal() || std::ranges::count(trade, made)) return;
                const Rewind rewind(earlier_steps_);
                PartialMove next = move;
                if (!try_trade(next, trade)) return;
                targets.add(made.face);
                if (is_new(next, index, face)) trade_for_targets(next, index, face);
                targets.remove(made.face);
            });
        }
    }

    // The same dice can be traded in many orders and pairings.
    bool is_new(const PartialMove& move, size_t index, int face) {
        if (move.trades < 2) return true;
        limits_.tick(4);
        if (traded_.size() == MAX_REMEMBERED) traded_.clear();
        const uint64_t progress = Digest::of(move.untouched, Digest::of(traded_targets_, 8 * index + face).low).low;
        return traded_.insert(Digest::of(move.state, progress)).second;
    }

    void pay(const PartialMove& move) {
        const Requirement cost = skill_.cost ? Requirement::for_cost(skill_) : Requirement{};
        collect(move, cost, order_from_[0], [&](const PartialMove& paid, std::span<const Die> dice) {
            use_step_ = {{LogEntry::USE, skill_index_}, {LogEntry::VARIANT, variant_.number}};
            for (Die die : dice) use_step_.emplace_back(LogEntry::PAY, die);
            apply_effects(paid, 0);
        });
    }

    void apply_effects(PartialMove move, size_t index) {
        if (index == variant_.effects.size()) return finish(move);
        const Effect& effect = variant_.effects[index];
        const Rewind step(use_step_);
        const Rewind rolling(rolling_);
        const Rewind queued(queued_);
        switch (effect.kind) {
            case Effect::GAIN:
                for (Die die : effect.gains) gain_die(move, die);
                break;
            case Effect::ROLL:
                shortage_.colors |= draw_dice(move.state, effect.new_dice, rolling_, queued_);
                break;
            case Effect::PREVENT:
                move.state.tally.prevented_damage += effect.prevented_damage;
                move.state.tally.prevented_time += effect.prevented_time;
                break;
            case Effect::RAISE:
            case Effect::SET:
            case Effect::CONVERT:
            case Effect::REROLL:
                return start_picking(move, index);
        }
        apply_effects(move, index + 1);
    }

    void finish(const PartialMove& partial) {
        limits_.tick(12);
        Move move{partial, concatenate(earlier_steps_, use_step_), rolling_, queued_};
        for (const PendingDie& die : rolling_) move.steps.emplace_back(LogEntry::ROLL, Die{die.seat, die.color, 1});
        emit_(move);
    }

    // Draws a die, and returns false if the supply has none.
    bool gain_die(PartialMove& move, Die die) {
        if (move.state.count_in_supply(color_of(die.suit)) <= 0) {
            shortage_.colors |= 1 << color_of(die.suit);
            return false;
        }
        move.state.pool.add(die);
        use_step_.emplace_back(LogEntry::GET, die);
        return true;
    }

    bool are_ones_safe_to_reroll() const {
        for (int color = 0; color < COLORS; ++color)
            if (!problem_.is_safe_to_reroll({0, color, 1})) return false;
        return true;
    }

    // Whether an effect rerolls nothing but 1s, which can only come back higher.
    bool only_rerolls_safely(const Effect& effect) const {
        return effect.rerolls() && effect.faces == 1 && are_ones_safe_to_reroll();
    }

    // Sorts the dice that an effect matches into those that it must take and those that it may.
    void start_picking(const PartialMove& move, size_t index) {
        const Effect& effect = variant_.effects[index];
        const FaceOrder order = order_from_[index + 1];
        const bool only_helps =
            order.is_total() && !effect.min_dice && (effect.turns_dice() || only_rerolls_safely(effect));
        for (int face = 1; face <= (effect.same_face ? 6 : 1); ++face) {
            Picking picking{move, index, effect.overwrites_face() ? order : FaceOrder::none(), only_helps};
            move.state.pool.for_each_distinct([&](Die die) {
                if (die.seat != effect.seat || !effect.matches(die) || (effect.same_face && die.face != face)) return;
                const int count = move.state.pool.count(die);
                // An earlier effect may have changed a die that was traded for, so only the first must take its
                // targets.
                const int forced = effect.every              ? count
                                   : die.suit == H && !index ? traded_targets_[0].count(die.face)
                                                             : 0;
                picking.picked.insert(picking.picked.end(), forced, die);
                const bool idle = !effect.rerolls() && effect.copies == 1 && effect.transform(die) == die;
                if (only_helps ? effect.transform(die).face > die.face : !idle || effect.min_dice)
                    picking.candidates[die.suit].add(die.face, count - forced);
            });
            if (index || effect.every || int(picking.picked.size()) == traded_targets_[0].size())
                pick_from(picking, 0, 1, /*skipped_any=*/false);
        }
    }

    // Decides on the candidates from this suit and face on.
    void pick_from(Picking& picking, int suit, int face, bool skipped_any) {
        const Effect& effect = variant_.effects[picking.index];
        const int picked = int(picking.picked.size());
        if (suit == COLORS || picked >= effect.max_dice) {
            limits_.tick();
            const bool dominated = picking.only_helps && skipped_any && picked < effect.max_dice;
            if (picked >= std::max(effect.min_dice, rerolls_.min_dice) && !dominated) change_picked(picking);
            return;
        }
        FaceCounts& candidates = picking.candidates[suit];
        face = candidates.lowest(face);
        if (face > 6) return pick_from(picking, suit + 1, 1, skipped_any);
        candidates.remove(face);
        picking.picked.emplace_back(effect.seat, suit, face);
        pick_from(picking, suit, face, skipped_any);
        picking.picked.pop_back();
        candidates.add(face);
        if (picking.only_helps && !effect.has_max_dice()) return;
        pick_from(picking, suit, picking.order.start_of_next_run(face), /*skipped_any=*/true);
    }

    void change_picked(const Picking& picking) {
        const Effect& effect = variant_.effects[picking.index];
        const Rewind step(use_step_);
        const Rewind rolling(rolling_);
        PartialMove move = picking.move;
        for (Die die : picking.picked) {
            move.spend(die);
            use_step_.emplace_back(LogEntry::GIVE, die);
        }
        // The referee draws in the order of a sorted pool, which matters when the supply runs out.
        std::vector<Die> sorted = picking.picked;
        std::ranges::sort(sorted, {}, [](Die die) { return die.rank(); });
        for (Die die : sorted) {
            move.rerolled[die.suit] += effect.rerolls();
            if (effect.rerolls())
                rolling_.push_back({die.seat, die.suit, 0});
            else
                for (int copy = 0; copy < effect.copies; ++copy)
                    if (!gain_die(move, effect.transform(die)) && !effect.overwrites_face()) return;
        }
        apply_effects(move, picking.index + 1);
    }

    const Problem& problem_;
    SearchLimits& limits_;
    int skill_index_;
    const Skill& skill_;
    const Variant& variant_;
    MoveScope scope_;
    RerollLimits rerolls_;
    Shortage& shortage_;
    Callback<Move&> emit_;
    PartialMove start_;
    std::array<FaceOrder, Variant::MAX_EFFECTS + 1> order_from_{};  // the face order that holds from each effect on
    std::vector<Die> threatened_;
    int threatened_trades_ = 0;  // the faces at which a traded H die would be threatened too, with bit 0 for a 1
    std::unordered_set<Digest, Digest::Hash> traded_;  // what trades for targets have led to

    // The move in the making.
    std::array<FaceCounts, Variant::MAX_EFFECTS> traded_targets_{};  // the H dice that were made for each effect
    StepLog earlier_steps_, use_step_;
    PendingDice rolling_, queued_;
};

}  // namespace

void build_moves(const Problem& problem, SearchLimits& limits, const State& state, int skill, const Variant& variant,
                 MoveScope scope, RerollLimits rerolls, Shortage& shortage, Callback<Move&> emit) {
    MoveBuilder(problem, limits, state, skill, variant, scope, rerolls, shortage, emit).build();
}

}  // namespace odd

#include "moves/move_builder.hpp"

namespace odd {
namespace {

using Draft = MoveDraft;

// Lists the moves of one variant in four steps: shelter dice, trade for targets, pay, and run the effects.
class Builder {
  public:
    Builder(const Problem& problem, Meter& meter, const State& state, int offer, const Variant& variant, bool thorough,
            Shortage& shortage, Visitor<Move&> emit)
        : p_(problem),
          meter_(meter),
          number_(offer),
          offer_(problem.offers[size_t(offer)]),
          variant_(variant),
          thorough_(thorough),
          shortage_(shortage),
          emit_(emit),
          start_{state, state.pool} {
        p_.charge(start_.state.used, start_.state.tally, offer_);
        monotone_from_[variant.effects.size()] = p_.monotone(start_.state);
        for (size_t index = variant.effects.size(); index-- > 0;)
            monotone_from_[index] = monotone_from_[index + 1] && variant.effects[index].monotone();
        for (size_t index = 0; index < variant.effects.size(); ++index) note_threats(index);
    }

    void run() {
        trade_for_targets(start_, 0, 0);
        if (threatened_.empty()) return;
        if (!thorough_) return void(shortage_.cut = true);
        shelter(start_, 0, 0, false);
        if (p_.armor & ~p_.covered(start_.state)) cover_armor(start_, 0);
    }

  private:
    // Notes the dice that an effect on `every` die could make worse.
    void note_threats(size_t index) {
        const Effect& effect = variant_.effects[index];
        if (!effect.every || (effect.kind == Effect::RAISE && monotone_from_[index + 1])) return;
        shortage_.trades |= p_.seats > 1 || effect.colors != ALL_COLORS || (effect.faces & (effect.faces + 1)) || index;
        start_.old.each_kind([&](Die die) {
            if (die.seat != effect.seat || die.suit > H || (!index && !effect.matches(die))) return;
            const auto worse = [&](const Landing& landing) { return landing.face < die.face || landing.time; };
            const bool safe =
                !index && effect.kind == Effect::REROLL && std::ranges::none_of(p_.landing[0][die.suit], worse);
            if (!safe && !std::ranges::count(threatened_, die)) threatened_.push_back(die);
        });
    }

    // Takes one more threatened die out of reach: onto a box from `first_box` on, or as the last choice, to the supply.
    void shelter(const Draft& draft, size_t first, int first_box, bool needs_plain_box) {
        const int boxes = int(p_.boxes.size());
        const bool armored = !(p_.armor & ~p_.covered(draft.state));
        for (size_t index = first; index < threatened_.size(); ++index, first_box = 0) {
            const Die die = threatened_[index];
            for (int box = first_box; box <= boxes && draft.old.count(die); ++box) {
                const bool discards = box == boxes;
                const bool feeds = !discards && p_.takes_two >> box & 1 && !(draft.state.fed >> box & 1);
                if (discards ? !p_.rolling_costs_time && p_.seats == 1 && variant_.rolls()
                             : !fits(p_, draft.state, box, die) || !(armored || feeds || p_.armor >> box & 1))
                    continue;
                const Rewind rewind(before_);
                Draft next = draft;
                spend(next, die);
                if (discards)
                    before_.insert(before_.end(), {{Mark::DISCARD}, {Mark::GIVE, die}});
                else
                    put(p_, next.state, box, die, before_);
                const bool still_needs = needs_plain_box && discards;
                if (!still_needs) trade_for_targets(next, 0, 0);
                shelter(next, index, box, still_needs);
            }
        }
    }

    // Covers the armor from `box` on, with any dice, so that threatened dice may go on the other boxes.
    void cover_armor(const Draft& draft, int box) {
        const auto has_place = [&](Die die) {
            for (int plain = 0; plain < int(p_.boxes.size()); ++plain)
                if (!(p_.armor >> plain & 1) && draft.old.count(die) && fits(p_, draft.state, plain, die)) return true;
            return false;
        };
        if (std::ranges::none_of(threatened_, has_place)) return;
        if (box == int(p_.boxes.size())) return shelter(draft, 0, 0, true);
        const int need = draft.state.need[size_t(box)];
        if (!need || !(p_.armor >> box & 1)) return cover_armor(draft, box + 1);
        collect(draft, Want::filling(p_.boxes[size_t(box)], need), false, [&](Draft next, std::span<const Die> dice) {
            for (Die die : dice) put(p_, next.state, box, die, before_);
            cover_armor(next, box);
        });
    }

    // Calls `next` with each way to take the wanted dice out of the pool.
    void collect(const Draft& draft, const Want& want, bool monotone,
                 Visitor<const Draft&, std::span<const Die>> next) {
        gather(p_, draft.old, want, monotone, [&](const Gathered& got) {
            meter_.tick(5);
            const Rewind rewind(before_);
            Draft after = draft;
            for (const Trade& trade : got.trades)
                if (!make_trade(after, trade, before_)) return void(shortage_.colors |= 1 << H);
            for (Die die : got.dice) after.state.pool.remove(die);
            after.old = got.rest;
            next(after, got.dice);
        });
    }

    // Whether making an H die first can give an effect anything that using it on the dice themselves does not.
    bool wants_traded_targets(const Effect& e) const {
        if (!e.picks() || !(e.colors >> H & 1)) return false;
        if (p_.seats > 1 || e.colors != ALL_COLORS || e.kind == Effect::REROLL || &e != &variant_.effects[0])
            return true;
        if (e.kind == Effect::CONVERT) return e.color < 0 || e.every;
        return e.count || e.minds_faces();
    }

    void trade_for_targets(const Draft& draft, size_t index, int lowest_face) {
        if (index == variant_.effects.size()) return pay(draft);
        trade_for_targets(draft, index + 1, 0);
        const Effect& effect = variant_.effects[index];
        Bag& forced = forced_[index];
        if (!wants_traded_targets(effect) || forced.size() >= effect.most()) return;
        if (!thorough_) return void(shortage_.cut = true);
        // Which dice are given up matters to the other effects, but this one's filter looks only at the H die.
        const bool monotone = monotone_from_[index + 1] && index == 0 && !effect.every;
        const bool forgets_face = effect.kind != Effect::RAISE && (effect.kind == Effect::REROLL || effect.value);
        const bool any_face = monotone && forgets_face && !effect.minds_faces();
        for (int face = std::max(1, lowest_face); face <= (any_face ? 1 : 6); ++face) {
            if (!(effect.faces >> (face - 1) & 1) && !index) continue;
            if (effect.same_face && !index && forced.bits && !forced.count(face)) continue;
            each_trade(p_.trade_size, draft.old, ALL_GROUPS, face, monotone, [&](Trade trade) {
                meter_.tick(3);
                trade.seat = effect.seat;
                const Die made = trade.result();
                if ((made.face != face && !any_face) || !trade.allowed() || std::ranges::count(trade, made)) return;
                const Rewind rewind(before_);
                Draft next = draft;
                if (!make_trade(next, trade, before_)) return void(shortage_.colors |= 1 << H);
                forced.add(made.face);
                trade_for_targets(next, index, face);
                forced.remove(made.face);
            });
        }
    }

    void pay(const Draft& draft) {
        const bool monotone = monotone_from_[0] && threatened_.empty();
        collect(draft, offer_.cost ? Want::cost(offer_) : Want{}, monotone,
                [&](const Draft& paid, std::span<const Die> dice) {
                    use_ = {{Mark::USE, number_}, {Mark::VARIANT, variant_.number}};
                    for (Die die : dice) use_.emplace_back(Mark::PAY, die);
                    apply(paid, 0);
                });
    }

    void apply(Draft draft, size_t index) {
        if (index == variant_.effects.size()) {
            meter_.tick(12);
            Trail steps = joined(before_, use_);
            for (const Throw& thrown : rolling_) steps.emplace_back(Mark::ROLL, Die{thrown.seat, thrown.color, 1});
            Move move{draft.state, draft.old, rolling_, queued_, std::move(steps), draft.trades};
            return emit_(move);
        }
        const Effect& effect = variant_.effects[index];
        if (effect.picks()) return choose(draft, index);
        const Rewind marks(use_);
        const Rewind rolling(rolling_);
        const Rewind queued(queued_);
        for (Die die : effect.gains) gain(draft, die);
        shortage_.colors |= draw(draft.state, effect.throws, rolling_, queued_);
        draft.state.tally.prevented_damage += effect.damage, draft.state.tally.prevented_time += effect.time;
        apply(draft, index + 1);
    }

    bool gain(Draft& draft, Die die) {
        if (draft.state.in_supply(color_of(die.suit)) <= 0) return shortage_.colors |= 1 << color_of(die.suit), false;
        draft.state.pool.add(die), use_.emplace_back(Mark::GET, die);
        return true;
    }

    // The dice that one effect is picking.
    struct Picking {
        const Draft& draft;
        size_t index;
        Hand left;
        std::vector<Die> picked;
        bool lowest_first, all_it_can;
    };

    void choose(const Draft& draft, size_t index) {
        const Effect& effect = variant_.effects[index];
        const bool monotone = monotone_from_[index + 1];
        const bool improves = monotone && !effect.least && (effect.kind == Effect::RAISE || effect.kind == Effect::SET);
        for (int only = effect.same_face ? 1 : 0; only <= (effect.same_face ? 6 : 0); ++only) {
            Picking picking{draft,
                            index,
                            {},
                            {},
                            monotone && effect.kind != Effect::RAISE && (effect.value || effect.kind == Effect::REROLL),
                            improves};
            draft.state.pool.each_kind([&](Die die) {
                if (die.seat != effect.seat || !effect.matches(die) || (only && die.face != only)) return;
                const int count = draft.state.pool.count(die);
                // A die that an earlier effect could touch may be gone, so only the first effect must take its targets.
                const int forced = effect.every ? count : die.suit == H && !index ? forced_[index].count(die.face) : 0;
                picking.picked.insert(picking.picked.end(), size_t(forced), die);
                const bool idle = effect.kind != Effect::REROLL && effect.copies == 1 && effect.result(die) == die;
                if (improves ? effect.result(die).face > die.face : !idle || effect.least)
                    picking.left[die.suit].add(die.face, count - forced);
            });
            if (index || effect.every || int(picking.picked.size()) == forced_[index].size())
                pick(picking, 0, 1, false);
        }
    }

    void pick(Picking& picking, int suit, int face, bool passed_over) {
        const Effect& effect = variant_.effects[picking.index];
        const int picked = int(picking.picked.size());
        if (suit == COLORS || picked >= effect.most()) {
            meter_.tick();
            if (picked >= effect.least && !(picking.all_it_can && passed_over && picked < effect.most()))
                alter(picking);
            return;
        }
        Bag& bag = picking.left[size_t(suit)];
        if ((face = bag.lowest(face)) > 6) return pick(picking, suit + 1, 1, passed_over);
        bag.remove(face), picking.picked.emplace_back(effect.seat, suit, face);
        pick(picking, suit, face, passed_over);
        bag.add(face), picking.picked.pop_back();
        if (picking.all_it_can && !effect.count) return;
        pick(picking, suit, picking.lowest_first ? 7 : face + 1, true);
    }

    void alter(const Picking& picking) {
        const Effect& effect = variant_.effects[picking.index];
        const Rewind marks(use_);
        const Rewind rolling(rolling_);
        Draft draft = picking.draft;
        for (Die die : picking.picked) spend(draft, die), use_.emplace_back(Mark::GIVE, die);
        // The referee draws in the order of a sorted pool, which matters when the supply runs out.
        std::vector<Die> ordered = picking.picked;
        std::ranges::sort(ordered, {}, [](Die die) { return die.rank(); });
        for (Die die : ordered) {
            if (effect.kind == Effect::REROLL)
                rolling_.push_back({die.seat, die.suit, 0});
            else
                for (int copy = 0; copy < effect.copies; ++copy)
                    if (!gain(draft, effect.result(die)) && !effect.value) return;
        }
        apply(draft, picking.index + 1);
    }

    const Problem& p_;
    Meter& meter_;
    int number_;
    const Offer& offer_;
    const Variant& variant_;
    bool thorough_;
    Shortage& shortage_;
    Visitor<Move&> emit_;
    Draft start_;
    std::array<bool, 7> monotone_from_{};  // whether higher dice are no worse from each effect on
    std::array<Bag, 6> forced_{};          // H dice that were made as each effect's targets
    std::vector<Die> threatened_;
    Trail before_, use_;
    Throws rolling_, queued_;
};

}  // namespace

int draw(const State& state, const Throws& throws, Throws& rolling, Throws& queued) {
    int lacking = 0, in_air = 0;
    for (const Throw& thrown : rolling) in_air |= 1 << thrown.color;
    for (const Throw& thrown : throws) {
        if (state.in_supply(thrown.color) > std::ranges::count(rolling, thrown.color, &Throw::color)) {
            rolling.push_back(thrown);
            continue;
        }
        lacking |= 1 << thrown.color;
        if (in_air >> thrown.color & 1) queued.push_back(thrown);
    }
    return lacking;
}

void build_moves(const Problem& problem, Meter& meter, const State& state, int offer, const Variant& variant,
                 bool thorough, Shortage& shortage, Visitor<Move&> emit) {
    Builder(problem, meter, state, offer, variant, thorough, shortage, emit).run();
}

}  // namespace odd

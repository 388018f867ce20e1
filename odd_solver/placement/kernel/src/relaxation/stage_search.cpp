// The stages of the relaxation that change dice. Each lists the pools that it can leave, but for dominated ones.
#include "cover/gather.hpp"
#include "relaxation/relaxation.hpp"

namespace odd {
namespace {

constexpr size_t SEEN_SLOTS = 4096;
constexpr int NEVER = 9;

bool promotes(const Effect& effect) { return effect.kind != Effect::RAISE && effect.value == 6; }

bool any_minds_faces(std::span<const Source> sources) {
    return std::ranges::any_of(sources, [](const Source& source) { return source.effect->minds_faces(); });
}

// The least lift from a face to one of `faces`.
int distance(int from, int faces) {
    return from && faces >> (from - 1) ? std::countr_zero(unsigned(faces >> (from - 1))) : NEVER;
}

}  // namespace

// One promoter at work on one set of faces. It reaches the other hero's dice only through a joint trade.
struct Relaxation::Promotion {
    // Dice of one hero and suit that need the same lift, with the face that each must show to be promoted.
    struct Group {
        int seat, suit, lift, lifter;
        Bag dice;
        std::array<uint8_t, 7> target;
    };
    struct Choice {
        Die die;
        int target;
        bool lifted_first;    // by its owner, before it changes hands
        bool traded = false;  // for an H die, before it is promoted
    };
    size_t stage;
    Source source;
    std::vector<Group> groups;
    std::vector<Choice> choices;
};

// Raises all of a hero's low dice to her level. First she may trade for low dice of her partner, from `first_group` on.
void Relaxation::level(int seat, const Draft& draft, int first_group) {
    if (seat == p_.seats) return run_stage(0, draft);
    const int face = selection_->level(seat);
    {
        const Rewind changes(script_.changes);
        Draft next = draft;
        for (int suit = 0; suit < COLORS; ++suit)
            for (int low; (low = next.pool.bag(seat, suit).lowest()) < face;) {
                script_.changes.push_back({selection_->levellers[size_t(seat)], {seat, suit, low}, {seat, suit, face}});
                next.pool.remove(script_.changes.back().from), next.pool.add(script_.changes.back().to);
            }
        level(seat + 1, next, 0);
    }
    if (!face || p_.seats == 1 || selection_->level(1 - seat) || !limit_ || int(script_.trades.size()) >= most_trades_)
        return;
    Pool spendable = draft.pool;
    for (const Trade& made : script_.trades) spendable.remove(made.result());
    each_trade(p_.trade_size, spendable, ALL_GROUPS, 1, true, [&](Trade trade) {
        trade.seat = seat;
        const auto gains = [&](Die die) { return die.seat != seat && die.face < face; };
        const int group = trade.inputs[0].seat * COLORS + trade.inputs[0].suit;
        if (group < first_group || !trade.allowed() || std::ranges::none_of(trade, gains)) return;
        Draft next = draft;
        for (Die die : trade) next.pool.remove(die);
        next.pool.add(trade.result());
        script_.trades.push_back(trade);
        level(seat, next, group);
        script_.trades.pop_back();
    });
}

// Whether the prices leave any chance to beat the limit, if the stages from this one on add all that they can.
bool Relaxation::has_hope(size_t stage, const Draft& draft) {
    meter_.tick(3);
    Lanes hope = means(draft).worth;
    const int height = draft.lifts[0].height() + draft.lifts[1].height();
    if (height && stage == selection_->stages.size()) hope = hope.min(prices_.worth(draft.pool.merged(), height));
    hope = hope - selection_->cost;
    for (const Lanes& gain : std::span(selection_->hopes).subspan(stage))
        hope = (hope + gain).min(Lanes::all(Prices::PLENTY));
    return std::ranges::any_of(std::span(ranking_->entries).first(size_t(limit_)), [&](const Ranking::Entry& entry) {
        return entry.fallback >= limit_ && hope.affords(price(entry.mask));
    });
}

void Relaxation::run_stage(size_t stage, const Draft& draft) {
    if (!limit_) return;
    meter_.tick(3);
    const size_t stages = selection_->stages.size();
    if ((stage || !script_.trades.empty()) && greedy_) {
        // Different choices often leave the same pool.
        seen_.resize(SEEN_SLOTS);
        const uint64_t key = Key::of(draft, mix(stamp_ << 8 | stage, shortening_ ? script_.trades.size() : 0)).low;
        if (std::exchange(seen_[key % SEEN_SLOTS], key) == key) return;
    }
    if (stage == stages) return place(draft);

    if (!has_hope(stage, draft)) return;

    const Effect& effect = *selection_->stages[stage].effect;
    if (!promotes(effect)) return alter(stage, draft, 0, effect.most());
    if (!effect.same_face) return promote(stage, draft, effect.faces);
    // A leveller can bring any die to its face, so no other face does better.
    const int level = selection_->level(effect.seat);
    if (level && effect.faces >> (level - 1) & 1) return promote(stage, draft, 1 << (level - 1));
    promote(stage, draft, 0);
    for (int face = 1; face < 6; ++face)
        if (effect.faces >> (face - 1) & 1) promote(stage, draft, 1 << (face - 1));
}

void Relaxation::promote(size_t stage, const Draft& draft, int faces) {
    Promotion promotion{stage, selection_->stages[stage], {}, {}};
    const Effect& effect = *promotion.source.effect;
    const int level = selection_->level(effect.seat);
    const int seats = effect.colors >> H & 1 ? p_.seats : 1;
    for (int other = 0; other < seats; ++other) {
        const int seat = effect.seat ^ other, lifter = draft.lifts[size_t(effect.seat)].lanes ? effect.seat : seat;
        for (int lift = 0; lift <= draft.lifts[size_t(lifter)].height(); ++lift)
            for (int suit = 0; suit < COLORS; ++suit) {
                Promotion::Group group{seat, suit, lift, lifter, {}, {}};
                const Bag bag = effect.colors >> suit & 1 ? draft.pool.bag(seat, suit) : Bag{};
                for (int face = bag.lowest(); face <= 6; face = bag.lowest(face + 1)) {
                    const bool levelled = distance(level, faces) < distance(face, faces) &&
                                          (lifter == effect.seat || !distance(level, faces));
                    const int start = levelled ? level : face;
                    const Die die{seat, suit, face};
                    if (distance(start, faces) != lift || effect.result(die) == die) continue;
                    group.dice.add(face, bag.count(face)), group.target[size_t(face)] = uint8_t(start + lift);
                }
                if (group.dice.bits) promotion.groups.push_back(group);
            }
    }
    promote_group(promotion, 0, draft, effect.most(), false);
}

// Takes the lowest dice of a group, any number of them. `passed_over` says that a die was left which gains for free.
void Relaxation::promote_group(Promotion& promotion, size_t index, const Draft& draft, int room, bool passed_over) {
    if (index == promotion.groups.size() || !room) {
        // With two heroes, a die that is passed over may still be needed to trade for one of the partner's.
        if (!(room && passed_over && greedy_ && p_.seats == 1)) promote_by_trade(promotion, 0, draft);
        return;
    }
    const Effect& effect = *promotion.source.effect;
    Promotion::Group& group = promotion.groups[index];
    if (const int face = group.dice.lowest(); face <= 6) {
        Draft next = draft;
        if (next.lifts[size_t(group.lifter)].spend(group.lift, {Bag::up_to(group.lift)})) {
            promotion.choices.push_back({{group.seat, group.suit, face},
                                         group.target[size_t(face)],
                                         group.lift && group.lifter != effect.seat});
            next.pool.remove(promotion.choices.back().die), group.dice.remove(face);
            promote_group(promotion, index, next, room - 1, passed_over);
            group.dice.add(face), promotion.choices.pop_back();
        }
        passed_over |= !group.lift && (effect.kind == Effect::SET || effect.color == group.suit);
    }
    promote_group(promotion, index + 1, draft, room, passed_over);
}

// `draft` lacks the chosen dice. Any of them from `first` on may be traded for an H die first; the partner's must be.
void Relaxation::promote_by_trade(Promotion& promotion, size_t first, const Draft& draft) {
    const Effect& effect = *promotion.source.effect;
    auto& choices = promotion.choices;
    const auto stranded = [&](const Promotion::Choice& choice) {
        return choice.die.seat != effect.seat && !choice.traded;
    };
    if (std::ranges::none_of(choices, stranded)) finish_promotion(promotion, draft);
    if (!limit_ || !(effect.colors >> H & 1) || int(script_.trades.size()) >= most_trades_) return;
    if (effect.kind == Effect::SET && first < choices.size()) {
        // At best every further die becomes an H6 for nothing.
        Draft dream = draft;
        for (size_t index = 0; index < choices.size(); ++index)
            dream.pool.add(
                Die{effect.seat, index >= first || choices[index].traded ? int{H} : int{choices[index].die.suit}, 6});
        if (!has_hope(promotion.stage + 1, dream)) return;
    }

    const bool monotone = !any_minds_faces(std::span(selection_->stages).subspan(promotion.stage + 1));
    for (size_t index = first; index < choices.size(); ++index) {
        const bool foreign = stranded(choices[index]);
        const Die die =
            choices[index].lifted_first ? choices[index].die.showing(choices[index].target) : choices[index].die;
        if (!foreign &&
            (effect.kind != Effect::SET || die.suit == H || (index > first && choices[index - 1].die == die)))
            continue;
        each_trade(p_.trade_size - 1, draft.pool, ALL_GROUPS, die.face, monotone, [&](Trade trade) {
            meter_.tick(2);
            if (!foreign && trade.result().face == 6) return;  // Then it can as well be traded afterwards.
            Draft next = draft;
            for (Die partner : trade) next.pool.remove(partner);
            trade.add(die), trade.seat = effect.seat;
            if (!trade.allowed()) return;
            script_.trades.push_back(trade), choices[index].traded = true;
            promote_by_trade(promotion, index + 1, next);
            script_.trades.pop_back(), choices[index].traded = false;
        });
        if (foreign) break;
    }
}

void Relaxation::finish_promotion(const Promotion& promotion, Draft draft) {
    const Effect& effect = *promotion.source.effect;
    const int level = selection_->level(effect.seat);
    const Rewind changes(script_.changes);
    const Rewind lifts(script_.lifts);
    for (const Promotion::Choice& choice : promotion.choices) {
        Die die = choice.die;
        if (choice.lifted_first)
            script_.lifts.push_back({die, choice.target - die.face}), die = die.showing(choice.target);
        if (choice.traded) die = {effect.seat, H, die.face};
        if (level && (die.face > choice.target || (die.face < level && level <= choice.target))) {
            script_.changes.push_back({selection_->levellers[size_t(effect.seat)], die, die.showing(level)});
            die = die.showing(level);
        }
        if (die.face < choice.target) script_.lifts.push_back({die, choice.target - die.face});
        script_.changes.push_back({promotion.source, die.showing(choice.target), effect.result(die)});
        draft.pool.add(effect.result(die));
    }
    run_stage(promotion.stage + 1, draft);
}

// Applies a stage to up to `room` more coloured dice, of `kind` or a later one. High faces come first, so that no die
// is raised twice.
void Relaxation::alter(size_t stage, const Draft& draft, int kind, int room) {
    const Source source = selection_->stages[stage];
    for (; room && limit_ && kind < 18; ++kind) {
        const Die die{source.effect->seat, kind / 6, 6 - kind % 6}, made = source.effect->result(die);
        if (!source.effect->matches(die) || !draft.pool.count(die) || made == die) continue;
        Draft next = draft;
        next.pool.remove(die), next.pool.add(made);
        script_.changes.push_back({source, die, made});
        alter(stage, next, kind, room - 1);
        script_.changes.pop_back();
    }
    run_stage(stage + 1, draft);
}

}  // namespace odd

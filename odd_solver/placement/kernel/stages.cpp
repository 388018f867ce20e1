// The stages of the relaxation that change dice. Each lists the hands that it can leave, but for dominated ones.
#include "gather.hpp"
#include "relaxation.hpp"

namespace odd {
namespace {

constexpr size_t SEEN_SLOTS = 4096;

void turn(Hand& hand, Die from, Die to) {
    hand[from.suit].remove(from.face), hand[to.suit].add(to.face);
}

}  // namespace

// One promoter at work on one set of faces.
struct Relaxation::Promotion {
    struct Choice {
        Die die;
        int target;
        bool traded = false;  // for an H die, before it is promoted
    };
    size_t stage;
    Source source;
    std::vector<Group> groups;
    std::vector<Choice> choices;
};

void Relaxation::level(Draft& draft) {
    if (selection_->levellers.empty()) return;
    const Source source = selection_->levellers[0];
    for (int suit = 0; suit < COLORS; ++suit)
        for (int face; (face = draft.hand[size_t(suit)].lowest()) < source.effect->value;) {
            script_.changes.push_back({source, {0, suit, face}, {0, suit, source.effect->value}});
            turn(draft.hand, script_.changes.back().from, script_.changes.back().to);
        }
}

void Relaxation::run_stage(size_t stage, const Draft& draft) {
    if (!limit_) return;
    meter_.tick(2);
    const size_t promoters = selection_->promoters.size(), stages = promoters + selection_->blackeners.size();
    if (stage && greedy_) {
        // Different choices often leave the same hand.
        if (seen_.empty()) seen_.resize(SEEN_SLOTS);
        uint64_t key = mix(mix(stamp_ << 8 | stage, draft.lifts.lanes), shortening_ ? script_.trades.size() : 0);
        for (int suit = 0; suit < COLORS; ++suit) key = mix(key, draft.hand[size_t(suit)].bits);
        if (std::exchange(seen_[key % SEEN_SLOTS], key) == key) return;
    }
    if (stage == stages) return place(draft);

    Lanes hope = means(draft).worth - selection_->cost;
    for (size_t later = stage; later < stages; ++later)
        hope = (hope + selection_->hopes[later]).min(Lanes::all(Prices::PLENTY));
    bool hopeful = false;
    for (const Ranking::Entry& entry : std::span(ranking_->entries).first(size_t(limit_)))
        if ((hopeful = entry.fallback >= limit_ && hope.affords(price(entry.mask)))) break;
    if (!hopeful) return;

    if (stage >= promoters) return blacken(stage, draft, 0, selection_->blackeners[stage - promoters].effect->most());
    const Effect& effect = *selection_->promoters[stage].effect;
    if (!effect.same_face) return promote(stage, draft, effect.faces);
    // A leveller can bring any die to its face, so no other face does better.
    const int level = selection_->levellers.empty() ? 0 : 1 << (selection_->levellers[0].effect->value - 1);
    if (effect.faces & level) return promote(stage, draft, level);
    promote(stage, draft, 0);
    for (int face = 1; face < 6; ++face)
        if (effect.faces >> (face - 1) & 1) promote(stage, draft, 1 << (face - 1));
}

void Relaxation::promote(size_t stage, const Draft& draft, int faces) {
    Promotion promotion{stage, selection_->promoters[stage], {}, {}};
    const Effect& effect = *promotion.source.effect;
    const int level = selection_->levellers.empty() ? 7 : selection_->levellers[0].effect->value;
    for (int lift = 0; lift <= draft.lifts.height(); ++lift)
        for (int suit = 0; suit < COLORS; ++suit) {
            Group group{suit, lift, {}, {}};
            const Bag bag = effect.colors >> suit & 1 ? draft.hand[size_t(suit)] : Bag{};
            for (int face = bag.lowest(); face <= 6; face = bag.lowest(face + 1)) {
                // The least lift to a wanted face, from this one or from the leveller's.
                const auto distance = [&](int from) { return from <= 6 && faces >> (from - 1) ? std::countr_zero(unsigned(faces >> (from - 1))) : 9; };
                const int start = distance(level) < distance(face) ? level : face;
                if (distance(start) != lift || effect.result({0, suit, face}) == Die{0, suit, face}) continue;
                group.dice.add(face, bag.count(face)), group.target[size_t(face)] = uint8_t(start + lift);
            }
            if (group.dice.bits) promotion.groups.push_back(group);
        }
    promote_group(promotion, 0, draft, effect.most(), false);
}

// Takes the lowest dice of a group, any number of them. `passed_over` says that a die was left which gains for free.
void Relaxation::promote_group(Promotion& promotion, size_t index, const Draft& draft, int room, bool passed_over) {
    if (index == promotion.groups.size() || !room) {
        if (!(room && passed_over && greedy_)) promote_by_trade(promotion, 0, draft);
        return;
    }
    const Effect& effect = *promotion.source.effect;
    Group& group = promotion.groups[index];
    if (const int face = group.dice.lowest(); face <= 6) {
        Draft next = draft;
        if (!group.lift || next.lifts.spend(group.lift, {Bag::up_to(group.lift)})) {
            next.hand[size_t(group.suit)].remove(face);
            promotion.choices.push_back({{0, group.suit, face}, group.target[size_t(face)]});
            group.dice.remove(face);
            promote_group(promotion, index, next, room - 1, passed_over);
            group.dice.add(face), promotion.choices.pop_back();
        }
        passed_over |= !group.lift && (effect.kind == Effect::SET || effect.color == group.suit);
    }
    promote_group(promotion, index + 1, draft, room, passed_over);
}

// `draft` lacks the chosen dice. Any of them from `first` on may be traded first, which makes an H6 of it.
void Relaxation::promote_by_trade(Promotion& promotion, size_t first, const Draft& draft) {
    if (!limit_) return;
    const Effect& effect = *promotion.source.effect;
    {
        const Rewind changes(script_.changes);
        const Rewind lifts(script_.lifts);
        Draft next = draft;
        for (const Promotion::Choice& choice : promotion.choices) {
            Die die = choice.traded ? Die{0, H, choice.die.face} : choice.die;
            if (!selection_->levellers.empty()) {
                const Source leveller = selection_->levellers[0];
                const int level = leveller.effect->value;
                if (die.face > choice.target || (die.face < level && level <= choice.target))
                    script_.changes.push_back({leveller, die, die.showing(level)}), die = die.showing(level);
            }
            if (die.face < choice.target) script_.lifts.push_back({die, choice.target - die.face});
            script_.changes.push_back({promotion.source, die.showing(choice.target), effect.result(die)});
            next.hand[effect.result(die).suit].add(6);
        }
        run_stage(promotion.stage + 1, next);
    }
    if (effect.kind != Effect::SET || !(effect.colors >> H & 1) || int(script_.trades.size()) >= most_trades_) return;

    const auto later = std::span(selection_->promoters).subspan(promotion.stage + 1);
    const bool monotone = std::ranges::none_of(later, [](const Source& source) { return source.effect->minds_faces(); });
    Pool pool;
    pool.hands[0] = draft.hand;
    for (size_t index = first; index < promotion.choices.size(); ++index) {
        const Die die = promotion.choices[index].die;
        if (die.suit == H || (index > first && promotion.choices[index - 1].die == die)) continue;
        each_trade(p_.trade_size - 1, pool, ALL_GROUPS, die.face, monotone, [&](Trade trade) {
            if (trade.result().face == 6) return;  // Then it can as well be traded afterwards.
            Draft next = draft;
            for (Die partner : trade) next.hand[partner.suit].remove(partner.face);
            trade.add(die);
            script_.trades.push_back(trade), promotion.choices[index].traded = true;
            promote_by_trade(promotion, index + 1, next);
            script_.trades.pop_back(), promotion.choices[index].traded = false;
        });
    }
}

// Turns up to `room` more dice, of `kind` or a later one, into H dice.
void Relaxation::blacken(size_t stage, const Draft& draft, int kind, int room) {
    const Source source = selection_->blackeners[stage - selection_->promoters.size()];
    for (; room && limit_ && kind < 18; ++kind) {
        const Die die{0, kind / 6, 6 - kind % 6};
        if (!source.effect->matches(die) || !draft.hand[die.suit].count(die.face)) continue;
        Draft next = draft;
        turn(next.hand, die, source.effect->result(die));
        script_.changes.push_back({source, die, source.effect->result(die)});
        blacken(stage, next, kind, room - 1);
        script_.changes.pop_back();
    }
    run_stage(stage + 1, draft);
}

}  // namespace odd

#include "relaxation/skill_set_cache.hpp"

#include <numeric>
#include <tuple>

namespace odd {
namespace {

constexpr size_t MOST_SELECTIONS = 2048, MOST_USES = 12;
constexpr int MOST_LIFTS = 40;

enum class Stage { GRANT, LEVEL, NUDGE, PROMOTE, BLACKEN, LIFT, NONE };

// The stage that holds all that an effect can do. Effects with none are left to the search over actual moves.
Stage stage_of(const Effect& e) {
    if (e.kind == Effect::GAIN || e.kind == Effect::PREVENT) return Stage::GRANT;
    if (!e.picks() || e.every || e.least || e.copies > 1) return Stage::NONE;
    if (e.kind == Effect::RAISE && !(e.colors >> H & 1))
        return e.most() <= 2 && !e.minds_faces() ? Stage::NUDGE : Stage::NONE;
    if (e.kind == Effect::RAISE)
        return e.value == 1 && !e.same_face && e.most() <= MOST_LIFTS ? Stage::LIFT : Stage::NONE;
    if (e.kind == Effect::SET && e.value == 6) return (e.colors & COLORED) == COLORED ? Stage::PROMOTE : Stage::NONE;
    if (e.kind == Effect::SET)
        return !e.count && e.colors == ALL_COLORS && !e.minds_faces() ? Stage::LEVEL : Stage::NONE;
    if (e.kind != Effect::CONVERT || e.color < 0 || e.same_face) return Stage::NONE;
    if (e.value == 6)
        return e.colors == ALL_COLORS && (e.faces == ALL_FACES || e.faces < 32) ? Stage::PROMOTE : Stage::NONE;
    return !e.value && e.color == H && !e.minds_faces() ? Stage::BLACKEN : Stage::NONE;
}

bool stages_fit(const Variant& variant) {
    return !variant.any([](const Effect& effect) { return stage_of(effect) == Stage::NONE; });
}

bool order_is_safe(const Selection& selection) {
    int promoters = 0, choosy = 0, converting = 0;
    bool several_faces = false, nudges = false;
    for (const Source& source : selection.stages) {
        const Effect& effect = *source.effect;
        nudges |= stage_of(effect) == Stage::NUDGE;
        if (stage_of(effect) != Stage::PROMOTE) continue;
        ++promoters, converting += effect.kind == Effect::CONVERT && effect.faces == ALL_FACES;
        if (!effect.minds_faces()) continue;
        ++choosy, several_faces |= !effect.same_face && !std::has_single_bit(unsigned(effect.faces));
        if (selection.level(1 - effect.seat) || (selection.lifts[0].lanes && selection.lifts[1].lanes)) return false;
        const int level = selection.level(effect.seat);
        const bool wants_lower = level && !(effect.faces >> (level - 1) & 1) && effect.faces & ((1 << (level - 1)) - 1);
        if (wants_lower || (level && nudges && !effect.same_face)) return false;
    }
    return (choosy < 2 || !several_faces) && (!converting || promoters == 1);
}

}  // namespace

Menus::Menus(const Problem& problem, Meter& meter, size_t memory)
    : hardest_first(problem.offers.size()), p_(problem), meter_(meter), memory_(memory) {
    std::iota(hardest_first.begin(), hardest_first.end(), 0);
    std::ranges::stable_sort(hardest_first, {}, [&](int index) {
        const Offer& offer = p_.offers[size_t(index)];
        const bool fits =
            std::ranges::all_of(offer.variants, [](const Variant& v) { return v.rolls() || stages_fit(v); });
        return std::tuple(fits, offer.monotone, !offer.costs_pips(), -offer.cost);
    });
}

Selection Menus::staged(std::vector<Selection::Use> uses) const {
    const Prices& prices = Prices::of(p_.trade_size);
    Selection s;
    s.uses = std::move(uses);
    uint32_t used = 0;
    BySeat<std::vector<int>> lifts;
    for (int use = 0; use < int(s.uses.size()); ++use) {
        const Offer& offer = p_.offers[size_t(s.uses[size_t(use)].offer)];
        p_.charge(used, s.tally, offer);
        const Demand payment{offer.costs_pips() ? offer.cost : 1,
                             1 << offer.cost_color,
                             offer.costs_pips(),
                             true,
                             false,
                             Demand::PAYMENT,
                             use,
                             offer.seat};
        s.payments.insert(s.payments.end(), size_t(offer.costs_pips() ? 1 : offer.cost), payment);
        s.cost = s.cost + prices.cost(offer);
        for (const Effect& effect : s.uses[size_t(use)].variant->effects) {
            const Stage stage = stage_of(effect);
            for (Die die : effect.gains) s.gains.add(die);
            s.tally.prevented_damage += effect.damage, s.tally.prevented_time += effect.time;
            const size_t seat = size_t(effect.seat);
            if (stage == Stage::LEVEL && s.level(effect.seat))
                s.safe &= s.level(effect.seat) == effect.value;
            else if (stage == Stage::LEVEL)
                s.levellers[seat] = {use, &effect};
            if (stage >= Stage::NUDGE && stage <= Stage::BLACKEN) s.stages.push_back({use, &effect});
            if (stage == Stage::LIFT) {
                s.lifters.push_back({use, &effect});
                lifts[seat].push_back(effect.most()), s.liftable[seat] |= effect.colors;
            }
        }
    }
    s.lifts = {Lifts::of(lifts[0]), Lifts::of(lifts[1])};
    std::ranges::stable_sort(s.payments, {}, [](const Demand& demand) { return demand.wide; });
    // Promoters that want certain faces go first, so that the others can simply take the lowest dice.
    std::ranges::stable_sort(s.stages, {}, [](const Source& source) {
        return std::tuple(stage_of(*source.effect), !source.effect->minds_faces(), source.effect->kind == Effect::SET);
    });
    for (const Source& source : s.stages) s.hopes.push_back(prices.gain(*source.effect));
    s.safe &= order_is_safe(s) && (!s.level(0) || !s.level(1) || s.level(0) == s.level(1));
    return s;
}

Menu Menus::list(const State& state) const {
    Menu menu;
    std::vector<Selection::Use> uses;
    const auto extend = [&](auto& self, size_t index, const State& now, bool dominated, size_t first_variant) -> void {
        if (menu.selections.size() == MOST_SELECTIONS || uses.size() > MOST_USES) return void(menu.complete = false);
        if (index == p_.offers.size()) {
            meter_.tick(10 + 10 * uses.size());
            Selection selection = staged(uses);
            selection.dominated = dominated && !uses.empty();
            int gains = 0;
            for (Bag bag : selection.gains.merged()) gains += bag.size();
            if (gains > 24 || selection.lifts[0].total() + selection.lifts[1].total() > 4 * MOST_LIFTS)
                return void(menu.complete = false);
            menu.complete &= selection.safe;
            return menu.selections.push_back(std::move(selection));
        }
        const Offer& offer = p_.offers[index];
        const bool available = p_.available(now, offer);
        const auto usable = [](const Variant& variant) { return !variant.rolls() && stages_fit(variant); };
        const bool free = available && !offer.potion && !offer.cost && !p_.time_per_skill;
        self(self, index + 1, now, dominated || (free && std::ranges::any_of(offer.variants, usable)), 0);
        for (size_t number = first_variant; available && number < offer.variants.size(); ++number) {
            const Variant& variant = offer.variants[number];
            menu.complete &= variant.rolls() || usable(variant);
            if (!usable(variant)) continue;
            State after = now;
            p_.charge(after.used, after.tally, offer);
            uses.push_back({int(index), &variant});
            self(self, index, after, dominated, number);  // A potion may be drunk again.
            uses.pop_back();
        }
    };
    extend(extend, 0, state, false, 0);
    std::stable_sort(menu.selections.begin() + 1, menu.selections.end(), [](const Selection& a, const Selection& b) {
        return std::pair(a.tally.spent_tokens, b.uses.size()) < std::pair(b.tally.spent_tokens, a.uses.size());
    });
    return menu;
}

const Menu& Menus::at(const State& state) {
    const uint64_t key = uint64_t(state.tally.spent_tokens) << 32 | state.used;
    if (last_ && key == last_key_) return *last_;
    auto found = menus_.find(key);
    if (found == menus_.end()) {
        if (held_ > memory_) menus_.clear(), held_ = 0, last_ = nullptr;
        found = menus_.emplace(key, list(state)).first;
        held_ += found->second.selections.capacity() * (sizeof(Selection) + 512);
    }
    last_key_ = key;
    return *(last_ = &found->second);
}

}  // namespace odd

#include "relaxation/skill_set_cache.hpp"

#include <tuple>

#include "cover/dual_bounds.hpp"

namespace odd {

namespace {

constexpr size_t MAX_SETS = 4096, MAX_USES = 12;
// These keep the packed counts of the cover search from overflowing.
constexpr int MAX_GAINS = 24, MAX_PIPS_PER_EFFECT = 40, MAX_PIPS = 160;

// How the relaxation models an effect, in the order of `SkillSet`. An effect that it cannot model is left to the search
// over actual moves.
enum class Model { GRANT, LEVEL, RAISE_PLAIN, PROMOTE, MAKE_HEROIC, BUDGET, NONE };

Model choose_model(const Effect& effect) {
    const auto only_if = [&](bool condition, Model model) {
        return condition && !effect.every && !effect.min_dice && effect.copies == 1 ? model : Model::NONE;
    };
    const bool any_face = !effect.filters_faces(), any_color = effect.colors == ALL_COLORS;
    switch (effect.kind) {
        case Effect::GAIN:
        case Effect::PREVENT:
            return Model::GRANT;
        case Effect::ROLL:
        case Effect::REROLL:
            return Model::NONE;
        case Effect::RAISE:
            if (!(effect.colors >> H & 1)) return only_if(effect.max_dice <= 2 && any_face, Model::RAISE_PLAIN);
            return only_if(effect.raise_by == 1 && !effect.same_face && effect.max_dice <= MAX_PIPS_PER_EFFECT,
                           Model::BUDGET);
        case Effect::SET:
            if (effect.new_face == 6) return only_if((effect.colors & PLAIN_COLORS) == PLAIN_COLORS, Model::PROMOTE);
            return only_if(!effect.has_max_dice() && any_color && any_face, Model::LEVEL);
        case Effect::CONVERT:
            if (effect.new_color == Effect::SAME_COLOR || effect.same_face) return Model::NONE;
            if (effect.new_face == 6) return only_if(any_color && (any_face || !(effect.faces >> 5)), Model::PROMOTE);
            return only_if(!effect.overwrites_face() && effect.new_color == H && any_face, Model::MAKE_HEROIC);
    }
    fail_on_unknown_kind();
}

// Promoters that take only certain faces can gain from an order other than the fixed one. This recognises the cases in
// which they cannot.
bool is_order_safe(const SkillSet& set) {
    int promoters = 0, filtering = 0, exchanging = 0;
    bool several_faces = false;

    for (const auto& [use, effect] : set.stages) {
        if (choose_model(*effect) != Model::PROMOTE) continue;
        ++promoters;
        exchanging += effect->exchanges_dice() && effect->faces == ALL_FACES;
        if (!effect->filters_faces()) continue;
        ++filtering;
        several_faces |= !effect->same_face && !std::has_single_bit(unsigned(effect->faces));

        const int level = set.level(effect->seat);
        const bool wants_lower =
            level && !(effect->faces >> (level - 1) & 1) && effect->faces & ((1 << (level - 1)) - 1);
        if (wants_lower) return false;
    }
    const bool levels_agree = !set.level(0) || !set.level(1) || set.level(0) == set.level(1);
    return levels_agree && (filtering < 2 || !several_faces) && (!exchanging || promoters == 1);
}

}  // namespace

bool can_relax(const Variant& variant) {
    return variant.all([](const Effect& effect) { return choose_model(effect) != Model::NONE; });
}

SkillSetCache::SkillSetCache(const Problem& problem, SearchLimits& limits, size_t max_bytes)
    : problem_(problem), limits_(limits), max_bytes_(max_bytes) {
    for (const Skill& skill : problem.skills)
        for (const Variant& variant : skill.variants)
            for (const Effect& effect : variant.effects)
                if (effect.picks_dice())
                    gains_.emplace(&effect, DualBounds::for_trade_size(problem.trade_size).bound_gain(effect));
}

SkillSet SkillSetCache::build_set(std::vector<SkillSet::Use> uses) const {
    const DualBounds& prices = DualBounds::for_trade_size(problem_.trade_size);
    SkillSet set;
    set.uses = std::move(uses);

    set.payments.reserve(2 * set.uses.size());
    BySeat<std::vector<int>> budgeted_dice;
    for (int use = 0; use < int(set.uses.size()); ++use) {
        const Skill& skill = problem_.skills[set.uses[use].skill];
        problem_.charge(set.used, set.tally, skill);
        const bool pips = skill.costs_pips();
        const Demand payment{.need = pips ? skill.cost : 1,
                             .colors = 1 << skill.cost_color,
                             .wide = pips,
                             .takes_heroic = true,
                             .armor = false,
                             .role = Demand::PAYMENT,
                             .owner = use,
                             .seat = skill.seat};
        set.payments.insert(set.payments.end(), pips ? 1 : skill.cost, payment);
        set.payments_price = set.payments_price + prices.price_cost(skill);
        for (const Effect& effect : set.uses[use].variant->effects) {
            switch (choose_model(effect)) {
                case Model::GRANT:
                    for (Die die : effect.gains) set.gains.add(die);
                    set.tally.prevented_damage += effect.prevented_damage;
                    set.tally.prevented_time += effect.prevented_time;
                    break;
                case Model::LEVEL:
                    if (!set.level(effect.seat)) set.levellers[effect.seat] = {use, &effect};
                    set.order_is_safe &= set.level(effect.seat) == effect.new_face;
                    break;
                case Model::RAISE_PLAIN:
                case Model::PROMOTE:
                case Model::MAKE_HEROIC:
                    set.stages.push_back({use, &effect});
                    break;
                case Model::BUDGET:
                    set.budgeted.push_back({use, &effect});
                    budgeted_dice[effect.seat].push_back(effect.max_dice);
                    set.raisable_colors[effect.seat] |= effect.colors;
                    break;
                case Model::NONE:
                    break;
            }
        }
    }
    for (int seat : {0, 1}) set.budgets[seat] = PipBudget::from_effects(std::move(budgeted_dice[seat]));
    // Promoters that want certain faces go first, so that the others can simply take the lowest dice.
    std::ranges::stable_sort(set.stages, {}, [](const UsedEffect& stage) {
        return std::tuple(choose_model(*stage.effect), !stage.effect->filters_faces(), stage.effect->turns_dice());
    });
    for (const UsedEffect& stage : set.stages) set.stage_gains.push_back(&gains_.at(stage.effect));
    set.order_is_safe &= is_order_safe(set);
    return set;
}

std::optional<SkillSet> SkillSetCache::build_set_that_fits(std::vector<SkillSet::Use> uses) const {
    if (uses.size() > MAX_USES) return std::nullopt;
    SkillSet set = build_set(std::move(uses));
    int gains = 0;
    for (FaceCounts dice : set.gains.merge_seats()) gains += dice.size();
    if (gains > MAX_GAINS || set.budgets.total() > MAX_PIPS) return std::nullopt;
    return set;
}

SkillSetList SkillSetCache::list_sets(const State& state, SetScope scope) const {
    SkillSetList list;
    std::vector<SkillSet::Use> uses;
    const auto add_set = [&] {
        limits_.tick(10 + 10 * uses.size());
        std::optional<SkillSet> set = build_set_that_fits(uses);
        list.complete &= set.has_value();
        if (set) list.sets.push_back(std::move(*set));
    };
    // Decides on the skills from `index` on. A potion may be drunk again, with its variants in increasing order.
    const auto extend = [&](auto& self, size_t index, const State& now, size_t first_variant) -> void {
        if (list.sets.size() == MAX_SETS || uses.size() > MAX_USES) {
            list.complete = false;
            return;
        }
        if (index == problem_.skills.size()) return uses.empty() ? void() : add_set();
        const Skill& skill = problem_.skills[index];
        const bool available = problem_.is_available(now, skill);
        const bool free = available && !skill.potion && !skill.cost && !skill.time &&
                          !(skill.prevents && problem_.prevention_may_hurt());
        if (scope == SetScope::ALL || !free || std::ranges::none_of(skill.variants, can_relax))
            self(self, index + 1, now, 0);
        for (size_t number = first_variant; available && number < skill.variants.size(); ++number) {
            const Variant& variant = skill.variants[number];
            if (!can_relax(variant)) {
                list.complete &= variant.rolls();
                continue;
            }
            State after = now;
            problem_.charge(after.used, after.tally, skill);
            uses.push_back({int(index), &variant});
            self(self, index, after, number);
            uses.pop_back();
        }
    };
    add_set();
    extend(extend, 0, state, 0);
    std::stable_sort(list.sets.begin() + 1, list.sets.end(), [](const SkillSet& a, const SkillSet& b) {
        return std::pair(a.tally.spent_tokens, b.uses.size()) < std::pair(b.tally.spent_tokens, a.uses.size());
    });
    return list;
}

const SkillSetList& SkillSetCache::get(const State& state, SetScope scope) {
    const uint64_t key = uint64_t(scope) << 48 | uint64_t(state.tally.spent_tokens) << 32 | state.used;
    if (last_list_ && key == last_key_) return *last_list_;
    last_list_ = nullptr;
    auto found = lists_.find(key);
    if (found == lists_.end()) {
        if (cached_bytes_ > max_bytes_) {
            lists_.clear();
            cached_bytes_ = 0;
        }
        found = lists_.emplace(key, list_sets(state, scope)).first;
        cached_bytes_ += found->second.sets.capacity() * (sizeof(SkillSet) + 512);
    }
    last_key_ = key;
    last_list_ = &found->second;
    return *last_list_;
}

}  // namespace odd

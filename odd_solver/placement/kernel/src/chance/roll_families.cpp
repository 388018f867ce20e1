#include "chance/roll_families.hpp"

#include "chance/supply_rules.hpp"
#include "relaxation/skill_set_cache.hpp"

namespace odd {

namespace {

// Beyond these there would be too many families to be of use.
constexpr int MAX_REROLLED = 16;
constexpr size_t MAX_OPTIONAL_DICE = 4;

}  // namespace

RollFamilies::RollFamilies(const Problem& problem, const Node& node, const Skill& skill, const Variant& variant)
    : problem_(problem),
      skill_(skill),
      variant_(variant),
      exhaustible_colors_(problem.rolling_costs_time ? find_exhaustible_colors(problem, node.state, variant) : 0),
      charged_{node.state, node.debts, node.is_real() ? Game::RELAXED : node.game} {
    problem.charge(charged_.state.used, charged_.state.tally, skill);
    order_ = problem.find_face_order(charged_.state);
    if (variant.effects[0].rerolls()) reroll_ = &variant.effects[0];
    const auto rolls_new_dice = [](const Effect& effect) { return !effect.new_dice.empty(); };
    if (!std::ranges::all_of(std::span(variant.effects).subspan(reroll_ ? 1 : 0), rolls_new_dice) ||
        !can_postpone_other_moves())
        return;
    if (reroll_) count_rerollable_dice();
    known_ = max_rerolled_ <= MAX_REROLLED;
}

bool RollFamilies::can_postpone_other_moves() const {
    if (problem_.max_gain_from_harm() > 0) return false;
    if (problem_.rolling_costs_time) {
        // A die that is rolled only if another is discarded could cost less time than any fixed choice of dice.
        const auto discards = [](const auto& landings) { return std::ranges::count(landings, 0, &Landing::face) > 0; };
        if (variant_.list_new_dice().size() > MAX_OPTIONAL_DICE ||
            std::ranges::any_of(problem_.skill_landings, discards))
            return false;
    }
    // Played after the roll, an effect on every die would take the rolled dice too.
    return !problem_.any_available(charged_.state, [](const Skill& skill) {
        return std::ranges::any_of(
            skill.variants, [](const Variant& variant) { return !variant.rolls() && variant.takes_every_die(); });
    });
}

void RollFamilies::count_rerollable_dice() {
    const State& state = charged_.state;
    const bool takes_heroic = reroll_->colors >> H & 1;
    // A trade makes an H die that shows the face of one of the dice that were given up, whoever held it.
    state.pool.for_each_distinct([&](Die die) {
        if (die.seat == reroll_->seat && reroll_->matches(die))
            matching_[die.suit].add(die.face, state.pool.count(die));
        if (die.suit <= H && reroll_->faces >> (die.face - 1) & 1) max_rerolled_ += state.pool.count(die);
    });
    made_colors_ = takes_heroic << H;
    for (const Skill& skill : problem_.skills) {
        // The skill in hand counts too if it is a potion, which may have been drunk before for another of its variants.
        if (!problem_.is_available(state, skill)) continue;
        for (const Variant& variant : skill.variants)
            if (!variant.rolls())
                for (const Effect& effect : variant.effects)
                    add_dice_made_by(effect, skill.potion ? problem_.table.tokens : 1);
    }
    made_colors_ &= reroll_->colors;
    max_rerolled_ = std::min(max_rerolled_, reroll_->max_dice);
    if (made_colors_) return;
    int matching = 0;
    for (FaceCounts dice : matching_) matching += dice.size();
    max_rerolled_ = std::min(max_rerolled_, matching);
}

void RollFamilies::add_dice_made_by(const Effect& effect, int uses) {
    const int faces = reroll_->faces;
    const auto is_taken = [&](int face) { return bool(faces >> (face - 1) & 1); };
    for (Die die : effect.gains) {
        if (die.suit > H || !is_taken(die.face)) continue;
        max_rerolled_ += uses;
        if (die.seat == reroll_->seat) made_colors_ |= 1 << die.suit;
    }
    if (!effect.picks_dice()) return;
    for (int color = 0; color < COLORS; ++color)
        for (int face = 1; face <= 6; ++face) {
            const Die old{effect.seat, color, face}, made = effect.transform(old);
            if (!effect.matches(old) || !is_taken(made.face)) continue;
            const bool adds_dice = !is_taken(face) || effect.copies > 1;
            if (adds_dice) max_rerolled_ += Effect::ANY_NUMBER;
            // An effect that must pick some die may need the very one that is to be rerolled.
            if (adds_dice || made.suit != color || effect.min_dice) made_colors_ |= 1 << made.suit;
        }
}

bool RollFamilies::may_have_member(const RollFamily& family) const {
    for (int color = 0; color < COLORS; ++color)
        if (family.rerolled[color] > matching_[color].size() && !(made_colors_ >> color & 1)) return false;
    return family.count_rerolled() <= max_rerolled_ && !(family.lacking_colors & ~exhaustible_colors_);
}

std::vector<RollFamily> RollFamilies::list() const {
    std::vector<RollFamily> families{{{}, {}}};
    for (int color = 0; reroll_ && color < COLORS; ++color)
        for (size_t index = 0; index < families.size(); ++index) {
            RollFamily larger = families[index];
            ++larger.rerolled[color];
            larger.rolling.push_back({reroll_->seat, color, 0});
            if (may_have_member(larger)) families.push_back(std::move(larger));
        }
    // Few trades and many rerolls are usually best.
    std::ranges::stable_sort(families, {}, [&](const RollFamily& family) {
        return std::pair(std::max(0, family.rerolled[H] - matching_[H].size()), -family.count_rerolled());
    });
    for (const PendingDie& die : variant_.list_new_dice())
        for (size_t index = 0, size = families.size(); index < size; ++index) {
            if (exhaustible_colors_ >> die.color & 1) {
                RollFamily lacking = families[index];
                lacking.lacking_colors |= 1 << die.color;
                families.push_back(std::move(lacking));
            }
            families[index].rolling.push_back(die);
        }
    std::erase_if(families, [](const RollFamily& family) { return family.rolling.empty(); });
    for (RollFamily& family : families) std::ranges::sort(family.rolling);
    return families;
}

bool RollFamilies::is_dominated(const RollFamily& family) const {
    if (!reroll_ || !order_.is_total() || family.count_rerolled() >= max_rerolled_) return false;
    for (int color = 0; color < H; ++color) {
        if (family.rerolled[color] >= matching_[color].count(1) || made_colors_ >> color & 1 ||
            !problem_.is_safe_to_reroll({reroll_->seat, color, 1}))
            continue;
        // Otherwise the 1 serves to keep a debt low.
        RollFamily larger{family.rerolled, {}};
        ++larger.rerolled[color];
        if (play_relaxed(larger).node.debts == play_relaxed(family).node.debts) return true;
    }
    return false;
}

// A rerolled die leaves the pool at once if it is clear which one is best to give up. Otherwise it becomes a debt.
ChanceNode RollFamilies::play_relaxed(const RollFamily& family) const {
    Node node = charged_;
    std::array<int, COLORS> owed{};
    for (int color = 0; color < COLORS; ++color) {
        const int count = family.rerolled[color];
        if (!count) continue;
        FaceCounts dice = matching_[color];
        const bool in_one_run = dice.bits && dice.lowest(order_.start_of_next_run(dice.lowest())) > 6;
        if (made_colors_ >> color & 1 || (count < dice.size() && !in_one_run)) {
            owed[color] = count;
            continue;
        }
        for (int removed = 0; removed < count; ++removed) {
            node.state.pool.remove(Die{reroll_->seat, color, dice.lowest()});
            dice.remove(dice.lowest());
        }
    }
    add_debts(node, owed);
    return {node, family.rolling};
}

// Whichever dice a member gives up, they show at least as much as the lowest ones that are in the pool or can be
// gained. A traded H die shows the lowest face that went into it. Any other die that is made by an effect that the
// relaxation knows is one of these at another face, or shows a 6. Another effect, such as Trident's, may make any dice.
void RollFamilies::add_debts(Node& node, const std::array<int, COLORS>& rerolled) const {
    Pool pool = node.state.pool;
    bool knows_faces = true;
    for (const Skill& skill : problem_.skills) {
        if (!problem_.is_available(node.state, skill)) continue;
        const int uses = skill.potion ? std::min(problem_.table.tokens, Debts::MAX_DICE) : 1;
        for (const Variant& variant : skill.variants) {
            knows_faces &= variant.rolls() || can_relax(variant);
            for (const Effect& effect : variant.effects)
                for (Die die : effect.gains)
                    if (pool.count(die) < Debts::MAX_DICE) pool.faces(die.seat, die.suit).add(die.face, uses);
        }
    }
    const DiceBySuit both = pool.merge_seats();
    const FaceCounts all{both[S].bits + both[A].bits + both[M].bits + both[H].bits};
    const auto owe_lowest = [&](FaceCounts dice, int count, int seat, int suits) {
        for (; count > 0; --count) {
            node.debts.add(seat, suits, knows_faces ? std::min(6, dice.lowest()) : 1);
            if (dice.bits) dice.remove(dice.lowest());
        }
    };
    if (skill_.costs_pips())
        node.debts.pips[skill_.seat] += skill_.cost;
    else
        owe_lowest(all, skill_.cost, skill_.seat, 1 << skill_.cost_color | 1 << H);
    for (int color = 0; color < COLORS; ++color)
        if (rerolled[color])
            owe_lowest(color == H ? all : pool.faces(reroll_->seat, color), rerolled[color], reroll_->seat, 1 << color);
}

}  // namespace odd

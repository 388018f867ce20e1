#include "relaxation/stage_search.hpp"

#include "relaxation/placement_search.hpp"

namespace odd {

namespace {

constexpr size_t SEEN_SLOTS = 4096;
constexpr int UNREACHABLE = 9;

// The fewest pips that take a die from `face` to one of `faces`.
int count_pips_to(int face, int faces) {
    return face && faces >> (face - 1) ? std::countr_zero(unsigned(faces >> (face - 1))) : UNREACHABLE;
}

// A trade by which a hero gets an H die for this die, and for others of `min_face` or more that the cover will choose.
Trade open_trade(int seat, Die die, int min_face) {
    return {.inputs = {die}, .size = 1, .seat = seat, .min_face = min_face};
}

// One promoter's choice of dice, while it is being made. A die may first be levelled or raised to a face that the
// promoter takes, and the partner's dice can be reached through a trade that both heroes give to.
struct Promotion {
    // How a die gets to a face that the promoter takes.
    struct Route {
        int held_face;     // if the partner's leveller has a part in it, the die's face in the pool, and otherwise 0
        int partner_pips;  // from the partner's budget, before the die changes hands
        int own_pips;      // from the budget of the promoter's hero
    };
    // The dice of one hero and suit that take the same route.
    struct Group {
        int seat, suit;
        Route route;
        FaceCounts dice = {};
        std::array<uint8_t, 7> target = {};  // for each face, the face at which such a die is promoted
    };
    struct Choice {
        Die die;
        Route route;
        int target;
        bool traded = false;  // for an H die, before it is promoted
    };
    size_t stage;
    UsedEffect promoter;
    bool takes_all;  // whether it need not try leaving a die alone that it could promote for nothing
    std::vector<Group> groups;
    std::vector<Choice> choices;
};

// Whether a promoter takes all the dice that it gains from, or may leave some alone.
enum class Promote { ALL_IT_CAN, ANY_NUMBER };

}  // namespace

struct StageSearch::Workspace : PlacementSearch::Workspace {};

// One depth-first walk through the levellers and the stages.
class StageSearch::Pass {
  public:
    Pass(StageSearch& owner, const SkillSet& skills, PlacementSearch& placement, Promote promote)
        : problem_(owner.work_->problem),
          limits_(owner.work_->limits),
          plan_(owner.work_->plan),
          seen_pools_(owner.seen_pools_),
          skills_(skills),
          placement_(placement),
          number_(++owner.passes_),
          greedy_(promote == Promote::ALL_IT_CAN) {}

    // Raises all of a hero's low dice to her level. She may first trade for low dice of her partner, in the order of
    // their suits and faces from this `first` place on.
    void level(int seat, const RelaxedPool& relaxed, int first) {
        if (seat == problem_.seats) return run_stage(0, relaxed);
        const int face = skills_.level(seat);
        {
            const Rewind changes(plan_.changes);
            RelaxedPool next = relaxed;
            for (int suit = 0; suit < COLORS; ++suit)
                for (int low; (low = next.pool.faces(seat, suit).lowest()) < face;) {
                    plan_.changes.push_back({skills_.levellers[seat], {seat, suit, low}, {seat, suit, face}});
                    next.pool.replace({seat, suit, low}, {seat, suit, face});
                }
            level(seat + 1, next, 0);
        }
        if (!face || problem_.seats == 1 || skills_.level(1 - seat) || !placement_.can_improve() ||
            !placement_.can_trade())
            return;
        // At best, the partner's dice would be levelled without any further trade.
        RelaxedPool at_best = relaxed;
        relaxed.pool.for_each_distinct([&](Die die) {
            while (die.face < face && at_best.pool.count(die)) at_best.pool.replace(die, die.with_face(face));
        });
        if (!placement_.could_improve(at_best, 0)) return;
        const bool wants_certain_faces =
            std::ranges::any_of(skills_.stages, [](const UsedEffect& stage) { return stage.effect->filters_faces(); });
        relaxed.pool.for_each_distinct([&](Die die) {
            const bool is_lowest = die.face == relaxed.pool.faces(die.seat, die.suit).lowest();
            const int place = die.suit * 6 + die.face;
            if (die.seat == seat || die.suit > H || die.face >= face || place < first ||
                !(is_lowest || wants_certain_faces))
                return;
            limits_.tick(2);
            plan_.trades.push_back(open_trade(seat, die, 1));
            RelaxedPool next = relaxed;
            next.pool.replace(die, plan_.trades.back().result());
            level(seat, next, place);
            plan_.trades.pop_back();
        });
    }

  private:
    void run_stage(size_t stage, const RelaxedPool& relaxed) {
        if (!placement_.can_improve()) return;
        limits_.tick(3);
        if ((stage || !plan_.trades.empty()) && greedy_) {
            // Different choices often leave the same pool.
            seen_pools_.resize(SEEN_SLOTS);
            uint64_t salt = mix(number_ << 8 | stage);
            for (const Trade& trade : plan_.trades) salt += mix(trade.min_face, trade.is_legal() ? 2 : trade.seat);
            // It also matters which gained dice are left as they came, since those cannot pay for their own skill.
            for (const UnorderedPlan::Change& change : plan_.changes)
                if (skills_.gains.count(change.from)) salt += mix(change.from.rank(), 3);
            const uint64_t hash = Digest::of(relaxed, salt).low;
            if (std::exchange(seen_pools_[hash % SEEN_SLOTS], hash) == hash) return;
        }
        if (stage == skills_.stages.size()) return placement_.place(relaxed);
        if (!placement_.could_improve(relaxed, stage)) return;

        const Effect& effect = *skills_.stages[stage].effect;
        if (effect.new_face != 6) return change_dice(stage, relaxed, 0, effect.max_dice);
        if (!effect.same_face) return promote(stage, relaxed, effect.faces);
        // A leveller can bring any die to its face, so no other face does better.
        const int level = skills_.level(effect.seat);
        if (level && effect.faces >> (level - 1) & 1) return promote(stage, relaxed, 1 << (level - 1));
        promote(stage, relaxed, 0);
        for (int face = 1; face < 6; ++face)
            if (effect.faces >> (face - 1) & 1) promote(stage, relaxed, 1 << (face - 1));
    }

    // Applies a stage to at most `dice_left` more S, A and M dice, from the die of this `rank` on. High faces come
    // first, so that no die is raised twice.
    void change_dice(size_t stage, const RelaxedPool& relaxed, int rank, int dice_left) {
        const UsedEffect used = skills_.stages[stage];
        for (; dice_left && placement_.can_improve() && Die::from_rank(rank).suit < H; ++rank) {
            const Die die = Die::from_rank(rank).with_seat(used.effect->seat), made = used.effect->transform(die);
            if (!used.effect->matches(die) || !relaxed.pool.count(die) || made == die) continue;
            RelaxedPool next = relaxed;
            next.pool.replace(die, made);
            plan_.changes.push_back({used, die, made});
            change_dice(stage, next, rank, dice_left - 1);
            plan_.changes.pop_back();
        }
        run_stage(stage + 1, relaxed);
    }

    // Applies a promoter to dice that show, or can be brought to, one of `faces`.
    void promote(size_t stage, const RelaxedPool& relaxed, int faces) {
        const Effect& effect = *skills_.stages[stage].effect;
        // A die that is left alone may be traded to the partner, for a promoter of hers.
        const bool partner_promotes =
            std::ranges::any_of(std::span(skills_.stages).subspan(stage + 1), [&](const UsedEffect& later) {
                return later.effect->seat != effect.seat && later.effect->colors >> H & 1;
            });
        Promotion promotion{stage, skills_.stages[stage], greedy_ && !partner_promotes, {}, {}};
        const int hero = effect.seat, seats = effect.colors >> H & 1 ? problem_.seats : 1;
        for (int other = 0; other < seats; ++other)
            for (int partner_pips = 0; partner_pips <= (other ? relaxed.budgets[1 - hero].max_raise() : 0);
                 ++partner_pips)
                for (int own_pips = 0; own_pips <= relaxed.budgets[hero].max_raise(); ++own_pips)
                    for (int suit = 0; suit < COLORS; ++suit) {
                        if (!(effect.colors >> suit & 1)) continue;
                        const Promotion::Group group{hero ^ other, suit, {0, partner_pips, own_pips}};
                        add_group(promotion, group, relaxed.pool.faces(group.seat, suit), faces);
                        if (other && effect.filters_faces())
                            add_partner_level_groups(promotion, group, relaxed.pool, faces);
                    }
        choose_from_group(promotion, 0, relaxed, effect.max_dice, /*skipped_free_gain=*/false);
    }

    // Fills an empty group with those of some dice that its route takes to one of `faces`, and adds it if there are
    // any.
    void add_group(Promotion& promotion, Promotion::Group group, FaceCounts dice, int faces) const {
        const Effect& effect = *promotion.promoter.effect;
        const int level = skills_.level(effect.seat), pips = group.route.partner_pips + group.route.own_pips;
        for (int face = dice.lowest(); face <= 6; face = dice.lowest(face + 1)) {
            const bool levelled = !group.route.partner_pips && count_pips_to(level, faces) < count_pips_to(face, faces);
            int start = levelled ? level : face;
            const Die die{group.seat, group.suit, face};
            // An earlier stage, such as Combined Shot, could have raised a die from a face that it gets only here.
            // Those pips are granted for free. That keeps the bound valid, though the result cannot be scheduled.
            if (group.route.held_face || (level && face > level && group.seat == effect.seat)) {
                const int from = group.route.held_face ? face : level;
                for (int extra = count_earlier_pips(promotion.stage, die);
                     extra > 0 && count_pips_to(start, faces) != pips; --extra)
                    start = std::min(6, from + extra);
            }
            if (count_pips_to(start, faces) != pips || effect.transform(die) == die) continue;
            group.dice.add(face, dice.count(face));
            group.target[face] = uint8_t(start + pips);
        }
        if (group.dice.bits) promotion.groups.push_back(group);
    }

    // The most that the stages before this one can add to a die.
    int count_earlier_pips(size_t stage, Die die) const {
        int pips = 0;
        for (const auto& [use, effect] : std::span(skills_.stages).first(stage))
            if (effect->seat == die.seat && effect->matches(die)) pips += effect->raise_by;
        return pips;
    }

    // The partner's leveller has raised all of her low dice. To reach a face that the promoter takes, it may instead
    // leave one of those as it was, or lower a high one.
    void add_partner_level_groups(Promotion& promotion, Promotion::Group group, const Pool& pool, int faces) const {
        const int level = skills_.level(group.seat);
        if (!level) return;
        for (int held = level; held <= 6; ++held) {
            FaceCounts dice;
            if (held > level) dice.add(level, pool.faces(group.seat, group.suit).count(held));
            for (const auto& [by, from, to] : plan_.changes)
                if (by == skills_.levellers[group.seat] && to == Die{group.seat, group.suit, held} && from.face < held)
                    dice.add(from.face);
            // Only faces that the die could not reach from where it is are of interest.
            group.route.held_face = held;
            add_group(promotion, group, dice, faces & ((1 << (held - 1)) - 1));
        }
    }

    // Chooses any number of a group's lowest dice, and then goes on to the next group.
    void choose_from_group(Promotion& promotion, size_t index, const RelaxedPool& relaxed, int dice_left,
                           bool skipped_free_gain) {
        if (index == promotion.groups.size() || !dice_left) {
            if (!(dice_left && skipped_free_gain && promotion.takes_all)) trade_choices(promotion, 0, relaxed);
            return;
        }
        const Effect& effect = *promotion.promoter.effect;
        Promotion::Group& group = promotion.groups[index];
        // A die of the partner's takes a trade, so it is first left alone.
        const bool partners = group.seat != effect.seat;
        if (partners) choose_from_group(promotion, index + 1, relaxed, dice_left, skipped_free_gain);
        if (const int face = group.dice.lowest(); face <= 6) {
            RelaxedPool next = relaxed;
            const Promotion::Route route = group.route;
            const Die die{group.seat, group.suit, face}, held = route.held_face ? die.with_face(route.held_face) : die;
            const auto spend = [&](int seat, int pips) {
                return next.budgets[seat].spend(pips, {FaceCounts::ones_up_to(pips)});
            };
            if (next.pool.count(held) && spend(effect.seat, route.own_pips) &&
                spend(1 - effect.seat, route.partner_pips)) {
                promotion.choices.push_back({die, route, group.target[face]});
                next.pool.remove(held);
                group.dice.remove(face);
                choose_from_group(promotion, index, next, dice_left - 1, skipped_free_gain);
                group.dice.add(face);
                promotion.choices.pop_back();
            }
            skipped_free_gain |= !route.own_pips && (effect.turns_dice() || effect.new_color == group.suit);
        }
        if (!partners) choose_from_group(promotion, index + 1, relaxed, dice_left, skipped_free_gain);
    }

    // Any chosen die from `first` on may be traded for an H die before it is promoted, and the partner's dice must be.
    // The chosen dice are no longer in the pool.
    void trade_choices(Promotion& promotion, size_t first, const RelaxedPool& relaxed) {
        const Effect& effect = *promotion.promoter.effect;
        auto& choices = promotion.choices;
        const auto needs_trade = [&](const Promotion::Choice& choice) {
            return choice.die.seat != effect.seat && !choice.traded;
        };
        if (std::ranges::none_of(choices, needs_trade)) finish_promotion(promotion, relaxed);
        if (!placement_.can_improve() || !(effect.colors >> H & 1) || !placement_.can_trade()) return;
        if (effect.turns_dice() && first < choices.size()) {
            // At best, every further die becomes an H6 for nothing.
            RelaxedPool at_best = relaxed;
            for (size_t index = 0; index < choices.size(); ++index)
                at_best.pool.add(Die{
                    effect.seat, index >= first || choices[index].traded ? int{H} : int{choices[index].die.suit}, 6});
            if (!placement_.could_improve(at_best, promotion.stage + 1)) return;
        }

        for (size_t index = first; index < choices.size(); ++index) {
            Promotion::Choice& choice = choices[index];
            const bool partners = needs_trade(choice);
            const Die die = choice.die.with_face(choice.die.face + choice.route.partner_pips);
            const bool repeats = index > first && choices[index - 1].die == die;
            if (!partners && (!effect.turns_dice() || die.suit == H || repeats)) continue;
            limits_.tick(2);
            plan_.trades.push_back(open_trade(effect.seat, die, die.face));
            choice.traded = true;
            trade_choices(promotion, index + 1, relaxed);
            choice.traded = false;
            plan_.trades.pop_back();
            if (partners) break;
        }
    }

    // Records what happens to each chosen die, puts the promoted dice into the pool, and goes on to the next stage.
    void finish_promotion(const Promotion& promotion, RelaxedPool relaxed) {
        const Effect& effect = *promotion.promoter.effect;
        const int level = skills_.level(effect.seat);
        const Rewind changes(plan_.changes);
        const Rewind raises(plan_.raises);
        for (auto [die, route, target, traded] : promotion.choices) {
            if (route.held_face)
                plan_.changes.push_back({skills_.levellers[die.seat], die.with_face(route.held_face), die});
            if (route.partner_pips) {
                plan_.raises.push_back({die, route.partner_pips});
                die = die.with_face(die.face + route.partner_pips);
            }
            if (traded) die = {effect.seat, H, die.face};
            if (level && (die.face > target || (die.face < level && level <= target))) {
                plan_.changes.push_back({skills_.levellers[effect.seat], die, die.with_face(level)});
                die = die.with_face(level);
            }
            if (die.face < target) plan_.raises.push_back({die, target - die.face});
            plan_.changes.push_back({promotion.promoter, die.with_face(target), effect.transform(die)});
            relaxed.pool.add(effect.transform(die));
        }
        run_stage(promotion.stage + 1, relaxed);
    }

    const Problem& problem_;
    SearchLimits& limits_;
    UnorderedPlan& plan_;
    std::vector<uint64_t>& seen_pools_;
    const SkillSet& skills_;
    PlacementSearch& placement_;
    const uint64_t number_;
    const bool greedy_;
};

StageSearch::StageSearch(const Problem& problem, Scorer& scorer, SearchLimits& limits)
    : work_(new Workspace{{problem, scorer, limits}}) {}

StageSearch::~StageSearch() = default;

Gaps StageSearch::search(const Query& query, const SkillSet& skills) {
    work_->limits.tick(2);
    PlacementSearch placement(*work_, query, skills);
    if (!placement.can_improve()) return {};
    RelaxedPool relaxed{query.state.pool, skills.budgets};
    relaxed.pool.add(skills.gains);
    if (skills.stages.empty() && !skills.level(0) && !skills.level(1)) {
        placement.place(relaxed);
    } else {
        Pass(*this, skills, placement, Promote::ALL_IT_CAN).level(0, relaxed, 0);
        if (placement.gaps().promoter_unpaid) Pass(*this, skills, placement, Promote::ANY_NUMBER).level(0, relaxed, 0);
    }
    return placement.gaps();
}

}  // namespace odd

#include "cover/demand_filler.hpp"

#include "core/digest.hpp"

namespace odd {

namespace {

// The faces from `low` to `high`, as a set with bit 1 for a 1.
constexpr unsigned list_faces(int low, int high) {
    return ((2u << std::min(high, 6)) - 1) & ~((1u << std::max(low, 1)) - 1);
}

}  // namespace

CoverResult DemandFiller::run(const Means& means, const State& state, int seats, int64_t max_steps) {
    const Pool pool = seats == 1 ? means.pool.give_all_to_hero() : means.pool;
    const Pool made = means.prepayment ? means.prepayment->made : Pool{};
    means_ = &means;
    seats_ = seats;
    steps_left_ = max_steps;
    waiting_.clear();
    assignments_.clear();
    raises_.clear();
    piles_.stack(pool, made);
    Ledger ledger(pool, means, state, trade_size_);
    if (means.prepayment) ledger.expect_prepayment(std::max(0, cover_.demands[0].seat), made);
    for (int seat : {0, 1})
        if (seats > 1 && means.budgets[seat].room) ledger.valued_traits |= trait_of_owner(seat);
    look_ahead(cover_.demands, means, piles_, ledger, lookaheads_);

    PriceVector spare = means.worth;
    for (const Demand& demand : cover_.demands) spare = spare - prices_.price_box(demand, demand.need);
    if (const PileSet useless = piles_.filled() & ~lookaheads_[0].later_piles & Piles::of_suits(RESTRICTED_SUITS))
        spare = spare - price_restricted(useless);
    cover_.added_pips.assign(cover_.demands.size(), {});
    if (spare.is_never_negative() && meet_from(0, ledger, spare, 6)) return CoverResult::MET;
    return steps_left_ < 0 ? CoverResult::GAVE_UP : CoverResult::IMPOSSIBLE;
}

// Meets the demands from `index` on. Only a wide one branches enough to be worth the further tests.
bool DemandFiller::meet_from(int index, const Ledger& ledger, const PriceVector& spare, int max_face) {
    if (index == int(cover_.demands.size())) return start_dealing(ledger);
    const Demand& demand = cover_.demands[index];
    const auto start = [&] {
        return fill({index, demand.need}, ledger, spare + prices_.price_box(demand, demand.need), max_face);
    };
    if (index && !demand.wide) return start();
    limits_.tick();
    if (!has_enough_heroic(index, ledger)) return false;
    if (lookaheads_[index].prepays) return start();
    const uint64_t hash = hash_node(index, ledger), earlier_refusals = refusals_;
    if (failures_.contains(hash)) return false;
    if (start()) return true;
    // The hash does not tell apart all that a refusal depends on.
    if (steps_left_ >= 0 && refusals_ == earlier_refusals) failures_.add(hash);
    return false;
}

// Goes on from a demand that has had its turn. If it passed over the dice above `max_face` for an H die, a demand that
// it outranks need not try them either: the two could swap, and claim a lower H die.
bool DemandFiller::meet_after(int index, const Ledger& ledger, const PriceVector& spare, int max_face) {
    const Lookahead& lookahead = lookaheads_[index];
    const auto go_on = [&](const PriceVector& left) {
        return left.is_never_negative() && meet_from(index + 1, ledger, left, lookahead.outranks_next ? max_face : 6);
    };
    return lookahead.last_for ? go_on(spare - price_restricted(lookahead.last_for)) : go_on(spare);
}

// Tries each die that a demand could take next, and then H dice for all that it lacks. A wide demand takes its dice
// from high to low.
bool DemandFiller::fill(const Filling& filling, const Ledger& ledger, const PriceVector& spare, int max_face) {
    const Demand& demand = cover_.demands[filling.index];
    const Lookahead& lookahead = lookaheads_[filling.index];
    const int lacking = filling.lacking, min_face = demand.wide ? 1 : std::max(1, lacking - ledger.budgets.max_raise());
    const Traits traits_of_claim =
        demand.colors | trait_of_owner(demand.seat) | TRADABLE | (lookahead.prepays ? FIT_TO_PREPAY : 0);
    unsigned claims = demand.takes_heroic ? list_faces(std::min(min_face, 7), lacking) : 0;
    const FaceCounts present = piles_.merge(lookahead.piles);
    for (int face = std::min(lacking, demand.wide ? max_face : 6); face >= min_face; --face) {
        if (face == lacking ? present.lowest(face) > 6 : !present.count(face)) continue;
        Piles::Shortlist dice;
        shortlist(filling, ledger, face, max_face, dice);
        for (const Piles::Candidate& given : dice) {
            if (give_die(filling, ledger, spare, given, max_face)) return true;
            if (!demand.wide && given.die.face == face && lookahead.prefers_own_color &&
                !(given.traits & ~traits_of_claim))
                claims &= ~(1u << face);
        }
    }
    if (!demand.wide) return claims && claim_rest(filling, ledger, spare, claims, std::min(max_face, lacking - 1));
    // A prepayment claims at once, as its claims decide which dice the other demands must leave alone.
    if (!demand.takes_heroic || lookahead.prepays) return claim_rest(filling, ledger, spare, claims, 6);
    return wait_for_rest(filling, ledger, spare);
}

// Lists the dice of a face that are worth giving to a demand. The die that completes the demand may show more than is
// lacking, and then the lowest of its pile will do.
void DemandFiller::shortlist(const Filling& filling, const Ledger& ledger, int face, int max_face,
                             Piles::Shortlist& dice) const {
    const Lookahead& lookahead = lookaheads_[filling.index];
    const bool completes = face == filling.lacking, wide = cover_.demands[filling.index].wide;
    // Restricted dice and made dice come first, as they are good for less.
    for (PileSet piles = lookahead.piles; piles; piles ^= std::bit_floor(piles)) {
        Piles::Candidate found =
            piles_.find_lowest(int(std::bit_width(piles)) - 1, face, lookahead.valued_traits | ledger.valued_traits);
        const Die die = found.die;
        if (die.face > (wide || die.suit < H ? max_face : 6) || (die.face != face && !completes)) continue;
        for (int seat = 0; !completes && seat < seats_; ++seat)
            if (ledger.budgets[seat].room && (seat != die.seat || !(means_->raisable_colors[seat] >> die.suit & 1)))
                found.traits |= trait_of_not_rising_for(seat);
        dice.consider(found);
    }
}

// Completes a demand from the pip budgets, and calls `go_on` with the ledger. It tries each way to split the pips
// between the two heroes.
bool DemandFiller::finish_by_raising(const Filling& filling, const Ledger& ledger, auto go_on) {
    const int pips = filling.lacking;
    if (pips > ledger.budgets.total()) return false;
    BySeat<int> most{ledger.budgets[0].total(), ledger.budgets[1].total()};
    if (lookaheads_[filling.index].prepays)
        for (int seat : {0, 1}) most[seat] = std::min(most[seat], means_->prepayment->max_pips[seat]);
    const FaceCounts claimed = PipBudget::headroom_of(filling.claims);
    if (pips > FaceCounts{filling.headroom[0].bits + filling.headroom[1].bits + claimed.bits}.size()) return false;
    for (int first = std::min(pips, most[0]); first >= std::max(0, pips - most[1]); --first) {
        const BySeat<int> shares{first, pips - first};
        Ledger after = ledger;
        const auto add_share = [&](int seat) {
            return !shares[seat] ||
                   (after.budgets[seat].spend(shares[seat], {filling.headroom[seat].bits + claimed.bits}) &&
                    claim_raised_dice(filling, after, seat, ledger.budgets[seat].max_raise(), shares[seat]));
        };
        const Rewind rewind(raises_);
        cover_.added_pips[filling.index] = shares;
        if (add_share(0) && add_share(1) && go_on(after)) return true;
    }
    cover_.added_pips[filling.index] = {};
    return false;
}

// A hero can raise only an H die that she holds at some time, and that takes one of her own dice. This charges her for
// the fewest H dice that she needs in order to add `pips` to a demand, and returns false if she lacks them.
bool DemandFiller::claim_raised_dice(const Filling& filling, Ledger& ledger, int seat, int max_raise, int pips) {
    if (seats_ == 1 || cover_.demands[filling.index].seat == seat) return true;
    pips -= PipBudget::count_addable(filling.headroom[seat], max_raise);
    if (pips <= 0) return true;
    raises_.push_back({filling.index, seat, pips, max_raise});
    ledger.has_open_raise |= filling.claims.size() > 1;
    // The lowest dice can rise the most, and are the easiest to claim.
    for (FaceCounts claims = filling.claims; pips > 0 && claims.bits;) {
        const int face = claims.lowest();
        claims.remove(face);
        pips -= std::min(max_raise, 6 - face);
        ledger.own_dice[seat] -= FaceCounts::ones_up_to(face);
    }
    return FaceCounts::none_negative(ledger.own_dice[seat]);
}

bool DemandFiller::take_step() {
    limits_.tick();
    return --steps_left_ >= 0;
}

// Gives a die or a claim to a demand for as long as `go_on` searches.
bool DemandFiller::assign(int index, Die die, auto go_on) {
    assignments_.push_back({index, die});
    const bool met = go_on();
    assignments_.pop_back();
    return met;
}

bool DemandFiller::give_die(Filling filling, Ledger ledger, const PriceVector& spare, const Piles::Candidate& given,
                            int max_face) {
    const Demand& demand = cover_.demands[filling.index];
    const Die die = given.die;
    if (!take_step() || !ledger.record_die(given, demand)) return false;
    const PriceVector left = spare - prices_.price_die(die.suit, die.face);
    filling.lacking -= die.face;
    if (means_->raisable_colors[die.seat] >> die.suit & 1)
        filling.headroom[die.seat].bits += PipBudget::headroom_of(die.face).bits;
    piles_.remove(given);
    const bool met = assign(filling.index, die, [&] {
        if (filling.lacking <= 0) return meet_after(filling.index, ledger, left, max_face);
        if (!demand.wide) return claim_rest(filling, ledger, left, 0, max_face);
        return subtract_rest(left, filling, ledger, demand.colors).is_never_negative() &&
               fill(filling, ledger, left, die.face);
    });
    piles_.put_back(given);
    return met;
}

bool DemandFiller::add_claim(Filling& filling, Ledger& ledger, int face) {
    filling.lacking -= face;
    filling.claims.add(face);
    return take_step() && ledger.record_claim(face, cover_.demands[filling.index], lookaheads_[filling.index].prepays);
}

// Completes a demand with pips, and with claims for these `faces`.
bool DemandFiller::claim_rest(const Filling& filling, const Ledger& ledger, const PriceVector& spare, unsigned faces,
                              int max_face) {
    if (!filling.lacking) return meet_after(filling.index, ledger, spare, max_face);
    const auto go_on = [&](const Ledger& after) {
        return meet_after(filling.index, after, spare - prices_.price_pip() * filling.lacking, max_face);
    };
    if (finish_by_raising(filling, ledger, go_on)) return true;
    const bool wide = cover_.demands[filling.index].wide;
    for (faces &= list_faces(1, filling.lacking); faces; faces ^= std::bit_floor(faces)) {
        const int face = int(std::bit_width(faces)) - 1;
        Filling next = filling;
        Ledger after = ledger;
        if (!add_claim(next, after, face)) continue;
        const PriceVector left = spare - prices_.price_die(H, face);
        if (wide && !subtract_rest(left, next, after, 0).is_never_negative()) continue;
        if (assign(filling.index, {0, H, face},
                   [&] { return claim_rest(next, after, left, wide ? faces : 0, max_face); }))
            return true;
    }
    return false;
}

bool DemandFiller::wait_for_rest(const Filling& filling, Ledger ledger, const PriceVector& spare) {
    if (const int seat = cover_.demands[filling.index].seat; seat != ANY_SEAT) {
        if (filling.lacking > Ledger::read(ledger.own_dice[seat]).size() + ledger.budgets.total()) return false;
        ledger.valued_traits |= trait_of_owner(seat);
    }
    waiting_.push_back(filling);
    const bool met = take_step() && meet_after(filling.index, ledger, subtract_rest(spare, filling, ledger, 0), 6);
    waiting_.pop_back();
    return met;
}

// Makes the best H dice that the slack allows, and deals them out to the waiting demands.
bool DemandFiller::start_dealing(const Ledger& ledger) {
    if (waiting_.empty()) return finish();
    int lacking = 0, max_dice = ledger.count_placeable(H);
    // The best H dice may be out of reach if some claims take only certain dice.
    const bool may_claim_less = ledger.valued_traits & (trait_of_owner(0) | trait_of_owner(1) | FIT_TO_PREPAY);
    for (const Filling& filling : waiting_) {
        lacking += filling.lacking;
        if (cover_.demands[filling.index].role != Demand::BOX) max_dice = Ledger::PLENTY;
    }
    const FaceCounts dice = ledger.find_best_heroic(max_dice);
    int pips = dice.total();
    for (int seat = 0; seat < seats_; ++seat) {
        const PipBudget budget = ledger.budgets[seat];
        if (!budget.room) continue;
        FaceCounts headroom = PipBudget::headroom_of(dice);
        for (const Filling& filling : waiting_) headroom.bits += filling.headroom[seat].bits;
        pips += may_claim_less ? budget.total()
                               : std::min(budget.total(), PipBudget::count_addable(headroom, budget.max_raise()));
    }
    return pips >= lacking && deal_from({0, dice, pips - lacking, may_claim_less}, ledger);
}

bool DemandFiller::deal_from(Deal deal, const Ledger& ledger) {
    return deal.turn < waiting_.size() ? deal_to(waiting_[deal.turn], deal, ledger, 6) : finish();
}

bool DemandFiller::deal_to(const Filling& filling, Deal deal, const Ledger& ledger, int max_face) {
    const auto go_on = [&](const Ledger& after) {
        return deal_from({deal.turn + 1, deal.dice, deal.spare_pips, deal.may_claim_less}, after);
    };
    if (!filling.lacking) return go_on(ledger);
    if (finish_by_raising(filling, ledger, go_on)) return true;
    for (int face = std::min(max_face, filling.lacking); face >= 1; --face) {
        const int found = deal.dice.lowest(face), wasted = found - face;
        if (found > 6 || wasted > deal.spare_pips || (wasted && face != filling.lacking && !deal.may_claim_less))
            continue;
        Filling next = filling;
        Ledger after = ledger;
        Deal rest = deal;
        rest.spare_pips -= wasted;
        rest.dice.remove(found);
        if (add_claim(next, after, face) &&
            assign(filling.index, {0, H, face}, [&] { return deal_to(next, rest, after, face); }))
            return true;
    }
    return false;
}

// Writes the assignments into the cover, and honours their claims if that is possible.
bool DemandFiller::finish() {
    std::vector<Assignment>& sorted = cover_.assignments;
    sorted.clear();
    cover_.unused = means_->pool;
    for (Assignment next : assignments_) {
        if (next.die.suit != H) {
            // With one seat, the search has pretended that the partner's dice are the hero's.
            if (!cover_.unused.count(next.die)) next.die.seat = 1;
            cover_.unused.remove(next.die);
        }
        sorted.insert(std::ranges::upper_bound(sorted, next.demand, {}, &Assignment::demand), next);
    }
    const bool honoured = claims_.honour(cover_, *means_, piles_.list_made(), raises_);
    limits_.tick(2 + sorted.size() / 2 + claims_.steps());
    steps_left_ -= claims_.steps();
    refusals_ += !honoured;
    return honoured;
}

PriceVector DemandFiller::price_restricted(PileSet piles) const {
    DiceBySuit dice{};
    for (int suit : {ARMOR, SPELL}) dice[suit] = piles_.merge(piles & Piles::of_suits(1 << suit));
    return prices_.price_dice(dice);
}

// Subtracts the least that pips, H dice and dice of these colours can cost if they give a wide demand what it lacks.
PriceVector DemandFiller::subtract_rest(const PriceVector& spare, const Filling& filling, const Ledger& ledger,
                                        int colors) const {
    if (!ledger.budgets.any()) return spare - prices_.price_total(colors, filling.lacking);
    int addable = 0;  // to the dice that it already has
    for (int seat = 0; seat < seats_; ++seat) {
        const PipBudget budget = ledger.budgets[seat];
        const FaceCounts headroom{filling.headroom[seat].bits + PipBudget::headroom_of(filling.claims).bits};
        addable += std::min(budget.total(), PipBudget::count_addable(headroom, budget.max_raise()));
    }
    const PriceVector& of_dice = prices_.price_total(colors, std::max(0, filling.lacking - addable));
    return spare - of_dice.max(prices_.price_total_with_pips(colors, filling.lacking));
}

// Compares the pips that must come from H dice with those of the best H dice to be had. Unlike the prices, it knows
// that trades take whole dice, and how many H dice the supply and the limit on trades allow.
//
// It supposes that a colour whose dice do not exceed its needs spends them all on those. That loses nothing here, since
// a die that is traded instead adds no more than its own pips to the H dice.
bool DemandFiller::has_enough_heroic(int index, const Ledger& ledger) const {
    const Lookahead& lookahead = lookaheads_[index];
    int lacking = lookahead.needs[H] - ledger.budgets.total() -
                  piles_.merge(lookahead.later_piles & Piles::of_suits(RESTRICTED_SUITS)).total();
    int max_dice = ledger.count_placeable(H) + lookahead.dice_off_boxes;
    for (const Filling& filling : waiting_) {
        lacking += filling.lacking;
        if (cover_.demands[filling.index].role != Demand::BOX) max_dice += filling.lacking;
    }
    FaceCounts slack = ledger.find_usable_slack();
    for (int color = 0; color < H; ++color) {
        const FaceCounts own = piles_.merge_by_suit()[color];
        if (lookahead.needs[color] < own.total()) continue;
        lacking += lookahead.needs[color] - own.total();
        slack.bits -= own.at_least();
    }
    for (int face = 1; face <= 6; ++face) lacking -= std::min(max_dice, ledger.count_heroic(slack, face));
    return lacking <= 0;
}

// A hash of all that the search from this node on depends on. It holds from one search to the next.
uint64_t DemandFiller::hash_node(int index, const Ledger& ledger) const {
    const Lookahead& lookahead = lookaheads_[index];
    const Traits valued = ledger.valued_traits | lookahead.valued_traits | trait_of_owner(cover_.demands[index].seat);
    const Traits of_piles = valued & (trait_of_owner(0) | trait_of_owner(1) | FIT_TO_PREPAY);
    const BySeat<int> raisable = means_->raisable_colors;
    uint64_t hash = chain(lookahead.hash, of_piles << 13 | ledger.has_open_raise << 12 | (ledger.payer + 1) << 10 |
                                              seats_ << 8 | raisable[0] << 4 | raisable[1]);
    const auto add = [&](uint64_t word) { hash = chain(hash, word); };
    add(ledger.slack);
    // An account that cannot run out would only keep equal nodes apart.
    const int max_claims = ledger.count_whole_trades(Ledger::read(ledger.slack).count(1));
    add(FaceCounts::none_negative(ledger.heroic - FaceCounts::ONES * uint64_t(max_claims)) ? 0 : ledger.heroic);
    for (int color = 0; color < COLORS; ++color) {
        const int dice =
            color == H ? max_claims + piles_.merge_by_suit()[ARMOR].size() : piles_.merge_by_suit()[color].size();
        if (ledger.count_placeable(color) < dice) add(color << 10 | ledger.count_placeable(color));
    }
    for (int seat = 0; seat < seats_; ++seat) add(ledger.budgets[seat].room);
    for (int seat : {0, 1})
        if (valued & trait_of_owner(seat)) add(ledger.own_dice[seat]);
    if (valued & FIT_TO_PREPAY) add(chain(ledger.prepaid_slack, ledger.prepaid_own_dice));

    if (of_piles) {
        add(lookahead.later_piles);
        for (PileSet piles = lookahead.later_piles; piles; piles &= piles - 1)
            add(piles_.faces(std::countr_zero(piles)).bits);
    } else {
        for (int suit = 0; suit < SUITS; ++suit)
            add(lookahead.later_piles & Piles::of_suits(1 << suit) ? piles_.merge_by_suit()[suit].bits : 0);
    }
    // A sum leaves out the order of the waiting demands.
    for (const Filling& filling : waiting_) {
        const Demand& demand = cover_.demands[filling.index];
        uint64_t own = uint64_t(filling.lacking) << 3 | (demand.role == Demand::BOX) << 2 | (demand.seat + 1);
        for (int seat = 0; seat < seats_; ++seat)
            own = chain(own, PipBudget::limit_headroom(filling.headroom[seat], ledger.budgets[seat].max_raise()).bits);
        hash += mix(own);
    }
    return mix(hash);
}

}  // namespace odd

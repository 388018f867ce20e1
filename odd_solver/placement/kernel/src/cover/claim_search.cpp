#include "cover/claim_search.hpp"

#include <tuple>

#include "core/digest.hpp"

namespace odd {

bool ClaimSearch::honour(Cover& cover, const Means& means, const Pool& made, const std::vector<Raise>& raises) {
    cover_ = &cover;
    made_ = made;
    raises_ = raises;
    trades_left_ = means.max_trades;
    steps_ = 0;
    dead_ends_.clear();
    cover.trades.clear();

    claims_.clear();
    for (size_t index = 0; index < cover.assignments.size(); ++index) {
        const Assignment& assignment = cover.assignments[index];
        if (assignment.die.suit != H) continue;
        const Demand& demand = cover.demands[assignment.demand];
        const bool prepays = means.prepayment && demand.is_payment_for(means.prepayment->use);
        Claim claim{assignment.die.face, assignment.demand, demand.seat, prepays, false, index};
        claim.is_choosy = prepays || find_wanted_seats(claim);
        claims_.push_back(claim);
    }
    if (claims_.empty()) return true;
    std::ranges::sort(claims_, {},
                      [](const Claim& claim) { return std::tuple(-claim.face, !claim.is_choosy, claim.assignment); });
    for (choosy_turns_ = claims_.size(); choosy_turns_ && !claims_[choosy_turns_ - 1].is_choosy;) --choosy_turns_;

    dice_ = {};
    for (int seat : {0, 1})
        for (int color = 0; color < COLORS; ++color) {
            const int source = seat * PARTNERS | (color == H ? HEROIC : 0);
            dice_[source].bits += cover.unused.faces(seat, color).bits - made.faces(seat, color).bits;
            dice_[source | MADE].bits += made.faces(seat, color).bits;
        }
    return honour_from(0);
}

// The heroes, with a bit each, who must or may need to hold the die of a claim.
int ClaimSearch::find_wanted_seats(const Claim& claim) const {
    int seats = claim.seat == ANY_SEAT ? 0 : 1 << claim.seat;
    for (const Raise& raise : raises_) seats |= (raise.demand == claim.demand && raise.pips > 0) << raise.seat;
    return seats;
}

bool ClaimSearch::honour_from(size_t turn) {
    if (turn == claims_.size()) return true;
    const auto try_heroic = [&] { return extend(turn, {}, 1, 0); };
    const auto try_trade = [&] { return trades_left_ && extend(turn, {}, trade_size_, 0); };
    if (turn >= choosy_turns_) {
        FaceCounts heroic;
        for (int source = 0; source < SOURCES; ++source) heroic.bits += source & HEROIC ? dice_[source].bits : 0;
        return heroic.lowest(claims_[turn].face) <= 6 ? try_heroic() : try_trade();
    }
    uint64_t hash = chain(turn, trades_left_);
    for (FaceCounts dice : dice_) hash = chain(hash, dice.size());
    for (const Raise& raise : raises_) hash = chain(hash, std::max(0, raise.pips));
    if (std::ranges::find(dead_ends_, hash) != dead_ends_.end()) return false;
    if (try_heroic() || try_trade()) return true;
    dead_ends_.push_back(hash);
    return false;
}

// Adds dice to a choice until it has this `size`. Made dice come first, as they are good for less.
bool ClaimSearch::extend(size_t turn, Choice choice, int size, int first_place) {
    if (choice.size == size) return try_choice(turn, choice);
    const Claim& claim = claims_[turn];
    for (int place = first_place; place < SOURCES; ++place) {
        const int source = place ^ MADE, face = dice_[source].lowest(claim.face);
        if (face > 6 || (source & MADE && claim.prepays)) continue;
        // An H die goes into a trade only to change hands.
        const bool fits =
            size == 1 ? source & HEROIC : !(source & HEROIC) || find_wanted_seats(claim) >> (1 - seat_of(source)) & 1;
        if (!fits) continue;
        Choice longer = choice;
        longer.sources[choice.size] = source;
        longer.faces[choice.size] = face;
        longer.seats |= 1 << seat_of(source);
        ++longer.size;
        dice_[source].remove(face);
        const bool honoured = extend(turn, longer, size, place);
        dice_[source].add(face);
        if (honoured) return true;
        if (turn >= choosy_turns_) return false;
    }
    return false;
}

// Honours a claim with the chosen dice, and searches on from there.
bool ClaimSearch::try_choice(size_t turn, const Choice& choice) {
    ++steps_;
    const Claim& claim = claims_[turn];
    if (claim.seat != ANY_SEAT && !(choice.seats >> claim.seat & 1)) return false;
    const int wanted = claim.seat != ANY_SEAT ? 1 << claim.seat : find_wanted_seats(claim) & choice.seats;
    const bool is_last = std::none_of(claims_.begin() + turn + 1, claims_.end(),
                                      [&](const Claim& later) { return later.demand == claim.demand; });
    // Each hero who gives a die could have raised it.
    const auto count_room = [&](const Raise& raise) {
        return raise.demand == claim.demand && choice.seats >> raise.seat & 1
                   ? std::min(raise.max_per_die, 6 - claim.face)
                   : 0;
    };
    for (const Raise& raise : raises_)
        if (is_last && raise.demand == claim.demand && raise.pips > count_room(raise)) return false;

    for (Raise& raise : raises_) raise.pips -= count_room(raise);
    trades_left_ -= choice.size > 1;
    const bool honoured = honour_from(turn + 1);
    trades_left_ += choice.size > 1;
    for (Raise& raise : raises_) raise.pips += count_room(raise);
    if (!honoured) return false;

    Trade trade;
    trade.seat = std::countr_zero(unsigned(wanted ? wanted : choice.seats));
    for (int index = 0; index < choice.size; ++index)
        trade.add(take_actual_die(choice.sources[index], choice.faces[index]));
    if (trade.size > 1) cover_->trades.push_back(trade);
    cover_->assignments[claim.assignment].die = trade.result();
    return true;
}

// Takes a die of a source out of the cover's unused dice.
Die ClaimSearch::take_actual_die(int source, int face) {
    Die die{seat_of(source), source & HEROIC ? H : S, face};
    while (!(source & MADE ? made_.count(die) : cover_->unused.count(die) - made_.count(die))) ++die.suit;
    if (source & MADE) made_.remove(die);
    cover_->unused.remove(die);
    return die;
}

}  // namespace odd

// The accounts that say whether the H dice that demands have claimed can still be had.
//
// The cover search never chooses which dice to trade. A demand only claims an H die of some face. Suppose that k dice
// make a trade, that t(v) claims are for v or more, and that the pool has h(v) H dice and u(v) unused other dice that
// show v or more. Then all claims can be honoured exactly if k * h(v) + u(v) - k * t(v) >= 0 for every face v. The left
// side is called the slack, and the six slacks are packed into one word.
#pragma once

#include "core/state.hpp"
#include "cover/piles.hpp"

namespace odd {

// Each word is packed as in `FaceCounts`, with its guard bits set, and no field may go below zero.
struct Ledger {
    static constexpr uint64_t GUARDS = FaceCounts::GUARDS;
    // More dice than any pool holds, and few enough to fit in a field.
    static constexpr int PLENTY = 255;

    uint64_t slack;
    uint64_t heroic;     // h(v) + allowed trades - t(v)
    uint64_t placeable;  // how many more dice the supply lets end on boxes, with a field for each colour
    // A hero's unused dice less her own claims, since each H die of hers needs at least one die of hers.
    BySeat<uint64_t> own_dice;
    // The slack and the payer's own dice, counting only a prepayment's claims and the dice that it may take.
    uint64_t prepaid_slack = GUARDS, prepaid_own_dice = GUARDS;
    PipBudgets budgets;
    Traits valued_traits = trait_of_suit(ARMOR) | trait_of_suit(SPELL) | TRADABLE;  // by these accounts
    int8_t trade_size;
    int8_t payer = ANY_SEAT;      // if there is a prepayment
    bool has_open_raise = false;  // `own_dice` was charged for one of several claims, and it may prove to be another

    Ledger(const Pool& pool, const Means& means, const State& state, int dice_per_trade)
        : placeable(GUARDS),
          own_dice{count_all(pool.dice[0]), count_all(pool.dice[1])},
          budgets(means.budgets),
          trade_size(int8_t(dice_per_trade)) {
        const uint64_t held = pool.faces(0, H).at_least() + pool.faces(1, H).at_least();
        slack = own_dice[0] + own_dice[1] - GUARDS + held * uint64_t(trade_size - 1);
        heroic = GUARDS + held + FaceCounts::ONES * uint64_t(means.max_trades);
        for (int color = 0; color < COLORS; ++color)
            placeable += FaceCounts::one_at(color + 1) * uint64_t(std::clamp<int>(state.unplaced[color], 0, PLENTY));
    }
    // Opens the accounts of a hero's prepayment, which may take all dice but those that are `made`.
    void expect_prepayment(int seat, const Pool& made) {
        const DiceBySuit both = made.merge_seats();
        payer = int8_t(seat);
        prepaid_slack = slack - (count_all(both) - GUARDS) - both[H].at_least() * uint64_t(trade_size - 1);
        prepaid_own_dice = own_dice[seat] - (count_all(made.dice[seat]) - GUARDS);
    }

    static FaceCounts read(uint64_t account) { return {account & ~GUARDS}; }
    int count_placeable(int color) const { return read(placeable).count(color + 1); }
    int count_whole_trades(int slack_of_face) const {
        constexpr int OFFSET = 600;  // divides by every size of trade, and makes the division round down
        return trade_size == 2 ? slack_of_face >> 1 : (slack_of_face + OFFSET) / trade_size - OFFSET / trade_size;
    }
    // The slack, less what a hero's claims waste if she has no low dice to give to their trades. A field may go below
    // zero, so its guard bit is read as a part of it.
    FaceCounts find_usable_slack() const {
        FaceCounts usable{slack};
        for (int seat : {0, 1}) {
            if (!(valued_traits & trait_of_owner(seat)) || has_open_raise) continue;
            const FaceCounts own = read(own_dice[seat]);
            for (int face = 2, free = own.count(1); face <= 6; ++face) {
                free = std::min(free, own.count(face));
                usable.add(face, free - own.count(face));
            }
        }
        return usable;
    }
    // The most H dice of a face or more that could be claimed with this `usable` slack.
    int count_heroic(FaceCounts usable, int face) const {
        return std::min(count_whole_trades(usable.count(face) - GUARD), read(heroic).count(face));
    }
    // The best H dice that can still be claimed, up to a number of them.
    FaceCounts find_best_heroic(int max_dice) const {
        const FaceCounts usable = find_usable_slack();
        FaceCounts at_least;
        for (int face = 1; face <= 6; ++face) {
            max_dice = std::clamp(count_heroic(usable, face), 0, max_dice);
            at_least.add(face, max_dice);
        }
        return {at_least.bits - (at_least.bits >> 10)};
    }

    // Both of these return false if an account is overdrawn.
    bool record_die(const Piles::Candidate& given, const Demand& demand) {
        const Die die = given.die;
        if (demand.role == Demand::BOX) placeable -= FaceCounts::one_at(color_of(die.suit) + 1);
        if (die.suit > H) return FaceCounts::none_negative(placeable);
        const uint64_t one_die = FaceCounts::ones_up_to(die.face);
        slack -= one_die;
        own_dice[die.seat] -= one_die;
        if (payer != ANY_SEAT && !given.is_made()) {
            prepaid_slack -= one_die;
            if (die.seat == payer) prepaid_own_dice -= one_die;
        }
        return FaceCounts::none_negative(placeable & slack & own_dice[die.seat] & prepaid_slack & prepaid_own_dice);
    }
    bool record_claim(int face, const Demand& demand, bool prepays) {
        const uint64_t one_die = FaceCounts::ones_up_to(face);
        slack -= one_die * uint64_t(trade_size);
        heroic -= one_die;
        if (demand.role == Demand::BOX) placeable -= FaceCounts::one_at(H + 1);
        if (demand.seat != ANY_SEAT) own_dice[demand.seat] -= one_die;
        valued_traits |= trait_of_owner(demand.seat);
        if (prepays) {
            prepaid_slack -= one_die * uint64_t(trade_size);
            prepaid_own_dice -= one_die;
            valued_traits |= FIT_TO_PREPAY;
        }
        return FaceCounts::none_negative(slack & heroic & placeable & own_dice[0] & own_dice[1] & prepaid_slack &
                                         prepaid_own_dice);
    }

  private:
    static constexpr int GUARD = 512;

    static uint64_t count_all(const DiceBySuit& dice) {
        return GUARDS + FaceCounts{dice[S].bits + dice[A].bits + dice[M].bits + dice[H].bits}.at_least();
    }
};

}  // namespace odd

// Turns the claims of a cover into actual H dice and trades.
//
// The slack says exactly whether that is possible, as long as any H die will do for any claim. But a hero pays only
// with her own dice and raises only her own, and a prepayment takes no die that its skill makes. For those the accounts
// of the `Ledger` are necessary but not sufficient, so this search has the last word.
#pragma once

#include "cover/cover.hpp"

namespace odd {

class ClaimSearch {
  public:
    // What a hero adds to the claims of one demand, because its other dice have no room for all of her pips.
    struct Raise {
        int demand, seat, pips;
        int max_per_die;
    };

    explicit ClaimSearch(int trade_size) : trade_size_(trade_size) {}

    // Honours the claims among a cover's assignments from its unused dice, of which some are `made` by the prepaid
    // skill. If it can, it replaces each claim by its die, and updates the cover's trades and unused dice.
    bool honour(Cover& cover, const Means& means, const Pool& made, const std::vector<Raise>& raises);
    // How many choices the last call tried.
    int steps() const { return steps_; }

  private:
    // A source of dice has a bit each for being H dice, for being the partner's, and for being made.
    static constexpr int HEROIC = 1, PARTNERS = 2, MADE = 4, SOURCES = 8;
    static int seat_of(int source) { return source / PARTNERS % 2; }

    struct Claim {
        int face, demand, seat;
        bool prepays;
        bool is_choosy;  // whether it matters which dice honour it
        size_t assignment;
    };
    // The dice that honour one claim: a single H die, or those of a trade.
    struct Choice {
        std::array<int, Trade::MAX_SIZE> sources{}, faces{};
        int size = 0;
        int seats = 0;  // those who give a die, with a bit each
    };

    bool honour_from(size_t turn);
    bool extend(size_t turn, Choice choice, int size, int first_place);
    bool try_choice(size_t turn, const Choice& choice);
    int find_wanted_seats(const Claim& claim) const;
    Die take_actual_die(int source, int face);

    const int trade_size_;

    // The search in progress.
    Cover* cover_ = nullptr;
    Pool made_;
    std::array<FaceCounts, SOURCES> dice_;
    std::vector<Claim> claims_;  // from high to low, so that all dice that will do for one are alike to the later ones
    std::vector<Raise> raises_;  // with the pips that have yet to find room
    std::vector<uint64_t> dead_ends_;
    size_t choosy_turns_ = 0;  // after these, the first choice that fits is as good as any
    int trades_left_ = 0, steps_ = 0;
};

}  // namespace odd

// A depth-first search for a way to meet a list of demands with a pool of dice.
//
// Each demand in turn takes dice of its own colour, and claims H dice for the rest (see `Ledger`). A wide demand could
// split that rest into claims in a great many ways, so it waits instead. Once all demands have had their turn, the
// slack says which H dice there are to be had, and those are dealt out to the waiting demands.
#pragma once

#include "core/search_limits.hpp"
#include "cover/claim_search.hpp"
#include "cover/dual_bounds.hpp"
#include "cover/failure_cache.hpp"
#include "cover/lookahead.hpp"

namespace odd {

class DemandFiller {
  public:
    DemandFiller(int trade_size, SearchLimits& limits, Cover& cover)
        : trade_size_(trade_size),
          prices_(DualBounds::for_trade_size(trade_size)),
          limits_(limits),
          cover_(cover),
          claims_(trade_size) {}

    // Meets the cover's demands in their order, and fills in the rest of the cover if it can. Those of a prepayment
    // must come first. With one seat it does not matter who owns a die.
    CoverResult run(const Means& means, const State& state, int seats, int64_t max_steps);

  private:
    // A demand that is being filled.
    struct Filling {
        int index, lacking;
        BySeat<FaceCounts> headroom = {};  // of its dice from the piles, for each hero's pip budget
        FaceCounts claims = {};
    };
    // The H dice that are being dealt out.
    struct Deal {
        size_t turn;  // the place of the demand among the waiting ones
        FaceCounts dice;
        int spare_pips;       // the most that may yet go to waste
        bool may_claim_less;  // than a die shows, other than to complete a demand
    };

    // In all of these, `spare` is what the dice and pips that are left are worth beyond the price of the later demands.
    // A demand need not try S, A or M dice above `max_face`.
    bool meet_from(int index, const Ledger& ledger, const PriceVector& spare, int max_face);
    bool meet_after(int index, const Ledger& ledger, const PriceVector& spare, int max_face);
    bool fill(const Filling& filling, const Ledger& ledger, const PriceVector& spare, int max_face);
    bool give_die(Filling filling, Ledger ledger, const PriceVector& spare, const Piles::Candidate& given,
                  int max_face);
    bool claim_rest(const Filling& filling, const Ledger& ledger, const PriceVector& spare, unsigned faces,
                    int max_face);
    bool wait_for_rest(const Filling& filling, Ledger ledger, const PriceVector& spare);
    bool start_dealing(const Ledger& ledger);
    bool deal_from(Deal deal, const Ledger& ledger);
    bool deal_to(const Filling& filling, Deal deal, const Ledger& ledger, int max_face);
    bool finish();

    bool take_step();
    bool assign(int index, Die die, auto go_on);
    bool add_claim(Filling& filling, Ledger& ledger, int face);
    bool finish_by_raising(const Filling& filling, const Ledger& ledger, auto go_on);
    bool claim_raised_dice(const Filling& filling, Ledger& ledger, int seat, int max_raise, int pips);
    void shortlist(const Filling& filling, const Ledger& ledger, int face, int max_face, Piles::Shortlist& dice) const;
    PriceVector price_restricted(PileSet piles) const;
    PriceVector subtract_rest(const PriceVector& spare, const Filling& filling, const Ledger& ledger, int colors) const;
    bool has_enough_heroic(int index, const Ledger& ledger) const;
    uint64_t hash_node(int index, const Ledger& ledger) const;

    const int trade_size_;
    const DualBounds& prices_;
    SearchLimits& limits_;
    Cover& cover_;
    ClaimSearch claims_;
    FailureCache failures_;
    uint64_t refusals_ = 0;  // how often the claims could not be honoured though the ledger allowed them

    // The search in progress.
    const Means* means_ = nullptr;
    int seats_ = 1;
    int64_t steps_left_ = 0;
    Piles piles_;
    std::vector<Lookahead> lookaheads_;
    std::vector<Filling> waiting_;  // the wide demands that have yet to be dealt H dice
    std::vector<Assignment> assignments_;
    std::vector<ClaimSearch::Raise> raises_;
};

}  // namespace odd

// The best plan without chance, found by first ignoring the order of play.
//
// For each selection of skills, all gains arrive at once, the effects that change dice run in one fixed order, and the
// costs become further demands beside the boxes. H dice belong to both heroes, and the supply limits only what ends on
// boxes. No real plan does better, so this gives a bound. Each solution that improves on the best is then scheduled;
// nearly always that works, and the bound is met.
#pragma once

#include <utility>

#include "core/scorer.hpp"
#include "relaxation/scheduler.hpp"

namespace odd {

// A plan that needs no dice rolled. `steps` are filled in only on request.
struct Found {
    Score score = WORST;
    int64_t outcome = 0;
    Trail steps;
};

class Relaxation {
  public:
    Relaxation(const Problem& problem, Judge& judge, Meter& meter, size_t memory);

    // Improves on `best` where it can, and returns a bound: no plan is better than both that and `best`.
    // If `hasty`, it skips whatever takes long, and the bound says nothing.
    Score improve(const State& state, Found& best, bool with_steps, bool hasty = false);
    // Improves on `best` by placing dice and nothing else, which needs no order.
    void improve_by_placing(const State& state, Found& best, bool with_steps);
    // Replaces the steps by equally good ones with the fewest skills, and then few trades. False if it found none.
    bool shorten(const State& state, Found& plan);
    // A quick bound on every plan from a state, however its dice fall; or on those that use a `certain` offer.
    Score ideal(const State& state, const Offer* certain = nullptr);
    // Whether `improve` considers every effect that a state offers, chance aside.
    bool is_complete(const State& state) { return menus_.at(state).complete; }
    // The offers, first those that the relaxation handles worst: once they are played, it does the rest.
    const std::vector<int>& hardest_first() const { return menus_.hardest_first; }

  private:
    // A pool on its way through the stages.
    struct Draft {
        Pool pool;
        BySeat<Lifts> lifts;
    };
    struct Promotion;
    enum class Verdict { PLAYABLE, REFUTED, DOUBTFUL };

    void begin(const State& state, Found& best, bool with_steps);
    void try_selection(const Selection& selection);
    void level(int seat, const Draft& draft, int first_group);
    bool has_hope(size_t stage, const Draft& draft);
    void run_stage(size_t stage, const Draft& draft);
    void promote(size_t stage, const Draft& draft, int faces);
    void promote_group(Promotion& promotion, size_t group, const Draft& draft, int room, bool passed_over);
    void promote_by_trade(Promotion& promotion, size_t first, const Draft& draft);
    void finish_promotion(const Promotion& promotion, Draft draft);
    void alter(size_t stage, const Draft& draft, int kind, int room);

    void place(const Draft& draft);
    Cover::Means means(const Draft& draft) const;
    const Lanes& price(Mask mask);
    Verdict confirm(const Cover::Means& means, const Ranking::Entry& entry);
    Verdict confirm_with_payment(const Draft& draft, const Ranking::Entry& entry, int use);
    // Placing and trading alone can always be put in an order, unless the Lich's skulls take dice back.
    bool needs_script() const { return with_steps_ || !selection_->uses.empty() || p_.takes_two; }
    bool accept(const Pool& pool, const Ranking::Entry& entry);

    const Problem& p_;
    const Prices& prices_;
    Judge& judge_;
    Meter& meter_;
    Menus menus_;
    Cover cover_;
    std::vector<Lanes> offer_gains_;

    // Prices of sets of boxes, which hold as long as the boxes' needs do.
    std::vector<Lanes> mask_prices_;
    std::vector<int> mask_slots_;
    std::vector<Mask> priced_;
    std::array<int16_t, MAX_BOXES> priced_need_{};
    uint64_t priced_fed_ = 0;

    // The call in progress.
    const State* state_ = nullptr;
    Found* best_ = nullptr;
    bool with_steps_ = false, shortening_ = false;
    Score doubt_;
    int most_trades_ = 0;
    std::vector<const Selection*> unfinished_;

    // The selection in progress.
    const Selection* selection_ = nullptr;
    const Ranking* ranking_ = nullptr;
    int limit_ = 0;
    bool greedy_ = true, needs_restraint_ = false;
    Script script_;
    std::vector<uint64_t> seen_;
    uint64_t stamp_ = 0;
};

}  // namespace odd

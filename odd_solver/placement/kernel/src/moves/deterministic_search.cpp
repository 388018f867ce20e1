#include "moves/deterministic_search.hpp"

namespace odd {
namespace {

// Proving that a plan needs one of its skills can take far longer than finding the plan. Each such try gets this many
// nodes, so that it cannot keep the others from their turn, and no clock decides which plan comes out.
constexpr uint64_t NODES_A_TRY = 300'000;

}  // namespace

Value Certain::value(const State& state, Score limit) {
    Found best{limit, 0, {}};
    search(state, best, false);
    return {best.score, best.outcome};
}

void Certain::search(const State& state, Found& best, bool with_steps) {
    path_.clear(), polishing_ = satisfied_ = false;
    explore(state, best, with_steps);
}

void Certain::explore(const State& state, Found& best, bool with_steps) {
    meter_.tick(4);
    const Key key = Key::of(state, judge_.salt());
    if (const Memo::Entry* known = memo_.find(key)) {
        if (!(known->value.score < best.score)) return;
        if (known->exact && !with_steps) return void(best = {known->value.score, known->value.policy, {}});
    }
    const Score limit = best.score;
    // The relaxation's steps start here, so the path goes before them even if it is stopped.
    const auto relaxed = [&](auto improve) {
        Found found{best.score, 0, {}};
        const auto keep = [&] {
            if (found.score < best.score)
                best = {found.score, found.outcome, with_steps ? joined(path_, found.steps) : Trail{}};
        };
        try {
            improve(found);
        } catch (const Stopped&) {
            keep();
            throw;
        }
        if (polishing_ && found.score < best.score) relaxation_.shorten(state, found), satisfied_ = true;
        keep();
    };
    Score bound;
    relaxed([&](Found& found) { bound = relaxation_.improve(state, found, with_steps); });
    if (bound < best.score && p_.takes_two)
        relaxed([&](Found& found) { relaxation_.improve_by_placing(state, found, with_steps); });
    if (bound < best.score) branch(state, best, with_steps, bound);
    if (!satisfied_) memo_.store({key, {best.score, best.outcome}, best.score < limit});
}

void Certain::branch(const State& state, Found& best, bool with_steps, Score bound) {
    const auto follow = [&](const Move& move) {
        if (satisfied_ || !(bound < best.score)) throw Done{};
        const Rewind rewind(path_);
        if (with_steps) path_.insert(path_.end(), move.steps.begin(), move.steps.end());
        explore(move.state, best, with_steps);
    };
    try {
        MoveLister lister(p_, meter_, true);
        for (int offer : relaxation_.hardest_first())
            for (const Variant& variant : p_.offers[size_t(offer)].variants)
                if (p_.available(state, p_.offers[size_t(offer)]) && !variant.rolls())
                    lister.each_move(state, offer, variant, follow);
        // With no H die in the supply, one must come back before a skull's first die can be made by a trade.
        if (p_.takes_two && state.in_supply(H) == 0) lister.shortage.colors |= 1 << H;
        lister.each_tidying(state, follow);
    } catch (const Done&) {
    }
}

bool Certain::polish(const State& state, Found& plan) {
    bool shortest = false;
    bool thorough = meter_.within(10 * NODES_A_TRY, [&] { shortest = relaxation_.shorten(state, plan); });
    if (shortest && relaxation_.is_complete(state)) return true;
    // The plan needs actual moves. Do without each of its skills in turn, if that is possible.
    const auto reaches = [&](const State& from) {
        Found found{plan.score.just_worse(), 0, {}};
        path_.clear(), polishing_ = true, satisfied_ = false;
        thorough &= meter_.within(NODES_A_TRY, [&] { explore(from, found, true); });
        if (satisfied_) plan = found;
        return satisfied_;
    };
    State without = state;
    reaches(without);
    for (uint32_t needed = 0;;) {
        const auto untried = std::ranges::find_if(plan.steps, [&](Mark mark) {
            return mark.kind == Mark::USE && !(needed >> p_.offers[mark.value].key & 1);
        });
        if (untried == plan.steps.end()) return thorough;
        const uint32_t key = uint32_t{1} << p_.offers[untried->value].key;
        State fewer = without;
        fewer.used |= key, needed |= key;
        if (reaches(fewer)) without = fewer;
    }
}

}  // namespace odd

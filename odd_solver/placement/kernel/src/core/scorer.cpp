#include "core/scorer.hpp"

namespace odd {

namespace {

constexpr Guard NO_GUARD{.prevent = 0, .swap = 0, .swap_up_to = 0, .halve = false, .time = 0};

// Compares with no margin for rounding, as sorting needs a strict order.
bool precedes(Score a, Score b) { return a.cost < b.cost || (a.cost == b.cost && a.tie_break < b.tie_break); }

// For each box, the nearest box before it that is alike in every way, if there is one. To break the symmetry between
// such twins, a plan covers the earlier one first.
std::vector<BoxSet> find_earlier_twins(const Problem& problem) {
    const State& start = problem.start;
    std::vector<BoxSet> twins(problem.boxes.size());
    for (size_t box = 0; box < problem.boxes.size(); ++box)
        for (size_t other = 0; other < box; ++other) {
            const BoxSet both = BoxSet{1} << box | BoxSet{1} << other;
            const bool alike = problem.boxes[box] == problem.boxes[other] && start.need[box] == start.need[other];
            if (alike && !((problem.required | start.first_die_paid) & both)) twins[box] = BoxSet{1} << other;
        }
    return twins;
}

}  // namespace

Scorer::Scorer(const Problem& problem, Objective objective, SearchLimits& limits, size_t max_bytes)
    : problem_(problem), objective_(std::move(objective)), limits_(limits), max_bytes_(max_bytes) {
    const BoxSet sets = BoxSet{1} << problem.boxes.size();
    const BoxSet always_covered = problem.required | problem.find_covered(problem.start);
    const std::vector<BoxSet> twins = find_earlier_twins(problem);
    // The boxes that must be covered before those of each set. All armor comes before any other box.
    std::vector<BoxSet> prerequisites(sets);
    totals_.resize(sets);
    for (BoxSet boxes = 0; boxes < sets; ++boxes) {
        if (boxes) {
            const int first = std::countr_zero(boxes);
            const BoxSet others = boxes & (boxes - 1);
            const Box& box = problem.boxes[first];
            const Totals& rest = totals_[others];
            totals_[boxes] = {rest.damage + box.damage, rest.time + box.time, rest.hits + box.hits};
            prerequisites[boxes] = prerequisites[others] | twins[first] | (box.armor ? 0 : problem.armor_boxes);
        }
        if (!((prerequisites[boxes] | always_covered) & ~boxes)) legal_sets_.push_back(boxes);
    }
    set_excluded(problem.excluded);
}

void Scorer::set_excluded(std::vector<ExcludedPlan> excluded) {
    excluded_ = std::move(excluded);
    last_ranking_ = nullptr;
    salt_ = 0;
    for (const ExcludedPlan& plan : excluded_) salt_ = mix(mix(salt_, plan.covered), plan.outcome.encode());
}

// The consequences in the order of R55. `rules/outcome.py` is the reference, and checks each plan that is returned.
Outcome Scorer::compute_outcome(BoxSet covered, const Tally& tally, const Guard& guard) const {
    const BoxSet open = BoxSet(totals_.size() - 1) & ~covered;
    const int prevented = (problem_.bars_prevention ? 0 : tally.prevented_damage) + guard.prevent;
    int damage = std::max(0, totals_[open].damage - prevented);
    const int box_time = std::max(0, totals_[open].time - tally.prevented_time);
    int other_time = tally.spent_time + (open ? problem_.time_if_open : 0) + guard.time;
    const int swapped = damage == guard.swap ? damage : std::min(damage, guard.swap_up_to);
    damage -= swapped;
    other_time += swapped;
    const int box_damage = damage;
    for (int threshold : problem_.damage_at_time) damage += box_time >= threshold;
    for (int threshold : problem_.damage_at_damage) damage += box_damage >= threshold;
    if (guard.halve) damage -= damage / 2;

    const bool loot = !(problem_.armor_guards_loot && open & problem_.armor_boxes);
    const int hits = totals_[covered].hits, before = problem_.boss_damage;
    if (!problem_.boss_health)
        return {damage, box_time + other_time, tally.spent_tokens, loot, hits, tally.partner_tokens};
    const int after_healing = std::max(0, before - (problem_.open_skulls_heal ? totals_[open].hits : 0));
    return {damage,
            0,
            tally.spent_tokens,
            loot,
            std::min(problem_.boss_health, after_healing + hits) - before,
            tally.partner_tokens};
}

Score Scorer::score(const Outcome& outcome) {
    const auto [damage, time, tokens, loot, hits, partner_tokens] = outcome;
    const double tie_break = (((damage * 16384.0 + time) * 32 + tokens) * 2 + !loot) * 2048 - hits;
    if (objective_) {
        auto known = objective_costs_.find(outcome.encode());
        if (known == objective_costs_.end())
            known = objective_costs_.emplace(outcome.encode(), objective_(outcome)).first;
        return {known->second, tie_break};
    }
    const Weights& weights = problem_.weights;
    const double spent = weights.damage * damage + weights.time * time + weights.token * tokens + weights.loot * !loot;
    const auto [stairs_damage, healing, death] = compute_aftermath(problem_.table, outcome);
    const bool kill = !death && problem_.boss_health && problem_.boss_damage + hits >= problem_.boss_health;
    const double at_table =
        weights.damage * stairs_damage + weights.healing * healing + weights.death * death - weights.kill * kill;
    return {spent - weights.hit * hits + at_table, tie_break};
}

Value Scorer::evaluate(BoxSet covered, const Tally& tally) {
    Value best;
    const auto consider = [&](const Outcome& outcome) {
        if (!problem_.allows(outcome)) return;
        for (const ExcludedPlan& plan : excluded_)
            if (!(covered & ~plan.covered) && plan.outcome.no_worse_than(outcome)) return;
        if (const Score found = score(outcome); precedes(found, best.score)) best = {found, outcome.encode()};
    };
    if (problem_.required & ~covered) return best;
    const Outcome unguarded = compute_outcome(covered, tally, NO_GUARD);
    consider(unguarded);
    if (problem_.guard)
        if (const Outcome guarded = compute_outcome(covered, tally, *problem_.guard); guarded.damage < unguarded.damage)
            consider(guarded);
    return best;
}

Ranking Scorer::rank_box_sets(const Tally& tally) {
    limits_.tick(legal_sets_.size() * 3);
    Ranking ranking;
    auto& entries = ranking.entries;
    // For each set, the best score of any subset, and of any proper subset.
    std::vector<Score> best_within(totals_.size(), WORST), best_below(totals_.size(), WORST);
    for (BoxSet boxes : legal_sets_) {
        for (BoxSet rest = boxes; rest; rest &= rest - 1) {
            const Score without_one = best_within[boxes ^ BoxSet{1} << std::countr_zero(rest)];
            if (precedes(without_one, best_below[boxes])) best_below[boxes] = without_one;
        }
        const Value value = evaluate(boxes, tally);
        const bool beats_subsets = precedes(value.score, best_below[boxes]);
        best_within[boxes] = beats_subsets ? value.score : best_below[boxes];
        if (beats_subsets) entries.push_back({value, boxes, 0, 0});
    }
    std::ranges::sort(entries, [](const Ranking::Entry& a, const Ranking::Entry& b) {
        return precedes(a.value.score, b.value.score) || (!precedes(b.value.score, a.value.score) && a.boxes < b.boxes);
    });
    for (int index = 0; index < int(entries.size()); ++index) {
        Ranking::Entry& entry = entries[index];
        const bool tied = index && !precedes(entries[index - 1].value.score, entry.value.score);
        entry.rank = tied ? entries[index - 1].rank : index;
        const auto beats_subsets = [&](const auto& other) {
            return precedes(other.value.score, best_below[entry.boxes]);
        };
        entry.subset_rank = int(std::ranges::partition_point(entries, beats_subsets) - entries.begin());
    }
    return ranking;
}

const Ranking& Scorer::get_ranking(const Tally& tally) {
    if (last_ranking_ && tally == last_tally_) return *last_ranking_;
    last_ranking_ = nullptr;
    const Digest key = Digest::of(tally, salt_);
    auto found = rankings_.find(key);
    if (found == rankings_.end()) {
        if (cached_bytes_ > max_bytes_) {
            rankings_.clear();
            objective_costs_.clear();
            cached_bytes_ = 0;
        }
        found = rankings_.emplace(key, rank_box_sets(tally)).first;
        cached_bytes_ += 128 + found->second.entries.capacity() * sizeof(Ranking::Entry);
    }
    last_tally_ = tally;
    last_ranking_ = &found->second;
    return *last_ranking_;
}

}  // namespace odd

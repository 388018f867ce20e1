#include "core/scorer.hpp"

namespace odd {
namespace {

bool precedes(Score a, Score b) { return a.cost < b.cost || (a.cost == b.cost && a.tie < b.tie); }

// For each box, the box before it that is alike in every way, if any.
std::vector<Mask> earlier_twins(const Problem& p) {
    std::vector<Mask> twins(p.boxes.size());
    for (size_t box = 0; box < p.boxes.size(); ++box)
        for (size_t other = 0; other < box; ++other) {
            const Mask both = Mask{1} << box | Mask{1} << other;
            const bool alike = p.boxes[box] == p.boxes[other] && p.start.need[box] == p.start.need[other];
            if (alike && !((p.required | p.start.fed) & both)) twins[box] = Mask{1} << other;
        }
    return twins;
}

}  // namespace

Judge::Judge(const Problem& problem, Objective objective, Meter& meter, size_t memory)
    : p_(problem), objective_(std::move(objective)), meter_(meter), memory_(memory) {
    const Mask sets = Mask{1} << p_.boxes.size(), given = p_.required | p_.covered(p_.start);
    const std::vector<Mask> twins = earlier_twins(p_);
    std::vector<Mask> implied(sets);
    totals_.resize(sets);
    for (Mask mask = 0; mask < sets; ++mask) {
        if (mask) {
            const size_t index = size_t(std::countr_zero(mask));
            const Box& box = p_.boxes[index];
            const Totals& rest = totals_[mask & (mask - 1)];
            totals_[mask] = {rest.damage + box.damage, rest.time + box.time, rest.hits + box.hits};
            implied[mask] = implied[mask & (mask - 1)] | twins[index] | (box.armor ? 0 : p_.armor);
        }
        if (!((implied[mask] | given) & ~mask)) masks_.push_back(mask);
    }
    set_rivals(p_.rivals);
}

void Judge::set_rivals(std::vector<Rival> rivals) {
    rivals_ = std::move(rivals);
    salt_ = 0, last_ = nullptr;
    for (const Rival& rival : rivals_) salt_ = mix(mix(salt_, rival.covered), uint64_t(rival.outcome.code()));
}

// The order of R55. `outcome.py` is the reference, and the referee checks each answer against it.
Outcome Judge::consequences(Mask covered, const Tally& tally, bool guarded) const {
    const Mask open = Mask(totals_.size() - 1) & ~covered;
    const int prevented = (p_.bars_prevention ? 0 : tally.prevented_damage) + (guarded ? p_.guard.prevent : 0);
    int damage = std::max(0, totals_[open].damage - prevented);
    const int time = std::max(0, totals_[open].time - tally.prevented_time);
    int apart = tally.spent_time + (open ? p_.time_if_open : 0) + (guarded ? p_.guard.time : 0);
    if (guarded && damage == p_.guard.swap) damage = 0, apart += p_.guard.swap;
    const int bare = damage;
    for (int at : p_.damage_at_time) damage += time >= at;
    for (int at : p_.damage_at_damage) damage += bare >= at;
    if (guarded && p_.guard.halve) damage -= damage / 2;

    const bool loot = !(p_.armor_guards_loot && open & p_.armor);
    const int hits = totals_[covered].hits;
    if (!p_.boss_health) return {damage, time + apart, tally.spent_tokens, loot, hits};
    const int healed = std::max(0, p_.boss_damage - (p_.open_skulls_heal ? totals_[open].hits : 0));
    return {damage, 0, tally.spent_tokens, loot, std::min(p_.boss_health, healed + hits) - p_.boss_damage};
}

Score Judge::score(const Outcome& o) {
    const double tie = (((o.damage * 16384.0 + o.time) * 32 + o.tokens) * 2 + !o.loot) * 2048 - o.hits;
    if (objective_) {
        const auto known = prices_.find(o.code());
        return {known != prices_.end() ? known->second : prices_[o.code()] = objective_(o), tie};
    }
    const auto& w = p_.weights;
    const double spent = w.damage * o.damage + w.time * o.time + w.token * o.tokens + w.loot * !o.loot;
    return {spent - w.hit * o.hits + (p_.life && o.damage >= p_.life ? w.death : 0), tie};
}

Ranking::Entry Judge::verdict(Mask covered, const Tally& tally) {
    Ranking::Entry best{WORST, 0, covered, 0, 0};
    const auto consider = [&](const Outcome& outcome) {
        for (const Rival& rival : rivals_)
            if (!(covered & ~rival.covered) && rival.outcome.no_worse_than(outcome)) return;
        if (const Score value = score(outcome); precedes(value, best.score))
            best.score = value, best.outcome = outcome.code();
    };
    if (p_.required & ~covered) return best;
    const Outcome plain = consequences(covered, tally, false);
    consider(plain);
    if (p_.guard.present)
        if (const Outcome guarded = consequences(covered, tally, true); guarded.damage < plain.damage)
            consider(guarded);
    return best;
}

Ranking Judge::rank(const Tally& tally) {
    meter_.tick(masks_.size() * 3);
    Ranking ranking;
    auto& entries = ranking.entries;
    std::vector<Score> reach(totals_.size(), WORST), below(totals_.size(), WORST);
    for (Mask mask : masks_) {
        for (Mask rest = mask; rest; rest &= rest - 1) {
            const Score less = reach[mask ^ (rest & (~rest + 1))];
            if (precedes(less, below[mask])) below[mask] = less;
        }
        const Ranking::Entry entry = verdict(mask, tally);
        const bool gains = precedes(entry.score, below[mask]);
        reach[mask] = gains ? entry.score : below[mask];
        if (gains) entries.push_back(entry);
    }
    std::ranges::sort(entries, [](const Ranking::Entry& a, const Ranking::Entry& b) {
        return precedes(a.score, b.score) || (!precedes(b.score, a.score) && a.mask < b.mask);
    });
    const auto first_of = [&](Score value) {
        const auto before = [&](const Ranking::Entry& entry) { return precedes(entry.score, value); };
        return int(std::ranges::partition_point(entries, before) - entries.begin());
    };
    for (int index = 0; auto& entry : entries) {
        const bool tied = index && !precedes(entries[size_t(index - 1)].score, entry.score);
        entry.first = tied ? entries[size_t(index - 1)].first : index;
        entry.fallback = first_of(below[entry.mask]);
        ++index;
    }
    return ranking;
}

const Ranking& Judge::ranking(const Tally& tally) {
    if (last_ && tally == last_tally_) return *last_;
    const Key key = Key::of(tally, salt_);
    auto found = rankings_.find(key);
    if (found == rankings_.end()) {
        if (held_ > memory_) rankings_.clear(), prices_.clear(), held_ = 0, last_ = nullptr;
        found = rankings_.emplace(key, rank(tally)).first;
        held_ += 128 + found->second.entries.capacity() * sizeof(Ranking::Entry);
    }
    last_tally_ = tally;
    return *(last_ = &found->second);
}

}  // namespace odd

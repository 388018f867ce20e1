// Lists the sets of skills that the relaxation tries from a state.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/search_limits.hpp"
#include "relaxation/skill_set.hpp"

namespace odd {

struct SkillSetList {
    // The empty set comes first. The others follow by fewest tokens, and then by most skills.
    std::vector<SkillSet> sets;
    // Whether every plan without chance uses one of these sets. If not, the relaxation can only propose plans.
    bool complete = true;
};

// A set is dominated if it leaves out a skill that costs nothing. Such sets serve only to find shorter plans.
enum class SetScope { UNDOMINATED, ALL };

class SkillSetCache {
  public:
    SkillSetCache(const Problem& problem, SearchLimits& limits, size_t max_bytes);

    // The reference is valid until the next call.
    const SkillSetList& get(const State& state, SetScope scope = SetScope::UNDOMINATED);
    // The set of these uses, unless it is too large for the cover search. It is not kept.
    std::optional<SkillSet> build_set_that_fits(std::vector<SkillSet::Use> uses) const;

  private:
    SkillSetList list_sets(const State& state, SetScope scope) const;
    SkillSet build_set(std::vector<SkillSet::Use> uses) const;

    const Problem& problem_;
    SearchLimits& limits_;
    size_t max_bytes_, cached_bytes_ = 0;
    std::unordered_map<const Effect*, PriceVector> gains_;  // the most that each effect can add to the price of a pool
    std::unordered_map<uint64_t, SkillSetList> lists_;
    const SkillSetList* last_list_ = nullptr;
    uint64_t last_key_ = 0;
};

// Whether the relaxation can model all that a variant does.
bool can_relax(const Variant& variant);

}  // namespace odd

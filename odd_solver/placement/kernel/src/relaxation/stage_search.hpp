// The first part of the relaxation, for one set of skills: it tries the ways in which the levellers and the stages can
// change the dice, apart from dominated ones, and hands each resulting pool to the `PlacementSearch`.
#pragma once

#include <memory>

#include "core/scorer.hpp"
#include "relaxation/query.hpp"
#include "relaxation/skill_set.hpp"

namespace odd {

class StageSearch {
  public:
    StageSearch(const Problem& problem, Scorer& scorer, SearchLimits& limits);
    ~StageSearch();

    // Improves the query's best plan with this set of skills.
    Gaps search(const Query& query, const SkillSet& skills);

  private:
    class Pass;
    struct Workspace;

    std::unique_ptr<Workspace> work_;
    // A small hash table of the pools that have been searched. The number of the pass is part of each hash, so the
    // table never needs clearing.
    std::vector<uint64_t> seen_pools_;
    uint64_t passes_ = 0;
};

}  // namespace odd

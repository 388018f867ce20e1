// Decides whether a pool of dice can cover a set of boxes and make some payments.
#pragma once

#include <memory>

#include "core/problem.hpp"
#include "core/search_limits.hpp"
#include "cover/cover.hpp"

namespace odd {

class DemandFiller;

class CoverSearch {
  public:
    CoverSearch(const Problem& problem, SearchLimits& limits);
    ~CoverSearch();

    // Tries to cover `boxes`, as far as they are still open in `state`, and to make the payments. It gives up once it
    // has given out `max_steps` dice.
    CoverResult solve(const Means& means, const State& state, BoxSet boxes, std::span<const Demand> payments,
                      int64_t max_steps);
    // How the last search met its demands.
    const Cover& cover() const { return cover_; }

  private:
    void list_demands(const Means& means, const State& state, BoxSet boxes, std::span<const Demand> payments,
                      int seats);

    const Problem& problem_;
    SearchLimits& limits_;
    std::vector<Demand> box_demands_;  // of all the boxes
    std::vector<Demand> unsorted_;
    std::vector<uint64_t> keys_;
    Cover cover_;
    std::unique_ptr<DemandFiller> filler_;
};

}  // namespace odd

// The ways in which dice can land, with their probabilities.
#pragma once

#include <map>

#include "core/problem.hpp"

namespace odd {

// How like dice ended up after the roll effects.
struct Fall {
    Bag dice;
    int time;
    double chance;
};

// The falls of some dice that share a seat, a colour and a drop, from the lowest total to the highest.
struct Group {
    int seat, color;
    std::vector<Fall> falls;
};

// Every result of a roll, as the product of its groups. Results are numbered with the first group as the lowest digit.
class Landings {
  public:
    Landings(const Problem& problem, Throws throws, bool opening);

    // Saturates past what a word can count, or past MOST_ALIKE like dice. Such a roll cannot be listed.
    static constexpr int MOST_ALIKE = 16;
    uint64_t size() const { return size_; }
    // Adds a result's dice and time to a state, and gives its probability.
    double land(uint64_t index, State& state) const;

    std::vector<Group> groups;

  private:
    uint64_t size_ = 1;
};

// A roll with few results, with what lets one result bound another when higher dice are no worse.
struct Lattice {
    explicit Lattice(const Landings& landings);

    std::vector<double> chances;
    std::vector<int> order;  // the best first, then spread out so as to bound the rest early
    std::vector<std::vector<int>> below,
        above;  // the results later in `order` that each dominates, or that dominate it
};

// Adds one die that shows `face` as it lands.
void land_one(const Problem& problem, State& state, const Throw& thrown, int face, bool opening);

}  // namespace odd

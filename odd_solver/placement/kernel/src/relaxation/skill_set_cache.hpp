// The sets of skills that the relaxation tries, with their effects sorted into its stages.
#pragma once

#include <unordered_map>

#include "cover/cover_search.hpp"

namespace odd {

// An effect, and the use in a selection that it belongs to.
struct Source {
    int use;
    const Effect* effect;
};

struct Selection {
    struct Use {
        int offer;
        const Variant* variant;
    };
    std::vector<Use> uses;
    Tally tally;             // what the uses add
    bool safe = true;        // running the stages in their fixed order loses nothing
    bool dominated = false;  // it leaves out a skill that costs nothing

    // The stages, in the order in which the relaxation applies them.
    Pool gains;
    BySeat<Source> levellers{};  // set any number of dice to one face, as Consistency; or no effect
    // Those that raise coloured dice alone, as Combined Shot; then promoters, which make 6s, as Brute Force, Chaotic
    // Aura and Heroism; then those that turn dice into H dice, as Critical Strikes.
    std::vector<Source> stages;
    std::vector<Source> lifters;  // add 1 to some dice, as Cleave
    BySeat<Lifts> lifts;
    BySeat<int> liftable{};  // colours
    std::vector<Demand> payments;

    Lanes cost{};              // of the payments
    std::vector<Lanes> hopes;  // the most that each of `stages` can add

    // The face that a hero can set her dice to, or 0.
    int level(int seat) const { return levellers[size_t(seat)].effect ? levellers[size_t(seat)].effect->value : 0; }
};

struct Menu {
    // The empty selection, then those with the fewest tokens and the most skills.
    std::vector<Selection> selections;
    // Whether the selections stand for every plan without chance. If not, the relaxation only proposes plans.
    bool complete = true;
};

class Menus {
  public:
    Menus(const Problem& problem, Meter& meter, size_t memory);

    // Valid until the next call.
    const Menu& at(const State& state);

    std::vector<int> hardest_first;

  private:
    Menu list(const State& state) const;
    Selection staged(std::vector<Selection::Use> uses) const;

    const Problem& p_;
    Meter& meter_;
    size_t memory_, held_ = 0;
    std::unordered_map<uint64_t, Menu> menus_;
    const Menu* last_ = nullptr;
    uint64_t last_key_ = 0;
};

}  // namespace odd

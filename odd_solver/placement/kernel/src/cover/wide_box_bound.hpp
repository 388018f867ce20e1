// A quick proof that dice cannot meet several wide demands, for cases that are too close for the dual bounds.
//
// The cover search tries every way to fill a wide box with claims for H dice. This bound instead chooses only which
// dice of its own colour each demand takes. The best H dice that the rest can be traded for then follow from the slack,
// and it remains to deal those out to what the demands still lack.
//
// It is a relaxation: it ignores who owns a die, the supply and grey boxes, it treats every demand as wide, and it lets
// the pips of the budgets go anywhere.
#pragma once

#include <span>
#include <utility>

#include "cover/demand.hpp"

namespace odd {

class WideBoxBound {
  public:
    // `slack` and `heroic` are packed as in `CoverSearch`, with their guard bits set.
    struct Supply {
        uint64_t slack, heroic;
        int pips;
    };

    WideBoxBound(std::span<const Demand> demands, const DiceBySuit& dice, int trade_size)
        : dice_(dice), trade_size_(trade_size) {
        for (const Demand& demand : demands)
            if (std::has_single_bit(unsigned(demand.colors)) && size_ < MAX_DEMANDS) demands_[size_++] = &demand;
        for (int index = size_; index-- > 0;) {
            const Demand& demand = *demands_[index];
            const int need = demand.need - 6 * count_restricted(demand);
            later_cost_[index] = later_cost_[index + 1] + bound_cost(need, sum_up_to(dice_[color_of(demand)], 6));
        }
    }

    // It returns false only if the demands cannot be met. After a fixed number of steps it gives up and returns true.
    bool may_be_met(Supply supply) { return start_demand(0, supply); }
    int steps() const { return steps_; }

  private:
    static constexpr int MAX_DEMANDS = 8, MAX_STEPS = 2000;

    static int color_of(const Demand& demand) { return std::countr_zero(unsigned(demand.colors)); }
    static int sum_up_to(FaceCounts dice, int max_face) {
        int total = 0;
        for (int face = 1; face <= max_face; ++face) total += face * dice.count(face);
        return total;
    }
    static int sum_fields(uint64_t guarded) {
        int total = 0;
        for (int face = 1; face <= 6; ++face) total += FaceCounts{guarded & ~FaceCounts::GUARDS}.count(face);
        return total;
    }

    int count_restricted(const Demand& demand) const {
        const int suits = demand.accepted_suits();
        return suits >> ARMOR & 1 ? dice_[ARMOR].size() : suits >> SPELL & 1 ? dice_[SPELL].size() : 0;
    }
    // The least slack, summed over the faces, that a demand uses up. A pip of its own colour takes 1, and a pip of an H
    // die takes as much as there are dice in a trade.
    int bound_cost(int lacking, int own_pips) const {
        return lacking <= 0 ? 0 : lacking + std::max(0, lacking - own_pips) * (trade_size_ - 1);
    }

    bool start_demand(int index, const Supply& supply) {
        if (index == size_) return deal_heroic(supply);
        // Each demand may use all the restricted dice that it accepts.
        return choose_own_dice(index, demands_[index]->need - 6 * count_restricted(*demands_[index]), 6, supply);
    }

    // Gives the demand any number of further dice of its colour, from `max_face` down.
    bool choose_own_dice(int index, int lacking, int max_face, Supply supply) {
        if (++steps_ > MAX_STEPS) return true;
        FaceCounts& own = dice_[color_of(*demands_[index])];
        const int spare =
            sum_fields(supply.slack) + trade_size_ * (supply.pips - total_deficit_) - later_cost_[index + 1];
        if (spare < bound_cost(lacking, sum_up_to(own, max_face))) return false;
        for (int face = std::min(max_face, lacking); face >= 1; --face) {
            // The die that completes the demand may show more than is lacking, and then the lowest will do.
            const int found = own.lowest(face);
            if (found != face && (face != lacking || found > max_face)) continue;
            const Supply rest{supply.slack - FaceCounts::ones_up_to(found), supply.heroic, supply.pips};
            if (!FaceCounts::none_negative(rest.slack)) continue;
            own.remove(found);
            const bool met = choose_own_dice(index, lacking - found, found, rest);
            own.add(found);
            if (met) return true;
        }
        int deficit = std::max(0, lacking);
        if (!demands_[index]->takes_heroic) supply.pips -= std::exchange(deficit, 0);
        if (supply.pips < 0 || spare < trade_size_ * std::max(0, lacking)) return false;
        deficits_[index] = deficit;
        total_deficit_ += deficit;
        const bool met = start_demand(index + 1, supply);
        total_deficit_ -= deficit;
        return met;
    }

    // Makes the best H dice that the slack allows, and deals them out.
    bool deal_heroic(const Supply& supply) {
        const FaceCounts slack{supply.slack & ~FaceCounts::GUARDS}, heroic{supply.heroic & ~FaceCounts::GUARDS};
        FaceCounts dice;
        int pips = 0;
        for (int face = 1, at_least = 511; face <= 6; ++face) {
            at_least = std::min({at_least, slack.count(face) / trade_size_, heroic.count(face)});
            dice.add(face, at_least);
            if (face > 1) dice.add(face - 1, -at_least);
            pips += at_least;
        }
        return deal(dice, total_deficit_ - supply.pips, pips + supply.pips - total_deficit_);
    }

    // Whether the dice can take `lacking` off the deficits. At most `spare` of their pips may go to waste.
    bool deal(FaceCounts dice, int lacking, int spare) {
        if (spare < 0) return false;
        if (lacking <= 0 || ++steps_ > MAX_STEPS) return true;
        const int face = (int(std::bit_width(dice.bits)) + 9) / 10;
        dice.remove(face);
        for (int index = 0; index < size_; ++index) {
            const int taken = std::min(face, deficits_[index]);
            if (!taken) continue;
            deficits_[index] -= taken;
            const bool met = deal(dice, lacking - taken, spare - (face - taken));
            deficits_[index] += taken;
            if (met) return true;
        }
        return false;
    }

    DiceBySuit dice_;
    int trade_size_, size_ = 0, steps_ = 0, total_deficit_ = 0;
    std::array<const Demand*, MAX_DEMANDS> demands_;
    std::array<int, MAX_DEMANDS> deficits_;          // what each demand lacks after the dice of its own colour
    std::array<int, MAX_DEMANDS + 1> later_cost_{};  // the least slack that the demands from each on use up
};

}  // namespace odd

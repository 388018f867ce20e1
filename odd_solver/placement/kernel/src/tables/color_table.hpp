// What each roll of one colour can do for that colour's boxes.
//
// The colours affect each other only through trades. So all that the other colours need to know of a way to cover boxes
// is the slack that it leaves (see `cover/cover_search.hpp`), and how many H dice it claims.
#pragma once

#include "core/roll_results.hpp"
#include "core/search_limits.hpp"

namespace odd {

struct Slack {
    // Added to each field of a colour's slack, to keep it from going below zero with up to 24 dice.
    static constexpr int OFFSET = 96;

    FaceCounts by_face;
    int claims;

    Slack operator+(const Slack& other) const { return {{by_face.bits + other.by_face.bits}, claims + other.claims}; }
    bool dominates(const Slack& other) const { return claims <= other.claims && by_face.contains(other.by_face); }
};

class ColorTable {
  public:
    // The other colours can give at most `others_slack`, and there can be at most `max_heroic` H dice.
    ColorTable(const Problem& problem, SearchLimits& limits, int color, std::vector<GroupResult> rolls,
               int others_slack, int max_heroic)
        : problem_(problem),
          limits_(limits),
          rolls_(std::move(rolls)),
          others_slack_(others_slack),
          max_claims_(std::min<int>(max_heroic, problem.start.unplaced[H])),
          supply_may_run_out_(max_heroic > max_claims_) {
        // Boxes that take no H die come first. After them, a die is always as good to spend as an equal H die.
        for (bool takes_heroic : {false, true})
            for (size_t index = 0; index < problem.boxes.size(); ++index)
                if (const Box& box = problem.boxes[index];
                    box.colors == 1 << color && box.takes_heroic == takes_heroic && problem.start.need[index])
                    boxes_.push_back(index);
        entries_.resize(rolls_.size() << boxes_.size());
        subsets_.resize(size_t{1} << problem.boxes.size());
        for (BoxSet boxes = 0; boxes < subsets_.size(); ++boxes)
            for (size_t index = 0; index < boxes_.size(); ++index)
                subsets_[boxes] |= (boxes >> boxes_[index] & 1) << index;
    }

    const std::vector<GroupResult>& rolls() const { return rolls_; }
    // This colour's boxes within a set, with one bit for each box of the colour.
    unsigned to_subset(BoxSet boxes) const { return subsets_[boxes]; }
    // The slacks that a roll can leave after covering a subset, apart from dominated ones.
    const std::vector<Slack>& get_slacks(size_t roll, unsigned subset) { return get_entry(roll, subset).slacks; }

    size_t bytes() const { return bytes_; }
    void clear() {
        entries_ = std::vector<Entry>(entries_.size());
        bytes_ = 0;
    }

  private:
    // A way to cover boxes, given by the dice that it leaves and the H dice that it claims.
    struct Covering {
        FaceCounts left, claims;
        bool dominates(const Covering& other) const {
            return left.dominates(other.left) && other.claims.dominates(claims);
        }
    };
    struct Entry {
        bool known = false;
        std::vector<Covering> coverings;
        std::vector<Slack> slacks;
    };

    template <class Item>
    static void add_unless_dominated(std::vector<Item>& items, const Item& item) {
        if (std::ranges::any_of(items, [&](const Item& kept) { return kept.dominates(item); })) return;
        std::erase_if(items, [&](const Item& kept) { return item.dominates(kept); });
        items.push_back(item);
    }

    const Entry& get_entry(size_t roll, unsigned subset) {
        Entry& entry = entries_[roll << boxes_.size() | subset];
        if (entry.known) return entry;
        if (!subset) {
            entry.coverings = {{rolls_[roll].dice, {}}};
        } else {
            const size_t last = std::bit_width(subset) - 1, box = boxes_[last];
            for (const Covering& before : get_entry(roll, subset ^ 1u << last).coverings)
                fill_box(problem_.boxes[box], problem_.start.need[box], 6, before, entry.coverings);
        }
        for (const auto& [left, claims] : entry.coverings) {
            const uint64_t slack =
                FaceCounts::ONES * Slack::OFFSET + left.at_least() - claims.at_least() * problem_.trade_size;
            add_unless_dominated(entry.slacks, {{slack}, supply_may_run_out_ ? claims.size() : 0});
        }
        bytes_ += entry.coverings.capacity() * sizeof(Covering) + entry.slacks.capacity() * sizeof(Slack);
        entry.known = true;
        return entry;
    }

    // Adds to `found` each way to finish a box with dice that show `max_face` at most.
    void fill_box(const Box& box, int lacking, int max_face, const Covering& so_far, std::vector<Covering>& found) {
        limits_.tick();
        if (lacking <= 0) return add_unless_dominated(found, so_far);
        const auto [left, claims] = so_far;
        if (lacking > max_face * (left.size() + max_claims_ - claims.size())) return;
        for (int face = std::min(max_face, lacking); face >= (box.wide ? 1 : lacking); --face) {
            const int own = left.lowest(face);
            if (own == face || (face == lacking && own <= max_face))
                fill_box(box, lacking - own, own, {{left.bits - FaceCounts::one_at(own)}, claims}, found);
            if (own == face || !box.takes_heroic || claims.size() == max_claims_) continue;
            const FaceCounts more_claims{claims.bits + FaceCounts::one_at(face)};
            const FaceCounts best_slack{left.at_least() + FaceCounts::ONES * others_slack_};
            if (best_slack.contains({more_claims.at_least() * problem_.trade_size}))
                fill_box(box, lacking - face, face, {left, more_claims}, found);
        }
    }

    const Problem& problem_;
    SearchLimits& limits_;
    std::vector<GroupResult> rolls_;
    int others_slack_, max_claims_;
    bool supply_may_run_out_;  // of H dice
    std::vector<size_t> boxes_;
    std::vector<uint8_t> subsets_;
    std::vector<Entry> entries_;  // for each roll and subset, filled in on demand
    size_t bytes_ = 0;
};

}  // namespace odd

// What each roll of one colour can do for that colour's boxes, as the slack that it leaves to the other colours.
#pragma once

#include "core/roll_results.hpp"
#include "core/search_limits.hpp"

namespace odd {

// Added to each lane of a colour's slack, to keep it from going below 0 with up to 24 dice.
constexpr uint64_t PADDING = Bag::ONES * 96;

// A way to cover boxes: the colour's dice that are left, and the H dice that it claims.
struct Way {
    Bag left, claims;
    bool beats(const Way& other) const { return left.dominates(other.left) && other.claims.dominates(claims); }
};

// All that other colours see of a way.
struct Slack {
    uint64_t lanes;
    int claims;
    Slack operator+(const Slack& other) const { return {lanes + other.lanes, claims + other.claims}; }
    bool beats(const Slack& other) const { return claims <= other.claims && Bag{lanes}.contains({other.lanes}); }
};

template <class Item>
void keep_if_unbeaten(std::vector<Item>& items, const Item& item) {
    if (std::ranges::any_of(items, [&](const Item& kept) { return kept.beats(item); })) return;
    std::erase_if(items, [&](const Item& kept) { return item.beats(kept); });
    items.push_back(item);
}

// What the rolls of one colour can do for that colour's boxes.
class Tables {
  public:
    Tables(const Problem& problem, Meter& meter, int color, std::vector<Fall> rolls, int others, int most_claims)
        : falls(std::move(rolls)),
          p_(problem),
          meter_(meter),
          others_(others),
          most_claims_(std::min<int>(most_claims, problem.start.room[H])),
          may_crowd_(most_claims > most_claims_) {
        // Boxes that take no H come first, so that afterwards a die is always as good to spend as an equal H.
        for (bool heroic : {false, true})
            for (size_t box = 0; box < p_.boxes.size(); ++box)
                if (p_.boxes[box].colors == 1 << color && p_.boxes[box].takes_heroic == heroic && p_.start.need[box])
                    boxes_.push_back(box);
        entries_.resize(falls.size() << boxes_.size());
        subsets_.resize(size_t{1} << p_.boxes.size());
        for (Mask mask = 0; mask < subsets_.size(); ++mask)
            for (size_t index = 0; index < boxes_.size(); ++index)
                subsets_[mask] |= uint8_t((mask >> boxes_[index] & 1) << index);
    }

    // The colour's own boxes in a mask, as a small number.
    unsigned subset(Mask mask) const { return subsets_[mask]; }
    const std::vector<Slack>& slacks(size_t fall, unsigned subset) { return entry(fall, subset).slacks; }

    void forget() { entries_ = std::vector<Entry>(entries_.size()), held = 0; }

    const std::vector<Fall> falls;
    size_t held = 0;  // bytes

  private:
    struct Entry {
        bool known = false;
        std::vector<Way> ways;
        std::vector<Slack> slacks;
    };

    const Entry& entry(size_t fall, unsigned subset) {
        Entry& found = entries_[fall << boxes_.size() | subset];
        if (found.known) return found;
        if (!subset) {
            found.ways = {{falls[fall].dice, {}}};
        } else {
            const size_t last = size_t(std::bit_width(subset)) - 1, box = boxes_[last];
            for (const Way& way : entry(fall, subset ^ 1u << last).ways)
                fill(p_.boxes[box], p_.start.need[box], 6, way, found.ways);
        }
        for (const Way& way : found.ways)
            keep_if_unbeaten(found.slacks,
                             {PADDING + way.left.at_least() - way.claims.at_least() * uint64_t(p_.trade_size),
                              may_crowd_ ? way.claims.size() : 0});
        held += found.ways.capacity() * sizeof(Way) + found.slacks.capacity() * sizeof(Slack);
        found.known = true;
        return found;
    }

    void fill(const Box& box, int lacking, int top, const Way& way, std::vector<Way>& ways) {
        meter_.tick();
        if (lacking <= 0) return keep_if_unbeaten(ways, way);
        if (lacking > top * (way.left.size() + most_claims_ - way.claims.size())) return;
        for (int face = std::min(top, lacking); face >= (box.wide ? 1 : lacking); --face) {
            const int own = way.left.lowest(face);
            if (own == face || (face == lacking && own <= top))
                fill(box, lacking - own, own, {{way.left.bits - Bag::unit(own)}, way.claims}, ways);
            if (own == face || !box.takes_heroic || way.claims.size() == most_claims_) continue;
            const Way claiming{way.left, {way.claims.bits + Bag::unit(face)}};
            const Bag at_best{way.left.at_least() + Bag::ONES * uint64_t(others_)};
            if (at_best.contains({claiming.claims.at_least() * uint64_t(p_.trade_size)}))
                fill(box, lacking - face, face, claiming, ways);
        }
    }

    const Problem& p_;
    Meter& meter_;
    int others_, most_claims_;  // the most slack that other dice can give, and the most H dice that there can be
    bool may_crowd_;            // whether the supply of H dice can run out
    std::vector<size_t> boxes_;
    std::vector<uint8_t> subsets_;
    std::vector<Entry> entries_;
};

using Bits = std::vector<uint64_t>;

// Finds the rolls of a colour that have a slack at or above a floor in every lane, for one set of boxes.
//
// Layer j holds one bit for each roll's j-th slack. For each lane and height, a row of layers marks the slacks that
// reach it.
class Sieve {
  public:
    Sieve(Tables& tables, unsigned subset) : words_((tables.falls.size() + 63) / 64) {
        lowest_.fill(1000), highest_.fill(-1000);
        each_slack(tables, subset, [&](size_t, size_t layer, const Heights& heights) {
            width_ = std::max(width_, (layer + 1) * words_);
            for (size_t lane = 0; lane < LANES; ++lane)
                lowest_[lane] = std::min(lowest_[lane], heights[lane]),
                highest_[lane] = std::max(highest_[lane], heights[lane]);
        });
        for (size_t lane = 0; lane < LANES && width_; ++lane)
            rows_[lane].resize(size_t(highest_[lane] - lowest_[lane] + 1) * width_);
        for (const Bits& rows : rows_) tables.held += rows.size() * sizeof(uint64_t);
        each_slack(tables, subset, [&](size_t fall, size_t layer, const Heights& heights) {
            for (size_t lane = 0; lane < LANES; ++lane)
                for (int height = 0; height <= heights[lane] - lowest_[lane]; ++height)
                    rows_[lane][size_t(height) * width_ + layer * words_ + fall / 64] |= uint64_t{1} << fall % 64;
        });
    }

    // Marks in `able` the rolls that suffice beside the other colours' slack, with `room` for so many H dice.
    void sift(const Slack& others, int room, Bits& able) const {
        const Heights given = heights_of(others);
        std::array<const uint64_t*, LANES> rows;
        for (size_t lane = 0; lane < LANES; ++lane) {
            const int floor = (lane < 6 ? 3 * Bag{PADDING}.count(1) : -room) - given[lane];
            if (floor > highest_[lane]) return;
            rows[lane] = &rows_[lane][size_t(std::max(0, floor - lowest_[lane])) * width_];
        }
        for (size_t word = 0; word < words_; ++word) {
            uint64_t found = 0;
            for (size_t at = word; at < width_; at += words_)
                found |=
                    rows[0][at] & rows[1][at] & rows[2][at] & rows[3][at] & rows[4][at] & rows[5][at] & rows[6][at];
            able[word] |= found;
        }
    }

  private:
    static constexpr size_t LANES = 7;
    using Heights = std::array<int, LANES>;

    static Heights heights_of(const Slack& slack) {
        const Bag bag{slack.lanes};
        return {bag.count(1), bag.count(2), bag.count(3), bag.count(4), bag.count(5), bag.count(6), -slack.claims};
    }

    static void each_slack(Tables& tables, unsigned subset, Visitor<size_t, size_t, const Heights&> visit) {
        for (size_t fall = 0; fall < tables.falls.size(); ++fall)
            for (size_t layer = 0; const Slack& slack : tables.slacks(fall, subset))
                visit(fall, layer++, heights_of(slack));
    }

    size_t words_, width_ = 0;
    Heights lowest_, highest_;
    std::array<Bits, LANES> rows_;
};

}  // namespace odd

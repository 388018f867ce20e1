// A bitmap index that finds, for one subset of a colour's boxes, all rolls that leave enough slack.
//
// A slack is a point in seven dimensions: one for each face, and minus the number of claims. For each dimension and
// each value, a row of bits marks the slacks that reach that value, so a query is the AND of seven rows. A roll can
// have several slacks, so a row has several layers, and layer j holds one bit for the j-th slack of each roll. The
// layers of the same 64 rolls lie side by side.
#pragma once

#include "core/callback.hpp"
#include "tables/color_table.hpp"

namespace odd {

using Bitmap = std::vector<uint64_t>;

class SlackIndex {
  public:
    SlackIndex(ColorTable& table, unsigned subset) : layer_words_((table.rolls().size() + 63) / 64) {
        lowest_.fill(1000);
        highest_.fill(-1000);
        for_each_slack(table, subset, [&](size_t, size_t layer, const Point& point) {
            layers_ = std::max(layers_, layer + 1);
            row_words_ = layers_ * layer_words_;
            for (size_t axis = 0; axis < AXES; ++axis) {
                lowest_[axis] = std::min(lowest_[axis], point[axis]);
                highest_[axis] = std::max(highest_[axis], point[axis]);
            }
        });
        for (size_t axis = 0; axis < AXES && row_words_; ++axis) {
            rows_[axis].resize((highest_[axis] - lowest_[axis] + 1) * row_words_);
            bytes_ += rows_[axis].size() * sizeof(uint64_t);
        }
        for_each_slack(table, subset, [&](size_t roll, size_t layer, const Point& point) {
            for (size_t axis = 0; axis < AXES; ++axis)
                for (int row = 0; row <= point[axis] - lowest_[axis]; ++row)
                    rows_[axis][row * row_words_ + roll / 64 * layers_ + layer] |= uint64_t{1} << roll % 64;
        });
    }

    // Marks in `rolls` those that do with the sum of the other two colours' slacks, given `heroic_supply` H dice. It
    // may skip rolls that are not `wanted`.
    void mark_sufficient(const Slack& others, int heroic_supply, const Bitmap& wanted, Bitmap& rolls) const {
        const Point given = to_point(others);
        std::array<const uint64_t*, AXES> rows;
        for (size_t axis = 0; axis < AXES; ++axis) {
            const int needed = (axis < 6 ? 3 * Slack::OFFSET : -heroic_supply) - given[axis];
            if (needed > highest_[axis]) return;
            rows[axis] = &rows_[axis][std::max(0, needed - lowest_[axis]) * row_words_];
        }
        for (size_t word = 0; word < layer_words_; ++word) {
            if (!(wanted[word] & ~rolls[word])) continue;
            uint64_t found = 0;
            for (size_t at = word * layers_, end = at + layers_; at < end; ++at)
                found |=
                    rows[0][at] & rows[1][at] & rows[2][at] & rows[3][at] & rows[4][at] & rows[5][at] & rows[6][at];
            rolls[word] |= found;
        }
    }

    size_t bytes() const { return bytes_; }

  private:
    static constexpr size_t AXES = 7;
    using Point = std::array<int, AXES>;

    static Point to_point(const Slack& slack) {
        const FaceCounts by = slack.by_face;
        return {by.count(1), by.count(2), by.count(3), by.count(4), by.count(5), by.count(6), -slack.claims};
    }

    static void for_each_slack(ColorTable& table, unsigned subset, Callback<size_t, size_t, const Point&> visit) {
        for (size_t roll = 0; roll < table.rolls().size(); ++roll)
            for (size_t layer = 0; const Slack& slack : table.get_slacks(roll, subset))
                visit(roll, layer++, to_point(slack));
    }

    size_t layer_words_, layers_ = 0, row_words_ = 0, bytes_ = 0;
    Point lowest_, highest_;
    std::array<Bitmap, AXES> rows_;
};

}  // namespace odd

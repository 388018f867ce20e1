#include "tables/hand_sweep.hpp"

#include "tables/color_table.hpp"

namespace odd {
namespace {

// Each share builds the tables anew, so only the first few get any rolls.
constexpr uint64_t MOST_SHARES = 4, ROLLS_A_SHARE = 500'000;
constexpr size_t MOST_SWEPT = 24, MOST_BOXES_A_COLOR = 6;

class Sweeper {
  public:
    Sweeper(const Problem& problem, Judge& judge, Meter& meter, const Throws& throws, size_t memory)
        : p_(problem), judge_(judge), meter_(meter), memory_(memory) {
        const Landings landings(p_, throws, true);
        const Hand settled = p_.start.pool.merged();
        std::array<std::vector<Fall>, COLORS> falls;
        std::array<int, COLORS> dice;
        for (int color = 0; color < COLORS; ++color) {
            const auto group = std::ranges::find(landings.groups, color, &Group::color);
            falls[color] = group == landings.groups.end() ? std::vector<Fall>{{{}, 0, 1}} : group->falls;
            for (Fall& fall : falls[color]) fall.dice.bits += settled[color].bits;
            dice[color] = settled[color].size() + int(std::ranges::count(throws, color, &Throw::color));
        }
        const int colored = dice[S] + dice[A] + dice[M];
        const int most_claims = dice[H] + colored / p_.trade_size;
        std::array colors{S, A, M};
        std::ranges::stable_sort(colors, std::greater<>{}, [&](int color) {
            // Wide boxes multiply a colour's slacks.
            const auto wide = [&](const Box& box) { return box.wide && box.colors == 1 << color; };
            return falls[color].size() * size_t(1 + 8 * std::ranges::count_if(p_.boxes, wide));
        });
        for (int color : colors)
            tables_.emplace_back(p_, meter_, color, falls[color], colored - dice[color] + dice[H] * p_.trade_size,
                                 most_claims);
        heroic_ = falls[H];
        words_ = (tables_[0].falls.size() + 63) / 64, able_.resize(words_);
        for (size_t index = 0; const Fall& fall : tables_[0].falls) {
            Bits& bits = by_time_.try_emplace(fall.time, words_).first->second;
            bits[index / 64] |= uint64_t{1} << index % 64, ++index;
        }
    }

    Distribution run(uint64_t part, uint64_t parts) {
        const uint64_t seconds = tables_[1].falls.size(), thirds = tables_[2].falls.size(),
                       outer = seconds * thirds * heroic_.size();
        const uint64_t shares = std::min({parts, MOST_SHARES, 1 + outer * tables_[0].falls.size() / ROLLS_A_SHARE});
        for (uint64_t index = part; index < outer && part < shares; index += shares)
            settle(index % seconds, index / seconds % thirds, heroic_[index / seconds / thirds]);
        return {chances_.begin(), chances_.end()};
    }

  private:
    // Gives each roll of the first colour, beside these rolls of the others, the best set of boxes that it can cover.
    void settle(size_t second, size_t third, const Fall& heroic) {
        const Fall &a = tables_[1].falls[second], &b = tables_[2].falls[third];
        const Slack given{heroic.dice.at_least() * uint64_t(p_.trade_size), 0};
        for (const auto& [time, rolls] : by_time_) {
            Tally tally = p_.start.tally;
            tally.spent_time += time + a.time + b.time + heroic.time;
            open_ = rolls;
            for (const Ranking::Entry& entry : judge_.ranking(tally).entries) {
                meter_.tick();
                for (Tables& tables : tables_)
                    if (tables.held > memory_) tables.forget(), sieves_ = {};
                auto& sieve = sieves_[tables_[0].subset(entry.mask)];
                if (!sieve) sieve.emplace(tables_[0], tables_[0].subset(entry.mask));
                for (const Slack& first : tables_[1].slacks(second, tables_[1].subset(entry.mask)))
                    for (const Slack& other : tables_[2].slacks(third, tables_[2].subset(entry.mask)))
                        sieve->sift(first + other + given, p_.start.room[H], able_);
                const double chance = close();
                if (chance == 0) continue;
                chances_[entry.outcome] += chance * a.chance * b.chance * heroic.chance;
                if (std::ranges::all_of(open_, std::logical_not<>{})) break;
            }
        }
    }

    // Takes the able rolls off the open list, and gives the probability of those that were on it.
    double close() {
        double chance = 0;
        for (size_t word = 0; word < words_; ++word) {
            for (uint64_t bits = able_[word] & open_[word]; bits; bits &= bits - 1)
                chance += tables_[0].falls[64 * word + size_t(std::countr_zero(bits))].chance;
            open_[word] &= ~std::exchange(able_[word], 0);
        }
        return chance;
    }

    const Problem& p_;
    Judge& judge_;
    Meter& meter_;
    size_t memory_, words_;
    std::deque<Tables> tables_;  // the colour with the most slacks first
    std::vector<Fall> heroic_;
    std::map<int, Bits> by_time_;  // the first colour's rolls, by the time that they cost under Split
    std::array<std::optional<Sieve>, 1 << MOST_BOXES_A_COLOR> sieves_;
    Bits open_, able_;
    std::map<int64_t, double> chances_;
};

}  // namespace

std::optional<Distribution> sweep(const Problem& problem, Judge& judge, Meter& meter, Throws throws, uint64_t part,
                                  uint64_t parts, size_t memory) {
    const Hand settled = problem.start.pool.merged();
    size_t dice = throws.size();
    for (Bag bag : settled) dice += size_t(bag.size());
    const bool plain =
        !problem.any_available(problem.start, [](const Offer&) { return true; }) && !problem.takes_two &&
        !problem.required && problem.rivals.empty() && !settled[ARMOR].bits &&
        std::ranges::all_of(problem.boxes, [](const Box& box) { return std::has_single_bit(unsigned(box.colors)); });
    for (Throw& thrown : throws) thrown.seat = 0;
    const auto too_many = [&](int color) {
        const size_t boxes = size_t(std::ranges::count(problem.boxes, 1 << color, &Box::colors));
        return std::ranges::count(throws, color, &Throw::color) > 8 || boxes > MOST_BOXES_A_COLOR;
    };
    if (!plain || dice > MOST_SWEPT || std::ranges::any_of(std::array{S, A, M, H}, too_many)) return std::nullopt;
    return Sweeper(problem, judge, meter, throws, memory / 8).run(part, parts);
}

}  // namespace odd

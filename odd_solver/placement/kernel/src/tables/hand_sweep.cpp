#include "tables/hand_sweep.hpp"

#include <map>

#include "tables/slack_index.hpp"

namespace odd {

namespace {

// Each share builds the tables anew, so only the first few get any rolls.
constexpr uint64_t MAX_SHARES = 4, ROLLS_PER_SHARE = 500'000;
constexpr int MAX_DICE = 24, MAX_DICE_PER_COLOR = 8, MAX_BOXES_PER_COLOR = 6;

class HandSweep {
  public:
    HandSweep(const Problem& problem, Scorer& scorer, SearchLimits& limits, const PendingDice& hand, size_t max_bytes)
        : problem_(problem), scorer_(scorer), limits_(limits), max_bytes_(max_bytes) {
        const RollResults results(problem, hand, RollKind::OPENING);
        const DiceBySuit settled = problem.start.pool.merge_seats();
        std::array<std::vector<GroupResult>, COLORS> rolls;
        std::array<int, COLORS> dice;
        for (int color = 0; color < COLORS; ++color) {
            const auto group = std::ranges::find(results.groups(), color, &DiceGroup::color);
            rolls[color] = group == results.groups().end() ? std::vector<GroupResult>{{{}, 0, 1}} : group->results;
            for (GroupResult& roll : rolls[color]) roll.dice.bits += settled[color].bits;
            dice[color] = settled[color].size() + int(std::ranges::count(hand, color, &PendingDie::color));
        }
        std::array colors{S, A, M};
        std::ranges::stable_sort(colors, std::greater<>{}, [&](int color) {
            // Wide boxes multiply the number of a colour's slacks.
            const auto is_wide = [&](const Box& box) { return box.wide && box.colors == 1 << color; };
            return rolls[color].size() * (1 + 8 * std::ranges::count_if(problem.boxes, is_wide));
        });
        const int plain = dice[S] + dice[A] + dice[M], trade_size = problem.trade_size;
        for (int color : colors)
            tables_.emplace_back(problem, limits, color, rolls[color], plain - dice[color] + dice[H] * trade_size,
                                 dice[H] + plain / trade_size);
        heroic_rolls_ = rolls[H];
        sufficient_.resize((tables_[0].rolls().size() + 63) / 64);
        for (size_t index = 0; index < tables_[0].rolls().size(); ++index) {
            Bitmap& same_time =
                rolls_by_time_.try_emplace(tables_[0].rolls()[index].time, sufficient_.size()).first->second;
            same_time[index / 64] |= uint64_t{1} << index % 64;
        }
    }

    Distribution run(Share share) {
        const uint64_t seconds = tables_[1].rolls().size(), thirds = tables_[2].rolls().size();
        const uint64_t combinations = seconds * thirds * heroic_rolls_.size();
        const uint64_t shares =
            std::min({share.count, MAX_SHARES, 1 + combinations * tables_[0].rolls().size() / ROLLS_PER_SHARE});
        for (uint64_t index = share.index; index < combinations && share.index < shares; index += shares)
            solve_first_color(index % seconds, index / seconds % thirds, heroic_rolls_[index / seconds / thirds]);
        return {chances_.begin(), chances_.end()};
    }

  private:
    // Gives each roll of the first colour, together with these rolls of the others, the best set of boxes that it
    // covers.
    void solve_first_color(size_t second, size_t third, const GroupResult& heroic) {
        const GroupResult &second_roll = tables_[1].rolls()[second], &third_roll = tables_[2].rolls()[third];
        const Slack heroic_slack{{heroic.dice.at_least() * problem_.trade_size}, 0};
        for (const auto& [time, rolls] : rolls_by_time_) {
            Tally tally = problem_.start.tally;
            tally.spent_time += time + second_roll.time + third_roll.time + heroic.time;
            unsolved_ = rolls;
            for (const Ranking::Entry& entry : scorer_.get_ranking(tally).entries) {
                limits_.tick();
                const SlackIndex& index = get_index(tables_[0].to_subset(entry.boxes));
                for (const Slack& one : tables_[1].get_slacks(second, tables_[1].to_subset(entry.boxes)))
                    for (const Slack& other : tables_[2].get_slacks(third, tables_[2].to_subset(entry.boxes)))
                        index.mark_sufficient(one + other + heroic_slack, problem_.start.unplaced[H], unsolved_,
                                              sufficient_);
                const double chance = take_sufficient();
                if (chance == 0) continue;
                chances_[entry.value.outcomes] += chance * second_roll.chance * third_roll.chance * heroic.chance;
                if (std::ranges::all_of(unsolved_, std::logical_not<>{})) break;
            }
        }
    }

    const SlackIndex& get_index(unsigned subset) {
        for (ColorTable& table : tables_)
            if (table.bytes() + index_bytes_ > max_bytes_) {
                table.clear();
                indexes_ = {};
                index_bytes_ = 0;
            }
        if (!indexes_[subset]) index_bytes_ += indexes_[subset].emplace(tables_[0], subset).bytes();
        return *indexes_[subset];
    }

    // Counts the sufficient rolls as solved, and returns the probability of those that were not solved before.
    double take_sufficient() {
        double chance = 0;
        for (size_t word = 0; word < unsolved_.size(); ++word) {
            for (uint64_t bits = sufficient_[word] & unsolved_[word]; bits; bits &= bits - 1)
                chance += tables_[0].rolls()[64 * word + std::countr_zero(bits)].chance;
            unsolved_[word] &= ~std::exchange(sufficient_[word], 0);
        }
        return chance;
    }

    const Problem& problem_;
    Scorer& scorer_;
    SearchLimits& limits_;
    size_t max_bytes_, index_bytes_ = 0;
    std::vector<ColorTable> tables_;  // the colour with the most slacks first
    std::vector<GroupResult> heroic_rolls_;
    std::array<std::optional<SlackIndex>, 1 << MAX_BOXES_PER_COLOR> indexes_;
    // These have one bit for each roll of the first colour. Under Split, rolls differ in the time that they cost.
    std::map<int, Bitmap> rolls_by_time_;
    Bitmap unsolved_, sufficient_;
    std::map<OutcomeCode, double> chances_;
};

bool can_sweep(const Problem& problem, const PendingDice& hand) {
    const DiceBySuit settled = problem.start.pool.merge_seats();
    int dice = int(hand.size());
    for (FaceCounts suit : settled) dice += suit.size();
    for (int color = 0; color < COLORS; ++color)
        if (std::ranges::count(hand, color, &PendingDie::color) > MAX_DICE_PER_COLOR ||
            std::ranges::count(problem.boxes, 1 << color, &Box::colors) > MAX_BOXES_PER_COLOR)
            return false;
    const bool has_skills = problem.any_available(problem.start, [](const Skill&) { return true; });
    const bool has_grey_box = std::ranges::count(problem.boxes, PLAIN_COLORS, &Box::colors);
    return dice <= MAX_DICE && !has_skills && !has_grey_box && !settled[ARMOR].bits && !problem.first_die_boxes &&
           !problem.is_constrained();
}

}  // namespace

std::optional<Distribution> sweep_hand(const Problem& problem, Scorer& scorer, SearchLimits& limits, PendingDice hand,
                                       Share share, size_t max_bytes) {
    if (!can_sweep(problem, hand)) return std::nullopt;
    for (PendingDie& die : hand) die.seat = 0;
    return HandSweep(problem, scorer, limits, hand, max_bytes).run(share);
}

}  // namespace odd

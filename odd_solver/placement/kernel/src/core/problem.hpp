// A position and a goal, as `encoding.py` lays them out.
#pragma once

#include <span>
#include <vector>

#include "core/dice.hpp"

namespace odd {

constexpr int MAX_BOXES = 14, MAX_OFFERS = 32, COLORED = 0b0111, ALL_COLORS = 0b1111, ALL_FACES = 0b111111;

// A set of boxes.
using Mask = uint32_t;

struct Box {
    int colors;  // bits for S, A and M
    bool wide, armor;
    int damage, time, hits;
    bool takes_heroic, takes_two;

    bool operator==(const Box&) const = default;
    bool accepts(int suit) const {
        return suit < H ? colors >> suit & 1 : takes_heroic && (suit == H || (suit == ARMOR && armor));
    }
};

// A die in the air.
struct Throw {
    int seat, color, drop;
    auto operator<=>(const Throw&) const = default;
};
using Throws = std::vector<Throw>;

struct Effect {
    enum Kind { GAIN, ROLL, PREVENT, RAISE, SET, CONVERT, REROLL } kind;
    int seat;
    std::vector<Die> gains;
    Throws throws;
    int damage = 0, time = 0;
    // The rest is for effects that pick dice. A `count` of 0 is any number; a `value` of 0 and a `color` of -1 keep
    // the die's own.
    int colors = 0, faces = 0, count = 0, least = 0;
    bool every = false, same_face = false;
    int value = 0, color = -1, copies = 1;

    bool picks() const { return kind >= RAISE; }
    int most() const { return count ? count : 120; }
    bool matches(Die die) const { return die.suit <= H && colors >> die.suit & 1 && faces >> (die.face - 1) & 1; }
    bool minds_faces() const { return picks() && (faces != ALL_FACES || same_face); }
    // Whether a higher die is always as good as a lower one for this effect.
    bool monotone() const {
        const bool top_faces = (faces | (faces - 1)) == ALL_FACES;
        return !picks() || (!same_face && (faces == ALL_FACES || (top_faces && !every)));
    }
    Die result(Die die) const {
        if (kind == RAISE) return die.showing(die.face + value);
        return {die.seat, color < 0 ? die.suit : color, value ? value : die.face};
    }
};

struct Variant {
    int number;
    std::vector<Effect> effects;

    template <class Test>
    bool any(Test test) const {
        return std::ranges::any_of(effects, test);
    }
    bool on_every() const { return std::ranges::any_of(effects, &Effect::every); }
    bool only_rolls() const {
        return !any([](const Effect& effect) { return effect.kind != Effect::ROLL; });
    }
    // The new dice that it rolls.
    Throws throws() const {
        Throws all;
        for (const Effect& effect : effects) all.insert(all.end(), effect.throws.begin(), effect.throws.end());
        return all;
    }
    bool rolls() const {
        return any([](const Effect& effect) { return effect.kind == Effect::ROLL || effect.kind == Effect::REROLL; });
    }
};

// A skill or a potion of one hero. Offers with one `key` are used up together.
struct Offer {
    int seat;
    bool potion;
    int key, cost_color, cost;
    std::vector<Variant> variants;
    bool rolls = false, monotone = true;

    bool costs_pips() const { return cost && cost_color == M; }
};

struct Outcome {
    int damage = 0, time = 0, tokens = 0;
    bool loot = true;
    int hits = 0;

    // One number that sorts as Python's `Outcome` does.
    int64_t code() const {
        return int64_t{damage} << 48 | int64_t{time} << 28 | int64_t{tokens} << 16 | int64_t{loot} << 15 |
               (hits + 0x4000);
    }
    static Outcome of_code(int64_t code) {
        return {int(code >> 48), int(code >> 28 & 0xFFFFF), int(code >> 16 & 0xFFF), bool(code >> 15 & 1),
                int(code & 0x7FFF) - 0x4000};
    }
    bool no_worse_than(const Outcome& other) const {
        return damage <= other.damage && time <= other.time && tokens <= other.tokens && loot >= other.loot &&
               hits >= other.hits;
    }
};

struct Rival {
    Mask covered;
    Outcome outcome;
};

// What the consequences depend on, beside the boxes that are covered.
struct Tally {
    int32_t prevented_damage = 0, prevented_time = 0, spent_time = 0, spent_tokens = 0;
    bool operator==(const Tally&) const = default;
};

// All that changes during an encounter. It has no padding, so that it can be hashed as bytes.
struct State {
    Pool pool;
    Tally tally;
    std::array<int16_t, MAX_BOXES> need{};  // pips that each box still lacks
    std::array<int16_t, COLORS> room{};     // dice that are not on boxes
    uint32_t used = 0;                      // keys of offers
    uint64_t fed = 0;                       // skull boxes that have lost their first die

    int in_supply(int color) const { return room[color] - pool.of_color(color); }
};

// What a rolled face becomes (0 if it is discarded), and the time that it costs.
struct Landing {
    int face, time;
};

struct Problem {
    explicit Problem(std::span<const int64_t> data);

    std::vector<Box> boxes;
    Mask armor = 0, takes_two = 0;
    int trade_size, time_per_skill, time_if_open;
    bool armor_guards_loot, open_skulls_heal;
    int boss_health, boss_damage;
    std::vector<int> damage_at_time, damage_at_damage;
    Landing landing[2][COLORS][6];  // for later rolls, then for the opening roll
    bool rolling_costs_time = false;
    struct {
        bool present;
        int prevent, swap;
        bool halve;
        int time;
    } guard;
    bool bars_prevention;
    int life, seats, tokens;
    bool repeat_potions;
    std::vector<Offer> offers;

    State start;
    Throws rolling, queued;

    struct {
        double damage, time, token, loot, hit, death;
    } weights;
    Mask required;
    std::vector<Rival> rivals;

    bool available(const State& state, const Offer& offer) const {
        return !(state.used >> offer.key & 1) && (!offer.potion || state.tally.spent_tokens < tokens);
    }
    // Marks an offer used, and takes its token or its time under Fade.
    void charge(uint32_t& used, Tally& tally, const Offer& offer) const {
        if (!offer.potion || !repeat_potions) used |= uint32_t{1} << offer.key;
        if (offer.potion)
            ++tally.spent_tokens;
        else
            tally.spent_time += time_per_skill;
    }
    template <class Test>
    bool any_available(const State& state, Test test) const {
        return std::ranges::any_of(offers, [&](const Offer& offer) { return available(state, offer) && test(offer); });
    }
    // Whether raising a die can never hurt from here on.
    bool monotone(const State& state) const {
        return !any_available(state, [](const Offer& offer) { return !offer.monotone; });
    }
    bool has_chance(const State& state) const {
        return any_available(state, [](const Offer& offer) { return offer.rolls; });
    }
    Mask covered(const State& state) const {
        Mask mask = 0;
        for (size_t box = 0; box < boxes.size(); ++box) mask |= Mask{state.need[box] == 0} << box;
        return mask;
    }
};

}  // namespace odd

// What a skill or a potion does. `rules/effects.py` defines the same vocabulary for the referee.
//
// Code elsewhere never compares an effect's kind. It either asks one of the questions below or switches over every
// kind, so the compiler names each place that a new kind must be added to.
#pragma once

#include <stdexcept>
#include <vector>

#include "core/face_order.hpp"

namespace odd {

// Ends a function whose switch has returned for every value of an enum.
[[noreturn]] inline void fail_on_unknown_kind() { throw std::logic_error("a switch met a value outside its enum"); }

// A die that has been picked up to roll, and whose face is not known yet. It is lowered by `drop` once it lands.
struct PendingDie {
    int seat, color, drop;
    auto operator<=>(const PendingDie&) const = default;
};
using PendingDice = std::vector<PendingDie>;

struct Effect {
    enum Kind { GAIN, ROLL, PREVENT, RAISE, SET, CONVERT, REROLL };
    static constexpr int ANY_NUMBER = 120, SAME_FACE = 0, SAME_COLOR = -1;

    Kind kind;
    int seat;  // whose pool it acts on

    std::vector<Die> gains;                        // for GAIN
    PendingDice new_dice;                          // for ROLL
    int prevented_damage = 0, prevented_time = 0;  // for PREVENT

    // The other kinds pick from `min_dice` to `max_dice` dice of these colours and faces, or else `every` such die.
    int colors = 0, faces = 0, min_dice = 0, max_dice = ANY_NUMBER;
    bool every = false, same_face = false;
    int raise_by = 0;                        // for RAISE
    int new_face = SAME_FACE;                // for SET and CONVERT
    int new_color = SAME_COLOR, copies = 1;  // for CONVERT

    // What an effect does to each die that it picks.
    enum class Handling { PICKS_NONE, TURNS, EXCHANGES, REROLLS };
    Handling handling() const {
        switch (kind) {
            case GAIN:
            case ROLL:
            case PREVENT:
                return Handling::PICKS_NONE;
            case RAISE:
            case SET:
                return Handling::TURNS;
            case CONVERT:
                return Handling::EXCHANGES;
            case REROLL:
                return Handling::REROLLS;
        }
        fail_on_unknown_kind();
    }
    bool picks_dice() const { return handling() != Handling::PICKS_NONE; }
    // Whether it turns the picked dice to other faces, which needs nothing from the supply.
    bool turns_dice() const { return handling() == Handling::TURNS; }
    // Whether it returns the picked dice to the supply and draws others.
    bool exchanges_dice() const { return handling() == Handling::EXCHANGES; }
    bool rerolls() const { return handling() == Handling::REROLLS; }
    bool prevents() const { return prevented_damage || prevented_time; }
    bool rolls() const { return rerolls() || !new_dice.empty(); }

    // Whether a picked die ends up the same whatever it showed before.
    bool overwrites_face() const { return rerolls() || new_face != SAME_FACE; }
    // Whether the faces of dice decide which of them can be picked.
    bool filters_faces() const { return picks_dice() && (faces != ALL_FACES || same_face); }
    bool has_max_dice() const { return max_dice != ANY_NUMBER; }
    bool matches(Die die) const { return die.suit <= H && colors >> die.suit & 1 && faces >> (die.face - 1) & 1; }

    // Which faces stay at least as good as which others while this effect may be used.
    FaceOrder face_order() const {
        const FaceOrder order = same_face ? FaceOrder::none() : FaceOrder::for_filter(faces, every);
        switch (kind) {
            case GAIN:
            case ROLL:
            case PREVENT:
                return {};
            case RAISE:
                return raise_by > 1 || every || min_dice ? order & FaceOrder::for_rigid_raise() : order;
            case SET:
            case CONVERT:
            case REROLL:
                return order;
        }
        fail_on_unknown_kind();
    }

    // What a picked die becomes. For a reroll it is the best that the die can become.
    Die transform(Die die) const {
        switch (kind) {
            case GAIN:
            case ROLL:
            case PREVENT:
                return die;
            case RAISE:
                return die.with_face(die.face + raise_by);
            case SET:
                return {die.seat, die.suit, new_face};
            case CONVERT:
                return {die.seat, new_color == SAME_COLOR ? die.suit : new_color, new_face ? new_face : die.face};
            case REROLL:
                return die.with_face(6);
        }
        fail_on_unknown_kind();
    }
};

}  // namespace odd

// Steps as a flat list of marks, cheap to extend and to cut back during a search.
#pragma once

#include <vector>

#include "core/dice.hpp"

namespace odd {

struct Mark {
    // The first four open a step, with a box or an offer as `value`; the rest belong to the last step opened.
    enum Kind : uint8_t { PLACE, TRADE, DISCARD, USE, VARIANT, PAY, GIVE, GET, ROLL } kind;
    uint8_t value;

    Mark(Kind kind, int value = 0) : kind(kind), value(uint8_t(value)) {}
    Mark(Kind kind, Die die) : Mark(kind, die.rank()) {}
};

using Trail = std::vector<Mark>;

inline Trail joined(Trail first, const Trail& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline int count(const Trail& trail, Mark::Kind kind) { return int(std::ranges::count(trail, kind, &Mark::kind)); }

// Cuts a vector back to its present length when the scope ends.
template <class Vector>
class Rewind {
  public:
    explicit Rewind(Vector& items) : items_(items), size_(items.size()) {}
    Rewind(const Rewind&) = delete;
    ~Rewind() { items_.erase(items_.begin() + std::ptrdiff_t(size_), items_.end()); }

  private:
    Vector& items_;
    size_t size_;
};

// The dice given up for one H die.
struct Trade {
    std::array<Die, 4> inputs;
    int size = 0, seat = 0;  // `seat` receives the H die

    const Die* begin() const { return inputs.data(); }
    const Die* end() const { return inputs.data() + size; }
    void add(Die die) { inputs[size_t(size++)] = die; }
    Die result() const { return {seat, H, std::ranges::min(*this, {}, &Die::face).face}; }
    // The hero who receives the die must give one.
    bool allowed() const { return std::ranges::count(*this, seat, &Die::seat) > 0; }

    void write(Trail& trail) const {
        trail.emplace_back(Mark::TRADE);
        for (Die die : *this) trail.emplace_back(Mark::GIVE, die);
        trail.emplace_back(Mark::GET, result());
    }
};

}  // namespace odd

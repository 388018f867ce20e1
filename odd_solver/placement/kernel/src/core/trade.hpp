#pragma once

#include "core/step_log.hpp"

namespace odd {

// Dice that are given up for one H die, which shows the lowest of their faces.
struct Trade {
    static constexpr int MAX_SIZE = 4;

    std::array<Die, MAX_SIZE> inputs;
    int size = 0;
    int seat = 0;      // who receives the H die
    int min_face = 1;  // of the dice that it still lacks

    const Die* begin() const { return inputs.data(); }
    const Die* end() const { return inputs.data() + size; }
    void add(Die die) { inputs[size++] = die; }
    Die result() const { return {seat, H, std::ranges::min(*this, {}, &Die::face).face}; }
    // The hero who receives the H die must give at least one of the dice.
    bool is_legal() const { return std::ranges::count(*this, seat, &Die::seat) > 0; }

    void remove_inputs(Pool& pool) const {
        for (Die die : *this) pool.remove(die);
    }
    void write_to(StepLog& log) const {
        log.emplace_back(LogEntry::TRADE);
        for (Die die : *this) log.emplace_back(LogEntry::GIVE, die);
        log.emplace_back(LogEntry::GET, result());
    }
};

}  // namespace odd

// The steps of a plan as a flat list, which is cheap to extend and to cut back during a search.
#pragma once

#include <vector>

#include "core/dice.hpp"
#include "core/score.hpp"

namespace odd {

struct LogEntry {
    enum Kind : uint8_t {
        // These start a step. The `value` of PLACE is a box, and that of USE is a skill.
        PLACE,
        TRADE,
        DISCARD,
        USE,
        // These add to the step before them. The `value` of VARIANT is its number, and the others hold a die's rank.
        VARIANT,
        PAY,
        GIVE,
        GET,
        ROLL,
    } kind;
    uint8_t value;

    LogEntry(Kind kind, int value = 0) : kind(kind), value(uint8_t(value)) {}
    LogEntry(Kind kind, Die die) : LogEntry(kind, die.rank()) {}
};

using StepLog = std::vector<LogEntry>;

inline void append(StepLog& log, const StepLog& more) { log.insert(log.end(), more.begin(), more.end()); }

inline StepLog concatenate(StepLog first, const StepLog& second) {
    append(first, second);
    return first;
}

inline void log_discard(StepLog& log, Die die) { log.insert(log.end(), {{LogEntry::DISCARD}, {LogEntry::GIVE, die}}); }

inline void log_placement(StepLog& log, int box, Die die) {
    log.insert(log.end(), {{LogEntry::PLACE, box}, {LogEntry::GIVE, die}});
}

// A value, and the steps that reach it if the search was asked to record them.
struct Plan : Value {
    StepLog steps = {};
};
enum class Steps { SKIP, RECORD };

// Cuts a vector back to its present length when the scope ends.
template <class Vector>
class Rewind {
  public:
    explicit Rewind(Vector& items) : items_(items), size_(items.size()) {}
    Rewind(const Rewind&) = delete;
    ~Rewind() { items_.erase(items_.begin() + size_, items_.end()); }

  private:
    Vector& items_;
    size_t size_;
};

}  // namespace odd

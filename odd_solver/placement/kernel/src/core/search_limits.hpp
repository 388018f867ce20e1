// Small tools: a borrowed callback, hashing, and the meter that ends a search.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

namespace odd {

// A reference to a callable that outlives it. Unlike std::function it never allocates.
template <class... Arguments>
class Visitor {
  public:
    template <class Callable>
    Visitor(const Callable& callable)
        : callable_(&callable),
          call_([](const void* it, Arguments... arguments) { (*static_cast<const Callable*>(it))(arguments...); }) {}
    void operator()(Arguments... arguments) const { call_(callable_, arguments...); }

  private:
    const void* callable_;
    void (*call_)(const void*, Arguments...);
};

constexpr uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

constexpr uint64_t mix(uint64_t x, uint64_t more) { return mix(x + 0x9e3779b97f4a7c15 * (more + 1)); }

// A 128-bit digest, wide enough to stand in for the value itself.
struct Key {
    uint64_t low = 0, high = 0;
    bool operator==(const Key&) const = default;

    template <class Plain>
    static Key of(const Plain& value, uint64_t salt = 0) {
        static_assert(std::has_unique_object_representations_v<Plain> && sizeof(Plain) % 8 == 0);
        uint64_t words[sizeof(Plain) / 8];
        std::memcpy(words, &value, sizeof(Plain));
        Key key{mix(salt), mix(~salt)};
        for (uint64_t index = 0; index < sizeof(Plain) / 8; ++index) {
            if (!words[index]) continue;
            const uint64_t word = mix(words[index], index);
            key.low += word;
            key.high += mix(word ^ words[index]);
        }
        return key;
    }
    struct Hash {
        size_t operator()(const Key& key) const { return size_t(key.low); }
    };
};

// Thrown to unwind a search that has reached a limit.
struct Stopped {};

class Meter {
  public:
    // `interrupted` is asked about every 20 ms, and may throw.
    Meter(double seconds, uint64_t node_limit, std::function<bool()> interrupted)
        : seconds_(seconds), node_limit_(node_limit), interrupted_(std::move(interrupted)) {}

    // The work that a step counts for, in units of about 20 ns. A node is five units.
    void tick(uint64_t work = 1) {
        work_ += work;
        if (work_ >= next_poll_) poll();
    }
    // Starts the node limit afresh. No limit ends the next `grace` nodes.
    void restart(uint64_t grace = 0) {
        safe_until_ = work_ + grace * UNITS;
        work_limit_ = node_limit_ ? work_ + std::min(node_limit_, MOST_NODES) * UNITS : NEVER;
        next_poll_ = std::min(next_poll_, work_limit_);
    }
    // Runs `work` on a fresh count of at most `nodes`, and says whether it ended. Only time stops the caller too.
    template <class Work>
    bool within(uint64_t nodes, Work work) {
        const uint64_t outer =
            std::exchange(work_limit_, work_ + std::min(nodes, node_limit_ ? node_limit_ : nodes) * UNITS);
        const uint64_t grace = std::exchange(safe_until_, std::min(safe_until_, work_limit_));
        next_poll_ = std::min(next_poll_, work_limit_);
        bool ended = true;
        try {
            work();
        } catch (const Stopped&) {
            ended = false;
        }
        work_limit_ = outer, safe_until_ = grace;
        if (!ended && expired_) throw Stopped{};
        return ended;
    }
    void end_grace() { safe_until_ = 0; }
    bool limits_nodes() const { return node_limit_ != 0; }
    // Whether time is up or the caller has cancelled.
    bool expired() const { return expired_; }
    uint64_t nodes() const { return work_ / UNITS; }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr uint64_t UNITS = 5, POLL_EVERY = 4096, MOST_NODES = uint64_t{1} << 56;
    static constexpr uint64_t NEVER = std::numeric_limits<uint64_t>::max();

    void poll() {
        next_poll_ = work_limit_ > work_ ? std::min(work_ + POLL_EVERY, work_limit_) : work_ + POLL_EVERY;
        const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
        expired_ = expired_ || elapsed >= seconds_;
        if (!expired_ && elapsed >= next_question_) {
            next_question_ = elapsed + 0.02;
            expired_ = interrupted_();
        }
        if (work_ >= safe_until_ && (expired_ || work_ >= work_limit_)) throw Stopped{};
    }

    Clock::time_point start_ = Clock::now();
    double seconds_, next_question_ = 0.02;
    uint64_t node_limit_, work_ = 0, next_poll_ = POLL_EVERY, work_limit_ = NEVER, safe_until_ = 0;
    bool expired_ = false;
    std::function<bool()> interrupted_;
};

}  // namespace odd

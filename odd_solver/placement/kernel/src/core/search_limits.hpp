// Counts the work of a search, and stops the search at its limit of time or of nodes.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace odd {

// Thrown to unwind a search that has reached a limit.
struct SearchStopped {};

class SearchLimits {
  public:
    // A `node_limit` of 0 is no limit. `is_cancelled` is called about every 20 ms, and may throw.
    SearchLimits(double seconds, uint64_t node_limit, std::function<bool()> is_cancelled)
        : seconds_(seconds), node_limit_(node_limit), is_cancelled_(std::move(is_cancelled)) {}

    // Counts work, in ticks of about 20 ns, and throws SearchStopped at a limit. Five ticks make a node.
    void tick(uint64_t ticks = 1) {
        ticks_ += ticks;
        if (ticks_ >= next_poll_) poll();
    }
    // Starts the node limit afresh. No limit stops the search during the next `grace_nodes` nodes.
    void restart(uint64_t grace_nodes = 0) {
        grace_until_ = ticks_ + grace_nodes * TICKS_PER_NODE;
        tick_limit_ = node_limit_ ? ticks_ + std::min(node_limit_, MAX_NODES) * TICKS_PER_NODE : NEVER;
        next_poll_ = std::min(next_poll_, tick_limit_);
    }
    void extend_grace(uint64_t nodes) { grace_until_ = ticks_ + nodes * TICKS_PER_NODE; }
    void end_grace() { grace_until_ = 0; }

    // Runs `work`, and says whether it finished. The node limit stops only `work`, but running out of time or being
    // cancelled stops the caller too.
    bool try_to_finish(auto work) {
        try {
            work();
            return true;
        } catch (const SearchStopped&) {
            if (expired_) throw;
            return false;
        }
    }
    // The same, with a node limit of its own that is at most `nodes`.
    bool try_within(uint64_t nodes, auto work) {
        const uint64_t allowed = std::min(nodes, node_limit_ ? node_limit_ : nodes) * TICKS_PER_NODE;
        const uint64_t outer_limit = std::exchange(tick_limit_, ticks_ + allowed);
        const uint64_t outer_grace = std::exchange(grace_until_, std::min(grace_until_, tick_limit_));
        next_poll_ = std::min(next_poll_, tick_limit_);
        const bool finished = try_to_finish(work);
        tick_limit_ = outer_limit;
        grace_until_ = outer_grace;
        return finished;
    }

    // Runs `work` for at most `nodes` nodes, and only until this `share` of the time and of the node limit is spent. It
    // says whether `work` finished, and never throws SearchStopped.
    bool try_within_share(double share, uint64_t nodes, auto work) {
        const uint64_t last_tick = std::min(find_tick_at(share), ticks_ + std::min(nodes, MAX_NODES) * TICKS_PER_NODE);
        const uint64_t outer_limit = std::exchange(tick_limit_, last_tick);
        const double outer_seconds = std::exchange(seconds_, share * seconds_);
        bool finished = true;
        try {
            if (expired_ || ticks_ >= tick_limit_ || has_lasted(seconds_)) poll();
            next_poll_ = std::min(next_poll_, tick_limit_);
            work();
        } catch (const SearchStopped&) {
            finished = false;
        }
        tick_limit_ = outer_limit;
        seconds_ = outer_seconds;
        expired_ = cancelled_ || has_lasted(seconds_);
        return finished;
    }

    void stop_if_expired() const {
        if (expired_) throw SearchStopped{};
    }
    // Work that runs within limits of its own is not stopped by the node limit, so its caller checks that in between.
    void stop_if_out_of_nodes() {
        if (ticks_ >= tick_limit_) poll();
    }
    bool has_spent(double share) const {
        return expired_ || ticks_ >= find_tick_at(share) || has_lasted(share * seconds_);
    }
    bool is_reached() const { return expired_ || ticks_ >= tick_limit_; }
    bool has_node_limit() const { return node_limit_ != 0; }
    uint64_t nodes() const { return ticks_ / TICKS_PER_NODE; }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr uint64_t TICKS_PER_NODE = 5, TICKS_PER_POLL = 4096, MAX_NODES = uint64_t{1} << 56;
    static constexpr uint64_t NEVER = std::numeric_limits<uint64_t>::max();
    static constexpr double SECONDS_PER_CANCEL_CHECK = 0.02;

    uint64_t find_tick_at(double share) const {
        return tick_limit_ - uint64_t((1 - share) * double(std::min(node_limit_, MAX_NODES) * TICKS_PER_NODE));
    }
    bool has_lasted(double seconds) const {
        return std::chrono::duration<double>(Clock::now() - start_).count() >= seconds;
    }

    void poll() {
        next_poll_ = tick_limit_ > ticks_ ? std::min(ticks_ + TICKS_PER_POLL, tick_limit_) : ticks_ + TICKS_PER_POLL;
        const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
        expired_ = expired_ || elapsed >= seconds_;
        if (!expired_ && elapsed >= next_cancel_check_) {
            next_cancel_check_ = elapsed + SECONDS_PER_CANCEL_CHECK;
            expired_ = cancelled_ = is_cancelled_();
        }
        if (ticks_ >= grace_until_ && (expired_ || ticks_ >= tick_limit_)) throw SearchStopped{};
    }

    Clock::time_point start_ = Clock::now();
    double seconds_, next_cancel_check_ = SECONDS_PER_CANCEL_CHECK;
    uint64_t node_limit_, ticks_ = 0, next_poll_ = TICKS_PER_POLL, tick_limit_ = NEVER, grace_until_ = 0;
    bool expired_ = false;  // time is up, or the caller has cancelled
    bool cancelled_ = false;
    std::function<bool()> is_cancelled_;
};

}  // namespace odd

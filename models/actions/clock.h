#pragma once

#include <chrono>
#include <memory>
#include <stop_token>

namespace headroom {

/// The time by which an action waits and meets its deadlines. A test gives one that it advances itself.
class Clock {
public:
    using Instant = std::chrono::steady_clock::time_point;

    virtual ~Clock() = default;
    virtual Instant now() const = 0;
    /// It returns early once `stop` is requested.
    virtual void sleep(std::chrono::milliseconds time, const std::stop_token& stop) = 0;
};

std::shared_ptr<Clock> realClock();

} // namespace headroom

#pragma once

#include <atomic>
#include <functional>
#include <optional>

namespace headroom {

/// The numbers below a count, each given once to whichever thread asks next.
class Turns {
public:
    explicit Turns(std::size_t count) : m_count(count) {}

    std::optional<std::size_t> take() {
        const std::size_t next = m_next++;
        return next < m_count ? std::optional(next) : std::nullopt;
    }

private:
    std::size_t m_count;
    std::atomic<std::size_t> m_next = 0;
};

/// Runs `worker` on this thread and on others, `mostThreads` in all, and returns once each has ended.
void shareOut(std::size_t count, std::size_t mostThreads, const std::function<void(Turns&)>& worker);

} // namespace headroom

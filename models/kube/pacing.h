#pragma once

#include <QRandomGenerator>

#include <chrono>

namespace headroom {

using Milliseconds = std::chrono::milliseconds;

/// How long a connection waits for things. Tests shorten these.
struct Pacing {
    Milliseconds heartbeat{5'000};
    Milliseconds heartbeatSilence{10'000};
    Milliseconds listSilence{60'000};
    Milliseconds watchSilence{100'000};    ///< The server sends a bookmark each minute.
    Milliseconds coreWatchSilence{15'000}; ///< For nodes and pods, whose age is on screen.
    Milliseconds firstRetry{800};
    Milliseconds longestRetry{30'000};
    Milliseconds publish{500};
    Milliseconds calm{10'000}; ///< In place of `publish` where nobody is looking, and no pod or event has changed.
};

/// Delays that double, with jitter so that many clients do not return together.
class Backoff {
public:
    Backoff(Milliseconds first, Milliseconds longest) : m_first(first), m_longest(longest), m_next(first) {}

    Milliseconds next() {
        const Milliseconds delay = std::exchange(m_next, std::min(m_next * 2, m_longest));
        return delay - delay * QRandomGenerator::global()->bounded(25) / 100;
    }

    void reset() { m_next = m_first; }

private:
    Milliseconds m_first;
    Milliseconds m_longest;
    Milliseconds m_next;
};

} // namespace headroom

#pragma once

#include <chrono>
#include <thread>

namespace headroom {

/// The time in which a cancelled action may tidy up. Without an end to it, a server that has stopped answering would
/// hold up whoever waits for the action. An action that is cut off at any step loses nothing.
/// It bounds requests that block, so it runs in real time, whatever the action's Clock says.
class Grace {
public:
    static constexpr std::chrono::seconds length{4};

    explicit Grace(const std::stop_token& cancel);

    /// It is stopped `length` after `cancel`.
    std::stop_token over() const { return m_over.get_token(); }

private:
    std::stop_source m_over;
    std::jthread m_timer;
};

} // namespace headroom

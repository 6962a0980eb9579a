#pragma once

#include "actions/clock.h"
#include "actions/plan.h"
#include "history/action_log.h"
#include "history/dask_event_store.h"

namespace headroom {

/// The state of one worker, pod or object that an action works on.
struct Progress {
    std::string item;
    Severity severity = Severity::Progress;
    std::string state;

    bool operator==(const Progress&) const = default;
};

struct Receipt {
    Outcome outcome = Outcome::Done;
    std::string message;
    std::vector<Progress> items;
    Strings retired;
    std::optional<std::int64_t> lostResults; ///< By the scheduler's own record, where it keeps one.
    std::optional<std::int64_t> logId;
    bool isOutgrown = false; ///< It would have done more than the plan showed, and a new plan is due.
};

/// One plan on its way: what its steps work with, and where they report.
class Run {
public:
    using Listener = std::function<void(const Progress&)>;

    Run(ClusterClient& client, Clock& time, Environment variables, Seconds allowance, std::stop_token stop,
        Listener listener);

    void report(const std::string& item, Severity severity, std::string state);
    /// Adds a sentence to the receipt.
    void say(const std::string& sentence);
    /// Waits, and fails once the user has cancelled or the deadline has passed.
    Result<void> pause(std::chrono::milliseconds time = {}) const;
    Seconds timeLeft() const;

    ClusterClient& cluster;
    Clock& clock;
    const Environment environment;
    const std::stop_token cancel;
    Receipt receipt;
    DaskEvents events;

private:
    Seconds m_allowance;
    Clock::Instant m_deadline;
    Listener m_listener;
};

} // namespace headroom

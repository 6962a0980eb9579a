#pragma once

#include "core/result.h"
#include "core/timestamp.h"

#include <vector>

namespace headroom {

enum class Outcome {
    Done,
    Refused,
    Failed,
    Unconfirmed, ///< It may or may not have happened.
    Unfinished,  ///< It is still running, or Headroom ended before it did.
    Planned,     ///< A dry run found nothing in its way.
};

std::string_view outcomeName(Outcome outcome);

struct LoggedAction {
    std::int64_t id = 0;
    Time time;
    std::string context;
    std::string title;
    std::string plan; ///< Its changes and steps, a line each.
    std::string undo; ///< The encoded request that reverts it. Empty where none does.
    Outcome outcome = Outcome::Unfinished;
    std::string receipt;
    std::string ns; ///< Empty for an action on a node or a group.

    bool canRevert() const { return !undo.empty() && (outcome == Outcome::Done || outcome == Outcome::Unconfirmed); }
};

using LoggedActions = std::vector<LoggedAction>;

/// What was done to one cluster. Nothing is ever dropped from it. Every call opens the file afresh.
class ActionLog {
public:
    explicit ActionLog(std::string path) : m_path(std::move(path)) {}

    /// Returns the entry's id.
    Result<std::int64_t> begin(const LoggedAction& action) const;
    Result<void> finish(std::int64_t id, Outcome outcome, const std::string& receipt) const;
    /// Newest first.
    Result<LoggedActions> read() const;
    /// Fails where damage to the file may have taken entries from `since` on. Call it after `read`, which finds that.
    Result<void> checkWhole(Time since = {}) const;

private:
    std::string m_path;
};

} // namespace headroom

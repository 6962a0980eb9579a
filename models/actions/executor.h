#pragma once

#include "actions/run.h"
#include "settings/read_only.h"

namespace headroom {

inline constexpr std::chrono::minutes defaultDeadline{10};

/// The circumstances in which a plan is carried out.
struct ActionContext {
    std::string context;
    std::string database; ///< Where the action is logged.
    bool isDump = false;
    bool isReadOnly = false;  ///< Whatever the settings say.
    std::string settingsPath; ///< Where the read-only marks are.
    MarkedContext server;
    bool isCurrent = true; ///< What the user sees of the cluster is live.
    Environment environment;
    Seconds deadline = defaultDeadline;
    std::shared_ptr<Clock> clock = realClock();
};

/// The guards, the account's rights and the server's dry run. It changes nothing.
Result<void> checkPlan(const Plan& plan, ClusterClient& cluster, const ActionContext& context);
/// The one way to change a cluster. It checks again, and writes to the action log before and after.
/// After `cancel`, it still tidies up, so `cluster` must not share that token.
Receipt execute(const Plan& plan, ClusterClient& cluster, const ActionContext& context, const std::stop_token& cancel,
                const Run::Listener& listener);

/// The credentials for execute(). Its errors are logged, and a login plugin may print a token or a device code.
Credentials withoutPluginOutput(Credentials credentials);

Receipt receiptOf(const Error& error);

} // namespace headroom

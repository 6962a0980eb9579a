#pragma once

#include "actions/executor.h"
#include "kube/live_cluster.h"

#include <QThread>

#include <thread>

namespace headroom {

/// Carries out one plan on a login and threads of its own, so that it outlives a reconnect.
class ActionRunner {
public:
    /// Both are called on the action's thread.
    struct Listener {
        Run::Listener onProgress;
        std::function<void(const Receipt&)> onDone;
    };

    ActionRunner(const LiveOptions& connection, Plan plan, ActionContext context, Listener listener);
    /// It cancels the action, and waits while that tidies up.
    ~ActionRunner();
    ActionRunner(const ActionRunner&) = delete;
    ActionRunner& operator=(const ActionRunner&) = delete;

    void cancel() { m_action.request_stop(); }

private:
    QThread m_loginThread;
    std::jthread m_action;
};

} // namespace headroom

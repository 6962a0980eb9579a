#include "actions/action_runner.h"

#include "actions/grace.h"

namespace headroom {

ActionRunner::ActionRunner(const LiveOptions& connection, Plan plan, ActionContext context, Listener listener) {
    auto* login = new Login(connection.files, connection.context, connection.exec);
    login->pin();
    login->moveToThread(&m_loginThread);
    QObject::connect(&m_loginThread, &QThread::finished, login, &QObject::deleteLater);
    m_loginThread.start();
    m_action = std::jthread([credentials = credentialsOf(*login), plan = std::move(plan), context = std::move(context),
                             listener = std::move(listener)](const std::stop_token& cancel) {
        const Grace grace(cancel);
        ClusterClient cluster(withoutPluginOutput(credentials), grace.over());
        listener.onDone(execute(plan, cluster, context, cancel, listener.onProgress));
    });
}

ActionRunner::~ActionRunner() {
    cancel();
    m_action.join();
    m_loginThread.quit();
    m_loginThread.wait();
}

} // namespace headroom

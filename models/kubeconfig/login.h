#pragma once

#include "kubeconfig/exec_plugin.h"

#include <memory>

namespace headroom {

/// Keeps one context's endpoint and credentials current. It reads the kubeconfig again whenever that changes.
class Login : public QObject {
public:
    using Done = std::function<void(const Result<Endpoint>&)>;

    Login(KubeconfigFiles files, Context context, ExecOptions options);

    /// From now on it stays with its server, also where the kubeconfig drops the context or points it elsewhere.
    void pin() { m_isPinned = true; }

    const Context& context() const { return m_context; }
    /// Calls back at once, unless a login plugin has to run.
    void authorize(Done done);
    void noteAccepted() { m_refusals = 0; }
    /// The server answered 401 to these credentials.
    void noteRefused(const Endpoint& used, const Error& error);
    /// A failed plugin is not run again until this is called, or its entry in the kubeconfig changes.
    void allowRetry();
    bool isHalted() const { return m_halt.has_value(); }
    bool isRunningPlugin() const { return !m_waiting.empty(); }
    std::string pluginMessage() const { return m_plugin ? std::string(trimmed(m_plugin->errorOutput())) : ""; }

private:
    Result<void> refreshContext();
    Result<Endpoint> endpoint() const;
    bool needsPlugin(const Endpoint& endpoint) const;
    void pluginFinished(const Result<ExecCredential>& credential);

    KubeconfigFiles m_files;
    Context m_context;
    ExecOptions m_options;
    std::string m_stamp;
    std::optional<ExecCredential> m_credential;
    std::optional<Error> m_halt;
    std::unique_ptr<ExecPlugin> m_plugin;
    std::vector<Done> m_waiting;
    int m_refusals = 0;
    bool m_isPinned = false;
};

/// Changes whenever one of the files is written, replaced, made or removed.
std::string stampOf(const KubeconfigFiles& files);

} // namespace headroom

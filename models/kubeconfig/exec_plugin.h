#pragma once

#include "core/timestamp.h"
#include "kubeconfig/kubeconfig.h"

#include <QProcess>
#include <QTimer>

#include <functional>
#include <memory>
#include <mutex>

namespace headroom {

struct ExecCredential {
    std::string token;
    std::string certificatePem;
    std::string keyPem;
    std::optional<Time> expires;
};

/// The credential that a plugin last gave, for the other logins to the same context. Any thread may use it.
class CredentialCache {
public:
    std::optional<ExecCredential> find(const Context& context) const;
    /// With no credential, it forgets the one that it has.
    void keep(const Context& context, std::optional<ExecCredential> credential);

private:
    mutable std::mutex m_mutex;
    Context m_context;
    std::optional<ExecCredential> m_credential;
};

struct ExecOptions {
    Environment environment;
    /// Long enough for a login in a browser.
    std::chrono::milliseconds timeout = std::chrono::minutes(2);
    bool hasTerminal = false; ///< The plugin may talk to the user on it.
    std::shared_ptr<CredentialCache> cache = std::make_shared<CredentialCache>(); ///< Copies share it.
};

/// One run of a kubeconfig's login plugin. Runs of the same command for the same server wait for each other.
class ExecPlugin : public QObject {
public:
    using Done = std::function<void(const Result<ExecCredential>&)>;

    ExecPlugin(ExecConfig config, ClusterConfig cluster, std::string authorityPem, ExecOptions options, Done done);
    ~ExecPlugin() override;

    const std::string& errorOutput() const { return m_errorOutput; }

private:
    void startWhenFree();
    void start();
    void kill();
    void finish(const Result<ExecCredential>& result);
    void release();
    Result<ExecCredential> outcome();
    tl::unexpected<Error> failed(const std::string& what, std::string remedy = "");

    ExecConfig m_config;
    ExecOptions m_options;
    Done m_done;
    ClusterConfig m_cluster;
    std::string m_authorityPem;
    QProcess m_process;
    QTimer m_deadline;
    std::string m_errorOutput;
    bool m_interactive = false;
    bool m_hasTurn = false;
    bool m_timedOut = false;
};

} // namespace headroom

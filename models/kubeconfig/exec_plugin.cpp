#include "kubeconfig/exec_plugin.h"

#include "core/labels.h"
#include "core/system.h"
#include "formats/json.h"
#include "kubeconfig/environment.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <csignal>
#include <set>
#include <unistd.h>

namespace headroom {
namespace {

constexpr std::chrono::milliseconds turnPoll{50};
constexpr std::size_t errorOutputLimit = 1500;

/// What running plugins hold for themselves: their login, and the terminal.
class PluginTurns {
public:
    static PluginTurns& all() {
        static PluginTurns turns;
        return turns;
    }
    bool take(const Strings& key) {
        const std::scoped_lock lock(m_mutex);
        return m_taken.insert(key).second;
    }
    void giveBack(const Strings& key) {
        const std::scoped_lock lock(m_mutex);
        m_taken.erase(key);
    }

private:
    std::mutex m_mutex;
    std::set<Strings> m_taken;
};

/// One command may serve many clusters, as GKE's does.
Strings loginOf(const ExecConfig& config, const ClusterConfig& cluster) {
    Strings words = describeLabels(config.environment);
    words.insert(words.end(), {cluster.server, config.command});
    words.insert(words.end(), config.arguments.begin(), config.arguments.end());
    return words;
}

std::string withoutColours(const std::string& text) {
    return QString::fromStdString(text).remove(QRegularExpression(QStringLiteral(R"(\e\[[0-9;]*m)"))).toStdString();
}

std::string execInfo(const ExecConfig& config, const ClusterConfig& cluster, const std::string& authorityPem,
                     bool interactive) {
    Json spec{{"interactive", interactive}};
    if (config.wantsClusterInfo) {
        spec["cluster"] = {
            {"server", cluster.server},
            {"tls-server-name", cluster.tlsServerName},
            {"insecure-skip-tls-verify", cluster.insecure},
            {"proxy-url", cluster.proxyUrl},
            {"certificate-authority-data", QByteArray::fromStdString(authorityPem).toBase64().toStdString()},
            {"config", jsonOrNull(cluster.execExtension)}};
    }
    return printJson({{"apiVersion", config.apiVersion}, {"kind", "ExecCredential"}, {"spec", spec}});
}

} // namespace

std::optional<ExecCredential> CredentialCache::find(const Context& context) const {
    const std::scoped_lock lock(m_mutex);
    return context.user == m_context.user && context.cluster == m_context.cluster ? m_credential : std::nullopt;
}

void CredentialCache::keep(const Context& context, std::optional<ExecCredential> credential) {
    const std::scoped_lock lock(m_mutex);
    m_context = context;
    m_credential = std::move(credential);
}

ExecPlugin::ExecPlugin(ExecConfig config, ClusterConfig cluster, std::string authorityPem, ExecOptions options,
                       Done done)
    : m_config(std::move(config)),
      m_options(std::move(options)),
      m_done(std::move(done)),
      m_cluster(std::move(cluster)),
      m_authorityPem(std::move(authorityPem)) {
    connect(&m_process, &QProcess::readyReadStandardError, this, [this] {
        const std::string text = m_process.readAllStandardError().toStdString();
        if (m_options.hasTerminal) {
            // Unlike fmt::print, this does not throw once the terminal or pipe is closed.
            std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
        }
        m_errorOutput += withoutColours(text);
        m_errorOutput.erase(0, m_errorOutput.size() - std::min(m_errorOutput.size(), errorOutputLimit));
    });
    connect(&m_process, &QProcess::finished, this, [this] { finish(outcome()); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish(failed("could not start: " + m_process.errorString().toStdString()));
        }
    });
    m_deadline.setSingleShot(true);
    connect(&m_deadline, &QTimer::timeout, this, [this] {
        m_timedOut = true;
        kill();
    });
    QTimer::singleShot(0, this, &ExecPlugin::startWhenFree);
}

ExecPlugin::~ExecPlugin() {
    m_process.disconnect(this);
    kill();
    m_process.waitForFinished();
    release();
}

void ExecPlugin::startWhenFree() {
    m_hasTurn = m_hasTurn || PluginTurns::all().take(loginOf(m_config, m_cluster));
    // Where another plugin has the terminal, only one that cannot do without it waits.
    m_interactive =
        m_hasTurn && m_options.hasTerminal && m_config.interactiveMode != "Never" && PluginTurns::all().take({});
    if (m_hasTurn && (m_interactive || !m_options.hasTerminal || m_config.interactiveMode != "Always")) {
        start();
    } else {
        QTimer::singleShot(turnPoll, this, &ExecPlugin::startWhenFree);
    }
}

void ExecPlugin::start() {
    if (m_config.interactiveMode == "Always" && !m_interactive) {
        finish(failed("needs a terminal (interactiveMode: Always)",
                      "Log in from a terminal, and set interactiveMode to IfAvailable."));
        return;
    }
    const QString program = findProgram(m_config.command, m_options.environment);
    if (program.isEmpty()) {
        finish(failed("was not found, or is not executable", m_config.installHint.empty()
                                                                 ? "Install it, or add its folder to PATH."
                                                                 : std::string(trimmed(m_config.installHint))));
        return;
    }
    QStringList arguments;
    for (const std::string& argument : m_config.arguments) {
        arguments << QString::fromStdString(argument);
    }
    Environment environment = m_config.environment;
    environment.insert(m_options.environment.begin(), m_options.environment.end());
    environment["KUBERNETES_EXEC_INFO"] = execInfo(m_config, m_cluster, m_authorityPem, m_interactive);
    m_process.setProcessEnvironment(toProcessEnvironment(environment));
    if (m_interactive) {
        m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
    } else {
        m_process.setStandardInputFile(QProcess::nullDevice());
        // A group of its own lets a timeout end the plugin's children too.
        m_process.setChildProcessModifier([] {
            setpgid(0, 0);
            endWithParent();
        });
    }
    m_deadline.start(m_options.timeout);
    m_process.start(program, arguments);
}

void ExecPlugin::kill() {
    if (const auto id = static_cast<pid_t>(m_process.processId()); id > 0 && !m_interactive) {
        ::kill(-id, SIGKILL);
    }
    m_process.kill();
}

Result<ExecCredential> ExecPlugin::outcome() {
    if (m_timedOut) {
        return failed("did not finish within " + formatDuration(std::chrono::ceil<Seconds>(m_options.timeout)));
    }
    if (m_process.exitStatus() != QProcess::NormalExit) {
        return failed("crashed");
    }
    if (m_process.exitCode() != 0) {
        return failed(fmt::format("exited with code {}", m_process.exitCode()));
    }
    // Its output is never quoted: even broken, it may hold a token.
    const Json reply = jsonOrNull(m_process.readAllStandardOutput().toStdString());
    const Json& status = at(reply, "status");
    ExecCredential credential{textOf(at(status, "token")), textOf(at(status, "clientCertificateData")),
                              textOf(at(status, "clientKeyData")),
                              parseTime(textOf(at(status, "expirationTimestamp")))};
    if (credential.token.empty() && (credential.certificatePem.empty() || credential.keyPem.empty())) {
        return failed("printed no ExecCredential with a token, or with a certificate and key");
    }
    if (at(reply, "apiVersion") != m_config.apiVersion) {
        return failed("answered in another apiVersion than " + m_config.apiVersion,
                      "Update the plugin, or the apiVersion in the kubeconfig.");
    }
    return credential;
}

tl::unexpected<Error> ExecPlugin::failed(const std::string& what, std::string remedy) {
    const std::string_view said = trimmed(m_errorOutput);
    return failure(Stage::Plugin,
                   fmt::format("{} {}.{}{}", m_config.command, what, said.empty() ? "" : " It said:\n", said),
                   remedy.empty() ? "Log in with your cloud's own tool, then try again." : std::move(remedy));
}

void ExecPlugin::finish(const Result<ExecCredential>& result) {
    m_deadline.stop();
    release();
    m_done(result);
}

void ExecPlugin::release() {
    if (std::exchange(m_hasTurn, false)) {
        PluginTurns::all().giveBack(loginOf(m_config, m_cluster));
        if (m_interactive) {
            PluginTurns::all().giveBack({});
        }
    }
}

} // namespace headroom

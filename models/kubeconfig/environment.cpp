#include "kubeconfig/environment.h"

#include "core/labels.h"

#include <QHostAddress>
#include <QProcess>
#include <QStandardPaths>
#include <QTimer>
#include <QUrl>

#include <unistd.h>

namespace headroom {
namespace {

constexpr std::chrono::seconds shellTimeout{5};
constexpr std::string_view marker = "HEADROOM_ENVIRONMENT";

Environment merged(Environment own, std::string_view shellOutput) {
    // Start-up files may print anything before the marker.
    for (const std::string& entry : split(after(shellOutput, marker), std::string_view("\0", 1))) {
        const std::string name(before(entry, "="));
        const std::string value(after(entry, "="));
        if (name == "PATH") {
            Strings folders = split(value, ":");
            for (const std::string& folder : split(own[name], ":")) {
                appendUnique(folders, folder);
            }
            own[name] = join(folders, ":");
        } else if (contains(entry, "=")) {
            own.emplace(name, value);
        }
    }
    return own;
}

std::string eitherCase(const Environment& environment, const std::string& name) {
    const std::string value = labelValue(environment, name);
    return value.empty() ? labelValue(environment, lowered(name)) : value;
}

bool exempts(const QString& rule, const QString& host, int port) {
    const QHostAddress address(host);
    if (rule == u"*" || (!address.isNull() && QHostAddress(rule) == address)) {
        return true;
    }
    if (rule.contains(u'/')) {
        return address.isInSubnet(QHostAddress::parseSubnet(rule));
    }
    const bool subdomainsOnly = rule.startsWith(u'.') || rule.startsWith(u"*.");
    const QUrl parts(QStringLiteral("//") + (subdomainsOnly ? rule.mid(rule.indexOf(u'.') + 1) : rule));
    const bool named = host.endsWith(u'.' + parts.host()) || (!subdomainsOnly && host == parts.host());
    return !parts.host().isEmpty() && named && parts.port(port) == port;
}

} // namespace

Environment processEnvironment() {
    Environment environment;
    const auto system = QProcessEnvironment::systemEnvironment();
    for (const QString& name : system.keys()) {
        environment[name.toStdString()] = system.value(name).toStdString();
    }
    return environment;
}

QProcessEnvironment toProcessEnvironment(const Environment& environment) {
    QProcessEnvironment result;
    for (const auto& [name, value] : environment) {
        result.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    return result;
}

QString findProgram(const std::string& command, const Environment& environment) {
    const QStringList folders = QString::fromStdString(labelValue(environment, "PATH")).split(u':', Qt::SkipEmptyParts);
    // With no folders, Qt would search the PATH of this process instead.
    return folders.isEmpty() && !contains(command, "/")
               ? QString()
               : QStandardPaths::findExecutable(QString::fromStdString(command), folders);
}

void addLoginShell(const Environment& environment, QObject* owner,
                   const std::function<void(const Environment&)>& done) {
    auto* shell = new QProcess(owner);
    const auto finish = [=] {
        shell->disconnect();
        shell->deleteLater();
        done(merged(environment, shell->readAllStandardOutput().toStdString()));
    };
    QObject::connect(shell, &QProcess::finished, owner, finish);
    QObject::connect(shell, &QProcess::errorOccurred, owner, [=](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish();
        }
    });
    QTimer::singleShot(shellTimeout, shell, &QProcess::kill);
    shell->setProcessEnvironment(toProcessEnvironment(environment));
    shell->setStandardInputFile(QProcess::nullDevice());
    shell->setStandardErrorFile(QProcess::nullDevice());
    // Without a session of its own, an interactive shell would take over the terminal of whatever started Headroom.
    shell->setChildProcessModifier([] { setsid(); });
    const std::string program = labelValue(environment, "SHELL");
    shell->start(QString::fromStdString(program.empty() ? "/bin/sh" : program),
                 {QStringLiteral("-l"), QStringLiteral("-i"), QStringLiteral("-c"),
                  QString::fromStdString("printf " + std::string(marker) + "; env -0")});
}

std::string proxyFor(const std::string& server, const Environment& environment) {
    const QUrl url(QString::fromStdString(server));
    const bool secure = url.scheme() == u"https";
    const std::string proxy = eitherCase(environment, secure ? "HTTPS_PROXY" : "HTTP_PROXY");
    if (proxy.empty() || url.host() == u"localhost" || QHostAddress(url.host()).isLoopback()) {
        return "";
    }
    for (const std::string& rule : split(eitherCase(environment, "NO_PROXY"), ",")) {
        if (exempts(QString::fromStdString(lowered(trimmed(rule))), url.host(), url.port(secure ? 443 : 80))) {
            return "";
        }
    }
    return contains(proxy, "://") ? proxy : "http://" + proxy;
}

} // namespace headroom

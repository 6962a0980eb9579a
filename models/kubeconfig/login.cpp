#include "kubeconfig/login.h"

#include "formats/text_file.h"
#include "kubeconfig/environment.h"

#include <QDateTime>
#include <QFileInfo>

#include <fmt/format.h>

namespace headroom {
namespace {

Result<std::string> readPem(const PemSource& source, const Context& context) {
    if (source.base64.empty()) {
        return source.path.empty() ? "" : readTextFile(source.path);
    }
    const QByteArray compact = QByteArray::fromStdString(source.base64).simplified().replace(' ', "");
    const auto decoded = QByteArray::fromBase64Encoding(compact, QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded) {
        return badFile(context.file, 0,
                       fmt::format("{}-data of context \"{}\" is not base64", source.field, context.name),
                       "Fetch the cluster's kubeconfig again.");
    }
    return decoded.decoded.toStdString();
}

Result<std::string> authorizationOf(const UserConfig& user) {
    // As in kubectl, the file wins and the inline token stands in for it.
    auto fromFile = user.tokenFile.empty() ? std::string() : readTextFile(user.tokenFile);
    if (!fromFile && user.token.empty()) {
        return fromFile;
    }
    if (!user.tokenFile.empty() && user.token.empty() && trimmed(*fromFile).empty()) {
        return badFile(user.tokenFile, 0, "the token file is empty", "Write the token to it again.");
    }
    const std::string token(trimmed(fromFile && !trimmed(*fromFile).empty() ? *fromFile : user.token));
    if (!token.empty()) {
        return "Bearer " + token;
    }
    return user.username.empty()
               ? ""
               : "Basic " + QByteArray::fromStdString(user.username + ":" + user.password).toBase64().toStdString();
}

} // namespace

std::string stampOf(const KubeconfigFiles& files) {
    std::string stamp;
    for (const std::string& path : files.paths) {
        const QFileInfo file(QString::fromStdString(path));
        stamp += fmt::format("{} {} {};", path, file.size(),
                             file.exists() ? file.metadataChangeTime().toMSecsSinceEpoch() : 0);
    }
    return stamp;
}

Login::Login(KubeconfigFiles files, Context context, ExecOptions options)
    : m_files(std::move(files)),
      m_context(std::move(context)),
      m_options(std::move(options)),
      m_credential(m_options.cache->find(m_context)) {}

void Login::authorize(Done done) {
    const auto current = refreshContext().and_then([this] { return endpoint(); });
    if (m_halt) {
        done(tl::make_unexpected(*m_halt));
    } else if (!current || !m_context.user.exec || !needsPlugin(*current)) {
        done(current);
    } else {
        m_waiting.push_back(std::move(done));
        if (m_waiting.size() == 1) {
            m_plugin =
                std::make_unique<ExecPlugin>(*m_context.user.exec, m_context.cluster, current->authorityPem, m_options,
                                             [this](const auto& credential) { pluginFinished(credential); });
        }
    }
}

bool Login::needsPlugin(const Endpoint& endpoint) const {
    if (m_credential) {
        return m_credential->expires && *m_credential->expires <= currentTime();
    }
    const UserConfig& user = m_context.user;
    return user.token.empty() && user.tokenFile.empty() && user.username.empty() && endpoint.certificatePem.empty();
}

void Login::pluginFinished(const Result<ExecCredential>& credential) {
    m_plugin.release()->deleteLater();
    if (credential) {
        m_credential = *credential;
        // A credential that arrives expired, as with a skewed clock, must not run the plugin for every request.
        if (m_credential->expires && *m_credential->expires <= currentTime()) {
            m_credential->expires = currentTime() + std::chrono::minutes(1);
        }
        m_options.cache->keep(m_context, m_credential);
    } else {
        m_halt = credential.error();
    }
    const auto result = credential.and_then([this](const auto&) { return endpoint(); });
    for (const Done& done : std::exchange(m_waiting, {})) {
        done(result);
    }
}

void Login::noteRefused(const Endpoint& used, const Error& error) {
    m_stamp.clear();
    const auto current = endpoint();
    if (m_credential && current && current->headers == used.headers && current->certificatePem == used.certificatePem) {
        m_credential.reset();
        m_options.cache->keep(m_context, std::nullopt);
        if (++m_refusals > 1) {
            m_halt = error;
        }
    }
}

void Login::allowRetry() {
    m_halt.reset();
    m_refusals = 0;
}

Result<void> Login::refreshContext() {
    std::string stamp = stampOf(m_files);
    if (stamp == m_stamp) {
        return {};
    }
    auto context = Kubeconfig::load(m_files).select(m_context.name);
    if (m_isPinned && (!context || context->cluster.server != m_context.cluster.server)) {
        return {};
    }
    if (!context) {
        return tl::make_unexpected(context.error());
    }
    if (context->cluster.server != m_context.cluster.server) {
        return badFile(context->file, 0, fmt::format("context \"{}\" now names another server", m_context.name),
                       "Open the context again.");
    }
    if (context->user != m_context.user) {
        m_credential.reset();
        allowRetry();
    }
    m_context = std::move(*context);
    m_stamp = std::move(stamp);
    return {};
}

Result<Endpoint> Login::endpoint() const {
    const ClusterConfig& cluster = m_context.cluster;
    const auto authority = readPem(cluster.authority, m_context);
    const auto certificate = readPem(m_context.user.certificate, m_context);
    const auto key = readPem(m_context.user.key, m_context);
    auto authorization = authorizationOf(m_context.user);
    for (const auto* part : {&authority, &certificate, &key, &std::as_const(authorization)}) {
        if (!*part) {
            return tl::make_unexpected(part->error());
        }
    }

    Endpoint endpoint{cluster.server,
                      cluster.proxyUrl.empty() ? proxyFor(cluster.server, m_options.environment) : cluster.proxyUrl,
                      cluster.tlsServerName,
                      cluster.insecure,
                      cluster.compress,
                      *authority,
                      *certificate,
                      *key,
                      m_context.user.impersonation};
    if (endpoint.proxy.starts_with("socks5://")) {
        // Go lets a SOCKS proxy resolve the name, which libcurl does only under this scheme.
        endpoint.proxy.insert(endpoint.proxy.find(':'), "h");
    }
    if (m_credential) {
        endpoint.certificatePem = m_credential->certificatePem;
        endpoint.keyPem = m_credential->keyPem;
        authorization = m_credential->token.empty() ? "" : "Bearer " + m_credential->token;
    }
    // kubectl sends credentials only over TLS.
    if (!authorization->empty() && lowered(cluster.server).starts_with("https://")) {
        endpoint.headers.push_back("Authorization: " + *authorization);
    }
    if (std::ranges::any_of(endpoint.headers,
                            [](const auto& header) { return header.find_first_of("\r\n") != std::string::npos; })) {
        return badFile(
            m_context.file, 0,
            fmt::format("the token or impersonated name of context \"{}\" has a line break in it", m_context.name),
            "Put it on one line.");
    }
    return endpoint;
}

} // namespace headroom

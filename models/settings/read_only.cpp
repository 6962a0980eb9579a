#include "settings/read_only.h"

#include "core/cluster_snapshot.h"
#include "formats/text_file.h"

#include <QCryptographicHash>
#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

std::string canonicalUrl(const std::string& server) {
    QUrl url = QUrl(QString::fromStdString(server))
                   .adjusted(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash | QUrl::NormalizePathSegments);
    url.setPort(url.port(url.scheme() == u"http" ? 80 : 443));
    const QString host = url.host().endsWith(u'.') ? url.host().chopped(1) : url.host();
    url.setHost(host == u"127.0.0.1" || host == u"::1" ? QStringLiteral("localhost") : host);
    return url.path() == u"/" ? url.toString(QUrl::RemovePath).toStdString() : url.toString().toStdString();
}

std::string fingerprintOf(const PemSource& authority) {
    const QByteArray pem = authority.base64.empty() && !authority.path.empty()
                               ? QByteArray::fromStdString(readTextFile(authority.path).value_or(""))
                               : QByteArray::fromBase64(QByteArray::fromStdString(authority.base64));
    const QByteArray compact = pem.simplified().replace(' ', "");
    return compact.isEmpty() ? "" : QCryptographicHash::hash(compact, QCryptographicHash::Sha256).toHex().toStdString();
}

/// A tunnel or a second host name changes the URL. Clusters behind one proxy share an authority, but never a UID.
bool isSameServer(const ServerIdentity& a, const ServerIdentity& b) {
    if (!a.url.empty() && a.url == b.url) {
        return true;
    }
    return a.uid.empty() || b.uid.empty() ? !a.authority.empty() && a.authority == b.authority : a.uid == b.uid;
}

/// What the key of a mark says about it. See Context::id().
struct MarkSource {
    explicit MarkSource(const std::string& id) : name(before(id, "@/")) {
        for (const Context& context : Kubeconfig::load({{"/" + std::string(after(id, "@/"))}}).contexts) {
            const ServerIdentity identity = MarkedContext::of(context).server;
            server = context.name == name ? identity : server;
            neighbours.push_back(identity);
        }
    }

    std::string name;
    ServerIdentity server;                  ///< Empty where its file no longer has that context.
    std::vector<ServerIdentity> neighbours; ///< One of these may be that context under a new name.
};

Writability effectOf(const std::string& id, const ContextSettings& entry, const MarkedContext& context) {
    if (!entry.readOnly) {
        return Writability::Writable;
    }
    const auto binds = [&](const ServerIdentity& server) { return isSameServer(server, context.server); };
    if (id == context.id || binds(entry.server)) {
        return Writability::ReadOnly;
    }
    if (!entry.server.url.empty()) {
        return Writability::Writable;
    }
    const MarkSource source(id);
    if (!source.server.url.empty()) {
        return binds(source.server) ? Writability::ReadOnly : Writability::Writable;
    }
    return source.name == context.name || std::ranges::any_of(source.neighbours, binds) ? Writability::InDoubt
                                                                                        : Writability::Writable;
}

/// Only the marks that are sure to be its own bind this one: other clusters may have the same authority.
MarkedContext withoutAuthority(MarkedContext context) {
    context.server.authority.clear();
    return context;
}

tl::unexpected<Error> markedRefusal(const UserSettings& settings, const MarkedContext& context) {
    for (const auto& [id, entry] : settings.contexts) {
        if (effectOf(id, entry, context) == Writability::ReadOnly &&
            effectOf(id, entry, withoutAuthority(context)) != Writability::ReadOnly) {
            return failure(Stage::Refused,
                           fmt::format("Context {} may reach the cluster of {}, which is marked read-only: both have "
                                       "the same certificate authority, and no UID tells them apart.",
                                       context.name, id),
                           "Open both with accounts that may list namespaces. Or clear that context's mark; if the "
                           "context is gone, remove its entry from the settings file.");
        }
    }
    return failure(Stage::Refused, fmt::format("Context {} reaches a cluster that is marked read-only.", context.name),
                   "Clear the mark in the window, or with headroomctl read-only off.");
}

} // namespace

MarkedContext MarkedContext::of(const Context& context, const ClusterSnapshot* cluster) {
    const Object* system = cluster ? findRecord(cluster->namespaces, "kube-system") : nullptr;
    const std::string& url = context.cluster.server;
    return {
        context.id(),
        context.name,
        {url.empty() ? "" : canonicalUrl(url), fingerprintOf(context.cluster.authority), system ? system->uid : ""}};
}

Writability writabilityOf(const SettingsFile& settings, const MarkedContext& context) {
    bool isInDoubt = !settings.isReadable() || settings.values().areMarksLost;
    for (const auto& [id, entry] : settings.values().contexts) {
        const Writability effect = effectOf(id, entry, context);
        if (effect == Writability::ReadOnly) {
            return effect;
        }
        isInDoubt = isInDoubt || effect == Writability::InDoubt;
    }
    return isInDoubt ? Writability::InDoubt : Writability::Writable;
}

Result<void> checkWritable(const SettingsFile& settings, const MarkedContext& context) {
    constexpr auto confirm = "Confirm the marks in the window. Or set them with headroomctl read-only on, and run "
                             "headroomctl read-only confirm.";
    switch (writabilityOf(settings, context)) {
    case Writability::Writable: return {};
    case Writability::ReadOnly: return markedRefusal(settings.values(), context);
    case Writability::InDoubt: break;
    }
    if (!settings.isReadable()) {
        return failure(Stage::Refused,
                       "The settings cannot be read, so this cluster may be read-only. " + settings.notice(),
                       "Make that file readable, or move it away.");
    }
    return failure(Stage::Refused,
                   settings.values().areMarksLost
                       ? "The settings were damaged and lost their marks, so this cluster may be read-only."
                       : "A context that was marked read-only has been renamed or moved, and may be this one.",
                   confirm);
}

void setReadOnly(UserSettings& settings, const MarkedContext& context, bool isReadOnly) {
    for (auto& [id, entry] : settings.contexts) {
        if (!isReadOnly && effectOf(id, entry, withoutAuthority(context)) == Writability::ReadOnly) {
            entry.readOnly = false;
            entry.server = {};
        }
    }
    if (isReadOnly) {
        settings.contexts[context.id].readOnly = true;
        settings.contexts[context.id].server = context.server;
    }
}

void bindMarks(UserSettings& settings, const MarkedContext& open) {
    for (auto& [id, entry] : settings.contexts) {
        if (entry.readOnly && entry.server.url.empty()) {
            entry.server = MarkSource(id).server;
        }
        if (entry.readOnly && entry.server.url == open.server.url && entry.server.uid.empty()) {
            entry.server.uid = open.server.uid;
        }
    }
}

void confirmMarks(UserSettings& settings) {
    settings.areMarksLost = false;
    bindMarks(settings, {});
    for (auto& [id, entry] : settings.contexts) {
        entry.readOnly = entry.readOnly && !entry.server.url.empty();
    }
}

} // namespace headroom

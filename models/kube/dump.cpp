#include "kube/dump.h"

#include "formats/text_file.h"
#include "kube/object_file.h"
#include "kube/scheduler_readings.h"
#include "kube/snapshot_writer.h"
#include "kube/stored_usage.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto dumpRemedy =
    "Write a dump with `headroomctl snapshot --output FILE` or `kubectl get nodes,pods -A -o json`.";

QStringList dumpPatterns() {
    return {QStringLiteral("*.json"), QStringLiteral("*.yaml"), QStringLiteral("*.yml")};
}

Strings filesIn(const QString& folder) {
    Strings files;
    QDirIterator walk(folder, dumpPatterns(), QDir::Files, QDirIterator::Subdirectories);
    while (walk.hasNext()) {
        files.push_back(walk.next().toStdString());
    }
    std::ranges::sort(files);
    return files;
}

class DumpReader {
public:
    explicit DumpReader(const ObjectTap& tap) : m_tap(tap) {}

    Result<void> readPath(const std::string& path) {
        const QString location = QString::fromStdString(path);
        const bool isFolder = QFileInfo(location).isDir();
        m_sawObject = false;
        Result<void> skipped;
        for (const std::string& file : isFolder ? filesIn(location) : Strings{path}) {
            m_isRelevant = false;
            // A folder may hold other people's files beside the dump. Half of a file that matters would mislead.
            if (auto read = readObjectFile(file, readerFor(file, isFolder)); !read) {
                if (!isFolder || m_isRelevant) {
                    return read;
                }
                passOver(file, read.error());
                skipped = read;
            }
        }
        return m_sawObject || skipped ? requireObjects(path) : skipped;
    }

    Result<void> readText(std::string_view text, const std::string& name) {
        return readObjectText(text, name, readerFor(name, false)).and_then([&] { return requireObjects(name); });
    }

    ClusterSnapshot finish(const std::string& path) {
        for (const auto& [kind, error] : m_spoilt) {
            Source source = m_store.source(kind);
            source.unreadable = excerpt(error.message);
            m_store.setSource(kind, source.state == SourceState::Omitted ? Source{"", SourceState::Failed, "", error}
                                                                         : source);
        }
        ClusterSnapshot snapshot = m_store.takeSnapshot();
        snapshot.isDump = true;
        snapshot.skippedFiles = std::move(m_skipped);
        snapshot.schedulers = std::move(m_schedulers);
        snapshot.use = std::move(m_use);
        snapshot.context = m_context.empty() ? QDir(QString::fromStdString(path)).dirName().toStdString() : m_context;
        snapshot.now = m_captured.value_or(m_newest.value_or(currentTime()));
        return snapshot;
    }

private:
    /// The kinds that it seems to hold must not pass for empty, or for whole.
    void passOver(const std::string& path, const Error& error) {
        static const QRegularExpression mention(
            QStringLiteral(R"re((?:^[ -]{0,4}kind|"kind")\s*:\s*["']?(\w+?)(?:List)?\b)re"),
            QRegularExpression::MultilineOption);
        m_skipped.push_back("This file was passed over: " + error.message);
        QFile file(QString::fromStdString(path));
        const QString start =
            QString::fromLatin1(file.open(QIODevice::ReadOnly) ? file.read(mebibyte) : QByteArray()).remove(QChar());
        for (const QRegularExpressionMatch& match : mention.globalMatch(start)) {
            for (const KindInfo& kind : allKinds()) {
                if (lowered(kind.name) == match.captured(1).toLower().toStdString()) {
                    m_spoilt.emplace(kind.kind, error);
                }
            }
        }
    }

    Result<void> requireObjects(const std::string& name) const {
        return m_sawObject ? Result<void>() : badFile(name, 0, "it holds no Kubernetes objects", dumpRemedy);
    }

    ObjectReader readerFor(const std::string& file, bool skipsStrangers) {
        return [=, this](const FileObject& object) -> Result<void> {
            if (object.kind.empty() || object.kind == "Config") {
                return skipsStrangers ? Result<void>()
                                      : badFile(file, object.line,
                                                object.kind.empty() ? "this is not a Kubernetes object: it has no kind"
                                                                    : "this is a kubeconfig, not a dump",
                                                dumpRemedy);
            }
            m_sawObject = true;
            if (const Field header = object.field["headroom"]; header && object.isList()) {
                m_isRelevant = true;
                return takeHeader(header, file);
            }
            if (const KindInfo* kind = findKind(object.apiVersion, before(object.kind, "List"))) {
                m_isRelevant = true;
                takeObject(*kind, object);
            }
            return {};
        };
    }

    void takeObject(const KindInfo& kind, const FileObject& object) {
        if (!object.isList()) {
            const auto record = m_store.edit(kind.kind).put(kind, object.field);
            if (!record) {
                throw record.error();
            }
            noteTimes(object.field);
            if (*record && m_tap) {
                m_tap(kind, object.apiVersion, object.field);
            }
        }
        if (m_store.source(kind.kind).state == SourceState::Omitted) {
            m_store.setSource(kind.kind, {.state = SourceState::Live});
        }
    }

    void noteTimes(Field object) {
        const auto note = [this](Field field) { m_newest = std::max(m_newest, field.time()); };
        note(object["metadata"]["creationTimestamp"]);
        note(object["metadata"]["annotations"]["cluster-autoscaler.kubernetes.io/last-updated"]);
        note(object["series"]["lastObservedTime"]);
        for (const char* key : {"lastTimestamp", "deprecatedLastTimestamp", "eventTime"}) {
            note(object[key]);
        }
        for (const Field& container : object["status"]["containerStatuses"].items()) {
            note(container["state"]["running"]["startedAt"]);
            note(container["state"]["terminated"]["finishedAt"]);
            note(container["lastState"]["terminated"]["finishedAt"]);
        }
        if (const auto deadline = object["metadata"]["deletionTimestamp"].time()) {
            const Seconds grace(object["metadata"]["deletionGracePeriodSeconds"].integer().value_or(-1));
            m_newest = grace < Seconds(0) ? m_newest : std::max(m_newest, std::optional(*deadline - grace));
        }
        for (const Field& condition : object["status"]["conditions"].items()) {
            for (const char* key : {"lastTransitionTime", "lastHeartbeatTime", "lastProbeTime", "lastUpdateTime"}) {
                note(condition[key]);
            }
        }
    }

    Result<void> takeHeader(Field header, const std::string& file) {
        if (const int format = header["format"].integer().value_or(0); format > snapshotFormat) {
            return badFile(
                file, 0,
                fmt::format("it is a snapshot of format {}, and this Headroom reads up to {}", format, snapshotFormat),
                "Open it with a newer Headroom.");
        }
        m_context = header["context"].text();
        m_schedulers.merge(readingsOf(header["schedulers"]));
        if (header["use"]) {
            m_use = std::make_shared<const UsageMetrics>(storedUsageOf(header["use"]));
        }
        m_captured = std::max(m_captured, header["capturedAt"].time());
        for (const KindInfo& kind : allKinds()) {
            // A field only views its key, and quotes it in a fault.
            const std::string resource = kind.resource();
            const Field source = header["sources"][resource];
            if (const auto state = parseState(source["state"].view()); state && state != SourceState::Omitted) {
                m_store.setSource(
                    kind.kind, {"", *state, source["onlyNamespace"].text(), std::nullopt, source["unreadable"].text()});
            }
        }
        return {};
    }

    const ObjectTap& m_tap;
    Store m_store{SourceState::Omitted};
    std::string m_context;
    SchedulerReadings m_schedulers;
    std::shared_ptr<const UsageMetrics> m_use;
    std::optional<Time> m_captured;
    std::optional<Time> m_newest;
    Strings m_skipped;
    std::map<Kind, Error> m_spoilt;
    bool m_sawObject = false;
    bool m_isRelevant = false; ///< The file being read has an object that answers depend on.
};

} // namespace

Result<ClusterSnapshot> readDump(const Strings& paths, const ObjectTap& tap) {
    DumpReader reader(tap);
    for (const std::string& path : paths) {
        if (const auto read = reader.readPath(path); !read) {
            return tl::make_unexpected(read.error());
        }
    }
    return reader.finish(paths.empty() ? "" : paths.front());
}

bool isDumpFile(const std::string& path) {
    return QDir::match(dumpPatterns(), QFileInfo(QString::fromStdString(path)).fileName());
}

Result<ClusterSnapshot> readDumpText(std::string_view text, const std::string& name, const ObjectTap& tap) {
    DumpReader reader(tap);
    return reader.readText(text, name).map([&] { return reader.finish(name); });
}

} // namespace headroom

#include "kube/snapshot_writer.h"

#include "core/scrub.h"
#include "formats/yaml.h"
#include "kube/decode/common.h"
#include "kube/decode/workloads.h"
#include "kube/scheduler_readings.h"
#include "kube/stored_usage.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// A tree of the fields to keep, for each kind. See snapshot_fields.yaml.
const Json& keptFields() {
    static const Json fields = parseDocument(
#include "snapshot_fields.yaml.inc"
                                   , "snapshot_fields.yaml")
                                   .value();
    return fields;
}

/// Whether the kubelet puts a container's command, or its output, into messages with this reason.
bool quotesCommand(std::string_view reason, std::string_view message) {
    return contains(reason, "Hook") || reason == "Unhealthy" || reason == "ProbeWarning" ||
           reason == "RunContainerError" || contains(message, "exec: ");
}

void addSettings(Json& kept, Field container) {
    for (const auto& [name, value] : decode::settings(container)) {
        if (name.starts_with("--")) {
            kept["args"].push_back(fmt::format("{}={}", name, value));
        } else {
            kept["env"].push_back({{"name", name}, {"value", value}});
        }
    }
}

Json pruned(Field field, const Json& shape) {
    if (!shape.is_object() || (!field.isMap() && !field.isList())) {
        return field.view().empty() ? jsonOrNull(field.json()) : Json(withoutUrlSecrets(field.text()));
    }
    if (field.isList()) {
        Json kept = Json::array();
        for (const Field& item : field.items()) {
            kept.push_back(pruned(item, shape));
        }
        return kept;
    }
    Json kept = Json::object();
    for (const Field& entry : field.entries()) {
        const auto wanted = shape.find(entry.key());
        if (entry && wanted != shape.end()) {
            kept[std::string(entry.key())] = pruned(entry, *wanted);
        } else if (field.key() == "annotations" && decode::isKeptAnnotation(entry.key())) {
            kept[std::string(entry.key())] = withoutUrlSecrets(entry.text());
        }
    }
    for (const char* key : {"message", "note"}) {
        if (quotesCommand(field["reason"].view(), field[key].view())) {
            kept.erase(key);
        }
    }
    if (field.key() == "containers" || field.key() == "initContainers") {
        addSettings(kept, field);
    }
    return kept;
}

} // namespace

ObjectTap SnapshotWriter::tap() {
    return [this](const KindInfo& kind, std::string_view apiVersion, Field object) {
        Json kept = pruned(object, at(keptFields(), "kinds", kind.name));
        kept["apiVersion"] = apiVersion.empty() ? kind.apiVersion("v1") : std::string(apiVersion);
        kept["kind"] = kind.name;
        m_objects[{kind.kind, identityOf(kind, object)->path()}] = printJson(kept);
    };
}

std::string SnapshotWriter::text(const ClusterSnapshot& snapshot) const {
    Json header{{"format", snapshotFormat}, {"capturedAt", formatTime(snapshot.now)}, {"context", snapshot.context}};
    for (const auto& [kind, source] : snapshot.sources) {
        Json& entry = header["sources"][source.resource];
        entry["state"] = stateName(source.state);
        if (!source.onlyNamespace.empty()) {
            entry["onlyNamespace"] = source.onlyNamespace;
        }
        if (!source.unreadable.empty()) {
            entry["unreadable"] = source.unreadable;
        }
    }
    if (!snapshot.schedulers.empty()) {
        header["schedulers"] = readingsJson(snapshot.schedulers);
    }
    if (snapshot.use) {
        header["use"] = storedUsageJson(*snapshot.use);
    }
    // One object to a line, so that snapshots can be searched and compared.
    std::string text = fmt::format(R"({{"apiVersion":"v1","kind":"List","headroom":{},"items":[)", printJson(header));
    const char* separator = "\n";
    for (const auto& [path, object] : m_objects) {
        text.append(std::exchange(separator, ",\n")).append(object);
    }
    return withoutBidiControls(std::move(text.append("\n]}\n")));
}

} // namespace headroom

#include "kube/manifest.h"

#include "formats/text_file.h"
#include "kube/decode/common.h"
#include "kube/decode/workloads.h"
#include "kube/manifest_keys.h"
#include "kube/object_file.h"

#include <fmt/format.h>

namespace headroom {
namespace {

struct Template {
    Field field;
    std::string suffix;
    std::int64_t replicas = 1;
};

/// A workload that is scaled to none is judged for its first pod.
std::int64_t replicasIn(const Field& spec) {
    const int parallelism = spec["parallelism"].integer().value_or(1);
    const int ofJob = std::min(parallelism, spec["completions"].integer().value_or(parallelism));
    return std::max<std::int64_t>(spec["replicas"].integer().value_or(ofJob), 1);
}

std::vector<Template> templatesOf(const FileObject& object) {
    const Field spec = object.field["spec"];
    if (object.kind == "Pod") {
        return {{object.field}};
    }
    if (object.apiVersion.starts_with("kubernetes.dask.org/")) {
        const Field cluster = spec["cluster"].isMap() ? spec["cluster"]["spec"] : spec;
        return {{cluster["scheduler"], "-scheduler"},
                {cluster["worker"], "-worker", replicasIn(cluster["worker"])},
                {spec["job"], "-runner"}};
    }
    if (object.kind == "CronJob") {
        return {{spec["jobTemplate"]["spec"]["template"], "", replicasIn(spec["jobTemplate"]["spec"])}};
    }
    const Field field = object.kind == "PodTemplate" ? object.field["template"] : spec["template"];
    return field.isMap() && field["spec"].isMap() && field["spec"]["containers"]
               ? std::vector<Template>{{field, "", replicasIn(spec)}}
               : std::vector<Template>();
}

Pod podOf(const Template& podTemplate, const FileObject& object, const std::string& ns) {
    auto owner = decode::record<Object>(object.field);
    owner.name = (owner.name.empty() ? object.field["metadata"]["generateName"].text() + "new" : owner.name) +
                 podTemplate.suffix;
    owner.ns = owner.ns.empty() ? ns : owner.ns;
    Pod pod = decode::podFromTemplate(podTemplate.field, owner);
    if (pod.containers.empty()) {
        podTemplate.field["spec"]["containers"].reject("a list of one container or more");
    }
    // A pod copied from a cluster is judged as a new one, unless it is only a manifest that picks its node.
    if (!pod.nodeName.empty() && !object.field["status"]) {
        pod.requirements.nodeAffinity = {{{}, {{"metadata.name", Operator::In, {pod.nodeName}}}}};
    }
    pod.nodeName.clear();
    pod.uid.clear();
    pod.conditions.clear();
    pod.created.reset();
    pod.deleting = false;
    for (const Field& claim : object.field["spec"]["volumeClaimTemplates"].items()) {
        pod.requirements.claims.push_back(claim["metadata"]["name"].text() + "-" + pod.name + "-0");
        pod.claimTemplates[pod.requirements.claims.back()] = claim["spec"]["storageClassName"].text();
    }
    return pod;
}

std::optional<UnknownKey> unknownKeyIn(const FileObject& object) {
    const std::string_view group = contains(object.apiVersion, "/") ? before(object.apiVersion, "/") : "";
    if (isKnownType(object.kind) && !contains(group, ".")) {
        return findUnknownKey(object.field, object.kind);
    }
    // Another project may add keys to a pod's spec, as Knative does, so there only a near miss counts.
    const bool isDask = group == "kubernetes.dask.org";
    for (const Template& podTemplate : templatesOf(object)) {
        auto unknown = findUnknownKey(podTemplate.field, isDask ? "DaskPodTemplate" : "PodTemplateSpec",
                                      std::string(podTemplate.field.key()));
        if (unknown && (isDask || !unknown->meant.empty())) {
            return unknown;
        }
    }
    return std::nullopt;
}

} // namespace

Result<std::vector<Manifest>> readManifests(std::string_view text, const std::string& name, const std::string& ns) {
    constexpr auto remedy = "Give a Pod, or a workload such as a Deployment, StatefulSet, Job, CronJob or DaskCluster.";
    std::vector<Manifest> manifests;
    const auto read = readObjectText(text, name, [&](const FileObject& object) -> Result<void> {
        if (object.kind.empty()) {
            return badFile(name, object.line, "this is not a Kubernetes object: it has no kind", remedy);
        }
        if (const auto unknown = unknownKeyIn(object)) {
            return badFile(
                name, findLine(text, object.line, {unknown->key + (contains(text, unknown->key + ":") ? ":" : "\"")}),
                fmt::format("in this {}, \"{}\" is not a field{}{}, so Kubernetes would refuse it", object.kind,
                            excerpt(unknown->key, 60), unknown->parent.empty() ? "" : " of ", unknown->parent),
                unknown->meant.empty() ? "Remove it, or check its indentation."
                                       : fmt::format("Write \"{}\", if that is meant.", unknown->meant));
        }
        for (const Template& podTemplate : templatesOf(object)) {
            if (podTemplate.field) {
                manifests.push_back({object.kind, podOf(podTemplate, object, ns), podTemplate.replicas});
            }
        }
        return {};
    });
    if (!read) {
        return tl::make_unexpected(read.error());
    }
    if (manifests.empty()) {
        return badFile(name, 0, "it holds no pod or workload", remedy);
    }
    return manifests;
}

} // namespace headroom

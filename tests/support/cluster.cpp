#include "support/cluster.h"

#include "diagnosis/what_if.h"
#include "formats/yaml.h"
#include "kube/dump.h"
#include "kube/manifest.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

template <class T>
T orThrow(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().describe());
    }
    return std::move(*result);
}

Json objectOf(std::string_view apiVersion, std::string_view kind, const std::string& name, std::string_view rest) {
    Json object{{"apiVersion", apiVersion},
                {"kind", kind},
                {"metadata", {{"name", name}, {"creationTimestamp", "2026-03-01T12:00:00Z"}}}};
    object.merge_patch(yaml(rest));
    return object;
}

Json podSpec(std::string_view requests) {
    return {{"containers",
             {{{"name", "main"}, {"image", "example.org/app:1"}, {"resources", {{"requests", yaml(requests)}}}}}}};
}

} // namespace

Json yaml(std::string_view text) {
    return orThrow(parseDocument("--- " + std::string(text), "test"));
}

std::string unitName(const std::string& group) {
    return fmt::format("eks-{}-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90", group);
}

Cluster& Cluster::addPatched(Json object, std::string_view patch) {
    object.merge_patch(yaml(patch));
    m_items.push_back(std::move(object));
    return *this;
}

Cluster& Cluster::add(std::string_view object) {
    return addPatched(Json::object(), object);
}

Cluster& Cluster::node(const std::string& name, const std::string& group, std::string_view patch) {
    Json node = objectOf("v1", "Node", name, R"({
        metadata: {labels: {kubernetes.io/os: linux, topology.kubernetes.io/zone: a, node.kubernetes.io/instance-type: m5.xlarge}},
        status: {capacity: &size {cpu: 4, memory: 16Gi, pods: 110}, allocatable: *size, conditions: [{type: Ready, status: 'True'}]}})");
    node["metadata"]["labels"][label::hostname] = name;
    if (!group.empty()) {
        node["metadata"]["labels"]["eks.amazonaws.com/nodegroup"] = group;
    }
    return addPatched(std::move(node), patch);
}

Cluster& Cluster::gpuNode(const std::string& name, const std::string& group, std::string_view devices,
                          std::string_view patch) {
    node(name, group,
         fmt::format("{{metadata: {{labels: {{node.kubernetes.io/instance-type: g4dn.xlarge}}}}, status: {{capacity: "
                     "{0}, allocatable: {0}}}}}",
                     devices));
    m_items.back().merge_patch(yaml(patch));
    return *this;
}

Cluster& Cluster::running(const std::string& name, const std::string& nodeName, std::string_view requests,
                          std::string_view patch) {
    Json pod = objectOf("v1", "Pod", name, "{metadata: {namespace: hub}, status: {phase: Running}}");
    pod["spec"] = podSpec(requests);
    pod["spec"]["nodeName"] = nodeName;
    return addPatched(std::move(pod), patch);
}

Cluster& Cluster::pending(const std::string& name, std::string_view requests, std::string_view patch) {
    Json pod = objectOf("v1", "Pod", name, R"({metadata: {namespace: hub, creationTimestamp: '2026-03-02T11:54:00Z'},
        status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 refused.'}]}})");
    pod["spec"] = podSpec(requests);
    return addPatched(std::move(pod), patch);
}

Cluster& Cluster::daemonSet(const std::string& name, std::string_view requests, std::string_view specPatch) {
    Json daemonSet = objectOf("apps/v1", "DaemonSet", name, "{metadata: {namespace: kube-system}}");
    Json& spec = daemonSet["spec"]["template"]["spec"] = podSpec(requests);
    spec.merge_patch(yaml(specPatch));
    return addPatched(std::move(daemonSet), "{}");
}

Cluster& Cluster::scaled(const std::string& group, int size, int max, std::string_view patch) {
    Json entry{{"name", unitName(group)}, {"scaleUp", {{"status", "NoActivity"}}}};
    entry["health"] = {{"status", "Healthy"},
                       {"cloudProviderTarget", size},
                       {"minSize", 0},
                       {"maxSize", max},
                       {"nodeCounts", {{"registered", {{"total", size}, {"ready", size}}}}}};
    entry.merge_patch(yaml(patch));
    m_status.emplace("time", "2026-03-02 12:00:00 +0000 UTC");
    m_status["nodeGroups"].push_back(std::move(entry));
    return *this;
}

Cluster& Cluster::status(std::string_view patch) {
    m_status.merge_patch(yaml(patch));
    return *this;
}

Cluster& Cluster::pool(const std::string& name, std::string_view types, std::string_view poolPatch,
                       std::string_view classPatch) {
    constexpr auto ready = "{status: {conditions: [{type: Ready, status: 'True'}]}}";
    Json pool = objectOf("karpenter.sh/v1", "NodePool", name, ready);
    pool["spec"]["template"]["spec"] = {
        {"nodeClassRef", {{"kind", "EC2NodeClass"}, {"name", name}}},
        {"requirements", {{{"key", label::instanceType}, {"operator", "In"}, {"values", yaml(types)}}}}};
    Json nodeClass = objectOf("karpenter.k8s.aws/v1", "EC2NodeClass", name, ready);
    nodeClass["spec"]["amiFamily"] = "AL2023";
    return addPatched(std::move(pool), poolPatch).addPatched(std::move(nodeClass), classPatch);
}

Cluster& Cluster::event(const std::string& kind, const std::string& name, const std::string& reason,
                        const std::string& message, std::string_view patch) {
    Json event = objectOf("v1", "Event", fmt::format("{}.{}", name, m_items.size()),
                          "{metadata: {namespace: hub}, type: Warning, lastTimestamp: '2026-03-02T11:59:00Z'}");
    event.update({{"involvedObject", {{"kind", kind}, {"name", name}, {"namespace", "hub"}}},
                  {"reason", reason},
                  {"message", message}});
    return addPatched(std::move(event), patch);
}

Cluster& Cluster::claim(const std::string& name, const std::string& zone, std::string_view patch) {
    Json volume = objectOf("v1", "PersistentVolume", name, "{}");
    volume["spec"]["csi"] = {{"driver", "ebs.csi.aws.com"}, {"volumeHandle", name}};
    volume["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"][0]["matchExpressions"][0] = {
        {"key", label::zone}, {"operator", "In"}, {"values", {zone}}};
    Json claim = objectOf("v1", "PersistentVolumeClaim", name, "{metadata: {namespace: hub}, status: {phase: Bound}}");
    claim["spec"]["volumeName"] = name;
    return addPatched(std::move(volume), "{}").addPatched(std::move(claim), patch);
}

Cluster& Cluster::forbid(const std::string& resource) {
    m_sources[resource]["state"] = "forbidden";
    return *this;
}

std::string Cluster::text() const {
    Json items = m_items;
    if (!m_status.is_null()) {
        items.push_back(
            objectOf("v1", "ConfigMap", "cluster-autoscaler-status", "{metadata: {namespace: kube-system}}"));
        items.back()["data"]["status"] = printJson(m_status);
    }
    return printJson({{"apiVersion", "v1"},
                      {"kind", "List"},
                      {"items", items},
                      {"headroom", {{"format", 1}, {"capturedAt", "2026-03-02T12:00:00Z"}, {"sources", m_sources}}}});
}

std::shared_ptr<const ClusterSnapshot> Cluster::snapshot() const {
    return std::make_shared<const ClusterSnapshot>(orThrow(readDumpText(text(), "test")));
}

Diagnosis Cluster::diagnose(GroupHints hints) const {
    return analyse(std::move(hints)).pendingPods.at(0).diagnosis;
}

Diagnosis Cluster::tryManifest(std::string_view manifest) const {
    const Analysis analysis = analyse();
    const Manifest read = orThrow(readManifests(manifest, "test", "hub")).at(0);
    return whatIf(analysis.model, admit(read.pod, analysis.snapshot()), read.replicas);
}

} // namespace headroom::test

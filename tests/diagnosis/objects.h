#pragma once

#include "support/expect.h"

#include <fmt/format.h>

// Objects and patches that several of these files use.
namespace headroom::test {

using testing::_;
using testing::FieldsAre;

inline constexpr auto inZoneB = "{metadata: {labels: {topology.kubernetes.io/zone: b}}}";
inline constexpr auto asPlaceholder = "{metadata: {labels: {component: user-placeholder}}, spec: {priority: -10}}";
inline constexpr auto onPort = "{spec: {hostNetwork: true, containers: [{name: c, ports: [{containerPort: 8787}]}]}}";

inline std::string merged(std::string_view object, std::string_view patch) {
    Json json = yaml(object);
    json.merge_patch(yaml(patch));
    return printJson(json);
}

inline std::string nodeClaim(std::string_view created, std::string_view conditions) {
    return fmt::format("{{apiVersion: karpenter.sh/v1, kind: NodeClaim, metadata: {{name: k-x1, creationTimestamp: "
                       "'2026-03-02T{}Z', labels: {{karpenter.sh/nodepool: k}}}}, status: {{conditions: {}}}}}",
                       created, conditions);
}

inline std::string deployment(std::string_view name, int available, std::string_view arguments) {
    return fmt::format(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {0}, namespace: kube-system}}, status: "
        "{{availableReplicas: {1}}}, spec: {{template: {{spec: {{containers: [{{name: {0}, args: {2}}}]}}}}}}}}",
        name, available, arguments);
}

inline std::string csiNode(std::string_view name, int limit) {
    return fmt::format("{{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {{name: {}}}, spec: {{drivers: "
                       "[{{name: ebs.csi.aws.com, allocatable: {{count: {}}}}}]}}}}",
                       name, limit);
}

inline std::string mounting(std::string_view claim) {
    return fmt::format("{{spec: {{volumes: [{{name: v, persistentVolumeClaim: {{claimName: {}}}}}]}}}}", claim);
}

/// For a pod labelled app=web.
inline std::string podRule(std::string_view kind, std::string_view app, std::string_view key = label::hostname) {
    return fmt::format("{{metadata: {{labels: {{app: web}}}}, spec: {{affinity: {{{}: "
                       "{{requiredDuringSchedulingIgnoredDuringExecution: [{{labelSelector: {{matchLabels: {{app: "
                       "{}}}}}, topologyKey: {}}}]}}}}}}}}",
                       kind, app, key);
}

inline std::string apartBy(std::string_view key) {
    return podRule("podAntiAffinity", "web", key);
}

inline std::string spreadOver(std::string_view key) {
    return fmt::format("{{metadata: {{labels: {{app: web}}}}, spec: {{topologySpreadConstraints: [{{maxSkew: 1, "
                       "topologyKey: {}, labelSelector: {{matchLabels: {{app: web}}}}}}]}}}}",
                       key);
}

/// Group g, with one node that has no cpu left.
inline Cluster oneFullNode(int max, std::string_view statusPatch = "{}") {
    return Cluster().node("a", "g").running("r", "a", "{cpu: 4}").scaled("g", 1, max, statusPatch);
}

/// GKE pool g, with a size and a maximum for each of the zones a, b and so on. Its first node is called a.
inline Cluster regionalPool(const std::vector<std::pair<int, int>>& zones, int minPerZone = 0) {
    Cluster cluster;
    std::string zone = "a";
    for (const auto& [size, max] : zones) {
        for (int index = 0; index < size; ++index) {
            const std::string name =
                zone == "a" && index == 0 ? zone : fmt::format("gke-hub-g-1a2b3c4{}-x7k{}", zone, index);
            cluster.node(name, "",
                         fmt::format("{{metadata: {{labels: {{cloud.google.com/gke-nodepool: g, {}: {}}}}}}}",
                                     label::zone, zone));
        }
        cluster.scaled("", size, max,
                       fmt::format("{{name: 'https://www.googleapis.com/compute/v1/projects/p/zones/{0}/instanceGroups/"
                                   "gke-hub-g-1a2b3c4{0}-grp', health: {{minSize: {1}}}}}",
                                   zone, minPerZone));
        ++zone[0];
    }
    return cluster;
}

/// Adds so many pending pods, too young for the autoscaler's silence to mean anything.
inline Cluster withPods(Cluster cluster, const std::string& stem, int count, std::string_view requests,
                        std::string_view patch = "{}") {
    for (int index = 0; index < count; ++index) {
        cluster.pending(stem + std::to_string(index), requests,
                        merged("{metadata: {creationTimestamp: '2026-03-02T11:59:30Z'}}", patch));
    }
    return cluster;
}

} // namespace headroom::test

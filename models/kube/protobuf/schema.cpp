#include "kube/protobuf/schema.h"

#include <array>

// The numbers are those of k8s.io/api core/v1 and k8s.io/apimachinery meta/v1, which never change them.
namespace headroom::protobuf {
namespace {

using enum Form;

constexpr Member one(std::uint32_t number, std::string_view name, Schema members = {}) {
    return {number, name, Message, members.data(), members.size()};
}

constexpr Member many(std::uint32_t number, std::string_view name, Schema members) {
    return {number, name, Messages, members.data(), members.size()};
}

// clang-format off
constexpr auto owner = std::to_array<Member>({{1, "kind"}, {3, "name"}, {4, "uid"}, {5, "apiVersion"}, {6, "controller", Flag}});
constexpr auto metadata = std::to_array<Member>({
    {1, "name"}, {3, "namespace"}, {5, "uid"}, {6, "resourceVersion"}, {8, "creationTimestamp", Time},
    {9, "deletionTimestamp", Time}, {10, "deletionGracePeriodSeconds", Integer}, {11, "labels", TextMap},
    {12, "annotations", TextMap}, many(13, "ownerReferences", owner)});

constexpr auto claimUse = std::to_array<Member>({{1, "name"}, {2, "request"}});
constexpr auto resources = std::to_array<Member>({
    {1, "limits", QuantityMap}, {2, "requests", QuantityMap}, many(3, "claims", claimUse)});
constexpr auto port = std::to_array<Member>({
    {1, "name"}, {2, "hostPort", Integer}, {3, "containerPort", Integer}, {4, "protocol"}, {5, "hostIP"}});
constexpr auto variable = std::to_array<Member>({{1, "name"}, {2, "value"}});
constexpr auto container = std::to_array<Member>({
    {1, "name"}, {2, "image"}, {3, "command", Texts}, {4, "args", Texts}, many(6, "ports", port),
    many(7, "env", variable), one(8, "resources", resources), {24, "restartPolicy"}});

constexpr auto emptyDir = std::to_array<Member>({{1, "medium"}, {2, "sizeLimit", Quantity}});
constexpr auto claim = std::to_array<Member>({{1, "claimName"}, {2, "readOnly", Flag}});
constexpr auto claimSpec = std::to_array<Member>({{5, "storageClassName"}});
constexpr auto claimTemplate = std::to_array({one(2, "spec", claimSpec)});
constexpr auto ephemeral = std::to_array({one(1, "volumeClaimTemplate", claimTemplate)});
constexpr auto volumeSource = std::to_array({
    one(1, "hostPath"), one(2, "emptyDir", emptyDir), one(3, "gcePersistentDisk"), one(4, "awsElasticBlockStore"),
    one(8, "iscsi"), one(10, "persistentVolumeClaim", claim), one(11, "rbd"), one(13, "cinder"),
    one(20, "vsphereVolume"), one(22, "azureDisk"), one(24, "portworxVolume"), one(29, "ephemeral", ephemeral)});
constexpr auto volume = std::to_array<Member>({{1, "name"}, {2, "", Inline, volumeSource.data(), volumeSource.size()}});

constexpr std::string_view required = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view preferred = "preferredDuringSchedulingIgnoredDuringExecution";
constexpr auto requirement = std::to_array<Member>({{1, "key"}, {2, "operator"}, {3, "values", Texts}});
constexpr auto labelSelector = std::to_array<Member>({{1, "matchLabels", TextMap}, many(2, "matchExpressions", requirement)});
constexpr auto nodeTerm = std::to_array({many(1, "matchExpressions", requirement), many(2, "matchFields", requirement)});
constexpr auto nodeSelector = std::to_array({many(1, "nodeSelectorTerms", nodeTerm)});
constexpr auto weightedNodeTerm = std::to_array<Member>({{1, "weight", Integer}, one(2, "preference", nodeTerm)});
constexpr auto nodeAffinity = std::to_array({one(1, required, nodeSelector), many(2, preferred, weightedNodeTerm)});
constexpr auto podTerm = std::to_array<Member>({
    one(1, "labelSelector", labelSelector), {2, "namespaces", Texts}, {3, "topologyKey"},
    one(4, "namespaceSelector", labelSelector), {5, "matchLabelKeys", Texts}, {6, "mismatchLabelKeys", Texts}});
constexpr auto weightedPodTerm = std::to_array<Member>({{1, "weight", Integer}, one(2, "podAffinityTerm", podTerm)});
constexpr auto podAffinity = std::to_array({many(1, required, podTerm), many(2, preferred, weightedPodTerm)});
constexpr auto affinity = std::to_array({
    one(1, "nodeAffinity", nodeAffinity), one(2, "podAffinity", podAffinity), one(3, "podAntiAffinity", podAffinity)});

constexpr auto toleration = std::to_array<Member>({
    {1, "key"}, {2, "operator"}, {3, "value"}, {4, "effect"}, {5, "tolerationSeconds", Integer}});
constexpr auto spread = std::to_array<Member>({
    {1, "maxSkew", Integer}, {2, "topologyKey"}, {3, "whenUnsatisfiable"}, one(4, "labelSelector", labelSelector),
    {5, "minDomains", Integer}, {6, "nodeAffinityPolicy"}, {7, "nodeTaintsPolicy"}, {8, "matchLabelKeys", Texts}});
constexpr auto gate = std::to_array<Member>({{1, "name"}});
constexpr auto deviceClaim = std::to_array<Member>({{1, "name"}, {3, "resourceClaimName"}, {4, "resourceClaimTemplateName"}});
constexpr auto podSpec = std::to_array<Member>({
    many(1, "volumes", volume), many(2, "containers", container), {7, "nodeSelector", TextMap}, {10, "nodeName"},
    {11, "hostNetwork", Flag}, one(18, "affinity", affinity), {19, "schedulerName"},
    many(20, "initContainers", container), many(22, "tolerations", toleration), {24, "priorityClassName"},
    {25, "priority", Integer}, {29, "runtimeClassName"}, {31, "preemptionPolicy"}, {32, "overhead", QuantityMap},
    many(33, "topologySpreadConstraints", spread), many(38, "schedulingGates", gate),
    many(39, "resourceClaims", deviceClaim), one(40, "resources", resources)});

constexpr auto condition = std::to_array<Member>({
    {1, "type"}, {2, "status"}, {4, "lastTransitionTime", Time}, {5, "reason"}, {6, "message"}});
constexpr auto waiting = std::to_array<Member>({{1, "reason"}, {2, "message"}});
constexpr auto running = std::to_array<Member>({{1, "startedAt", Time}});
constexpr auto terminated = std::to_array<Member>({
    {1, "exitCode", Integer}, {3, "reason"}, {5, "startedAt", Time}, {6, "finishedAt", Time}});
constexpr auto state = std::to_array({
    one(1, "waiting", waiting), one(2, "running", running), one(3, "terminated", terminated)});
constexpr auto containerStatus = std::to_array<Member>({
    {1, "name"}, one(2, "state", state), one(3, "lastState", state), {5, "restartCount", Integer},
    {10, "allocatedResources", QuantityMap}, one(11, "resources", resources)});
constexpr auto podStatus = std::to_array<Member>({
    {1, "phase"}, many(2, "conditions", condition), {3, "message"}, {4, "reason"}, {6, "podIP"},
    many(8, "containerStatuses", containerStatus), many(10, "initContainerStatuses", containerStatus), {11, "nominatedNodeName"}});

constexpr auto pod = std::to_array({one(1, "metadata", metadata), one(2, "spec", podSpec), one(3, "status", podStatus)});
constexpr auto listMetadata = std::to_array<Member>({{2, "resourceVersion"}, {3, "continue"}});
constexpr auto status = std::to_array<Member>({{3, "message"}});
// clang-format on

} // namespace

Schema podSchema() {
    return pod;
}

Schema listMetadataSchema() {
    return listMetadata;
}

Schema statusSchema() {
    return status;
}

} // namespace headroom::protobuf

#include "groups/autoscaler_status.h"
#include "present/wording.h"
#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

/// "name provider nodes bounds origin" for each group.
Strings groupsOf(const Cluster& cluster, GroupHints hints = {}) {
    Strings lines;
    const Analysis analysis = cluster.analyse(std::move(hints));
    for (const auto& group : analysis.model.groups()) {
        lines.push_back(fmt::format("{} {} {} {} {}", group->name, providerName(group->provider), figureOf(group->size),
                                    boundsText(*group), group->origin ? originName(*group->origin) : "?"));
    }
    return lines;
}

std::string labelled(std::string_view labels) {
    return fmt::format("{{metadata: {{labels: {}}}}}", labels);
}

std::string named(std::string_view unit) {
    return fmt::format("{{name: '{}'}}", unit);
}

std::string gkeUnit(std::string_view zone, std::string_view stem) {
    return named(fmt::format("https://www.googleapis.com/compute/v1/projects/p/zones/{}/instanceGroups/{}-1a2b3c4d-grp",
                             zone, stem));
}

TEST(NodeGroups, JoinNodesToTheAutoscalersEntriesOnEveryPlatform) {
    Cluster cluster;
    cluster.node("n1", "a-eks")
        .scaled("a-eks", 1, 2)
        .node("n2", "", labelled("{alpha.eksctl.io/nodegroup-name: b-ng}"))
        .scaled("", 1, 3, named("eksctl-my-hub-nodegroup-b-ng-NodeGroup-1ABC"))
        .node("n3", "", labelled("{kops.k8s.io/instancegroup: c-ig}"))
        .scaled("", 1, 4, named("c-ig.hub.k8s.local"))
        .node("n4", "", labelled("{agentpool: d}"))
        .scaled("", 1, 5, named("aks-d-12345678-vmss"))
        .node("n5", "", labelled("{doks.digitalocean.com/node-pool: e, doks.digitalocean.com/node-pool-id: id-5}"))
        .scaled("", 1, 6, named("id-5"))
        .node("n6", "",
              "{metadata: {annotations: {cluster.x-k8s.io/owner-kind: MachineSet, cluster.x-k8s.io/owner-name: "
              "f-md-x7k2p}}}")
        .scaled("", 1, 7, named("MachineDeployment/ns/f-md"))
        .node("gke-hub-g-pool-99887766-x7k2", "", labelled("{cloud.google.com/gke-nodepool: g-pool}"))
        .scaled("", 1, 8, gkeUnit("z", "gke-hub-g-pool"))
        .scaled("", 0, 9, gkeUnit("z", "gke-hub-h-zero"))
        .node("n7", "", labelled("{role: i}"))
        .node("n8", "");
    EXPECT_THAT(groupsOf(cluster, {.customLabel = "role"}),
                ElementsAre("a-eks EKS 1 0–2 live", "b-ng eksctl 1 0–3 live", "c-ig kops 1 0–4 live",
                            "d AKS 1 0–5 live", "e DigitalOcean 1 0–6 live", "f-md Cluster API 1 0–7 live",
                            "g-pool GKE 1 0–8 live", "h-zero GKE 0 0–9 ?", "i label 1 – live", "ungrouped none 1 – ?"));
}

TEST(NodeGroups, SumGkeZonesOnlyWhereTheLimitsArePerZone) {
    const auto boundsOf = [](int sizeA, int maxA, int sizeB, int maxB) {
        return boundsText(*Cluster()
                               .scaled("", sizeA, maxA, gkeUnit("a", "gke-hub-p"))
                               .scaled("", sizeB, maxB, gkeUnit("b", "gke-hub-p"))
                               .analyse()
                               .groups.at(0)
                               .group);
    };
    EXPECT_EQ(boundsOf(1, 5, 3, 5), "0–10");
    EXPECT_EQ(boundsOf(1, 7, 3, 9), "0–10");
    EXPECT_EQ(boundsOf(2, 5, 2, 5), "0–?");
}

TEST(NodeGroups, ReadClusterApisBoundsAndShapeFromAnnotations) {
    const Analysis analysis =
        Cluster()
            .add(
                R"({apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment, spec: {replicas: 0}, metadata: {name: md, namespace: c, annotations: {
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '0', cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '4',
        capacity.cluster-autoscaler.kubernetes.io/cpu: '8', capacity.cluster-autoscaler.kubernetes.io/memory: 32G,
        capacity.cluster-autoscaler.kubernetes.io/taints: 'a=b:NoSchedule'}}})")
            .analyse();
    const NodeGroup& group = *analysis.groups.at(0).group;
    EXPECT_EQ(group.max, 4);
    EXPECT_EQ(group.shapes.at(0).node.allocatable.describe(), "cpu 8, memory 32G, pods 110");
    EXPECT_EQ(group.taints.at(0).describe(), "a=b:NoSchedule");
}

TEST(NodeGroups, PreferALiveNodeThenARememberedOneThenAFile) {
    const GroupTemplate remembered{
        .name = "g", .provider = Provider::Eks, .origin = Origin::Remembered, .instanceTypes = {"m5.xlarge"}};
    const GroupTemplate declared{.name = "g", .provider = Provider::Eks, .instanceTypes = {"m5.xlarge"}};
    const GroupTemplate resized{.name = "g", .provider = Provider::Eks, .instanceTypes = {"r5.large"}};
    EXPECT_THAT(groupsOf(Cluster().node("n", "g").scaled("g", 1, 2), {{remembered}, {declared}}),
                ElementsAre("g EKS 1 0–2 live"));
    EXPECT_THAT(groupsOf(Cluster().scaled("g", 0, 2), {{remembered}, {declared}}),
                ElementsAre("g EKS 0 0–2 remembered"));
    EXPECT_THAT(groupsOf(Cluster().scaled("g", 0, 2), {{remembered}, {resized}}), ElementsAre("g EKS 0 0–2 declared"));
    EXPECT_THAT(groupsOf(Cluster(), {{remembered}}), IsEmpty()) << "a deleted group must not linger";
}

TEST(NodeGroups, NeverShowForbiddenAsZero) {
    const Analysis analysis = Cluster().scaled("g", 3, 5).pool("p", "[m5.large]").forbid("nodes").analyse();
    EXPECT_EQ(analysis.groups.at(0).group->size, 3);
    EXPECT_EQ(analysis.groups.at(1).group->size, std::nullopt);
    EXPECT_FALSE(analysis.total);
    EXPECT_EQ(usageText(Cluster().node("n", "g").forbid("pods").analyse().groups[0].allocation, "cpu"), "? / 4");
}

TEST(AutoscalerStatus, ReadsTheTextFormat) {
    const auto status = parseAutoscalerStatus(R"(Cluster-autoscaler status at 2023-11-29 13:34:29.001925665 +0000 UTC:
Cluster-wide:
  Health:      Healthy (ready=9 unready=0 (resourceUnready=0) notStarted=0 longNotStarted=0 registered=9 longUnregistered=0)
NodeGroups:
  Name:        https://example.invalid/g
  Health:      Healthy (ready=2 unready=7 (resourceUnready=8) notStarted=1 longNotStarted=6 registered=3 longUnregistered=4 cloudProviderTarget=5 (minSize=1, maxSize=30))
  ScaleUp:     Backoff (ready=0 cloudProviderTarget=1)
)")
                            .value();
    const ScalingUnit& unit = status.units.at(0);
    EXPECT_EQ(std::tie(unit.name, unit.ready, unit.notStarted, unit.registered, unit.longUnregistered, unit.target,
                       unit.min, unit.max, unit.scaleUp),
              std::tuple("https://example.invalid/g", 2, 1, 3, 4, 5, 1, 30, ScaleUp::Backoff));
    EXPECT_EQ(
        parseAutoscalerStatus("Cluster-autoscaler status at 2023-11-29 13:34:29 +0000 UTC:\nInitializing")->trouble,
        "Initializing");
    EXPECT_FALSE(parseAutoscalerStatus("something else"));
}

/// "resource kind physical advertised healthy requested largestFree" for each row.
Strings gpusOf(const Cluster& cluster) {
    Strings lines;
    for (const GpuPool& pool : cluster.analyse().gpus) {
        lines.push_back(fmt::format("{} {} {} {} {} {} {}", pool.resource, gpuKindName(pool.kind),
                                    figureOf(pool.physical), pool.advertised, pool.healthy, figureOf(pool.requested),
                                    figureOf(pool.largestFree)));
    }
    return lines;
}

TEST(GpuInventory, CountsTheLargestBlockOnlyOnNodesThatTakePods) {
    const std::string four = labelled("{node.kubernetes.io/instance-type: g4dn.12xlarge}");
    Cluster cluster;
    cluster.gpuNode("a", "g", "{nvidia.com/gpu: 4}", four)
        .running("p", "a", "{nvidia.com/gpu: 3}")
        .gpuNode("b", "g", "{nvidia.com/gpu: 4}",
                 "{metadata: {labels: {node.kubernetes.io/instance-type: g4dn.12xlarge}}, status: {allocatable: "
                 "{nvidia.com/gpu: 2}}}")
        .gpuNode(
            "c", "g", "{nvidia.com/gpu: 4}",
            "{metadata: {labels: {node.kubernetes.io/instance-type: g4dn.12xlarge}}, spec: {unschedulable: true}}");
    EXPECT_THAT(gpusOf(cluster), ElementsAre("nvidia.com/gpu whole 12 12 10 3 2"));
    EXPECT_THAT(gpusOf(cluster.forbid("pods")), ElementsAre("nvidia.com/gpu whole 12 12 10 ? ?"));
}

TEST(GpuInventory, KeepsSlicesSharesAndVendorsApart) {
    EXPECT_THAT(
        gpusOf(Cluster()
                   .gpuNode("a", "a", "{nvidia.com/gpu: 8}")
                   .gpuNode("b", "b", "{nvidia.com/mig-1g.5gb: 7}")
                   .gpuNode("c", "c", "{amd.com/gpu: 1}", labelled("{node.kubernetes.io/instance-type: g4ad.xlarge}"))
                   .gpuNode("d", "d", "{}")
                   .gpuNode("e", "e", "{nvidia.com/gpu: 2}", labelled("{node.kubernetes.io/instance-type: null}"))),
        ElementsAre("nvidia.com/gpu shared 1 8 8 0 8", "nvidia.com/mig-1g.5gb mig 1 7 7 0 7",
                    "amd.com/gpu whole 1 1 1 0 1", "nvidia.com/gpu whole 1 0 0 0 0", "nvidia.com/gpu whole ? 2 2 0 2"));
}

TEST(GpuInventory, APartialTotalTakesNoSharesForWholeGpus) {
    const auto totalOf = [](Cluster cluster) {
        Resources soFar;
        soFar.add("nvidia.com/gpu", Quantity::parse("2").value());
        const Analysis analysis = cluster.forbid("pods").analyse();
        const GpuTotal total = gpuTotal(analysis.gpus, soFar);
        return fmt::format("{} of {}", total.requested, total.healthy);
    };
    Cluster cluster;
    cluster.gpuNode("a", "a", "{nvidia.com/gpu: 1}").gpuNode("b", "b", "{nvidia.com/gpu: 1}");
    EXPECT_EQ(totalOf(cluster), "2 of 2");
    EXPECT_EQ(totalOf(cluster.pool("0-idle", "[g4dn.xlarge]")), "2 of 2");
    EXPECT_EQ(totalOf(cluster.gpuNode("shared", "c", "{nvidia.com/gpu: 8}")), "0 of 2");
}

TEST(GpuInventory, CountsDraDevicesOfTheNewestGeneration) {
    const auto slice = [](int generation, std::string_view devices) {
        return fmt::format(
            "{{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {{name: s{0}}}, "
            "spec: {{driver: gpu.nvidia.com, nodeName: n, pool: {{name: n, generation: {0}}}, devices: {1}}}}}",
            generation, devices);
    };
    EXPECT_THAT(
        gpusOf(
            Cluster()
                .node("n", "g")
                .add(slice(1, "[{name: old}]"))
                .add(slice(2, "[{name: g0}, {name: g1}]"))
                .add("{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c, namespace: hub}, "
                     "status: {allocation: {devices: {results: [{driver: gpu.nvidia.com, pool: n, device: g1}]}}}}")),
        ElementsAre("gpu.nvidia.com dra 2 2 2 1 1"));
}

} // namespace
} // namespace headroom::test

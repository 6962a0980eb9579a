#include "diagnosis/objects.h"

#include <fmt/format.h>

// What-if, for all of a workload's pods. A node has 4 cpu.
namespace headroom::test {
namespace {

constexpr auto gp3 = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, provisioner: "
                     "ebs.csi.aws.com, volumeBindingMode: WaitForFirstConsumer}";

std::string podTemplate(std::string_view cpu, std::string_view patch = "{}") {
    return merged(fmt::format("{{spec: {{containers: [{{name: c, resources: {{requests: {{cpu: {}}}}}}}]}}}}", cpu),
                  patch);
}

std::string replicasOf(std::int64_t count, std::string_view cpu, std::string_view patch = "{}") {
    return fmt::format(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, spec: {{replicas: {}, template: {}}}}}",
        count, podTemplate(cpu, patch));
}

std::string statefulSet(int count) {
    return merged(
        replicasOf(count, "100m"),
        "{kind: StatefulSet, spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gp3}}]}}");
}

/// How many get a node that exists, how many a new one, and how many nodes are added.
auto seats(std::int64_t onExisting, std::int64_t onNew, std::int64_t newNodes, Fit certainty = Fit::Yes) {
    return Fact{"other counts", [=](const Diagnosis& diagnosis) {
                    return testing::Value(diagnosis.replicas,
                                          testing::Optional(FieldsAre(_, onExisting, onNew, newNodes, certainty)));
                }};
}

/// Group g, with two empty nodes.
Cluster twoNodes(int max, std::string_view secondPatch = "{}") {
    return Cluster().node("a", "g").node("b", "g", secondPatch).scaled("g", 2, max);
}

TEST(Replicas, FillExistingNodesThenNewOnesUpToTheMaximum) {
    Expect(twoNodes(6).tryManifest(replicasOf(8, "1"))).finds<evidence::Fits>(Outlook::Waiting).has(seats(8, 0, 0));
    Expect(twoNodes(6).tryManifest(replicasOf(13, "1"))).finds<evidence::CanGrow>(Outlook::Waiting).has(seats(8, 5, 2));
    Expect(twoNodes(6).tryManifest(replicasOf(80, "1")))
        .finds<evidence::AtMaxSize>(Outlook::Blocked)
        .has(seats(8, 16, 4))
        .advises(fix::SetBounds{"g", 20});
    Expect(twoNodes(6).tryManifest(replicasOf(3, "5"))).finds<evidence::TooLarge>(Outlook::Never).has(seats(0, 0, 0));
    Expect(Cluster().node("a", "g").tryManifest(replicasOf(3, "2")))
        .finds<evidence::NodesFull>(Outlook::Blocked)
        .has(seats(2, 0, 0));
}

TEST(Replicas, BeyondWhatKubernetesSupportsAreStillAllCounted) {
    Expect(twoNodes(6).tryManifest(replicasOf(2'000'000'000, "4")))
        .has(seats(2, 4, 4))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.backlog.pods == 1'999'999'994));
}

TEST(Replicas, AreReadFromEveryKindOfWorkload) {
    const auto job = [](std::string_view counts) { return merged("{template: " + podTemplate("1") + "}", counts); };
    const std::string cluster = "{worker: " + podTemplate("1", "{replicas: 5}") + "}";
    for (const std::string& manifest :
         {"{kind: Job, spec: " + job("{parallelism: 5}") + "}",
          "{kind: Job, spec: " + job("{parallelism: 5, completions: 90}") + "}",
          "{kind: Job, spec: " + job("{parallelism: 90, completions: 5}") + "}",
          "{kind: CronJob, spec: {jobTemplate: {spec: " + job("{parallelism: 5}") + "}}}",
          "{apiVersion: kubernetes.dask.org/v1, kind: DaskCluster, spec: " + cluster + "}"}) {
        SCOPED_TRACE(manifest);
        Expect(twoNodes(2).tryManifest(merged(manifest, "{metadata: {name: w}}")))
            .has(seats(5, 0, 0))
            .has(WITH(it.replicas.value().wanted == 5));
    }
}

TEST(Replicas, SpreadOverZonesAndHostnames) {
    const std::string zonal = spreadOver(label::zone);
    const std::string byHost = spreadOver(label::hostname);
    // Zone b takes one, so zone a may have two.
    Expect(Cluster()
               .node("a", "g")
               .node("b", "g", inZoneB)
               .running("r", "b", "{cpu: 3}")
               .tryManifest(replicasOf(6, "1", zonal)))
        .has(seats(3, 0, 0));
    Expect(twoNodes(9, inZoneB)
               .running("r", "a", "{cpu: 4}")
               .running("s", "b", "{cpu: 4}")
               .tryManifest(replicasOf(4, "1", zonal)))
        .has(seats(0, 4, 2));
    // Once zone b has a new node, node a takes the rest of its share.
    Expect(twoNodes(9, inZoneB).running("s", "b", "{cpu: 4}").tryManifest(replicasOf(8, "1", zonal)))
        .has(seats(4, 4, 1));
    Expect(twoNodes(9).tryManifest(replicasOf(10, "1", byHost))).has(seats(8, 2, 1));
    // The full node stays at none, so no other may have two.
    Expect(twoNodes(9).running("s", "b", "{cpu: 4}").tryManifest(replicasOf(4, "1", byHost))).has(seats(1, 3, 3));
}

TEST(Replicas, KeepApart) {
    for (const std::string& rule : {apartBy(label::hostname), std::string(onPort)}) {
        Expect(twoNodes(4).tryManifest(replicasOf(6, "100m", rule)))
            .has(seats(2, 2, 2))
            .advises(fix::SetBounds{"g", 6});
    }
    Expect(twoNodes(9, inZoneB).tryManifest(replicasOf(3, "100m", apartBy(label::zone))))
        .finds<evidence::AntiAffinity>(Outlook::Blocked)
        .has(seats(2, 0, 0));
    Expect(twoNodes(9, inZoneB).running("s", "b", "{cpu: 4}").tryManifest(replicasOf(3, "100m", apartBy(label::zone))))
        .has(seats(1, 1, 1));
    Expect(Cluster()
               .pool("k", "[m5.large, m5.4xlarge]", "{spec: {limits: {cpu: 16}}}")
               .tryManifest(replicasOf(8, "1", apartBy(label::hostname))))
        .has(seats(0, 8, 8));
}

TEST(Replicas, ThatSeekEachOtherShareOneNode) {
    Expect(twoNodes(9).tryManifest(replicasOf(6, "1", podRule("podAffinity", "web"))))
        .has(seats(4, 0, 0))
        .has(WITH(it.outlook == Outlook::Blocked));
}

TEST(Replicas, OfAStatefulSetEachAttachAVolume) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .scaled("g", 1, 3)
                                .add(gp3)
                                .add(csiNode("a", 3))
                                .claim("other", "a")
                                .running("r", "a", "{}", mounting("other"));
    Expect(cluster.tryManifest(statefulSet(9))).has(seats(2, 6, 2)).advises(fix::SetBounds{"g", 4});
    // A Deployment's pods share theirs.
    Expect(Cluster(cluster)
               .claim("data", "a", "{spec: {accessModes: [ReadWriteMany]}}")
               .tryManifest(replicasOf(9, "100m", mounting("data"))))
        .has(seats(9, 0, 0));
}

TEST(Replicas, CannotShareAnExclusiveClaim) {
    Expect(twoNodes(9)
               .claim("home", "a", "{spec: {accessModes: [ReadWriteOncePod]}}")
               .tryManifest(replicasOf(3, "1", mounting("home"))))
        .finds<evidence::ClaimInUse>(Outlook::Blocked)
        .has(seats(1, 0, 0));
}

TEST(Replicas, StopAtAQuotaOrAtTheMaximumWhicheverIsFirst) {
    constexpr auto quota = "{kind: ResourceQuota, metadata: {name: q, namespace: hub}, status: {hard: {requests.cpu: "
                           "12}, used: {requests.cpu: 2}}}";
    Expect(twoNodes(9).add(quota).tryManifest(replicasOf(15, "1")))
        .finds<evidence::OverQuota>(Outlook::Blocked)
        .has(seats(8, 2, 1))
        .advises<fix::SetQuota>(WITH(it.hard == amountsOf("{requests.cpu: 17}")));
    Expect(twoNodes(2).add(quota).tryManifest(replicasOf(15, "1")))
        .finds<evidence::AtMaxSize>(Outlook::Blocked)
        .has(seats(8, 0, 0));
    Expect(twoNodes(9).add(quota).tryManifest(replicasOf(2, "11")))
        .finds<evidence::OverQuota>(Outlook::Blocked)
        .has(seats(0, 0, 0));
}

TEST(Replicas, PreemptPlaceholders) {
    const Cluster cluster = Cluster().node("a", "g").running("spare", "a", "{cpu: 2}", asPlaceholder).scaled("g", 1, 2);
    Expect(cluster.tryManifest(replicasOf(2, "2")))
        .finds<evidence::WouldPreempt>(Outlook::Waiting, WITH(it.onlyPlaceholders))
        .has(seats(2, 0, 0));
    Expect(cluster.tryManifest(replicasOf(5, "2"))).has(seats(2, 2, 1)).advises(fix::SetBounds{"g", 3});
}

TEST(Replicas, StayWithinAPoolsLimitsAndTheClusters) {
    Expect(Cluster().pool("k", "[m5.xlarge]", "{spec: {limits: {cpu: 10}}}").tryManifest(replicasOf(5, "3")))
        .has(seats(0, 2, 2))
        .advises(fix::SetLimits{"k", amountsOf("{cpu: 20}")});
    Expect(twoNodes(9)
               .add(deployment("cluster-autoscaler", 1, "['--max-nodes-total=3']"))
               .tryManifest(replicasOf(20, "1")))
        .finds<evidence::AtClusterLimit>(Outlook::Blocked)
        .has(seats(8, 4, 1));
}

TEST(Replicas, TakeTheNodesThatAreOnTheirWay) {
    Expect(oneFullNode(3, "{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}")
               .tryManifest(replicasOf(4, "2")))
        .has(seats(0, 4, 2));
}

TEST(Replicas, AreNotCountedOnNodesOfAnUnknownSize) {
    Expect(twoNodes(2).scaled("x", 0, 5).tryManifest(
               replicasOf(9, "1", "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: x}}}")))
        .has(seats(0, 0, 0, Fit::No))
        .has(WITH(it.outlook == Outlook::Unknown));
}

} // namespace
} // namespace headroom::test

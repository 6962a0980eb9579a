#include "placement/placement.h"
#include "support/expect.h"

// The rules on existing nodes are checked against the real scheduler by lab/scheduler_agreement.py.
// These are the cases that it cannot reach.
namespace headroom::test {
namespace {

std::string_view fitOnFirstNode(const Cluster& cluster) {
    const auto snapshot = cluster.snapshot();
    const ClusterIndex index(*snapshot);
    return fitName(Placement(index, *findRecord(snapshot->pods, "subject", "hub")).judge(index.nodeInfos()[0]).fit());
}

std::string requestsOf(std::string_view patch) {
    return Cluster().running("p", "n", "{cpu: 1}", patch).snapshot()->pods[0]->requirements.requests.describe();
}

TEST(Requests, CountInitContainersSidecarsOverheadAndLimits) {
    EXPECT_EQ(requestsOf("{spec: {initContainers: [{resources: {requests: {cpu: 3}}}, {restartPolicy: Always, "
                         "resources: {limits: {cpu: 500m}}}]}}"),
              "cpu 3");
    EXPECT_EQ(requestsOf("{spec: {initContainers: [{restartPolicy: Always, resources: {limits: {cpu: 500m}}}, "
                         "{resources: {requests: {cpu: 3}}}]}}"),
              "cpu 3500m");
    EXPECT_EQ(requestsOf("{spec: {overhead: {cpu: 250m}, resources: {requests: {cpu: 2}, limits: {memory: 1Gi}}}}"),
              "cpu 2250m, memory 1Gi");
}

TEST(Requests, CountTheLargerSideOfAResize) {
    EXPECT_EQ(requestsOf("{status: {containerStatuses: [{name: main, resources: {requests: {cpu: 3}}}]}}"), "cpu 3");
}

TEST(Placement, LeavesRoomForANominatedPodOfEqualOrHigherPriority) {
    const auto withRival = [](std::string_view patch) {
        return Cluster().node("n", "g").pending("rival", "{cpu: 3}", patch).pending("subject", "{cpu: 2}");
    };
    EXPECT_EQ(fitOnFirstNode(withRival("{status: {nominatedNodeName: n}}")), "no");
    EXPECT_EQ(fitOnFirstNode(withRival("{spec: {priority: -1}, status: {nominatedNodeName: n}}")), "yes");
}

TEST(Placement, SaysUnknownWhereItCannotJudge) {
    const auto with = [](std::string_view patch) { return Cluster().node("n", "g").pending("subject", "{}", patch); };
    constexpr auto usesClaim = "{spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: home}}]}}";
    EXPECT_EQ(fitOnFirstNode(with("{spec: {resourceClaims: [{name: gpu}]}}")), "unknown");
    EXPECT_EQ(fitOnFirstNode(with("{spec: {volumes: [{name: v, gcePersistentDisk: {pdName: d}}]}}")), "unknown");
    EXPECT_EQ(fitOnFirstNode(with(usesClaim).forbid("persistentvolumeclaims")), "unknown");
    EXPECT_EQ(fitOnFirstNode(with(usesClaim)), "unknown") << "the scheduler found the claim that the dump lacks";
    EXPECT_EQ(fitOnFirstNode(with(usesClaim).claim("home", "a").forbid("csinodes.storage.k8s.io")), "unknown");
    EXPECT_EQ(fitOnFirstNode(with(usesClaim).claim("home", "a")), "yes");
    EXPECT_EQ(
        fitOnFirstNode(with(R"({spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
        [{labelSelector: {}, namespaceSelector: {matchLabels: {team: a}}, topologyKey: kubernetes.io/hostname}]}}}})")
                           .running("other", "n", "{}")),
        "unknown");
}

TEST(FreshNode, RunsOnlyTheDaemonSetsThatSelectAndTolerateIt) {
    const Analysis analysis =
        Cluster()
            .node("n", "g", "{spec: {taints: [{key: dedicated, effect: NoSchedule}]}}")
            .daemonSet("everywhere", "{cpu: 100m}", "{tolerations: [{operator: Exists}]}")
            .daemonSet("intolerant", "{cpu: 1}")
            .daemonSet("windows", "{cpu: 1}",
                       "{tolerations: [{operator: Exists}], nodeSelector: {kubernetes.io/os: windows}}")
            .running("proxy", "n", "{cpu: 50m}", "{metadata: {annotations: {kubernetes.io/config.mirror: x}}}")
            .running("work", "n", "{cpu: 2}")
            .analyse();
    EXPECT_EQ(analysis.groups[0].group->fresh[0].requested.describe(), "cpu 150m, pods 2");
}

} // namespace
} // namespace headroom::test

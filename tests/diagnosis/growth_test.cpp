#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

/// One full node of group g, and a pod that a second would hold.
Cluster full(std::string_view podPatch = "{}") {
    return Cluster().node("a", "g").running("r", "a", "{cpu: 3}").pending("p", "{cpu: 2}", podPatch);
}

Cluster withPool(std::string_view poolPatch = "{}", std::string_view classPatch = "{}") {
    return Cluster().pool("k", "[m5.xlarge, m5.2xlarge]", poolPatch, classPatch).pending("p", "{cpu: 2}");
}

std::string nodeClaim(std::string_view created, std::string_view conditions) {
    return fmt::format("{{apiVersion: karpenter.sh/v1, kind: NodeClaim, metadata: {{name: k-x1, creationTimestamp: "
                       "'2026-03-02T{}Z', labels: {{karpenter.sh/nodepool: k}}}}, status: {{conditions: {}}}}}",
                       created, conditions);
}

std::string deployment(std::string_view name, int available, std::string_view arguments) {
    return fmt::format(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {0}, namespace: kube-system}}, status: "
        "{{availableReplicas: {1}}}, spec: {{template: {{spec: {{containers: [{{name: {0}, args: {2}}}]}}}}}}}}",
        name, available, arguments);
}

constexpr auto growing = "{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}";

TEST(ScalingUp, IsSaidOnlyOfPodsThatTheComingNodesHold) {
    Cluster cluster = full().scaled("g", 1, 2, growing).pending("q", "{cpu: 2}");
    EXPECT_TRUE(says(cluster.diagnose(), "scaling-up waiting", {"adding 1 node to group g"}));
    EXPECT_TRUE(
        says(cluster.pending("s", "{cpu: 2}").diagnose(), "group-at-max blocked", {"will not hold all", "to 3"}));
    const Analysis split =
        cluster.event("Pod", "p", "TriggeredScaleUp", "pod triggered scale-up: [{g 1->2 (max: 2)}]").analyse();
    EXPECT_TRUE(says(split.pendingPods.at(0).diagnosis, "group-at-max blocked", {"to 3"}));
    EXPECT_TRUE(says(split.pendingPods.at(1).diagnosis, "scaling-up waiting"));
    EXPECT_TRUE(
        says(withPool()
                 .add(nodeClaim("11:59:20", "[{type: Launched, status: 'True'}, {type: Initialized, status: Unknown}]"))
                 .diagnose(),
             "scaling-up waiting", {"NodeClaim k-x1"}));
}

TEST(ScalingUp, IsTakenFromEventsWhereTheStatusIsUnseen) {
    EXPECT_TRUE(
        says(full().event("Pod", "p", "TriggeredScaleUp", "Pod triggered scale-up: [{x 1->2 (max: 5)}]").diagnose(),
             "scaling-up waiting"));
}

TEST(ScalingUp, IgnoresTheEventsOfAnEarlierPodOfTheSameName) {
    EXPECT_TRUE(says(full()
                         .event("Pod", "p", "TriggeredScaleUp", "pod triggered scale-up: [{x 1->2 (max: 5)}]",
                                "{lastTimestamp: '2026-03-02T11:50:00Z'}")
                         .diagnose(),
                     "nodes-full blocked"));
}

TEST(ScalingUp, CountsOnlyClaimsThatThePodCanUse) {
    constexpr auto usedUp = "{spec: {limits: {cpu: 4}}, status: {resources: {cpu: 4}}}";
    Json claim = yaml(nodeClaim("11:59:20", "[{type: Initialized, status: Unknown}]"));
    claim.merge_patch(
        yaml("{metadata: {labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 3920m, pods: 58}}}"));
    Cluster cluster = withPool(usedUp).add(printJson(claim));
    EXPECT_TRUE(says(cluster.diagnose(), "scaling-up waiting"));
    EXPECT_TRUE(says(cluster.pending("q", "{cpu: 2}").pending("s", "{cpu: 2}").diagnose(), "pool-limit blocked",
                     {"cpu: 12, for 2 pods"}));
    EXPECT_TRUE(says(Cluster()
                         .pool("k", "[m5.xlarge]", usedUp)
                         .add(printJson(claim))
                         .pending("p", "{}", "{spec: {nodeSelector: {topology.kubernetes.io/zone: b}}}")
                         .diagnose(),
                     "pool-limit blocked"));
}

TEST(UnknownGroup, IsNotBlamedForAPodThatNothingTiesToIt) {
    for (const char* state :
         {"{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}", "{scaleUp: {status: Backoff}}"}) {
        EXPECT_TRUE(says(Cluster()
                             .node("a", "g")
                             .scaled("g", 1, 5)
                             .scaled("dask", 0, 5, state)
                             .pending("p", "{memory: 900Gi}")
                             .diagnose(),
                         "too-large unknown"));
        EXPECT_TRUE(says(full().scaled("g", 1, 1).scaled("dask", 0, 5, state).diagnose(), "group-at-max blocked"));
    }
}

TEST(UnknownGroup, IsBlamedWhereTheAutoscalerOrTheSelectorPointsAtIt) {
    const auto selecting = [](std::string_view value) {
        return Cluster()
            .node("a", "g")
            .scaled("idle", 0, 5)
            .scaled("t4", 0, 5, "{scaleUp: {status: Backoff, backoffInfo: {errorCode: QUOTA_EXCEEDED}}}")
            .pending("p", "{}", fmt::format("{{spec: {{nodeSelector: {{kind: {}}}}}}}", value));
    };
    EXPECT_TRUE(says(selecting("gpu").diagnose(), "unknown unknown", {"kind=gpu", "idle and t4"}));
    EXPECT_TRUE(says(selecting("t4").diagnose(), "cloud-capacity blocked", {"QUOTA_EXCEEDED"}));
    EXPECT_TRUE(says(selecting("gpu").event("Pod", "p", "FailedScaleUp", "GCE quota exceeded").diagnose(),
                     "cloud-capacity blocked", {"group t4"}));
    EXPECT_TRUE(says(Cluster().node("a", "g").scaled("gpu", 0, 5).pending("p", "{nvidia.com/gpu: 1}").diagnose(),
                     "unknown unknown", {"group gpu", "--groups"}));
}

TEST(PlainScalingGroup, OwnsTheUngroupedNodesOnlyWhereTheCountsAgree) {
    Cluster cluster = Cluster()
                          .node("a", "")
                          .running("r", "a", "{cpu: 3}")
                          .pending("p", "{cpu: 2}")
                          .scaled("", 1, 1, "{name: workers}");
    EXPECT_TRUE(says(cluster.diagnose(), "group-at-max blocked", {"new node of workers"}));
    EXPECT_TRUE(says(cluster.node("b", "").running("s", "b", "{cpu: 4}").diagnose(), "nodes-full unknown",
                     {"autoscaler's workers"}));
}

TEST(AutoscalerTemplate, IsNotSaidOfAGroupThatMayHaveBeenSkipped) {
    const auto refused = [](const std::string& reason) {
        return full()
            .scaled("g", 1, 5)
            .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu, 1 " + reason)
            .diagnose();
    };
    EXPECT_TRUE(says(refused("max node group size reached"), "unknown unknown"));
    EXPECT_TRUE(says(refused("in backoff after failed scale-up"), "cloud-capacity blocked"));
}

TEST(GroupAtMax, CountsTheNodesThatTheWaitingPodsNeed) {
    EXPECT_TRUE(says(full().scaled("g", 1, 1).pending("q", "{cpu: 2}").pending("s", "{cpu: 2}").diagnose(),
                     "group-at-max blocked", {"to 3, for 3 pods at 2 to a node", "maxSize=3", "new node of g"}));
    EXPECT_TRUE(says(
        full().add(deployment("cluster-autoscaler", 1, fmt::format("['--nodes=0:1:{}']", unitName("g")))).diagnose(),
        "group-at-max blocked", {"--nodes=0:2:eks-g"}));
}

TEST(GroupAtMax, IsNotBlamedOnAGroupThatThePodCannotUse) {
    EXPECT_TRUE(
        says(Cluster()
                 .node("a", "g")
                 .scaled("g", 1, 1)
                 .pending("p", "{cpu: 5}")
                 .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max node group size reached")
                 .diagnose(),
             "too-large never"));
}

TEST(PoolLimit, ShowsWhereEachTypeFell) {
    const Diagnosis diagnosis = Cluster()
                                    .pool("k", "[m5.large, m5.xlarge, m5.2xlarge]",
                                          "{spec: {limits: {cpu: 64}}, status: {resources: {cpu: 62}}}")
                                    .pending("p", "{cpu: 2}")
                                    .diagnose();
    EXPECT_TRUE(says(diagnosis, "pool-limit blocked",
                     {"62 of its cpu limit of 64", "m5.xlarge, would add 4", "cpu: 66", "new node of k"}));
    Strings steps;
    std::ranges::transform(diagnosis.groups[0].funnel, std::back_inserter(steps),
                           [](const FunnelStep& each) { return fmt::format("{} {}", each.remaining, describe(each)); });
    EXPECT_THAT(steps,
                ElementsAre("1382 In the catalogue", "3 Meet the pool's requirements", "3 Match the pod's selector",
                            "2 Have 2 cpu", "2 Have a pod slot after DaemonSets", "0 Stay within the cpu limit"));
}

TEST(Pools, AreTriedByWeight) {
    const Cluster cluster = Cluster()
                                .pool("a", "[m5.xlarge]", "{spec: {weight: 50}}")
                                .pool("b", "[m5.xlarge]")
                                .pool("c", "[m5.xlarge]", "{spec: {weight: 90, limits: {cpu: 0}}}");
    EXPECT_EQ(cluster.tryManifest("{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}]}}").meantFor, "a");
}

TEST(ClusterLimit, ComesFromFlagsOrEvents) {
    EXPECT_TRUE(
        says(full().scaled("g", 1, 5).add(deployment("cluster-autoscaler", 1, "['--cores-total=0:6']")).diagnose(),
             "cluster-limit blocked", {"--cores-total=0:6", "new node of g"}));
    EXPECT_TRUE(says(full()
                         .scaled("g", 1, 5)
                         .event("Pod", "p", "NotTriggerScaleUp",
                                "pod didn't trigger scale-up: 1 max cluster cpu, memory limit reached")
                         .diagnose(),
                     "cluster-limit blocked", {"max cluster cpu, memory limit reached"}));
}

TEST(CloudCapacity, QuotesTheCloudsError) {
    EXPECT_TRUE(says(
        full()
            .scaled("g", 1, 5,
                    "{scaleUp: {status: Backoff, backoffInfo: {errorCode: QUOTA_EXCEEDED, errorMessage: Quota CPUS}}}")
            .diagnose(),
        "cloud-capacity blocked", {"QUOTA_EXCEEDED", "raise the quota", "new node of g"}));
    Cluster silent = full().scaled("g", 1, 5, "{scaleUp: {status: Backoff}}");
    EXPECT_TRUE(says(silent.diagnose(), "cloud-capacity blocked", {"only in the cloud's logs"}));
    EXPECT_TRUE(
        says(silent
                 .event("ConfigMap", "cluster-autoscaler-status", "ScaleUpFailed",
                        fmt::format("Failed adding 1 nodes to group {} due to OutOfResource.RESOURCE_POOL_EXHAUSTED",
                                    unitName("g")))
                 .diagnose(),
             "cloud-capacity blocked", {"RESOURCE_POOL_EXHAUSTED", "more instance types or zones"}));
    EXPECT_TRUE(says(withPool()
                         .add(nodeClaim("11:59:00", "[{type: Launched, status: Unknown, reason: VCPULimitExceeded}]"))
                         .diagnose(),
                     "cloud-capacity blocked", {"VCPULimitExceeded"}));
    EXPECT_TRUE(says(
        withPool().event("NodeClaim", "k-x1", "InsufficientCapacityError", "NodeClaim k-x1 event: no m5").diagnose(),
        "cloud-capacity blocked", {"InsufficientCapacityError"}));
}

TEST(PoolNotReady, NamesTheConditionAtFault) {
    constexpr auto notReady =
        "{status: {conditions: [{type: Ready, status: 'False'}, {type: NodeClassReady, status: 'False'}]}}";
    EXPECT_TRUE(says(withPool(notReady, "{status: {conditions: [{type: Ready, status: 'False'}, {type: SubnetsReady, "
                                        "status: 'False', reason: SubnetsNotFound}]}}")
                         .diagnose(),
                     "pool-not-ready blocked", {"EC2NodeClass k", "SubnetsReady", "SubnetsNotFound", "new node of k"}));
    EXPECT_TRUE(says(withPool(notReady, "{metadata: {name: other}}").diagnose(), "pool-not-ready blocked",
                     {"EC2NodeClass k does not exist"}));
}

TEST(NodeNotJoining, CoversBothAutoscalers) {
    EXPECT_TRUE(says(
        full().scaled("g", 1, 5, "{health: {cloudProviderTarget: 2, nodeCounts: {longUnregistered: 1}}}").diagnose(),
        "node-not-joining blocked", {"longUnregistered=1", "cloud's logs"}));
    EXPECT_TRUE(
        says(full().scaled("g", 1, 5, "{scaleUp: {status: Backoff, backoffInfo: {errorCode: timeout}}}").diagnose(),
             "node-not-joining blocked"));
    EXPECT_TRUE(
        says(withPool()
                 .add(nodeClaim(
                     "11:49:00",
                     "[{type: Launched, status: 'True'}, {type: Registered, status: Unknown, reason: NodeNotFound}]"))
                 .diagnose(),
             "node-not-joining blocked", {"k-x1", "NodeNotFound", "new node of k"}));
}

TEST(AutoscalerTemplate, NeedsTheAutoscalerToDisagree) {
    Cluster cluster = full("{spec: {nodeSelector: {kubernetes.io/os: linux}}}").scaled("g", 1, 5);
    EXPECT_TRUE(says(cluster.diagnose(), "unknown unknown", {"gives no reason"}));
    EXPECT_TRUE(says(cluster
                         .event("Pod", "p", "NotTriggerScaleUp",
                                "pod didn't trigger scale-up: 1 node(s) didn't match Pod's node affinity/selector")
                         .diagnose(),
                     "autoscaler-template blocked", {"node-template/label/kubernetes.io/os"}));
}

TEST(AutoscalerDown, IsSeenInAnOldStatusOrADeadDeployment) {
    EXPECT_TRUE(says(full().scaled("g", 1, 5, growing).status("{time: '2026-03-02 11:15:00 +0000 UTC'}").diagnose(),
                     "autoscaler-down blocked", {"45 min ago", "new node of g"}));
    EXPECT_TRUE(says(full().add(deployment("cluster-autoscaler", 0, "[]")).diagnose(), "autoscaler-down blocked",
                     {"kube-system/cluster-autoscaler has no available pod"}));
    EXPECT_TRUE(
        says(withPool().add(deployment("karpenter", 0, "[]")).diagnose(), "autoscaler-down blocked", {"Karpenter"}));
}

TEST(LowPriority, FollowsTheCutoff) {
    EXPECT_TRUE(says(full("{spec: {priority: -11}}").scaled("g", 1, 5).diagnose(), "low-priority blocked",
                     {"-11", "cutoff of -10", "new node of g"}));
    EXPECT_TRUE(says(full("{spec: {priority: -10}}").scaled("g", 1, 1).diagnose(), "group-at-max blocked"));
    EXPECT_TRUE(says(full("{spec: {priority: -11}}").diagnose(), "nodes-full blocked"))
        << "growth codes need an autoscaler";
}

} // namespace
} // namespace headroom::test

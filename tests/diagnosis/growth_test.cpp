#include "diagnosis/objects.h"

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

constexpr auto growing = "{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}";

TEST(ScalingUp, IsSaidOnlyOfPodsThatTheComingNodesHold) {
    Cluster cluster = full().scaled("g", 1, 2, growing).pending("q", "{cpu: 2}");
    Expect(cluster.diagnose())
        .finds<evidence::NodesComing>(Outlook::Waiting, WITH(it.nodes == 1 && it.group.name == "g"));
    Expect(cluster.pending("s", "{cpu: 2}").diagnose())
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.isReached && it.coming == 1))
        .advises(fix::SetBounds{"g", 3});
    const Analysis split =
        cluster.event("Pod", "p", "TriggeredScaleUp", "pod triggered scale-up: [{g 1->2 (max: 2)}]").analyse();
    Expect(split.pendingPods.at(0).diagnosis)
        .finds<evidence::AtMaxSize>(Outlook::Blocked)
        .advises(fix::SetBounds{"g", 3});
    Expect(split.pendingPods.at(1).diagnosis).finds<evidence::NodesComing>(Outlook::Waiting);
    Expect(withPool()
               .add(nodeClaim("11:59:20", "[{type: Launched, status: 'True'}, {type: Initialized, status: Unknown}]"))
               .diagnose())
        .finds<evidence::ClaimStarting>(Outlook::Waiting, WITH(it.claim == "k-x1"));
}

TEST(ScalingUp, IsTakenFromEventsWhereTheStatusIsUnseen) {
    Expect(full().event("Pod", "p", "TriggeredScaleUp", "Pod triggered scale-up: [{x 1->2 (max: 5)}]").diagnose())
        .finds<evidence::NodesComing>(Outlook::Waiting);
}

TEST(ScalingUp, IgnoresTheEventsOfAnEarlierPodOfTheSameName) {
    Expect(full()
               .event("Pod", "p", "TriggeredScaleUp", "pod triggered scale-up: [{x 1->2 (max: 5)}]",
                      "{lastTimestamp: '2026-03-02T11:50:00Z'}")
               .diagnose())
        .finds<evidence::NodesFull>(Outlook::Blocked);
}

TEST(ScalingUp, CountsOnlyClaimsThatThePodCanUse) {
    constexpr auto usedUp = "{spec: {limits: {cpu: 4}}, status: {resources: {cpu: 4}}}";
    Json claim = yaml(nodeClaim("11:59:20", "[{type: Initialized, status: Unknown}]"));
    claim.merge_patch(
        yaml("{metadata: {labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 3920m, pods: 58}}}"));
    Cluster cluster = withPool(usedUp).add(printJson(claim));
    Expect(cluster.diagnose()).finds<evidence::ClaimStarting>(Outlook::Waiting);
    Expect(cluster.pending("q", "{cpu: 2}").pending("s", "{cpu: 2}").diagnose())
        .finds<evidence::AtPoolLimit>(Outlook::Blocked, WITH(it.backlog.pods == 2))
        .advises(fix::SetLimits{"k", amountsOf("{cpu: 12}")});
    Expect(Cluster()
               .pool("k", "[m5.xlarge]", usedUp)
               .add(printJson(claim))
               .pending("p", "{}", "{spec: {nodeSelector: {topology.kubernetes.io/zone: b}}}")
               .diagnose())
        .finds<evidence::AtPoolLimit>(Outlook::Blocked);
}

TEST(UnknownGroup, IsNotBlamedForAPodThatNothingTiesToIt) {
    for (const char* state :
         {"{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}", "{scaleUp: {status: Backoff}}"}) {
        Expect(Cluster()
                   .node("a", "g")
                   .scaled("g", 1, 5)
                   .scaled("dask", 0, 5, state)
                   .pending("p", "{memory: 900Gi}")
                   .diagnose())
            .finds<evidence::TooLarge>(Outlook::Unknown);
        Expect(full().scaled("g", 1, 1).scaled("dask", 0, 5, state).diagnose())
            .finds<evidence::AtMaxSize>(Outlook::Blocked);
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
    Expect(selecting("gpu").diagnose())
        .finds<evidence::UnknownGroups>(Outlook::Unknown, WITH(it.isUnmatched && it.groups == Strings{"idle", "t4"}));
    Expect(selecting("t4").diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked, WITH(it.error == "QUOTA_EXCEEDED"));
    Expect(selecting("gpu").event("Pod", "p", "FailedScaleUp", "GCE quota exceeded").diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked, WITH(it.group.name == "t4"))
        .admits(gap::Inferred{{"t4"}});
    Expect(Cluster().node("a", "g").scaled("gpu", 0, 5).pending("p", "{nvidia.com/gpu: 1}").diagnose())
        .finds<evidence::UnknownGroups>(Outlook::Unknown, WITH(it.groups == Strings{"gpu"}));
}

TEST(PlainScalingGroup, OwnsTheUngroupedNodesOnlyWhereTheCountsAgree) {
    Cluster cluster = Cluster()
                          .node("a", "")
                          .running("r", "a", "{cpu: 3}")
                          .pending("p", "{cpu: 2}")
                          .scaled("", 1, 1, "{name: workers}");
    Expect(cluster.diagnose()).finds<evidence::AtMaxSize>(Outlook::Blocked).thenGrows("workers");
    Expect(cluster.node("b", "").running("s", "b", "{cpu: 4}").diagnose())
        .finds<evidence::NodesFull>(Outlook::Unknown, WITH(it.unseen.ends_with("autoscaler's workers")));
}

TEST(AutoscalerTemplate, IsNotSaidOfAGroupThatMayHaveBeenSkipped) {
    const auto refused = [](const std::string& reason) {
        return full()
            .scaled("g", 1, 5)
            .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu, 1 " + reason)
            .diagnose();
    };
    Expect(refused("max node group size reached")).finds<evidence::NoScaleUp>(Outlook::Unknown);
    Expect(refused("in backoff after failed scale-up")).finds<evidence::CloudRefused>(Outlook::Blocked);
}

TEST(GroupAtMax, CountsTheNodesThatTheWaitingPodsNeed) {
    Expect(full().scaled("g", 1, 1).pending("q", "{cpu: 2}").pending("s", "{cpu: 2}").diagnose())
        .finds<evidence::AtMaxSize>(Outlook::Blocked,
                                    WITH(it.backlog == evidence::Backlog{.pods = 3, .nodes = 2, .perNode = 2}))
        .advises(fix::SetBounds{"g", 3})
        .thenGrows("g");
    Expect(full().add(deployment("cluster-autoscaler", 1, fmt::format("['--nodes=0:1:{}']", unitName("g")))).diagnose())
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.flags == Settings{{"--nodes", "0:1:" + unitName("g")}} &&
                                                           it.facts->units.at(0).name == unitName("g")))
        .advises(fix::SetBounds{"g", 2});
}

TEST(GroupAtMax, IsNotBlamedOnAGroupThatThePodCannotUse) {
    Expect(Cluster()
               .node("a", "g")
               .scaled("g", 1, 1)
               .pending("p", "{cpu: 5}")
               .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max node group size reached")
               .diagnose())
        .finds<evidence::TooLarge>(Outlook::Never);
}

TEST(GroupAtMax, SharesATotalAmongItsZones) {
    const auto twelve = [](const Cluster& cluster) { return withPods(cluster, "p", 12, "{cpu: 3}").diagnose(); };
    Expect(twelve(regionalPool({{2, 8}, {1, 7}, {1, 7}})))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.max == 10 && it.backlog.pods == 2))
        .advises(fix::SetBounds{"g", 12});
    Expect(twelve(regionalPool({{2, 4}, {1, 4}, {1, 4}}))).has(WITH(it.outlook == Outlook::Waiting));
}

TEST(NewNode, IsInDoubtWhereADaemonSetMaySelectIt) {
    const GroupHints hints{{}, {{.name = "g", .provider = Provider::Eks, .instanceTypes = {"m5.xlarge"}}}};
    const auto asking = [&](std::string_view requests) {
        const Cluster cluster = Cluster().scaled("g", 0, 5).daemonSet(
            "agent", "{cpu: 1}", "{nodeSelector: {node.kubernetes.io/lifecycle: normal}}");
        return withPods(cluster, "p", 1, requests).diagnose(hints);
    };
    Expect(asking("{cpu: 2}")).finds<evidence::CanGrow>(Outlook::Waiting);
    Expect(asking("{cpu: 3500m}")).finds<evidence::MayFit>(Outlook::Unknown);
    Expect(asking("{cpu: 5}")).finds<evidence::TooLarge>(Outlook::Never).thenGrows("g");
}

TEST(UnknownGroup, IsNotBlamedForTheTaintOfAKnownOne) {
    const auto refused = [](const std::string& counts) {
        return Cluster()
            .node("a", "gpu", "{spec: {taints: [{key: gpu, effect: NoSchedule}]}}")
            .scaled("gpu", 1, 5)
            .node("b", "core")
            .scaled("core", 1, 5)
            .scaled("x", 0, 5)
            .pending("p", "{}", "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: x}}}")
            .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: " + counts)
            .diagnose();
    };
    Expect(refused("1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector"))
        .finds<evidence::RefusedByAutoscaler>(Outlook::Blocked, WITH(it.cause == Cause::Selector));
    Expect(refused("2 node(s) had untolerated taint(s), 1 node(s) didn't match Pod's node affinity/selector"))
        .finds<evidence::RefusedByAutoscaler>(Outlook::Blocked, WITH(it.cause == Cause::Taint));
}

TEST(UnknownGroup, OfKarpenterIsNotTheClusterAutoscalers) {
    for (const char* patch : {"{spec: {replicas: 0}}", "{}"}) {
        Expect(Cluster()
                   .node("a", "", "{metadata: {labels: {karpenter.sh/nodepool: k}}}")
                   .running("r", "a", "{cpu: 4}")
                   .pending("p", "{cpu: 2}", "{spec: {nodeSelector: {karpenter.sh/nodepool: k}}}")
                   .add(merged(deployment("cluster-autoscaler", 0, "[]"), patch))
                   .forbid("nodepools.karpenter.sh")
                   .diagnose())
            .finds<evidence::UnknownGroups>(Outlook::Unknown);
    }
}

TEST(CloudCapacity, IsBlamedOnlyOnTheGroupThatFailed) {
    const auto failing = [](const std::string& unit) {
        return full().scaled("g", 1, 5).event("ConfigMap", "cluster-autoscaler-status", "FailedToScaleUpGroup",
                                              "Scale-up failed for group " + unit + ": no room");
    };
    Expect(failing(unitName("g")).diagnose()).finds<evidence::CloudRefused>(Outlook::Blocked);
    Expect(failing("gpu-" + unitName("g")).diagnose()).finds<evidence::NoScaleUp>(Outlook::Unknown);
    Expect(failing(unitName("g"))
               .node("b", "g", "{metadata: {creationTimestamp: '2026-03-02T11:59:30Z'}}")
               .running("s", "b", "{cpu: 4}")
               .diagnose())
        .finds<evidence::NoScaleUp>(Outlook::Unknown);

    const Diagnosis ofTwo = full()
                                .scaled("g", 1, 5)
                                .node("b", "h")
                                .running("s", "b", "{cpu: 4}")
                                .scaled("h", 1, 5, "{scaleUp: {status: Backoff}}")
                                .event("Pod", "p", "FailedScaleUp", "GCE quota exceeded")
                                .diagnose();
    EXPECT_THAT(ofTwo.groups.at(0).causes, ElementsAre(Cause::Unknown));
    EXPECT_THAT(ofTwo.groups.at(1).causes, ElementsAre(Cause::CloudCapacity));
}

TEST(CloudCapacity, IsQuotedWithoutTheSecretsOfUrls) {
    Expect(full()
               .scaled("g", 1, 5, "{scaleUp: {status: Backoff, backoffInfo: {errorMessage: 'https://x.test/a?sig=s'}}}")
               .diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked, WITH(it.error == "https://x.test/a"));
}

TEST(NodeNotJoining, CountsOnlyThePoolsOwnClaims) {
    const auto nominatedThrice = [](const std::string& pool) {
        Cluster cluster = withPool().forbid("nodeclaims.karpenter.sh");
        for (const char* claim : {"-x1", "-x2", "-x3"}) {
            cluster.event("Pod", "p", "Nominated", "Pod should schedule on: nodeclaim/" + pool + claim,
                          "{type: Normal}");
        }
        return cluster.diagnose().cause();
    };
    EXPECT_EQ(nominatedThrice("k"), Cause::NodeNotJoining);
    EXPECT_NE(nominatedThrice("k-spot"), Cause::NodeNotJoining);
}

TEST(PoolLimit, ShowsWhereEachTypeFell) {
    const Diagnosis diagnosis = Cluster()
                                    .pool("k", "[m5.large, m5.xlarge, m5.2xlarge]",
                                          "{spec: {limits: {cpu: 64}}, status: {resources: {cpu: 62}}}")
                                    .pending("p", "{cpu: 2}")
                                    .diagnose();
    Expect(diagnosis)
        .finds<evidence::AtPoolLimit>(Outlook::Blocked,
                                      WITH(it.resource == "cpu" && it.used == "62"_q && it.limit == "64"_q &&
                                           it.instanceType == "m5.xlarge" && it.adds == "4"_q))
        .advises(fix::SetLimits{"k", amountsOf("{cpu: 66}")})
        .thenGrows("k");
    using Sieve = FunnelStep::Test;
    EXPECT_THAT(diagnosis.groups[0].funnel,
                ElementsAre(FieldsAre(Sieve::Catalogue, 1382, _, _), FieldsAre(Sieve::Pool, 3, _, _),
                            FieldsAre(Sieve::Selector, 3, _, _), FieldsAre(Sieve::Request, 2, "cpu", "2"_q),
                            FieldsAre(Sieve::PodSlot, 2, _, _), FieldsAre(Sieve::Limit, 0, "cpu", _)));
}

TEST(Pools, AreTriedByWeight) {
    const Cluster cluster = Cluster()
                                .pool("a", "[m5.xlarge]", "{spec: {weight: 50}}")
                                .pool("b", "[m5.xlarge]")
                                .pool("c", "[m5.xlarge]", "{spec: {weight: 90, limits: {cpu: 0}}}");
    EXPECT_EQ(cluster.tryManifest("{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}]}}").meantFor, "a");
}

TEST(ClusterLimit, ComesFromFlagsOrEvents) {
    Expect(full().scaled("g", 1, 5).add(deployment("cluster-autoscaler", 1, "['--cores-total=0:6']")).diagnose())
        .finds<evidence::AtClusterLimit>(Outlook::Blocked, WITH(it.flag == "--cores-total" && it.value == "0:6"))
        .thenGrows("g");
    Expect(full()
               .scaled("g", 1, 5)
               .event("Pod", "p", "NotTriggerScaleUp",
                      "pod didn't trigger scale-up: 1 max cluster cpu, memory limit reached")
               .diagnose())
        .finds<evidence::AtClusterLimit>(Outlook::Blocked, WITH(it.message == "max cluster cpu, memory limit reached"));
}

TEST(CloudCapacity, QuotesTheCloudsError) {
    using Why = KnownError::Type;
    Expect(
        full()
            .scaled("g", 1, 5,
                    "{scaleUp: {status: Backoff, backoffInfo: {errorCode: QUOTA_EXCEEDED, errorMessage: Quota CPUS}}}")
            .diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked,
                                       WITH(it.known->type == Why::Quota && it.error == "QUOTA_EXCEEDED, Quota CPUS"))
        .thenGrows("g");
    Cluster silent = full().scaled("g", 1, 5, "{scaleUp: {status: Backoff}}");
    Expect(silent.diagnose()).finds<evidence::CloudRefused>(Outlook::Blocked, WITH(!it.known && it.error.empty()));
    Expect(silent
               .event("ConfigMap", "cluster-autoscaler-status", "ScaleUpFailed",
                      fmt::format("Failed adding 1 nodes to group {} due to OutOfResource.RESOURCE_POOL_EXHAUSTED",
                                  unitName("g")))
               .diagnose())
        .finds<evidence::CloudRefused>(
            Outlook::Blocked, WITH(it.known->type == Why::Stock && it.error.ends_with("RESOURCE_POOL_EXHAUSTED")));
    Expect(withPool()
               .add(nodeClaim("11:59:00", "[{type: Launched, status: Unknown, reason: VCPULimitExceeded}]"))
               .diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked,
                                       WITH(it.claim == "k-x1" && it.error.starts_with("VCPULimitExceeded")));
    Expect(withPool().event("NodeClaim", "k-x1", "InsufficientCapacityError", "NodeClaim k-x1 event: no m5").diagnose())
        .finds<evidence::CloudRefused>(Outlook::Blocked, WITH(it.error == "InsufficientCapacityError: no m5"));
}

TEST(PoolNotReady, NamesTheConditionAtFault) {
    constexpr auto notReady =
        "{status: {conditions: [{type: Ready, status: 'False'}, {type: NodeClassReady, status: 'False'}]}}";
    Expect(withPool(notReady, "{status: {conditions: [{type: Ready, status: 'False'}, {type: SubnetsReady, "
                              "status: 'False', reason: SubnetsNotFound}]}}")
               .diagnose())
        .finds<evidence::PoolNotReady>(
            Outlook::Blocked, WITH(it.isClassAtFault && it.nodeClass == Owner{"EC2NodeClass", "k"} &&
                                   it.condition.type == "SubnetsReady" && it.condition.reason == "SubnetsNotFound"))
        .thenGrows("k");
    Expect(withPool(notReady, "{metadata: {name: other}}").diagnose())
        .finds<evidence::PoolNotReady>(Outlook::Blocked,
                                       WITH(it.reason == evidence::PoolNotReady::Reason::ClassMissing &&
                                            it.nodeClass == Owner{"EC2NodeClass", "k"}));
}

TEST(NodeNotJoining, CoversBothAutoscalers) {
    Expect(full().scaled("g", 1, 5, "{health: {cloudProviderTarget: 2, nodeCounts: {longUnregistered: 1}}}").diagnose())
        .finds<evidence::MachinesNotJoining>(Outlook::Blocked, WITH(it.longUnregistered == 1 && it.error.empty()));
    Expect(full().scaled("g", 1, 5, "{scaleUp: {status: Backoff, backoffInfo: {errorCode: timeout}}}").diagnose())
        .finds<evidence::MachinesNotJoining>(Outlook::Blocked);
    Expect(withPool()
               .add(nodeClaim(
                   "11:49:00",
                   "[{type: Launched, status: 'True'}, {type: Registered, status: Unknown, reason: NodeNotFound}]"))
               .diagnose())
        .finds<evidence::ClaimNotJoining>(Outlook::Blocked,
                                          WITH(it.claim == "k-x1" && it.condition.value().reason == "NodeNotFound"))
        .thenGrows("k");
}

TEST(AutoscalerTemplate, NeedsTheAutoscalerToDisagree) {
    Cluster cluster = full("{spec: {nodeSelector: {kubernetes.io/os: linux}}}").scaled("g", 1, 5);
    Expect(cluster.diagnose())
        .finds<evidence::NoScaleUp>(Outlook::Unknown, WITH(!it.message && it.onlyDeclaredIn.empty()));
    Expect(cluster
               .event("Pod", "p", "NotTriggerScaleUp",
                      "pod didn't trigger scale-up: 1 node(s) didn't match Pod's node affinity/selector")
               .diagnose())
        .finds<evidence::TemplateDisagrees>(
            Outlook::Blocked, WITH(it.objections == Strings{"node(s) didn't match Pod's node affinity/selector"}))
        .advises(fix::Restore{fix::Restore::Part::Template, "g"});
}

TEST(AutoscalerDown, IsSeenInAnOldStatusOrADeadDeployment) {
    Expect(full().scaled("g", 1, 5, growing).status("{time: '2026-03-02 11:15:00 +0000 UTC'}").diagnose())
        .finds<evidence::AutoscalerDown>(Outlook::Blocked, WITH(contains(it.fault, "45 min ago")))
        .thenGrows("g");
    Expect(full().add(deployment("cluster-autoscaler", 0, "[]")).diagnose())
        .finds<evidence::AutoscalerDown>(Outlook::Blocked,
                                         WITH(it.autoscaler.value().path() == "kube-system/cluster-autoscaler" &&
                                              it.fault.ends_with("has no available pod")));
    Expect(withPool().add(deployment("karpenter", 0, "[]")).diagnose())
        .finds<evidence::AutoscalerDown>(Outlook::Blocked)
        .advises(fix::Restore{fix::Restore::Part::Karpenter});
}

TEST(LowPriority, FollowsTheCutoff) {
    Expect(full("{spec: {priority: -11}}").scaled("g", 1, 5).diagnose())
        .finds<evidence::LowPriority>(Outlook::Blocked, WITH(it.cutoff == -10))
        .advises<fix::EditPod>(WITH(it.requirements.priority == -10))
        .has(WITH(it.pod->requirements.priority == -11))
        .thenGrows("g");
    Expect(full("{spec: {priority: -10}}").scaled("g", 1, 1).diagnose()).finds<evidence::AtMaxSize>(Outlook::Blocked);
    // Growth codes need an autoscaler.
    Expect(full("{spec: {priority: -11}}").diagnose()).finds<evidence::NodesFull>(Outlook::Blocked);
}

} // namespace
} // namespace headroom::test

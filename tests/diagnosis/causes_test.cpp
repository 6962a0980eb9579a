#include "diagnosis/objects.h"

#include <fmt/format.h>

// The causes that lie in the pod's rules, its room, its volumes and its start. GPUs and growth have files of their own.
namespace headroom::test {
namespace {

constexpr auto isWeb = "{metadata: {labels: {app: web}}}";

TEST(Selector, SuggestsTheClosestGroup) {
    const Cluster cluster = Cluster()
                                .node("a", "core")
                                .node("b", "highmem")
                                .pending("p", "{}", "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: himem}}}");
    Expect(cluster.diagnose())
        .finds<evidence::SelectorUnmatched>(
            Outlook::Never, WITH(it.selects.at(0).values == Strings{"himem"} && it.closest.name == "highmem"))
        .advises<fix::EditPod>(WITH(it.requirements.nodeSelector == Labels{{"eks.amazonaws.com/nodegroup", "highmem"}}))
        .thenFitsOn("b");
}

TEST(Selector, IsNotBlamedWhileAGroupAtZeroIsUnknown) {
    Cluster cluster = Cluster()
                          .node("a", "core")
                          .scaled("x", 0, 5)
                          .scaled("y", 0, 5)
                          .pending("p", "{}", "{spec: {nodeSelector: {size: large}}}");
    Expect(cluster.diagnose()).finds<evidence::UnknownGroups>(Outlook::Unknown, WITH(it.groups == Strings{"x", "y"}));
    cluster.event("Pod", "p", "NotTriggerScaleUp",
                  "pod didn't trigger scale-up: 2 node(s) didn't match Pod's node affinity/selector");
    Expect(cluster.diagnose())
        .finds<evidence::RefusedByAutoscaler>(Outlook::Blocked, WITH(it.cause == Cause::Selector));
    Expect(cluster.node("b", "big", "{metadata: {labels: {size: larg}}}").diagnose())
        .finds<evidence::SelectorUnmatched>(Outlook::Never, WITH(it.selects == requirementsOf({{"size", "large"}})));
}

TEST(Taint, NamesTheNextObstacleAfterItsFix) {
    const Diagnosis diagnosis = Cluster()
                                    .node("a", "g", "{spec: {taints: [{key: team, value: geo, effect: NoExecute}]}}")
                                    .running("r", "a", "{cpu: 3}")
                                    .pending("p", "{cpu: 2}")
                                    .diagnose();
    Expect(diagnosis)
        .finds<evidence::Untolerated>(Outlook::Never, WITH(it.taints == Taints{{"team", "geo", Effect::NoExecute}}))
        .advises<fix::EditPod>(WITH(it.requirements.tolerations == Tolerations{{"team", "geo", Effect::NoExecute}}));
    EXPECT_EQ(diagnosis.nextObstacle(), Cause::NodesFull);
}

TEST(Taint, OfAnotherGroupIsNotBlamedForFullNodes) {
    Cluster cluster = Cluster().node("a", "user").running("r", "a", "{cpu: 3}").pending("p", "{cpu: 2}");
    for (const char* name : {"g1", "g2", "g3"}) {
        cluster.node(name, "gpu", "{spec: {taints: [{key: gpu, effect: NoSchedule}]}}");
    }
    Expect(cluster.diagnose())
        .finds<evidence::NodesFull>(Outlook::Blocked,
                                    WITH(it.node.name == "a" && it.shortages.at(0) == Shortage{"cpu", "2"_q, "1"_q}))
        .thenFitsOn("a");
}

TEST(PodAffinity, IsExplainedInEachDirection) {
    const Cluster node = Cluster().node("a", "g");
    Expect(Cluster(node).pending("p", "{}", podRule("podAffinity", "db")).diagnose())
        .finds<evidence::AffinityUnmet>(Outlook::Blocked, WITH(it.sought == "app=db"))
        .thenFitsOn("a");
    Expect(
        Cluster(node).running("r", "a", "{}", isWeb).pending("p", "{}", podRule("podAntiAffinity", "web")).diagnose())
        .finds<evidence::AntiAffinity>(Outlook::Blocked, WITH(it.otherPod == "hub/r" && it.isOwnRule))
        .thenFitsOn("a");
    Expect(
        Cluster(node).running("r", "a", "{}", podRule("podAntiAffinity", "web")).pending("p", "{}", isWeb).diagnose())
        .finds<evidence::AntiAffinity>(Outlook::Blocked, WITH(it.otherPod == "hub/r" && !it.isOwnRule))
        .advises(fix::DropAntiAffinity{"hub/r"})
        .thenFitsOn("a");
}

TEST(TopologySpread, GivesTheSkew) {
    Expect(Cluster()
               .node("a", "g")
               .node("b", "g", inZoneB)
               .running("r", "a", "{}", isWeb)
               .running("big", "b", "{cpu: 4}")
               .pending("p", "{cpu: 1}", spreadOver(label::zone))
               .diagnose())
        .finds<evidence::Skewed>(Outlook::Blocked,
                                 WITH(it.topologyKey == label::zone && it.skew == "2"_q && it.maxSkew == "1"_q))
        .thenFitsOn("a");
}

TEST(HostPort, NamesItsHolder) {
    Expect(Cluster().node("a", "g").running("r", "a", "{}", onPort).pending("p", "{}", onPort).diagnose())
        .finds<evidence::HostPortTaken>(Outlook::Blocked, WITH(it.port == "8787/TCP" && it.holder == "hub/r"))
        .thenFitsOn("a");
}

TEST(NodeUnavailable, CoversCordonsAndNodesThatAreNotReady) {
    Expect(
        Cluster()
            .node(
                "a", "g",
                "{spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}}")
            .pending("p", "{}")
            .diagnose())
        .finds<evidence::NodeUnavailable>(Outlook::Blocked,
                                          WITH(it.state == evidence::NodeUnavailable::State::Cordoned))
        .advises(fix::Uncordon{"a"})
        .thenFitsOn("a");
    Expect(Cluster()
               .node("a", "g",
                     "{spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]}, status: "
                     "{conditions: [{type: Ready, status: Unknown}]}}")
               .pending("p", "{}")
               .diagnose())
        .finds<evidence::NodeUnavailable>(Outlook::Blocked,
                                          WITH(it.state == evidence::NodeUnavailable::State::NotReady));
}

TEST(TooLarge, NeverRoundsAMissAway) {
    const Cluster cluster = Cluster().node("a", "g").scaled("g", 1, 9).daemonSet("logs", "{memory: 1Gi, cpu: 100m}");
    Expect(Cluster(cluster).running("r", "a", "{cpu: 3}").pending("p", "{cpu: 3901m}").diagnose())
        .finds<evidence::TooLarge>(Outlook::Never, WITH(it.shortages.at(0) == Shortage{"cpu", "3901m"_q, "3900m"_q}))
        .advises<fix::EditPod>(WITH(it.requests == amountsOf("{cpu: 3900m}")))
        .thenGrows("g");
    Expect(Cluster(cluster).running("r", "a", "{memory: 9Gi}").pending("p", "{memory: 16106127361}").diagnose())
        .finds<evidence::TooLarge>(Outlook::Never,
                                   WITH(it.shortages.at(0) == Shortage{"memory", "15Gi"_q + "1"_q, "15Gi"_q}))
        .advises<fix::EditPod>(WITH(it.requests == amountsOf("{memory: 15Gi}")));
}

TEST(TooLarge, IsUncertainWithinTheMarginOfAnEstimate) {
    const GroupHints hints{{},
                           {{.name = "g", .provider = Provider::Eks, .source = "f", .instanceTypes = {"m5.xlarge"}}}};
    Expect(Cluster().scaled("g", 0, 9).pending("p", "{memory: 14800Mi}").diagnose(hints))
        .finds<evidence::TooLarge>(Outlook::Unknown, WITH(it.isEstimate && !it.isCertain))
        .thenGrows("g");
    Expect(Cluster().scaled("g", 0, 9).pending("p", "{memory: 16Gi}").diagnose(hints))
        .finds<evidence::TooLarge>(Outlook::Never, WITH(it.isEstimate && it.isCertain));
    // Karpenter's own figure is exact.
    Expect(Cluster().pool("k", "[g4dn.xlarge]").pending("p", "{memory: 14482Mi}").diagnose())
        .finds<evidence::TooLarge>(Outlook::Never, WITH(!it.isEstimate && it.shortages.at(0).have == "14481Mi"_q));
}

TEST(TooLarge, IsNotCalledNeverWhileAnotherGroupIsUnknown) {
    const Diagnosis diagnosis =
        Cluster().node("a", "g").scaled("g", 1, 9).scaled("big", 0, 2).pending("p", "{cpu: 30}").diagnose();
    Expect(diagnosis).finds<evidence::TooLarge>(Outlook::Unknown).admits(gap::MayFitGroups{{{"big"}}});
}

TEST(TooLarge, CutsTheContainerThatAsksForMost) {
    const auto with = [](std::string_view init) {
        return Cluster()
            .node("a", "g")
            .pending("p", "{memory: 15Gi}", fmt::format("{{spec: {{initContainers: [{}]}}}}", init))
            .diagnose();
    };
    Expect(with("{name: proxy, restartPolicy: Always, resources: {requests: {memory: 2Gi}}}"))
        .finds<evidence::TooLarge>(Outlook::Never)
        .advises<fix::EditPod>(WITH(it.container == "main" && it.requests == amountsOf("{memory: 14Gi}")))
        .thenFitsOn("a");
    Expect(with("{name: unpack, resources: {limits: {memory: 20Gi}}}"))
        .finds<evidence::TooLarge>(Outlook::Never)
        .advises<fix::EditPod>(WITH(it.container == "unpack" && it.requests == amountsOf("{memory: 16Gi}")))
        .thenFitsOn("a");
}

TEST(TooLarge, SendsAPoolsDiskToItsNodeClass) {
    Expect(Cluster().pool("k", "[m5.large, m5.xlarge]").pending("p", "{ephemeral-storage: 90Gi}").diagnose())
        .finds<evidence::TooLarge>(Outlook::Never)
        .advises(fix::SetDiskSize{{"EC2NodeClass", "k"}, "/dev/xvda", 103})
        .thenGrows("k");
}

TEST(VolumeZone, IsNotBlamedForAFullNodeInTheRightZone) {
    Expect(Cluster()
               .node("a", "g")
               .node("b", "g", inZoneB)
               .running("r", "b", "{cpu: 4}")
               .claim("home", "b")
               .pending("p", "{cpu: 1}", mounting("home"))
               .diagnose())
        .finds<evidence::NodesFull>(Outlook::Blocked)
        .advises(fix::FreeRoom{"b", amountsOf("{cpu: 1}")});
}

TEST(Selector, KnowsWhatAPoolMayChooseAndThatANodeIsGone) {
    Expect(Cluster()
               .node("a", "g")
               .pool("k", "[]",
                     "{spec: {template: {spec: {requirements: [{key: karpenter.sh/capacity-type, operator: "
                     "In, values: [on-demand]}]}}}}")
               .pending("p", "{}", "{spec: {nodeSelector: {karpenter.sh/capacity-type: spot}}}")
               .diagnose())
        .finds<evidence::SelectorUnmatched>(
            Outlook::Never, WITH(it.closest.pool == "k" && it.mismatches.at(0).wanted.key == label::capacityType &&
                                 it.mismatches.at(0).offered == "on-demand"));
    Expect(
        Cluster().node("a", "g").pending("p", "{}", "{spec: {nodeSelector: {kubernetes.io/hostname: z}}}").diagnose())
        .finds<evidence::PinnedToNode>(Outlook::Never, WITH(it.node == "z" && !it.exists))
        .thenFitsOn("a");
}

TEST(PodSlots, CoverFullAndFreshNodes) {
    constexpr auto oneSlot = "{status: {allocatable: {pods: 1}}}";
    Expect(Cluster().node("a", "g", oneSlot).running("r", "a", "{}").pending("p", "{}").diagnose())
        .finds<evidence::NodeOutOfSlots>(Outlook::Blocked, WITH(it.running == 1 && it.slots == 1))
        .thenFitsOn("a");
    Expect(Cluster()
               .node("a", "g", oneSlot)
               .running("r", "a", "{}")
               .scaled("g", 1, 5)
               .daemonSet("d", "{}")
               .pending("p", "{}")
               .diagnose())
        .finds<evidence::DaemonsTakeSlots>(Outlook::Blocked)
        .advises(fix::SetMaxPods{"g", "2"_q})
        .thenGrows("g");
}

TEST(Fragmented, NeedsEnoughInTotal) {
    const Cluster cluster =
        Cluster().node("a", "g").node("b", "g").running("r", "a", "{cpu: 2}").running("s", "b", "{cpu: 2500m}");
    Expect(Cluster(cluster).pending("p", "{cpu: 3}").diagnose())
        .finds<evidence::Fragmented>(Outlook::Blocked, WITH(it.freeInAll == "3500m"_q))
        .advises(fix::FreeRoom{"a", amountsOf("{cpu: 1}")})
        .thenFitsOn("a");
    Expect(Cluster(cluster).pending("p", "{cpu: 4}").diagnose()).finds<evidence::NodesFull>(Outlook::Blocked);
}

TEST(NodesFull, IsWaitingDuringAPreemption) {
    Expect(Cluster()
               .node("a", "g")
               .running("r", "a", "{cpu: 4}")
               .pending("p", "{cpu: 1}", "{status: {nominatedNodeName: a}}")
               .diagnose())
        .finds<evidence::Preempting>(Outlook::Waiting, WITH(it.node == "a"));
}

TEST(NodesFull, IsNotWaitingForAPreemptionThatLeadsNowhere) {
    const auto nominated = [](const std::string& node, std::string_view nodePatch, std::string_view victimPatch) {
        return Cluster()
            .node("a", "g", nodePatch)
            .running("r", "a", "{cpu: 4}", merged("{spec: {priority: -1}}", victimPatch))
            .pending("p", "{cpu: 1}", "{status: {nominatedNodeName: " + node + "}}")
            .diagnose();
    };
    Expect(nominated("gone", "{}", "{}")).finds<evidence::NodesFull>(Outlook::Blocked);
    Expect(nominated("a", "{spec: {unschedulable: true}}", "{}")).has(WITH(it.cause() == Cause::NodeUnavailable));
    Expect(nominated("a", "{}", "{metadata: {deletionTimestamp: '2026-03-02T11:59:50Z'}}"))
        .finds<evidence::Preempting>(Outlook::Waiting);
    Expect(nominated("a", "{}", "{metadata: {deletionTimestamp: '2026-03-02T09:00:00Z'}}"))
        .finds<evidence::Preempting>(Outlook::Unknown)
        .admits(gap::SlowVictim{"hub/r", std::chrono::hours(3)});
}

TEST(VolumeZone, DoesNotApplyWhereTheGroupCanGrowInThatZone) {
    Cluster cluster =
        Cluster().node("a", "g").claim("home", "b").pending("p", "{cpu: 1}", mounting("home")).scaled("g", 2, 2);
    Expect(cluster.diagnose())
        .finds<evidence::VolumeOutOfReach>(Outlook::Never, WITH(it.reach == "topology.kubernetes.io/zone=b" &&
                                                                it.groupZones == Strings{"a"} && it.areZonesLive));
    Expect(cluster.node("b", "g", inZoneB).running("r", "b", "{cpu: 4}").diagnose())
        .finds<evidence::AtMaxSize>(Outlook::Blocked);
}

TEST(VolumeUnbound, QuotesTheProvisioner) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .pending("p", "{}", mounting("home"))
                                .add("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, "
                                     "provisioner: ebs.csi.aws.com}");
    Expect(Cluster(cluster).claim("other", "a").diagnose())
        .finds<evidence::ClaimUnusable>(Outlook::Blocked, WITH(it.claim == "home" && it.fault == Fault::ClaimMissing))
        .thenFitsOn("a");
    Expect(Cluster(cluster)
               .claim("home", "a", "{spec: {volumeName: null, storageClassName: fast}, status: null}")
               .diagnose())
        .finds<evidence::ClaimUnusable>(Outlook::Blocked, WITH(it.fault == Fault::ClassMissing && it.detail == "fast"));
    Expect(Cluster(cluster)
               .claim("home", "a", "{spec: {volumeName: null, storageClassName: gp3}, status: null}")
               .event("PersistentVolumeClaim", "home", "ProvisioningFailed", "UnauthorizedOperation")
               .diagnose())
        .finds<evidence::ClaimUnusable>(Outlook::Blocked,
                                        WITH(it.fault == Fault::NotProvisioned && it.detail.starts_with("gp3") &&
                                             it.lastWarning == "UnauthorizedOperation"));
}

TEST(VolumeLimit, CountsAttachedVolumes) {
    Expect(Cluster()
               .node("a", "g")
               .claim("home", "a")
               .claim("other", "a")
               .pending("p", "{}", mounting("home"))
               .running("r", "a", "{}", mounting("other"))
               .add(csiNode("a", 1))
               .diagnose())
        .finds<evidence::AttachLimit>(Outlook::Blocked,
                                      WITH(it.driver == "ebs.csi.aws.com" && it.needed == 2 && it.limit == 1))
        .thenFitsOn("a");
}

TEST(Quota, IsFoundThoughNoPodIsPending) {
    Cluster cluster = Cluster().node("a", "g").event(
        "ReplicaSet", "web-5d", "FailedCreate",
        R"(Error creating: pods "web-5d-x" is forbidden: exceeded quota: team, requested: requests.cpu=2,pods=1, used: requests.cpu=9,pods=3, limited: requests.cpu=10,pods=9)");
    Expect(cluster.diagnose())
        .finds<evidence::OverQuota>(
            Outlook::Blocked,
            WITH(it == evidence::OverQuota{Owner{"ReplicaSet", "web-5d"}, {{"requests.cpu", "2"_q, "9"_q, "10"_q}}}))
        .advises(fix::SetQuota{{Kind::Quota, "hub", "team"}, amountsOf("{requests.cpu: 11}")});
    EXPECT_THAT(cluster
                    .add("{kind: ResourceQuota, metadata: {name: team, namespace: hub}, status: {hard: {requests.cpu: "
                         "10}, used: {requests.cpu: 4}}}")
                    .analyse()
                    .pendingPods,
                IsEmpty());
}

TEST(Gated, NamesTheGate) {
    Expect(Cluster()
               .node("a", "g")
               .pending("p", "{}", "{spec: {schedulingGates: [{name: kueue.x-k8s.io/admission}]}}")
               .diagnose())
        .finds<evidence::Gated>(Outlook::Blocked, WITH(it.gates == Strings{"kueue.x-k8s.io/admission"}))
        .thenFitsOn("a");
}

TEST(SchedulerMissing, IsNotSaidOfAPodThatWasJustCreated) {
    Expect(Cluster().node("a", "g").pending("p", "{}", "{status: {conditions: null}}").diagnose())
        .finds<evidence::SchedulerMissing>(Outlook::Blocked, WITH(it.scheduler == "default-scheduler"));
    Expect(
        Cluster()
            .node("a", "g")
            .pending("p", "{}", "{metadata: {creationTimestamp: '2026-03-02T11:59:58Z'}, status: {conditions: null}}")
            .diagnose())
        .finds<evidence::AwaitingScheduler>(Outlook::Waiting);
}

TEST(PlacedPod, IsPullingFailingOrStarting) {
    const auto placed = [](std::string_view statuses) {
        return Cluster().node("a", "g").pending(
            "p", "{}",
            fmt::format("{{spec: {{nodeName: a}}, status: {{conditions: null, containerStatuses: {}}}}}", statuses));
    };
    Expect(placed("[{name: main, state: {waiting: {reason: ImagePullBackOff}}}]")
               .event("Pod", "p", "Failed", "Failed to pull image: manifest unknown")
               .diagnose())
        .finds<evidence::ImagePullFails>(
            Outlook::Blocked, WITH(it.image == "example.org/app:1" && it.message.ends_with("manifest unknown")));
    Expect(placed("[{name: main, state: {waiting: {reason: ImagePullBackOff, message: own}}}]")
               .event("Pod", "p", "Failed", "Failed to pull image \"other:1\": unauthorized",
                      "{involvedObject: {fieldPath: 'spec.containers{other}'}}")
               .diagnose())
        .finds<evidence::ImagePullFails>(Outlook::Blocked, WITH(it.message == "own"));
    Expect(placed("[]").event("Pod", "p", "Pulling", "Pulling image \"big:1\"", "{type: Normal}").diagnose())
        .finds<evidence::Starting>(Outlook::Waiting, WITH(it.pulling == "image \"big:1\""));
    Expect(placed("[]").event("Pod", "p", "FailedMount", "secret \"tls\" not found").diagnose())
        .finds<evidence::CannotStart>(Outlook::Blocked,
                                      WITH(it.reason == "FailedMount" && it.message == "secret \"tls\" not found"));
    Expect(placed("[{name: main, state: {waiting: {reason: CreateContainerConfigError, message: no key}}}]").diagnose())
        .finds<evidence::CannotStart>(Outlook::Blocked,
                                      WITH(it.container == "main" && it.reason == "CreateContainerConfigError"));
}

TEST(Unknown, SaysWhatCouldNotBeSeen) {
    Expect(Cluster().pending("p", "{}").forbid("nodes").diagnose())
        .finds<evidence::NodesUnseen>(Outlook::Unknown,
                                      WITH(it.isForbidden && contains(it.unseen, "nodes") &&
                                           it.reasons.at(0).text == "refused" && it.reasons.at(0).count == 1));
    Expect(Cluster().node("a", "g").pending("p", "{}").diagnose())
        .finds<evidence::RefusedThoughItFits>(Outlook::Unknown, WITH(it.nodes == Strings{"a"}));
    Expect(Cluster().node("a", "g").pending("p", "{cpu: 9}").forbid("configmaps").diagnose())
        .finds<evidence::TooLarge>(Outlook::Unknown);
    Expect(Cluster().node("a", "g").pending("p", "{cpu: 9}").diagnose())
        .has(WITH(includes(std::get<gap::Omitted>(it.gaps.at(0)).resources, "autoscaler status")));
}

} // namespace
} // namespace headroom::test

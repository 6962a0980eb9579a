#include "support/expect.h"

#include <fmt/format.h>

// The causes that lie in the pod's rules, its room, its volumes and its start. GPUs and growth have files of their own.
namespace headroom::test {
namespace {

constexpr auto usesHome = "{spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: home}}]}}";
constexpr auto isWeb = "{metadata: {labels: {app: web}}}";

std::string podRule(std::string_view kind, std::string_view app) {
    return fmt::format("{{metadata: {{labels: {{app: web}}}}, spec: {{affinity: {{{}: "
                       "{{requiredDuringSchedulingIgnoredDuringExecution: [{{labelSelector: {{matchLabels: {{app: "
                       "{}}}}}, topologyKey: kubernetes.io/hostname}}]}}}}}}}}",
                       kind, app);
}

TEST(Selector, SuggestsTheClosestGroup) {
    const Cluster cluster = Cluster()
                                .node("a", "core")
                                .node("b", "highmem")
                                .pending("p", "{}", "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: himem}}}");
    EXPECT_TRUE(
        says(cluster.diagnose(), "selector never", {"nodegroup=himem", "to highmem", "Then it fits on node b."}));
}

TEST(Selector, IsNotBlamedWhileAGroupAtZeroIsUnknown) {
    Cluster cluster = Cluster()
                          .node("a", "core")
                          .scaled("x", 0, 5)
                          .scaled("y", 0, 5)
                          .pending("p", "{}", "{spec: {nodeSelector: {size: large}}}");
    EXPECT_TRUE(says(cluster.diagnose(), "unknown unknown", {"x and y", "--groups"}));
    cluster.event("Pod", "p", "NotTriggerScaleUp",
                  "pod didn't trigger scale-up: 2 node(s) didn't match Pod's node affinity/selector");
    EXPECT_TRUE(says(cluster.diagnose(), "selector never", {"size=large"}));
}

TEST(Taint, NamesTheNextObstacleAfterItsFix) {
    const Diagnosis diagnosis = Cluster()
                                    .node("a", "g", "{spec: {taints: [{key: team, value: geo, effect: NoExecute}]}}")
                                    .running("r", "a", "{cpu: 3}")
                                    .pending("p", "{cpu: 2}")
                                    .diagnose();
    EXPECT_TRUE(says(diagnosis, "taint never", {"team=geo:NoExecute", "next obstacle is then nodes-full"}));
    EXPECT_EQ(diagnosis.nextObstacle(), Cause::NodesFull);
}

TEST(Taint, OfAnotherGroupIsNotBlamedForFullNodes) {
    Cluster cluster = Cluster().node("a", "user").running("r", "a", "{cpu: 3}").pending("p", "{cpu: 2}");
    for (const char* name : {"g1", "g2", "g3"}) {
        cluster.node(name, "gpu", "{spec: {taints: [{key: gpu, effect: NoSchedule}]}}");
    }
    EXPECT_TRUE(says(cluster.diagnose(), "nodes-full blocked", {"2 cpu", "a, has 1 free", "Then it fits on node a."}));
}

TEST(PodAffinity, IsExplainedInEachDirection) {
    const Cluster node = Cluster().node("a", "g");
    EXPECT_TRUE(says(Cluster(node).pending("p", "{}", podRule("podAffinity", "db")).diagnose(), "pod-affinity blocked",
                     {"app=db", "Then it fits"}));
    EXPECT_TRUE(says(
        Cluster(node).running("r", "a", "{}", isWeb).pending("p", "{}", podRule("podAntiAffinity", "web")).diagnose(),
        "pod-affinity blocked", {"hub/r", "Then it fits"}));
    EXPECT_TRUE(says(
        Cluster(node).running("r", "a", "{}", podRule("podAntiAffinity", "web")).pending("p", "{}", isWeb).diagnose(),
        "pod-affinity blocked", {"anti-affinity of hub/r", "Then it fits"}));
}

TEST(TopologySpread, GivesTheSkew) {
    EXPECT_TRUE(says(
        Cluster()
            .node("a", "g")
            .node("b", "g", "{metadata: {labels: {topology.kubernetes.io/zone: b}}}")
            .running("r", "a", "{}", isWeb)
            .running("big", "b", "{cpu: 4}")
            .pending("p", "{cpu: 1}",
                     "{metadata: {labels: {app: web}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: "
                     "topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}]}}")
            .diagnose(),
        "topology-spread blocked", {"topology.kubernetes.io/zone to 2", "maxSkew of 1", "Then it fits on node a."}));
}

TEST(HostPort, NamesItsHolder) {
    constexpr auto port = "{spec: {hostNetwork: true, containers: [{name: c, ports: [{containerPort: 8787}]}]}}";
    EXPECT_TRUE(says(Cluster().node("a", "g").running("r", "a", "{}", port).pending("p", "{}", port).diagnose(),
                     "host-port blocked", {"8787/TCP", "hub/r", "Then it fits"}));
}

TEST(NodeUnavailable, CoversCordonsAndNodesThatAreNotReady) {
    EXPECT_TRUE(says(
        Cluster()
            .node(
                "a", "g",
                "{spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}}")
            .pending("p", "{}")
            .diagnose(),
        "node-unavailable blocked", {"cordoned", "kubectl uncordon a", "Then it fits on node a."}));
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g",
                               "{spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]}, status: "
                               "{conditions: [{type: Ready, status: Unknown}]}}")
                         .pending("p", "{}")
                         .diagnose(),
                     "node-unavailable blocked", {"NotReady"}));
}

TEST(TooLarge, NeverRoundsAMissAway) {
    const Cluster cluster = Cluster().node("a", "g").scaled("g", 1, 9).daemonSet("logs", "{memory: 1Gi, cpu: 100m}");
    EXPECT_TRUE(says(Cluster(cluster).running("r", "a", "{cpu: 4}").pending("p", "{cpu: 3901m}").diagnose(),
                     "too-large never", {"1m more", "at most 3900m cpu", "new node of g"}));
    EXPECT_TRUE(
        says(Cluster(cluster).running("r", "a", "{memory: 9Gi}").pending("p", "{memory: 16106127361}").diagnose(),
             "too-large never", {"which is 1 more", "15Gi"}));
}

TEST(TooLarge, IsUncertainWithinTheMarginOfAnEstimate) {
    const GroupHints hints{{},
                           {{.name = "g", .provider = Provider::Eks, .source = "f", .instanceTypes = {"m5.xlarge"}}}};
    EXPECT_TRUE(says(Cluster().scaled("g", 0, 9).pending("p", "{memory: 14800Mi}").diagnose(hints), "too-large unknown",
                     {"under 1.5%", "Then it fits"}));
    EXPECT_TRUE(says(Cluster().scaled("g", 0, 9).pending("p", "{memory: 16Gi}").diagnose(hints), "too-large never",
                     {"estimated"}));
    EXPECT_TRUE(says(Cluster().pool("k", "[g4dn.xlarge]").pending("p", "{memory: 14482Mi}").diagnose(),
                     "too-large never", {"1Mi more"}))
        << "Karpenter's own figure is exact";
}

TEST(TooLarge, IsNotCalledNeverWhileAnotherGroupIsUnknown) {
    const Diagnosis diagnosis =
        Cluster().node("a", "g").scaled("g", 1, 9).scaled("big", 0, 2).pending("p", "{cpu: 30}").diagnose();
    EXPECT_TRUE(says(diagnosis, "too-large unknown"));
    EXPECT_THAT(explain(diagnosis).gaps, Contains(HasSubstr("group big")));
}

TEST(TooLarge, CutsTheContainerThatAsksForMost) {
    const auto with = [](std::string_view init) {
        return Cluster()
            .node("a", "g")
            .pending("p", "{memory: 15Gi}", fmt::format("{{spec: {{initContainers: [{}]}}}}", init))
            .diagnose();
    };
    EXPECT_TRUE(says(with("{name: proxy, restartPolicy: Always, resources: {requests: {memory: 2Gi}}}"),
                     "too-large never", {"14Gi of memory for container main", "Then it fits"}));
    EXPECT_TRUE(says(with("{name: unpack, resources: {limits: {memory: 20Gi}}}"), "too-large never",
                     {"16Gi of memory for init container unpack", "Then it fits"}));
}

TEST(TooLarge, SendsAPoolsDiskToItsNodeClass) {
    EXPECT_TRUE(says(Cluster().pool("k", "[m5.large, m5.xlarge]").pending("p", "{ephemeral-storage: 90Gi}").diagnose(),
                     "too-large never", {"EC2NodeClass k", "volumeSize: 10", "new node of k"}));
}

TEST(VolumeZone, IsNotBlamedForAFullNodeInTheRightZone) {
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g")
                         .node("b", "g", "{metadata: {labels: {topology.kubernetes.io/zone: b}}}")
                         .running("r", "b", "{cpu: 4}")
                         .claim("home", "b")
                         .pending("p", "{cpu: 1}", usesHome)
                         .diagnose(),
                     "nodes-full blocked", {"Free 1 cpu on node b"}));
}

TEST(Selector, KnowsWhatAPoolMayChooseAndThatANodeIsGone) {
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g")
                         .pool("k", "[]",
                               "{spec: {template: {spec: {requirements: [{key: karpenter.sh/capacity-type, operator: "
                               "In, values: [on-demand]}]}}}}")
                         .pending("p", "{}", "{spec: {nodeSelector: {karpenter.sh/capacity-type: spot}}}")
                         .diagnose(),
                     "selector never", {"NodePool k, with karpenter.sh/capacity-type=on-demand"}));
    EXPECT_TRUE(says(
        Cluster().node("a", "g").pending("p", "{}", "{spec: {nodeSelector: {kubernetes.io/hostname: z}}}").diagnose(),
        "selector never", {"node z, which does not exist", "Then it fits"}));
}

TEST(PodSlots, CoverFullAndFreshNodes) {
    constexpr auto oneSlot = "{status: {allocatable: {pods: 1}}}";
    EXPECT_TRUE(says(Cluster().node("a", "g", oneSlot).running("r", "a", "{}").pending("p", "{}").diagnose(),
                     "pod-slots blocked", {"1 of its 1", "Then it fits on node a."}));
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g", oneSlot)
                         .running("r", "a", "{}")
                         .scaled("g", 1, 5)
                         .daemonSet("d", "{}")
                         .pending("p", "{}")
                         .diagnose(),
                     "pod-slots blocked", {"maxPods: 2", "new node of g"}));
}

TEST(Fragmented, NeedsEnoughInTotal) {
    const Cluster cluster =
        Cluster().node("a", "g").node("b", "g").running("r", "a", "{cpu: 2}").running("s", "b", "{cpu: 2500m}");
    EXPECT_TRUE(says(Cluster(cluster).pending("p", "{cpu: 3}").diagnose(), "fragmented blocked",
                     {"3500m cpu free in all", "Free 1 cpu on node a", "Then it fits"}));
    EXPECT_TRUE(says(Cluster(cluster).pending("p", "{cpu: 4}").diagnose(), "nodes-full blocked"));
}

TEST(NodesFull, IsWaitingDuringAPreemption) {
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g")
                         .running("r", "a", "{cpu: 4}")
                         .pending("p", "{cpu: 1}", "{status: {nominatedNodeName: a}}")
                         .diagnose(),
                     "nodes-full waiting", {"preempting"}));
}

TEST(VolumeZone, DoesNotApplyWhereTheGroupCanGrowInThatZone) {
    Cluster cluster = Cluster().node("a", "g").claim("home", "b").pending("p", "{cpu: 1}", usesHome).scaled("g", 2, 2);
    EXPECT_TRUE(says(cluster.diagnose(), "volume-zone never", {"zone=b", "only in a"}));
    EXPECT_TRUE(says(cluster.node("b", "g", "{metadata: {labels: {topology.kubernetes.io/zone: b}}}")
                         .running("r", "b", "{cpu: 4}")
                         .diagnose(),
                     "group-at-max blocked"));
}

TEST(VolumeUnbound, QuotesTheProvisioner) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .pending("p", "{}", usesHome)
                                .add("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, "
                                     "provisioner: ebs.csi.aws.com}");
    EXPECT_TRUE(says(Cluster(cluster).claim("other", "a").diagnose(), "volume-unbound blocked",
                     {"home", "does not exist", "Then it fits"}));
    EXPECT_TRUE(says(Cluster(cluster)
                         .claim("home", "a", "{spec: {volumeName: null, storageClassName: fast}, status: null}")
                         .diagnose(),
                     "volume-unbound blocked", {"class fast does not exist"}));
    EXPECT_TRUE(says(Cluster(cluster)
                         .claim("home", "a", "{spec: {volumeName: null, storageClassName: gp3}, status: null}")
                         .event("PersistentVolumeClaim", "home", "ProvisioningFailed", "UnauthorizedOperation")
                         .diagnose(),
                     "volume-unbound blocked", {"gp3", "UnauthorizedOperation"}));
}

TEST(VolumeLimit, CountsAttachedVolumes) {
    EXPECT_TRUE(
        says(Cluster()
                 .node("a", "g")
                 .claim("home", "a")
                 .claim("other", "a")
                 .pending("p", "{}", usesHome)
                 .running("r", "a", "{}", "{spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: other}}]}}")
                 .add("{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a}, spec: {drivers: [{name: "
                      "ebs.csi.aws.com, allocatable: {count: 1}}]}}")
                 .diagnose(),
             "volume-limit blocked", {"2 volumes of ebs.csi.aws.com", "allows 1", "Then it fits"}));
}

TEST(Quota, IsFoundThoughNoPodIsPending) {
    Cluster cluster = Cluster().node("a", "g").event(
        "ReplicaSet", "web-5d", "FailedCreate",
        R"(Error creating: pods "web-5d-x" is forbidden: exceeded quota: team, requested: requests.cpu=2,pods=1, used: requests.cpu=9,pods=3, limited: requests.cpu=10,pods=9)");
    EXPECT_TRUE(says(cluster.diagnose(), "quota blocked",
                     {"ReplicaSet web-5d", "hub/team", "2 more requests.cpu with 9 of 10 used", "requests.cpu: 11"}));
    EXPECT_THAT(cluster
                    .add("{kind: ResourceQuota, metadata: {name: team, namespace: hub}, status: {hard: {requests.cpu: "
                         "10}, used: {requests.cpu: 4}}}")
                    .analyse()
                    .pendingPods,
                IsEmpty());
}

TEST(Gated, NamesTheGate) {
    EXPECT_TRUE(says(Cluster()
                         .node("a", "g")
                         .pending("p", "{}", "{spec: {schedulingGates: [{name: kueue.x-k8s.io/admission}]}}")
                         .diagnose(),
                     "gated blocked", {"kueue.x-k8s.io/admission", "Then it fits"}));
}

TEST(SchedulerMissing, IsNotSaidOfAPodThatWasJustCreated) {
    EXPECT_TRUE(says(Cluster().node("a", "g").pending("p", "{}", "{status: {conditions: null}}").diagnose(),
                     "scheduler-missing blocked", {"default-scheduler"}));
    EXPECT_TRUE(says(
        Cluster()
            .node("a", "g")
            .pending("p", "{}", "{metadata: {creationTimestamp: '2026-03-02T11:59:58Z'}, status: {conditions: null}}")
            .diagnose(),
        "starting waiting"));
}

TEST(PlacedPod, IsPullingFailingOrStarting) {
    const auto placed = [](std::string_view statuses) {
        return Cluster().node("a", "g").pending(
            "p", "{}",
            fmt::format("{{spec: {{nodeName: a}}, status: {{conditions: null, containerStatuses: {}}}}}", statuses));
    };
    EXPECT_TRUE(says(placed("[{name: main, state: {waiting: {reason: ImagePullBackOff}}}]")
                         .event("Pod", "p", "Failed", "Failed to pull image: manifest unknown")
                         .diagnose(),
                     "image-pull blocked", {"example.org/app:1", "manifest unknown"}));
    EXPECT_TRUE(says(placed("[]").event("Pod", "p", "Pulling", "Pulling image \"big:1\"", "{type: Normal}").diagnose(),
                     "starting waiting", {"pulling image \"big:1\""}));
    EXPECT_TRUE(says(placed("[]").event("Pod", "p", "FailedMount", "secret \"tls\" not found").diagnose(),
                     "starting blocked", {"FailedMount", "tls"}));
    EXPECT_TRUE(says(
        placed("[{name: main, state: {waiting: {reason: CreateContainerConfigError, message: no key}}}]").diagnose(),
        "starting blocked", {"CreateContainerConfigError"}));
}

TEST(Unknown, SaysWhatCouldNotBeSeen) {
    EXPECT_TRUE(says(Cluster().pending("p", "{}").forbid("nodes").diagnose(), "unknown unknown",
                     {"forbidden to list nodes", "\"refused\" on 1 node"}));
    EXPECT_TRUE(says(Cluster().node("a", "g").pending("p", "{}").diagnose(), "unknown unknown", {"fits node a now"}));
    EXPECT_TRUE(
        says(Cluster().node("a", "g").pending("p", "{cpu: 9}").forbid("configmaps").diagnose(), "too-large unknown"));
    EXPECT_THAT(explain(Cluster().node("a", "g").pending("p", "{cpu: 9}").diagnose()).gaps,
                Contains(HasSubstr("The dump has no autoscaler status")));
}

} // namespace
} // namespace headroom::test

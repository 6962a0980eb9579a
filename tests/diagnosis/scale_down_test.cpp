#include "diagnosis/objects.h"
#include "diagnosis/scale_down.h"

// All of these are about node a.
namespace headroom::test {
namespace {

using Blocks = Blocker::Type;

constexpr auto owned =
    "{metadata: {labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: r, controller: true}]}}";

ScaleDownStatus statusOf(const Cluster& cluster) {
    const Analysis analysis = cluster.analyse();
    return whyStillUp(analysis.model, *analysis.model.groupOf("a"), *analysis.model.index().nodeInfo("a"));
}

auto blocker(Blocks type, const std::string& path, const Strings& names = {}) {
    return FieldsAre(type, testing::Optional(testing::Property(&ObjectRef::path, path)), names, _, _, _);
}

Relocation relocationOf(const Cluster& cluster, decltype(relocateForDrain) relocate) {
    const Analysis analysis = cluster.analyse();
    const NodeInfo& nodeInfo = *analysis.model.index().nodeInfo("a");
    return relocate(analysis.model, nodeInfo, nodeInfo.pods);
}

auto leaves(const Strings& stranded, const Strings& onNewNodes = {}, const Strings& unjudged = {}) {
    return FieldsAre(_, stranded, onNewNodes, _, _, unjudged);
}

TEST(WhyStillUp, ListsWhatBlocksTheClusterAutoscaler) {
    const Cluster cluster = Cluster().node("a", "g").scaled("g", 1, 5);
    EXPECT_THAT(statusOf(cluster), FieldsAre(ScaleDownStatus::State::Removable, GroupRef{"g"}, IsEmpty(), _, ""));
    EXPECT_THAT(statusOf(Cluster(cluster).running("web", "a", "{}", owned)).blockers,
                ElementsAre(blocker(Blocks::NoRoomElsewhere, "hub/web")));
    const ScaleDownStatus status =
        statusOf(Cluster(cluster)
                     .running("jupyter", "a", "{cpu: 2}")
                     .running("web", "a", "{}", owned)
                     .running("kept", "a", "{}",
                              "{metadata: {annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'}}}")
                     .add("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b, namespace: hub}, "
                          "spec: {selector: {matchLabels: {app: web}}}}"));
    EXPECT_THAT(status.blockers,
                ElementsAre(blocker(Blocks::Utilised, "a"), blocker(Blocks::NoController, "hub/jupyter"),
                            blocker(Blocks::Annotation, "hub/kept",
                                    {"cluster-autoscaler.kubernetes.io/safe-to-evict", "false"}),
                            blocker(Blocks::Budget, "hub/b", {"web"})));
    EXPECT_THAT(status.blockers.at(0).shares, ElementsAre(testing::Pair("cpu", 0.5)));
}

std::vector<Blocks> blockersOf(const Cluster& cluster) {
    std::vector<Blocks> types;
    std::ranges::transform(statusOf(cluster).blockers, std::back_inserter(types), &Blocker::type);
    return types;
}

TEST(WhyStillUp, FollowsTheAutoscalersRulesForPods) {
    const auto with = [](std::string_view requests, const std::string& patch, std::string_view flags = "[]") {
        return blockersOf(Cluster()
                              .node("a", "g")
                              .node("b", "g")
                              .scaled("g", 2, 5)
                              .add(deployment("cluster-autoscaler", 1, flags))
                              .running("p", "a", requests, merged(owned, patch)));
    };
    const auto ownedBy = [](const std::string& kind) {
        return "{metadata: {ownerReferences: [{name: r, controller: true, kind: " + kind + "}]}}";
    };
    EXPECT_THAT(with("{}", ownedBy("RayCluster")), ElementsAre(Blocks::CustomController));
    EXPECT_THAT(with("{}", ownedBy("RayCluster"), "[--skip-nodes-with-custom-controller-pods=false]"), IsEmpty());
    EXPECT_THAT(with("{}", "{metadata: {namespace: kube-system, creationTimestamp: '2026-03-02T11:30:00Z'}}"),
                ElementsAre(Blocks::SystemPod));
    EXPECT_THAT(with("{}", "{metadata: {namespace: kube-system, creationTimestamp: '2026-03-02T10:30:00Z'}}"),
                IsEmpty());
    EXPECT_THAT(with("{cpu: 3}", "{metadata: {ownerReferences: []}, spec: {priority: -11}}"), IsEmpty());
    EXPECT_THAT(with("{cpu: 3}", ownedBy("DaemonSet")), ElementsAre(Blocks::Utilised));
    EXPECT_THAT(with("{cpu: 3}", ownedBy("DaemonSet"), "[--ignore-daemonsets-utilization]"), IsEmpty());
}

TEST(WhyStillUp, KarpentersBudgetsAndDurationsHoldOnlyForATime) {
    const auto with = [](const std::string& budget, const std::string& duration) {
        return blockersOf(Cluster()
                              .pool("k", "[m5.xlarge]", "{spec: {disruption: {budgets: [" + budget + "]}}}")
                              .node("a", "", "{metadata: {labels: {karpenter.sh/nodepool: k}}}")
                              .running("p", "a", "{}",
                                       "{metadata: {creationTimestamp: '2026-03-02T11:00:00Z', annotations: "
                                       "{karpenter.sh/do-not-disrupt: " +
                                           duration + "}}}"));
    };
    // It is noon on a Monday.
    EXPECT_THAT(with("{nodes: '0', schedule: '0 9 * * mon-fri', duration: 8h}", "30m"),
                ElementsAre(Blocks::DisruptionPaused));
    EXPECT_THAT(with("{nodes: '0', schedule: '0 9 * * sat,sun', duration: 8h}", "1h30m"),
                ElementsAre(Blocks::Annotation));
    EXPECT_THAT(with("{nodes: '0', schedule: '@daily', duration: 11h59m}", "soon"), IsEmpty());
    EXPECT_THAT(with("{nodes: '0', schedule: '*/25 11 2 mar 5', duration: 11m}", "30m"),
                ElementsAre(Blocks::DisruptionPaused));
    EXPECT_THAT(with("{nodes: '0', reasons: [Underutilized]}", "30m"), ElementsAre(Blocks::DisruptionPaused));
    EXPECT_THAT(with("{nodes: '0', reasons: [Drifted, Empty]}", "30m"), IsEmpty());
}

TEST(WhyStillUp, FollowsKarpentersOwnRules) {
    EXPECT_THAT(
        statusOf(Cluster()
                     .pool("k", "[m5.xlarge]")
                     .node("a", "", "{metadata: {labels: {karpenter.sh/nodepool: k}}}")
                     .running("bare", "a", "{}")
                     .running("kept", "a", "{}", "{metadata: {annotations: {karpenter.sh/do-not-disrupt: 'true'}}}"))
            .blockers,
        ElementsAre(blocker(Blocks::Annotation, "hub/kept", {"karpenter.sh/do-not-disrupt", "true"})));
}

TEST(WhyStillUp, HoldsEachZoneToItsMinimum) {
    EXPECT_THAT(statusOf(regionalPool({{1, 5}, {3, 5}, {1, 5}}, 1)).blockers,
                ElementsAre(FieldsAre(Blocks::AtMinimum, _, Strings{"a"}, 1, _, _)));
    EXPECT_THAT(blockersOf(regionalPool({{3, 5}, {1, 5}, {1, 5}}, 1)), IsEmpty());
}

TEST(WhyStillUp, NeedsKarpenterToRunAndItsPoolToBeSeen) {
    const Cluster node = Cluster().node("a", "", "{metadata: {labels: {karpenter.sh/nodepool: k}}}");
    EXPECT_THAT(blockersOf(Cluster(node).pool("k", "[m5.xlarge]").add(deployment("karpenter", 0, "[]"))),
                ElementsAre(Blocks::AutoscalerDown));
    EXPECT_THAT(statusOf(Cluster(node).running("p", "a", "{}", owned).add(deployment("cluster-autoscaler", 0, "[]"))),
                FieldsAre(ScaleDownStatus::State::NoAutoscaler, _, IsEmpty(), _, Not(IsEmpty())));
}

TEST(Relocation, TakesTheRoomOfPodsThatGiveWay) {
    const auto beside = [](std::string_view patch, std::string_view own = "{}") {
        return Cluster()
            .node("a", "g")
            .node("b", "g")
            .running("p", "a", "{cpu: 1}", own)
            .running("r", "b", "{cpu: 4}", patch);
    };
    EXPECT_THAT(relocationOf(beside("{spec: {priority: -11}}"), relocateForRemoval), leaves({}));
    EXPECT_THAT(relocationOf(beside(asPlaceholder), relocateForRemoval), leaves({"hub/p"}));
    EXPECT_THAT(relocationOf(beside(asPlaceholder), relocateForDrain), leaves({}));
    EXPECT_THAT(relocationOf(beside(asPlaceholder, "{spec: {preemptionPolicy: Never}}"), relocateForDrain),
                leaves({"hub/p"}));
    EXPECT_THAT(relocationOf(beside("{spec: {priority: -1}}"), relocateForDrain), leaves({"hub/p"}));
}

TEST(Relocation, IsNotJudgedWhereOnlyAnUnknownGroupMayGrow) {
    const Cluster cluster = Cluster().node("a", "g").scaled("g", 1, 1).running("p", "a", "{cpu: 1}");
    EXPECT_THAT(relocationOf(Cluster(cluster).scaled("x", 0, 5), relocateForDrain), leaves({}, {}, {"hub/p"}));
    EXPECT_THAT(relocationOf(Cluster(cluster).scaled("x", 0, 0), relocateForDrain), leaves({"hub/p"}));
}

TEST(Relocation, PacksANodesPodsTogether) {
    const auto beside = [](std::string_view used, int max) {
        return Cluster()
            .node("a", "g")
            .node("b", "g")
            .scaled("g", 2, max)
            .running("p", "a", "{cpu: 1}")
            .running("q", "a", "{cpu: 1}")
            .running("r", "b", used);
    };
    const Shortage lack{"cpu", "2"_q, "1500m"_q};
    for (const auto relocate : {relocateForRemoval, relocateForDrain}) {
        EXPECT_THAT(relocationOf(beside("{cpu: 2}", 3), relocate),
                    FieldsAre(2, IsEmpty(), IsEmpty(), IsEmpty(), std::nullopt, IsEmpty()));
        EXPECT_THAT(relocationOf(beside("{cpu: 2500m}", 2), relocate),
                    FieldsAre(2, Strings{"hub/q"}, IsEmpty(), IsEmpty(), lack, IsEmpty()));
    }
    EXPECT_THAT(relocationOf(beside("{cpu: 2500m}", 3), relocateForRemoval), leaves({"hub/q"}));
    EXPECT_THAT(relocationOf(beside("{cpu: 2500m}", 3), relocateForDrain),
                FieldsAre(2, IsEmpty(), Strings{"hub/q"}, ElementsAre(GroupRef{"g"}), lack, IsEmpty()));
}

TEST(Relocation, PlacesTheLargestFirst) {
    EXPECT_THAT(relocationOf(Cluster()
                                 .node("a", "g")
                                 .node("b", "g")
                                 .node("c", "g")
                                 .running("r", "b", "{cpu: 1}")
                                 .running("s", "c", "{cpu: 3}")
                                 .running("p", "a", "{cpu: 1}")
                                 .running("q", "a", "{cpu: 3}"),
                             relocateForRemoval),
                leaves({}));
}

TEST(Relocation, DoesNotHoldAPodsOldPlaceAgainstIt) {
    const Cluster nodes = Cluster().node("a", "g").node("b", "g");
    for (const auto relocate : {relocateForRemoval, relocateForDrain}) {
        EXPECT_THAT(relocationOf(Cluster(nodes).running("p", "a", "{}", apartBy(label::zone)), relocate), leaves({}));
        EXPECT_THAT(relocationOf(Cluster(nodes)
                                     .claim("home", "a", "{spec: {accessModes: [ReadWriteOncePod]}}")
                                     .running("p", "a", "{}", mounting("home")),
                                 relocate),
                    leaves({}));
        EXPECT_THAT(relocationOf(Cluster(nodes)
                                     .running("p", "a", "{}", apartBy(label::hostname))
                                     .running("q", "b", "{}", apartBy(label::hostname)),
                                 relocate),
                    leaves({"hub/p"}));
    }
}

TEST(Relocation, KeepsAPodInItsVolumesZone) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .node("b", "g", inZoneB)
                                .scaled("g", 2, 3)
                                .claim("home", "a")
                                .running("p", "a", "{}", mounting("home"));
    EXPECT_THAT(relocationOf(cluster, relocateForRemoval), leaves({"hub/p"}));
    EXPECT_THAT(relocationOf(cluster, relocateForDrain), leaves({}, {"hub/p"}));
}

TEST(Relocation, SpreadsOverADrainedNodeButNotARemovedOne) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .node("b", "g")
                                .running("p", "a", "{}", spreadOver(label::hostname))
                                .running("q", "b", "{}", spreadOver(label::hostname));
    EXPECT_THAT(relocationOf(cluster, relocateForRemoval), leaves({}));
    EXPECT_THAT(relocationOf(cluster, relocateForDrain), leaves({"hub/p"}));
}

} // namespace
} // namespace headroom::test

#include "actions/fix_request.h"
#include "actions/plan.h"
#include "diagnosis/objects.h"

#include <fmt/format.h>

// Pending pods, counted together. A node has 4 cpu.
namespace headroom::test {
namespace {

constexpr auto oneComing = "{health: {cloudProviderTarget: 2}, scaleUp: {status: InProgress}}";

/// Adds so many hub users of 2 cpu, each with a volume in this zone.
Cluster withUsers(Cluster cluster, int count, const std::string& zone) {
    for (int index = 0; index < count; ++index) {
        const std::string user = zone + std::to_string(index);
        cluster = withPods(cluster.claim(user, zone), "jupyter-" + user, 1, "{cpu: 2}",
                           merged(mounting(user), "{metadata: {labels: {hub.jupyter.org/username: " + user + "}}}"));
    }
    return cluster;
}

using Rows = std::vector<std::pair<std::size_t, std::string_view>>;

/// Expects rows of so many pods with these causes, and gives their diagnoses.
std::vector<Diagnosis> expectRows(const Cluster& cluster, const Rows& wanted,
                                  std::source_location place = std::source_location::current()) {
    const testing::ScopedTrace trace(place.file_name(), static_cast<int>(place.line()), "rows");
    const Analysis analysis = cluster.analyse();
    Rows rows;
    std::vector<Diagnosis> diagnoses;
    std::string words;
    for (const PendingPods& row : analysis.pendingPods) {
        rows.emplace_back(row.pods.size(), causeCode(row.diagnosis.cause()));
        diagnoses.push_back(row.diagnosis);
        words += explain(row.diagnosis).summary + " " + explain(row.diagnosis).fix.sentences() + "\n";
    }
    EXPECT_EQ(rows, wanted) << words;
    return diagnoses;
}

/// A GKE pool whose nodes are full, and whose maximum is 2 in each zone. Zone a has 2 nodes, and zone b has 1.
Cluster zonalPool() {
    Cluster cluster;
    for (const auto& [zone, size] : {std::pair("a", 2), std::pair("b", 1)}) {
        for (int index = 0; index < size; ++index) {
            const std::string name = fmt::format("gke-c-g-1a2b3c4d-{}00{}", zone, index);
            cluster
                .node(name, "",
                      fmt::format("{{metadata: {{labels: {{cloud.google.com/gke-nodepool: g, {}: {}}}}}}}", label::zone,
                                  zone))
                .running(name, name, "{cpu: 4}");
        }
        cluster.scaled(
            "", size, 2,
            fmt::format(
                "{{name: "
                "'https://www.googleapis.com/compute/v1/projects/p/zones/{}/instanceGroups/gke-c-g-1a2b3c4d-grp'}}",
                zone));
    }
    return cluster;
}

TEST(Together, TwoProfilesShareOneMaximum) {
    const Cluster cluster = withPods(withPods(oneFullNode(1), "large", 4, "{cpu: 2}"), "small", 4, "{cpu: 1}");
    for (const Diagnosis& each : expectRows(cluster, {{4, "group-at-max"}, {4, "group-at-max"}})) {
        Expect(each)
            .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.backlog.pods == 8 && it.backlog.nodes == 3))
            .advises(fix::SetBounds{"g", 4});
    }
    const Cluster oneSpare = withPods(withPods(oneFullNode(2), "p", 1, "{cpu: 3}"), "q", 1, "{cpu: 2500m}");
    Expect(expectRows(oneSpare, {{1, "group-at-max"}, {1, "scaling-up"}}).at(0)).advises(fix::SetBounds{"g", 3});
}

TEST(Together, VolumesInSeveralZonesShareARowButNoNode) {
    const Cluster zones = Cluster()
                              .node("a", "g")
                              .node("b", "g", inZoneB)
                              .running("r", "a", "{cpu: 4}")
                              .running("s", "b", "{cpu: 4}")
                              .scaled("g", 2, 2);
    const Cluster cluster = withUsers(withUsers(zones, 3, "a"), 1, "b");
    Expect(expectRows(cluster, {{4, "group-at-max"}}).at(0)).advises(fix::SetBounds{"g", 5});

    const auto rows = expectRows(withUsers(cluster, 3, "c"), {{3, "volume-zone"}, {4, "group-at-max"}});
    Expect(rows.at(1)).advises(fix::SetBounds{"g", 5});
}

TEST(Together, AZonalMaximumIsRaisedForTheFullestZone) {
    const auto rows =
        expectRows(withUsers(withUsers(zonalPool(), 6, "a"), 2, "b"), {{6, "group-at-max"}, {2, "scaling-up"}});
    Expect(rows.at(0))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.zones == Strings{"a"} && it.backlog.nodes == 3))
        .advises(fix::SetBounds{"g", 10, 2});
    // Each zone needs a third node.
    Expect(withUsers(withUsers(zonalPool(), 2, "a"), 4, "b").diagnose()).advises(fix::SetBounds{"g", 6, 2});
}

TEST(Together, PlaceholdersDoNotInflateTheUsersCount) {
    const auto rows = expectRows(withPods(withUsers(oneFullNode(1), 2, "a"), "spare", 4, "{cpu: 2}", asPlaceholder),
                                 {{2, "group-at-max"}, {4, "group-at-max"}});
    Expect(rows.at(0)).advises(fix::SetBounds{"g", 2});
    Expect(rows.at(1)).advises(fix::SetBounds{"g", 4});
    // Users get the last node, although the placeholders have waited longer.
    expectRows(withUsers(oneFullNode(2).pending("spare", "{cpu: 2}", asPlaceholder), 2, "a"),
               {{2, "scaling-up"}, {1, "group-at-max"}});
}

TEST(Together, AGroupBelowItsMaximumMayNotHoldAll) {
    Expect(expectRows(withUsers(oneFullNode(3), 7, "a"), {{3, "group-at-max"}, {4, "scaling-up"}}).at(0))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(!it.isReached && it.max == 3 && it.backlog.pods == 3))
        .advises(fix::SetBounds{"g", 5})
        .thenGrows("g");
    expectRows(withUsers(oneFullNode(3), 4, "a"), {{4, "scaling-up"}});
    Expect(expectRows(withUsers(oneFullNode(3, oneComing), 5, "a"), {{1, "group-at-max"}, {4, "scaling-up"}}).at(0))
        .advises(fix::SetBounds{"g", 4});
}

TEST(Together, PodsOverflowIntoAnotherGroup) {
    const Cluster two = oneFullNode(2).node("b", "h").running("s", "b", "{cpu: 4}").scaled("h", 1, 2);
    Expect(expectRows(withPods(two, "p", 5, "{cpu: 2}"), {{1, "group-at-max"}, {4, "scaling-up"}}).at(0))
        .advises<fix::SetBounds>(WITH(it.max == 3));
}

TEST(Together, ExistingNodesTakeOnlySome) {
    Cluster cluster = withUsers(Cluster().node("a", "g"), 5, "a");
    Expect(expectRows(cluster, {{3, "nodes-full"}, {2, "starting"}}).at(0)).admits(gap::AfterOthers());
    Expect(expectRows(cluster.scaled("g", 1, 1), {{3, "group-at-max"}, {2, "starting"}}).at(0))
        .advises(fix::SetBounds{"g", 3});
}

TEST(Together, PodsThatKeepApartNeedANodeEach) {
    for (const std::string& rule : {apartBy(label::hostname), spreadOver(label::hostname), std::string(onPort)}) {
        SCOPED_TRACE(rule);
        const Cluster cordoned = Cluster().node("a", "g", "{status: {allocatable: {pods: 1}}}").running("r", "a", "{}");
        Expect(
            expectRows(withPods(Cluster(cordoned).scaled("g", 1, 1), "p", 3, "{}", rule), {{3, "group-at-max"}}).at(0))
            .advises(fix::SetBounds{"g", 4});
    }
}

TEST(Together, AnAttachLimitDecidesHowManyNodesAreNeeded) {
    Expect(expectRows(withUsers(oneFullNode(1).add(csiNode("a", 1)), 3, "a"), {{3, "group-at-max"}}).at(0))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.backlog.perNode == 1))
        .advises(fix::SetBounds{"g", 4});
    Expect(expectRows(withUsers(Cluster().node("a", "g").add(csiNode("a", 1)), 2, "a"),
                      {{1, "volume-limit"}, {1, "starting"}})
               .at(0))
        .finds<evidence::AttachLimit>(Outlook::Blocked, WITH(it.needed == 2 && it.limit == 1));
}

TEST(Together, OnePodGetsAnExclusiveClaim) {
    const Cluster cluster = Cluster().node("a", "g").claim("home", "a", "{spec: {accessModes: [ReadWriteOncePod]}}");
    Expect(expectRows(withPods(cluster, "p", 3, "{}", mounting("home")), {{2, "volume-limit"}, {1, "starting"}}).at(0))
        .finds<evidence::ClaimInUse>(Outlook::Blocked, WITH(it.otherPod == "hub/p0"));
    // The users behind the one who cannot have it are not held up.
    Cluster mixed = withPods(cluster, "p", 2, "{}", mounting("home"))
                        .claim("own", "a", "{spec: {accessModes: [ReadWriteOncePod]}}");
    expectRows(withPods(mixed, "q", 1, "{}", mounting("own")), {{1, "volume-limit"}, {2, "starting"}});
}

TEST(Together, EachLocalVolumeServesOneClaim) {
    Cluster cluster = Cluster().node("a", "g").node("b", "g").add(
        "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: "
        "kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}");
    for (const std::string volume : {"a1", "a2", "b1"}) {
        cluster.add(fmt::format("{{kind: PersistentVolume, metadata: {{name: {}}}, status: {{phase: Available}}, spec: "
                                "{{storageClassName: local, "
                                "nodeAffinity: {{required: {{nodeSelectorTerms: [{{matchExpressions: [{{key: {}, "
                                "operator: In, values: [{}]}}]}}]}}}}}}}}",
                                volume, label::hostname, volume[0]));
    }
    for (const std::string user : {"u", "v", "w", "x", "y"}) {
        cluster.add("{kind: PersistentVolumeClaim, spec: {storageClassName: local}, metadata: {namespace: hub, name: " +
                    user + "}}");
        cluster = withPods(cluster, user, 1, "{}", mounting(user));
    }
    Expect(expectRows(cluster, {{2, "volume-unbound"}, {3, "starting"}}).at(0))
        .finds<evidence::ClaimUnusable>(Outlook::Blocked, WITH(it.fault == Fault::NoFreeVolume));
}

TEST(Together, APoolsLimitCountsClaimsOnTheirWayOnce) {
    const Cluster pool = Cluster()
                             .pool("k", "[m5.xlarge]", "{spec: {limits: {cpu: 12}}, status: {resources: {cpu: 4}}}")
                             .add(merged(nodeClaim("11:59:20", "[{type: Initialized, status: Unknown}]"),
                                         "{status: {allocatable: {cpu: 3920m, pods: 58}}}"));
    Expect(expectRows(withPods(pool, "p", 5, "{cpu: 3}"), {{2, "pool-limit"}, {3, "scaling-up"}}).at(0))
        .finds<evidence::AtPoolLimit>(Outlook::Blocked, WITH(!it.isReached && it.used == "12"_q))
        .advises(fix::SetLimits{"k", amountsOf("{cpu: 20}")})
        .thenGrows("k");
}

TEST(Together, TheClustersLimitCountsNodesOnTheirWay) {
    for (const char* status : {"{}", oneComing}) {
        const Cluster capped =
            oneFullNode(9, status).add(deployment("cluster-autoscaler", 1, "['--max-nodes-total=3']"));
        Expect(expectRows(withPods(capped, "p", 7, "{cpu: 2}"), {{3, "cluster-limit"}, {4, "scaling-up"}}).at(0))
            .finds<evidence::AtClusterLimit>(Outlook::Blocked, WITH(!it.isReached && it.used == "3"_q))
            .advises(fix::RaiseClusterLimit{"--max-nodes-total"})
            .thenGrows("g");
    }
}

TEST(Together, NodesOfAnUnknownSizeAreNotCounted) {
    const Cluster cluster = withPods(Cluster().node("a", "g").scaled("x", 0, 0), "p", 5, "{cpu: 2}",
                                     "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: x}}}");
    Expect(expectRows(cluster, {{5, "group-at-max"}}).at(0))
        .finds<evidence::AtMaxSize>(Outlook::Blocked, WITH(it.backlog.pods == 5 && !it.backlog.nodes))
        .advises(fix::SetBounds{"x", 1});
}

TEST(CordonedNode, IsNeededOnlyWhereItsGroupCannotGrow) {
    constexpr auto selects = "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: g}}}";
    const auto drained = [](int max) {
        return Cluster().node("a", "g", "{spec: {unschedulable: true}}").scaled("g", 1, max);
    };
    Expect(withPods(drained(2), "p", 1, "{cpu: 2}", selects).diagnose()).finds<evidence::CanGrow>(Outlook::Waiting);
    Expect(drained(2).pending("p", "{cpu: 2}", selects).diagnose()).finds<evidence::NoScaleUp>(Outlook::Unknown);
    Expect(drained(1).pending("p", "{cpu: 2}", selects).diagnose())
        .finds<evidence::NodeUnavailable>(Outlook::Blocked)
        .advises(fix::Uncordon{"a"});
    Expect(Cluster()
               .pool("k", "[m5.xlarge]")
               .node("a", "", "{spec: {unschedulable: true}, metadata: {labels: {karpenter.sh/nodepool: k}}}")
               .pending("p", "{cpu: 2}")
               .diagnose())
        .finds<evidence::NoScaleUp>(Outlook::Unknown);
    expectRows(withPods(drained(2), "p", 3, "{cpu: 2}", selects), {{1, "node-unavailable"}, {2, "scaling-up"}});
}

std::vector<Note> previewOf(const Cluster& cluster, int max) {
    ClusterClient client(credentialsOfDump());
    return makePlan({client, cluster.analyse(), {}}, BoundsRequest{.name = "g", .max = max}).value().notes;
}

auto noted(Severity severity, const std::string& words) {
    return Contains(testing::ResultOf([](const Note& note) { return std::pair(note.severity, note.text); },
                                      testing::Pair(severity, HasSubstr(words))));
}

TEST(BoundsPreview, CountsThePodsThatItFreesOrHoldsBack) {
    EXPECT_THAT(previewOf(withUsers(oneFullNode(1), 5, "a"), 4), noted(Severity::Good, "frees 5 pending"));
    EXPECT_THAT(previewOf(withUsers(oneFullNode(1), 5, "a"), 2), noted(Severity::Good, "frees 2 of the 5"));
    EXPECT_THAT(previewOf(withUsers(oneFullNode(3), 7, "a"), 4), noted(Severity::Good, "frees 2 of the 3"));
    EXPECT_THAT(previewOf(withUsers(oneFullNode(4), 5, "a"), 2), noted(Severity::Warning, "holds back 3 of the 5"));
    EXPECT_THAT(previewOf(withPods(oneFullNode(1).pending("first", "{cpu: 3}"), "p", 2, "{cpu: 2}"), 2),
                AllOf(noted(Severity::Good, "frees pending pod first"), noted(Severity::Neutral, "too few to hold 2")));
}

TEST(FixRequest, CarriesOutBoundsLimitsAndAnUncordon) {
    const auto boundsFor = [](const Fix& fix) { return std::get<BoundsRequest>(requestFor(fix).value()).encode(); };
    EXPECT_EQ(boundsFor(fix::SetBounds{"g", 4}), (BoundsRequest{.name = "g", .max = 4}.encode()));
    EXPECT_EQ(boundsFor(fix::SetBounds{"g", 7, 3}), (BoundsRequest{.name = "g", .max = 3, .isPerZone = true}.encode()));
    EXPECT_EQ(boundsFor(fix::SetLimits{"k", amountsOf("{cpu: 20, memory: 80Gi}")}),
              (BoundsRequest{.name = "k", .limits = {{"cpu", "20"_q}, {"memory", "80Gi"_q}}}.encode()));
    EXPECT_THAT(std::get<CordonRequest>(requestFor(fix::Uncordon{"a"}).value()), FieldsAre("a", false));
    EXPECT_FALSE(requestFor(fix::Wait()) || requestFor(fix::EditPod()) || requestFor(fix::AddNode{"g"}));
}

TEST(FixRequest, FreesAllThePodsThatTheFixWasFor) {
    for (const Cluster& cluster : {withUsers(oneFullNode(1), 5, "a"), withUsers(zonalPool(), 5, "a")}) {
        ClusterClient client(credentialsOfDump());
        const auto plan = makePlan({client, cluster.analyse(), {}}, requestFor(cluster.diagnose().fix).value());
        ASSERT_TRUE(plan) << errorOf(plan);
        EXPECT_THAT(plan->notes, noted(Severity::Good, "frees 5 pending"));
    }
}

} // namespace
} // namespace headroom::test

#include "diagnosis/growth_limits.h"
#include "diagnosis/objects.h"

#include <fmt/format.h>

#include <random>

namespace headroom::test {
namespace {

constexpr std::nullopt_t noSeat = std::nullopt;

/// A cluster, ready to be packed. Its nodes are numbered in the order of their names.
struct Bench {
    explicit Bench(const Cluster& cluster) : model(cluster.snapshot(), {}) {}

    const Pod& pod(std::string_view name) const { return *findRecord(model.snapshot().pods, name, "hub"); }
    PodBatch copies(std::string_view name, std::size_t count) const { return {std::vector(count, &pod(name)), {"g"}}; }
    bool admits(std::string_view name, NodeId id) const {
        return simulation.filter(simulation.placementOf(pod(name)), id).admits();
    }
    void assume(std::string_view name, NodeId id) { simulation.assume(simulation.placementOf(pod(name)), id, {}); }
    Packing packed(const std::vector<PodBatch>& batches) { return pack(simulation, batches, limits); }

    ClusterModel model;
    Simulation simulation{model.index()};
    GroupLimits limits{model, GroupLimits::Scope::Spare};
};

TEST(Simulation, LaysItsChangesOverTheIndex) {
    Bench bench(Cluster().node("a", "g").running("r", "a", "{cpu: 1}").pending("p", "{cpu: 2}"));
    bench.assume("p", 0);
    EXPECT_FALSE(bench.admits("p", 0));
    bench.simulation.evict(0, [](const Pod&) { return true; });
    EXPECT_EQ(bench.simulation.node(0).requested, amountsOf("{cpu: 2, pods: 1}")) << "the newcomer stays";
    EXPECT_EQ(bench.model.index().nodeInfos()[0].requested, amountsOf("{cpu: 1, pods: 1}"));
}

TEST(Simulation, KeepsNeighbourRulesCurrent) {
    Bench bench(Cluster()
                    .node("a", "g")
                    .node("b", "g")
                    .running("r", "a", "{}", apartBy(label::hostname))
                    .pending("p", "{}", apartBy(label::hostname))
                    .pending("plain", "{}", "{metadata: {labels: {app: web}}}"));
    const Placement following = bench.simulation.placementOf(bench.pod("p"), bench.pod("p"));
    EXPECT_TRUE(!bench.admits("p", 0) && bench.admits("p", 1));
    bench.assume("p", 1);
    EXPECT_FALSE(bench.simulation.filter(following, 1).admits() || bench.admits("plain", 1));
    bench.simulation.evict(0, [](const Pod&) { return true; });
    EXPECT_TRUE(bench.admits("p", 0));

    const NodeInfo& fresh = bench.model.group("g")->fresh.at(0);
    bench.assume("p", bench.simulation.addNode(fresh, {}));
    EXPECT_TRUE(bench.admits("p", bench.simulation.addNode(fresh, {}))) << "each new node has a hostname of its own";
}

TEST(Pack, FillsNodesBeforeItAddsOneAndStopsAtTheLimit) {
    Bench bench(Cluster().node("a", "g").node("b", "g").scaled("g", 2, 3).pending("p", "{cpu: 2}"));
    bench.simulation.cordon(0);
    EXPECT_EQ(bench.packed({{}, bench.copies("p", 5)}), (Packing{{}, {1, 1, 2, 2, noSeat}}));
    EXPECT_THAT(bench.limits.sources.at(0).added, ElementsAre(2));
}

TEST(Pack, GoesByPriorityAndThenByOrder) {
    Bench bench(Cluster()
                    .node("a", "g")
                    .scaled("g", 1, 1)
                    .pending("p", "{cpu: 2}")
                    .pending("q", "{cpu: 2}")
                    .pending("high", "{cpu: 2}", "{spec: {priority: 1}}"));
    EXPECT_EQ(bench.packed({bench.copies("p", 1), bench.copies("q", 1), bench.copies("high", 1)}),
              (Packing{{0}, {noSeat}, {0}}));
}

TEST(Pack, TriesAPodAgainOnceThePodThatItSeeksIsPlaced) {
    Bench bench(Cluster()
                    .node("a", "g")
                    .scaled("g", 1, 1)
                    .pending("p", "{}", podRule("podAffinity", "db"))
                    .pending("db", "{}", "{metadata: {labels: {app: db}}}"));
    EXPECT_EQ(bench.packed({bench.copies("p", 1), bench.copies("db", 1)}), (Packing{{0}, {0}}));
}

TEST(PodsPerNode, IsSetByTheTightestRule) {
    const auto count = [](std::string_view requests, std::string_view patch = "{}") {
        const Bench bench(Cluster()
                              .node("a", "g")
                              .add(csiNode("a", 3))
                              .claim("home", "a")
                              .claim("shared", "a", "{spec: {accessModes: [ReadWriteMany]}}")
                              .running("r", "a", "{cpu: 2}", apartBy(label::hostname))
                              .running("d", "a", "{cpu: 500m}",
                                       "{metadata: {ownerReferences: [{kind: DaemonSet, name: d, controller: true}]}}")
                              .pending("p", requests, patch));
        return podsPerNode(bench.model.index(), bench.pod("p"), bench.model.index().nodeInfos()[0]);
    };
    EXPECT_EQ(count("{cpu: 1}"), 3);
    EXPECT_EQ(count("{cpu: 1, memory: 6Gi}"), 2);
    EXPECT_EQ(count("{cpu: 4}"), 0);
    EXPECT_EQ(count("{}"), 109);
    EXPECT_EQ(count("{}", onPort), 1);
    EXPECT_EQ(count("{}", apartBy(label::hostname)), 1);
    EXPECT_EQ(count("{cpu: 1}", spreadOver(label::hostname)), 3);
    EXPECT_EQ(count("{}", mounting("home")), 3);
    EXPECT_EQ(count("{}", mounting("shared")), 109);
}

/// A few nodes in three zones, and three batches of pods, each with one rule.
Cluster randomCluster(std::mt19937& random) {
    const auto zone = [&] { return std::string(1, "abc"[random() % 3]); };
    const Strings rules{"{}",
                        "{metadata: {labels: {app: web}}}",
                        onPort,
                        apartBy(label::hostname),
                        apartBy(label::zone),
                        spreadOver(label::hostname),
                        spreadOver(label::zone),
                        podRule("podAffinity", "web", label::zone),
                        "",
                        ""};
    Cluster cluster;
    for (auto left = 2 + random() % 4; left > 0; --left) {
        const std::string name = fmt::format("n{}", left);
        cluster.node(name, "g", fmt::format("{{metadata: {{labels: {{{}: {}}}}}}}", label::zone, zone()));
        cluster.add(csiNode(name, static_cast<int>(1 + random() % 3)));
        const std::string requests = fmt::format("{{cpu: {}}}", random() % 4);
        cluster.running(name, name, requests, rules[random() % 4]);
    }
    for (int batch = 0; batch < 3; ++batch) {
        const std::string requests = fmt::format("{{cpu: {}m}}", 250 * (1 + random() % 6));
        const std::string& rule = rules[random() % rules.size()];
        const std::string home = zone();
        for (auto left = 1 + random() % 7; left > 0; --left) {
            const std::string name = fmt::format("p{}-{}", batch, left);
            cluster.claim(name, home).pending(name, requests, rule.empty() ? mounting(name) : rule);
        }
    }
    return cluster;
}

TEST(Pack, GivesOnlySeatsThatTheSchedulersRulesAccept) {
    std::size_t seated = 0;
    std::size_t refused = 0;
    for (unsigned seed = 0; seed < 600; ++seed) {
        std::mt19937 random(seed);
        Bench bench(randomCluster(random));
        ClusterSnapshot real = bench.model.snapshot();
        std::vector<PodBatch> batches(3);
        for (const auto& pod : real.pods) {
            if (pod->nodeName.empty()) {
                batches.at(static_cast<std::size_t>(pod->name[1] - '0')).pods.push_back(pod.get());
            }
        }
        GrowthLimits none;
        const Packing packing = pack(bench.simulation, batches, none);

        // A pod may be placed on a later try, so a seat that is refused at first gets one too.
        std::vector<std::pair<const Pod*, std::optional<NodeId>>> waiting;
        for (std::size_t batch = 0; batch < batches.size(); ++batch) {
            for (std::size_t pod = 0; pod < packing[batch].size(); ++pod) {
                waiting.emplace_back(batches[batch].pods[pod], packing[batch][pod]);
            }
        }
        const auto accepts = [&](const Pod& pod, NodeId id) {
            const ClusterIndex index(real);
            return Placement(index, pod).judge(index.nodeInfos()[id]).fit() == Fit::Yes;
        };
        const auto bind = [&](const auto& seat) {
            if (!seat.second || !accepts(*seat.first, *seat.second)) {
                return false;
            }
            Pod bound = *seat.first;
            bound.nodeName = real.nodes[*seat.second]->name;
            *std::ranges::find(real.pods, bound.name, &Pod::name) = std::make_shared<const Pod>(bound);
            return true;
        };
        for (std::size_t bound = 1; bound > 0; seated += bound) {
            bound = std::erase_if(waiting, bind);
        }
        for (const auto& [pod, seat] : waiting) {
            EXPECT_FALSE(seat) << "seed " << seed << ": " << pod->name << " has a seat that is refused";
            for (NodeId id = 0; id < real.nodes.size(); ++id) {
                EXPECT_FALSE(accepts(*pod, id)) << "seed " << seed << ": " << pod->name << " still fits node " << id;
            }
            ++refused;
        }
    }
    EXPECT_GT(std::min(seated, refused), 50U);
}

} // namespace
} // namespace headroom::test

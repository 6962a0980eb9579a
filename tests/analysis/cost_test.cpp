#include "present/usage_output.h"
#include "session/backfill.h"
#include "support/dask.h"
#include "support/expect.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

constexpr auto oneGpu = "{nvidia.com/gpu: 1}";

std::string ofUser(const std::string& name) {
    return "{metadata: {labels: {hub.jupyter.org/username: " + name + "}}}";
}

std::string ofType(const std::string& type) {
    return "{metadata: {labels: {node.kubernetes.io/instance-type: " + type + "}}}";
}

CostSummary spent(const Cluster& cluster, const UsageMetrics& use = {}, const Prices& own = {}) {
    const auto analysis = std::make_shared<const Analysis>(cluster.snapshot(), GroupHints{.prices = own});
    return *buildView({analysis, analysis->snapshot().now, {}, std::make_shared<const UsageMetrics>(use)})->costs;
}

Strings idleTitles(const CostSummary& costs) {
    Strings titles;
    std::ranges::transform(costs.idle, std::back_inserter(titles), &IdleItem::title);
    return titles;
}

} // namespace

TEST(CostSummary, APodPaysByItsLargestShareAndNoNodeIsPaidTwice) {
    Cluster cluster;
    cluster.node("n", "user").running("a", "n", "{cpu: 1, memory: 8Gi}", ofUser("a"));
    CostSummary costs = spent(cluster, {}, {.onDemand = {{"M5.XLARGE", 1}}});
    EXPECT_DOUBLE_EQ(costs.users.at(0).cost.usd, 0.5);
    EXPECT_DOUBLE_EQ(costs.total.unrequested.value().usd, 0.5);
    EXPECT_THAT(costs.priceNotes, ElementsAre("1 node at your own prices."));

    costs = spent(cluster.running("b", "n", "{cpu: 3}", ofUser("b")), {}, {.onDemand = {{"m5.xlarge", 1}}});
    EXPECT_DOUBLE_EQ(costs.users.at(0).cost.usd, 0.6);
    EXPECT_DOUBLE_EQ(costs.users.at(1).cost.usd, 0.4);
}

TEST(CostSummary, SlicesDivideTheGpusThatAreNotOfferedWhole) {
    Cluster cluster;
    cluster.gpuNode("n", "gpu", "{nvidia.com/gpu: 4, nvidia.com/mig-2g.10gb: 12}", ofType("p4d.24xlarge"))
        .running("a", "n", oneGpu, ofUser("a"))
        .running("b", "n", "{nvidia.com/mig-2g.10gb: 1}", ofUser("b"));
    const CostSummary costs = spent(cluster, {}, {.onDemand = {{"p4d.24xlarge", 24}}});
    EXPECT_DOUBLE_EQ(costs.users.at(0).cost.usd, 3);
    EXPECT_DOUBLE_EQ(costs.users.at(1).cost.usd, 1);
}

TEST(CostSummary, AMissingPriceIsNeverZero) {
    Cluster cluster;
    cluster
        .node("a", "cloud",
              "{metadata: {labels: {karpenter.sh/capacity-type: spot, topology.kubernetes.io/region: eu-west-1}}}")
        .node("b", "metal", ofType("rack"))
        .gpuNode("c", "attached", oneGpu,
                 "{metadata: {labels: {node.kubernetes.io/instance-type: n1-standard-4, "
                 "cloud.google.com/gke-accelerator: nvidia-tesla-t4}}}");
    const CostSummary costs = spent(cluster);
    EXPECT_EQ(costText(costs.total.cost), "≈ $0.19");
    EXPECT_EQ(costText(costs.groups.at(1).cost), "?");
    EXPECT_EQ(costText(costs.groups.at(2).cost), "?");
    EXPECT_THAT(costs.priceNotes, ElementsAre("1 node at AWS on-demand list prices for us-east-1, of 2026-07-20.",
                                              HasSubstr("1 spot node"), HasSubstr("eu-west-1"),
                                              HasSubstr("2 nodes (rack and n1-standard-4)")));
    EXPECT_EQ(costText(spent(Cluster().running("a", "n", "{cpu: 1}").forbid("nodes")).total.cost), "?");
}

TEST(CostSummary, ThePriceListsAreThoseOfTheCredits) {
    const CostSummary costs = spent(
        Cluster().node("a", "a").node("b", "b", ofType("n2-standard-4")).node("c", "c", ofType("Standard_D4s_v3")));
    std::string credits = contentsOf(sourcePath("NOTICE.md"));
    std::ranges::replace(credits, '\n', ' ');
    ASSERT_EQ(costs.priceLists.size(), 3);
    for (const PriceList& list : costs.priceLists) {
        EXPECT_THAT(credits, HasSubstr(list.region + " on " + list.date));
    }
}

TEST(Idle, AGpuIsListedOnlyWhereAllOfAPodsOwnAreMeasuredQuiet) {
    Cluster cluster;
    cluster.gpuNode("n", "gpu", "{nvidia.com/gpu: 4}", ofType("g4dn.12xlarge"))
        .running("a", "n", "{nvidia.com/gpu: 2}", ofUser("a"));
    const auto titles = [&](std::vector<GpuSample> gpus) {
        return idleTitles(spent(cluster, {.gpus = std::move(gpus)}));
    };
    const GpuSample quiet{.node = "n", .device = "A", .pod = "hub/a", .quietFor = 20min};
    EXPECT_THAT(titles({}), IsEmpty());
    EXPECT_THAT(titles({quiet}), IsEmpty());
    EXPECT_THAT(titles({quiet, {"n", "B", "hub/a", 0.08}}), IsEmpty());
    EXPECT_THAT(titles({{"n", "A"}, {"n", "B"}}), IsEmpty());
    EXPECT_THAT(titles({quiet, {"n", "B", "hub/a"}}), ElementsAre("GPU quiet now: hub user a"));
    EXPECT_THAT(titles({quiet, quiet}), ElementsAre("GPU idle: hub user a"));
}

TEST(Idle, AnUnlabelledGpuIsItsNodesOnlyHoldersAndASharedOneIsNobodys) {
    const Cluster whole = Cluster().gpuNode("n", "gpu", oneGpu).running("a", "n", oneGpu);
    EXPECT_THAT(idleTitles(spent(whole, {.gpus = {{"n", "A"}}})), ElementsAre("GPU quiet now: pod a"));

    const Cluster shared = Cluster().gpuNode("n", "gpu", "{nvidia.com/gpu: 4}").running("a", "n", oneGpu);
    const CostSummary costs = spent(shared, {.gpus = {{"n", "A", "hub/a", 0.01}}});
    EXPECT_THAT(costs.idle, IsEmpty());
    EXPECT_EQ(gpuLoadText(costs.namespaces.at(0)), "?");
    EXPECT_EQ(gpuLoadText(costs.groups.at(0)), "1%");
}

TEST(Idle, EmptyNodesComeCostliestFirstAndOnlyWherePodsCanBeSeen) {
    Cluster cluster;
    cluster.node("cheap", "a")
        .gpuNode("dear", "b", oneGpu)
        .node("new", "a", "{metadata: {creationTimestamp: '2026-03-02T11:58:00Z'}}")
        .node("used", "a");
    EXPECT_THAT(spent(cluster).idle, IsEmpty());
    cluster.running("a", "used", "{}")
        .running("agent", "cheap", "{cpu: 1}",
                 "{metadata: {ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]}}");
    EXPECT_THAT(idleTitles(spent(cluster)), ElementsAre("Empty node: dear", "Empty node: cheap"));
    EXPECT_THAT(spent(cluster.forbid("pods")).idle, IsEmpty());
}

TEST(Idle, ADaskClusterIsListedOnlyOnItsSchedulersWord) {
    DaskCluster dask(1);
    dask.connected("w", 0);
    const auto titles = [&] { return idleTitles(*dask.view(24h)->costs); };
    EXPECT_THAT(titles(), IsEmpty());
    dask.reading.tasks = TaskCounts{.clients = 1};
    EXPECT_THAT(titles(), ElementsAre(HasSubstr("Dask cluster demo")));
}

TEST(Backfill, FillsOnlyWhatNeitherSideMissed) {
    const auto at = [](int seconds) { return Time(Seconds(seconds)); };
    const TimedValues values{{at(0), 1}, {at(60), 1}, {at(120), 2}, {at(180), 2}, {at(600), 3}, {at(660), 3}};
    const Timeline known{{at(30), at(90), 7, 7, 7}, {at(600), at(600), 8, 8, 8}};
    EXPECT_THAT(spansForGaps(values, 60s, known),
                ElementsAre(Span{at(0), at(30), 1, 1, 1}, Span{at(90), at(120), 1, 1, 1},
                            Span{at(120), at(180), 2, 2, 2}, Span{at(601), at(660), 3, 3, 3}));
}

} // namespace headroom::test

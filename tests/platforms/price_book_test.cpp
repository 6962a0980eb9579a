#include "analysis/cost/pricing.h"
#include "platforms/pod_share.h"
#include "platforms/price_book.h"
#include "support/expect.h"

namespace headroom::test {
namespace {

Node nodeOfType(const std::string& type, Labels labels = {}) {
    labels[label::instanceType] = type;
    return {{.labels = std::move(labels)}};
}

TEST(PriceBook, TakesTheUsersPricesBeforeTheCatalogues) {
    const Node spot = nodeOfType("m5.xlarge", {{label::capacityType, "spot"}});
    const auto facts = [](const std::optional<NodePrice>& price) {
        return std::tuple(price.value().usdPerHour, price.value().isUpperBound, price.value().listedBy.has_value());
    };
    EXPECT_EQ(facts(PriceBook(Prices{}).of(spot)), std::tuple(0.192, true, true));
    EXPECT_EQ(facts(PriceBook({.onDemand = {{"M5.xlarge", 0.1}}}).of(spot)), std::tuple(0.1, true, false));
    const PriceBook book({.spot = {{"m5.xlarge", 0.05}}});
    EXPECT_EQ(facts(book.of(spot)), std::tuple(0.05, false, false));
    EXPECT_EQ(facts(book.of(nodeOfType("m5.xlarge"))), std::tuple(0.192, false, true));
    EXPECT_EQ(facts(book.of(NodeShape{nodeOfType("m5.xlarge")}, true)), std::tuple(0.05, false, false));
    EXPECT_FALSE(book.of(nodeOfType("home-made")));
}

TEST(PriceBook, HasNoListPriceForATypeWithAttachedGpus) {
    const Node node = nodeOfType("n1-standard-8", {{"cloud.google.com/gke-accelerator", "nvidia-tesla-t4"}});
    const NodeShape shape{.node = nodeOfType("n1-standard-8"), .gpu = GpuHardware{"nvidia", "T4", 1}};
    const PriceBook listed(Prices{});
    EXPECT_TRUE(listed.of(nodeOfType("n1-standard-8")));
    EXPECT_FALSE(listed.of(node));
    EXPECT_FALSE(listed.of(shape));
    const PriceBook own({.onDemand = {{"n1-standard-8", 0.73}}});
    EXPECT_EQ(own.of(node).value().usdPerHour, 0.73);
    EXPECT_EQ(own.of(shape).value().usdPerHour, 0.73);
}

TEST(PodShare, IsWhatCostCharges) {
    for (const auto& [requests, share] : {std::pair("{nvidia.com/gpu: 1}", 0.25),
                                          {"{nvidia.com/mig-1g.5gb: 1}", 0.5 / 14},
                                          {"{cpu: 1500m, nvidia.com/mig-1g.5gb: 1}", 0.5},
                                          {"{memory: 64Gi}", 1.0}}) {
        const Analysis analysis =
            Cluster()
                .gpuNode("n", "gpu", "{nvidia.com/gpu: 2, nvidia.com/mig-1g.5gb: 14}",
                         "{metadata: {labels: {node.kubernetes.io/instance-type: a2-highgpu-4g}}}")
                .running("agent", "n", "{cpu: 1}",
                         "{metadata: {ownerReferences: [{kind: DaemonSet, name: d, controller: true}]}}")
                .running("p", "n", requests)
                .analyse({.prices = {.onDemand = {{"a2-highgpu-4g", 1}}}});
        const NodeInfo& nodeInfo = *analysis.model.index().nodeInfo("n");
        const Pod& pod = **std::ranges::find(nodeInfo.pods, "p", &Pod::name);
        EXPECT_DOUBLE_EQ(podShare(pod.requirements.requests, *nodeInfo.node, nodeInfo.system), share) << requests;
        EXPECT_DOUBLE_EQ(Pricing(analysis).of(pod).usd, share) << requests;
    }
}

} // namespace
} // namespace headroom::test

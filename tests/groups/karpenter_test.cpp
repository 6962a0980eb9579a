#include "groups/allocatable.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

std::string allocatableOf(std::string_view poolPatch, std::string_view classPatch) {
    return Cluster()
        .pool("p", "[g4dn.xlarge]", poolPatch, classPatch)
        .analyse()
        .groups.at(0)
        .group->shapes.at(0)
        .node.allocatable.describe();
}

TEST(KarpenterArithmetic, ReproducesKarpentersPublishedTable) {
    const std::string path = sharedPath("data/karpenter-allocatable.csv");
    if (path.empty()) {
        GTEST_SKIP() << "There is no copy of karpenter-allocatable.csv; see docs/testing.md.";
    }
    const Strings rows = split(after(contentsOf(path), "\n"), "\n");
    ASSERT_EQ(rows.size(), 1363U);
    for (const std::string& row : rows) {
        const Strings cells = split(trimmed(row), ",");
        const Resources actual = karpenterNodeSize(findInstanceType(cells[0]).value(), {}).allocatable;
        const Labels expected{{"cpu", cells[4] + "m"},      {"memory", cells[5] + "Mi"},
                              {"pods", cells[6]},           {"ephemeral-storage", cells[7] + "Mi"},
                              {"nvidia.com/gpu", cells[8]}, {"amd.com/gpu", cells[9]}};
        for (const auto& [name, amount] : expected) {
            EXPECT_EQ(actual[name], Quantity::parse(amount)) << cells[0] << " " << name;
        }
        EXPECT_TRUE(cells[10] == "0" ||
                    unpredictableResources(findInstanceType(cells[0]).value()).contains("aws.amazon.com/neuron"))
            << cells[0];
    }
}

TEST(KarpenterArithmetic, AppliesTheNodeClassesSettings) {
    EXPECT_EQ(allocatableOf("{}", "{}"),
              "cpu 3920m, ephemeral-storage 17Gi, memory 14481Mi, nvidia.com/gpu 1, pods 29");
    EXPECT_THAT(allocatableOf("{}", "{spec: {kubelet: {maxPods: 110}}}"),
                AllOf(HasSubstr("memory 14481Mi"), HasSubstr("pods 110")));
    EXPECT_THAT(allocatableOf("{}", "{spec: {amiFamily: Bottlerocket, kubelet: {maxPods: 110, podsPerCore: 2}}}"),
                AllOf(HasSubstr("memory 13590Mi"), HasSubstr("pods 110")));
    EXPECT_THAT(allocatableOf("{}", "{spec: {kubelet: {podsPerCore: 2}}}"), HasSubstr("pods 8"));
    EXPECT_THAT(allocatableOf("{}", "{spec: {kubelet: {kubeReserved: {memory: 1Gi}, systemReserved: {cpu: 120m}, "
                                    "evictionHard: {memory.available: 500Mi}}}}"),
                AllOf(HasSubstr("cpu 3800m"), HasSubstr("memory 13631Mi")));
    EXPECT_THAT(
        allocatableOf("{}", "{spec: {blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 100Gi}}]}}"),
        HasSubstr("ephemeral-storage 89Gi"));
}

TEST(KarpenterPool, ReadsKubeletSettingsFromAV1beta1Pool) {
    EXPECT_THAT(allocatableOf("{apiVersion: karpenter.sh/v1beta1, spec: {template: {spec: {kubelet: {maxPods: 3}, "
                              "nodeClassRef: {kind: null}}}}}",
                              "{}"),
                HasSubstr("pods 3"));
}

TEST(KarpenterPool, FiltersTheCatalogueWithEveryOperator) {
    const Analysis analysis = Cluster()
                                  .pool("p", "[]", R"({spec: {template: {spec: {requirements: [
        {key: karpenter.k8s.aws/instance-category, operator: In, values: [m]}, {key: karpenter.k8s.aws/instance-generation, operator: Lt, values: ['6']},
        {key: karpenter.k8s.aws/instance-generation, operator: Gte, values: ['5']}, {key: karpenter.k8s.aws/instance-cpu, operator: Lte, values: ['2']},
        {key: karpenter.k8s.aws/instance-family, operator: NotIn, values: [m5a, m5ad, m5d, m5dn, m5zn]},
        {key: karpenter.k8s.aws/instance-gpu-count, operator: DoesNotExist}, {key: beta.kubernetes.io/arch, operator: Exists}]}}}})")
                                  .analyse();
    Strings types;
    std::ranges::transform(analysis.groups.at(0).group->shapes, std::back_inserter(types),
                           [](const NodeShape& shape) { return shape.node.instanceType(); });
    EXPECT_THAT(types, ElementsAre("m5.large", "m5n.large"));
}

TEST(KarpenterPool, DecidesOpenLabelsAsKarpenterDoes) {
    const auto fitOf = [](std::string_view selector) {
        return fitName(Cluster()
                           .pool("p", "[]", R"({spec: {template: {spec: {requirements: [{key: team, operator: Exists},
            {key: karpenter.sh/capacity-type, operator: In, values: [spot]}, {key: topology.kubernetes.io/zone, operator: NotIn, values: [b]}]}}}})",
                                 "{status: {subnets: [{zone: a}, {zone: b}]}}")
                           .pending("subject", "{}", fmt::format("{{spec: {{nodeSelector: {}}}}}", selector))
                           .diagnose()
                           .groups.at(0)
                           .fit);
    };
    EXPECT_EQ(fitOf("{team: anything, karpenter.sh/capacity-type: spot, topology.kubernetes.io/zone: a}"), "yes");
    EXPECT_EQ(fitOf("{karpenter.sh/capacity-type: on-demand}"), "no");
    EXPECT_EQ(fitOf("{topology.kubernetes.io/zone: b}"), "no");
    EXPECT_EQ(fitOf("{nvidia.com/gpu.product: Tesla-T4}"), "no");
    EXPECT_EQ(fitOf("{karpenter.k8s.aws/instance-local-nvme: '100'}"), "unknown");
}

TEST(Catalogue, TakesACustomTypeOnlyAtAPossibleSize) {
    EXPECT_TRUE(findInstanceType("n2-custom-8-16384"));
    EXPECT_FALSE(findInstanceType("n2-custom-999999999-1024"));
}

} // namespace
} // namespace headroom::test

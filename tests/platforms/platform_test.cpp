#include "core/shell.h"
#include "platforms/bounds_snippet.h"
#include "platforms/catalogue.h"
#include "platforms/platform.h"
#include "support/expect.h"

namespace headroom::test {
namespace {

NodeGroup fullGroup(Provider provider, bool isMinCertain) {
    return {.name = "user",
            .provider = provider,
            .min = 1,
            .max = 2,
            .isMinCertain = isMinCertain,
            .autoscaled = true,
            .units = {{.name = "asg", .min = 1, .max = 2, .target = 2}}};
}

TEST(Platforms, HaveOneRowForEachProvider) {
    std::set<Provider> providers;
    for (const char* name : {"none", "label", "EKS", "eksctl", "kops", "GKE", "AKS", "DigitalOcean", "Cluster API",
                             "Karpenter", "Cluster Autoscaler"}) {
        const Provider provider = parseProvider(name).value();
        EXPECT_EQ(platformOf(provider).id, provider) << name;
        providers.insert(provider);
    }
    EXPECT_EQ(platforms().size(), providers.size());
}

TEST(Platforms, TellSpotNodesByTheirLabels) {
    EXPECT_EQ(isSpot({{"eks.amazonaws.com/capacityType", "SPOT"}}), true);
    EXPECT_EQ(isSpot({{"karpenter.sh/capacity-type", "on-demand"}}), false);
    EXPECT_EQ(isSpot({{"cloud.google.com/gke-provisioning", "preemptible"}}), true);
    EXPECT_EQ(isSpot({{"cloud.google.com/gke-spot", "true"}}), true);
    EXPECT_EQ(isSpot({{"cloud.google.com/gke-spot", "false"}}), std::nullopt);
    EXPECT_EQ(isSpot({{"cluster.x-k8s.io/interruptible", ""}}), true);
    EXPECT_EQ(isSpot({{"node-lifecycle", "spot"}}), true);
}

TEST(RaiseMax, SpeaksEachPlatformsLanguage) {
    for (const auto& [provider, snippet] :
         {std::pair(Provider::Eks, "aws eks update-nodegroup-config --cluster-name CLUSTER --nodegroup-name user "
                                   "--scaling-config maxSize=4"),
          {Provider::Eksctl, "eksctl scale nodegroup --cluster CLUSTER --name user --nodes-max 4"},
          {Provider::Gke, "gcloud container clusters update CLUSTER --node-pool user --enable-autoscaling "
                          "--total-min-nodes 1 --total-max-nodes 4"},
          {Provider::Aks, "az aks nodepool update --resource-group RESOURCE_GROUP --cluster-name CLUSTER --name user "
                          "--update-cluster-autoscaler --min-count 1 --max-count 4"},
          {Provider::ClusterApi, R"(cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4")"},
          {Provider::Kops, "maxSize: 4"}}) {
        EXPECT_EQ(raiseMax(fullGroup(provider, true), 4, {}).snippet, snippet);
    }
    EXPECT_EQ(raiseMax(fullGroup(Provider::Eks, true), 4, {{"--nodes", "0:9:other"}, {"--nodes", "1:2:asg"}}).snippet,
              "--nodes=1:4:asg");
}

TEST(RaiseMax, LowersNothing) {
    EXPECT_THAT(raiseMax(fullGroup(Provider::Aks, false), 4, {}).snippet, HasSubstr("--min-count MINIMUM"));
    NodeGroup gke = fullGroup(Provider::Gke, false);
    EXPECT_EQ(raiseMax(gke, 4, {}).snippet,
              "gcloud container node-pools update user --cluster CLUSTER --enable-autoscaling --total-max-nodes 4");
    gke.units.push_back(gke.units[0]);
    EXPECT_THAT(raiseMax(gke, 5, {}).snippet, testing::EndsWith(" --max-nodes 3"));
    gke.units[0].target = 5;
    EXPECT_THAT(raiseMax(gke, 8, {}).snippet, testing::EndsWith(" --max-nodes 5"));
    EXPECT_EQ(raiseMax(gke, 8, {}).perZone, 5);
    NodeGroup overfull = fullGroup(Provider::Eks, true);
    overfull.size = 6;
    EXPECT_THAT(raiseMax(overfull, 4, {}).snippet, testing::EndsWith(" maxSize=6"));
}

TEST(RaiseMax, SharesARaiseOutAmongTheScalingGroupsThatMayServeThePod) {
    NodeGroup group{.name = "user", .provider = Provider::Custom, .max = 15};
    Settings flags;
    for (const std::string name : {"a", "b", "c"}) {
        group.units.push_back({.name = name, .zone = "zone-" + name, .min = 0, .max = 5, .target = 5});
        flags.emplace("--nodes", "0:5:" + name);
    }
    EXPECT_EQ(raiseMax(group, 16, flags).snippet, "--nodes=0:6:a\n--nodes=0:6:b\n--nodes=0:6:c");
    EXPECT_EQ(raiseMax(group, 21, flags).morePerUnit, 2);
    EXPECT_EQ(raiseMax(group, 16, flags, {"zone-b"}).snippet, "--nodes=0:6:b");
    EXPECT_EQ(raiseMax(group, 16, {}, {"zone-c"}).snippet, "maxSize: 6 # for c");
    group.provider = Provider::Kops;
    EXPECT_EQ(raiseMax(group, 16, {}).snippet, "maxSize: 16");
}

TEST(Catalogue, TakesOnlyGooglesOwnSpellingsForCustomTypes) {
    for (const char* name : {"custom-8-32768", "n2d-custom-8-32768", "n2-custom-8-32768-ext"}) {
        EXPECT_EQ(findInstanceType(name).value_or(InstanceType()).memoryMib, 32768) << name;
    }
    for (const char* name : {"smithlab-custom-8-32768", "n2-smith-custom-8-32768", "n2-custom-8-32768-smith"}) {
        EXPECT_FALSE(findInstanceType(name)) << name;
    }
}

TEST(RaiseMax, KeepsANameFromBeingAFlagOrACommand) {
    NodeGroup group = fullGroup(Provider::Eksctl, true);
    group.name = "--all";
    EXPECT_THAT(raiseMax(group, 4, {}).snippet, HasSubstr("--name POOL "));
    group.name = "a; b";
    EXPECT_THAT(raiseMax(group, 4, {}).snippet, HasSubstr("--name 'a; b' "));
    EXPECT_EQ(shellCommand({"echo", "", "it's", "a=b"}), R"(echo '' 'it'\''s' a=b)");
}

} // namespace
} // namespace headroom::test

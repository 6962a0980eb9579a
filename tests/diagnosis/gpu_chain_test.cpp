#include "groups/declared/group_file.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

constexpr auto aGpu = "{nvidia.com/gpu: 1}";
constexpr auto plugin = "nvidia-device-plugin";

Cluster withPluginPod(Cluster cluster, std::string_view status = "{}") {
    return cluster.daemonSet(plugin, "{}")
        .running("plugin-x", "a", "{}",
                 fmt::format("{{metadata: {{namespace: kube-system, ownerReferences: [{{kind: DaemonSet, name: {}, "
                             "controller: true}}]}}, status: {}}}",
                             plugin, status));
}

GroupHints nebari(std::string_view version, std::string_view settings) {
    return {
        {},
        readGroupFile(
            Scratch().write(
                "nebari-config.yaml",
                fmt::format(
                    "nebari_version: {}\namazon_web_services: {{node_groups: {{g: {{instance: g4dn.xlarge, {}}}}}}}",
                    version, settings)))
            .value()};
}

TEST(GpuChain, FindsAMissingPluginOnLiveAndFreshNodes) {
    EXPECT_TRUE(says(Cluster().gpuNode("a", "g", "{}").node("b", "cpu").pending("p", aGpu).diagnose(),
                     "gpu-plugin-missing blocked", {"group g (g4dn.xlarge)", "Then it fits on node a."}));
    EXPECT_TRUE(says(
        Cluster().pool("k", "[g5.xlarge]").daemonSet("aws-efa-k8s-device-plugin", "{}").pending("p", aGpu).diagnose(),
        "gpu-plugin-missing blocked", {"new node of k"}));
}

TEST(GpuChain, DoesNotCallAPluginMissingThatItCannotSeeOrThatIsBuiltIn) {
    EXPECT_TRUE(says(Cluster().gpuNode("a", "g", "{}").pending("p", aGpu).forbid("daemonsets.apps").diagnose(),
                     "unknown unknown", {"forbidden to list daemonsets"}));
    EXPECT_EQ(Cluster()
                  .pool("k", "[g5.xlarge]", "{}", "{spec: {amiFamily: Bottlerocket}}")
                  .pending("p", aGpu)
                  .diagnose()
                  .groups[0]
                  .fit,
              Fit::Yes);
}

TEST(GpuChain, FindsAPluginThatItsSelectorOrATaintKeepsOff) {
    EXPECT_TRUE(says(Cluster()
                         .gpuNode("a", "g", "{}")
                         .daemonSet(plugin, "{}", "{nodeSelector: {accelerator: nvidia}}")
                         .pending("p", aGpu)
                         .diagnose(),
                     "gpu-plugin-blocked blocked", {plugin, "accelerator=nvidia", "Then it fits"}));
    EXPECT_TRUE(
        says(Cluster()
                 .pool("k", "[g5.xlarge]", "{spec: {template: {spec: {taints: [{key: edge, effect: NoSchedule}]}}}}")
                 .daemonSet(plugin, "{}")
                 .pending("p", aGpu, "{spec: {tolerations: [{operator: Exists}]}}")
                 .diagnose(),
             "gpu-plugin-blocked blocked", {"edge:NoSchedule", "new node of k"}));
}

TEST(GpuChain, TellsACrashingPluginFromAMissingDriverAndANewNode) {
    const Cluster node = Cluster().gpuNode("a", "g", "{}").pending("p", aGpu);
    EXPECT_TRUE(says(withPluginPod(node).diagnose(), "gpu-driver-missing blocked", {"Most likely", "logs plugin-x"}));
    EXPECT_TRUE(
        says(withPluginPod(node, "{containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}}]}").diagnose(),
             "gpu-plugin-blocked blocked", {"CrashLoopBackOff"}));
    EXPECT_TRUE(
        says(withPluginPod(Cluster()
                               .gpuNode("a", "g", "{}", "{metadata: {creationTimestamp: '2026-03-02T11:58:00Z'}}")
                               .pending("p", aGpu))
                 .diagnose(),
             "scaling-up waiting", {"joined 2 min ago"}));
}

TEST(GpuChain, FollowsANebariFixToThePluginThatItsVersionInstalls) {
    const Cluster cluster =
        Cluster().scaled("g", 0, 5).pending("p", aGpu, "{spec: {tolerations: [{operator: Exists}]}}");
    EXPECT_TRUE(
        says(cluster.diagnose(nebari("2025.10.1", "")), "gpu-driver-missing blocked", {"gpu: true", "Then it fits"}));
    EXPECT_TRUE(says(cluster.diagnose(nebari("2025.4.1", "")), "gpu-driver-missing blocked",
                     {"next obstacle is then gpu-plugin-blocked", "dedicated=nebari"}));
    EXPECT_TRUE(says(cluster.diagnose(nebari("2025.4.1", "gpu: true")), "gpu-plugin-missing blocked"));
}

TEST(GpuChain, FindsAnUnhealthyGpuEvenInAGroupAtItsMaximum) {
    EXPECT_TRUE(says(withPluginPod(Cluster()
                                       .gpuNode("a", "g", aGpu, "{status: {allocatable: {nvidia.com/gpu: 0}}}")
                                       .scaled("g", 1, 1)
                                       .pending("p", aGpu))
                         .diagnose(),
                     "gpu-unhealthy blocked", {"1 in its capacity but 0 allocatable", "Then it fits on node a."}));
}

TEST(GpuChain, FindsGpusUnderAnotherName) {
    EXPECT_TRUE(says(
        withPluginPod(Cluster().gpuNode("a", "g", "{nvidia.com/gpu: 0, nvidia.com/mig-1g.5gb: 7}").pending("p", aGpu))
            .diagnose(),
        "gpu-name never", {"Request nvidia.com/mig-1g.5gb in place of nvidia.com/gpu", "Then it fits"}));
    EXPECT_TRUE(says(Cluster().gpuNode("a", "g", aGpu).pending("p", "{nvidia.com/gpu.shared: 1}").diagnose(),
                     "gpu-name never", {"Request nvidia.com/gpu in place of"}));
}

TEST(GpuChain, LeavesSoundGpusToTheOtherCauses) {
    const Cluster cluster = Cluster().gpuNode("a", "g", aGpu).node("b", "cpu");
    EXPECT_TRUE(
        says(Cluster(cluster).pending("p", "{nvidia.com/gpu: 2}").diagnose(), "too-large never", {"2 nvidia.com/gpu"}));
    EXPECT_TRUE(says(Cluster(cluster).running("r", "a", aGpu).pending("p", aGpu).diagnose(), "nodes-full blocked"));
    EXPECT_TRUE(says(
        Cluster(cluster).pending("p", aGpu, "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: cpu}}}").diagnose(),
        "too-large never", {"has none", "Select group g", "Then it fits on node a."}));
}

} // namespace
} // namespace headroom::test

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
    Expect(Cluster().gpuNode("a", "g", "{}").node("b", "cpu").pending("p", aGpu).diagnose())
        .finds<evidence::PluginMissing>(Outlook::Blocked,
                                        WITH(it.request.isOfGroup && it.request.node.group.name == "g" &&
                                             it.request.node.instanceType == "g4dn.xlarge"))
        .thenFitsOn("a");
    Expect(
        Cluster().pool("k", "[g5.xlarge]").daemonSet("aws-efa-k8s-device-plugin", "{}").pending("p", aGpu).diagnose())
        .finds<evidence::PluginMissing>(Outlook::Blocked)
        .thenGrows("k");
}

TEST(GpuChain, DoesNotCallAPluginMissingThatItCannotSeeOrThatIsBuiltIn) {
    Expect(Cluster().gpuNode("a", "g", "{}").pending("p", aGpu).forbid("daemonsets.apps").diagnose())
        .finds<evidence::PluginUnseen>(Outlook::Unknown, WITH(contains(it.unseen, "forbidden to list daemonsets")));
    EXPECT_EQ(Cluster()
                  .pool("k", "[g5.xlarge]", "{}", "{spec: {amiFamily: Bottlerocket}}")
                  .pending("p", aGpu)
                  .diagnose()
                  .groups[0]
                  .fit,
              Fit::Yes);
}

TEST(GpuChain, FindsAPluginThatItsSelectorOrATaintKeepsOff) {
    Expect(Cluster()
               .gpuNode("a", "g", "{}")
               .daemonSet(plugin, "{}", "{nodeSelector: {accelerator: nvidia}}")
               .pending("p", aGpu)
               .diagnose())
        .finds<evidence::PluginKeptOff>(Outlook::Blocked,
                                        WITH(it.selects == requirementsOf({{"accelerator", "nvidia"}})))
        .advises<fix::AdmitPlugin>(WITH(it.daemonSet.name == plugin))
        .thenFitsOn("a");
    Expect(Cluster()
               .pool("k", "[g5.xlarge]", "{spec: {template: {spec: {taints: [{key: edge, effect: NoSchedule}]}}}}")
               .daemonSet(plugin, "{}")
               .pending("p", aGpu, "{spec: {tolerations: [{operator: Exists}]}}")
               .diagnose())
        .finds<evidence::PluginKeptOff>(Outlook::Blocked, WITH(it.taints == Taints{{"edge", "", Effect::NoSchedule}}))
        .thenGrows("k");
}

TEST(GpuChain, TellsACrashingPluginFromAMissingDriverAndANewNode) {
    const Cluster node = Cluster().gpuNode("a", "g", "{}").pending("p", aGpu);
    Expect(withPluginPod(node).diagnose())
        .finds<evidence::DriverSuspected>(Outlook::Blocked, WITH(it.pluginPod.value().name == "plugin-x"));
    Expect(withPluginPod(node, "{containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}}]}").diagnose())
        .finds<evidence::PluginNotRunning>(Outlook::Blocked, WITH(it.waitingReason == "CrashLoopBackOff"));
    Expect(withPluginPod(Cluster()
                             .gpuNode("a", "g", "{}", "{metadata: {creationTimestamp: '2026-03-02T11:58:00Z'}}")
                             .pending("p", aGpu))
               .diagnose())
        .finds<evidence::PluginStarting>(Outlook::Waiting, WITH(it.nodeAge == Seconds(120)));
}

TEST(GpuChain, BlamesAStoppedOperatorOnlyWhereThePlatformHasNoPlugin) {
    const auto causeWith = [](const std::string& family) {
        return Cluster()
            .pool("k", "[g5.xlarge]", "{}", "{spec: {amiFamily: " + family + "}}")
            .add("{apiVersion: apps/v1, kind: Deployment, metadata: {name: gpu-operator, namespace: gpu}, spec: "
                 "{replicas: 0, template: {spec: {containers: [{name: c}]}}}}")
            .pending("p", aGpu, "{metadata: {creationTimestamp: '2026-03-02T11:59:30Z'}}")
            .diagnose()
            .cause();
    };
    EXPECT_EQ(causeWith("AL2023"), Cause::GpuPluginBlocked);
    EXPECT_EQ(causeWith("Bottlerocket"), Cause::ScalingUp);
}

TEST(GpuChain, FollowsANebariFixToThePluginThatItsVersionInstalls) {
    const Cluster cluster =
        Cluster().scaled("g", 0, 5).pending("p", aGpu, "{spec: {tolerations: [{operator: Exists}]}}");
    Expect(cluster.diagnose(nebari("2025.10.1", "")))
        .finds<evidence::DriverNotConfigured>(Outlook::Blocked, WITH(it.setting == "gpu: true"))
        .thenGrows("g");
    Expect(cluster.diagnose(nebari("2025.4.1", "")))
        .finds<evidence::DriverNotConfigured>(Outlook::Blocked)
        .thenFinds<evidence::PluginKeptOff>(WITH(it.taints == Taints{{"dedicated", "nebari", Effect::NoSchedule}}));
    Expect(cluster.diagnose(nebari("2025.4.1", "gpu: true"))).finds<evidence::PluginMissing>(Outlook::Blocked);
}

TEST(GpuChain, FindsAnUnhealthyGpuEvenInAGroupAtItsMaximum) {
    Expect(withPluginPod(Cluster()
                             .gpuNode("a", "g", aGpu, "{status: {allocatable: {nvidia.com/gpu: 0}}}")
                             .scaled("g", 1, 1)
                             .pending("p", aGpu))
               .diagnose())
        .finds<evidence::GpuUnhealthy>(Outlook::Blocked, WITH(it.capacity == "1"_q && it.allocatable == "0"_q))
        .thenFitsOn("a");
}

TEST(GpuChain, FindsGpusUnderAnotherName) {
    Expect(
        withPluginPod(Cluster().gpuNode("a", "g", "{nvidia.com/gpu: 0, nvidia.com/mig-1g.5gb: 7}").pending("p", aGpu))
            .diagnose())
        .finds<evidence::GpuOtherName>(
            Outlook::Never, WITH(it.request.resource == "nvidia.com/gpu" && it.best == "nvidia.com/mig-1g.5gb"))
        .advises<fix::EditPod>(WITH(it.requirements.requests == amountsOf("{nvidia.com/mig-1g.5gb: 1}")))
        .thenFitsOn("a");
    Expect(Cluster().gpuNode("a", "g", aGpu).pending("p", "{nvidia.com/gpu.shared: 1}").diagnose())
        .finds<evidence::GpuOtherName>(Outlook::Never, WITH(it.best == "nvidia.com/gpu"));
}

TEST(GpuChain, LeavesSoundGpusToTheOtherCauses) {
    const Cluster cluster = Cluster().gpuNode("a", "g", aGpu).node("b", "cpu");
    Expect(Cluster(cluster).pending("p", "{nvidia.com/gpu: 2}").diagnose())
        .finds<evidence::TooLarge>(Outlook::Never,
                                   WITH(it.shortages.at(0) == Shortage{"nvidia.com/gpu", "2"_q, "1"_q}));
    Expect(Cluster(cluster).running("r", "a", aGpu).pending("p", aGpu).diagnose())
        .finds<evidence::NodesFull>(Outlook::Blocked);
    Expect(Cluster(cluster).pending("p", aGpu, "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: cpu}}}").diagnose())
        .finds<evidence::MissingDevice>(Outlook::Never,
                                        WITH(it.node.group.name == "cpu" && it.offeredBy == GroupRef{"g"}))
        .thenFitsOn("a");
}

} // namespace
} // namespace headroom::test

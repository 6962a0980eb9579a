#include "groups/autoscalers.h"
#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

Controller autoscalerWith(int replicas, std::string_view statusTime) {
    Cluster cluster = Cluster().node("a", "g").scaled("g", 1, 5).status(
        fmt::format("{{time: '2026-03-02 {} +0000 UTC'}}", statusTime));
    cluster.add(fmt::format(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: cluster-autoscaler, namespace: kube-system}}, "
        "status: {{availableReplicas: 0}}, spec: {{replicas: {}, template: {{spec: {{containers: "
        "[{{name: cluster-autoscaler, args: [--max-nodes-total=3]}}]}}}}}}}}",
        replicas));
    return findAutoscalers(*cluster.snapshot()).clusterAutoscaler;
}

TEST(Autoscalers, AFreshStatusShowsThatADeploymentAtZeroIsALeftover) {
    const Controller controller = autoscalerWith(0, "11:59:50");
    EXPECT_EQ(controller.fault, "");
    EXPECT_EQ(controller.object.value().kind, Kind::StatusMap);
    EXPECT_THAT(controller.settings, IsEmpty());
}

TEST(Autoscalers, AFreshStatusBeatsADeploymentWithNoAvailablePod) {
    const Controller controller = autoscalerWith(1, "11:59:50");
    EXPECT_EQ(controller.fault, "");
    EXPECT_EQ(controller.object.value().kind, Kind::Deployment);
    EXPECT_EQ(controller.setting("--max-nodes-total"), "3");
}

TEST(Autoscalers, TheDeploymentExplainsAnOldStatus) {
    EXPECT_THAT(autoscalerWith(0, "11:00:00").fault, HasSubstr("is scaled to 0"));
    EXPECT_THAT(autoscalerWith(1, "11:00:00").fault, HasSubstr("has no available pod"));
}

} // namespace
} // namespace headroom::test

#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

Strings spelled(const std::vector<Reason>& reasons) {
    Strings lines;
    std::ranges::transform(reasons, std::back_inserter(lines),
                           [](const Reason& each) { return each.scope() + ": " + each.text; });
    return lines;
}

TEST(Messages, OfTheSchedulerAreSplitByCount) {
    EXPECT_THAT(
        spelled(parseSchedulerMessage(
            "0/6 nodes are available: 1 Insufficient cpu, 5 node(s) had taint {a: b}, that the pod didn't tolerate. no "
            "new claims to deallocate, preemption: 0/6 nodes are available: 6 No.")),
        ElementsAre("5 nodes: node(s) had taint {a: b}, that the pod didn't tolerate", "1 node: Insufficient cpu"));
    EXPECT_THAT(spelled(parseSchedulerMessage("no nodes available to schedule pods")),
                ElementsAre(": no nodes available to schedule pods"));
}

TEST(Messages, ThatTellMostComeFirst) {
    EXPECT_THAT(spelled(mostTellingFirst(parseSchedulerMessage("9 node(s) didn't match Pod's node affinity/selector, 5 "
                                                               "node(s) had untolerated taint, 1 Insufficient cpu"))),
                ElementsAre(HasSubstr("cpu"), HasSubstr("taint"), HasSubstr("selector")));
}

TEST(Messages, OfTheAutoscalerCountGroups) {
    EXPECT_THAT(
        spelled(parseAutoscalerMessage("pod didn't trigger scale-up (it wouldn't fit if a new node is added): 2 max "
                                       "cluster cpu, memory limit reached, 1 in backoff after failed scale-up")),
        ElementsAre("2 groups: max cluster cpu, memory limit reached", "1 group: in backoff after failed scale-up"));
    EXPECT_THAT(spelled(parseAutoscalerMessage("Pod triggered scale-up: [{a 0->1 (max: 5)} {b 2->3 (max: 9)}]")),
                ElementsAre("a: scale-up 0->1 (max: 5)", "b: scale-up 2->3 (max: 9)"));
}

TEST(Messages, OfKarpenterNameTheirPoolInEveryVersion) {
    EXPECT_THAT(
        spelled(parseKarpenterMessage(
            R"(Failed to schedule pod, incompatible with nodepool "a", daemonset overhead={"cpu":"380m","pods":"4"}, no instance type satisfied resources {"pods":"5"} and requirements x In [y] (no instance type has enough resources); )"
            R"(all available instance types exceed limits for nodepool (NodePool=b); did not tolerate taint (taint=k:NoSchedule))")),
        ElementsAre(R"(a: no instance type has enough resources, for {"pods":"5"})", HasSubstr("b: all available"),
                    ": did not tolerate taint (taint=k:NoSchedule)"));
}

TEST(PendingRows, GroupPodsBySignatureAndKeepPlaceholdersApart) {
    Cluster cluster = Cluster().node("a", "g");
    for (const std::string user : {"u1", "u2"}) {
        cluster.pending("jupyter-" + user, "{cpu: 8}",
                        fmt::format("{{metadata: {{labels: {{hub.jupyter.org/username: {}}}}}}}", user));
    }
    const Analysis analysis =
        cluster.pending("spare", "{cpu: 8}", "{metadata: {labels: {component: user-placeholder}}}")
            .pending("other", "{cpu: 9}")
            .analyse();
    ASSERT_EQ(analysis.pendingPods.size(), 3U);
    const PendingPods& users = analysis.pendingPods[0];
    EXPECT_EQ(users.who(), "2 hub users");
    EXPECT_EQ(users.pods.at(1)->holder, (Holder{Holder::Type::HubUser, "u2"}));
    Expect(users.diagnosis)
        .finds<evidence::TooLarge>(Outlook::Never, WITH(it.shortages.at(0).need == "8"_q))
        .advises<fix::EditPod>(WITH(it.requests == amountsOf("{cpu: 4}")));
    EXPECT_TRUE(analysis.pendingPods[2].isPlaceholder());
    EXPECT_EQ(analysis.alerts.size(), 2U);
}

TEST(WhatIf, SaysWhereAWorkloadLandsAndHowManyFit) {
    const Cluster cluster = Cluster()
                                .node("a", "g")
                                .node("b", "g")
                                .running("r", "b", "{cpu: 3}")
                                .daemonSet("d", "{cpu: 500m}")
                                .scaled("g", 2, 3);
    const auto job = [](std::string_view cpu) {
        return fmt::format("{{kind: CronJob, metadata: {{name: j}}, spec: {{jobTemplate: {{spec: {{template: {{spec: "
                           "{{containers: [{{name: c, resources: {{limits: {{cpu: {}}}}}}}]}}}}}}}}}}}}",
                           cpu);
    };
    const Diagnosis now = cluster.tryManifest(job("1500m"));
    Expect(now).finds<evidence::Fits>(Outlook::Waiting, WITH(it.nodes == Strings{"a"}));
    EXPECT_THAT(now.fitsNodes, ElementsAre("a"));
    EXPECT_EQ(now.groups[0].perNode, 2);
    Expect(Cluster(cluster).running("s", "a", "{cpu: 3}").tryManifest(job("2")))
        .finds<evidence::CanGrow>(Outlook::Waiting);
    Expect(
        Cluster(cluster)
            .running("s", "a", "{cpu: 3}", "{spec: {priority: -10}, metadata: {labels: {component: user-placeholder}}}")
            .tryManifest(job("2")))
        .finds<evidence::WouldPreempt>(Outlook::Waiting, WITH(it.onlyPlaceholders));
}

TEST(WhatIf, AppliesAdmission) {
    constexpr auto bare = "{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}]}}";
    const Cluster cluster = Cluster().gpuNode("a", "g", "{nvidia.com/gpu: 1}",
                                              "{spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}}");
    Expect(cluster.tryManifest("{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, resources: "
                               "{limits: {nvidia.com/gpu: 1}}}]}}"))
        .finds<evidence::Fits>(Outlook::Waiting);
    Expect(Cluster()
               .node("a", "g")
               .add("{kind: LimitRange, metadata: {name: l, namespace: hub}, spec: {limits: [{type: "
                    "Container, default: {cpu: 6}}]}}")
               .tryManifest(bare))
        .finds<evidence::TooLarge>(Outlook::Never);
    Expect(Cluster()
               .node("a", "g")
               .add("{kind: ResourceQuota, metadata: {name: q, namespace: hub}, status: {hard: {pods: 2}, "
                    "used: {pods: 2}}}")
               .tryManifest(bare))
        .finds<evidence::OverQuota>(Outlook::Blocked)
        .advises<fix::SetQuota>(WITH(it.hard == amountsOf("{pods: 3}")))
        .thenFitsOn("a");
}

} // namespace
} // namespace headroom::test

#include "diagnosis/objects.h"

#include <random>

namespace headroom::test {
namespace {

constexpr auto justMade = "{metadata: {creationTimestamp: '2026-03-02T11:59:30Z'}}";

/// A cluster of one fixed group and one NodePool, and a pod that may well fit neither.
struct DrawnCase {
    explicit DrawnCase(unsigned seed) : random(seed) {
        const std::string taint = draw({"[]", "[{key: team, effect: NoSchedule}]"});
        cluster.node("a", "g", "{spec: {taints: " + taint + "}}")
            .running("r", "a", draw({"{cpu: 4}", "{memory: 16Gi}"}))
            .scaled("g", 1, 3);
        cluster.pool("k", draw({"[m5.large]", "[c5.xlarge, r5.xlarge]", "[g4dn.xlarge]"}),
                     "{spec: {template: {spec: {taints: " + taint + "}}}}");
        requests = "{cpu: " + draw({"1", "6", "40"}) + ", memory: " + draw({"1Gi", "20Gi", "200Gi"}) +
                   draw({"", ", nvidia.com/gpu: 2", ", example.org/fpga: 1"}) + "}";
        labels = draw({"{}", "{size: large}", "{karpenter.sh/nodepool: k}", "{nvidia.com/gpu.product: T4}"});
        spec = "{spec: {nodeSelector: " + labels + "}}";
        cluster.pending("p", requests, spec);
    }

    std::string draw(const Strings& options) { return options[random() % options.size()]; }

    std::mt19937 random;
    Cluster cluster;
    std::string requests;
    std::string labels;
    std::string spec;
};

TEST(CrossCheck, NoNeverStandsBesideEvidenceAgainstIt) {
    int nevers = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        const DrawnCase drawn(seed);
        nevers += drawn.cluster.diagnose().outlook == Outlook::Never ? 1 : 0;
        const std::string roomy =
            merged("{metadata: {labels: " + drawn.labels + "}}",
                   "{status: {capacity: " + drawn.requests + ", allocatable: " + drawn.requests + "}}");
        const auto with = [&] { return Cluster(drawn.cluster); };
        const std::map<std::string, Cluster> contradicted{
            {"a scale-up", with().event("Pod", "p", "TriggeredScaleUp",
                                        "pod triggered scale-up: [{" + unitName("g") + " 1->2 (max: 3)}]")},
            {"a NodeClaim", with()
                                .add(nodeClaim("11:59:00", "[]"))
                                .event("Pod", "p", "Nominated", "Pod should schedule on: nodeclaim/k-x1")},
            {"a like pod on an unseen node", with().running("like", "unseen", drawn.requests, drawn.spec)},
            {"a full node of the pool",
             with()
                 .node("b", "", merged(roomy, "{metadata: {labels: {karpenter.sh/nodepool: k}}}"))
                 .running("filler", "b", drawn.requests)}};
        for (const auto& [evidence, cluster] : contradicted) {
            const Diagnosis diagnosis = cluster.diagnose();
            EXPECT_NE(diagnosis.outlook, Outlook::Never)
                << "Seed " << seed << ", " << evidence << ": " << explain(diagnosis).summary;
        }
    }
    EXPECT_GT(nevers, 30);
}

TEST(CrossCheck, OlderEvidenceAndThatOfOtherPodsDoesNotCount) {
    const std::string triggered = "pod triggered scale-up: [{" + unitName("g") + " 1->2 (max: 3)}]";
    constexpr auto earlier = "{lastTimestamp: '2026-03-02T11:55:00Z'}";
    const auto tooLarge = [] { return oneFullNode(3).pending("p", "{cpu: 5}"); };
    Expect(tooLarge().event("Pod", "p", "TriggeredScaleUp", triggered, earlier).diagnose())
        .finds<evidence::ScaleUpReported>(Outlook::Waiting);
    for (const Cluster& cluster :
         {tooLarge().event("Pod", "other", "TriggeredScaleUp", triggered),
          tooLarge().event("Pod", "p", "TriggeredScaleUp", triggered, earlier).node("b", "g", justMade),
          tooLarge()
              .event("Pod", "p", "TriggeredScaleUp", triggered, earlier)
              .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu")}) {
        Expect(cluster.diagnose()).finds<evidence::TooLarge>(Outlook::Never);
    }
}

TEST(CrossCheck, AFixThatChangesNothingIsNotSaidToWork) {
    Expect(oneFullNode(3)
               .pending("p", "{cpu: 1}")
               .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu")
               .diagnose())
        .finds<evidence::TemplateDisagrees>(Outlook::Blocked)
        .has(WITH(!it.replay));
}

TEST(CrossCheck, AStartupTaintThatStaysIsNoNodeOnItsWay) {
    const auto joinedAt = [](const std::string& time) {
        const std::string made = "metadata: {creationTimestamp: '2026-03-02T" + time + "Z'}";
        return Cluster()
            .node("a", "g", "{" + made + ", spec: {taints: [{key: warming, effect: NoSchedule}]}}")
            .add(deployment("cluster-autoscaler", 1, "[--startup-taint=warming]"))
            .scaled("g", 1, 3, "{scaleUp: {status: InProgress}}")
            .pending("p", "{}", "{" + made + "}")
            .diagnose();
    };
    Expect(joinedAt("11:58:00")).finds<evidence::NodesComing>(Outlook::Waiting);
    Expect(joinedAt("09:00:00"))
        .finds<evidence::NodeUnavailable>(Outlook::Blocked, WITH(it.taintKeys == Strings{"warming"}));
}

TEST(CrossCheck, KarpentersRefusalCountsAtOnce) {
    Expect(Cluster()
               .pool("k", "[m5.xlarge]")
               .pending("p", "{}", justMade)
               .event("Pod", "p", "FailedScheduling",
                      "Failed to schedule pod, no instance type has the required offering",
                      "{lastTimestamp: '2026-03-02T11:59:50Z'}")
               .diagnose())
        .finds<evidence::NoScaleUp>(Outlook::Unknown, WITH(it.lacksOffering));
}

TEST(CrossCheck, NoNodeIsPromisedInOneZoneOfAGroupThatSpansSeveral) {
    Expect(Cluster()
               .node("a", "g")
               .node("b", "g", inZoneB)
               .running("r", "b", "{cpu: 4}")
               .scaled("g", 2, 5)
               .claim("home", "b")
               .tryManifest(merged("{kind: Pod, metadata: {name: p, namespace: hub}, spec: {containers: [{name: c, "
                                   "resources: {requests: {cpu: 1}}}]}}",
                                   mounting("home"))))
        .finds<evidence::TemplateDisagrees>(Outlook::Unknown, WITH(it.subject == "b"));
}

TEST(Provisioners, LeaveNoNeverForAPodThatTheyMayServe) {
    const auto onGke = [](const std::string& pool) {
        return Cluster().node("gke-c-" + pool + "-1a2b3c4d-aa01", "",
                              "{metadata: {labels: {cloud.google.com/gke-nodepool: " + pool + "}}}");
    };
    const std::string fast = "{spec: {nodeSelector: {cloud.google.com/compute-class: fast}}}";
    const std::string computeClass = "{apiVersion: cloud.google.com/v1, kind: ComputeClass, metadata: {name: fast}}";
    Expect(onGke("user").pending("p", "{cpu: 50}").diagnose()).finds<evidence::TooLarge>(Outlook::Never);
    Expect(onGke("nap-x").pending("p", "{cpu: 50}", justMade).diagnose())
        .finds<evidence::MayProvision>(Outlook::Waiting);
    Expect(onGke("nap-x").pending("p", "{cpu: 50}").diagnose()).finds<evidence::MayProvision>(Outlook::Unknown);
    Expect(onGke("nap-x").pending("p", "{cpu: 5000}", justMade).diagnose())
        .finds<evidence::MayProvision>(Outlook::Unknown);
    Expect(onGke("nap-x")
               .pending("p", "{cpu: 50}")
               .event("Pod", "p", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max cluster cpu limit reached")
               .diagnose())
        .finds<evidence::AtClusterLimit>(Outlook::Blocked);
    Expect(onGke("nap-x").pending("p", "{}", "{spec: {nodeSelector: {team: geo}}}").diagnose())
        .finds<evidence::SelectorUnmatched>(Outlook::Never);
    Expect(onGke("user").add(computeClass).pending("p", "{}", fast).diagnose())
        .finds<evidence::SelectorUnmatched>(Outlook::Never);
    Expect(onGke("user")
               .add(merged(computeClass, "{spec: {nodePoolAutoCreation: {enabled: true}}}"))
               .pending("p", "{}", fast)
               .diagnose())
        .finds<evidence::MayProvision>(Outlook::Unknown);
    Expect(Cluster()
               .node("a", "g")
               .add(deployment("castai-cluster-controller", 1, "[]"))
               .pending("p", "{cpu: 50}")
               .diagnose())
        .finds<evidence::TooLarge>(Outlook::Unknown)
        .admits(gap::Provisioned{"CAST AI"});
}

} // namespace
} // namespace headroom::test

#include "diagnosis/objects.h"

namespace headroom::test {
namespace {

TEST(KnownErrors, EachSampleFindsItsOwnEntry) {
    const Json samples = yaml("\n" + contentsOf(sourcePath("tests/data/error-samples.yaml")));
    ASSERT_EQ(samples.size(), knownErrors().size());
    for (const KnownError& error : knownErrors()) {
        const KnownError* found = knownError(error.steps.at(0), textOf(at(samples, error.id)));
        EXPECT_EQ(found ? found->id : "none", error.id);
        EXPECT_TRUE(error.fix.ends_with('.') && !error.where.empty()) << error.id;
    }
}

Cluster placedPod() {
    return Cluster().node("a", "g").pending("p", "{}", "{spec: {nodeName: a}}");
}

TEST(KnownErrors, ATimeoutDoesNotHideItsCause) {
    Cluster cluster =
        placedPod()
            .event("Pod", "p", "FailedMount", "Unable to attach or mount volumes: timed out waiting for the condition")
            .event("Pod", "p", "FailedAttachVolume", "Multi-Attach error for volume \"v\"",
                   "{lastTimestamp: '2026-03-02T11:55:00Z'}");
    Expect(cluster.diagnose())
        .finds<evidence::CannotStart>(Outlook::Blocked, WITH(it.known->id == "disk-multi-attach"));
    cluster.event("Pod", "p", "SuccessfulAttachVolume", "", "{type: Normal, lastTimestamp: '2026-03-02T11:56:00Z'}");
    Expect(cluster.diagnose()).finds<evidence::CannotStart>(Outlook::Blocked, WITH(it.reason == "FailedMount"));
}

TEST(KnownErrors, ALongMessageKeepsItsEnd) {
    const Diagnosis diagnosis =
        placedPod().event("Pod", "p", "FailedMount", std::string(5000, 'x') + " the cause").diagnose();
    EXPECT_THAT(explain(diagnosis).summary,
                AllOf(testing::EndsWith("x the cause)."), testing::SizeIs(testing::Lt(600))));
}

TEST(NotAdmitted, IsARowUntilTheControllerSucceeds) {
    Cluster cluster = Cluster().node("a", "g").event("Job", "train", "FailedCreate",
                                                     "Error creating: pods \"train-x\" is forbidden: violates "
                                                     "PodSecurity \"restricted:latest\": runAsNonRoot != true");
    Expect(cluster.diagnose())
        .finds<evidence::NotAdmitted>(Outlook::Blocked,
                                      WITH(it.controller.name == "train" && it.known->id == "pod-security"));
    cluster.event("Job", "train", "SuccessfulCreate", "", "{type: Normal, lastTimestamp: '2026-03-02T11:59:30Z'}");
    EXPECT_THAT(cluster.analyse().pendingPods, IsEmpty());
}

TEST(NotAdmitted, ALimitRangeRefusesAManifest) {
    const Cluster cluster = Cluster().node("a", "g").add("{kind: LimitRange, metadata: {name: caps, namespace: hub}, "
                                                         "spec: {limits: [{type: Container, max: {memory: 4Gi}}]}}");
    const auto asking = [&](const std::string& memory) {
        return cluster.tryManifest("{kind: Pod, metadata: {name: p, namespace: hub}, spec: {containers: [{name: c, "
                                   "resources: {limits: {memory: " +
                                   memory + "}}}]}}");
    };
    Expect(asking("8Gi")).finds<evidence::OutsideLimitRange>(Outlook::Blocked, WITH(it.bound == "4Gi"_q));
    Expect(asking("4Gi")).finds<evidence::Fits>(Outlook::Waiting);
}

} // namespace
} // namespace headroom::test

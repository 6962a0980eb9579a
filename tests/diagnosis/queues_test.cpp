#include "diagnosis/objects.h"

namespace headroom::test {
namespace {

using Place = evidence::Queued::State;

/// A suspended Job in LocalQueue team of ClusterQueue gpus.
Cluster queuedJob(const std::string& message, std::string_view patch = "{}", std::string_view queuePatch = "{}") {
    Json workload = yaml(merged(
        "{apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, spec: {queueName: team}, metadata: {name: job-train, "
        "namespace: hub, ownerReferences: [{kind: Job, name: train, controller: true}]}}",
        "{}"));
    workload["status"]["conditions"] =
        Json::array({{{"type", "QuotaReserved"}, {"status", "False"}, {"message", message}}});
    return Cluster()
        .add(merged(printJson(workload), patch))
        .add("{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team, namespace: hub}, spec: "
             "{clusterQueue: gpus}}")
        .add(merged("{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: gpus}}", queuePatch));
}

void expectPlace(const Cluster& cluster, Outlook outlook, Place place,
                 std::source_location line = std::source_location::current()) {
    Expect(cluster.diagnose(), line).finds<evidence::Queued>(outlook, WITH(it.state == place));
}

TEST(Kueue, AJobIsNeverOnlyWhereNoFlavorCanHoldOneOfItsPodSets) {
    const std::string set = "couldn't assign flavors to pod set main: ";
    const std::string busy = "insufficient unused quota for nvidia.com/gpu in flavor a100, 2 more needed";
    const std::string over = "insufficient quota for nvidia.com/gpu in flavor t4, request > maximum capacity (8 > 4)";
    expectPlace(queuedJob(set + busy), Outlook::Waiting, Place::AwaitingQuota);
    expectPlace(queuedJob(set + over), Outlook::Never, Place::OverMaximum);
    expectPlace(queuedJob(set + over + ", " + busy), Outlook::Waiting, Place::AwaitingQuota);
    expectPlace(queuedJob(set + busy + "; " + set + over), Outlook::Never, Place::OverMaximum);
    expectPlace(queuedJob(set + "flavor t4 doesn't match node affinity"), Outlook::Never, Place::NoFlavor);
    EXPECT_EQ(queuedJob(set + busy).analyse().pendingPods.at(0).title(), "train");
}

TEST(Kueue, FollowsTheWorkloadToItsQueues) {
    expectPlace(queuedJob("", "{spec: {queueName: teem}}"), Outlook::Blocked, Place::LocalQueueMissing);
    expectPlace(queuedJob("", "{}", "{metadata: {name: other}}"), Outlook::Blocked, Place::ClusterQueueMissing);
    expectPlace(queuedJob("", "{}", "{status: {conditions: [{type: Active, status: 'False'}]}}"), Outlook::Blocked,
                Place::QueueInactive);
    expectPlace(queuedJob("", "{spec: {active: false}}"), Outlook::Blocked, Place::Deactivated);
    expectPlace(queuedJob("", "{status: {admissionChecks: [{name: c, state: Rejected}]}}"), Outlook::Blocked,
                Place::CheckRejected);
    for (const std::string type : {"Admitted", "Finished"}) {
        EXPECT_THAT(
            queuedJob("", "{status: {conditions: [{status: 'True', type: " + type + "}]}}").analyse().pendingPods,
            IsEmpty());
    }
}

} // namespace
} // namespace headroom::test

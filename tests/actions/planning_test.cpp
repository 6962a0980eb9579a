#include "actions/bounds/cloud_plan.h"
#include "actions/bounds/owners.h"
#include "actions/eviction_risk.h"
#include "actions/executor.h"
#include "actions/retire/selection.h"
#include "support/dask.h"
#include "support/expect.h"
#include <fmt/format.h>

namespace headroom::test {
namespace {

constexpr auto unstarted = "{spec: {nodeName: ''}, status: {phase: Pending}}";

Result<Plan> planOf(const Cluster& cluster, const BoundsRequest& request, const std::optional<Context>& context = {}) {
    ClusterClient client(credentialsOfDump());
    return makePlan({client, cluster.analyse(), context}, request);
}

std::string notesOf(const Plan& plan) {
    Strings texts;
    std::ranges::transform(plan.notes, std::back_inserter(texts), &Note::text);
    return join(texts, " ");
}

TEST(Selection, TakesUnstartedWorkersThenThoseThatHoldLeast) {
    const DaskCluster cluster =
        DaskCluster(4).connected("a", 9).connected("b", 2).connected("c", 5).worker("d", "", unstarted);
    const DaskLayout layout = findDaskClusters(*cluster.objects.snapshot()).at(0);
    Strings chosen;
    chooseWorkers(chosen, 3, layout, *cluster.reading.workers);
    EXPECT_THAT(chosen, ElementsAre("d", "b", "c"));
    chosen = {"a"};
    chooseSurplus(chosen, 2, layout, *cluster.reading.workers);
    EXPECT_THAT(chosen, ElementsAre("a", "d"));
}

TEST(Selection, CountsOnlyRunningWorkersRoomBelowTheirPause) {
    DaskCluster cluster = DaskCluster(3).connected("a", 30).connected("b", 50).connected("c", 0);
    const DaskLayout layout = findDaskClusters(*cluster.objects.snapshot()).at(0);
    ConnectedWorkers& workers = *cluster.reading.workers;
    workers[2].status = WorkerStatus::Paused;
    EXPECT_TRUE(checkSafety({"a"}, layout, workers, false));
    workers[1].memory += 1;
    EXPECT_THAT(errorOf(checkSafety({"a"}, layout, workers, false)), HasSubstr("have room for"));
    EXPECT_TRUE(checkSafety({"a"}, layout, workers, true));
    EXPECT_THAT(errorOf(checkSafety({"a", "b"}, layout, workers, true)), HasSubstr("No running worker"));
}

TEST(Selection, SparesTheLastWorkerThatOffersAResource) {
    DaskCluster cluster = DaskCluster(4).connected("a", 1).connected("b", 2).connected("c", 3).connected("d", 4);
    const DaskLayout layout = findDaskClusters(*cluster.objects.snapshot()).at(0);
    ConnectedWorkers& workers = *cluster.reading.workers;
    workers[0].resources = workers[1].resources = {{"GPU", 2}};
    workers[2].resources = {{"GPU", 1}};
    Strings chosen;
    chooseWorkers(chosen, 4, layout, workers);
    EXPECT_THAT(chosen, ElementsAre("a", "c", "d"));
    EXPECT_THAT(irreplaceable({"a", "b"}, layout, workers), ElementsAre("a", "b"));
    EXPECT_EQ(std::pair(scarce(workers, 1).size(), scarce(workers, 2).size()), std::pair(0UL, 2UL));
}

TEST(EvictionRisk, KnowsDaskAndRayByTheirCommands) {
    const auto riskOf = [](const std::string& command) {
        const Cluster cluster = Cluster().running("p", "n", "{}",
                                                  "{metadata: {ownerReferences: [{kind: ReplicaSet, name: r, "
                                                  "controller: true}]}, spec: {containers: [{command: " +
                                                      command + "}]}}");
        return evictionRiskOf(*cluster.snapshot()->pods.at(0));
    };
    for (const char* command :
         {"[dask-scheduler]", "[/usr/bin/dask, worker]", "[dask, cuda, worker]", "[dask-cuda-worker]",
          "[python, -m, distributed.cli.dask_spec]", "[bash, -c, 'cd /w;dask  scheduler']",
          "['$(RUN)'], env: [{name: RUN, value: dask-worker}]",
          "[], env: [{name: DASK_SCHEDULER_ADDRESS, value: s}]"}) {
        EXPECT_EQ(riskOf(command), EvictionRisk::Dask) << command;
    }
    EXPECT_EQ(riskOf("[bash, -c, 'ulimit -n 65536; ray --logging-level debug start --head']"), EvictionRisk::Ray);
    for (const char* command : {"[dask-gateway-server]", "[pip, install, dask]", "[x-ray, start]"}) {
        EXPECT_EQ(riskOf(command), std::nullopt) << command;
    }
}

TEST(EvictionRisk, SparesARunningJobUnlessItMayBeEvicted) {
    const auto riskOf = [](std::string_view kind, std::string_view metadata = "", std::string_view phase = "Running") {
        const std::string patch = fmt::format(
            "{{metadata: {{ownerReferences: [{{kind: {}, name: j, controller: true}}], {}}}, status: {{phase: {}}}}}",
            kind, metadata, phase);
        return evictionRiskOf(*Cluster().running("p", "n", "{}", patch).snapshot()->pods.at(0));
    };
    for (const char* kind : {"Job", "PyTorchJob", "Workflow"}) {
        EXPECT_EQ(riskOf(kind), EvictionRisk::Job) << kind;
    }
    EXPECT_EQ(riskOf("StatefulSet"), std::nullopt);
    EXPECT_EQ(riskOf("Job", "", "Pending"), std::nullopt);
    EXPECT_EQ(riskOf("Job", "annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'true'}"), std::nullopt);
    EXPECT_EQ(riskOf("Job", "labels: {component: placeholder}"), std::nullopt);
}

TEST(Executor, RefusesStaleDataAnOldPlanAndAnotherContext) {
    ClusterClient client(credentialsOfDump());
    Plan plan{.context = "prod", .made = std::chrono::system_clock::now()};
    EXPECT_TRUE(checkPlan(plan, client, {.context = "prod"}));
    EXPECT_THAT(errorOf(checkPlan(plan, client, {.context = "prod", .isCurrent = false})), HasSubstr("out of date"));
    EXPECT_THAT(errorOf(checkPlan(plan, client, {.context = "prod", .isDump = true})), HasSubstr("a dump"));
    EXPECT_THAT(errorOf(checkPlan(plan, client, {.context = "staging"})), HasSubstr("for context prod"));
    plan.made -= std::chrono::hours(1);
    EXPECT_EQ(execute(plan, client, {.context = "prod"}, {}, {}).outcome, Outcome::Refused);
}

TEST(CloudPlan, TakesTheClustersNamesAndAccountFromTheContext) {
    const Cluster cluster = Cluster().node("a", "user").scaled("user", 1, 4);
    const auto commandIn = [&](const Context& context) {
        return planOf(cluster, {.name = "user", .max = 6}, context).value().command()->text();
    };
    constexpr auto rest =
        "aws eks update-nodegroup-config --region eu-west-1 --cluster-name prod --nodegroup-name user "
        "--scaling-config minSize=0,maxSize=6";
    EXPECT_EQ(commandIn({.name = "arn:aws:eks:eu-west-1:123456789012:cluster/prod"}), rest);
    const ExecConfig plugin{.arguments = {"--region", "eu-west-1", "eks", "get-token", "--cluster-name=prod"},
                            .environment = {{"AWS_PROFILE", "ops"}}};
    EXPECT_EQ(commandIn({.name = "renamed", .user = {.exec = plugin}}), std::string("env AWS_PROFILE=ops ") + rest);
    EXPECT_EQ(guessCloudNames({.provider = Provider::Gke}, Context{.name = "gke_atlas_us-east1_hub"}),
              (Labels{{"cluster", "hub"}, {"location", "us-east1"}, {"project", "atlas"}}));
    EXPECT_THAT(
        guessCloudNames(
            {.provider = Provider::Aks, .labels = {{"kubernetes.azure.com/cluster", "MC_my_group_hub_eastus"}}}, {}),
        IsEmpty());
}

TEST(CloudPlan, ANameNeverPassesForAFlag) {
    const Cluster cluster = Cluster().node("a", "user").scaled("user", 1, 4);
    EXPECT_FALSE(planOf(cluster, {.name = "user", .max = 6, .cloud = {{"cluster", "--debug"}}}));
    EXPECT_FALSE(planOf(cluster, {.name = "user", .max = 6, .cloud = {{"cluster", "file:///etc/hosts"}}}));
    EXPECT_FALSE(planOf(Cluster().node("a", "--debug"), {.name = "--debug", .min = 0, .max = 6}));
}

TEST(CloudPlan, RefusesAMaximumPerZoneWhoseTotalCannotBeCounted) {
    const auto inZone = [](const std::string& zone) {
        return "{metadata: {labels: {cloud.google.com/gke-nodepool: user, topology.kubernetes.io/zone: " + zone + "}}}";
    };
    const Cluster cluster = Cluster().node("a", "", inZone("a")).node("b", "", inZone("b"));
    EXPECT_THAT(errorOf(planOf(cluster, {.name = "user", .min = 0, .max = 2'000'000'000, .isPerZone = true})),
                HasSubstr("too large for each of 2 zones"));
}

TEST(CloudPlan, GuardsEachZoneAndRepeatsNoMaximumThatMayBeWrong) {
    Cluster cluster;
    for (const char* name : {"a1", "a2", "a3", "b1"}) {
        cluster.node(
            name, "",
            fmt::format(
                "{{metadata: {{labels: {{cloud.google.com/gke-nodepool: user, topology.kubernetes.io/zone: {}}}}}}}",
                name[0]));
    }
    cluster.running("bare", "a1", "{}");
    EXPECT_THAT(errorOf(planOf(cluster, {.name = "user", .max = 2, .isPerZone = true})),
                HasSubstr("may end any 1 node"));
    ClusterClient client(credentialsOfDump());
    const Analysis analysis =
        cluster.analyse({.declared = {{.name = "user", .provider = Provider::Gke, .min = 0, .max = 2}}});
    EXPECT_THAT(makePlan({client, analysis}, BoundsRequest{.name = "user", .min = 1}).value().command()->text(),
                testing::EndsWith("node-pools update user --project PROJECT --location LOCATION --cluster CLUSTER "
                                  "--enable-autoscaling --total-min-nodes 1"));
}

TEST(Preview, NamesThePodsThatAChangeFreesOrHoldsBack) {
    const auto withMax = [](int max) {
        return Cluster()
            .node("a", "user")
            .running("full", "a", "{cpu: 4}")
            .scaled("user", 1, max)
            .pending("p", "{cpu: 3}")
            .pending("q", "{cpu: 3}");
    };
    EXPECT_THAT(notesOf(planOf(withMax(1), {.name = "user", .max = 2}).value()),
                HasSubstr("frees 1 of the 2 pending pods"));
    EXPECT_THAT(notesOf(planOf(withMax(1), {.name = "user", .max = 9}).value()), HasSubstr("frees 2 pending pods"));
    EXPECT_THAT(errorOf(planOf(withMax(3), {.name = "user", .min = 4})), HasSubstr("4, would be above the maximum, 3"));
    EXPECT_THAT(planOf(withMax(3), {.name = "user", .max = 3}).value().steps, IsEmpty());
}

TEST(Preview, PricesAMinimumThatIsRaised) {
    const Cluster cluster = Cluster().node("a", "user").scaled("user", 1, 5);
    EXPECT_THAT(notesOf(planOf(cluster, {.name = "user", .min = 3}).value()),
                HasSubstr("keeps 3 nodes running, used or not, for $0.58 an hour ($420 a month)"));
    EXPECT_THAT(notesOf(planOf(cluster, {.name = "user", .max = 9}).value()), Not(HasSubstr("an hour")));
}

TEST(Owners, NamesTheToolThatWillUndoAChange) {
    for (const auto& [metadata, tool] :
         {std::pair("{labels: {app.kubernetes.io/managed-by: Helm}}", "Helm will"),
          {"{labels: {app.kubernetes.io/managed-by: Helm, helm.toolkit.fluxcd.io/name: hub}}", "Flux (hub) will"},
          {"{annotations: {argocd.argoproj.io/tracking-id: 'infra:apps/Deployment:a/b'}}", "Argo CD (infra) will"},
          {"{managedFields: [{manager: HashiCorp}]}", "Terraform will"},
          {"{managedFields: [{manager: kubectl-create}]}", ""}}) {
        Plan plan;
        warnOfOwners(plan, {{"metadata", yaml(metadata)}});
        EXPECT_EQ(before(notesOf(plan), " undo"), tool);
    }
    const Cluster nebari =
        Cluster()
            .node("a", "user")
            .scaled("user", 1, 4)
            .add("{apiVersion: apps/v1, kind: Deployment, metadata: {name: nebari-traefik-ingress}}");
    EXPECT_THAT(notesOf(planOf(nebari, {.name = "user", .max = 6}).value()), HasSubstr("Nebari will undo"));
}

} // namespace
} // namespace headroom::test

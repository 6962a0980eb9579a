#include "analysis/hub/user_alerts.h"
#include "present/starts/people.h"
#include "profiles/hub_settings.h"
#include "support/expect.h"
#include "support/servers.h"

namespace headroom::test {
namespace {

Strings alertTitles(const Cluster& cluster, std::shared_ptr<const UsageMetrics> use = nullptr) {
    Strings titles;
    std::ranges::transform(viewOf(cluster, {}, std::move(use))->alerts, std::back_inserter(titles), &Alert::title);
    return titles;
}

std::string ownedBy(std::string_view kind, std::string_view name, std::string_view status) {
    return timed(
        fmt::format("{{metadata: {{ownerReferences: [{{kind: {}, name: {}, controller: true}}]}}, status: {{{}}}}}",
                    kind, name, status));
}

constexpr auto crashLooping = "containerStatuses: [{name: main, restartCount: 7, state: {waiting: {reason: "
                              "CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]";

TEST(Health, ListsThePartsThatCrashOrAreNotReady) {
    const auto with = [](std::string_view name, std::string_view status) {
        return alertTitles(hubCluster().running("p", "a", "{}", ownedBy("Deployment", name, status)));
    };
    EXPECT_THAT(with("hub", crashLooping), ElementsAre("The hub is crashing: Deployment hub"));
    EXPECT_THAT(with("proxy", "conditions: [{type: Ready, status: 'False', lastTransitionTime: @3000}]"),
                ElementsAre(HasSubstr("proxy is not ready")));
    EXPECT_THAT(with("api-dask-gateway", crashLooping), ElementsAre(HasSubstr("Dask Gateway is crashing")));
    EXPECT_THAT(with("dask-kubernetes-operator", crashLooping), ElementsAre(HasSubstr("operator is crashing")));
    EXPECT_THAT(with("proxy", "conditions: [{type: Ready, status: 'False', lastTransitionTime: @3590}]"), IsEmpty());
    EXPECT_THAT(with("somebodys-app", crashLooping), IsEmpty());
    EXPECT_THAT(
        alertTitles(hubCluster().running(
            "p", "a", "{}",
            fmt::format("{{metadata: {{labels: {{app: selenium, component: hub}}}}, status: {{{}}}}}", crashLooping))),
        IsEmpty());
    EXPECT_THAT(alertTitles(hubCluster().pending("p", "{cpu: 9}", "{metadata: {labels: {component: hub}}}")),
                Contains("The hub has no node: Pod p"));
}

TEST(Health, OfAGroupIsNotGoodWhileItsPluginFails) {
    Cluster cluster = Cluster().gpuNode("g", "gpu", "{nvidia.com/gpu: 1}").scaled("gpu", 1, 4);
    EXPECT_EQ(cluster.analyse().groups.at(0).state.word, "Healthy");
    cluster.running("p", "g", "{}", ownedBy("DaemonSet", "nvidia-device-plugin", crashLooping));
    EXPECT_EQ(cluster.analyse().groups.at(0).state.word, "GPU fault");
}

TEST(Health, FlagsPlaceholdersThatAreNotBelowTheUsers) {
    const auto at = [](int priority) {
        return alertTitles(
            hubCluster()
                .add(runningServer("ana"))
                .running("user-placeholder-0", "a", "{}", fmt::format("{{spec: {{priority: {}}}}}", priority)));
    };
    EXPECT_THAT(at(0), ElementsAre("1 placeholder cannot yield to users"));
    EXPECT_THAT(at(-10), IsEmpty());
}

TEST(Health, FlagsARunOfFailedStartsUntilOneWorks) {
    Cluster cluster = hubCluster();
    tell(cluster, "ana", -900, "FailedScheduling");
    tell(cluster, "bo", -800, "FailedScheduling");
    EXPECT_THAT(alertTitles(cluster), IsEmpty());
    tell(cluster, "cy", -700, "FailedScheduling");
    EXPECT_THAT(alertTitles(cluster), ElementsAre("The last 3 starts failed"));
    EXPECT_THAT(alertTitles(cluster.add(runningServer("di", "{spec: {containers: [{name: notebook}]}}"))), IsEmpty());
}

TEST(Health, FlagsKillsForMemoryAndFullDisks) {
    const std::string killed =
        "{spec: {volumes: [{name: h, persistentVolumeClaim: {claimName: claim-ana}}]}, status: {containerStatuses: "
        "[{name: notebook, state: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: @900}}}]}}";
    const Cluster cluster = hubCluster()
                                .add(runningServer("ana", killed))
                                .running("hub-1", "a", "{}",
                                         "{metadata: {labels: {component: hub}}, spec: {volumes: [{name: db, "
                                         "persistentVolumeClaim: {claimName: hub-db-dir}}]}}");
    const auto filled = [](double database, double home) {
        return std::make_shared<const UsageMetrics>(
            UsageMetrics{.volumes = {{"hub", "hub-db-dir", "1Gi"_q, database}, {"hub", "claim-ana", "10Gi"_q, home}}});
    };
    EXPECT_THAT(alertTitles(cluster, filled(0.5, 0.87)), ElementsAre("A server ran out of memory: hub user ana"));
    EXPECT_THAT(alertTitles(cluster, filled(0.99, 0.93)),
                ElementsAre("The hub's database disk is nearly full", HasSubstr("memory"),
                            "A home volume is nearly full: hub user ana"));
}

TEST(People, MustStartAgainOnceMendedAndThenHave) {
    const auto hubWhere = [](std::string_view limit) {
        const std::string values = fmt::format("singleuser: {{profileList: [{{display_name: Big, kubespawner_override: "
                                               "{{mem_guarantee: {0}, mem_limit: {0}}}}}]}}",
                                               limit);
        return HubsSettings{{"hub", std::make_shared<const HubSettings>(
                                        settingsOf(HubConfig::read({{"values.yaml", values}}).value(), "hub"))}};
    };
    const std::string large = "spec: {containers: [{name: notebook, resources: {limits: {memory: 20Gi}}}]}";
    StartTracker tracker("", StartTracker::Mode::Read);
    const auto stateIn = [&](const Cluster& cluster, const HubsSettings& hubs) {
        const auto analysis = std::make_shared<const Analysis>(cluster.snapshot(), GroupHints());
        const auto view = buildView({.analysis = analysis,
                                     .now = second(100),
                                     .starts = tracker.observe(analysis->model, analysis->pendingPods, hubs)});
        return peopleIn(*view, "").at(0).state.word;
    };
    const Cluster stuck = hubCluster().add(server("ana", "{" + large + "}"));
    const Cluster givenUp = hubCluster().add(server("ana", "{metadata: {deletionTimestamp: @300}, " + large + "}"));
    EXPECT_EQ(stateIn(stuck, hubWhere("20G")), "Will time out");
    EXPECT_EQ(stateIn(givenUp, hubWhere("20G")), "Timed out");
    EXPECT_EQ(stateIn(givenUp, hubWhere("2G")), "Must start again");
    EXPECT_EQ(stateIn(hubCluster().add(runningServer("ana", "{metadata: {uid: next, creationTimestamp: @400}}")),
                      hubWhere("2G")),
              "Started again");
}

} // namespace
} // namespace headroom::test

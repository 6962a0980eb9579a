#include "profiles/hub_settings.h"
#include "starts/words.h"
#include "support/expect.h"
#include "support/servers.h"

namespace headroom::test {
namespace {

using testing::Pair;

std::vector<std::pair<StartPhase, std::int64_t>> phasesOf(const Start& start) {
    std::vector<std::pair<StartPhase, std::int64_t>> all;
    for (const PhaseSpan& span : start.phases(second(3600))) {
        all.emplace_back(span.phase, span.length().count());
    }
    return all;
}

HubsSettings hubWith(const std::string& values) {
    return {{"hub", std::make_shared<const HubSettings>(
                        settingsOf(HubConfig::read({{"values.yaml", values}}).value(), "hub"))}};
}

constexpr auto coldServer = R"({
    spec: {nodeName: new, initContainers: [{name: block, image: tools}], volumes: [{name: home, persistentVolumeClaim: {claimName: claim-ana}}]},
    status: {conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: @130}, {type: Initialized, status: 'True', lastTransitionTime: @150},
                          {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: @146}, {type: Ready, status: 'True', lastTransitionTime: @243}],
             initContainerStatuses: [{name: block, state: {terminated: {exitCode: 0, startedAt: @145, finishedAt: @149}}}],
             containerStatuses: [{name: notebook, state: {running: {startedAt: @242}}}]}})";

Cluster withNewNode() {
    return hubCluster().node("new", "user", timed("{metadata: {creationTimestamp: @60}}"));
}

void tellColdStart(Cluster& cluster) {
    tell(cluster, "ana", 0, "FailedScheduling", "0/1 nodes are available: 1 Insufficient memory.");
    tell(cluster, "ana", 130, "Scheduled", "Successfully assigned hub/jupyter-ana to new");
    tell(cluster, "ana", 140, "SuccessfulAttachVolume");
    tell(cluster, "ana", 142, "Pulling", "", "spec.initContainers{block}");
    tell(cluster, "ana", 144, "Pulled", "", "spec.initContainers{block}");
    tell(cluster, "ana", 150, "Pulling", "", "spec.containers{notebook}");
    tell(cluster, "ana", 240, "Pulled", "", "spec.containers{notebook}");
    tell(cluster, "ana", 242, "Started", "", "spec.containers{notebook}");
}

TEST(Starts, AreSplitIntoPhasesThatAddUp) {
    using enum StartPhase;
    Cluster cluster = withNewNode().add(runningServer("ana", coldServer));
    tellColdStart(cluster);
    const Start start = onlyStart(cluster);
    EXPECT_THAT(phasesOf(start),
                ElementsAre(Pair(Node, 130), Pair(Volume, 10), Pair(Init, 10), Pair(Image, 90), Pair(Ready, 3)));
    EXPECT_EQ(start.length(second(3600)), Seconds(243));
    EXPECT_EQ(start.isCold, true);
    EXPECT_EQ(start.group, "user");
    EXPECT_EQ(start.outcome(), StartOutcome::Started);
    EXPECT_EQ(onlyStart(hubCluster().add(runningServer("ana"))).isCold, false);
}

TEST(Starts, LeaveOutThePhasesThatOnlyExpiredEventsTold) {
    using enum StartPhase;
    const Start start = onlyStart(withNewNode().add(runningServer("ana", coldServer)));
    EXPECT_THAT(phasesOf(start), ElementsAre(Pair(Node, 130), Pair(Init, 5), Pair(Ready, 1)));
    EXPECT_EQ(start.length(second(3600)), Seconds(243));
}

TEST(Starts, AreRebuiltFromEventsOnceThePodIsGone) {
    using enum StartPhase;
    Cluster cluster = withNewNode();
    tellColdStart(cluster);
    tell(cluster, "ana", 2000, "Killing", "Stopping container notebook", "spec.containers{notebook}");
    const Start start = onlyStart(cluster);
    EXPECT_THAT(phasesOf(start),
                ElementsAre(Pair(Node, 130), Pair(Volume, 10), Pair(Init, 10), Pair(Image, 90), Pair(Ready, 2)));
    EXPECT_EQ(start.user, "ana");
    EXPECT_EQ(start.stops.at(0).reason(), StopReason::Stopped);
    EXPECT_EQ(start.stops.at(0).time, second(2000));
}

TEST(Starts, OfOneNameAreToldApartByUid) {
    Cluster cluster = hubCluster().add(runningServer("ana", "{metadata: {uid: second}}"));
    tell(cluster, "ana", -400, "TriggeredScaleUp", "pod triggered scale-up: [{user 1->2 (max: 4)}]");
    tell(cluster, "ana", -110, "FailedScheduling", "0/1 nodes are available: 1 Insufficient memory.");
    const StartList starts = viewOf(cluster)->starts->starts;
    ASSERT_EQ(starts.size(), 2);
    EXPECT_EQ(starts[0]->outcome(), StartOutcome::TimedOut);
    EXPECT_EQ(starts[0]->cause(), Cause::ScalingUp);
    EXPECT_EQ(starts[1]->length(second(9)), Seconds(5));
    EXPECT_EQ(starts[1]->isCold, false);
}

TEST(Starts, TakeNoMoreFromEventsThanTheyShow) {
    const auto rebuilt = [](const std::string& user, const std::string& reason, const std::string& message) {
        Cluster cluster = hubCluster();
        return onlyStart(tell(cluster, user, 0, reason, message));
    };
    const Start full =
        rebuilt("ana-2eb", "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max node group size reached");
    EXPECT_EQ(full.user, "ana.b");
    EXPECT_EQ(full.outcome(), StartOutcome::Failed);
    EXPECT_EQ(full.cause(), Cause::GroupAtMax);
    EXPECT_EQ(rebuilt("geo-01", "FailedScheduling", "0/3 nodes are available: 3 Insufficient memory.").user, "geo-01");
    EXPECT_EQ(rebuilt("ana", "FailedScheduling", "0/3 nodes are available: 3 Insufficient memory.").cause(),
              Cause::Unknown);

    Cluster onlyEvents;
    EXPECT_EQ(onlyStart(tell(onlyEvents, "ana", 0, "FailedScheduling")).outcome(), StartOutcome::Unknown);
    Cluster other = hubCluster();
    EXPECT_THAT(viewOf(tell(other, "web-app-7d9f8b6c5d-x2k4p", 0, "Scheduled"))->starts->starts, IsEmpty());
}

TEST(Starts, HaveNoOutcomeWhereOnlyTheLossOfTheirNodeIsLeft) {
    Cluster cluster = hubCluster();
    tell(cluster, "ana", 0, "NodeNotReady", "Node is not ready");
    EXPECT_EQ(onlyStart(cluster).outcome(), StartOutcome::Unknown);
    tell(cluster, "ana", 300, "TaintManagerEviction", "Marking for deletion Pod hub/jupyter-ana");
    EXPECT_EQ(onlyStart(cluster).outcome(), StartOutcome::Unknown);
    EXPECT_EQ(onlyStart(cluster).stops.at(0).reason(), StopReason::NodeLost);
    tell(cluster, "ana", -10, "Scheduled", "Successfully assigned hub/jupyter-ana to lost");
    EXPECT_EQ(onlyStart(cluster).outcome(), StartOutcome::Failed);
}

TEST(Starts, DoNotBlameAnImageThatWasThere) {
    Cluster cluster = hubCluster().add(
        runningServer("ana", "{status: {conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: @0}, "
                             "{type: Ready, status: 'True', lastTransitionTime: @61}], containerStatuses: [{name: "
                             "notebook, state: {running: {startedAt: @60}}}]}}"));
    EXPECT_THAT(phasesOf(onlyStart(tell(cluster, "ana", 59, "Pulled", "already present on machine"))),
                Contains(Pair(StartPhase::Image, 0)));
}

TEST(Starts, OfAGonePodFailWhereItsContainerDid) {
    const auto after = [](const std::vector<std::tuple<int, const char*, const char*>>& events) {
        Cluster cluster = hubCluster();
        tell(cluster, "ana", 0, "Scheduled", "Successfully assigned hub/jupyter-ana to a");
        for (const auto& [time, reason, message] : events) {
            tell(cluster, "ana", time, reason, message, "spec.containers{notebook}");
        }
        return onlyStart(cluster);
    };
    const Start unrunnable =
        after({{2, "Pulled", ""}, {3, "Failed", "Error: exec: \"jupyterhub-singleuser\": executable file not found"}});
    EXPECT_THAT(std::get<evidence::CannotStart>(unrunnable.diagnosis->finding.evidence).message,
                HasSubstr("not found"));
    const Start crashed = after({{7, "Started", ""}, {12, "BackOff", "Back-off restarting failed container notebook"}});
    EXPECT_EQ(std::pair(crashed.outcome(), crashed.stops.at(0).reason()),
              std::pair(StartOutcome::Failed, StopReason::Crashed));
    EXPECT_EQ(after({{1, "Pulling", ""}, {400, "Pulled", ""}, {401, "Started", ""}, {402, "Killing", ""}}).outcome(),
              StartOutcome::TimedOut);
}

TEST(Starts, AreNotMadeNewOrSlowByARestart) {
    const auto restarted = [](int count) {
        return onlyStart(hubCluster().add(runningServer(
            "ana", fmt::format("{{status: {{conditions: [{{type: Ready, status: 'True', lastTransitionTime: @3001}}], "
                               "containerStatuses: [{{name: notebook, restartCount: {}, "
                               "state: {{running: {{startedAt: @3001}}}}, lastState: {{terminated: {{exitCode: 1, "
                               "startedAt: @5, finishedAt: @3000}}}}}}]}}}}",
                               count))));
    };
    EXPECT_EQ(restarted(1).length(second(3600)), Seconds(5));
    EXPECT_EQ(restarted(2).length(second(3600)), std::nullopt);
    EXPECT_EQ(restarted(2).outcome(), StartOutcome::Started);
}

TEST(Starts, TimeOutOnlyAtTheHubsTimeout) {
    const auto deletedAt = [](int time, const HubsSettings& hubs) {
        return onlyStart(hubCluster().add(server(
                             "ana", fmt::format("{{metadata: {{deletionTimestamp: @{}, deletionGracePeriodSeconds: "
                                                "1}}, spec: {{nodeSelector: {{no: such}}}}}}",
                                                time + 1))),
                         hubs);
    };
    EXPECT_EQ(deletedAt(298, {}).outcome(), StartOutcome::TimedOut);
    EXPECT_EQ(deletedAt(298, {}).cause(), Cause::Selector);
    EXPECT_THAT(phasesOf(deletedAt(298, {})), ElementsAre(Pair(StartPhase::Node, 298)));
    EXPECT_THAT(deletedAt(298, {}).stops, IsEmpty());
    EXPECT_EQ(deletedAt(60, {}).outcome(), StartOutcome::Failed);
    EXPECT_EQ(deletedAt(298, hubWith("singleuser: {startTimeout: 600}")).outcome(), StartOutcome::Failed);
    EXPECT_EQ(deletedAt(60, hubWith("singleuser: {startTimeout: 60}")).outcome(), StartOutcome::TimedOut);
}

TEST(Starts, MatchOneProfileSeveralOrNone) {
    const auto matched = [](const std::string& profiles) {
        return onlyStart(hubCluster().add(runningServer("ana")),
                         hubWith("singleuser: {profileList: [" + profiles + "]}"));
    };
    const auto profile = [](std::string_view name, std::string_view settings) {
        return fmt::format("{{display_name: {}, kubespawner_override: {{{}}}}}, ", name, settings);
    };
    const std::string small = profile("Small", "mem_guarantee: 2G, mem_limit: 2G, image: lab, start_timeout: 90");
    const std::string large = profile("Large", "mem_guarantee: 8G, mem_limit: 8G, image: lab");
    EXPECT_THAT(matched(small + large + profile("R", "mem_guarantee: 2G, mem_limit: 2G, image: r")).profiles,
                ElementsAre("Small"));
    EXPECT_EQ(matched(small).timeout, Seconds(90));
    EXPECT_THAT(matched(small + profile("Twin", "mem_guarantee: 2G, mem_limit: 2G, image: lab")).profiles,
                ElementsAre("Small", "Twin"));
    EXPECT_THAT(
        matched(large + profile("GPU", "mem_guarantee: 2G, mem_limit: 2G, extra_resource_limits: {nvidia.com/gpu: 1}"))
            .profiles,
        IsEmpty());
}

TEST(Starts, WarnWhereNewNodesOfTheGroupUsuallyComeTooLate) {
    const auto cold = [](const std::string& group, int length) {
        return std::make_shared<const Start>(Start{
            .group = group, .began = second(0), .reached = {.ready = second(length)}, .hasRun = true, .isCold = true});
    };
    const Start waiting{.group = "gpu", .began = second(0), .isCold = true};
    const Deadline late =
        deadlineOf(waiting, {.cold = {cold("gpu", 400), cold("gpu", 380), cold("user", 100)}}, second(40)).value();
    EXPECT_EQ(late.left, Seconds(260));
    EXPECT_TRUE(late.willPass());
    EXPECT_FALSE(deadlineOf(waiting, {.cold = {cold("gpu", 200), cold("user", 400)}}, second(40))->willPass());
    EXPECT_FALSE(deadlineOf(waiting, {}, second(40))->willPass());
    const auto view = viewOf(hubCluster().add(server("ana", "{spec: {nodeSelector: {no: such}}}")));
    EXPECT_TRUE(deadlineOf(*view->starts->starts.at(0), *view->starts, second(40))->isBlocked);
}

StopReason reasonOf(const std::string& patch, Cluster cluster = hubCluster()) {
    const Stops stops = onlyStart(cluster.add(runningServer("ana", patch))).stops;
    EXPECT_EQ(stops.size(), 1) << patch;
    return stops.at(0).reason();
}

std::string exited(std::string_view how, std::string_view more = "phase: Running") {
    return fmt::format("status: {{{}, containerStatuses: [{{name: notebook, state: {{terminated: {{{}, startedAt: @5, "
                       "finishedAt: @900}}}}}}]}}",
                       more, how);
}

constexpr auto deleted = "metadata: {deletionTimestamp: @900, deletionGracePeriodSeconds: 1}";

std::string disrupted(std::string_view reason, std::string_view message = "") {
    return fmt::format("{{{}, status: {{conditions: [{{type: DisruptionTarget, status: 'True', reason: {}, message: "
                       "'{}', lastTransitionTime: @899}}]}}}}",
                       deleted, reason, message);
}

TEST(Stops, SayOnlyWhatTheEvidenceShows) {
    using enum StopReason;
    EXPECT_EQ(reasonOf("{" + exited("exitCode: 137, reason: OOMKilled") + "}"), OutOfMemory);
    EXPECT_EQ(reasonOf("{" + exited("exitCode: 137, reason: Error") + "}"), Crashed);
    EXPECT_EQ(reasonOf("{" + exited("exitCode: 137, reason: ContainerStatusUnknown") + "}"), Unknown);
    EXPECT_EQ(reasonOf("{" + exited("exitCode: 0, reason: Completed", "phase: Succeeded") + "}"), Stopped);
    EXPECT_EQ(reasonOf(fmt::format("{{{}, {}}}", deleted, exited("exitCode: 137, reason: Error", "phase: Failed"))),
              Stopped);
    EXPECT_EQ(reasonOf(fmt::format("{{{}, {}}}", deleted, exited("exitCode: 137, reason: OOMKilled"))), OutOfMemory);
    EXPECT_EQ(reasonOf("{" +
                       exited("exitCode: 137, reason: Error",
                              "phase: Failed, reason: Evicted, message: 'The node was low on resource: memory.'") +
                       "}"),
              Evicted);
    EXPECT_EQ(reasonOf(disrupted("PreemptionByScheduler")), Preempted);
    EXPECT_EQ(reasonOf(disrupted("EvictionByEvictionAPI")), Evicted);
    EXPECT_EQ(reasonOf(disrupted("DeletionByPodGC")), NodeLost);
    EXPECT_EQ(reasonOf(disrupted("TerminationByKubelet", "Pod was terminated in response to imminent node shutdown.")),
              NodeLost);
    EXPECT_THAT(
        onlyStart(
            hubCluster().add(runningServer(
                "ana",
                "{status: {conditions: [{type: DisruptionTarget, status: 'False', reason: PreemptionByScheduler}]}}")))
            .stops,
        IsEmpty());
}

TEST(Stops, OfAnEvictedPodDoNotMakeItsStartFail) {
    const auto evicted = [](int unreadySince) {
        return onlyStart(hubCluster().add(
            runningServer("ana", fmt::format("{{status: {{phase: Failed, reason: Evicted, message: 'low on resource: "
                                             "memory', containerStatuses: [], conditions: [{{type: "
                                             "PodScheduled, status: 'True', lastTransitionTime: @0}}, {{type: Ready, "
                                             "status: 'False', lastTransitionTime: @{}}}]}}}}",
                                             unreadySince))));
    };
    EXPECT_EQ(evicted(900).outcome(), StartOutcome::Started);
    EXPECT_EQ(evicted(0).outcome(), StartOutcome::Failed);
    EXPECT_EQ(evicted(0).stops.at(0).reason(), StopReason::Evicted);
}

TEST(Stops, NameWhoTookTheNode) {
    using enum StopReason;
    const auto onNode = [](std::string_view patch) { return Cluster().node("a", "user", patch); };
    const std::string evicted = disrupted("EvictionByEvictionAPI");
    const std::string spot = "{metadata: {labels: {eks.amazonaws.com/capacityType: SPOT}}}";
    EXPECT_EQ(
        reasonOf(evicted, onNode("{spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule}]}}")),
        ScaleDown);
    EXPECT_EQ(reasonOf(evicted, onNode(spot)), Evicted);
    EXPECT_EQ(reasonOf(evicted, onNode(spot).event("Node", "a", "SpotInterrupted", "", timed("{lastTimestamp: @890}"))),
              Spot);
    EXPECT_EQ(reasonOf(evicted, onNode(spot).event("Node", "a", "SpotRebalanceRecommendation", "",
                                                   timed("{lastTimestamp: @890}"))),
              Evicted);
    EXPECT_EQ(reasonOf(disrupted("TerminationByKubelet", "imminent node shutdown"), onNode(spot)), Spot);
    EXPECT_EQ(reasonOf(disrupted("DeletionByTaintManager"),
                       onNode("{status: {conditions: [{type: Ready, status: Unknown}]}}")),
              NodeLost);
    EXPECT_EQ(reasonOf(disrupted("DeletionByTaintManager")), Evicted);
    for (const auto& [reason, message, expected] :
         {std::tuple("ScaleDown", "deleting pod for node scale down", ScaleDown),
          {"Evicted", "Evicted pod: Underutilized", ScaleDown},
          {"Evicted", "Evicted pod: Drifted", Evicted}}) {
        Cluster cluster = hubCluster();
        EXPECT_EQ(reasonOf(evicted, tell(cluster, "ana", 899, reason, message)), expected) << message;
    }
}

TEST(Stops, OfOneDeathAreOne) {
    const Start killed =
        onlyStart(hubCluster().add(runningServer("ana", "{" + exited("exitCode: 137, reason: OOMKilled") + "}")));
    const Start deletedThen = onlyStart(
        hubCluster().add(runningServer("ana", "{metadata: {deletionTimestamp: @920, deletionGracePeriodSeconds: 1}, " +
                                                  exited("exitCode: 137, reason: OOMKilled") + "}")));
    Cluster events = hubCluster();
    const Start fromEvents = onlyStart(tell(events, "ana", 919, "Killing", "Stopping container notebook"));
    for (const Start& all :
         {merged(merged(killed, deletedThen), fromEvents), merged(merged(fromEvents, deletedThen), killed)}) {
        ASSERT_EQ(all.stops.size(), 1);
        EXPECT_EQ(all.stops[0].reason(), StopReason::OutOfMemory);
        EXPECT_EQ(all.stops[0].time, second(900));
        EXPECT_EQ(all.stops[0].memoryLimit, "2Gi"_q);
        EXPECT_EQ(storedJson(merged(all, all)), storedJson(all));
    }
}

} // namespace
} // namespace headroom::test

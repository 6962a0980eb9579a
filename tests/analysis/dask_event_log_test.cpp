#include "actions/request.h"
#include "analysis/dask/dask_alerts.h"
#include "analysis/dask/event_log.h"
#include "analysis/dask/steady_bounds.h"
#include "history/action_log.h"
#include "support/dask.h"
#include "support/expect.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

class DaskEventLogTest : public testing::Test {
protected:
    /// Returns the names of the alerts.
    Strings see(const DaskCluster& cluster, Seconds at) {
        const auto view = cluster.view(at, &m_eventLog);
        Strings alerts;
        for (const Alert& alert : view->clusters.at(0).alerts) {
            alerts.emplace_back(alertName(alert.code.value()));
        }
        return alerts;
    }

    Strings stored() const {
        Strings lines;
        const DaskEvents events = m_store.read("", Time()).value();
        for (const DaskEvent& event : events) {
            lines.push_back(std::string(daskEventName(event.kind)) + ": " + event.text);
        }
        return lines;
    }

    /// What is said of worker w, which held 5 results, once the cluster has become `after`.
    std::string departure(const DaskCluster& after, std::string_view podPatch = "{}") {
        see(DaskCluster().connected("w", 5, podPatch), m_clock += 100s);
        see(after, m_clock += 1s);
        see(after, m_clock += 5s);
        return stored().back();
    }

    static DaskCluster evicted(const std::string& reason, const std::string& message) {
        DaskCluster cluster;
        cluster.objects.event("Pod", "w-5d-x", reason, message, "{lastTimestamp: '2026-03-02T13:00:00Z'}");
        return cluster;
    }

    Scratch m_scratch;
    DaskEventStore m_store{m_scratch.path("db")};
    DaskEventLog m_eventLog{m_store};
    Seconds m_clock{0};
};

TEST_F(DaskEventLogTest, SaysWhyAWorkerWent) {
    EXPECT_EQ(departure(evicted("Evicted", "The node was low on resource: memory.")),
              "lost: w was evicted (The node was low on resource: memory); it held 5 results when last seen");
    EXPECT_THAT(departure(evicted("Evicted", "Evicted pod: Underutilized")),
                HasSubstr("consolidated away with node n"));
    EXPECT_THAT(departure(evicted("ScaleDown", "deleting pod for node scale down")), HasSubstr("consolidated"));
    EXPECT_THAT(departure(evicted("Preempted", "Preempted by pod 1 on node n")), HasSubstr("was preempted"));
    EXPECT_THAT(departure(DaskCluster(), "{spec: {nodeName: spot-1}}"), HasSubstr("lost: w was lost with node spot-1"));
    EXPECT_THAT(departure(DaskCluster().worker(
                    "w", "",
                    "{status: {containerStatuses: [{name: main, restartCount: 1, state: {running: {}}, "
                    "lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}}")),
                HasSubstr("lost: w ran out of memory"));
}

TEST_F(DaskEventLogTest, ClaimsALossOnlyWithEvidence) {
    DaskCluster after;
    EXPECT_EQ(departure(after), "left: w was deleted; it held 5 results when last seen");
    after.reading.removals = {{"tcp://w", {}, false, 3}};
    EXPECT_EQ(departure(after), "lost: w was deleted, and 3 results went with it");
    EXPECT_THAT(see(after, m_clock), ElementsAre("lost-results"));
    EXPECT_THAT(see(after, m_clock += 1h), IsEmpty());
    after.reading.removals = {{"tcp://w", {}, true, 0}};
    EXPECT_EQ(departure(after), "retired: w was retired");
}

TEST_F(DaskEventLogTest, AWorkerThatIsEvictedDuringItsRetirementWasNotRetired) {
    DaskCluster retiring = DaskCluster().connected("w", 5);
    retiring.objects.add(
        R"({apiVersion: kubernetes.dask.org/v1, kind: DaskWorkerGroup, spec: {cluster: demo},
            metadata: {name: demo-default, namespace: hub, annotations: {headroom/retirement: '{"workers": ["w"]}'}}})");
    for (const auto& [after, told] :
         {std::pair(DaskCluster(), "retired: w"), {evicted("Evicted", "Low on memory"), "lost: w was evicted"}}) {
        see(retiring, m_clock += 100s);
        see(after, m_clock += 1s);
        see(after, m_clock += 5s);
        EXPECT_THAT(stored().back(), HasSubstr(told));
    }
}

TEST_F(DaskEventLogTest, AnUnreachableSchedulerIsNotADeparture) {
    DaskCluster unreached = DaskCluster().worker("w");
    unreached.reading.workers.reset();
    see(DaskCluster().connected("w", 5), 0s);
    for (const Seconds at : {2s, 10s, 20s}) {
        see(unreached, at);
    }
    see(DaskCluster().connected("w", 5), 22s);
    see(DaskCluster().connected("w", 5), 30s);
    EXPECT_THAT(stored(), IsEmpty());
    EXPECT_EQ(unreached.view()->clusters[0].connected, std::nullopt);
    EXPECT_EQ(unreached.view()->clusters[0].running, 1);
}

TEST_F(DaskEventLogTest, FlagsThrashingButNotOneRiseAndFall) {
    for (const int replicas : {1, 4, 8, 6, 4, 2, 1}) {
        EXPECT_THAT(see(DaskCluster(replicas), m_clock += 20s), Not(Contains("thrashing")));
    }
    for (const int replicas : {5, 2, 6}) {
        see(DaskCluster(replicas), m_clock += 20s);
    }
    m_eventLog = DaskEventLog(m_store);
    EXPECT_THAT(see(DaskCluster(6), m_clock += 20s), Contains("thrashing"));
    EXPECT_THAT(see(DaskCluster(6), m_clock += 10min), Not(Contains("thrashing")));
}

TEST(SteadyBounds, AreTheLevelThatDemandReturnsToWithTheirCostAndWhatTheySave) {
    const auto view = DaskCluster(2)
                          .connected("a", 0, "{spec: {containers: [{name: w, resources: {requests: {cpu: 1}}}]}}")
                          .adaptive(1, 9)
                          .view();
    DaskSummary cluster = view->clusters.at(0);
    const auto add = [&](Seconds ago, DaskEventKind kind, std::int64_t count) {
        cluster.recent.push_back({"hub/demo", view->now - ago, kind, "", count});
    };
    // From 2 to 4, 4 and 6 and back, a minute each.
    for (const auto& [ago, step] : {std::pair(360s, 2), {240s, 2}, {120s, 4}}) {
        add(ago, DaskEventKind::Scaled, step);
        add(ago - 60s, DaskEventKind::Scaled, -step);
        for (int worker = 1; worker <= step; ++worker) {
            add(ago - 65s, DaskEventKind::Lost, worker);
        }
    }
    const SteadyBounds bounds = suggestBounds(cluster, *view->analysis, view->now).value();
    EXPECT_EQ(std::pair(bounds.min, bounds.max), std::pair(4, 9));
    EXPECT_DOUBLE_EQ(bounds.extraWorkers, 1);
    EXPECT_DOUBLE_EQ(bounds.workerPrice.value().usdPerHour, 0.192 / 4);
    EXPECT_EQ(bounds.lostResults, 16);
    EXPECT_EQ(bounds.savedResults, 9);
}

TEST_F(DaskEventLogTest, TwoCopiesStoreEachEventOnceAndAGapHasNone) {
    DaskEventLog other(m_store);
    for (const int replicas : {1, 2, 1, 2}) {
        see(DaskCluster(replicas), m_clock += 10s);
        DaskCluster(replicas).view(m_clock + 1s, &other);
    }
    see(DaskCluster(9), m_clock += 1h);
    EXPECT_THAT(stored(), ElementsAre(HasSubstr("1 to 2"), HasSubstr("2 to 1"), HasSubstr("1 to 2")));
}

TEST_F(DaskEventLogTest, TwoCopiesThatSeeItDifferentlyStoreEachEventOnce) {
    using enum DaskEventKind;
    DaskEventStore other(m_scratch.path("db"));
    const auto at = [](Seconds time, DaskEventKind kind, const char* text) {
        return DaskEvents{{"hub/demo", Time(time), kind, kind == Scaled ? "" : "w", 1, text}};
    };
    ASSERT_TRUE(m_store.add(at(100s, Scaled, "2 to 3")));
    ASSERT_TRUE(other.add(at(102s, Scaled, "2 to 4")));
    ASSERT_TRUE(m_store.add(at(103s, Scaled, "3 to 4")));
    ASSERT_TRUE(other.add(at(200s, Scaled, "4 to 1")));
    ASSERT_TRUE(m_store.add(at(201s, Scaled, "4 to 2")));
    ASSERT_TRUE(m_store.add(at(300s, Left, "deleted")));
    ASSERT_TRUE(other.add(at(301s, Lost, "evicted")));
    ASSERT_TRUE(m_store.add(at(302s, Lost, "lost with its node")));
    EXPECT_THAT(stored(), ElementsAre("scaled: 2 to 3", "scaled: 3 to 4", "scaled: 4 to 1", "lost: evicted"));
}

TEST_F(DaskEventLogTest, FlagsACountBelowTheMinimumAndReplicasThatDiffer) {
    EXPECT_THAT(see(DaskCluster(2).connected("a", 0).connected("b", 0).adaptive(2, 4), 0s), IsEmpty());
    EXPECT_THAT(see(DaskCluster(2).connected("a", 0).adaptive(2, 4), 1s), ElementsAre("below-minimum", "drift"));
}

TEST_F(DaskEventLogTest, OnlyARiseToTheMinimumExcusesACountBelowIt) {
    const auto flagsAt = [this](int replicas, int min) {
        return see(DaskCluster(replicas).connected("a", 0).adaptive(min, 9), m_clock += 20s);
    };
    flagsAt(1, 1);
    EXPECT_THAT(flagsAt(2, 2), Not(Contains("below-minimum")));
    flagsAt(2, 2);
    for (const int replicas : {2, 5, 2, 5}) {
        EXPECT_THAT(flagsAt(replicas, 2), Contains("below-minimum"));
    }
}

TEST_F(DaskEventLogTest, FlagsAClusterThatWasSeenIdleForHalfAnHour) {
    DaskCluster cluster = DaskCluster(1).connected("a", 3);
    cluster.reading.tasks = {.known = 3, .clients = 2};
    while (m_clock < 30min) {
        ASSERT_THAT(see(cluster, m_clock += 40s), IsEmpty());
    }
    see(cluster, m_clock += 40s);
    EXPECT_THAT(see(cluster, m_clock += 40s), ElementsAre("idle"));
    cluster.reading.tasks->known = 4;
    EXPECT_THAT(see(cluster, m_clock += 2s), IsEmpty());
}

TEST_F(DaskEventLogTest, ASampleOfTheFormatWithMarksAndActionsOpens) {
    m_scratch.copySample("cluster-3.sqlite", "db");
    EXPECT_THAT(stored(), ElementsAre("scaled: Scaled from 4 to 2 workers", "retired: w was retired"));
    const LoggedAction action = ActionLog(m_scratch.path("db")).read().value().at(0);
    EXPECT_EQ(std::tuple(action.plan, action.outcome, action.canRevert()),
              std::tuple("Maximum: 4 → 2", Outcome::Done, true));
    EXPECT_EQ(BoundsRequest::decode(action.undo).value().max, 4);
}

} // namespace
} // namespace headroom::test

#include "formats/local_time.h"
#include "planning/words.h"
#include "support/expect.h"
#include "support/servers.h"

#include <QDateTime>

namespace headroom::test {
namespace {

/// Four of its pods fill a node.
ClassPlan classOf(int users, std::string_view group = "user") {
    const std::string patch = fmt::format("{{spec: {{nodeSelector: {{{}}}, containers: [{{name: notebook, image: lab, "
                                          "resources: {{requests: {{memory: 4Gi}}}}}}]}}}}",
                                          group.empty() ? "" : "eks.amazonaws.com/nodegroup: " + std::string(group));
    return {.ns = "hub",
            .attendance = {{{"Small", "", *Cluster().add(server("user", patch)).snapshot()->pods.at(0)}, users}}};
}

/// One node with three free seats, in a group that may have so many.
Cluster groupOf(int max) {
    return Cluster()
        .node("a", "user")
        .add(runningServer("bo", "{spec: {containers: [{name: notebook, resources: {requests: {memory: 4Gi}}}]}}"))
        .scaled("user", 1, max);
}

Rehearsal rehearsed(const Cluster& cluster, const ClassPlan& plan, const RecentStarts& recent = {}) {
    return rehearse(cluster.analyse().model, recent, plan);
}

TEST(Rehearsal, SeatsAClassOnPresentNodesAndThenOnNewOnes) {
    const Rehearsal all = rehearsed(groupOf(30), classOf(80));
    EXPECT_EQ(std::tuple(all.seatsNow, all.seated, all.growth.at(0).count), std::tuple(3, 80, 20));
    EXPECT_FALSE(all.limit || all.fails());
    EXPECT_FALSE(all.waits) << "No boot time is known.";
    EXPECT_NEAR(all.usdPerHour().value(), 20 * 0.192, 1e-6);
}

TEST(Rehearsal, NamesTheFirstCeilingWithItsFix) {
    const auto limitIn = [](const Cluster& cluster, const ClassPlan& plan) {
        const Rehearsal rehearsal = rehearsed(cluster, plan);
        EXPECT_TRUE(rehearsal.fails());
        return std::pair(rehearsal.seated, ceilingOf(rehearsal.limit.value(), rehearsal, plan).code);
    };
    using Found = std::pair<std::int64_t, std::string>;
    EXPECT_EQ(limitIn(groupOf(5), classOf(80)), Found(19, "group-at-max"));
    EXPECT_EQ(std::get<Diagnosis>(*rehearsed(groupOf(5), classOf(80)).limit).fix, Fix(fix::SetBounds{"user", 21}));

    const auto withQuota = [](int max) {
        return groupOf(max).add("{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: hub}, status: "
                                "{hard: {requests.memory: 100Gi}, used: {requests.memory: 4Gi}}}");
    };
    EXPECT_EQ(limitIn(withQuota(30), classOf(80)), Found(24, "quota"));
    EXPECT_EQ(std::get<fix::SetQuota>(std::get<Diagnosis>(*rehearsed(withQuota(30), classOf(80)).limit).fix)
                  .hard["requests.memory"],
              "324Gi"_q);
    EXPECT_EQ(limitIn(withQuota(5), classOf(80)), Found(19, "group-at-max"));

    ClassPlan limited = classOf(80);
    limited.hub = std::make_shared<const HubSettings>(HubSettings{.activeServerLimit = 50});
    EXPECT_EQ(limitIn(groupOf(30), limited), Found(49, "server-limit"));
}

Cluster withMemoryQuota(Cluster cluster, std::string_view memory) {
    return cluster.add(fmt::format("{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: q, namespace: hub}}, "
                                   "status: {{hard: {{requests.memory: {}}}}}}}",
                                   memory));
}

TEST(Rehearsal, NamesEveryCeilingWithAFixForTheWholeClass) {
    ClassPlan plan = classOf(80);
    plan.hub = std::make_shared<const HubSettings>(HubSettings{.activeServerLimit = 50});
    const Rehearsal rehearsal = rehearsed(withMemoryQuota(groupOf(5), "100Gi"), plan);
    EXPECT_EQ(std::get<Diagnosis>(rehearsal.limit.value()).fix, Fix(fix::SetBounds{"user", 21}));
    ASSERT_EQ(rehearsal.nextLimits.size(), 2);
    EXPECT_EQ(ceilingOf(rehearsal.nextLimits[0], rehearsal, plan).code, "quota");
    EXPECT_EQ(ceilingOf(rehearsal.nextLimits[1], rehearsal, plan).code, "server-limit");
}

TEST(Rehearsal, LetsPeopleInAsTheyArriveWhateverTheOrderOfProfiles) {
    ClassPlan plan = classOf(2);
    Pod& large = plan.attendance[0].profile.pod;
    large.containers[0].requests.set("memory", "12Gi"_q);
    plan.attendance.push_back(classOf(3).attendance[0]);
    for (int order = 0; order < 2; ++order) {
        EXPECT_EQ(rehearsed(withMemoryQuota(groupOf(30), "26Gi"), plan).seated, 4);
        std::ranges::reverse(plan.attendance);
    }
}

TEST(Rehearsal, CountsOnTheLastNodesOfAGroupWhileTheyBoot) {
    const Rehearsal rehearsal =
        rehearsed(Cluster()
                      .node("a", "user")
                      .running("full", "a", "{memory: 16Gi}")
                      .scaled("user", 2, 2, "{health: {nodeCounts: {registered: {total: 1, ready: 1}}}}"),
                  classOf(5));
    EXPECT_EQ(rehearsal.seated, 4);
}

TEST(Rehearsal, SendsReturningUsersToTheZoneOfTheirVolumes) {
    Cluster cluster = groupOf(30).claim("claim-ana", "a").claim("claim-cy", "b");
    ClassPlan plan = classOf(10);
    const Rehearsal rehearsal = rehearsed(cluster, plan);
    EXPECT_EQ(std::pair(rehearsal.seated, rehearsal.returning), std::pair(9L, 2L));
    EXPECT_EQ(ceilingOf(rehearsal.limit.value(), rehearsal, plan).code, "volume-zone");
    plan.returning = 0;
    EXPECT_EQ(rehearsed(cluster, plan).seated, 10);
}

TEST(Rehearsal, SharesTheNodesAmongProfilesWorkersAndThoseWhoWait) {
    ClassPlan plan = classOf(5);
    plan.attendance.push_back(classOf(2).attendance[0]);
    plan.worker = plan.attendance[0].profile;
    plan.workersEach = 2;
    const Rehearsal rehearsal = rehearsed(groupOf(5), plan);
    EXPECT_EQ(std::tuple(rehearsal.users, rehearsal.seated, rehearsal.workers, rehearsal.workersSeated),
              std::tuple(7, 7, 14, 12));
    EXPECT_TRUE(rehearsal.fails());
    EXPECT_EQ(rehearsed(groupOf(1).pending("p", "{memory: 8Gi}"), classOf(5)).seated, 1);
}

TEST(Rehearsal, FromAnEmptyClusterStartsAtTheGroupsMinimum) {
    ClassPlan plan = classOf(8);
    plan.startsEmpty = true;
    const Rehearsal rehearsal = rehearsed(groupOf(2), plan);
    EXPECT_EQ(std::tuple(rehearsal.seatsNow, rehearsal.seated, rehearsal.growth.at(0).count), std::tuple(0, 8, 2));
}

TEST(Rehearsal, GivesARangeForANodePool) {
    const Rehearsal rehearsal =
        rehearsed(Cluster().pool("k", "[m5.xlarge, m5.8xlarge]").pending("p", "{cpu: 900}"), classOf(24, ""));
    EXPECT_EQ(std::pair(rehearsal.growth.at(0).count, rehearsal.growth.at(0).most), std::pair(1L, 8L));

    // One who comes every minute gets a small node, and so waits for a boot much more often.
    ClassPlan plan = classOf(24, "");
    plan.boot = Seconds(330);
    plan.arrival = Seconds(23 * 60);
    const Rehearsal trickle =
        rehearsed(Cluster().pool("k", "[m5.xlarge, m5.8xlarge]").pending("p", "{cpu: 900}"), plan);
    EXPECT_EQ(trickle.waits.value().timeouts, 8);
}

TEST(Rehearsal, WaitsForEachNodeFromItsFirstUser) {
    ClassPlan plan = classOf(11);
    plan.arrival = Seconds(100);
    plan.boot = Seconds(240);
    plan.pull = Seconds(70);
    // Users 3 and 7 each bring up a node, and those after them wait 10 s less each.
    const Waits waits = rehearsed(groupOf(30), plan).waits.value();
    EXPECT_EQ(std::tuple(waits.median, waits.longest, waits.timeouts), std::tuple(Seconds(290), Seconds(310), 2));
    EXPECT_EQ(std::ranges::max(waits.waiting, {}, &std::pair<Seconds, std::int64_t>::second).second, 8);
}

TEST(Rehearsal, TakesRoundsOfBootsUnderTheSpawnLimit) {
    ClassPlan plan = classOf(19);
    plan.boot = Seconds(90);
    plan.hub = std::make_shared<const HubSettings>(HubSettings{.concurrentSpawnLimit = 8});
    const Rehearsal rehearsal = rehearsed(groupOf(30), plan);
    EXPECT_EQ(std::tuple(rehearsal.waits->longest, rehearsal.waits->turnedAway, rehearsal.waits->timeouts),
              std::tuple(Seconds(180), 8, 0));
    EXPECT_EQ(delaysOf(rehearsal, plan).at(0).code, "spawn-limit");
}

TEST(Rehearsal, TakesItsTimesFromTheFirstStartOnEachRecordedNode) {
    const auto cold = [](const char* group, const char* node, int began, int placed) {
        return std::make_shared<const Start>(Start{.group = group,
                                                   .node = node,
                                                   .began = second(began),
                                                   .reached = {.placed = second(placed), .ready = second(placed + 30)},
                                                   .hasRun = true,
                                                   .isCold = true});
    };
    const RecentStarts recent{.cold = {cold("user", "n1", 110, 120), cold("user", "n1", 0, 120),
                                       cold("user", "n1", 100, 120), cold("gpu", "n2", 0, 900)}};
    EXPECT_EQ(rehearsed(groupOf(30), classOf(8), recent).waits.value().longest, Seconds(150));
}

TEST(Rehearsal, MeasuresABootFromTheStartThatTimedOutWaitingForIt) {
    const auto timedOut = std::make_shared<const Start>(
        Start{.group = "user",
              .began = second(0),
              .isCold = true,
              .ending = Start::Ending::Watched,
              .ended = second(300),
              .diagnosis = std::make_shared<const PastDiagnosis>(PastDiagnosis{{.outlook = Outlook::Waiting}})});
    const auto cold = [](const char* node, int began, int placed) {
        return std::make_shared<const Start>(
            Start{.group = "user", .node = node, .began = second(began), .reached = {.placed = second(placed)}});
    };
    const auto bootOf = [](const StartList& starts) { return GroupTimes::recorded({.cold = starts}, "user", "").boot; };
    EXPECT_EQ(bootOf({timedOut, cold("n1", 305, 360)}), Seconds(360));
    EXPECT_EQ(bootOf({timedOut, cold("n1", 305, 360), cold("n2", 305, 360), cold("n3", 305, 360)}), Seconds(360));
    EXPECT_EQ(bootOf({timedOut, cold("n1", 305, 360), cold("n2", 400, 760)}), Seconds(360));
    EXPECT_EQ(bootOf({timedOut, cold("n1", 3000, 3100)}), Seconds(100));
}

TEST(Rehearsal, ComparesTheOtherGroupsThatCouldHoldTheClass) {
    const Analysis analysis =
        groupOf(2)
            .node("b", "big",
                  "{spec: {taints: [{key: big, effect: NoSchedule}]}, status: {allocatable: {memory: 64Gi}}}")
            .scaled("big", 1, 4)
            .gpuNode("g", "gpu", "{nvidia.com/gpu: 1}")
            .analyse();
    const ClassPlan plan = classOf(20);
    const auto others = compareGroups(analysis.model, {}, plan, rehearse(analysis.model, {}, plan));
    ASSERT_EQ(others.size(), 1);
    EXPECT_EQ(std::tuple(others[0].group, others[0].rehearsal.seatsNow, others[0].rehearsal.seated),
              std::tuple("big", 16, 20));
}

TEST(LocalTime, IsReadAsPeopleTypeIt) {
    const auto local = [](int day, int hour, int minute) {
        return Time(Seconds(QDateTime(QDate(2026, 3, day), QTime(hour, minute)).toSecsSinceEpoch()));
    };
    const Time monday = local(2, 12, 0);
    for (const char* text : {"08:30", "8:30 AM", "tomorrow 8:30", "Tue 08:30", "tuesday 08:30", "2026-03-03 08:30",
                             "2026-03-03T08:30:00"}) {
        EXPECT_EQ(parseLocalTime(text, monday), local(3, 8, 30)) << text;
    }
    EXPECT_EQ(parseLocalTime("2pm", monday), local(2, 14, 0));
    EXPECT_EQ(parseLocalTime("mon 09:00", monday), local(9, 9, 0));
    EXPECT_EQ(parseLocalTime("2026-03-03T08:30:00+01:00", monday), parseTime("2026-03-03T07:30:00Z").value());
    for (const char* text : {"", "9", "25:00", "soon 08:30", "03/04/2026 08:30", "2026-02-30 08:30"}) {
        EXPECT_FALSE(parseLocalTime(text, monday)) << text;
    }
}

} // namespace
} // namespace headroom::test

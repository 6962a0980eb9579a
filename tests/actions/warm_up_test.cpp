#include "actions/plan.h"
#include "analysis/hub/warm_ups.h"
#include "support/expect.h"
#include "support/servers.h"

namespace headroom::test {
namespace {

/// Four users fill a node of it.
Cluster warmable(int max = 30) {
    return Cluster().node("a", "user").running("full", "a", "{memory: 16Gi}").scaled("user", 1, max);
}

WarmUpRequest warmUpFor(int users) {
    const std::string patch = "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: user}, containers: [{name: "
                              "notebook, image: lab, resources: {requests: {memory: 4Gi}}}]}}";
    return {"hub",
            {{"Small", "", *Cluster().add(server("user", patch)).snapshot()->pods.at(0)}, users},
            nullptr,
            std::nullopt,
            std::chrono::hours(3)};
}

Result<Plan> planned(const Cluster& cluster, const WarmUpRequest& request) {
    ClusterClient client(credentialsOfDump());
    return makePlan({client, cluster.analyse()}, request);
}

std::vector<Json> createdBy(const Plan& plan) {
    std::vector<Json> objects;
    for (const Step& step : plan.steps) {
        if (const auto* create = std::get_if<CreateStep>(&step.work)) {
            std::ranges::copy(create->objects | std::views::values, std::back_inserter(objects));
        }
    }
    return objects;
}

std::string priorityClassOf(std::string_view name, int value, std::string_view more = "") {
    return fmt::format(
        "{{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: {}}}, value: {}, {}}}", name, value,
        more);
}

TEST(WarmUp, HoldsEachNodeWithOnePlaceholderThatIsNotMadeAgain) {
    const std::vector<Json> objects = createdBy(planned(warmable(), warmUpFor(18)).value());
    ASSERT_EQ(objects.size(), 2);
    EXPECT_EQ(objects[0]["value"], -10);
    const Json& job = objects[1]["spec"];
    EXPECT_EQ(std::tuple(job["parallelism"], job["backoffLimitPerIndex"], job["activeDeadlineSeconds"]),
              std::tuple(5, 0, 10800));
    EXPECT_EQ(job["template"]["spec"]["containers"][0]["resources"]["requests"]["memory"], "16Gi");
    EXPECT_EQ(job["template"]["spec"]["containers"][0]["image"], "lab");
}

TEST(WarmUp, ReusesOnlyAPriorityClassThatYieldsAndBringsNodes) {
    const auto classUsed = [](const Cluster& cluster) {
        return textOf(
            createdBy(planned(cluster, warmUpFor(8)).value()).back()["spec"]["template"]["spec"]["priorityClassName"]);
    };
    EXPECT_EQ(classUsed(warmable().add(priorityClassOf("low", -5))), "low");
    EXPECT_EQ(classUsed(warmable().add(priorityClassOf("below-the-cutoff", -11)).add(priorityClassOf("equal", 0))),
              "headroom-placeholder-minus10");
    EXPECT_EQ(
        classUsed(warmable().add(priorityClassOf("low", -5)).running("batch", "a", "{}", "{spec: {priority: -8}}")),
        "headroom-placeholder-minus10");
}

TEST(WarmUp, DoesNotTrustAPriorityClassForItsName) {
    const auto objects =
        createdBy(planned(warmable().add(priorityClassOf("headroom-placeholder-minus10", 100)), warmUpFor(8)).value());
    EXPECT_EQ(objects.at(0)["value"], -10);
    EXPECT_EQ(objects.at(1)["spec"]["template"]["spec"]["priorityClassName"], "headroom-placeholder-minus10-new");
}

TEST(WarmUp, KeepsItsContainersWithinALimitRange) {
    const Cluster cluster = warmable().add("{apiVersion: v1, kind: LimitRange, metadata: {name: l, namespace: hub}, "
                                           "spec: {limits: [{type: Container, max: {memory: 8Gi}}]}}");
    const Json containers =
        createdBy(planned(cluster, warmUpFor(8)).value()).back()["spec"]["template"]["spec"]["containers"];
    EXPECT_EQ(containers.size(), 4);
    EXPECT_EQ(containers.at(3)["resources"]["limits"]["memory"], "4Gi");
}

TEST(WarmUp, HoldsSeatsOnlyForThoseWhoCanStart) {
    const auto nodesHeld = [](const Cluster& cluster, const WarmUpRequest& request) {
        return createdBy(planned(cluster, request).value()).back()["spec"]["parallelism"];
    };
    EXPECT_EQ(nodesHeld(warmable().claim("claim-cy", "b"), warmUpFor(9)), 2);
    WarmUpRequest limited = warmUpFor(40);
    limited.hub = std::make_shared<const HubSettings>(HubSettings{.activeServerLimit = 12});
    EXPECT_EQ(nodesHeld(warmable(), limited), 3);
}

TEST(WarmUp, IsRefusedWherePlaceholdersWouldBeInTheUsersWay) {
    EXPECT_THAT(
        errorOf(planned(warmable().add(priorityClassOf("all", 0, "globalDefault: true, preemptionPolicy: Never")),
                        warmUpFor(8))),
        HasSubstr("would not yield"));
    EXPECT_THAT(errorOf(planned(warmable().add(priorityClassOf("all", -10, "globalDefault: true")), warmUpFor(8))),
                HasSubstr("would not yield"));
    const auto withQuota = [](std::string_view memory) {
        return warmable().add(fmt::format("{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: q, namespace: "
                                          "hub}}, status: {{hard: {{requests.memory: {}}}}}}}",
                                          memory));
    };
    EXPECT_THAT(errorOf(planned(withQuota("63Gi"), warmUpFor(8))), HasSubstr("quota that the users need"));
    EXPECT_EQ(errorOf(planned(withQuota("64Gi"), warmUpFor(8))), "no error");
}

TEST(WarmUp, OffersToRaiseAMaximumAndOtherwiseStaysWithinIt) {
    WarmUpRequest request = warmUpFor(20);
    const Plan within = planned(warmable(3), request).value();
    EXPECT_EQ(within.waivers.at(0).key, WarmUpRequest::raise);
    EXPECT_EQ(createdBy(within).back()["spec"]["parallelism"], 2);
    request.consent.waivers = {WarmUpRequest::raise};
    const Plan raised = planned(warmable(3), request).value();
    EXPECT_EQ(raised.command()->max, 6);
    EXPECT_EQ(createdBy(raised).back()["spec"]["parallelism"], 5);
    EXPECT_EQ(std::get<EndWarmUpRequest>(decodeUndo(raised.ending.value().encode()).value()).bounds.value().max, 3);
}

TEST(WarmUp, ForLaterFiresOnceUnlessItIsWeekly) {
    WarmUpRequest request = warmUpFor(8);
    request.start = parseTime("2026-03-03T08:30:00Z");
    const std::vector<Json> once = createdBy(planned(warmable(), request).value());
    EXPECT_EQ(std::pair(once.at(1)["spec"]["parallelism"], once.at(1)["spec"]["activeDeadlineSeconds"]),
              std::pair(Json(0), Json(23 * 3600 + 1800)));
    EXPECT_EQ(once.at(2)["spec"]["schedule"], "30 8 3 3 *");
    const Alert coming = findWarmUps(*warmable().add(printJson(once[1])).snapshot()).at(0);
    EXPECT_EQ(coming.title, "A warm-up starts in 20 h");

    EXPECT_EQ(std::get<CreateStep>(planned(warmable(), request).value().steps.back().work).firstRun, request.start);

    request.isWeekly = true;
    const std::vector<Json> weekly = createdBy(planned(warmable(), request).value());
    EXPECT_EQ(weekly.at(1)["kind"], "CronJob");
    EXPECT_THAT(textOf(weekly.at(1)["spec"]["schedule"]), HasSubstr(" * * "));
    request.start = parseTime("2026-03-01T08:30:00Z");
    EXPECT_THAT(errorOf(planned(warmable(), request)), HasSubstr("in the past"));
}

TEST(WarmUp, KeepsItsHourOfTheDayWhenTheClocksChange) {
    const WarmUp weekly{.start = parseTime("2026-03-24T08:00:00Z").value(),
                        .length = std::chrono::hours(2),
                        .weeklyIn = "Europe/Berlin"};
    EXPECT_EQ(nextStart(weekly, parseTime("2026-03-25T00:00:00Z").value()), parseTime("2026-03-31T07:00:00Z"));
    EXPECT_EQ(nextStart(weekly, parseTime("2026-03-31T08:00:00Z").value()), parseTime("2026-03-31T07:00:00Z"));
}

// This form is released, so the sample never changes.
TEST(WarmUp, OfFormat1ShowsItsSeatsReady) {
    const Cluster cluster =
        warmable()
            .add(
                R"({apiVersion: batch/v1, kind: Job, metadata: {name: w, namespace: hub, annotations: {headroom/warm-up:
        '{"format":1,"profile":"Small","seats":10,"seatsEach":4,"seconds":3600,"start":"2026-03-02T11:50:00Z","weeklyIn":""}'}}})")
            .running("w-0", "a", "{}", "{metadata: {labels: {headroom/warm-up: w}}}");
    EXPECT_EQ(findWarmUps(*cluster.snapshot()).at(0).title, "A warm-up has 4 of 10 seats ready");
}

} // namespace
} // namespace headroom::test

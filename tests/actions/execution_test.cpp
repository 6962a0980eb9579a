#include "actions/executor.h"
#include "actions/retire/selection.h"
#include "support/dask.h"
#include "support/fault_case.h"

#include <QLoggingCategory>

#include <mutex>

namespace headroom::test {
namespace {

/// Time passes only where the action sleeps.
class SteppedClock : public Clock {
public:
    Instant now() const override { return Instant() + slept; }
    void sleep(std::chrono::milliseconds time, const std::stop_token& /*stop*/) override { slept += time; }

    std::chrono::milliseconds slept{0};
};

/// Collects what is logged while it lives.
class CapturedLog {
public:
    explicit CapturedLog(const QString& rules) : m_previous(qInstallMessageHandler(keep)) {
        lines.clear();
        QLoggingCategory::setFilterRules(rules);
    }
    ~CapturedLog() {
        QLoggingCategory::setFilterRules({});
        qInstallMessageHandler(m_previous);
    }

    static inline Strings lines;

private:
    static void keep(QtMsgType /*type*/, const QMessageLogContext& context, const QString& message) {
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        lines.push_back(fmt::format("{}: {}", context.category, message.toStdString()));
    }

    QtMessageHandler m_previous;
};

/// A node whose one pod a disruption budget never lets go.
class StuckEviction : public FaultCase {
protected:
    StuckEviction() {
        m_server.pods = {
            R"({"metadata":{"name":"a","namespace":"hub","uid":"u","ownerReferences":[{"kind":"ReplicaSet","name":"r","controller":true}]}})"};
        when({"/eviction"}, [this](QTcpSocket& socket) {
            ++m_attempts;
            FakeServer::reply(socket, 429,
                              R"({"details":{"causes":[{"reason":"DisruptionBudget","message":"s3cret"}]}})",
                              "X-Key: s3cret\r\n");
        });
    }

    Receipt evict(Seconds deadline, const std::string& description = "Evict 1 pod") {
        const Plan plan{.context = "x",
                        .title = "Drain node n",
                        .made = std::chrono::system_clock::now(),
                        .steps = {{description, EvictStep{{Kind::Node, "", "n"}, {{Kind::Pod, "hub", "a", "u"}}}}}};
        const ActionContext context{
            .context = "x", .database = m_scratch.path("history.sqlite"), .deadline = deadline, .clock = m_clock};
        const Endpoint endpoint{.server = fmt::format("http://me:s3cret@127.0.0.1:{}", m_server.serverPort()),
                                .headers = {"Authorization: Bearer s3cret"}};
        return withClient([&](ClusterClient&) {
            ClusterClient cluster([&](const auto&, const auto&) { return Endpoint(endpoint); });
            return execute(plan, cluster, context, {}, {});
        });
    }

    std::shared_ptr<SteppedClock> m_clock = std::make_shared<SteppedClock>();
    int m_attempts = 0;
};

TEST_F(StuckEviction, IsTriedEachSecondUntilItsDeadline) {
    const Receipt receipt = evict(std::chrono::minutes(2));
    EXPECT_EQ(receipt.outcome, Outcome::Failed);
    EXPECT_THAT(receipt.message, AllOf(HasSubstr("deadline of 2 min passed"), HasSubstr("not yet empty")));
    EXPECT_EQ(m_clock->slept, Seconds(121));
    EXPECT_EQ(m_attempts, 1 + 121) << "the dry run, then one for each second from 0 to 120";
}

TEST_F(StuckEviction, LogsNothingByDefault) {
    const CapturedLog log({});
    evict(Seconds(1));
    EXPECT_THAT(CapturedLog::lines, IsEmpty());
}

TEST_F(StuckEviction, LogsRequestsAndStepsWithoutACredentialHeaderQueryOrBody) {
    const CapturedLog log(QStringLiteral("headroom.*.debug=true"));
    const Receipt receipt = evict(Seconds(1), "Ask https://me:s3cret@hub.example/gateway?token=s3cret");
    std::ignore = withClient([](ClusterClient& cluster) {
        return cluster.send({.path = "/login?token=s3cret", .method = "POST", .body = "s3cret"});
    });
    withClient([](ClusterClient& cluster) { return cluster.forward({.name = "a", .ns = "hub"}, 8786).has_value(); });

    EXPECT_THAT(receipt.items.at(0).state, HasSubstr("s3cret")) << "the reply's body did reach the action";
    for (const char* line :
         {"headroom.http: GET /api/v1/pods 200 [0-9]+ ms",
          "headroom.http: POST /api/v1/namespaces/hub/pods/a/eviction 429 [0-9]+ ms",
          "headroom.http: POST /login 200 [0-9]+ ms", "headroom.http: CONNECT / connected [0-9]+ ms",
          "headroom.http: GET /api/v1/namespaces/hub/pods/a/portforward 200 [0-9]+ ms",
          "headroom.actions: done after 0 ms: Check the plan: Drain node n",
          "headroom.actions: start: Ask https://.*hub.example/gateway.*",
          "headroom.actions: failed after 2000 ms: Ask .*", "headroom.actions: failed: Drain node n"}) {
        EXPECT_THAT(CapturedLog::lines, Contains(testing::MatchesRegex(line)));
    }
    EXPECT_THAT(join(CapturedLog::lines, "\n"), AllOf(Not(HasSubstr("s3cret")), Not(HasSubstr("Bearer"))));
}

class Execution : public FaultCase {
protected:
    static Plan planWith(std::vector<Step> steps) {
        return {.context = "x", .made = std::chrono::system_clock::now(), .steps = std::move(steps)};
    }

    Receipt run(const Plan& plan) const {
        return withClient([&](ClusterClient& cluster) { return execute(plan, cluster, m_context, {}, {}); });
    }

    const ActionContext m_context{.context = "x",
                                  .database = m_scratch.path("history.sqlite"),
                                  .environment = {{"PATH", m_scratch.path()}},
                                  .clock = std::make_shared<SteppedClock>()};
};

TEST_F(Execution, ACronJobIsNotMadeAfterItsFirstRun) {
    EXPECT_TRUE(run(planWith({{"Create", CreateStep{.firstRun = currentTime() - Seconds(1)}}})).isOutgrown);
    EXPECT_EQ(run(planWith({{"Create", CreateStep{.firstRun = currentTime() + std::chrono::hours(1)}}})).outcome,
              Outcome::Done);
}

TEST_F(Execution, AWarmUpEndsAlthoughItsMaximumCannotGoBack) {
    m_server.intercept = [](const std::string& path, QTcpSocket& socket) {
        FakeServer::reply(socket, 200,
                          contains(path, "/jobs/")
                              ? R"({"metadata":{"name":"w","annotations":{"headroom/warm-up":""}}})"
                              : R"({"preferredVersion":{"version":"v1"},"status":{"allowed":true}})");
        return true;
    };
    const Analysis analysis = Cluster().node("a", "user").scaled("user", 1, 6).analyse();
    const BoundsRequest bounds{.name = "user", .max = 3, .cloud = {{"cluster", "c"}, {"region", "r"}}};
    Plan plan = withClient([&](ClusterClient& cluster) {
                    return makePlan({cluster, analysis}, EndWarmUpRequest{"hub", "w", bounds});
                }).value();
    plan.context = "x";
    ASSERT_TRUE(plan.command());
    const Receipt receipt = run(plan);
    EXPECT_EQ(receipt.outcome, Outcome::Refused);
    EXPECT_THAT(receipt.items, ElementsAre(testing::Field(&Progress::state, "Deleted")));
}

TEST_F(Execution, ACloudToolThatASignalEndsMayHaveMadeTheChange) {
    const auto outcomeOf = [&](const std::string& script) {
        m_scratch.write("tool", "#!/bin/sh\n" + script);
        return run(planWith({{"Run", CommandStep{.arguments = {"tool"}}}})).outcome;
    };
    EXPECT_EQ(outcomeOf("exit 1"), Outcome::Failed);
    EXPECT_EQ(outcomeOf("kill -KILL $$"), Outcome::Unconfirmed);
}

TEST_F(Execution, WhatALoginPluginSaidIsNotLogged) {
    ClusterClient cluster(withoutPluginOutput([](const auto&, const auto&) -> Result<Endpoint> {
        return failure(Stage::Plugin, "Enter the code s3cret.", "Log in.");
    }));
    const Receipt receipt =
        execute(planWith({{"Delete", DeleteStep{{Kind::Pod, "hub", "a"}}}}), cluster, m_context, {}, {});
    EXPECT_EQ(receipt.outcome, Outcome::Failed);
    EXPECT_THAT(ActionLog(m_context.database).read().value().at(0).receipt, Not(HasSubstr("s3cret")));
}

TEST_F(Execution, AWorkerWithoutAPageHasLeftOnlyIfItIsNotListed) {
    m_server.intercept = [](const std::string& path, QTcpSocket& socket) {
        FakeServer::reply(socket, contains(path, "identity.json") ? 200 : 404,
                          R"({"type":"Scheduler","workers":{"tcp://a":{}}})");
        return true;
    };
    const DaskLayout layout = findDaskClusters(*DaskCluster().objects.snapshot()).at(0);
    const auto isRead = [&](const std::string& address) {
        return withClient(
            [&](ClusterClient& cluster) { return SchedulerClient(cluster, layout).workerByHttp(address).has_value(); });
    };
    EXPECT_FALSE(isRead("tcp://a"));
    EXPECT_TRUE(isRead("tcp://gone"));
}

} // namespace
} // namespace headroom::test

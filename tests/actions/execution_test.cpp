#include "actions/executor.h"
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

} // namespace
} // namespace headroom::test

#include "diagnosis/what_if.h"
#include "session/background.h"
#include "session/session.h"
#include "support/fault_case.h"

#include <atomic>
#include <thread>

// What crosses threads. These tests matter most under the preset `tsan`.
namespace headroom::test {
namespace {

class SessionTest : public FaultCase {
protected:
    void TearDown() override {
        m_session.reset();
        m_view.reset();
        backgroundPool().waitForDone();
    }

    void openAndWatch() {
        m_session.emplace(SessionOptions{.live = options(), .dataFolder = m_scratch.path("data")},
                          Session::Listener{[this](const std::shared_ptr<const ClusterView>& view) { m_view = view; },
                                            [](const ConnectionStatus&) {},
                                            [](const std::string& notice) { ADD_FAILURE() << notice; }});
        ASSERT_TRUE(eventually([this] { return m_server.podWatch && pods().size() == m_server.pods.size(); }));
    }

    Records<Pod> pods() const { return m_view ? m_view->analysis->snapshot().pods : Records<Pod>(); }

    static std::string pod(const std::string& name, const std::string& uid, int version) {
        return fmt::format(R"({{"metadata":{{"name":"{}","namespace":"hub","uid":"{}","resourceVersion":"{}"}}}})",
                           name, uid, version);
    }

    std::shared_ptr<const ClusterView> m_view;
    std::optional<Session> m_session;
};

TEST_F(SessionTest, ARelistSharesOnlyTheRecordsThatHaveNotChanged) {
    m_server.pods = {pod("a", "1", 1), pod("b", "2", 2), pod("c", "3", 3), pod("d", "", 4)};
    openAndWatch();
    const Records<Pod> before = pods();
    m_server.pods = {pod("a", "1", 1), pod("b", "2", 5), pod("c", "9", 3),
                     R"({"metadata":{"name":"d","namespace":"hub","resourceVersion":"4","labels":{"a":"b"}}})",
                     pod("e", "5", 6)};
    m_server.sendEvent("ERROR", R"({"kind":"Status","code":410})");
    ASSERT_TRUE(eventually([this] { return pods().size() == 5; }));
    EXPECT_EQ(pods()[0], before[0]);
    EXPECT_EQ(pods()[1], before[1]) << "Only its version is new.";
    for (const int changed : {2, 3}) {
        EXPECT_NE(pods()[changed], before[changed]) << before[changed]->name;
    }
}

TEST_F(SessionTest, FollowsChangesWhileOtherThreadsQuestionItsAnalysesAndItsHistory) {
    constexpr int changes = 40;
    m_server.pods = {pod("first", "1", 1)};
    openAndWatch();
    int answers = 0;
    for (int change = 1; change <= changes; ++change) {
        m_server.sendEvent("ADDED", pod(fmt::format("p{}", change), "2", 10 + change));
        m_session->amend([change](Analyzer& analyzer) { analyzer.setPrices({.onDemand = {{"m5.large", change}}}); });
        for (const auto& subject : {pods().front(), pods().back()}) {
            inBackground(
                &*m_session, [view = m_view, subject] { return whatIf(view->analysis->model, *subject).cause(); },
                [&](const std::optional<Cause>& cause) { answers += cause == Cause::NodesFull ? 1 : 0; });
        }
        m_session->readHistory({pendingSeries(m_view->analysis->snapshot())}, "", Time(), currentTime(),
                               [&](const Result<History>& history) { answers += history ? 1 : 0; });
        QTest::qWait(5);
    }
    EXPECT_TRUE(eventually([&] { return pods().size() == changes + 1 && answers == 3 * changes; })) << answers;
    EXPECT_TRUE(eventually(
        [&] { return m_view->analysis->model.hints().prices == Prices{.onDemand = {{"m5.large", changes}}}; }));
}

TEST(Background, FreesAnObjectOnAnotherThreadThanItsLastHolders) {
    std::atomic<std::thread::id> freer;
    auto object = freedInBackground(std::shared_ptr<const int>(new int(7), [&](const int* number) {
        freer = std::this_thread::get_id();
        delete number;
    }));
    EXPECT_EQ(*object, 7);
    object.reset();
    backgroundPool().waitForDone();
    EXPECT_THAT(freer.load(), AllOf(Not(std::thread::id()), Not(std::this_thread::get_id())));
}

TEST(Analysis, KeepsEachAnswerWithItsProblemAcrossThreads) {
    // Enough verdicts for diagnoseAll to start a second thread.
    constexpr int nodes = 400;
    constexpr int shapes = 250;
    Cluster cluster;
    for (int node = 0; node < nodes; ++node) {
        cluster.node(fmt::format("n{}", node), "user");
    }
    cluster.running("peer", "n0", "{cpu: 1}", "{metadata: {labels: {app: a}}}");
    for (int shape = 0; shape < shapes; ++shape) {
        cluster.pending(fmt::format("p{}", shape), fmt::format("{{cpu: {}m}}", 4001 + shape),
                        fmt::format("{{spec: {{nodeSelector: {{kubernetes.io/hostname: n{}}}, affinity: "
                                    "{{podAntiAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: [{{"
                                    "topologyKey: kubernetes.io/hostname, labelSelector: {{matchLabels: "
                                    "{{app: a, shape: s{}}}}}}}]}}}}}}}}",
                                    shape, shape));
    }
    const Analysis analysis = cluster.analyse();
    ASSERT_EQ(analysis.pendingPods.size(), shapes);
    for (const PendingPods& pending : analysis.pendingPods) {
        const Pod& pod = *pending.pods.at(0);
        Expect(pending.diagnosis)
            .finds<evidence::TooLarge>(Outlook::Never,
                                       WITH(it.shortages.at(0).need == pod.requirements.requests[resource::cpu] &&
                                            it.node.name == "n" + pod.name.substr(1)));
    }
}

} // namespace
} // namespace headroom::test

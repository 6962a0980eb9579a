#include "kube/cluster_client.h"
#include "session/background.h"
#include "session/session.h"
#include "support/fault_case.h"

namespace headroom::test {
namespace {

class QuittingFaults : public FaultCase {
protected:
    void TearDown() override { backgroundPool().waitForDone(); }

    void open(LiveOptions live) {
        m_hasPods = false;
        m_session.emplace(SessionOptions{.live = std::move(live), .dataFolder = m_scratch.path("data")},
                          Session::Listener{[this](const std::shared_ptr<const ClusterView>& view) {
                                                m_hasPods = !view->analysis->snapshot().pods.empty();
                                                ++m_calls;
                                            },
                                            [this](const ConnectionStatus& connection) {
                                                m_hasError = connection.error.has_value();
                                                ++m_calls;
                                            },
                                            [this](const std::string&) { ++m_calls; }});
    }

    /// Every limit that it might wait out instead is 8 seconds or more.
    void expectPromptEnd() {
        QElapsedTimer timer;
        timer.start();
        m_session.reset();
        m_calls = 0;
        backgroundPool().waitForDone();
        EXPECT_LT(timer.elapsed(), 4000);
        QCoreApplication::processEvents();
        EXPECT_EQ(m_calls, 0);
    }

    bool m_hasPods = false;
    bool m_hasError = false;
    int m_calls = 0;
    std::optional<Session> m_session;
};

TEST_F(QuittingFaults, ASessionEndsPromptlyDuringAnyFaultOfAnyRequest) {
    const std::map<std::string, Answer> faults{
        {"reset", [](QTcpSocket& socket) { socket.abort(); }},
        {"silence", [](QTcpSocket&) {}},
        {"stall", [](QTcpSocket& socket) { socket.write(framed(Framing::Close, R"({"items":[{"a)").c_str()); }},
        {"cut", [](QTcpSocket& socket) { sendAndClose(socket, framed(Framing::Close, R"({"items":[{"a)")); }},
        {"401", status(401)},
        {"403", status(403)},
        {"404", status(404)},
        {"410", status(410)},
        {"429", status(429, "Retry-After: 60\r\n")}};
    m_server.pods = {FakeServer::pod("a", 1)};
    for (const auto& [name, fault] : faults) {
        for (const char* request : {"/apis", "/pods?", "watch=true", "metrics.k8s.io"}) {
            SCOPED_TRACE(name + " of " + request);
            bool hasStruck = false;
            when({request}, [&, strike = fault](QTcpSocket& socket) {
                strike(socket);
                hasStruck = true;
            });
            open(options());
            ASSERT_TRUE(eventually([&] { return hasStruck; }));
            QTest::qWait(10);
            expectPromptEnd();
        }
    }
}

TEST_F(QuittingFaults, ASessionEndsPromptlyWhileItsServerIsDown) {
    m_server.pods = {FakeServer::pod("a", 1)};
    open(options());
    ASSERT_TRUE(eventually([this] { return m_hasPods && m_server.podWatch; }));
    m_server.close();
    for (QTcpSocket* socket : m_server.findChildren<QTcpSocket*>()) {
        socket->abort();
    }
    ASSERT_TRUE(eventually([this] { return m_hasError; }));
    expectPromptEnd();
}

TEST_F(QuittingFaults, ASessionEndsPromptlyWhileADefinitionComesOrGoes) {
    const std::string karpenter = R"({"name":"karpenter.sh","preferredVersion":{"version":"v1"}})";
    m_server.pods = {FakeServer::pod("a", 1)};
    for (const bool comes : {true, false}) {
        m_server.groups = comes ? "" : karpenter;
        m_server.intercept = {};
        open(options());
        ASSERT_TRUE(eventually([this] { return m_hasPods; }));
        m_server.groups = comes ? karpenter : "";
        bool hasAsked = false;
        m_server.intercept = [&](const std::string& path, QTcpSocket&) {
            hasAsked = hasAsked || (comes ? contains(path, "/nodepools?") : path == "/apis");
            return contains(path, "/nodepools?");
        };
        ASSERT_TRUE(eventually([&] { return hasAsked; }));
        expectPromptEnd();
    }
}

TEST_F(QuittingFaults, ASessionEndsPromptlyWhileADaskSchedulerHangs) {
    m_server.groups = R"({"name":"kubernetes.dask.org","preferredVersion":{"version":"v1"}})";
    m_server.pods = {R"({"metadata":{"name":"scheduler","namespace":"hub","labels":{"dask.org/cluster-name":"c",)"
                     R"("dask.org/component":"scheduler"}},"spec":{"nodeName":"n"},"status":{"phase":"Running"}})"};
    bool isWaiting = false;
    m_server.intercept = [&](const std::string& path, QTcpSocket& socket) {
        if (contains(path, "/daskclusters?limit")) {
            FakeServer::reply(socket, 200, R"({"kind":"List","items":[{"metadata":{"name":"c","namespace":"hub"}}]})");
            return true;
        }
        const bool isForScheduler = contains(path, "/namespaces/hub/");
        isWaiting = isWaiting || isForScheduler;
        return isForScheduler;
    };
    open(options());
    ASSERT_TRUE(eventually([&] { return isWaiting; }));
    expectPromptEnd();
}

TEST_F(QuittingFaults, ASessionEndsPromptlyWhileItsLoginHangs) {
    const LiveOptions live = options();
    m_scratch.write("login", "#!/bin/sh\necho >> \"$0.runs\"\nexec /bin/sleep 60");
    open(live);
    ASSERT_TRUE(eventually([this] { return logins() > 0; }));
    expectPromptEnd();
}

TEST_F(QuittingFaults, ASessionEndsPromptlyWhileAnErrandWaitsForTheServer) {
    m_server.pods = {FakeServer::pod("a", 1)};
    open(options());
    ASSERT_TRUE(eventually([this] { return m_hasPods; }));
    bool isWaiting = false;
    when({"/errand"}, [&](QTcpSocket&) { isWaiting = true; });
    std::string ending;
    m_session->run([&](const Credentials& credentials, const std::stop_token& stop) {
        ending = errorOf(ClusterClient(credentials, stop).send({"/errand"}));
    });
    ASSERT_TRUE(eventually([&] { return isWaiting; }));
    expectPromptEnd();
    EXPECT_THAT(ending, HasSubstr("Cancelled"));
}

} // namespace
} // namespace headroom::test

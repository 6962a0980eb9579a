#include "kube/fake_server.h"
#include "kube/live_cluster.h"
#include "net/transport_error.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QTest>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

class LiveClusterTest : public testing::Test {
protected:
    LiveOptions options() const {
        const KubeconfigFiles files{{m_scratch.write(
            "config", fmt::format("clusters: [{{name: c, cluster: {{server: 'http://127.0.0.1:{}'}}}}]\ncontexts: "
                                  "[{{name: x, context: {{cluster: c, namespace: hub}}}}]",
                                  m_server.serverPort()))}};
        return {files, Kubeconfig::load(files).select("x").value(), {}, {m_pacing}};
    }

    void connect() {
        m_cluster.emplace(options(), LiveCluster::Listener{[this](const auto& snapshot) { m_snapshot = snapshot; },
                                                           [this](const auto& status) { m_status = status; }});
    }

    void connectAndWatch() {
        m_server.pods = {FakeServer::pod("a", 1)};
        connect();
        ASSERT_TRUE(eventually([this] { return m_server.podWatch && shows("a", SourceState::Live); }));
    }

    bool shows(std::string_view names, SourceState state) const {
        Strings actual;
        if (m_snapshot) {
            std::ranges::transform(m_snapshot->pods, std::back_inserter(actual), &Pod::name);
        }
        return m_snapshot && join(actual, " ") == names && m_snapshot->source(Kind::Pod).state == state;
    }

    static bool eventually(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 15'000); }

    void refusePods(int status, const std::string& pathPart = "") {
        m_server.intercept = [=](const std::string& path, QTcpSocket& socket) {
            const bool isRefused = contains(path, "/pods?") && contains(path, pathPart);
            isRefused ? FakeServer::reply(socket, status, R"({"message":"no"})") : void();
            return isRefused;
        };
    }

    Scratch m_scratch;
    FakeServer m_server;
    Pacing m_pacing{100ms, 1s, 5s, 60s, 60s, 20ms, 200ms, 10ms};
    std::shared_ptr<const ClusterSnapshot> m_snapshot;
    ConnectionStatus m_status;
    std::optional<LiveCluster> m_cluster;
};

TEST_F(LiveClusterTest, AppliesEventsAndResumesFromTheLastBookmark) {
    connectAndWatch();
    EXPECT_THAT(m_server.podRequests.back(),
                AllOf(HasSubstr("allowWatchBookmarks=true"), HasSubstr("resourceVersion=10")));
    m_server.sendEvent("ADDED", FakeServer::pod("b", 11));
    m_server.sendEvent("DELETED", FakeServer::pod("a", 12));
    m_server.sendEvent("BOOKMARK", R"({"metadata":{"resourceVersion":"99"}})");
    m_server.podWatch->disconnectFromHost();
    EXPECT_TRUE(eventually([this] {
        return shows("b", SourceState::Live) && contains(m_server.podRequests.back(), "resourceVersion=99");
    }));
    EXPECT_EQ(m_server.podRequests.size(), 3U);
}

TEST_F(LiveClusterTest, RelistsAfterA410InsideTheStream) {
    connectAndWatch();
    m_server.pods = {FakeServer::pod("c", 20)};
    m_server.sendEvent("ERROR", R"({"kind":"Status","code":410})");
    EXPECT_TRUE(eventually([this] { return shows("c", SourceState::Live); }));
    EXPECT_THAT(m_server.podRequests.at(2), Not(HasSubstr("resourceVersion")));
}

TEST_F(LiveClusterTest, ReplacesAWatchThatHasFallenSilent) {
    m_pacing.coreWatchSilence = 2s;
    connectAndWatch();
    const auto first = m_server.podWatch;
    QTest::qWait(1000);
    EXPECT_GT(std::chrono::system_clock::now() - m_status.confirmed.value(), 700ms)
        << "the age is the watch's, not the heartbeat's";
    EXPECT_TRUE(eventually([&] { return m_server.podWatch != first; }));
}

TEST_F(LiveClusterTest, MarksDataStaleWhenTheServerStallsAndRecovers) {
    connectAndWatch();
    m_server.intercept = [](const std::string&, QTcpSocket&) { return true; };
    ASSERT_TRUE(eventually([this] { return shows("a", SourceState::Stale); }));
    EXPECT_FALSE(m_status.isCurrent);
    EXPECT_THAT(m_status.error.value().message, HasSubstr("does not answer"));
    m_server.pods = {FakeServer::pod("b", 2)};
    m_server.intercept = {};
    EXPECT_TRUE(eventually([this] { return shows("b", SourceState::Live) && m_status.isCurrent; }));
}

TEST_F(LiveClusterTest, NeverTakesACutListForAWholeOne) {
    m_server.pods = {FakeServer::pod("a", 1), FakeServer::pod("b", 2)};
    for (std::size_t length = 0; length < m_server.podList().size(); length += 7) {
        m_server.intercept = [&](const std::string& path, QTcpSocket& socket) {
            contains(path, "/pods?") ? FakeServer::reply(socket, 200, m_server.podList().substr(0, length)) : void();
            return contains(path, "/pods?");
        };
        ASSERT_THAT(errorOf(readCluster(options())), HasSubstr("cut short")) << length;
    }
}

TEST_F(LiveClusterTest, BacksOffAndHonoursRetryAfter) {
    m_server.intercept = [this](const std::string& path, QTcpSocket& socket) {
        const bool isFirst = contains(path, "/pods?") && m_server.podRequests.size() == 1;
        isFirst ? FakeServer::reply(socket, 429, "", "Retry-After: 2\r\n") : void();
        return isFirst;
    };
    const auto start = std::chrono::steady_clock::now();
    EXPECT_TRUE(readCluster(options()));
    EXPECT_GE(std::chrono::steady_clock::now() - start, 1800ms);

    Backoff backoff(800ms, 30s);
    for (const auto most : {800ms, 1600ms, 3200ms, 6400ms, 12800ms, 25600ms, 30000ms, 30000ms}) {
        EXPECT_THAT(backoff.next(), AllOf(testing::Le(most), testing::Ge(most * 3 / 4)));
    }
}

TEST_F(LiveClusterTest, FallsBackToItsNamespaceAndThenToForbidden) {
    refusePods(403, "/api/v1/pods");
    connectAndWatch();
    EXPECT_EQ(m_snapshot->source(Kind::Pod).onlyNamespace, "hub");
    refusePods(403);
    m_server.podWatch->disconnectFromHost();
    EXPECT_TRUE(eventually([this] { return shows("", SourceState::Forbidden); }));
}

TEST_F(LiveClusterTest, GivesAnAgeToWhatMayBeListedButNotWatched) {
    refusePods(403, "watch=true");
    connect();
    ASSERT_TRUE(eventually([this] { return shows("", SourceState::Stale); }));
    EXPECT_TRUE(m_status.confirmed && !m_status.isCurrent);
}

TEST_F(LiveClusterTest, NoticesADefinitionBeingInstalledAndRemoved) {
    connectAndWatch();
    const auto poolsAre = [this](SourceState state) {
        return eventually([=, this] { return m_snapshot->source(Kind::NodePool).state == state; });
    };
    EXPECT_TRUE(poolsAre(SourceState::Absent));
    m_server.groups = R"({"name":"karpenter.sh","preferredVersion":{"version":"v1beta1"}})";
    EXPECT_TRUE(poolsAre(SourceState::Live));
    m_server.groups.clear();
    EXPECT_TRUE(poolsAre(SourceState::Absent));
}

TEST_F(LiveClusterTest, SaysSoWhenAnObjectCannotBeRead) {
    connectAndWatch();
    m_server.sendEvent(
        "ADDED",
        R"({"metadata":{"name":"odd","namespace":"hub","resourceVersion":"11"},"spec":{"overhead":{"cpu":"lots"}}})");
    EXPECT_TRUE(eventually([this] { return contains(m_snapshot->source(Kind::Pod).gap(), "hub/odd"); }));
}

TEST(TransportError, NamesTheStageAndHidesAProxysPassword) {
    const Endpoint endpoint{"https://api.invalid:6443", "http://me:s3cret@gate.invalid:3128"};
    EXPECT_THAT(transportError(CURLE_COULDNT_RESOLVE_HOST, "", 0, {endpoint.server}).describe(),
                AllOf(HasSubstr("DNS"), HasSubstr("api.invalid")));
    EXPECT_THAT(transportError(CURLE_COULDNT_RESOLVE_PROXY, "bad " + endpoint.proxy, 0, endpoint).describe(),
                AllOf(HasSubstr("Proxy"), Not(HasSubstr("s3cret"))));
}

} // namespace
} // namespace headroom::test

#include "support/live_case.h"

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

using LiveClusterTest = LiveCase;

TEST_F(LiveClusterTest, AppliesEventsAndResumesFromTheLastBookmark) {
    connectAndWatch();
    EXPECT_THAT(m_server.podRequests.back(),
                AllOf(HasSubstr("allowWatchBookmarks=true"), HasSubstr("resourceVersion=10")));
    m_server.sendEvent("ADDED", FakeServer::pod("b", 11));
    m_server.sendEvent("DELETED", FakeServer::pod("a", 12));
    m_server.sendEvent("BOOKMARK", R"({"metadata":{"resourceVersion":"99"}})");
    m_server.podWatch->disconnectFromHost();
    EXPECT_TRUE(eventually(
        [this] { return shown() == "live b" && contains(m_server.podRequests.back(), "resourceVersion=99"); }));
    EXPECT_EQ(m_server.podRequests.size(), 3U);
}

TEST_F(LiveClusterTest, RelistsAfterA410InsideTheStream) {
    connectAndWatch();
    m_server.pods = {FakeServer::pod("c", 20)};
    m_server.sendEvent("ERROR", R"({"kind":"Status","code":410})");
    EXPECT_TRUE(comesToShow("live c"));
    EXPECT_THAT(m_server.podRequests.at(2), Not(HasSubstr("resourceVersion")));
}

TEST_F(LiveClusterTest, ReplacesAWatchThatHasFallenSilent) {
    m_pacing.coreWatchSilence = 4s;
    connectAndWatch();
    const auto first = m_server.podWatch;
    EXPECT_TRUE(eventually([this] { return std::chrono::system_clock::now() - m_status.confirmed.value() > 1s; }))
        << "the age is the watch's, not the heartbeat's";
    EXPECT_TRUE(eventually([&] { return m_server.podWatch != first; }));
}

TEST_F(LiveClusterTest, MarksDataStaleWhenTheServerStallsAndRecovers) {
    m_pacing.heartbeatSilence = 1s;
    connectAndWatch();
    m_server.intercept = [](const std::string&, QTcpSocket&) { return true; };
    ASSERT_TRUE(comesToShow("stale a"));
    EXPECT_FALSE(m_status.isCurrent);
    EXPECT_THAT(m_status.error.value().message, HasSubstr("does not answer"));
    m_server.pods = {FakeServer::pod("b", 2)};
    m_server.intercept = {};
    EXPECT_TRUE(eventually([this] { return shown() == "live b" && m_status.isCurrent; }));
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
    when({"/api/v1/pods?"}, status(403));
    connectAndWatch();
    EXPECT_EQ(m_snapshot->source(Kind::Pod).onlyNamespace, "hub");
    when({"/pods?"}, status(403));
    m_server.podWatch->disconnectFromHost();
    EXPECT_TRUE(comesToShow("forbidden"));
}

TEST_F(LiveClusterTest, GivesAnAgeToWhatMayBeListedButNotWatched) {
    when({"/pods?", "watch=true"}, status(403));
    connect();
    ASSERT_TRUE(comesToShow("stale"));
    EXPECT_TRUE(m_status.confirmed && !m_status.isCurrent);
}

TEST_F(LiveClusterTest, NoticesADefinitionBeingInstalledAndRemoved) {
    connectAndWatch();
    EXPECT_TRUE(poolsComeToBe(SourceState::Absent));
    m_server.groups = R"({"name":"karpenter.sh","preferredVersion":{"version":"v1beta1"}})";
    EXPECT_TRUE(poolsComeToBe(SourceState::Live));
    m_server.groups.clear();
    EXPECT_TRUE(poolsComeToBe(SourceState::Absent));
}

TEST_F(LiveClusterTest, SaysSoWhenAnObjectCannotBeRead) {
    connectAndWatch();
    m_server.sendEvent(
        "ADDED",
        R"({"metadata":{"name":"odd","namespace":"hub","resourceVersion":"11"},"spec":{"overhead":{"cpu":"lots"}}})");
    EXPECT_TRUE(eventually([this] { return contains(m_snapshot->source(Kind::Pod).gap(), "hub/odd"); }));
}

} // namespace
} // namespace headroom::test

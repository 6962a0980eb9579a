#include "support/live_case.h"
#include "support/protobuf.h"

namespace headroom::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto karpenterGroup = R"({"name":"karpenter.sh","preferredVersion":{"version":"v1"}})";

class ConnectionFaults : public LiveCase {
protected:
    void retryAtOnce() { m_pacing.firstRetry = m_pacing.longestRetry = 0ms; }

    /// Each request gets one more byte of a reply than the last, until every framing has been cut everywhere.
    void cutEverywhere(const std::string& pathPart, const std::string& body) {
        for (const Framing framing : framings) {
            const std::string whole = framed(framing, body);
            for (std::size_t length = 0; length < whole.size() - (framing == Framing::Chunks ? 2 : 0); ++length) {
                m_cuts.push_back(whole.substr(0, length));
            }
        }
        m_server.intercept = [=, this](const std::string& path, QTcpSocket& socket) {
            const bool isCut = path.ends_with(pathPart) || contains(path, pathPart + "?");
            if (!isCut || m_cuts.empty() || contains(path, "watch=true")) {
                return false;
            }
            sendAndClose(socket, m_cuts.back());
            m_cuts.pop_back();
            return true;
        };
    }

    /// Pod a is on the first page of the list. `second` answers for the other.
    void listInTwoPages(const Answer& second) {
        m_server.intercept = [=](const std::string& path, QTcpSocket& socket) {
            if (!contains(path, "/pods?") || contains(path, "watch=true")) {
                return false;
            }
            contains(path, "continue=next") ? second(socket) : sendPage(socket, "a", "next");
            return true;
        };
    }

    static void sendPage(QTcpSocket& socket, const std::string& pod, std::string_view next) {
        FakeServer::reply(
            socket, 200,
            fmt::format(R"({{"kind":"PodList","metadata":{{"resourceVersion":"10","continue":"{}"}},"items":[{}]}})",
                        next, FakeServer::pod(pod, 1)));
    }

    Strings m_cuts;
};

TEST_F(ConnectionFaults, AListCutAtAnyByteIsNeverShown) {
    retryAtOnce();
    m_server.pods = {FakeServer::pod("a", 1), FakeServer::pod("b", 2)};
    cutEverywhere("/pods", m_server.podList());
    connect();
    ASSERT_TRUE(comesToShow("live a b"));
    EXPECT_EQ(m_cuts.size(), 0U);
    EXPECT_THAT(everShownLive(), ElementsAre("live a b"));
}

TEST_F(ConnectionFaults, AProtobufListCutAtAnyByteIsNeverShown) {
    const auto item = [&](const std::string& name) { return field(2, field(1, field(1, name))); };
    retryAtOnce();
    m_server.pods = {FakeServer::pod("a", 1), FakeServer::pod("b", 2)};
    cutEverywhere("/pods", enveloped("PodList", field(1, field(2, "10")) + item("a") + item("b")));
    connect();
    ASSERT_TRUE(comesToShow("live a b"));
    EXPECT_EQ(m_cuts.size(), 0U);
    EXPECT_THAT(everShownLive(), ElementsAre("live a b"));
}

TEST_F(ConnectionFaults, DiscoveryCutAtAnyByteUninstallsNothing) {
    retryAtOnce();
    m_server.groups = karpenterGroup;
    connectAndWatch();
    cutEverywhere("/apis", fmt::format(R"({{"kind":"APIGroupList","groups":[{}]}})", karpenterGroup));
    ASSERT_TRUE(eventually([this] { return m_cuts.empty() && m_status.isCurrent; }));
    EXPECT_TRUE(poolsComeToBe(SourceState::Live));
    EXPECT_THAT(m_poolStates, AllOf(Contains(SourceState::Stale), Not(Contains(SourceState::Absent))));
}

// A proxy that cuts every watch at the same place would hide the next change for ever.
TEST_F(ConnectionFaults, WatchesCutAtAnyByteHideNoChange) {
    retryAtOnce();
    connectAndWatch();
    const auto podOf = [](int version) {
        return fmt::format(R"({{"metadata":{{"name":"a","namespace":"hub","uid":"{0}","resourceVersion":"{0}"}}}})",
                           version);
    };
    int version = 1000;
    for (const Framing framing : framings) {
        for (std::size_t length = 0, size = 1; length < size; ++length) {
            m_server.pods = {podOf(++version)};
            const std::string whole = framed(framing, R"({"type":"MODIFIED","object":)" + podOf(version) + "}\n");
            size = whole.size();
            when({"/pods?", "watch=true"}, [=](QTcpSocket& socket) { sendAndClose(socket, whole.substr(0, length)); });
            if (m_server.podWatch) {
                m_server.podWatch->abort();
            }
            ASSERT_TRUE(eventually([&] { return m_snapshot->pods.at(0)->uid == std::to_string(version); }))
                << whole.substr(0, length);
        }
    }
    m_server.intercept = {};
    EXPECT_TRUE(eventually([this] { return m_status.isCurrent; }));
}

TEST_F(ConnectionFaults, AWatchThatEndsInsideAnEventIsNotLive) {
    m_pacing.coreWatchSilence = 60s;
    connectAndWatch();
    m_server.sendEvent("ADDED", FakeServer::pod("b", 11));
    m_server.podWatch->write(R"({"type":"DELETED","obj)");
    when({"/pods?"}, [](QTcpSocket&) {});
    m_server.podWatch->disconnectFromHost();
    EXPECT_TRUE(comesToShow("stale a b"));
    EXPECT_FALSE(m_status.isCurrent);
}

TEST_F(ConnectionFaults, AWatchThatEndsAtOnceWithNoEventIsNotLive) {
    m_server.pods = {FakeServer::pod("a", 1)};
    bool hasWatched = false;
    m_server.intercept = [&](const std::string& path, QTcpSocket& socket) {
        if (contains(path, "/pods?") && contains(path, "watch=true")) {
            hasWatched = true;
            FakeServer::reply(socket, 200, "");
        }
        // The next list is never answered.
        return hasWatched && contains(path, "/pods?");
    };
    connect();
    EXPECT_TRUE(comesToShow("stale a"));
    EXPECT_FALSE(m_status.isCurrent);
}

TEST_F(ConnectionFaults, AfterA410NothingIsLiveUntilTheNewListIsWhole) {
    connectAndWatch();
    QPointer<QTcpSocket> list;
    when({"/pods?"}, [&](QTcpSocket& socket) { list = &socket; });
    m_server.sendEvent("ERROR", R"({"kind":"Status","code":410})");
    ASSERT_TRUE(eventually([&] { return list && shown() == "stale a"; }));
    m_server.intercept = {};
    sendPage(*list, "b", "");
    EXPECT_TRUE(comesToShow("live b"));
    EXPECT_THAT(everShownLive(), ElementsAre("live a", "live b"));
}

TEST_F(ConnectionFaults, A401OnASecondPageLogsInAgainAndCarriesOn) {
    listInTwoPages([this](QTcpSocket& socket) { logins() < 2 ? status(401)(socket) : sendPage(socket, "b", ""); });
    connect();
    EXPECT_TRUE(comesToShow("live a b"));
    EXPECT_EQ(logins(), 2U);
    EXPECT_THAT(everShownLive(), ElementsAre("live a b"));
}

TEST_F(ConnectionFaults, AListWhoseSecondPageIsRefusedIsNeverShown) {
    for (const int code : {401, 404, 410, 500}) {
        listInTwoPages(status(code));
        EXPECT_FALSE(readCluster(options()).has_value()) << code;
    }
}

TEST_F(ConnectionFaults, A401InAWatchIsStaleUntilTheUserLogsInAgain) {
    connectAndWatch();
    when({}, status(401));
    m_server.sendEvent("ERROR", R"({"kind":"Status","code":401})");
    ASSERT_TRUE(eventually([this] { return m_status.waitsForUser && shown() == "stale a"; }));
    EXPECT_EQ(m_status.error.value().stage, Stage::Unauthorized);
    EXPECT_FALSE(m_status.isCurrent);
    m_server.pods = {FakeServer::pod("b", 2)};
    m_server.intercept = {};
    m_cluster->retry();
    EXPECT_TRUE(comesToShow("live b"));
}

TEST_F(ConnectionFaults, AThrottledWatchIsStaleAndWaitsAsLongAsItIsTold) {
    connectAndWatch();
    std::vector<Clock::time_point> asked;
    when({"/pods?"}, [&](QTcpSocket& socket) {
        asked.push_back(Clock::now());
        status(429, "Retry-After: 1\r\n")(socket);
    });
    m_server.sendEvent("BOOKMARK", R"({"metadata":{"resourceVersion":"11"}})");
    m_server.podWatch->disconnectFromHost();
    ASSERT_TRUE(eventually([&] { return asked.size() >= 2; }));
    EXPECT_GE(asked[1] - asked[0], 900ms);
    EXPECT_EQ(shown(), "stale a");
    m_server.intercept = {};
    EXPECT_TRUE(comesToShow("live a"));
}

TEST_F(ConnectionFaults, AThrottledRequestWaitsFiveMinutesAtMost) {
    when({}, status(429, "Retry-After: 86400\r\n"));
    EXPECT_EQ(withClient([](ClusterClient& cluster) { return cluster.send({"/apis"}); }).value().retryAfter, 5min);
}

TEST_F(ConnectionFaults, AServerThatComesBackThrottledIsNotHammered) {
    when({}, status(500));
    connect();
    ASSERT_TRUE(eventually([this] { return m_status.error.has_value(); }));
    std::vector<Clock::time_point> asked;
    when({}, [&](QTcpSocket& socket) {
        asked.push_back(Clock::now());
        status(429, "Retry-After: 1\r\n")(socket);
    });
    ASSERT_TRUE(eventually([&] { return asked.size() >= 2; }));
    EXPECT_GE(asked[1] - asked[0], 900ms);
}

TEST_F(ConnectionFaults, AListThatStallsHalfwayIsGivenUpAndReadAgain) {
    m_pacing.listSilence = 500ms;
    m_server.pods = {FakeServer::pod("a", 1), FakeServer::pod("b", 2)};
    when({"/pods?"}, [this](QTcpSocket& socket) {
        socket.write(std::string(before(framed(Framing::Close, m_server.podList()), R"("b")")).c_str());
    });
    connect();
    ASSERT_TRUE(comesToShow("failed"));
    m_server.intercept = {};
    EXPECT_TRUE(comesToShow("live a b"));
    EXPECT_THAT(everShownLive(), ElementsAre("live a b"));
}

TEST_F(ConnectionFaults, AWatchThatStallsInsideAnEventIsReplacedByAList) {
    m_pacing.coreWatchSilence = 500ms;
    m_server.pods = {FakeServer::pod("a", 1)};
    when({"/pods?", "watch=true"}, [this](QTcpSocket& socket) {
        m_server.pods = {FakeServer::pod("b", 2)};
        socket.write(framed(Framing::Close, R"({"type":"DELETED","obj)").c_str());
    });
    connect();
    EXPECT_TRUE(comesToShow("live b"));
}

// An ingress answers 404 while the API server behind it restarts.
TEST_F(ConnectionFaults, A404ForPodsDoesNotMeanThatThereAreNone) {
    connectAndWatch();
    when({"/pods?"}, status(404));
    m_server.podWatch->disconnectFromHost();
    ASSERT_TRUE(eventually([this] { return m_server.podRequests.size() > 4; }));
    EXPECT_EQ(shown(), "stale a");
    m_server.intercept = {};
    EXPECT_TRUE(comesToShow("live a"));
}

TEST_F(ConnectionFaults, ADefinitionThatIsInstalledButCannotBeListedIsNotAbsent) {
    connectAndWatch();
    ASSERT_TRUE(poolsComeToBe(SourceState::Absent));
    when({"/nodepools?"}, status(500));
    m_server.groups = karpenterGroup;
    EXPECT_TRUE(poolsComeToBe(SourceState::Failed));
    when({"/nodepools?"}, status(404));
    EXPECT_TRUE(poolsComeToBe(SourceState::Absent));
    m_server.intercept = {};
    EXPECT_TRUE(poolsComeToBe(SourceState::Live));
}

// An API server that has just started refuses everybody until it has read the roles.
TEST_F(ConnectionFaults, RightsThatComeBackWidenTheViewAgain) {
    connectAndWatch();
    const auto scopeBecomes = [this](std::string_view ns) {
        return eventually([&] { return shown() == "live a" && m_snapshot->source(Kind::Pod).onlyNamespace == ns; });
    };
    when({"/api/v1/pods?"}, status(403));
    m_server.podWatch->disconnectFromHost();
    ASSERT_TRUE(scopeBecomes("hub"));
    m_server.intercept = {};
    EXPECT_TRUE(scopeBecomes(""));
}

} // namespace
} // namespace headroom::test

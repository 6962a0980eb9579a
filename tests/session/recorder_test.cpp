#include "session/recorder.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QFile>

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

// A multiple of five minutes.
constexpr Time origin(1'772'452'800s);

/// "start-end:value" for each span, in seconds from the origin.
std::string spelled(const Timeline& timeline) {
    Strings parts;
    for (const Span& span : timeline) {
        parts.push_back(fmt::format("{}-{}:{}", (span.start - origin).count(), (span.end - origin).count(),
                                    span.low == span.high ? std::to_string(span.last)
                                                          : fmt::format("{}..{}", span.low, span.high)));
    }
    return join(parts, " ");
}

class RecorderTest : public testing::Test {
protected:
    static std::string see(Recorder& recorder, Seconds at, int nodes, SourceState state = SourceState::Live) {
        Cluster cluster = Cluster().scaled("g", nodes, 9);
        for (int node = 0; node < nodes; ++node) {
            cluster.node(std::to_string(node), "g");
        }
        ClusterSnapshot snapshot = *cluster.snapshot();
        snapshot.now = origin + at;
        snapshot.sources[Kind::Node].state = state;
        return recorder.record(*buildView(
            {std::make_shared<const Analysis>(std::make_shared<const ClusterSnapshot>(snapshot), GroupHints()),
             snapshot.now}));
    }

    std::string stored() const {
        return spelled(m_store.read({m_nodes}, origin - 40 * 24h, origin + 40 * 24h).value()[m_nodes]);
    }

    Scratch m_scratch;
    SampleStore m_store{m_scratch.path("data/db")};
    Series m_nodes{Metric::Nodes, "g"};
};

TEST_F(RecorderTest, WritesEachChangeAtOnceSoThatAKillLosesNone) {
    Recorder recorder(m_scratch.path("data/db"));
    see(recorder, 0s, 1);
    see(recorder, 20s, 1);
    see(recorder, 21s, 3);
    EXPECT_EQ(stored(), "0-21:1 21-21:3");
}

TEST_F(RecorderTest, LeavesGapsForStaleDataSleepAndRestarts) {
    Recorder first(m_scratch.path("data/db"));
    for (const Seconds at : {0s, 10s, 20s, 30s, 40s, 300s, 310s}) {
        see(first, at, 2, at == 20s ? SourceState::Stale : SourceState::Live);
    }
    Recorder second(m_scratch.path("data/db"));
    see(second, 320s, 2);
    see(second, 330s, 2);
    EXPECT_EQ(stored(), "0-10:2 30-40:2 300-310:2 320-330:2");
}

TEST_F(RecorderTest, TwoCopiesMakeOneTimeline) {
    Recorder first(m_scratch.path("data/db"));
    Recorder second(m_scratch.path("data/db"));
    see(first, 0s, 1);
    see(second, 5s, 1);
    see(first, 10s, 2);
    see(second, 10s, 2);
    see(second, 30s, 2);
    see(first, 20s, 2);
    EXPECT_EQ(stored(), "0-10:1 10-30:2");
}

TEST_F(RecorderTest, KeepsWhatItCannotWriteAndSaysSoOnce) {
    const QString obstacle = QString::fromStdString(m_scratch.write("data", ""));
    Recorder recorder(m_scratch.path("data/db"));
    EXPECT_THAT(see(recorder, 0s, 1), HasSubstr("History cannot be saved"));
    EXPECT_EQ(see(recorder, 10s, 2), "");
    QFile::remove(obstacle);
    see(recorder, 20s, 2);
    EXPECT_EQ(stored(), "0-10:1 10-20:2");
}

TEST_F(RecorderTest, DownsamplesAfterTwoDaysAndDropsAfterThirty) {
    const auto span = [](Seconds start, Seconds end, int value) {
        return Span{origin + start, origin + end, value, value, value};
    };
    ASSERT_TRUE(m_store.write(
        {{m_nodes, {span(0s, 10s, 1), span(10s, 11s, 9), span(11s, 60s, 2), span(70s, 80s, 2), span(80s, 9000s, 3)}}}));
    ASSERT_TRUE(m_store.compact(origin + 24h));
    EXPECT_EQ(stored(), "0-10:1 10-11:9 11-60:2 70-80:2 80-9000:3");
    ASSERT_TRUE(m_store.compact(origin + 72h));
    EXPECT_EQ(stored(), "0-60:1..9 70-80:2 80-9000:3");
    ASSERT_TRUE(m_store.compact(origin + retention + 100s));
    EXPECT_EQ(stored(), "80-9000:3");
}

TEST_F(RecorderTest, ASampleOfEachFormatOpens) {
    for (const auto& [format, expected] :
         {std::pair(1, ""), {2, "0-40:2 40-60:3 600-660:0"}, {3, "0-40:2 40-60:3 600-660:0"}}) {
        const std::string copy = m_scratch.copySample(fmt::format("cluster-{}.sqlite", format), std::to_string(format));
        EXPECT_EQ(spelled(SampleStore(copy).read({m_nodes}, origin, origin + 1h).value()[m_nodes]), expected);
    }
}

} // namespace
} // namespace headroom::test

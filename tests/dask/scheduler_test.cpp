#include "dask/layout.h"
#include "dask/replies.h"
#include "dask/rpc.h"
#include "support/dask.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QtEndian>
#include <random>

namespace headroom::test {
namespace {

std::string bytesOf(const char* hex) {
    return QByteArray::fromHex(hex).toStdString();
}

std::string framed(const char* hex) {
    const std::string frame = bytesOf(hex);
    std::string head(24, 0);
    head[0] = static_cast<char>(16 + frame.size());
    head[8] = 1;
    head[16] = static_cast<char>(frame.size());
    return head + frame;
}

TEST(Rpc, EncodesAsDaskDoes) {
    EXPECT_EQ(encodeMessage({{"op", "identity"}, {"reply", true}}), framed("82a26f70a86964656e74697479a57265706c79c3"));
}

TEST(Rpc, WaitsForAWholeMessageAndLeavesTheNext) {
    const std::string two = encodeMessage({1, 2}) + encodeMessage("next");
    for (std::size_t size = 0; size < encodeMessage({1, 2}).size(); ++size) {
        std::string part = two.substr(0, size);
        EXPECT_EQ(takeMessage(part).value(), std::nullopt);
    }
    std::string received = two;
    EXPECT_EQ(takeMessage(received).value().value(), Json({1, 2}));
    EXPECT_EQ(received, encodeMessage("next"));
}

TEST(Rpc, TakesTheFramesThatTheSizeLeavesOut) {
    const std::array<quint64_le, 4> head{quint64_le(3 * 8 + 1), quint64_le(2), quint64_le(1), quint64_le(6)};
    std::string received = std::string(reinterpret_cast<const char*>(head.data()), sizeof head) + "\x07pick";
    EXPECT_EQ(takeMessage(received).value(), std::nullopt);
    received += "le" + encodeMessage(8);
    EXPECT_EQ(takeMessage(received).value(), Json(7));
    EXPECT_EQ(takeMessage(received).value(), Json(8));
}

TEST(Rpc, ReadsTuplesAsKeysAndSets) {
    // {("a", 1): {"__Set__": True, "as-list": ["k"]}}
    std::string received = framed("8192a1610182a75f5f5365745f5fc3a761732d6c69737491a16b");
    EXPECT_EQ(printJson(takeMessage(received).value().value()), R"({"[\"a\",1]":["k"]})");
}

TEST(Rpc, RefusesNonsenseWithoutBelievingItsSizes) {
    for (std::string received :
         {std::string("HTTP/1.1 400 Bad Request\r\n\r\n"), std::string(24, 0), framed("ddffffffff"), framed("c1"),
          framed((QByteArray("91").repeated(100) + "01").constData())}) {
        EXPECT_FALSE(takeMessage(received));
    }
    std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): the test must be repeatable.
    int understood = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string received = encodeMessage(yaml("{workers: {a: {name: 1, metrics: [1.5, -2, x]}}}"));
        received[random() % received.size()] = static_cast<char>(random());
        understood += takeMessage(received).value_or(std::nullopt) ? 1 : 0;
    }
    EXPECT_THAT(understood, AllOf(testing::Gt(0), testing::Lt(5000)));
}

TEST(Replies, AListOfWorkersThatIsCutShortIsNotTaken) {
    const std::string workers = "workers: {'tcp://[fd00::7]:1': {name: 3, status: paused, metrics: {task_counts: "
                                "{executing: 1, long-running: 2}}}}";
    EXPECT_FALSE(parseIdentity(yaml("{type: Scheduler, n_workers: 2, " + workers + "}")));
    const ConnectedWorker worker = parseIdentity(yaml("{type: Scheduler, " + workers + "}")).value().workers.at(0);
    EXPECT_EQ(std::tuple(worker.name, worker.host, worker.status, worker.running),
              std::tuple("3", "fd00::7", WorkerStatus::Paused, 3));
    EXPECT_FALSE(parseWorkersPage("<html>404: Not Found</html>"));
}

TEST(Replies, ReadsWhatRealSchedulersOfBothVersionsAnswered) {
    const std::string folder = sharedPath("reference/dask-samples/");
    if (folder.empty()) {
        GTEST_SKIP() << "There is no copy of the captured replies beside the checkout.";
    }
    for (const std::string version : {"2022.12", "2026.8"}) {
        const auto json = [&](const std::string& name) {
            return parseJson(contentsOf(folder + version + name), "").value();
        };
        for (const auto& identity : {parseIdentity(json("-identity.json")),
                                     parseWorkersPage(contentsOf(folder + version + "-workers.html"))}) {
            ASSERT_EQ(identity.value().workers.size(), 4U) << version;
            const ConnectedWorker& first = identity.value().workers[0];
            EXPECT_EQ(std::tuple(first.name, first.results, first.memoryLimit), std::tuple("w0", 12, 1'000'000'000));
        }
        EXPECT_EQ(parseCounts(json("-counts.json")).value().known, 42);
    }
    EXPECT_EQ(removalsInLog(contentsOf(folder + "2026.8-logs-lost-lines.txt")).at(0).lostResults, 24);
}

TEST(Replies, CountsLostResultsOnlyWhereTheSchedulerDoes) {
    const auto removals = removalsInEvents(yaml(R"([[5, {action: retire-workers, retired: [a]}],
        [6, {action: remove-worker, worker: a}],
        [7, {action: remove-worker, worker: b, expected: false, lost-computed-tasks: [x, [y, 1]], lost-scattered-tasks: [z]}], junk])"));
    ASSERT_EQ(removals.size(), 2U);
    EXPECT_TRUE(removals[0].wasRetired && !removals[0].lostResults);
    EXPECT_TRUE(!removals[1].wasRetired && removals[1].lostResults == 3);
    EXPECT_EQ(removalsInLog(
                  "<head></head><p> Removing worker &#x27;a&#x27; caused the cluster to lose already computed task(s), "
                  "which: {(&#x27;x&#x27;, 0, 1), &#x27;a,}b&#x27;} (id=1, 2) </p>")
                  .at(0)
                  .lostResults,
              2);
}

TEST(Roster, TiesWorkersToPodsByNameThenByAnUnsharedAddress) {
    const auto snapshot = DaskCluster()
                              .worker("a", "10.0.0.1")
                              .worker("b", "10.0.0.2")
                              .worker("c", "10.0.0.9")
                              .worker("d", "10.0.0.9")
                              .objects.snapshot();
    const DaskLayout layout = findDaskClusters(*snapshot).at(0);
    const ConnectedWorkers workers{
        {.name = "a-0"}, {.name = "a-1"}, {.name = "7", .host = "10.0.0.2"}, {.name = "8", .host = "10.0.0.9"}};
    const Roster roster(layout, workers);
    EXPECT_EQ(std::tuple(roster.of("a").size(), roster.of("b").size(), roster.strays.size()), std::tuple(2U, 1U, 1U));
    EXPECT_FALSE(roster.isInDoubt(*layout.unit("b")));
    EXPECT_TRUE(roster.isInDoubt(*layout.unit("c")));
}

} // namespace
} // namespace headroom::test

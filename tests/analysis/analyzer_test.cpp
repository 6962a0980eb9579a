#include "analysis/analyzer.h"
#include "history/database.h"
#include "support/expect.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

std::optional<Origin> originOfFirst(const std::string& database, const Cluster& cluster) {
    return Analyzer(database, {}, "").analyse(cluster.snapshot())->groups.at(0).group->origin;
}

TEST(Analyzer, RemembersANodeForWhenItsGroupIsAtZero) {
    const Scratch scratch;
    const Cluster empty = Cluster().scaled("g", 0, 5).pending("p", "{memory: 16385Mi}");
    Analyzer(scratch.path("db"), {}, "")
        .analyse(Cluster()
                     .node("a", "g", "{spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule}]}}")
                     .scaled("g", 1, 5)
                     .snapshot());

    Analyzer restarted(scratch.path("db"), {}, "");
    Expect(restarted.analyse(empty.snapshot())->pendingPods.at(0).diagnosis)
        .finds<evidence::TooLarge>(Outlook::Never, WITH(it.shortages.at(0).need - it.shortages.at(0).have == "1Mi"_q))
        .has(WITH(!it.nextObstacle()));
    EXPECT_EQ(originOfFirst(scratch.path("other cluster"), empty), std::nullopt);
    restarted.forget("g");
    EXPECT_EQ(originOfFirst(scratch.path("db"), empty), std::nullopt);
}

TEST(Analyzer, RecallsFlaggedGroupsOnlyOnceTheyExist) {
    const Scratch scratch;
    Analyzer(scratch.path("db"), {{.name = "g", .instanceTypes = {"m5.large"}}}, "").analyse(Cluster().snapshot());
    EXPECT_THAT(Analyzer(scratch.path("db"), {}, "").analyse(Cluster().snapshot())->groups, IsEmpty());
    EXPECT_EQ(originOfFirst(scratch.path("db"), Cluster().scaled("g", 0, 5)), Origin::Declared);
}

TEST(Analyzer, WorksOnWhereNothingCanBeStored) {
    const Scratch scratch;
    Analyzer analyzer(scratch.write("file", "") + "/db", {}, "");
    EXPECT_EQ(analyzer.analyse(Cluster().node("a", "g").scaled("g", 1, 5).snapshot())->groups.size(), 1U);
    EXPECT_THAT(analyzer.takeNotices(), ElementsAre(HasSubstr("cannot be remembered")));
}

TEST(Analyzer, DoesNotWaitForALockedDatabaseOnEachAnalysis) {
    const Scratch scratch;
    const auto holder = Database::open(scratch.path("db")).value();
    ASSERT_TRUE(holder->change("BEGIN IMMEDIATE"));
    Analyzer analyzer(scratch.path("db"), {}, "");
    analyzer.declare({{.name = "g"}});
    EXPECT_THAT(analyzer.takeNotices(), ElementsAre(HasSubstr("cannot be remembered")));
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(analyzer.analyse(Cluster().snapshot())->groups.size(), 1U);
    EXPECT_LT(std::chrono::steady_clock::now() - start, Seconds(5)) << "SQLite's wait for a lock";
}

} // namespace
} // namespace headroom::test

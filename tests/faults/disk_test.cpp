#include "history/action_log.h"
#include "history/database.h"
#include "session/background.h"
#include "session/session.h"
#include "support/fault_case.h"
#include "support/headroomctl.h"
#include "support/small_disk.h"

#include <QDirIterator>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

const Time origin = currentTime() - 36h;
const Series nodes{Metric::Nodes, "g"};

Timelines spansFrom(Time start, int count) {
    Timeline spans;
    for (int index = 0; index < count; ++index) {
        spans.push_back({start + Seconds(index), start + Seconds(index + 1), index, index, index});
    }
    return {{nodes, spans}};
}

void storeOneOfEach(const std::string& path) {
    ASSERT_TRUE(SampleStore(path).write(spansFrom(origin, 1)));
    ASSERT_TRUE(DaskEventStore(path).add({{"hub/demo", origin}}));
    ASSERT_TRUE(GroupStore(path).save({{.name = "g", .instanceTypes = {"m5.large"}}}));
    ASSERT_TRUE(ActionLog(path).begin({.title = "Retire"}));
}

/// How many spans, marks, groups and actions can be read, or why they cannot.
std::string stockOf(const std::string& path) {
    const auto count = [](const auto& list) { return list ? std::to_string(list->size()) : errorOf(list); };
    return join({count(SampleStore(path).read({nodes}, origin, origin + 24h).map([](auto all) { return all[nodes]; })),
                 count(DaskEventStore(path).read("", origin)),
                 count(GroupStore(path).load().map([](const auto& all) { return all.templates; })),
                 count(ActionLog(path).read())},
                " ");
}

class DiskCase : public FaultCase {
protected:
    void SetUp() override {
        if (!SmallDisk::isAvailable()) {
            GTEST_SKIP() << "It needs a mount namespace: run it through tests/support/own-mounts.";
        }
        m_database = databasePath(m_disk.emplace().path(), url(), "x");
    }

    /// Every file on the disk, with its content.
    Labels files() const {
        Labels found;
        for (QDirIterator each(QString::fromStdString(m_disk->path()), QDir::Files | QDir::Hidden); each.hasNext();) {
            const std::string path = each.next().toStdString();
            found[path] = contentsOf(path);
        }
        return found;
    }

    std::optional<SmallDisk> m_disk;
    std::string m_database;
};

/// Its parameter is what is wrong with the disk, as the messages must put it.
class DiskFaults : public DiskCase, public testing::WithParamInterface<std::string> {
protected:
    void breakDisk() const {
        if (contains(GetParam(), "full")) {
            m_disk->fill();
        } else if (contains(GetParam(), "read-only")) {
            m_disk->makeReadOnly();
        } else {
            m_disk->forbidWriting();
        }
    }
};

INSTANTIATE_TEST_SUITE_P(, DiskFaults, testing::Values("disk is full", "disk is read-only", "may not write there"));

TEST_P(DiskFaults, WhatIsStoredCanStillBeReadAndEachWriteNamesTheCause) {
    storeOneOfEach(m_database);
    breakDisk();
    EXPECT_EQ(stockOf(m_database), "1 1 1 1");
    for (const std::string& error :
         {errorOf(SampleStore(m_database).write(spansFrom(origin + 1h, 1))),
          errorOf(SampleStore(m_database).compact(origin + 2 * retention)),
          errorOf(DaskEventStore(m_database).add({{"hub/other", origin}})),
          errorOf(GroupStore(m_database).save({{"h"}})), errorOf(GroupStore(m_database).forget("g")),
          errorOf(ActionLog(m_database).begin({})), errorOf(ActionLog(m_database).finish(1, Outcome::Done, "")),
          errorOf(GroupStore(m_disk->path("new/db")).save({{"h"}}))}) {
        EXPECT_THAT(error, HasSubstr(GetParam()));
    }
    m_disk->mend();
    EXPECT_EQ(stockOf(m_database), "1 1 1 1");
}

TEST_P(DiskFaults, WhatAKilledHeadroomLeftInTheJournalIsReadToo) {
    const std::string live = m_scratch.path("db");
    const auto holder = Database::open(live);
    storeOneOfEach(live);
    for (const std::string suffix : {"", "-wal", "-shm"}) {
        m_disk->write("db" + suffix, contentsOf(live + suffix));
    }
    breakDisk();
    EXPECT_EQ(stockOf(m_disk->path("db")), "1 1 1 1");
    m_disk->mend();
    EXPECT_EQ(stockOf(m_disk->path("db")), "1 1 1 1");
}

TEST_P(DiskFaults, TheDashboardWorksOnSaysSoAndCatchesUp) {
    storeOneOfEach(m_database);
    breakDisk();
    m_server.pods = {FakeServer::pod("a", 1)};
    std::shared_ptr<const Analysis> analysis;
    Strings notices;
    std::optional<Session> session;
    session.emplace(SessionOptions{.live = options(), .dataFolder = m_disk->path()},
                    Session::Listener{
                        [&](const std::shared_ptr<const ClusterView>& view) { analysis = view->analysis; },
                        [](const ConnectionStatus&) {}, [&](const std::string& notice) { notices.push_back(notice); }});
    const auto addPodAndSee = [&](const std::string& name, std::size_t count) {
        m_server.sendEvent("ADDED", FakeServer::pod(name, 11));
        return eventually([&] { return analysis->snapshot().pods.size() == count; });
    };
    ASSERT_TRUE(eventually([&] { return m_server.podWatch && analysis && !analysis->snapshot().pods.empty(); }));
    ASSERT_TRUE(addPodAndSee("b", 2));
    EXPECT_THAT(notices, ElementsAre(AllOf(HasSubstr("History cannot be saved"), HasSubstr(GetParam()))));
    EXPECT_EQ(analysis->groups.size(), 1U) << "the imported group";

    m_disk->mend();
    ASSERT_TRUE(addPodAndSee("c", 3));
    session.reset();
    backgroundPool().waitForDone();
    EXPECT_EQ(stockOf(m_database), "1 1 1 1");
    EXPECT_EQ(SampleStore(m_database).readAll(origin).value()[{Metric::PendingPods}].back().last, 3);
}

TEST_P(DiskFaults, AnImportedGroupIsSavedOnceThereIsRoom) {
    storeOneOfEach(m_database);
    breakDisk();
    Analyzer analyzer(m_database, {}, "");
    analyzer.declare({{.name = "kept"}, {.name = "dropped"}});
    EXPECT_THAT(analyzer.takeNotices(), ElementsAre(HasSubstr(GetParam())));
    analyzer.forget("dropped");
    m_disk->mend();
    analyzer.analyse(Cluster().snapshot());
    EXPECT_THAT(GroupStore(m_database).load().value().templates,
                testing::UnorderedElementsAre(testing::Field(&GroupTemplate::name, "g"),
                                              testing::Field(&GroupTemplate::name, "kept")));
}

TEST_P(DiskFaults, SettingsHoldUntilQuittingAndTheirFileIsUntouched) {
    SettingsFile settings(m_disk->path("settings.json"));
    ASSERT_TRUE(settings.change([](UserSettings& each) { each.lastContext = "prod"; }));
    breakDisk();
    const Labels before = files();
    EXPECT_THAT(errorOf(settings.change([](UserSettings& each) { each.contexts["prod"].readOnly = true; })),
                HasSubstr("cannot write it"));
    EXPECT_TRUE(settings.values().contexts.at("prod").readOnly);
    EXPECT_TRUE(files() == before);
}

TEST_P(DiskFaults, AProfileReportOrSnapshotThatCannotBeSavedLeavesTheOldFile) {
    const std::string example = exampleDump();
    const std::string config =
        m_disk->write("config.yaml", contentsOf(sourcePath("tests/data/cases/incident-b.nebari-config.yaml")));
    const std::vector<Strings> commands{
        {"profiles", "set", config, "--profile", "Small", "mem_guarantee=7G", "--yes"},
        {"report", "--from", example, "--output", m_disk->write("report.html", "yesterday's")},
        {"snapshot", "--from", example, "--output", m_disk->write("snapshot.json", "yesterday's")}};
    breakDisk();
    const Labels before = files();
    for (const Strings& command : commands) {
        const Ending ending = headroomctl(command);
        EXPECT_THAT(ending.code, testing::AnyOf(1, 2)) << command[0] << ending.err;
        EXPECT_THAT(ending.err, HasSubstr("cannot write it"));
        EXPECT_TRUE(files() == before) << command[0];
    }
}

using FillingDiskFaults = DiskCase;

TEST_F(FillingDiskFaults, WhereverTheRoomRunsOutAWriteIsWholeOrAbsent) {
    constexpr int batch = 300;
    storeOneOfEach(m_database);
    int spans = 1;
    int refusals = 0;
    for (int pages = 0; pages < 24; ++pages) {
        m_disk->fill(pages * 4096);
        const bool isWritten = SampleStore(m_database).write(spansFrom(origin + Seconds(spans), batch)).has_value();
        spans += isWritten ? batch : 0;
        refusals += isWritten ? 0 : 1;
        EXPECT_EQ(stockOf(m_database), fmt::format("{} 1 1 1", spans)) << pages;
        m_disk->mend();
        EXPECT_EQ(stockOf(m_database), fmt::format("{} 1 1 1", spans)) << pages;
    }
    EXPECT_GT(refusals, 0);
    EXPECT_GT(spans, 1);
}

} // namespace
} // namespace headroom::test

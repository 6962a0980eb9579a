#include "history/action_log.h"
#include "history/database.h"
#include "history/sample_store.h"
#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

#include <QStandardPaths>

#include <fmt/format.h>

namespace headroom::test {
namespace {

constexpr std::size_t pageSize = 4096;
constexpr int entries = 19;

/// The stored data of a context of its own, which no command connects to.
class StoredData : public testing::Test {
protected:
    StoredData() {
        const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
        m_kubeconfig = m_scratch.write(
            "config", fmt::format("current-context: {0}\ncontexts: [{{name: {0}, context: {{cluster: c}}}}]\n"
                                  "clusters: [{{name: c, cluster: {{server: 'https://127.0.0.1:1'}}}}]",
                                  name));
        m_path = databasePath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
                                  "/headroom",
                              "https://127.0.0.1:1", name);
        for (int entry = 1; entry <= entries; ++entry) {
            EXPECT_TRUE(
                ActionLog(m_path).begin({.title = fmt::format("<entry {}>", entry), .plan = std::string(1200, 'p')}));
        }
        Timelines timelines;
        for (int group = 0; group < 400; ++group) {
            timelines[{Metric::Nodes, fmt::format("<group {:03}>", group)}] = {{currentTime(), currentTime(), 1, 1, 1}};
        }
        EXPECT_TRUE(SampleStore(m_path).write(timelines));
    }

    Ending run(const std::string& command, const std::string& ns = "") const {
        return headroomctl({command, "--kubeconfig", m_kubeconfig, "-o", "json", "-n", ns});
    }

    ActionLog actionLog() const { return ActionLog(m_path); }

    void rewrite(const std::function<void(std::string&)>& spoil) const {
        std::string bytes = contentsOf(m_path);
        spoil(bytes);
        QFile file(QString::fromStdString(m_path));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly) &&
                    file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes));
    }

    void wipePageOf(std::string_view text) const {
        rewrite([&](std::string& bytes) {
            for (std::size_t at = 0; (at = bytes.find(text)) != std::string::npos;) {
                bytes.replace(at / pageSize * pageSize, pageSize, pageSize, '\xff');
            }
        });
    }

private:
    Scratch m_scratch;
    std::string m_kubeconfig;
    std::string m_path;
};

TEST_F(StoredData, TheLogOfANamespaceAlsoHasTheActionsOnNodesAndGroups) {
    ASSERT_TRUE(actionLog().begin({.ns = "hub"}) && actionLog().begin({.ns = "dask"}));
    EXPECT_EQ(run("log", "hub").json()["actions"].size(), entries + 1);
    EXPECT_EQ(run("log").json()["actions"].size(), entries + 2);
}

TEST_F(StoredData, TheLogSalvagesBothSidesOfABadPageAndKeepsSayingSo) {
    wipePageOf("<entry 8>");
    for (int time = 0; time < 2; ++time) {
        const Ending ending = run("log");
        EXPECT_EQ(ending.code, 2);
        EXPECT_THAT(ending.err, HasSubstr("damaged"));
        EXPECT_EQ(ending.json()["actions"].size(), entries - 3);
        EXPECT_EQ(ending.json()["actions"][0]["id"], entries);
    }
    EXPECT_EQ(run("history").code, 0);
}

TEST_F(StoredData, TheHistorySalvagesBothSidesOfABadPage) {
    wipePageOf("<group 200>");
    const Ending ending = run("history");
    EXPECT_EQ(ending.code, 2);
    EXPECT_THAT(ending.out, AllOf(HasSubstr("<group 000>"), HasSubstr("<group 399>"), Not(HasSubstr("<group 200>"))));
    EXPECT_EQ(run("log").code, 0);
}

TEST_F(StoredData, AFileThatWasCutShortKeepsItsFirstEntries) {
    rewrite([](std::string& bytes) { bytes.resize(bytes.find("<entry 12>") / pageSize * pageSize); });
    const Ending ending = run("log");
    EXPECT_EQ(ending.code, 2);
    EXPECT_THAT(ending.out, HasSubstr("<entry 1>"));
}

TEST_F(StoredData, AFileThatIsNoDatabaseIsNeverTakenForAnEmptyOne) {
    rewrite([](std::string& bytes) { bytes.replace(0, pageSize, pageSize, 'x'); });
    for (const char* command : {"log", "history", "log"}) {
        EXPECT_EQ(run(command).code, 2) << command;
    }
}

TEST_F(StoredData, AFileThatWasEmptiedIsNotTakenForANewOne) {
    rewrite([](std::string& bytes) { bytes.clear(); });
    EXPECT_EQ(run("log").code, 2);
}

TEST_F(StoredData, ARowThatOnlyVanishesIsMissed) {
    // The fifth byte of a page counts its rows.
    rewrite([](std::string& bytes) { --bytes.at(bytes.rfind("<entry 8>") / pageSize * pageSize + 4); });
    EXPECT_EQ(run("log").code, 2);
}

TEST_F(StoredData, ABadHeaderLosesNothing) {
    rewrite([](std::string& bytes) { bytes.replace(0, 64, 64, 'x'); });
    EXPECT_EQ(run("log").json()["actions"].size(), entries);
}

TEST(ActionLog, TakesTheNamespaceOfAnOldEntryFromItsTitle) {
    const Scratch scratch;
    const std::string path = scratch.copySample("cluster-3.sqlite", "db");
    {
        QSqlDatabase old = QSqlDatabase::addDatabase(QStringLiteral("QSQLITE"), QStringLiteral("old"));
        old.setDatabaseName(QString::fromStdString(path));
        ASSERT_TRUE(old.open());
        for (const char* title : {"Retire 2 workers of team-a/climate", "Drain node n"}) {
            ASSERT_TRUE(
                QSqlQuery(old).exec(QStringLiteral("INSERT INTO actions VALUES (NULL, 1, '', '%1', '', '', 'done', '')")
                                        .arg(QLatin1String(title))));
        }
    }
    QSqlDatabase::removeDatabase(QStringLiteral("old"));
    const LoggedActions actions = ActionLog(path).read().value();
    EXPECT_EQ(std::pair(actions.at(0).ns, actions.at(1).ns), std::pair(std::string(), std::string("team-a")));
}

TEST(ActionLog, OfVersion4StillOpens) {
    const Scratch scratch;
    const LoggedAction action = ActionLog(scratch.copySample("cluster-4.sqlite", "db")).read().value().at(0);
    EXPECT_EQ(std::tuple(action.plan, action.ns), std::tuple("Maximum: 4 → 2", "hub"));
}

} // namespace
} // namespace headroom::test

#include "groups/declared/group_file.h"
#include "history/action_log.h"
#include "history/database.h"
#include "history/group_store.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QDir>

#include <future>

namespace headroom::test {
namespace {

TEST(GroupStore, KeepsEveryFieldOfATemplate) {
    const Scratch scratch;
    GroupTemplates groups = readGroupFile(sourcePath("tests/data/cases/incident-b.nebari-config.yaml")).value();
    groups[0].taints = {{"k", "", Effect::NoExecute}};
    groups[0].gpu = GpuHardware{"nvidia", "t4", 2};
    groups[0].allocatable.set("memory", Quantity::fromUnits(1025));
    ASSERT_TRUE(GroupStore(scratch.path("new/db")).save(groups));
    EXPECT_EQ(GroupStore(scratch.path("new/db")).load()->templates, groups);
}

TEST(GroupStore, OfFormat1StillOpens) {
    const Scratch scratch;
    const GroupTemplates groups = GroupStore(scratch.copySample("cluster-1.sqlite", "db")).load()->templates;
    const auto remembered =
        std::ranges::find_if(groups, [](const GroupTemplate& each) { return each.name == "gpu-t4"; });
    ASSERT_NE(remembered, groups.end());
    EXPECT_EQ(remembered->allocatable.describe(),
              "cpu 47810m, ephemeral-storage 70Gi, memory 188000Mi, nvidia.com/gpu 4, pods 234");
    EXPECT_EQ(remembered->taints.size(), 2U);
    EXPECT_THAT(groups, Contains(AllOf(testing::Field(&GroupTemplate::name, "heavy-weight"),
                                       testing::Field(&GroupTemplate::source, "incident-b.nebari-config.yaml"))));
}

TEST(GroupStore, SetsADamagedFileAsideAndLeavesANewerOneAlone) {
    const Scratch scratch;
    const std::string notice = GroupStore(scratch.write("db", std::string(5000, 'x'))).load()->notice;
    EXPECT_EQ(contentsOf(std::string(before(after(notice, "kept as "), ","))), std::string(5000, 'x'));
    ASSERT_TRUE(Database::open(scratch.path("db")).value()->run("PRAGMA user_version = 999"));
    EXPECT_THAT(errorOf(GroupStore(scratch.path("db")).save({{"g"}})), HasSubstr("newer Headroom"));
}

TEST(Database, IsRepairedOnceByThoseThatFindItDamagedTogether) {
    const Scratch scratch;
    const std::string path = scratch.path("db");
    ASSERT_TRUE(ActionLog(path).begin({.title = "kept"}));
    scratch.write("db", contentsOf(path).replace(0, 64, 64, 'x'));
    // As a repair that was killed leaves it.
    scratch.write("db.salvage", "half");
    std::array<std::future<std::size_t>, 4> counts;
    for (auto& count : counts) {
        count = std::async(std::launch::async, [&] { return ActionLog(path).read().value_or(LoggedActions()).size(); });
    }
    for (auto& count : counts) {
        EXPECT_EQ(count.get(), 1);
    }
    EXPECT_TRUE(ActionLog(path).checkWhole());
    EXPECT_EQ(QDir(QString::fromStdString(scratch.path())).entryList({QStringLiteral("db.damaged-*[0-9]")}).size(), 1);
}

} // namespace
} // namespace headroom::test

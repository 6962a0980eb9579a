#include "groups/declared/group_file.h"
#include "history/database.h"
#include "history/group_store.h"
#include "history/settings_file.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QFile>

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

TEST(SettingsFile, OfFormat1StillOpens) {
    const std::string prod = "prod@/home/me/.kube/config";
    const UserSettings expected{
        ThemeChoice::Dark, {"/home/me/edge.kubeconfig"}, prod, {{prod, {true, "#e5484d", "hub", "role"}}}};
    EXPECT_EQ(SettingsFile(sourcePath("tests/data/formats/settings-1.json")).values(), expected);
}

TEST(SettingsFile, KeepsAnotherCopysChangesAndUnknownKeys) {
    const Scratch scratch;
    const std::string path = scratch.write("settings.json", R"({"format": 7, "later": true})");
    SettingsFile first(path);
    SettingsFile second(path);
    ASSERT_TRUE(first.change([](UserSettings& each) { each.contexts["prod"].readOnly = true; }));
    ASSERT_TRUE(second.change([](UserSettings& each) { each.lastContext = "dev"; }));
    EXPECT_TRUE(SettingsFile(path).values().contexts.at("prod").readOnly);
    EXPECT_THAT(contentsOf(path), AllOf(HasSubstr("\"later\": true"), HasSubstr("\"format\": 7")));
}

TEST(SettingsFile, TakesAPriceInQuotes) {
    const Scratch scratch;
    const SettingsFile settings(scratch.write("settings.json", R"({"prices": {"a": "12.5", "b": "n/a", "c": -1}})"));
    EXPECT_THAT(settings.values().prices, ElementsAre(testing::Pair("a", 12.5)));
}

TEST(SettingsFile, SetsADamagedFileAside) {
    const Scratch scratch;
    const SettingsFile settings(scratch.write("settings.json", "{\"theme\": "));
    EXPECT_EQ(contentsOf(std::string(before(after(settings.notice(), "kept as "), ". "))), "{\"theme\": ");
}

} // namespace
} // namespace headroom::test

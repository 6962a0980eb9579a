#include "settings/read_only.h"
#include "support/expect.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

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
    EXPECT_THAT(settings.values().prices.onDemand, ElementsAre(testing::Pair("a", 12.5)));
}

TEST(SettingsFile, SetsADamagedFileAside) {
    const Scratch scratch;
    const SettingsFile settings(scratch.write("settings.json", "{\"theme\": "));
    EXPECT_EQ(contentsOf(std::string(before(after(settings.notice(), "kept as "), ". "))), "{\"theme\": ");
}

MarkedContext reaching(const std::string& server, const std::string& authority = "", const std::string& uid = "") {
    MarkedContext context = MarkedContext::of({.name = server, .cluster = {server, {.base64 = authority}}});
    context.server.uid = uid;
    return context;
}

TEST(ReadOnlyMark, BindsTheServerByItsAddressAuthorityOrUid) {
    const Scratch scratch;
    SettingsFile settings(scratch.path("settings.json"));
    ASSERT_TRUE(settings.change(
        [](UserSettings& each) { setReadOnly(each, reaching("https://prod.example", "AAAA", "u1"), true); }));
    const SettingsFile stored(scratch.path("settings.json"));
    for (const MarkedContext& same :
         {reaching("https://PROD.example.:443/"), reaching("https://localhost:8443", "AAAA"),
          reaching("https://proxy.example/k8s/1", "BBBB", "u1")}) {
        EXPECT_EQ(writabilityOf(stored, same), Writability::ReadOnly) << same.name;
    }
    for (const MarkedContext& other :
         {reaching("https://dev.example"), reaching("https://prod.example/k8s/2", "AAAA", "u2")}) {
        EXPECT_EQ(writabilityOf(stored, other), Writability::Writable) << other.name;
    }
}

TEST(ReadOnlyMark, IsNotClearedThroughAContextThatOnlySharesItsAuthority) {
    const MarkedContext prod = reaching("https://prod.example", "AAAA", "u1");
    const auto isKept = [&](const MarkedContext& cleared) {
        UserSettings settings;
        setReadOnly(settings, prod, true);
        setReadOnly(settings, cleared, false);
        return settings.contexts.at(prod.id).readOnly;
    };
    EXPECT_TRUE(isKept(reaching("https://staging.example", "AAAA")));
    EXPECT_FALSE(isKept(reaching("https://PROD.example:443")));
    EXPECT_FALSE(isKept(reaching("https://localhost:8443", "AAAA", "u1")));
}

TEST(ReadOnlyMark, IsInDoubtAfterAnyDamageUntilConfirmed) {
    for (const char* damaged :
         {"", "{\"theme\": ", "[]", R"({"contexts": []})", R"({"contexts": {"a": true}})", "\x9c\x01"}) {
        const Scratch scratch;
        const std::string path = scratch.write("settings.json", damaged);
        ASSERT_TRUE(SettingsFile(path).change([](UserSettings& each) { each.lastContext = "dev"; }));
        EXPECT_EQ(writabilityOf(SettingsFile(path), reaching("https://a")), Writability::InDoubt) << damaged;
        ASSERT_TRUE(SettingsFile(path).change(confirmMarks));
        EXPECT_EQ(writabilityOf(SettingsFile(path), reaching("https://a")), Writability::Writable);
    }
}

} // namespace
} // namespace headroom::test

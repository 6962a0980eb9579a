#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/profiles.h"

namespace headroom::test {
namespace {

using testing::IsSupersetOf;

std::string incident(const std::string& name) {
    return sourcePath("tests/data/cases/incident-" + name);
}

TEST(ProfilesCommand, ListsAndChecksWithNoCluster) {
    const Json listed =
        headroomctl({"profiles", "list", incident("a.qhub-config.yaml"), "-o", "json"}).json()["profiles"];
    EXPECT_THAT(keysOf(listed[0]),
                IsSupersetOf({"kind", "name", "slug", "default", "builtIn", "file", "line", "options"}));
    EXPECT_EQ(listed[0]["builtIn"], true);
    EXPECT_EQ(listed[2]["kind"], "dask-worker");

    const Ending check = headroomctl({"profiles", "check", incident("b.nebari-config.yaml"), "-o", "json"});
    EXPECT_EQ(check.code, 1);
    EXPECT_THAT(keysOf(check.json()), IsSupersetOf({"schema", "against", "notes", "findings", "profiles"}));
    const Json heavy = check.json()["profiles"][1];
    EXPECT_THAT(keysOf(heavy), IsSupersetOf({"fit", "meantFor", "groups", "combinations", "findings"}));
    EXPECT_THAT(keysOf(heavy["groups"][0]),
                IsSupersetOf({"name", "fit", "causes", "perNode", "unusedCpu", "unusedMemory", "usdPerHour"}));
    EXPECT_THAT(keysOf(heavy["findings"][0]), IsSupersetOf({"code", "severity", "message", "file", "line", "fix"}));
    EXPECT_EQ(heavy["fit"], "no");

    EXPECT_EQ(headroomctl({"profiles", "check", incident("a.qhub-config.yaml")}).code, 1);
}

TEST(ProfilesCommand, PassesNoProfileThatCannotSpawn) {
    const std::string folder = sourcePath("tests/data/field/profiles/");
    const Json expected = parseJson(contentsOf(folder + "expected.json"), "").value();
    for (const auto& [file, fits] : entriesOf(expected)) {
        const Json answer = headroomctl({"profiles", "check", folder + file, "--groups", folder + "groups.yaml",
                                         "--chart-version", "4.3.3", "-o", "json"})
                                .json();
        EXPECT_THAT(stringsOf(fits), Contains(textOf(at(firstOf(at(answer, "profiles")), "fit")))) << file;
    }
}

TEST(ProfilesCommand, FailsStrictlyOnProfilesThatPythonMakes) {
    const std::string file = sourcePath("tests/data/field/files/profiles-in-python.values.yaml");
    EXPECT_EQ(headroomctl({"profiles", "check", file}).code, 0);
    const Ending strict = headroomctl({"profiles", "check", file, "--strict"});
    EXPECT_EQ(strict.code, 1);
    EXPECT_THAT(strict.out, HasSubstr("Python (sizes) sets its profiles"));
}

TEST(ProfilesCommand, SaysYesToAWrappedHubOnlyWithAllItsLayers) {
    const std::string stem = sourcePath("tests/data/field/files/wrapper-chart.");
    Strings words{"profiles", "check", stem + "values.yaml", "--groups", stem + "eksctl.yaml", "-o", "json"};
    EXPECT_EQ(headroomctl(words).json()["profiles"][0]["fit"], "unknown");
    words.emplace_back("--all-layers");
    EXPECT_EQ(headroomctl(words).json()["profiles"][0]["fit"], "yes");
}

TEST(ProfilesCommand, ChecksAndReportsShareTheirDefaultBasis) {
    const std::string nebari = incident("b.nebari-config.yaml");
    const std::string values = sourcePath("resources/example/values.yaml");
    for (const std::string& file : {nebari, values}) {
        for (Strings words :
             {Strings{"profiles", "check", file},
              Strings{"report", "--output", "-", "--format", "md", "--sections", "profiles", "--profiles", file}}) {
            words.insert(words.end(), {"--from", exampleDump()});

            EXPECT_THAT(headroomctl(words).out, HasSubstr("against the dump")) << join(words, " ");
        }
    }
}

TEST(ProfilesCommand, SetsOneValueOnlyWhenToldTo) {
    const Scratch scratch;
    const std::string old = contentsOf(incident("b.nebari-config.yaml"));
    const std::string file = scratch.write("config.yaml", old);
    const auto set = [&](const std::string& flag) {
        return headroomctl({"profiles", "set", file, "--profile", "Small", "mem_guarantee=7G", flag});
    };
    EXPECT_EQ(set("--dry-run").code, 0);
    EXPECT_EQ(set("--all-users").code, 1);
    EXPECT_EQ(
        headroomctl({"profiles", "set", file, "--profile", "Small", "mem_guarantee=7G", "--yes", "--read-only"}).code,
        1);
    EXPECT_EQ(contentsOf(file), old);

    const Ending done = set("--yes");
    EXPECT_THAT(split(after(done.out, "@@ "), "\n"),
                ElementsAre("-26,1 +26,1 @@", "-      mem_guarantee: 6G  # two users to a node",
                            "+      mem_guarantee: 7G  # two users to a node"));
    EXPECT_THAT(done.err, HasSubstr("nebari deploy"));
    EXPECT_EQ(contentsOf(file), std::string(old).replace(old.find("6G  #"), 1, "7"));
}

TEST(ProfilesCommand, AimsAndSizesAChoice) {
    const Scratch scratch;
    const std::string file = scratch.write("values.yaml", contentsOf(sourcePath("resources/example/values.yaml")));
    const std::string dump = exampleDump();
    const Ending done = headroomctl({"profiles", "set", file, "--from", dump, "--profile", "Notebook", "--choice",
                                     "size=medium", "--group", "large", "--fit", "6", "-y", "-o", "json"});
    EXPECT_EQ(done.json()["outcome"], "done") << done.err;
    const Json medium =
        headroomctl({"profiles", "check", file, "--from", dump, "-o", "json"}).json()["profiles"][0]["combinations"][1];
    EXPECT_EQ(medium["meantFor"], "large");
    EXPECT_EQ(medium["requests"]["memory"], "19781Mi");
}

TEST(ProfilesCommand, ExplainsBadInputAndLeavesTheFile) {
    const Scratch scratch;
    const std::string text = "singleuser:\n  profileList: [{display_name: A}, {display_name: A}]\n";
    const std::string file = scratch.write("values.yaml", text);
    for (const auto& [arguments, cause] : std::vector<std::pair<Strings, std::string>>{
             {{"list"}, "No file"},
             {{"set", file, "-y", "--profile", "#1", "node_selector=gpu"}, "node_selector must be a map"},
             {{"show", file}, "profiles list, profiles check"},
             {{"check", scratch.write("broken.yaml", "a:\n\tb: 1")}, "broken.yaml:2: not valid YAML at column 1"},
             {{"check", file, "--deployed"}, "--context"},

             {{"set", file, "-y", "--profile", "B", "cpu_limit=1"}, "No profile is named"},
             {{"set", file, "-y", "--profile", "A", "cpu_limit=1"}, "'#1' or '#2'"},
             {{"set", file, "-y", "--profile", "#1", "cpu_limit=1", "mem_limit=1Gi"}, "Gi is an error"}}) {
        Strings words{"profiles"};
        words.insert(words.end(), arguments.begin(), arguments.end());
        const Ending ending = headroomctl(words);
        EXPECT_EQ(ending.code, 2) << cause;
        EXPECT_THAT(ending.err, HasSubstr(cause));
    }
    EXPECT_EQ(contentsOf(file), text);
}

} // namespace
} // namespace headroom::test

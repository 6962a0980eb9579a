#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

#include <QDir>

namespace headroom::test {
namespace {

TEST(CommandLine, KeepsItsJsonKeys) {
    const Scratch scratch;
    const std::string config = scratch.write("config", "contexts: [{name: a, context: {}}]");
    const auto first = [](const std::string& command, const std::string& key, const std::string& flag,
                          const std::string& source) {
        const Json json = headroomctl({command, "-o", "json", flag, source}).json();
        EXPECT_EQ(json["schema"], 1);
        return keysOf(json[key][0]);
    };
    using testing::IsSupersetOf;
    EXPECT_THAT(first("contexts", "contexts", "--kubeconfig", config),
                IsSupersetOf({"name", "current", "namespace", "insecure", "error"}));
    EXPECT_THAT(first("groups", "groups", "--from", exampleDump()),
                IsSupersetOf({"name", "nodes", "min", "max", "templateOrigin", "provider", "state", "instanceTypes",
                              "zones", "spot", "labels", "taints", "limits", "allocatable", "requested"}));
    EXPECT_THAT(first("gpus", "gpus", "--from", exampleDump()),
                IsSupersetOf({"group", "resource", "physical", "allocatable", "requested", "largestFree", "model",
                              "kind", "advertised", "holders"}));
    EXPECT_THAT(
        first("pending", "pods", "--from", exampleDump()),
        IsSupersetOf({"namespace",   "name",       "outlook",      "cause",    "summary", "fix",           "groups",
                      "fixWhere",    "fixSnippet", "nextObstacle", "meantFor", "caveats", "fitsNodes",     "holder",
                      "placeholder", "node",       "requests",     "created",  "reasons", "waitingSeconds"}));
}

TEST(CommandLine, KeepsTheJsonKeysOfWorkersAndActions) {
    using testing::IsSupersetOf;
    const Json cluster = headroomctl({"workers", "-o", "json", "--from", exampleDump()}).json()["clusters"][0];
    EXPECT_THAT(keysOf(cluster), IsSupersetOf({"namespace", "name", "desired", "connected", "minimum", "maximum",
                                               "workers", "kind", "owner", "created", "pending", "running",
                                               "runningTasks", "waitingTasks", "groups", "schedulerFault", "flags"}));
    EXPECT_THAT(keysOf(cluster["workers"][0]),
                IsSupersetOf({"name", "state", "workerGroup", "pod", "node", "group", "addresses", "memory",
                              "memoryLimit", "results", "runningTasks", "cause"}));
    const Json action =
        headroomctl({"bounds", "--group", "dask", "--max", "4", "-o", "json", "--from", exampleDump()}).json();
    EXPECT_THAT(keysOf(action), IsSupersetOf({"schema", "context", "outcome", "message", "plan", "items", "retired",
                                              "lostResults", "logId"}));
    EXPECT_THAT(keysOf(action["plan"]),
                IsSupersetOf({"title", "changes", "notes", "objects", "rights", "steps", "command"}));
}

TEST(CommandLine, ActionsAreRefusedOnADumpAndBadUsageExitsWithTwo) {
    const auto codeOf = [](const std::string& line) {
        Strings words = split(line + " --yes --from", " ");
        words.push_back(exampleDump());
        const Ending ending = headroomctl(words);
        EXPECT_EQ(contains(ending.err, "Refused: This is a dump"), ending.code == 1) << line << ending.err;
        return ending.code;
    };
    for (const char* line :
         {"retire -n dask --cluster climate --count 1", "bounds --group dask --max 4",
          "bounds --group edge --limit cpu=1", "bounds -n research --hpa regrid --max 2", "drain ip-10-0-3-77"}) {
        EXPECT_EQ(codeOf(line), 1) << line;
    }
    for (const char* line :
         {"retire -n dask --cluster climate", "retire -n dask --cluster climate --count 0",
          "retire --cluster nowhere --count 1", "retire --cluster c --count 1 --worker w", "bounds --group dask",
          "bounds --group dask --max -1", "bounds --group dask --max 1.5", "bounds --group dask --limit cpu=1",
          "bounds --group edge --limit cpu", "bounds --group dask --max 4 --timeout soon", "drain", "drain nowhere",
          "revert 1", "groups"}) {
        EXPECT_EQ(codeOf(line), 2) << line;
    }
}

TEST(CommandLine, ASnapshotKeepsWhatTheSchedulersSaid) {
    const Scratch scratch;
    ASSERT_EQ(headroomctl({"snapshot", "--from", exampleDump(), "--output", scratch.path("saved")}).code, 0);
    const Ending saved = headroomctl({"workers", "--from", scratch.path("saved")});
    EXPECT_EQ(saved.out, headroomctl({"workers", "--from", exampleDump()}).out);
    EXPECT_THAT(saved.out, HasSubstr("12 workers are connected"));
}

TEST(CommandLine, NamespaceFiltersWhatIsListedAndNotWhatIsCounted) {
    EXPECT_EQ(headroomctl({"pending", "-ojson", "--from", exampleDump(), "-n", "research"}).json()["pods"].size(), 2U);
    EXPECT_EQ(headroomctl({"groups", "--from", exampleDump(), "-n", "research"}).out,
              headroomctl({"groups", "--from", exampleDump()}).out);
}

TEST(CommandLine, FitExitsWithOneWhenSomethingCannotRun) {
    const Scratch scratch;
    const std::string small = scratch.write(
        "small.yaml", "kind: Service\n---\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c}]}");
    const std::string huge =
        scratch.write("huge.yaml", "kind: Pod\nmetadata: {name: q}\nspec: {nodeSelector: {eks.amazonaws.com/nodegroup: "
                                   "core}, containers: [{name: c, resources: {requests: {cpu: 999}}}]}");
    EXPECT_EQ(headroomctl({"fit", "-f", small, "--from", exampleDump()}).code, 0);
    const Ending both = headroomctl({"fit", "-f", small, "-f", huge, "--from", exampleDump(), "--output", "json"});
    EXPECT_EQ(both.code, 1);
    EXPECT_EQ(both.json()["pods"][0]["fitsNodes"].size(), 3U);
    EXPECT_EQ(both.json()["pods"][1]["cause"], "too-large");
}

TEST(CommandLine, ExitsWithTwoAndARemedyOnBadUsageOrInput) {
    const Scratch scratch;
    for (const Strings& arguments :
         std::vector<Strings>{{},
                              {"pods"},
                              {"groups", "--context"},
                              {"groups", "--from", exampleDump(), "--read-only=false"},
                              {"nodes", "--from", scratch.write("no-nodes", Cluster().forbid("nodes").text())},
                              {"groups", "--bogus"},
                              {"groups", "extra"},
                              {"groups"},
                              {"groups", "--from", exampleDump(), "-o", "xml"},
                              {"groups", "--from", scratch.path("none")},
                              {"groups", "--from", exampleDump(), "--context", "x"},
                              {"fit", "--from", exampleDump()},
                              {"snapshot", "--from", exampleDump()},
                              {"snapshot", "--from", exampleDump(), "--output", scratch.path("no/folder")},
                              {"gpus", "--from", scratch.write("blind", Cluster().forbid("nodes").text())}}) {
        const Ending outcome = headroomctl(arguments);
        EXPECT_EQ(outcome.code, 2) << join(arguments, " ");
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(split(outcome.err, "\n").size(), 2U) << outcome.err;
    }
}

TEST(CommandLine, NeverWritesOverTheKubeconfig) {
    const Scratch scratch;
    const std::string config = scratch.write("config", "contexts: []");
    EXPECT_THAT(headroomctl({"snapshot", "--kubeconfig", config, "--output", scratch.path("./config")}).err,
                HasSubstr("is your kubeconfig"));
    EXPECT_EQ(contentsOf(config), "contexts: []");
}

TEST(CommandLine, WarnsOfWhatADumpLacksAndOfFlagsThatMatchNothing) {
    const Scratch scratch;
    EXPECT_THAT(
        stringsOf(headroomctl({"groups", "-ojson", "--from", scratch.write("d", Cluster().node("a", "g").text())})
                      .json()["unseen"]),
        ElementsAre(HasSubstr("no pods and autoscaler status")));
    EXPECT_THAT(headroomctl({"pending", "--from", exampleDump(), "-n", "hubb", "--group-label", "role"}).err,
                AllOf(HasSubstr("no namespace \"hubb\""), HasSubstr("--group-label changes nothing")));
}

TEST(CommandLine, AnswersHelpAndVersion) {
    EXPECT_THAT(headroomctl({"--help"}).out, AllOf(HasSubstr("pending"), HasSubstr("--kubeconfig")));
    EXPECT_THAT(headroomctl({"--version"}).out, testing::MatchesRegex("headroomctl [0-9.]+\n"));
}

TEST(CommandLine, EachCommandHasItsOwnHelpWithAnExampleThatParses) {
    int commands = 0;
    for (const std::string& line : split(after(headroomctl({"--help"}).out, "Commands that show"), "\n")) {
        if (!line.starts_with("  ") || line[2] == ' ' || line.starts_with("  headroomctl")) {
            continue;
        }
        ++commands;
        const std::string name(before(line.substr(2), "  "));
        const std::string help = headroomctl(split(name + " --help", " ")).out;
        EXPECT_THAT(help, HasSubstr("Usage: headroomctl " + name + " [OPTIONS]"));
        const std::string example(trimmed(after(help, "Example:\n  headroomctl ")));
        EXPECT_TRUE(example.starts_with(name)) << help;
        // The sources are the last thing that the parser checks, so nothing runs.
        EXPECT_THAT(headroomctl(split(example + " --from a --context b", " ")).err, HasSubstr("Name one source"))
            << example;
    }
    EXPECT_GE(commands, 22);
}

TEST(CommandLine, FlagsMayStandAnywhereAndInEachSpelling) {
    const std::string dump = exampleDump();
    const Ending usual = headroomctl({"bounds", "--group", "dask", "--max", "4", "-o", "json", "--from", dump});
    ASSERT_THAT(usual.out, HasSubstr("plan"));
    for (const Strings& words : std::vector<Strings>{
             {"--group", "dask", "--from", dump, "-ojson", "bounds", "--max", "4"},
             {"bounds", "--group=dask", "--max=9", "--max=4", "-o=json", "--from=" + dump},
             {"bounds", "--namespace=", "--output", "json", "--group", "dask", "--max", "4", "--from", dump}}) {
        EXPECT_EQ(headroomctl(words).out, usual.out) << join(words, " ");
    }
}

TEST(CommandLine, ANameNeverPassesForAFlagOrACommand) {
    for (const auto& [words, name] :
         std::vector<std::pair<Strings, std::string>>{{{"drain", "log"}, "log"},
                                                      {{"drain", "--", "--yes"}, "--yes"},
                                                      {{"drain", "[a,b]"}, "[a,b]"},
                                                      {{"--group", "drain", "bounds", "--max", "1"}, "drain"},
                                                      {{"bounds", "--group", "--help", "--max", "1"}, "--help"}}) {
        Strings line{"--from", exampleDump()};
        line.insert(line.end(), words.begin(), words.end());
        const Ending ending = headroomctl(line);
        EXPECT_EQ(ending.code, 2) << name;
        EXPECT_THAT(ending.err, AllOf(HasSubstr(name), Not(HasSubstr("to see the usage"))));
    }
}

TEST(CommandLine, AnEmptyShellVariableChoosesNothing) {
    for (const Strings& flags : std::vector<Strings>{
             {"-n", "--dry-run"}, {"--namespace", "--dry-run"}, {"--context", ""}, {"--kubeconfig="}}) {
        Strings words{"--from", exampleDump(), "--yes", "cordon", "ip-10-0-3-77"};
        words.insert(words.end(), flags.begin(), flags.end());
        const Ending ending = headroomctl(words);
        EXPECT_EQ(std::pair(ending.code, ending.out), std::pair(2, std::string())) << join(flags, " ");
    }
    EXPECT_EQ(headroomctl({"groups", "--from", exampleDump(), "--group-label=--odd"}).code, 0);
}

TEST(CommandLine, EveryTimeIsWrittenTheSameWay) {
    const Scratch scratch;
    const std::string pod = scratch.write("pod", "kind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c}]}");
    const auto takes = [](Strings words, const char* time) {
        words.insert(words.end(), {time, "--from", exampleDump()});
        return headroomctl(words).code != 2;
    };
    const Strings timeout{"cordon", "ip-10-0-3-77", "--timeout"};
    const Strings length{"rehearse", "-f", pod, "-n", "hub", "--users", "1", "--for"};
    for (const char* time : {"1h30m", "1d"}) {
        EXPECT_TRUE(takes(timeout, time) && takes(length, time)) << time;
    }
    EXPECT_EQ(std::pair(takes(timeout, "90"), takes(length, "90")), std::pair(true, false));
    EXPECT_EQ(std::pair(takes(timeout, "0"), takes(length, "0")), std::pair(false, true));
}

TEST(CommandLine, NodesSaysWhyEachIsStillUp) {
    const Json nodes = headroomctl({"nodes", "-o", "json", "--from", exampleDump()}).json()["nodes"];
    ASSERT_FALSE(nodes.empty());
    EXPECT_THAT(keysOf(nodes[0]), testing::IsSupersetOf({"name", "group", "state", "instanceType", "ageSeconds",
                                                         "allocatable", "requested", "summary", "blockers"}));
    const std::string text = headroomctl({"nodes", "--from", exampleDump()}).out;
    int blockers = 0;
    for (const Json& node : nodes) {
        const std::string_view own = before(after(text, "\n\n" + textOf(node["name"]) + "\n"), "\n\n");
        EXPECT_THAT(std::string(own), HasSubstr(textOf(node["summary"]).substr(0, 40)));
        for (const Json& blocker : node["blockers"]) {
            EXPECT_THAT(std::string(own), HasSubstr(textOf(blocker["object"])));
            ++blockers;
        }
    }
    EXPECT_GT(blockers, 0);
}

TEST(CommandLine, NodesLeavesRequestsUnknownWherePodsCannotBeSeen) {
    const Scratch scratch;
    const std::string dump = scratch.write("dump", Cluster().node("a", "g").forbid("pods").text());
    const Json node = headroomctl({"nodes", "-o", "json", "--from", dump}).json()["nodes"][0];
    EXPECT_EQ(node["group"], "g");
    EXPECT_TRUE(node["requested"].is_null());
}

TEST(CommandLine, KeepsClusterTextFromSteeringTheTerminal) {
    const Scratch scratch;
    const std::string dump = scratch.write("dump", Cluster().pending("a\x1b[2Jb", "{}").text());
    EXPECT_THAT(headroomctl({"pending", "--from", dump}).out, AllOf(HasSubstr("[2Jb"), Not(HasSubstr("\x1b"))));
}

TEST(CommandLine, AnActionSaysWhenItSetsTheSettingsAside) {
    const Scratch config;
    config.write("headroom/settings.json", R"({"contexts": {"prod": {"readOnly": true},}})");
    qputenv("XDG_CONFIG_HOME", config.path().c_str());
    const Ending ending = headroomctl({"drain", "ip-10-0-3-77", "--yes", "--from", exampleDump()});
    qunsetenv("XDG_CONFIG_HOME");
    EXPECT_THAT(ending.err, AllOf(HasSubstr("settings.json:1: not valid JSON"), HasSubstr("should be read-only")));
}

TEST(CommandLine, StoresNothingForADump) {
    EXPECT_EQ(headroomctl({"groups", "--from", exampleDump()}).code, 0);
    EXPECT_TRUE(QDir::home().isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
}

} // namespace
} // namespace headroom::test

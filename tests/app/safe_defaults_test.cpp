#include "core/scrub.h"
#include "support/cluster.h"
#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

#include <QStringEncoder>

#include <fmt/format.h>

#include <filesystem>

namespace headroom::test {
namespace {

std::string sample(const std::string& name) {
    return sourcePath("tests/data/safety/" + name);
}

std::string commandOf(const Strings& bounds) {
    Strings words{"bounds", "--group", "user", "--dry-run", "-o", "json", "--from", sample("eks-stale-status.yaml")};
    words.insert(words.end(), bounds.begin(), bounds.end());
    const Json answer = headroomctl(words).json();
    const Strings command = stringsOf(at(answer, "plan", "command"));
    return command.empty() ? textOf(answer["message"]) : command.back();
}

TEST(CloudCommands, TakeNoSizeOrMinimumFromAStaleStatus) {
    EXPECT_EQ(commandOf({"--min", "3"}), "minSize=3");
    EXPECT_EQ(commandOf({"--min", "7"}), "minSize=7,desiredSize=7");
    EXPECT_EQ(commandOf({"--max", "20"}), "maxSize=20");
    EXPECT_THAT(commandOf({"--max", "3"}), HasSubstr("may end any 3 nodes"));
}

TEST(CloudCommands, LeaveAloneAMinimumThatGkeDoesNotShow) {
    const Json pods =
        headroomctl({"pending", "-o", "json", "--from", sample("gke-regional-at-max.yaml")}).json()["pods"];
    EXPECT_EQ(pods[0]["fixSnippet"],
              "gcloud container node-pools update user --cluster CLUSTER --enable-autoscaling --max-nodes 3");
}

TEST(Fit, RefusesAKeyThatKubernetesWould) {
    const Scratch scratch;
    const std::string container = "{containers: [{name: c, image: i, livenessProbe: {httpget: {}}}]}";
    for (const auto& [file, key] :
         {std::pair(sample("misspelt-request.pod.yaml"), "request"),
          {sample("misspelt-selector.pod.yaml"), "nodeselector"},
          {scratch.write("a", "kind: Deployment\nspec: {replica: 2, template: {spec: {containers: [{}]}}}"), "replica"},
          {scratch.write("b", "kind: CronJob\nspec: {jobTemplate: {spec: {template: {spec: " + container + "}}}}"),
           "httpget"},
          {scratch.write(
               "c", "apiVersion: kubernetes.dask.org/v1\nkind: DaskCluster\nspec: {worker: {spec: " + container + "}}"),
           "httpget"}}) {
        const Ending ending = headroomctl({"fit", "--from", exampleDump(), "-f", file});
        EXPECT_EQ(ending.code, 2) << file;
        EXPECT_THAT(ending.err, HasSubstr(fmt::format("\"{}\" is not a field", key)));
    }
}

TEST(Fit, TakesTheKeysThatAnotherProjectAdds) {
    const Scratch scratch;
    const std::string file = scratch.write("m", "apiVersion: serving.knative.dev/v1\nkind: Service\nspec: {template: "
                                                "{spec: {containerConcurrency: 4, containers: [{image: i}]}}}");
    EXPECT_EQ(headroomctl({"fit", "--from", exampleDump(), "-f", file}).code, 0);
}

TEST(ProfilesCheck, DoesNotPassStrictlyWhereNothingWasChecked) {
    const Scratch scratch;
    for (const char* text : {"", "# Nothing yet\n", "hub: {extraConfig: {a: 'c.KubeSpawner.profile_list = []'}}"}) {
        const std::string file = scratch.write("values.yaml", text);
        EXPECT_EQ(headroomctl({"profiles", "check", "--strict", file}).code, 1) << text;
        EXPECT_THAT(headroomctl({"profiles", "check", file}).out, HasSubstr("nothing was checked"));
    }
}

TEST(ProfilesSet, KeepsAFileInUtf16) {
    const auto saved = [](const char* size) {
        const auto text = QStringLiteral(
            "singleuser:\r\n  profileList:\r\n  - display_name: Zoë\r\n    kubespawner_override: {mem_limit: %1}\r\n");
        return QByteArray(QStringEncoder(QStringConverter::Utf16LE,
                                         QStringConverter::Flag::WriteBom)(text.arg(QLatin1String(size))))
            .toStdString();
    };
    const Scratch scratch;
    const std::string file = scratch.write("values.yaml", saved("1G"));
    EXPECT_EQ(headroomctl({"profiles", "set", file, "--profile", "Zoë", "mem_limit=2G", "--yes"}).code, 0);
    EXPECT_EQ(contentsOf(file), saved("2G"));
}

TEST(SpotNodes, CostAtMostTheirOnDemandPriceUntilTheUserGivesOne) {
    const Scratch scratch;
    const std::string dump = scratch.write(
        "dump.json", Cluster()
                         .node("a", "cheap", "{metadata: {labels: {eks.amazonaws.com/capacityType: SPOT}}}")
                         .node("b", "dear")
                         .text());
    const auto costs = [&](const Strings& alerts) {
        Strings words{"usage", "--from", dump, "-o", "json"};
        words.insert(words.end(), alerts.begin(), alerts.end());
        std::map<std::string, std::pair<double, bool>> byGroup;
        for (const Json answer = headroomctl(words).json(); const Json& group : answer["groups"]) {
            byGroup[textOf(group["name"])] = {group["usdPerHour"].get<double>(), group["costUpperBound"].get<bool>()};
        }
        return std::pair(byGroup.at("cheap"), byGroup.at("dear"));
    };
    EXPECT_EQ(costs({}), std::pair(std::pair(0.192, true), std::pair(0.192, false)));
    EXPECT_EQ(costs({"--spot-price", "m5.xlarge=0.07"}), std::pair(std::pair(0.07, false), std::pair(0.192, false)));
    EXPECT_THAT(headroomctl({"usage", "--from", dump}).out, HasSubstr("≤ $0.19"));
}

TEST(Exports, NeverReplaceTheDumpThatTheyRead) {
    const Scratch scratch;
    const std::string text = Cluster().node("a", "user").text();
    const std::string dump = scratch.write("dump/all.json", text);
    std::filesystem::create_symlink(dump, scratch.path("link.json"));
    for (const char* command : {"snapshot", "report"}) {
        for (const auto& [from, output] :
             {std::pair(dump, dump), {dump, scratch.path("link.json")}, {scratch.path("dump"), dump}}) {
            EXPECT_EQ(headroomctl({command, "--from", from, "--output", output}).code, 2);
            EXPECT_EQ(contentsOf(dump), text);
        }
    }
}

TEST(Exports, KeepNoUrlsQueryAndNothingThatReversesText) {
    const Scratch scratch;
    const std::string reversal = "\xe2\x80\xae";
    const std::string dump = scratch.write(
        "dump.json",
        Cluster()
            .node("a", "user")
            .running(
                "p", "a", "{cpu: 1}",
                R"({metadata: {annotations: {hub.jupyter.org/username: "geo\u202egpj"}}, status: {phase: Pending, containerStatuses: [{name: main,
                        state: {waiting: {reason: ErrImagePull, message: "GET \"https://me:hush@blobs.example/v2/x?Sig=hush&y=1\": \u202e403"}}}]}})")
            .event("Pod", "p", "Failed", "Failed to pull image: https://blobs.example/x?X-Amz-Signature=hush")
            .text());
    std::vector<Strings> commands{{"pending"}, {"pending", "-o", "json"}, {"snapshot", "--output", "-"}};
    for (const char* format : {"html", "md", "csv", "json"}) {
        commands.push_back({"report", "--output", "-", "--format", format});
    }
    for (Strings command : commands) {
        command.insert(command.end(), {"--from", dump});
        EXPECT_THAT(headroomctl(command).out,
                    AllOf(HasSubstr("blobs.example"), Not(HasSubstr("hush")), Not(HasSubstr(reversal))))
            << join(command, " ");
    }
}

TEST(Exports, FindAQueryInEachOfItsForms) {
    for (const auto& [text, kept] :
         {std::pair("at https://h/p?a='x'&sig=s.", "at https://h/p."),
          {"'https://h/p?d=attachment; filename=x&sig=s': 403", "'https://h/p': 403"},
          {"url=https%3A%2F%2Fh.io%2Fp%3Fsig%3Ds then", "url=https%3A%2F%2Fh.io%2Fp then"},
          {"h.io?token=s and https://h/p#token=s", "h.io and https://h/p"},
          {"Why? See #3, a@b or docker://i@sha256:0", "Why? See #3, a@b or docker://i@sha256:0"}}) {
        EXPECT_EQ(withoutUrlSecrets(text), kept);
    }
}

TEST(DumpFolder, PassesOverABrokenStrangerButNotHalfOfItsOwn) {
    const Scratch scratch;
    const std::string nodes = Cluster().node("a", "user").text();
    scratch.write("nodes.json", nodes);
    scratch.write("custom/widgets.yaml", "kind: Widget\nspec: [\n");
    const Ending ending = headroomctl({"groups", "--from", scratch.path()});
    EXPECT_EQ(ending.code, 0);
    EXPECT_THAT(ending.out, HasSubstr("user"));
    EXPECT_THAT(ending.err, HasSubstr("widgets.yaml"));
    scratch.write("pods.yaml", "kind: Pod\nmetadata: {name: caf\xe9}\n");
    EXPECT_EQ(headroomctl({"pending", "--from", scratch.path()}).code, 2);
    scratch.write("pods.yaml", "kind: Pod\nmetadata: {name: p}\n---\nkind: Pod\nmetadata: [\n");
    EXPECT_EQ(headroomctl({"groups", "--from", scratch.path()}).code, 2);
}

TEST(EndlessInput, IsRefusedAtItsFirstBytes) {
    EXPECT_THAT(headroomctl({"groups", "--from", "/dev/zero"}).err, HasSubstr("not UTF-8 text"));
}

} // namespace
} // namespace headroom::test

#include "formats/yaml.h"
#include "kube/dump.h"
#include "kube/snapshot_writer.h"
#include "present/json_output.h"
#include "support/expect.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

Json answersOf(const ClusterSnapshot& snapshot) {
    const Analysis analysis(std::make_shared<const ClusterSnapshot>(snapshot), {});
    return {groupsJson(analysis), gpusJson(analysis, ""), pendingJson(analysis, "")};
}

std::string snapshotOf(std::string_view dump) {
    SnapshotWriter writer;
    const auto snapshot = readDumpText(dump, "dump", writer.tap());
    return writer.text(snapshot.value());
}

TEST(Dump, ReadsFoldersDocumentsAndTypedLists) {
    const Scratch scratch;
    scratch.write("d/nodes.json",
                  R"({"items": [{"metadata": {"name": "n1"}}], "kind": "NodeList", "apiVersion": "v1"})");
    scratch.write("d/deep/pods.yaml", "kind: Pod\r\nmetadata: {name: a}\r\n---\r\n---\r\nkind: Pod\r\nmetadata: {name: "
                                      "done}\r\nstatus: {phase: Succeeded}\r\n");
    scratch.write("d/values.yaml", "not: kubernetes");
    scratch.write("d/logs.txt", "{{{");
    const auto snapshot = readDump({scratch.path("d")}).value();
    EXPECT_EQ(snapshot.nodes.size(), 1U);
    ASSERT_EQ(snapshot.pods.size(), 1U);
    EXPECT_EQ(snapshot.pods[0]->path(), "default/a");
    EXPECT_EQ(snapshot.source(Kind::DaemonSet).state, SourceState::Omitted);
}

TEST(Dump, LosesNoObjectOfFilesThatWereJoined) {
    const std::string first = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n";
    const std::string second = "apiVersion: v1\nkind: Node\nmetadata: {name: b}\n";
    const std::string a = R"({"kind": "Node", "metadata": {"name": "a"}})";
    const std::string b = R"({"kind": "Node", "metadata": {"name": "b"}})";
    const auto listOf = [](const std::string& item) {
        return "apiVersion: v1\nitems:\n- " + item + "\nkind: List\nmetadata: {}\n";
    };
    for (const std::string& text :
         {first + second, listOf(a) + listOf(b), listOf(a) + second, first + listOf(b),
          "\ufeff\ufeff" + first + "---\n\ufeff" + second, "\ufeff" + a + "\r\n\ufeff" + b,
          "[[" + a + "], [" + b + "]]", R"([{"kind": "List", "items": [)" + a + "]}, " + b + "]"}) {
        const Scratch scratch;
        scratch.write("Données/nœuds.YML", text);
        const auto snapshot = readDump({scratch.path()});
        ASSERT_EQ(errorOf(snapshot), "no error");
        EXPECT_EQ(snapshot->nodes.size(), 2U) << text;
    }
}

TEST(Dump, TakesItsNewestTimestampForNow) {
    EXPECT_EQ(formatTime(readDump({sourcePath("tests/data/cases/scheduler-never-looked.yaml")})->now),
              "2026-03-02T12:00:00Z");
}

TEST(Dump, NamesTheFileLineAndCauseOfAFault) {
    const auto faultIn = [](std::string_view text) { return errorOf(readDumpText(text, "f")); };
    EXPECT_THAT(faultIn("kind: Node\nmetadata: {name: n}\nstatus:\n  capacity:\n    memory: 12GB\n"),
                AllOf(HasSubstr("f:5"), HasSubstr("Node n"), HasSubstr("\"12GB\"")));
    EXPECT_THAT(
        faultIn(
            "{\"items\": [\n{\"kind\": \"Pod\",\n\"metadata\": {\"name\": \"p\"},\n\"spec\": {\"containers\": 3}}]}"),
        AllOf(HasSubstr("f:4"), HasSubstr("not a list")));
    EXPECT_THAT(faultIn("{\"items\": [\n{\"kind\": \"Pod\"\n\"x\": 1}]}"),
                AllOf(HasSubstr("f:3"), HasSubstr("not valid JSON")));
    EXPECT_THAT(faultIn("{\"items\": [\n{\"kind\": \"Pod\""), AllOf(HasSubstr("f:2"), HasSubstr("ends in the middle")));
    EXPECT_THAT(faultIn("[\n{\"kind\": \"List\", \"items\": [\n{\"kind\": \"Pod\", \"metadata\": 3}]}]"),
                HasSubstr("f:3"));
    EXPECT_THAT(faultIn("metadata: {name: p}\nkind: pod\n"), AllOf(HasSubstr("f:2"), HasSubstr("spells Pod")));
    EXPECT_THAT(faultIn("NAME READY\npod 1/1\n"), HasSubstr("not a Kubernetes object"));
    EXPECT_THAT(faultIn(""), HasSubstr("no Kubernetes objects"));
    EXPECT_THAT(faultIn("{kind: List, headroom: {format: 2}}"), HasSubstr("newer Headroom"));
}

TEST(Snapshot, GivesTheSameAnswersAsItsDump) {
    Strings dumps{exampleDump()};
    const Json cases = parseJson(contentsOf(sourcePath("tests/data/cases/expected.json")), "").value();
    for (const auto& [name, expected] : entriesOf(cases)) {
        dumps.push_back(sourcePath("tests/data/cases/" + name));
    }
    for (const std::string& path : dumps) {
        const std::string text = contentsOf(path);
        EXPECT_EQ(answersOf(readDumpText(snapshotOf(text), "other name").value()),
                  answersOf(readDumpText(text, "dump").value()))
            << path;
    }
}

TEST(Snapshot, HoldsNoSecretsButKeepsTheAutoscalersSettings) {
    const std::string text = snapshotOf(
        Cluster()
            .add("{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {k: s3cret}}")
            .add("{apiVersion: v1, kind: ConfigMap, metadata: {name: other}, data: {status: s3cret}}")
            .pool("p", "[m5.large]", "{}", "{spec: {userData: s3cret}}")
            .event("Pod", "p", "FailedPostStartHook", "Exec lifecycle hook ([login s3cret]) failed")
            .running(
                "p", "n", "{}",
                R"({metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: s3cret, note: s3cret}},
            spec: {volumes: [{name: v, csi: {volumeAttributes: {key: s3cret}}}], containers: [{name: cluster-autoscaler,
                command: [run, --token=s3cret, '--nodes=0:5:asg'], args: [s3cret, --max-nodes-total, '9'], env: [{name: KEY, value: s3cret}],
                livenessProbe: {exec: {command: [s3cret]}}}]},
            status: {containerStatuses: [{name: c, lastState: {terminated: {message: s3cret}}}]}})")
            .text());
    EXPECT_THAT(text, AllOf(Not(HasSubstr("s3cret")), HasSubstr("--nodes=0:5:asg"), HasSubstr("--max-nodes-total=9")));
}

TEST(Snapshot, OfFormat1StillOpens) {
    const auto snapshot = readDump({sourcePath("tests/data/formats/snapshot-1.json")}).value();
    EXPECT_EQ(formatTime(snapshot.now), "2026-03-02T12:00:00Z");
    EXPECT_EQ(snapshot.context, "incident-e.yaml");
    EXPECT_EQ(answersOf(snapshot)[2]["pods"][0]["cause"], "pod-slots");
}

} // namespace
} // namespace headroom::test

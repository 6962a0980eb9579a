#include "support/expect.h"
#include "support/headroomctl.h"

// Each dump says at its top what is really going on, and expected.json beside it what the answer must be.
namespace headroom::test {
namespace {

/// The answer's cause and all its words, for the pod, controller or Dask cluster named "subject".
std::pair<std::string, std::string> answerOn(const std::string& folder, const std::string& file, const Json& expected) {
    const bool isDask = at(expected, "command") == "workers";
    Strings arguments{isDask ? "workers" : "pending", "-o", "json", "--from", folder + file};
    if (expected.contains("groups")) {
        arguments.insert(arguments.end(), {"--groups", folder + textOf(expected["groups"])});
    }
    const Json answer = headroomctl(arguments).json();
    for (const Json& row : itemsOf(at(answer, isDask ? "clusters" : "pods"))) {
        if (row["name"] == "subject") {
            return {textOf(at(row, "cause")),
                    isDask ? printJson(row["flags"])
                           : textOf(row["summary"]) + textOf(row["fix"]) + textOf(row["fixSnippet"])};
        }
    }
    return {"no row", ""};
}

void expectRightAnswers(const std::string& name, std::size_t count) {
    const std::string folder = sourcePath("tests/data/" + name + "/");
    const Json cases = parseJson(contentsOf(folder + "expected.json"), "").value();
    ASSERT_EQ(cases.size(), count);
    for (const auto& [file, expected] : entriesOf(cases)) {
        const auto [cause, words] = answerOn(folder, file, expected);
        const Strings causes = stringsOf(expected["causes"]);
        EXPECT_TRUE(causes.empty() || includes(causes, cause)) << file << ": " << cause << ": " << words;
        for (const std::string& mention : stringsOf(expected["mentions"])) {
            EXPECT_THAT(lowered(words), HasSubstr(lowered(mention))) << file;
        }
        for (const std::string& wrong : stringsOf(at(expected, "avoid"))) {
            EXPECT_THAT(words, Not(HasSubstr(wrong))) << file;
        }
    }
}

TEST(Field, EachIncidentGetsItsCause) {
    expectRightAnswers("cases", 10);
}

TEST(Field, EachPlatformsOwnCaseGetsItsCause) {
    expectRightAnswers("field", 30);
}

TEST(Field, EachPublicReportGetsItsCause) {
    expectRightAnswers("reports", 68);
}

std::string fieldFile(const std::string& name) {
    return sourcePath("tests/data/field/files/" + name + ".yaml");
}

TEST(Field, AManifestIsJudgedAsItsAutoscalerWould) {
    for (const auto& [dump, manifest, verdict] : {std::tuple("node-overlay", "two-slices", "waiting scaling-up"),
                                                  {"hypervisor-not-empty", "eight-cpus", "waiting scaling-up"},
                                                  {"dra-extended-resource", "dra-extended-resource", "waiting "},
                                                  {"eks-at-zero", "eks-mixed-types", "blocked autoscaler-template"},
                                                  {"eks-at-zero", "eks-untagged", "blocked autoscaler-template"}}) {
        Strings arguments{
            "fit", "-o", "json", "--from", fieldFile(dump), "-f", fieldFile(manifest + std::string(".pod"))};
        if (contains(dump, "eks")) {
            arguments.insert(arguments.end(), {"--groups", fieldFile("eks-at-zero.eksctl")});
        }
        const Json pod = headroomctl(arguments).json()["pods"][0];
        EXPECT_EQ(textOf(pod["outlook"]) + " " + textOf(pod["cause"]), verdict) << pod["summary"];
    }
}

TEST(Field, AnOpenShiftNodeBelongsToItsMachineSet) {
    const Json groups =
        headroomctl({"groups", "-o", "json", "--from", fieldFile("openshift-machine-set")}).json()["groups"];
    EXPECT_EQ(groups[0]["name"], "memory-node-zone1");
    EXPECT_EQ(groups[0]["nodes"], 1);
}

} // namespace
} // namespace headroom::test

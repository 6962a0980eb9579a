#include "support/expect.h"
#include "support/headroomctl.h"

#include <fmt/format.h>

// Each file in data/counts says at its top what it holds.
namespace headroom::test {
namespace {

std::string countsFile(const std::string& name) {
    return sourcePath("tests/data/counts/" + name + ".yaml");
}

Ending askAbout(const std::string& dump, Strings arguments) {
    arguments.insert(arguments.end(), {"--from", countsFile(dump), "-o", "json"});
    return headroomctl(arguments);
}

/// How many pods have each cause, with the maximum that their fix's command sets.
std::map<std::string, int> pendingTally(const std::string& dump) {
    const Json answer = askAbout(dump, {"pending"}).json();
    std::map<std::string, int> tally;
    for (const Json& pod : answer["pods"]) {
        const std::string command = textOf(pod["fixSnippet"]);
        ++tally[textOf(pod["cause"]) +
                (contains(command, "maxSize=") ? " " + std::string(after(command, "maxSize=")) : "")];
    }
    return tally;
}

TEST(Counts, AClassWithItsOwnVolumesGetsOneAnswer) {
    EXPECT_THAT(pendingTally("class-with-own-volumes"), ElementsAre(testing::Pair("group-at-max 4", 12)));
    const std::string text = headroomctl({"pending", "--from", countsFile("class-with-own-volumes")}).out;
    EXPECT_THAT(text, HasSubstr("and 11 more: group-at-max"));
    const Json preview =
        askAbout("class-with-own-volumes", {"bounds", "--group", "user", "--max", "4", "--dry-run"}).json();
    EXPECT_THAT(textOf(preview["plan"]["notes"][0]["message"]), HasSubstr("frees 12 pending"));
}

TEST(Counts, ANodeOnItsWayHoldsOnlySome) {
    EXPECT_THAT(pendingTally("one-node-coming"),
                ElementsAre(testing::Pair("group-at-max 4", 8), testing::Pair("scaling-up", 4)));
}

TEST(Counts, OneZoneRunsOneOfThreeReplicasThatShunEachOther) {
    EXPECT_THAT(pendingTally("zone-anti-affinity"),
                ElementsAre(testing::Pair("group-at-max 2", 1), testing::Pair("pod-affinity", 2)));
}

TEST(Counts, ADiskLimitSetsThePodsToANode) {
    const Json answer = askAbout("aks-disk-limit", {"fit", "-f", countsFile("aks-disk-limit.pod")}).json();
    EXPECT_EQ(answer["pods"][0]["groups"][0]["perNode"], 8);
}

TEST(Counts, FitJudgesAllReplicasAndEachManifestAlone) {
    const Scratch scratch;
    const std::string dump =
        scratch.write("dump.json", Cluster().node("a", "g").node("b", "g").scaled("g", 2, 6).text());
    const auto tried = [&](const std::vector<int>& counts) {
        std::string manifests;
        for (const int count : counts) {
            manifests +=
                fmt::format("---\n{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: w{}}}, spec: {{replicas: "
                            "{}, template: "
                            "{{spec: {{containers: [{{name: c, resources: {{requests: {{cpu: 1}}}}}}]}}}}}}}}\n",
                            manifests.size(), count);
        }
        const Ending ending =
            headroomctl({"fit", "--from", dump, "-f", scratch.write("w.yaml", manifests), "-o", "json"});
        const Json last = ending.json()["pods"].at(counts.size() - 1);
        return std::tuple(ending.code, last["replicasThatFit"].get<int>(), last["replicas"].get<int>());
    };
    EXPECT_EQ(tried({80}), std::tuple(1, 24, 80));
    EXPECT_EQ(tried({24, 24}), std::tuple(0, 24, 24));
}

TEST(Counts, AProfileCostsWhatUsageSaysOfItsNode) {
    const auto prices = [] {
        const Json check = askAbout("n1-with-gpu", {"profiles", "check", countsFile("n1-with-gpu.values")}).json();
        return std::pair(check["profiles"][0]["groups"][0].at("usdPerHour"),
                         askAbout("n1-with-gpu", {"usage"}).json()["groups"][0].at("usdPerHour"));
    };
    EXPECT_EQ(prices(), std::pair(Json(), Json())) << "the list price leaves the GPU out";
    const Scratch config;
    config.write("headroom/settings.json", R"({"prices": {"n1-standard-8": 2.86}})");
    qputenv("XDG_CONFIG_HOME", config.path().c_str());
    const auto own = prices();
    qunsetenv("XDG_CONFIG_HOME");
    EXPECT_EQ(own, std::pair(Json(2.86), Json(2.86)));
}

constexpr auto roomForOne = "12 GiB of memory must move, and 7.9 GiB is free";

TEST(Counts, ANodeStaysWhereOnlyOneOfItsPodsFitsElsewhere) {
    const Json node = askAbout("room-for-one", {"nodes"}).json()["nodes"][0];
    EXPECT_EQ(node["name"], "user-1");
    EXPECT_THAT(textOf(node["blockers"].at(0)["reason"]), HasSubstr(roomForOne));
}

TEST(Counts, ADrainsPlanWarnsThatOnlyOnePodFitsElsewhere) {
    const Json answer = askAbout("room-for-one", {"drain", "user-1", "--dry-run"}).json();
    const Json& note = at(answer, "plan", "notes").at(0);
    EXPECT_THAT(textOf(note["message"]), AllOf(HasSubstr(roomForOne), HasSubstr("hub/web-b")));
    EXPECT_EQ(note["warning"], true);
}

} // namespace
} // namespace headroom::test

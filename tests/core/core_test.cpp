#include "support/expect.h"

#include <random>

namespace headroom::test {
namespace {

std::string counts(std::string_view text) {
    const auto amount = Quantity::parse(text);
    return amount ? amount->asCount() : "invalid";
}

TEST(Quantity, ReadsEverySpellingExactly) {
    for (const auto& [text, value] : Labels{{"1", "1"},
                                            {"0.1", "100m"},
                                            {".5", "500m"},
                                            {"3920m", "3920m"},
                                            {"1Ki", "1024"},
                                            {"1k", "1000"},
                                            {"1.5Gi", "1610612736"},
                                            {"1G", "1000000000"},
                                            {"1e3", "1000"},
                                            {"12E-1", "1200m"},
                                            {"1E", "1000000000000000000"},
                                            {"+2", "2"},
                                            {"1n", "1m"},
                                            {"100u", "1m"},
                                            {"0.0001", "1m"}}) {
        EXPECT_EQ(counts(text), value) << text;
    }
}

TEST(Quantity, RejectsWhatKubernetesRejects) {
    for (const char* text : {"", "Gi", "1K", "1GB", "1g", "1 Gi", "1.2.3", ".", "1e", "--1", "1e999999"}) {
        EXPECT_EQ(counts(text), "invalid") << text;
    }
}

TEST(Quantity, SurvivesBeingPrintedAndReadAgain) {
    std::mt19937_64 random(7); // NOLINT(bugprone-random-generator-seed): the test must be repeatable.
    for (int round = 0; round < 2000; ++round) {
        const Quantity amount =
            Quantity::fromMilli(static_cast<std::int64_t>(random() % 100'000)) * (1LL << random() % 40);
        EXPECT_EQ(Quantity::parse(amount.asBytes()), amount);
        EXPECT_EQ(Quantity::parse(amount.asCount()), amount);
    }
}

TEST(Resource, IsSpokenWithoutRawBytes) {
    for (const auto& [text, words] : Labels{{"0", "0"},
                                            {"15Gi", "15Gi"},
                                            {"118687Mi", "118687Mi"},
                                            {"8G", "8G"},
                                            {"400m", "400m"},
                                            {"1", "1 byte"},
                                            {"1023", "1023 bytes"},
                                            {"1536", "1.5 KiB"},
                                            {"15728641Ki", "15 GiB"},
                                            {"16106127361", "15 GiB"},
                                            {"1.2Gi", "1.2 GiB"}}) {
        EXPECT_EQ(resource::spoken(resource::memory, Quantity::parse(text).value()), words) << text;
    }
    EXPECT_EQ(resource::spoken(resource::cpu, "3900m"_q), "3900m");
    EXPECT_EQ(resource::spoken(resource::memory, "16106127359"_q, resource::Rounding::Down), "14.9 GiB");
    EXPECT_EQ(resource::spoken(resource::memory, "16106127361"_q, resource::Rounding::Up), "15.1 GiB");
    EXPECT_EQ(describeLimit(resource::memory, "15Gi"_q, "16106127361"_q), "15Gi (1 byte less)");
    EXPECT_EQ(describeLimit(resource::memory, "15Gi"_q, "16Gi"_q), "15Gi");
}

TEST(Timestamp, ReadsBothOfTheAutoscalersForms) {
    EXPECT_EQ(formatTime(parseTime("2024-06-26 05:17:03.13712722 +0000 UTC").value()), "2024-06-26T05:17:03Z");
    EXPECT_EQ(formatTime(parseTime("2024-06-26T07:17:03+02:00").value()), "2024-06-26T05:17:03Z");
    EXPECT_FALSE(parseTime("0001-01-01 00:00:00 +0000 UTC"));
    EXPECT_FALSE(parseTime("2024-02-30T00:00:00Z"));
}

TEST(Holder, NamesTheUserClusterOrWorkload) {
    const auto describe = [](std::string_view metadata) {
        return Cluster().running("p", "n", "{}", metadata).snapshot()->pods[0]->holder.describe();
    };
    EXPECT_EQ(
        describe(
            "{metadata: {labels: {hub.jupyter.org/username: a-40b}, annotations: {hub.jupyter.org/username: a@b}}}"),
        "hub user a@b");
    EXPECT_EQ(describe("{metadata: {labels: {gateway.dask.org/cluster: c1, hub.jupyter.org/username: u1}}}"),
              "Dask cluster c1 (u1)");
    EXPECT_EQ(describe("{metadata: {labels: {pod-template-hash: 5d}, ownerReferences: [{kind: ReplicaSet, name: "
                       "web-5d, controller: true}]}}"),
              "Deployment web");
    EXPECT_EQ(describe("{metadata: {labels: {component: user-placeholder}}}"), "placeholder");
    EXPECT_EQ(describe("{}"), "pod p");
}

} // namespace
} // namespace headroom::test

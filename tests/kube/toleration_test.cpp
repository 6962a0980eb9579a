#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

Toleration decodedToleration(std::string_view op, std::string_view value) {
    const Cluster cluster = Cluster().pending(
        "p", "{}", fmt::format("{{spec: {{tolerations: [{{key: sla, operator: {}, value: '{}'}}]}}}}", op, value));
    return cluster.snapshot()->pods.at(0)->requirements.tolerations.at(0);
}

TEST(NumericTolerations, CompareTheTaintsValueWithTheirOwn) {
    const Taint taint{"sla", "950"};
    EXPECT_TRUE(decodedToleration("Gt", "900").tolerates(taint));
    EXPECT_TRUE(decodedToleration("Gt", "-1").tolerates(taint));
    EXPECT_TRUE(decodedToleration("Lt", "1000").tolerates(taint));
    EXPECT_FALSE(decodedToleration("Gt", "950").tolerates(taint));
    EXPECT_FALSE(decodedToleration("Lt", "950").tolerates(taint));
    EXPECT_FALSE(decodedToleration("Equal", "900").tolerates(taint));
}

TEST(NumericTolerations, HoldOnlyBetweenCanonicalIntegers) {
    for (const char* value : {"", "high", "0950", "+950", "950.0", "99999999999999999999"}) {
        EXPECT_FALSE(decodedToleration("Gt", "900").tolerates({"sla", value})) << value;
        EXPECT_FALSE(decodedToleration("Gt", value).tolerates({"sla", "990"})) << value;
    }
}

TEST(NumericTolerations, SurviveBeingWrittenAsText) {
    for (const auto& [op, text] : {std::pair("Gt", "sla>900"), {"Lt", "sla<900"}, {"Equal", "sla=900"}}) {
        const Toleration toleration = decodedToleration(op, "900");
        EXPECT_EQ(toleration.describe(), text);
        EXPECT_EQ(Toleration::parse(text), toleration);
        EXPECT_EQ(toleration.operatorName(), op);
    }
    EXPECT_FALSE(Taint::parse("sla>900:NoSchedule"));
}

} // namespace
} // namespace headroom::test

#include "session/session_options.h"
#include "support/expect.h"

namespace headroom::test {

TEST(MergeOptions, AFlagWinsOverTheContextsSettingAndADumpHasOnlyThePrices) {
    const UserSettings settings{.contexts = {{"prod", {.groupLabel = "team", .prometheus = "http://stored"}}},
                                .prices = {.onDemand = {{"M5.Large", 1}, {"rack", 2}}}};
    const ViewOptions merged =
        mergeOptions({.prices = {.onDemand = {{"m5.large", 3}}}, .prometheus = "http://flag"}, settings, "prod");
    EXPECT_EQ(merged.groupLabel, "team");
    EXPECT_EQ(merged.prometheus, "http://flag");
    EXPECT_EQ(merged.prices, (Prices{.onDemand = {{"m5.large", 3}, {"rack", 2}}}));

    const ViewOptions ofDump = mergeOptions({}, settings, "");
    EXPECT_EQ(ofDump.groupLabel, "");
    EXPECT_EQ(ofDump.prices, settings.prices);
}

} // namespace headroom::test

#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

namespace headroom::test {
namespace {

Ending usageOfExample(Strings more) {
    more.insert(more.begin(), {"usage", "--from", exampleDump()});
    return headroomctl(more);
}

double costOf(const Json& accounts) {
    double sum = 0;
    std::ranges::for_each(accounts, [&](const Json& each) { sum += each["usdPerHour"].get<double>(); });
    return sum;
}

} // namespace

TEST(UsageCommand, KeepsItsKeys) {
    const Json answer = usageOfExample({"-o", "json"}).json();
    EXPECT_EQ(
        join(keysOf(answer), " "),
        "context daskClusters groups idle otherPods priceLists priceNotes schema time total unmeasured unseen users");
    EXPECT_EQ(join(keysOf(answer["groups"][0]), " "), "allocatable costComplete costUpperBound gpu name nodes "
                                                      "requested unrequestedUsdPerHour usdPerHour used usedComplete");
    EXPECT_EQ(join(keysOf(answer["daskClusters"][0]), " "),
              "costComplete costUpperBound gpu name namespace owner pods requested usdPerHour used usedComplete");
    EXPECT_EQ(join(keysOf(answer["idle"][0]), " "),
              "costComplete costUpperBound idleSeconds kind name namespace summary usdPerHour");
    EXPECT_EQ(answer["priceLists"], yaml("[{source: aws, region: us-east-1, date: '2026-07-20', nodes: 17}]"));
}

TEST(UsageCommand, ItsPartsAddUpToTheNodesPrices) {
    const Json answer = usageOfExample({"-o", "json", "--price", "p4d.24xlarge=10"}).json();
    const double total = answer["total"]["usdPerHour"];
    EXPECT_EQ(answer["groups"][0]["usdPerHour"], 10);
    EXPECT_NEAR(costOf(answer["groups"]), total, 0.01);
    EXPECT_NEAR(costOf(answer["users"]) + costOf(answer["daskClusters"]) + costOf(answer["otherPods"]),
                total - answer["total"]["unrequestedUsdPerHour"].get<double>(), 0.01);
}

TEST(UsageCommand, ANamespaceFiltersTheListsAndNotTheTotal) {
    EXPECT_EQ(usageOfExample({"-o", "json", "-n", "dask"}).json()["total"],
              usageOfExample({"-o", "json"}).json()["total"]);
    EXPECT_THAT(usageOfExample({"-n", "dask"}).out, AllOf(HasSubstr("Left idle: Dask cluster seismic"),
                                                          Not(HasSubstr("HUB USER")), HasSubstr("us-east-1")));
}

TEST(UsageCommand, AnOlderSnapshotHasUnknownUse) {
    const Json answer =
        headroomctl({"usage", "-o", "json", "--from", sourcePath("tests/data/formats/snapshot-1.json")}).json();
    EXPECT_TRUE(answer["total"]["used"].is_null());
    EXPECT_EQ(answer["unmeasured"], yaml("[This dump holds no measured use.]"));
}

TEST(UsageCommand, ReadsTheUseOfAStoredSnapshot) {
    const Json answer =
        headroomctl({"usage", "-o", "json", "--from", sourcePath("tests/data/formats/snapshot-1-use.json")}).json();
    EXPECT_EQ(answer["total"]["used"]["cpuCores"], 0.5);
    EXPECT_EQ(answer["users"][0]["used"]["cpuCores"], 0.25);
    EXPECT_EQ(answer["users"][0]["gpu"]["memoryUsedBytes"], gibibyte);
    EXPECT_EQ(answer["idle"][0]["idleSeconds"], 900);
}

TEST(UsageCommand, RefusesBadFlags) {
    for (const char* price : {"m5.xlarge", "m5.xlarge=-1", "m5.xlarge=nan", "=1"}) {
        EXPECT_EQ(usageOfExample({"--price", price}).code, 2) << price;
    }
    const Ending ending = headroomctl({"usage", "--prometheus", "http://me:hunter2@127.0.0.1:1"});
    EXPECT_EQ(ending.code, 2);
    EXPECT_THAT(ending.err, AllOf(HasSubstr("password"), Not(HasSubstr("hunter2"))));
}

} // namespace headroom::test

#include "kube/store.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace headroom {
namespace {

TEST(Store, HoldsAFloodOfDeletedServersForSecondsAndTheNewestForMinutes) {
    Store store(SourceState::Live);
    FieldParser parser;
    const Time before = currentTime();
    for (int number = 0; number < 1500; ++number) {
        const std::string pod = fmt::format(
            R"({{"metadata":{{"name":"jupyter-{}","namespace":"hub","labels":{{"component":"singleuser-server"}}}}}})",
            number);
        store.remove(infoOf(Kind::Pod), parser.parse(pod).value());
    }
    const Time after = currentTime();

    EXPECT_EQ(store.takeSnapshot(before + Seconds(10)).deletedPods.size(), 1500);
    const std::vector<DeletedPod> newest = store.takeSnapshot(after + Seconds(11)).deletedPods;
    ASSERT_EQ(newest.size(), 1000);
    EXPECT_EQ(newest.front().pod->name, "jupyter-500");
    EXPECT_TRUE(store.takeSnapshot(after + Seconds(121)).deletedPods.empty());
}

} // namespace
} // namespace headroom

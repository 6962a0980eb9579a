#include "history/posted_store.h"
#include "support/scratch.h"

#include <gmock/gmock.h>

namespace headroom::test {
namespace {

TEST(PostedStoreTest, AFindingIsNewsAgainOnlyOnceItHasBeenGoneForAWhile) {
    using namespace std::chrono_literals;
    using enum PostedStore::Claim;
    const Scratch scratch;
    const PostedStore store(scratch.path("db"), "hook");
    const Time start{1000h};
    EXPECT_EQ(store.claim("a", start), Granted);
    EXPECT_EQ(store.claim("a", start + 1s), Busy);
    EXPECT_EQ(store.claim("a", start + 30s), Granted);
    ASSERT_TRUE(store.confirm("a"));
    EXPECT_EQ(PostedStore(scratch.path("db"), "other hook").claim("a", start), Granted);

    ASSERT_TRUE(store.notePresent({}, start + 1min) && store.notePresent({"a"}, start + 20min));
    ASSERT_TRUE(store.notePresent({"a"}, start + 50h));
    EXPECT_EQ(store.claim("a", start + 50h), Posted);
    ASSERT_TRUE(store.notePresent({}, start + 51h) && store.notePresent({"a"}, start + 52h));
    EXPECT_EQ(store.claim("a", start + 52h), Granted);
}

TEST(PostedStoreTest, OpensTheSampleOfVersion7) {
    const Scratch scratch;
    EXPECT_EQ(PostedStore(scratch.copySample("cluster-7.sqlite", "db"), "hook").claim("a", currentTime()),
              PostedStore::Claim::Posted);
}

} // namespace
} // namespace headroom::test

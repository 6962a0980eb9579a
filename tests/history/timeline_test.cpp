#include "history/timeline.h"

#include <gtest/gtest.h>

#include <random>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

// A multiple of five minutes.
constexpr Time origin(1'772'452'800s);

TEST(Timeline, CoarseningKeepsEveryGapAndExtreme) {
    std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed): the test must be repeatable.
    Timeline fine;
    for (Time time = origin; fine.size() < 500;
         time = fine.back().end + Seconds(random() % 8 == 0 ? 2 + random() % 99 : 0)) {
        const auto value = static_cast<std::int64_t>(random() % 6);
        fine.push_back({time, time + Seconds(1 + random() % 60), value, value, value});
    }
    const Timeline coarse = coarsened(fine, 5min);
    EXPECT_LT(coarse.size(), fine.size() / 2);
    for (Time time = origin; time < fine.back().end; time += 1s) {
        const Span* before = spanAt(fine, time);
        const Span* after = spanAt(coarse, time);
        ASSERT_EQ(before == nullptr, after == nullptr);
        ASSERT_TRUE(!before || (after->low <= before->last && before->last <= after->high));
    }
}

} // namespace
} // namespace headroom::test

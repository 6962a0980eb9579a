#include "session/notifications.h"
#include "support/cluster.h"
#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

class NotificationsTest : public testing::Test {
protected:
    /// Pods that ask for this many cpus, on nodes with four.
    std::string see(Seconds at, std::initializer_list<int> cpus, std::string_view group = "{}") {
        Cluster cluster;
        cluster.node("n", "user").scaled("user", 1, 5, group);
        std::ranges::for_each(
            cpus, [&](int count) { cluster.pending(fmt::format("p{}", count), fmt::format("{{cpu: {}}}", count)); });
        const auto analysis = std::make_shared<const Analysis>(cluster.analyse());
        return m_notificationFilter.next(*buildView({analysis, analysis->snapshot().now + at}))
            .value_or(Notification())
            .title;
    }

private:
    NotificationFilter m_notificationFilter;
};

TEST_F(NotificationsTest, TellsOnlyOfWhatIsNewAndCanNeverFit) {
    EXPECT_EQ(see(0s, {9}), "");
    EXPECT_EQ(see(1s, {9, 1}), "");
    EXPECT_EQ(see(2s, {9, 1, 8}), "A pod can never fit: pod p8");
    EXPECT_EQ(see(5min, {9, 1, 8}), "");
    EXPECT_EQ(see(6min, {}, "{scaleUp: {status: Backoff}}"), "Group user is in backoff");
}

TEST_F(NotificationsTest, GathersWhatComesWithinAMinuteAndDoesNotRepeatItself) {
    see(0s, {});
    EXPECT_NE(see(1s, {5}), "");
    EXPECT_EQ(see(10s, {6, 7, 8}), "");
    EXPECT_EQ(see(61s, {6, 7}), "2 new problems");
    EXPECT_EQ(see(10min, {5}), "");
    see(50min, {});
    EXPECT_NE(see(51min, {5}), "");
}

} // namespace
} // namespace headroom::test

#include "session/latest.h"
#include "support/expect.h"

#include <QSemaphore>
#include <QTest>

namespace headroom::test {
namespace {

class LatestTest : public testing::Test {
protected:
    void TearDown() override { backgroundPool().waitForDone(); }

    Latest<int>::Work job(int number) {
        return [this, number] {
            m_gate.acquire();
            m_ran.push_back(number);
            return number;
        };
    }

    Latest<int>::Done hear() {
        return [this](int number) { m_heard.push_back(number); };
    }

    void finish(const Latest<int>& latest) {
        m_gate.release(10);
        ASSERT_TRUE(QTest::qWaitFor([&] { return !latest.isBusy(); }, 60000));
    }

    QSemaphore m_gate;
    std::vector<int> m_ran;
    std::vector<int> m_heard;
};

TEST_F(LatestTest, RefreshingHearsTheRunningJobAndThenOnlyTheNewest) {
    Latest<int> latest;
    for (const int number : {1, 2, 3}) {
        latest.refresh(job(number), hear());
    }
    finish(latest);
    EXPECT_THAT(m_ran, ElementsAre(1, 3));
    EXPECT_THAT(m_heard, ElementsAre(1, 3));
}

TEST_F(LatestTest, ReplacingHearsOnlyTheNewest) {
    Latest<int> latest;
    for (const int number : {1, 2, 3}) {
        latest.replace(job(number), hear());
    }
    finish(latest);
    EXPECT_THAT(m_heard, ElementsAre(3));
}

TEST_F(LatestTest, NothingIsHeardAfterCancellingOrDestroyingIt) {
    Latest<int> cancelled;
    cancelled.refresh([] { return 1; }, hear());
    cancelled.refresh([] { return 2; }, hear());
    cancelled.cancel();
    EXPECT_FALSE(cancelled.isBusy());
    Latest<int>().refresh([] { return 3; }, hear());
    backgroundPool().waitForDone();
    QCoreApplication::processEvents();
    EXPECT_THAT(m_heard, IsEmpty());
}

} // namespace
} // namespace headroom::test

#include "actions/clock.h"

#include <condition_variable>
#include <mutex>

namespace headroom {
namespace {

class RealClock : public Clock {
public:
    Instant now() const override { return std::chrono::steady_clock::now(); }

    void sleep(std::chrono::milliseconds time, const std::stop_token& stop) override {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    }
};

} // namespace

std::shared_ptr<Clock> realClock() {
    return std::make_shared<RealClock>();
}

} // namespace headroom

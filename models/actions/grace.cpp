#include "actions/grace.h"

#include <condition_variable>

namespace headroom {

Grace::Grace(const std::stop_token& cancel)
    : m_timer([cancel, over = m_over](const std::stop_token& destroyed) mutable {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any waiter;
          std::stop_source awake;
          const auto wake = [&] { awake.request_stop(); };
          const std::stop_callback onCancel(cancel, wake);
          const std::stop_callback onDestroyed(destroyed, wake);
          waiter.wait(lock, awake.get_token(), [] { return false; });
          waiter.wait_for(lock, destroyed, length, [] { return false; });
          over.request_stop();
      }) {}

} // namespace headroom

#include "session/background.h"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace headroom {

QThreadPool& backgroundPool() {
    static QThreadPool pool;
    [[maybe_unused]] static const bool isReady = [] {
        // A long analysis must leave a thread for reading the history, and for the next context.
        pool.setMaxThreadCount(std::max(QThread::idealThreadCount(), 4));
        qAddPostRoutine([] { backgroundPool().waitForDone(); });
        return true;
    }();
    return pool;
}

void startInBackground(std::function<void()> work) {
    backgroundPool().start([work = std::move(work)] {
        giveWayToWindow();
        work();
    });
}

void releaseInBackground(std::shared_ptr<const void> retired) {
    if (retired && QCoreApplication::instance()) {
        startInBackground([kept = std::move(retired)]() mutable { kept.reset(); });
    }
}

void giveWayToWindow() {
#ifdef __linux__
    // Qt's thread priorities do nothing under Linux's usual scheduler.
    constexpr int niceness = 5;
    setpriority(PRIO_PROCESS, gettid(), std::max(getpriority(PRIO_PROCESS, gettid()), niceness));
#endif
}

} // namespace headroom

#include "engine/background.h"

#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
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

void releaseInBackground(std::shared_ptr<const void> retired) {
    if (retired && QCoreApplication::instance()) {
        backgroundPool().start([kept = std::move(retired)]() mutable {
            giveWayToWindow();
            kept.reset();
        });
    }
}

void giveWayToWindow() {
#ifdef __GLIBC__
    // Qt's thread priorities do nothing under Linux's usual scheduler.
    constexpr int niceness = 5;
    setpriority(PRIO_PROCESS, gettid(), std::max(getpriority(PRIO_PROCESS, gettid()), niceness));
#endif
}

void shrinkSoon() {
#ifdef __GLIBC__
    // The next cluster is loading by then, into another thread's heap.
    for (const int milliseconds : {1'000, 2'500, 10'000}) {
        QTimer::singleShot(milliseconds, QCoreApplication::instance(),
                           [] { backgroundPool().start([] { malloc_trim(0); }); });
    }
#endif
}

} // namespace headroom

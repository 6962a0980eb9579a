#include "session/background.h"

#include "core/system.h"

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

} // namespace headroom

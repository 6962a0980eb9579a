#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <functional>
#include <memory>

namespace headroom {

/// Not the global pool: Qt paints with that one, and the window would wait for whatever fills it.
QThreadPool& backgroundPool();
/// Runs `work` in the pool, at a lower priority than the window's.
void startInBackground(std::function<void()> work);

/// Lets go of it in the pool: freeing a large cluster takes long enough to be felt.
void releaseInBackground(std::shared_ptr<const void> retired);

/// The same object, which the main thread never frees, whoever holds it last.
template <class T>
std::shared_ptr<const T> freedInBackground(std::shared_ptr<const T> object) {
    const T* address = object.get();
    return {address, [kept = std::move(object)](const T*) mutable { releaseInBackground(std::move(kept)); }};
}

/// Runs `work` on the main thread, unless `owner` is gone by then. Any thread may call it.
template <class Work>
void postToMain(const QPointer<QObject>& owner, Work work) {
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [owner, work = std::move(work)] {
            if (owner) {
                work();
            }
        },
        Qt::QueuedConnection);
}

/// Runs `work` in the pool, and gives its result to `done` on the main thread, unless `owner` is gone by then.
template <class Work, class Done>
void inBackground(QObject* owner, Work work, Done done) {
    startInBackground([guard = QPointer(owner), work = std::move(work), done = std::move(done)] {
        postToMain(guard, [done, result = work()] { done(result); });
    });
}

} // namespace headroom

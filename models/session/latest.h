#pragma once

#include "session/background.h"

#include <optional>
#include <utility>

namespace headroom {

/// Runs jobs in the pool, one at a time. Those that come meanwhile replace each other, so only the newest runs next.
/// It lives on the main thread. Once it is destroyed, nothing more is heard from it.
template <class T>
class Latest {
public:
    using Work = std::function<T()>;
    using Done = std::function<void(T)>;

    /// For the same question on newer facts. The running job's result still arrives, so that results keep coming
    /// however often the facts change. `done` is called on the main thread, and may destroy this.
    void refresh(Work work, Done done) {
        m_waiting = Job{std::move(work), std::move(done)};
        startIfIdle();
    }

    /// For another question. The running job's result is dropped.
    void replace(Work work, Done done) {
        cancel();
        refresh(std::move(work), std::move(done));
    }

    /// Nothing is heard of the jobs so far.
    void cancel() {
        m_waiting.reset();
        m_done = nullptr;
    }

    /// Whether a result is still to come.
    bool isBusy() const { return m_done || m_waiting; }

private:
    struct Job {
        Work work;
        Done done;
    };

    void startIfIdle() {
        if (m_isRunning || !m_waiting) {
            return;
        }
        Job job = *std::exchange(m_waiting, std::nullopt);
        m_isRunning = true;
        m_done = std::move(job.done);
        inBackground(
            &m_owner, [work = std::move(job.work)] { return std::make_shared<T>(work()); },
            [this](const std::shared_ptr<T>& result) {
                const Done done = std::exchange(m_done, nullptr);
                m_isRunning = false;
                startIfIdle();
                if (done) {
                    done(std::move(*result));
                }
            });
    }

    QObject m_owner;
    bool m_isRunning = false;
    Done m_done; ///< Of the running job, unless that is cancelled.
    std::optional<Job> m_waiting;
};

} // namespace headroom

#include "session/recorder_lock.h"

namespace headroom {
namespace {

QString lockPathOf(const std::string& database) {
    return QString::fromStdString(database + ".recorder");
}

} // namespace

RecorderLock::RecorderLock(const std::string& database) : m_file(lockPathOf(database)) {
    // Only the end of its process makes it stale, and never its age.
    m_file.setStaleLockTime(0);
}

bool RecorderLock::take() {
    return m_file.isLocked() || m_file.tryLock(0);
}

std::optional<qint64> runningRecorder(const std::string& database) {
    QLockFile file(lockPathOf(database));
    file.setStaleLockTime(0);
    qint64 process = 0;
    const bool isHeld =
        !file.tryLock(0) && file.error() == QLockFile::LockFailedError && file.getLockInfo(&process, nullptr, nullptr);
    return isHeld ? std::optional(process) : std::nullopt;
}

} // namespace headroom

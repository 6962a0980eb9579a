#pragma once

#include <QLockFile>

#include <optional>
#include <string>

namespace headroom {

/// Shows that `headroomctl record` writes to a cluster's file, for as long as it lives.
class RecorderLock {
public:
    explicit RecorderLock(const std::string& database);

    /// It fails while another recorder has it, and may be tried again.
    bool take();

private:
    QLockFile m_file;
};

/// The process id of the recorder of this file. Absent where none runs.
std::optional<qint64> runningRecorder(const std::string& database);

} // namespace headroom

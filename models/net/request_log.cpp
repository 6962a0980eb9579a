#include "net/request_log.h"

#include <QLoggingCategory>

namespace headroom {
namespace {

Q_LOGGING_CATEGORY(httpLog, "headroom.http", QtWarningMsg)

} // namespace

RequestLog::RequestLog(const Request& request) {
    if (httpLog().isDebugEnabled()) {
        m_request = request.method + " " + excerpt(before(request.path, "?"), 1000);
    }
}

RequestLog::~RequestLog() {
    write("cancelled");
}

void RequestLog::end(std::optional<int> status) {
    if (status) {
        write(*status == 0 ? "connected" : std::to_string(*status).c_str());
    } else {
        write("failed");
    }
}

void RequestLog::write(const char* outcome) {
    if (!m_request.empty()) {
        const auto time =
            std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - m_start);
        qCDebug(httpLog, "%s %s %lld ms", m_request.c_str(), outcome, static_cast<long long>(time.count()));
        m_request.clear();
    }
}

} // namespace headroom

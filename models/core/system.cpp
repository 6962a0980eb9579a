#include "core/system.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <csignal>
#include <sys/prctl.h>
#endif

namespace headroom {

void raiseOpenFileLimit() {
    constexpr rlim_t enough = 10'240;
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < enough) {
        limit.rlim_cur = std::min(enough, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

#ifdef __linux__

void endWithParent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void giveWayToWindow() {
    // Qt's thread priorities do nothing under Linux's usual scheduler.
    constexpr int niceness = 5;
    setpriority(PRIO_PROCESS, gettid(), std::max(getpriority(PRIO_PROCESS, gettid()), niceness));
}

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value != '\0';
    });
}

#else

void endWithParent() {}

void giveWayToWindow() {}

bool hasDisplay() {
    return true;
}

#endif

} // namespace headroom

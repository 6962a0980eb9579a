#pragma once

namespace headroom {

// All that one operating system does differently from the next. The desktop's part is in ui/widgets/desktop.h.

/// Lowers this thread's priority for good, and that of any that it starts.
void giveWayToWindow();
/// Each watched kind of each cluster keeps a socket, and the usual limit would stop at a few dozen clusters.
void raiseOpenFileLimit();
/// For a child process, before it runs its program: it is killed if Headroom is.
void endWithParent();
/// False only where it is known that no window can be opened.
bool hasDisplay();

} // namespace headroom

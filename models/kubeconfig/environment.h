#pragma once

#include "core/endpoint.h"

#include <QObject>
#include <QProcessEnvironment>

#include <functional>

namespace headroom {

Environment processEnvironment();
QProcessEnvironment toProcessEnvironment(const Environment& environment);
/// The program's path, by this environment's PATH. Empty where it is not found, or is not executable.
QString findProgram(const std::string& command, const Environment& environment);

/// Adds what the user's login shell exports, which a desktop launcher does not pass on. What is already set stays,
/// but for PATH, which gains the shell's folders. A shell that fails or hangs leaves the environment as it was.
void addLoginShell(const Environment& environment, QObject* owner, const std::function<void(const Environment&)>& done);

/// The proxy that Go, and so kubectl, picks for this server from the proxy variables. Empty for none.
std::string proxyFor(const std::string& server, const Environment& environment);

} // namespace headroom

#pragma once

#include "core/result.h"

#include <cstdio>

namespace headroom {

inline constexpr int exitDone = 0;
inline constexpr int exitCannotRun = 1;
inline constexpr int exitBadInput = 2;

/// Prints the error, and returns the exit code for it.
int reportError(std::string_view program, const Error& error);
void printTo(std::FILE* stream, std::string_view text);

} // namespace headroom

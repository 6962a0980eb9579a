#pragma once

#include "core/quantity.h"
#include "core/result.h"

#include <functional>

namespace headroom {

inline constexpr std::int64_t configFileLimit = 64 * mebibyte;

using ChunkReader = std::function<Result<void>(std::string_view)>;

/// Streams a text file as UTF-8 without a byte order mark, whether it was saved as UTF-8, UTF-16 or UTF-32.
Result<void> readTextChunks(const std::string& path, const ChunkReader& reader);
Result<std::string> readTextFile(const std::string& path, std::int64_t limit = configFileLimit);
/// Replaces the file as a whole or not at all. A new file is readable by its owner alone if `isPrivate`.
Result<void> writeTextFile(const std::string& path, std::string_view text, bool isPrivate = false);

/// "FILE:LINE: cause". Line 0 stands for the file as a whole.
tl::unexpected<Error> badFile(std::string_view path, std::size_t line, std::string_view cause, std::string remedy);
/// The first line, from `firstLine` on, that holds every one of `parts`; else `firstLine`.
std::size_t findLine(std::string_view text, std::size_t firstLine, std::initializer_list<std::string_view> parts);

} // namespace headroom

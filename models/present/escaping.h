#pragma once

#include "formats/json.h"

namespace headroom {

// Text from a cluster or a file stays text in each of these formats.

/// With no control character, and no query or password in a URL.
std::string forExport(std::string_view text);
/// With none in the URLs of its strings.
Json jsonForExport(Json value);

std::string htmlText(std::string_view text);

/// On one line, with no markup, link or mention.
std::string markdownText(std::string_view text);
std::string markdownCode(std::string_view text);
/// The first row is the header.
std::string markdownTable(const std::vector<Strings>& rows);

/// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csvTable(const std::vector<Strings>& rows);

} // namespace headroom

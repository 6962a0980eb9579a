#pragma once

#include "core/text.h"

namespace headroom {

/// Rows in aligned columns. The first is the header.
std::string table(std::vector<Strings> rows, std::string_view indent = "");
/// Prose, wrapped and indented, with the `bullet` hanging before it.
std::string paragraph(const std::string& prose, std::string_view bullet = "");

/// Replaces control characters but the line break, so that text from a cluster cannot steer the terminal.
std::string forTerminal(std::string_view text);

} // namespace headroom

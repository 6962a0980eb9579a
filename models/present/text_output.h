#pragma once

#include "present/json_output.h"

namespace headroom {

std::string contextsText(const Kubeconfig& config, const std::string& current);
std::string groupsText(const Analysis& analysis);
std::string gpusText(const Analysis& analysis);
std::string pendingText(const Analysis& analysis, const std::string& ns);
std::string fitText(const std::vector<Trial>& trials);
std::string snapshotText(const Analysis& analysis, const std::string& file);

/// Rows in aligned columns. The first is the header.
std::string table(std::vector<Strings> rows, std::string_view indent = "");
/// Prose, wrapped and indented, with the `bullet` hanging before it.
std::string paragraph(const std::string& prose, std::string_view bullet = "");

/// Replaces control characters but the line break, so that text from a cluster cannot steer the terminal.
std::string forTerminal(std::string_view text);

} // namespace headroom

#pragma once

#include "present/document/document.h"

namespace headroom {

/// One file, with no script and no link to another.
std::string toHtml(const Document& document);
/// There must be a QGuiApplication; any thread may call it.
std::string toPdf(const Document& document);
std::string toMarkdown(const Document& document);
/// One table, with a `section` column and every column of every table.
std::string toCsv(const Document& document);
/// A cell's second line gets a column of its own.
std::string toCsv(const doc::Table& table);

} // namespace headroom

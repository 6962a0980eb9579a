#pragma once

#include "present/document/document.h"

namespace headroom {

/// One file, with no script and no link to another.
std::string toHtml(const Document& document);
/// There must be a QGuiApplication; any thread may call it.
std::string toPdf(const Document& document);
std::string toMarkdown(const Document& document);
/// A table for each chapter, with an empty line between them, and a last one with the cover and the notes.
std::string toCsv(const Document& document);
/// A cell's second line, and each of its data, gets a column of its own.
std::string toCsv(const doc::Table& table);

} // namespace headroom

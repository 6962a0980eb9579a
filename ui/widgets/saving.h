#pragma once

#include "core/result.h"

#include <functional>

class QWidget;

namespace headroom {

class Table;

/// Asks where to write a file, starting from this name. The dialog asks before it replaces one.
void chooseTarget(QWidget* parent, std::string_view title, const std::string& name,
                  const std::function<void(const std::string&)>& chosen);

/// The bytes are those of the moment at which the user asked, however long the dialog stays open.
void saveAs(QWidget& source, std::string_view title, const std::string& name, const std::string& bytes);
/// Saves the rows as CSV, as they are filtered and sorted.
void exportTable(Table& table);
void exportPicture(QWidget& widget);

} // namespace headroom

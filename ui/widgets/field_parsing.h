#pragma once

#include "core/labels.h"
#include "core/resources.h"
#include "core/result.h"
#include "core/taint.h"

#include <QString>

namespace headroom {

// What users type into forms: entries with commas or spaces between them.

Strings entriesIn(const QString& text);
Result<Labels> parseLabels(const QString& text);
Result<Resources> parseResources(const QString& text);
Result<Taints> parseTaints(const QString& text);
Result<Tolerations> parseTolerations(const QString& text);

template <class T>
std::string spellAll(const std::vector<T>& items, std::string_view separator = ", ") {
    Strings texts;
    std::ranges::transform(items, std::back_inserter(texts), &T::describe);
    return join(texts, separator);
}

} // namespace headroom

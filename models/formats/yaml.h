#pragma once

#include "formats/json.h"

#include <functional>

namespace headroom {

using ValueReader = std::function<Result<void>(Json&& value, std::size_t line)>;

/// Reads YAML with the typing that kubectl gives it, resolving aliases and merge keys.
/// Where `onItem` is set, the entries of a top-level list or `items` list go to it one by one, and are not kept.
Result<void> readYaml(std::string_view text, std::string_view name, const ValueReader& onDocument,
                      const ValueReader& onItem = {});

/// The one document of a YAML or JSON text. It is null where the text is empty.
Result<Json> parseDocument(std::string_view text, std::string_view name);

/// A string as YAML, quoted wherever a reader could take it for something else.
std::string yamlString(const std::string& text);

} // namespace headroom

#pragma once

#include "profiles/yaml/path.h"

namespace headroom {

// KubeSpawner passes the text in some settings through Python's str.format, to fill in {username} and the like.

bool takesTemplates(std::string_view setting);
/// As for a user named "user". A text on which KubeSpawner would fail stays as it is.
Json withTemplatesFilled(Json value);
/// The first text with a lone brace, or with a name in braces that KubeSpawner does not know.
std::optional<YamlPath> findBadTemplate(const Json& value, const YamlPath& base);

} // namespace headroom

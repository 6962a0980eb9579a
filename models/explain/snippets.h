#pragma once

#include "core/resources.h"
#include "core/taint.h"

#include <nlohmann/json.hpp>

namespace headroom::snippet {

/// A snippet's keys stay in the order in which they are written.
using Tree = nlohmann::ordered_json;

/// Where a snippet is to be pasted: a pod's spec, or a profile of KubeSpawner, which spells things its own way.
enum class Style { PodSpec, HubProfile };

/// The key "#" makes a comment.
std::string yaml(const Tree& tree);
/// Foreign text in it must be an excerpt().
std::string comment(const std::string& text);

std::string tolerations(const Tolerations& all, Style style);
std::string nodeSelector(const Labels& selector, Style style);
std::string requests(const Resources& amounts, Style style);

} // namespace headroom::snippet

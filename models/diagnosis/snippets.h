#pragma once

#include "core/labels.h"
#include "core/resources.h"
#include "core/taint.h"

namespace headroom::snippet {

/// Where a snippet is to be pasted: a pod's spec, or a profile of KubeSpawner, which spells things its own way.
enum class Style { PodSpec, HubProfile };

std::string tolerations(const Tolerations& all, Style style);
std::string nodeSelector(const Labels& selector, Style style);
std::string requests(const Resources& amounts, Style style);
/// A command, with each word quoted as a shell needs it. Names come from the cluster, so they stay text.
std::string command(const Strings& words);

} // namespace headroom::snippet

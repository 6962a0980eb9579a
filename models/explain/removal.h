#pragma once

#include "diagnosis/scale_down.h"

namespace headroom {

struct BlockerText {
    std::string object; ///< "Pod hub/jupyter-ana", "PodDisruptionBudget hub/hub".
    std::string reason;
};

struct ScaleDownText {
    std::string summary;
    std::vector<BlockerText> blockers;
};

ScaleDownText explain(const ScaleDownStatus& status);
/// Whether a node's pods fit elsewhere, as sentences.
std::string describe(const Relocation& relocation);

} // namespace headroom

#include "platforms/rows.h"

namespace headroom {

Platform kopsPlatform() {
    return {.id = Provider::Kops,
            .poolLabels = {"kops.k8s.io/instancegroup"},
            .unitPattern = R"(^([a-z0-9-]+)(\.[a-z0-9-]+){2,}$)",
            .ownsUnit = isNamedInUnit, // On GCE.
            .spotLabels = {{"node-role.kubernetes.io/spot-worker", "true"}},
            .templateTags = awsTemplateTags,
            .sizesByFirstType = true};
}

} // namespace headroom

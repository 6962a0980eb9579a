#pragma once

#include "core/object.h"
#include "core/resources.h"
#include "core/taint.h"

namespace headroom {

struct Node : Object {
    Taints taints;
    bool cordoned = false;

    Resources capacity;
    Resources allocatable;
    std::optional<int> minorVersion; ///< Of its kubelet.

    bool isReady() const {
        const Condition* ready = condition("Ready");
        return ready && ready->holds == true;
    }

    /// Whether it takes new pods at all.
    bool isAvailable() const {
        return isReady() && !cordoned &&
               std::ranges::none_of(taints, [](const Taint& taint) { return taint.repels() && taint.isTransient(); });
    }

    std::string instanceType() const { return labelOr(label::instanceType, "beta.kubernetes.io/instance-type"); }
    std::string zone() const { return labelOr(label::zone, "failure-domain.beta.kubernetes.io/zone"); }

private:
    std::string labelOr(std::string_view key, std::string_view deprecatedKey) const {
        return labelValue(labels, labels.contains(key) ? key : deprecatedKey);
    }
};

} // namespace headroom

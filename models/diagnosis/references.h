#pragma once

#include "core/object_ref.h"
#include "core/resources.h"

namespace headroom {

/// A node group, as an answer names it.
struct GroupRef {
    std::string name;
    std::string pool; ///< The name of its NodePool, if it is Karpenter's.

    /// "group user", "NodePool gpu".
    std::string title() const { return pool.empty() ? "group " + name : "NodePool " + pool; }
    bool operator==(const GroupRef&) const = default;
};

/// A node that exists, or a fresh one of a group.
struct NodeRef {
    std::string name;
    GroupRef group;
    std::string instanceType;
    bool isFresh = false;
    bool operator==(const NodeRef&) const = default;
};

/// What a pod needs of one resource, beside what a node has for it.
struct Shortage {
    std::string resource;
    Quantity need;
    Quantity have;
    bool operator==(const Shortage&) const = default;
};

} // namespace headroom

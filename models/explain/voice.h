#pragma once

#include "explain/explain.h"
#include "explain/snippets.h"

namespace headroom {

/// Who and what a finding is put into words for.
struct Voice {
    const Pod& pod;
    const Pod& diagnosed; ///< The same, or one like it.
    const Fix& fix;
    std::string context;
    std::string thePod = "the pod";

    const fix::EditPod& edit() const { return std::get<fix::EditPod>(fix); }
    /// Where the pod's spec is written.
    std::string spec() const { return pod.holder.specLocation(); }
    snippet::Style style() const;
    /// The pod's own claim in the place of this one of the pod that was diagnosed.
    std::string claim(const std::string& name) const;
    /// A command for this cluster, whatever the user's current context is.
    std::string kubectl(Strings arguments) const;
    /// Why an uncertain obstacle could not be judged, as a clause.
    std::string whyUnjudged(const Obstacle& obstacle) const;
};

/// "node a-1", "a node of group user (m5.large)".
std::string describe(const NodeRef& node);
/// "EC2NodeClass default".
std::string describe(const Owner& owner);
/// A merge patch that sets these amounts under one field of a spec.
std::string specPatch(const std::string& field, const Resources& amounts);

} // namespace headroom

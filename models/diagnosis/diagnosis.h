#pragma once

#include "core/pod.h"
#include "diagnosis/cause.h"
#include "placement/verdict.h"

namespace headroom {

struct Fix {
    std::string where; ///< The thing to change, as a noun: "the hub's profile", "DaemonSet kube-system/nvidia".
    std::string text;
    std::string snippet;
    std::string outcome; ///< What a replay on the patched snapshot showed. Empty where the fix cannot be replayed.
    std::optional<Cause> nextObstacle;
    std::optional<PodRequirements> requirements; ///< The pod's, once mended. Absent for a fix to something else.

    std::string sentences() const { return outcome.empty() ? text : text + " " + outcome; }
};

/// One resource of the request, beside what one node has.
struct RoomBar {
    std::string resource;
    Quantity allocatable;
    Quantity system;
    Quantity others;
    Quantity request;

    Quantity shortfall() const { return std::max(system + others + request - allocatable, Quantity()); }
};

/// How many of a pool's instance types are left after one step.
struct FunnelStep {
    std::string step;
    std::size_t remaining = 0;
};

struct GroupVerdict {
    std::string name;
    Fit fit = Fit::No;           ///< Whether a node of this group, present or fresh, can hold the pod.
    std::vector<Cause> causes;   ///< What keeps the pod from it now, the root cause first.
    std::map<Check, Fit> checks; ///< A check that does not apply, or was not reached, is absent.
    std::optional<std::int64_t> perNode;
    std::string barsFor; ///< The node that the bars show: "a new m5.large node".
    std::vector<RoomBar> bars;
    Resources room; ///< What that node has after its system pods.
    bool isEstimate = false;
    std::optional<double> usdPerHour; ///< Of that node, on demand.
    bool isSpot = false;
    std::vector<FunnelStep> funnel;
};

struct Diagnosis {
    std::optional<Cause> cause; ///< Absent only for a pod that does not exist yet, and fits a node now.
    Outlook outlook = Outlook::Unknown;
    std::string summary;
    Fix fix;
    std::string meantFor; ///< The group that the cause is about. Empty where it is about none.
    std::vector<GroupVerdict> groups;
    Strings fitsNodes;
    Strings gaps; ///< What could not be seen or judged, as sentences.

    const GroupVerdict* meantGroup() const {
        const auto found = std::ranges::find(groups, meantFor, &GroupVerdict::name);
        return found == groups.end() ? nullptr : &*found;
    }

    /// The summary, naming the hub user or Dask cluster that this pod is for.
    std::string summaryFor(const Pod& pod) const;
};

} // namespace headroom

#pragma once

#include "diagnosis/finding.h"
#include "diagnosis/gap.h"
#include "platforms/price_book.h"

namespace headroom {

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
    enum class Test { Catalogue, Pool, Selector, Taint, Request, PodSlot, OtherRules, Image, Limit };

    Test test = Test::Catalogue;
    std::size_t remaining = 0;
    std::string resource; ///< Of a request or a limit.
    Quantity amount;      ///< Of a request.
};

struct GroupVerdict {
    std::string name;
    Fit fit = Fit::No;           ///< Whether a node of this group, present or fresh, can hold the pod.
    std::vector<Cause> causes;   ///< What keeps the pod from it now, the root cause first.
    std::map<Check, Fit> checks; ///< A check that does not apply, or was not reached, is absent.
    std::optional<std::int64_t> perNode;
    NodeRef node; ///< The one that the figures below are of.
    std::vector<RoomBar> bars;
    Resources room; ///< What it has after its system pods.
    bool isEstimate = false;
    double margin = 0; ///< Of an estimate.
    std::optional<NodePrice> price;
    double share = 0; ///< The part of that price that the pod is charged.
    std::vector<FunnelStep> funnel;
};

/// What became of the pod with its fix applied to a copy of the facts.
struct Replay {
    Finding finding;
    std::string meantFor;
    std::shared_ptr<const Pod> pod;
};

/// How many of a workload's pods get a node.
struct ReplicaCount {
    std::int64_t wanted = 1;
    std::int64_t onExisting = 0;
    std::int64_t onNew = 0;
    std::int64_t newNodes = 0;
    Fit certainty =
        Fit::Yes; ///< Unknown where those that are counted only may fit. No where the rest could not be counted.

    std::int64_t seated() const { return onExisting + onNew; }
};

/// The root cause, with all that stands behind it.
struct Diagnosis : Finding {
    std::shared_ptr<const Pod> pod; ///< Never null.
    std::string context;            ///< Of the kubeconfig, for commands. Empty for a dump.
    std::string meantFor;           ///< The group that the cause is about. Empty where it is about none.
    std::vector<GroupVerdict> groups;
    Strings fitsNodes;
    Gaps gaps;
    std::optional<Replay> replay;
    std::optional<ReplicaCount> replicas; ///< Only from a what-if of several. The cause is then that of the last.

    const GroupVerdict* meantGroup() const {
        const auto found = std::ranges::find(groups, meantFor, &GroupVerdict::name);
        return found == groups.end() ? nullptr : &*found;
    }
    /// What the replay met next. Absent where the pod then fits, or there was none.
    std::optional<Cause> nextObstacle() const {
        return replay && replay->finding.outlook != Outlook::Waiting ? std::optional(replay->finding.cause())
                                                                     : std::nullopt;
    }
};

} // namespace headroom

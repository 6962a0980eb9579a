#pragma once

#include "diagnosis/pod_query.h"

#include <deque>

namespace headroom {

bool isFailing(const ScalingUnit& unit);
/// The machines that it has asked for, and that are not nodes yet.
int nodesComing(const ScalingUnit& unit);

/// Whether the claim is neither a working node yet, nor being deleted.
bool isUnfinished(const NodeClaim& claim);
/// Why the cloud has not launched it. Null where it has, or has not answered yet.
const Condition* launchError(const NodeClaim& claim);
/// Whether the claim has taken longer to become a node than is normal, or its pool's machines do not join.
bool isOverdue(const NodeClaim& claim, const NodePool& pool, Time now);

/// What counts against a pool's limits, with the nodes that the pods ahead take.
Resources poolUsage(const GroupInfo& group, const PodsAhead* ahead);
/// The first resource in which this node would take the pool past its limits. Empty where there is none.
std::string exceededLimit(const NodePool& pool, const Resources& used, const Node& node);
/// The limits that must be raised for the pool to use so much, each with its new value.
Resources limitsFor(const NodePool& pool, const Resources& needed);

/// One of the Cluster Autoscaler's limits on the whole cluster.
struct ClusterLimit {
    std::string flag;
    std::string resource;
    Quantity limit;
    Quantity used;
};

std::vector<ClusterLimit> clusterLimits(const ClusterModel& model);

/// The nodes that a model's groups may add. It holds the templates of NodeClaims, so it never moves.
class GroupLimits : public GrowthLimits {
public:
    enum class Scope {
        Spare,          ///< What their limits leave.
        SpareAndComing, ///< Also the nodes that are on their way.
        Unlimited,
    };

    GroupLimits(const ClusterModel& model, Scope scope);
    GroupLimits(const GroupLimits&) = delete;
    GroupLimits& operator=(const GroupLimits&) = delete;

private:
    void addUnits(const NodeSource& blank, const GroupInfo& group, Scope scope);
    void addClaims(const NodeSource& blank, const GroupInfo& group, Time now);

    const OpenLabels m_unknownLabels{{}, {""}};
    std::deque<NodeShape> m_claimShapes;
    std::deque<NodeInfo> m_claimNodes;
};

} // namespace headroom

#pragma once

#include "core/cluster_snapshot.h"
#include "core/node_group.h"
#include "placement/verdict.h"

#include <functional>
#include <limits>

namespace headroom {

/// Volume handles by CSI driver.
using Disks = std::map<std::string, std::set<std::string>>;

/// A node with its pods: one that exists, or a fresh one that a group could start.
struct NodeInfo {
    const Node* node;
    std::size_t position = 0; ///< Among the index's nodes. A fresh node has none.
    std::vector<const Pod*> pods;
    std::vector<const Pod*> nominated; ///< Pending pods that preemption is making room for here.
    Resources requested;               ///< With one `pods` for each pod.
    Resources system;                  ///< The part of `requested` that DaemonSet and static pods take.
    const NodeShape* shape = nullptr;  ///< Set for a fresh node alone.
    const OpenLabels* open = nullptr;
    /// DaemonSets that may select a fresh node, by labels that are not known. They are not among its pods.
    std::vector<const Workload*> doubtfulDaemons;
    const CsiNode* csiNode = nullptr;
    std::vector<const VolumeAttachment*> attachments;

    // Thousands of nodes are judged for each pending pod. These spare most looks at their own nodes and pods.
    const Node* model = node; ///< One with the same taints, cordon and resources, which many nodes share.
    const std::string* hostname = findLabel(node->labels, label::hostname);
    const std::string* zone = findLabel(node->labels, label::zone);
    std::vector<const Pod*> portHolders;
    std::vector<const Pod*> claimHolders;
    Disks assumedDisks; ///< Of the pods that a Simulation has put here.
    std::size_t claimCount = 0;
    int lowestPriority = std::numeric_limits<int>::max();

    /// The same pods on another node, which must outlive it.
    NodeInfo withNode(const Node& other) const;
    /// The same node, with only those of its pods that `stays` is true of.
    NodeInfo keeping(const std::function<bool(const Pod&)>& stays) const;
    void add(const Pod& pod, bool isSystem);
    /// Adds a pod that may be one of many copies, so its disks are given and not looked up.
    void assume(const Pod& pod, const Disks& disks);
    bool isFresh() const { return shape != nullptr; }
    Quantity free(std::string_view name) const { return model->allocatable[name] - requested[name]; }
    /// What it would have with nothing on it but system pods.
    Quantity room(std::string_view name) const { return model->allocatable[name] - system[name]; }
    /// What the doubtful DaemonSets would take of that.
    Quantity inDoubt(std::string_view name) const;
};

/// A node's labels, with the values that were picked for those that are open.
class Site {
public:
    explicit Site(const NodeInfo& nodeInfo, const Labels* picked = nullptr) : m_nodeInfo(nodeInfo), m_picked(picked) {}

    const NodeInfo& nodeInfo() const { return m_nodeInfo; }
    const std::string* label(std::string_view key) const;
    bool isUnknown(std::string_view key) const;

    Fit matches(const Requirement& requirement) const;
    Fit matches(const Requirements& requirements) const;
    Fit matches(const NodeAffinity& affinity) const;
    /// The pod's node selector and required node affinity.
    Fit isSelectedBy(const PodRequirements& requirements) const;

private:
    const Requirements* openChoice(std::string_view key) const;

    const NodeInfo& m_nodeInfo;
    const Labels* m_picked;
};

/// The values of an open label that are worth trying: those that it lists, else those of `wanted` that it accepts.
Strings valuesFor(const Requirements& choice, const Strings& wanted);

} // namespace headroom

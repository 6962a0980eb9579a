#pragma once

#include "placement/device_allocator.h"

namespace headroom {

/// What the pods of a Simulation have been given through DRA.
struct DeviceLedger {
    std::map<const Node*, std::set<const Device*>> taken;
    std::map<const DeviceClaim*, const Node*> nodeOf; ///< Of the claims that pods name, and so share.
};

/// The pod's resource claims, and those of its plain requests that a DeviceClass serves.
class DeviceRules {
public:
    DeviceRules(const ClusterIndex& index, const Pod& pod, const DeviceLedger* ledger);

    /// What rules out every node alike, or cannot be judged for any.
    const Verdict& general() const { return m_general; }
    void judge(const Site& site, Verdict& verdict) const;
    void take(const NodeInfo& nodeInfo, DeviceLedger& ledger) const;

private:
    struct Wanted {
        const DeviceClaim* claim = nullptr;
        bool isShared = false;
    };

    const DeviceClaim* find(const DeviceClaimRef& ref) const;
    void noteMissing(Kind kind, Fault fault, const std::string& claim, const std::string& detail);
    const Node* assumedNodeOf(const Wanted& wanted) const;
    DeviceAllocation allocateOn(const NodeInfo& nodeInfo) const;

    const ClusterIndex& m_index;
    const Pod& m_pod;
    const DeviceLedger* m_ledger;
    Verdict m_general;
    std::vector<Wanted> m_wanted;
};

} // namespace headroom

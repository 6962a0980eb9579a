#pragma once

#include "placement/node_info.h"

namespace headroom {

/// The pod's claims: whether they are bound or can be, where their volumes can be used, and attach limits.
class VolumeRules {
public:
    VolumeRules(const ClusterSnapshot& snapshot, const Pod& pod);

    /// What rules out every node alike.
    const Verdict& general() const { return m_general; }
    void judge(const Site& site, Verdict& verdict) const;
    /// Every requirement on node labels that its volumes make.
    Requirements labelRequirements() const;

private:
    struct Bound {
        std::string claim;
        const Volume* volume = nullptr;
        std::string reach; ///< Its node affinity, in words.
        Requirements zones;
    };
    struct Waiting {
        VolumeClaim claim;
        const StorageClass* storageClass = nullptr;
        std::vector<const Volume*> candidates; ///< Volumes that exist and could serve it, smallest first.
    };
    /// Volume handles by CSI driver.
    using Disks = std::map<std::string, std::set<std::string>>;

    void takeClaim(const VolumeClaim& claim);
    void takeMissingClaim(const std::string& name);
    void noteMissing(Kind kind, const std::string& claim, const std::string& fault, std::string_view schedulerWords);
    void checkExclusive(const VolumeClaim& claim);
    void judgeWaiting(const Site& site, Verdict& verdict) const;
    void judgeLimits(const NodeInfo& nodeInfo, Verdict& verdict) const;
    void addDisk(Disks& disks, const VolumeClaim& claim) const;
    Disks disksOn(const NodeInfo& nodeInfo) const;

    const ClusterSnapshot& m_snapshot;
    const Pod& m_pod;
    Verdict m_general;
    std::vector<Bound> m_bound;
    std::vector<Waiting> m_waiting;
    Disks m_disks;
};

} // namespace headroom

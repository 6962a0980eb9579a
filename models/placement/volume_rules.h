#pragma once

#include "placement/cluster_index.h"

namespace headroom {

/// The volumes that the pods of a Simulation have taken.
struct VolumeLedger {
    std::map<const Volume*, std::string> claimOf; ///< Volumes that were free, each with the claim that it now serves.
    std::map<std::string, const Pod*> userOf;     ///< By the path of a ReadWriteOncePod claim.
    bool areCopiesUnshared = false; ///< Each copy of a pod stands for another user, with disks of their own.
    std::size_t copies = 0;
};

/// The pod's claims: whether they are bound or can be, where their volumes can be used, and attach limits.
class VolumeRules {
public:
    VolumeRules(const ClusterIndex& index, const Pod& pod, const VolumeLedger* ledger = nullptr);

    /// What rules out every node alike.
    const Verdict& general() const { return m_general; }
    void judge(const Site& site, Verdict& verdict) const;
    /// Every requirement on node labels that its volumes make.
    Requirements labelRequirements() const;
    /// Equal for pods whose claims demand the same of a node, whatever they are called.
    std::string demandKey() const;
    /// Enters what the pod takes on this node, and returns the disks that it attaches there.
    Disks take(const Site& site, VolumeLedger& ledger) const;

private:
    struct Bound {
        std::string claim;
        const Volume* volume = nullptr;

        Requirements zones;
    };
    struct Waiting {
        VolumeClaim claim;
        const StorageClass* storageClass = nullptr;
        std::vector<const Volume*> candidates; ///< Volumes that exist and could serve it, smallest first.
    };
    void takeClaim(const VolumeClaim& claim);
    void takeMissingClaim(const std::string& name);
    void noteMissing(Kind kind, Obstacle obstacle, std::string_view schedulerWords);
    bool isPerCopy(const VolumeClaim& claim) const;
    const Volume* freeVolumeFor(const Waiting& waiting, const Site& site, const std::set<const Volume*>& taken) const;
    void checkExclusive(const VolumeClaim& claim);
    void judgeWaiting(const Site& site, Verdict& verdict) const;
    void judgeLimits(const NodeInfo& nodeInfo, Verdict& verdict) const;
    void addDisk(Disks& disks, const VolumeClaim& claim) const;
    Disks disksOn(const NodeInfo& nodeInfo) const;

    const ClusterIndex& m_index;
    const ClusterSnapshot& m_snapshot;
    const VolumeLedger* m_ledger;
    const Pod& m_pod;
    Verdict m_general;
    std::vector<Bound> m_bound;
    std::vector<Waiting> m_waiting;
    Disks m_disks;
    Disks m_perCopyDisks; ///< Those of them that each copy of the pod has one of.
    Strings m_exclusiveClaims;
};

} // namespace headroom

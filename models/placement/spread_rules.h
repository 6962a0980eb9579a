#pragma once

#include "placement/cluster_index.h"

namespace headroom {

/// The pod's topology spread constraints that say DoNotSchedule.
class SpreadRules {
public:
    SpreadRules(const ClusterIndex& index, const Pod& pod, const Removed& removed);

    /// With no pod, it only notes the node's domains.
    void addPod(const Pod* other, const NodeInfo& nodeInfo);

    void judge(const Site& site, const std::vector<const Pod*>& rivals, Verdict& verdict) const;

private:
    struct Tally {
        const SpreadConstraint* constraint = nullptr;
        std::map<std::string, int, std::less<>> podsByDomain;
        std::multiset<int> counts; ///< Of those domains, so that the least is at hand.

        void add(const std::string& domain, int pods);
    };

    bool isEligible(const NodeInfo& nodeInfo, const SpreadConstraint& constraint) const;
    bool isCounted(const Pod& other, const SpreadConstraint& constraint) const;
    int skewAt(const Tally& tally, const std::string& domain, int added, bool isFresh) const;

    const Pod& m_pod;
    std::vector<Tally> m_tallies;
};

} // namespace headroom

#pragma once

#include "placement/cluster_index.h"

namespace headroom {

/// The pod's topology spread constraints that say DoNotSchedule.
class SpreadRules {
public:
    SpreadRules(const ClusterIndex& index, const Pod& pod);

    void judge(const Site& site, const std::vector<const Pod*>& rivals, Verdict& verdict) const;

private:
    struct Tally {
        const SpreadConstraint* constraint = nullptr;
        std::map<std::string, int, std::less<>> podsByDomain;
        /// The two emptiest domains, so that the minimum is still known when one of them gains a pod.
        std::vector<std::pair<int, std::string>> emptiest;
    };

    bool isEligible(const NodeInfo& nodeInfo, const SpreadConstraint& constraint) const;
    bool isCounted(const Pod& other, const SpreadConstraint& constraint) const;
    int skewAt(const Tally& tally, const std::string& domain, int added, bool isFresh) const;

    const Pod& m_pod;
    std::vector<Tally> m_tallies;
};

} // namespace headroom

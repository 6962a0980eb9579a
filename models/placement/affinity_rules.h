#pragma once

#include "placement/cluster_index.h"

namespace headroom {

/// Required pod affinity and anti-affinity: the pod's own, and that of the pods already placed.
class AffinityRules {
public:
    AffinityRules(const ClusterIndex& index, const Pod& pod, const Removed& removed);

    void addPod(const Pod& other, const NodeInfo& nodeInfo);

    /// `rivals` are the nominated pods that count as being on the node already.
    void judge(const Site& site, const std::vector<const Pod*>& rivals, Verdict& verdict) const;
    Strings topologyKeys() const;

private:
    struct Match {
        Fit certainty = Fit::No;
        const Pod* pod = nullptr;
    };
    /// For each topology key and each of its values, the surest matching pod in that domain.
    using Domains = std::map<std::string, std::map<std::string, Match, std::less<>>, std::less<>>;

    void seek(const Pod& other, const NodeInfo& nodeInfo);
    Fit matches(const PodAffinityTerm& term, const Pod& owner, const Pod& other) const;
    Fit matchesAllAffinityTerms(const Pod& other) const;
    void judgeAffinity(const Site& site, Verdict& verdict) const;
    void judgeNewcomer(const Site& site, const Pod& other, Verdict& verdict) const;
    static void note(Domains& domains, const std::string& key, const NodeInfo& nodeInfo, Match match);
    static void avoid(const Domains& domains, Rule rule, const Site& site, Verdict& verdict);

    const ClusterSnapshot& m_snapshot;
    const Pod& m_pod;
    Domains m_sought;
    Domains m_shunned;
    Domains m_repelling;
    /// The first of a set of pods that seek each other may go anywhere, or none could ever start.
    Fit m_isFirst = Fit::No;
};

} // namespace headroom

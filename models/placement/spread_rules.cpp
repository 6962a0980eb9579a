#include "placement/spread_rules.h"

#include <limits>

namespace headroom {

SpreadRules::SpreadRules(const ClusterIndex& index, const Pod& pod) : m_pod(pod) {
    for (const SpreadConstraint& constraint : pod.requirements.spread) {
        Tally& tally = m_tallies.emplace_back(Tally{&constraint});
        std::vector<int> counts(index.nodeInfos().size());
        for (const auto& [other, nodeInfo] : index.residentsMatching(constraint.pods)) {
            counts[nodeInfo->position] += isCounted(*other, constraint) ? 1 : 0;
        }
        for (const NodeInfo* nodeInfo :
             index.nodesSelectedBy(constraint.honoursAffinity ? pod.requirements : PodRequirements())) {
            if (isEligible(*nodeInfo, constraint)) {
                tally.podsByDomain[*Site(*nodeInfo).label(constraint.topologyKey)] += counts[nodeInfo->position];
            }
        }
        for (const auto& [domain, count] : tally.podsByDomain) {
            tally.emptiest.emplace_back(count, domain);
        }
        std::ranges::sort(tally.emptiest);
        tally.emptiest.resize(std::min<std::size_t>(tally.emptiest.size(), 2));
    }
}

bool SpreadRules::isEligible(const NodeInfo& nodeInfo, const SpreadConstraint& constraint) const {
    const PodRequirements& requirements = m_pod.requirements;
    const auto isLabelled = [&](const SpreadConstraint& each) {
        return Site(nodeInfo).label(each.topologyKey) != nullptr;
    };
    return std::ranges::all_of(requirements.spread, isLabelled) &&
           (!constraint.honoursTaints || untolerated(nodeInfo.model->taints, requirements.tolerations).empty());
}

bool SpreadRules::isCounted(const Pod& other, const SpreadConstraint& constraint) const {
    // Unlike everywhere else, the scheduler counts no pods for an empty selector here.
    return constraint.pods && !constraint.pods->empty() && !other.deleting && other.ns == m_pod.ns &&
           selects(constraint.pods, other.labels);
}

int SpreadRules::skewAt(const Tally& tally, const std::string& domain, int added, bool isFresh) const {
    const auto known = tally.podsByDomain.find(domain);
    const bool isNew = known == tally.podsByDomain.end();
    const int here = (isNew ? 0 : known->second) + added;

    int least = isNew && isFresh ? here : std::numeric_limits<int>::max();
    for (const auto& [count, name] : tally.emptiest) {
        least = std::min(least, name == domain ? here : count);
    }
    if (std::ssize(tally.podsByDomain) + (isNew && isFresh ? 1 : 0) < std::max(tally.constraint->minDomains, 1)) {
        least = 0;
    }
    return here + (selects(tally.constraint->pods, m_pod.labels) ? 1 : 0) - least;
}

void SpreadRules::judge(const Site& site, const std::vector<const Pod*>& rivals, Verdict& verdict) const {
    for (const Tally& tally : m_tallies) {
        const SpreadConstraint& constraint = *tally.constraint;
        const std::string* domain = site.label(constraint.topologyKey);
        if (!domain) {
            verdict.require(site.isUnknown(constraint.topologyKey) ? Fit::Unknown : Fit::No,
                            {Rule::Spread, true, constraint.topologyKey});
            continue;
        }
        const bool isFresh = site.nodeInfo().isFresh();
        const auto added = static_cast<int>(
            std::ranges::count_if(rivals, [&](const Pod* rival) { return isCounted(*rival, constraint); }));
        int skew = skewAt(tally, *domain, 0, isFresh);
        if (added > 0) {
            skew = std::max(skew, skewAt(tally, *domain, added, isFresh));
        }
        if (skew > constraint.maxSkew) {
            verdict.obstacles.push_back({Rule::Spread, true, constraint.topologyKey, *domain, Quantity::fromUnits(skew),
                                         Quantity::fromUnits(constraint.maxSkew)});
        }
    }
}

} // namespace headroom

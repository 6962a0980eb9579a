#include "placement/spread_rules.h"

#include <limits>

namespace headroom {

SpreadRules::SpreadRules(const ClusterIndex& index, const Pod& pod, const Removed& removed) : m_pod(pod) {
    if (removed.isEverything) {
        return;
    }
    for (const SpreadConstraint& constraint : pod.requirements.spread) {
        Tally& tally = m_tallies.emplace_back(Tally{&constraint});
        std::vector<int> counts(index.nodeInfos().size());
        for (const auto& [other, nodeInfo] : index.residentsMatching(constraint.pods)) {
            counts[nodeInfo->position] += isCounted(*other, constraint) && !removed.pods.contains(other) ? 1 : 0;
        }
        for (const NodeInfo* nodeInfo :
             index.nodesSelectedBy(constraint.honoursAffinity ? pod.requirements : PodRequirements())) {
            if (isEligible(*nodeInfo, constraint) && !removed.nodes.contains(nodeInfo->position)) {
                tally.podsByDomain[*Site(*nodeInfo).label(constraint.topologyKey)] += counts[nodeInfo->position];
            }
        }
        for (const auto& [domain, count] : tally.podsByDomain) {
            tally.counts.insert(count);
        }
    }
}

void SpreadRules::Tally::add(const std::string& domain, int pods) {
    const auto [entry, isNew] = podsByDomain.try_emplace(domain, 0);
    if (!isNew) {
        counts.erase(counts.find(entry->second));
    }
    counts.insert(entry->second += pods);
}

void SpreadRules::addPod(const Pod* other, const NodeInfo& nodeInfo) {
    const Site site(nodeInfo);
    for (Tally& tally : m_tallies) {
        const SpreadConstraint& constraint = *tally.constraint;
        if (isEligible(nodeInfo, constraint) &&
            (!constraint.honoursAffinity || site.isSelectedBy(m_pod.requirements) != Fit::No)) {
            tally.add(*site.label(constraint.topologyKey), other && isCounted(*other, constraint) ? 1 : 0);
        }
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

    int least = isNew && !isFresh ? std::numeric_limits<int>::max() : here;
    auto lowest = tally.counts.begin();
    if (!isNew && *lowest == known->second) {
        ++lowest; // That count is this domain's own.
    }
    least = lowest == tally.counts.end() ? least : std::min(least, *lowest);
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

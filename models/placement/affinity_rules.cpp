#include "placement/affinity_rules.h"

#include <ranges>

namespace headroom {
namespace {

Fit negated(Fit fit) {
    return fit == Fit::Unknown ? fit : fitIf(fit == Fit::No);
}

Fit selectsNamespace(const ClusterSnapshot& snapshot, const Requirements& selector, const std::string& name) {
    constexpr auto nameLabel = "kubernetes.io/metadata.name";
    const Object* known = findRecord(snapshot.namespaces, name);
    Fit fit = Fit::Yes;
    for (const Requirement& requirement : selector) {
        if (requirement.key == nameLabel) {
            fit = std::min(fit, fitIf(requirement.accepts(&name)));
        } else {
            fit = std::min(fit, known ? fitIf(requirement.accepts(findLabel(known->labels, requirement.key)))
                                      : Fit::Unknown);
        }
    }
    return fit;
}

} // namespace

AffinityRules::AffinityRules(const ClusterIndex& index, const Pod& pod, const Removed& removed)
    : m_snapshot(index.snapshot()), m_pod(pod), m_isFirst(matchesAllAffinityTerms(pod)) {
    if (removed.isEverything) {
        return;
    }
    const auto stays = std::views::filter([&](const Resident& each) { return !removed.pods.contains(each.pod); });
    for (const auto& [term, residents] : index.repellers()) {
        if (const Fit repels = matches(*term, *residents[0].pod, pod); repels != Fit::No) {
            for (const auto& [other, nodeInfo] : residents | stays) {
                note(m_repelling, term->topologyKey, *nodeInfo, {repels, other});
            }
        }
    }
    for (const PodAffinityTerm& term : pod.requirements.antiAffinity) {
        for (const auto& [other, nodeInfo] : index.residentsMatching(term.pods) | stays) {
            note(m_shunned, term.topologyKey, *nodeInfo, {matches(term, pod, *other), other});
        }
    }
    if (!pod.requirements.affinity.empty()) {
        for (const auto& [other, nodeInfo] : index.residentsMatching(pod.requirements.affinity[0].pods) | stays) {
            seek(*other, *nodeInfo);
        }
    }
}

void AffinityRules::addPod(const Pod& other, const NodeInfo& nodeInfo) {
    for (const PodAffinityTerm& term : other.requirements.antiAffinity) {
        note(m_repelling, term.topologyKey, nodeInfo, {matches(term, other, m_pod), &other});
    }
    for (const PodAffinityTerm& term : m_pod.requirements.antiAffinity) {
        note(m_shunned, term.topologyKey, nodeInfo, {matches(term, m_pod, other), &other});
    }
    seek(other, nodeInfo);
}

// One pod has to match every affinity term; several that match one term each do not count.
void AffinityRules::seek(const Pod& other, const NodeInfo& nodeInfo) {
    const Fit sought = matchesAllAffinityTerms(other);
    for (const PodAffinityTerm& term : m_pod.requirements.affinity) {
        if (Site(nodeInfo).label(term.topologyKey)) {
            note(m_sought, term.topologyKey, nodeInfo, {sought, &other});
            m_isFirst = std::min(m_isFirst, negated(sought));
        }
    }
}

Fit AffinityRules::matches(const PodAffinityTerm& term, const Pod& owner, const Pod& other) const {
    // The namespace comes first, as it rules out most pods without a look at their labels.
    const bool isListed =
        term.namespaces.empty() ? !term.namespaceSelector && other.ns == owner.ns : includes(term.namespaces, other.ns);
    if ((!isListed && !term.namespaceSelector) || !selects(term.pods, other.labels)) {
        return Fit::No;
    }
    return isListed || !term.namespaceSelector ? Fit::Yes
                                               : selectsNamespace(m_snapshot, *term.namespaceSelector, other.ns);
}

Fit AffinityRules::matchesAllAffinityTerms(const Pod& other) const {
    Fit fit = Fit::Yes;
    for (const PodAffinityTerm& term : m_pod.requirements.affinity) {
        fit = std::min(fit, matches(term, m_pod, other));
    }
    return fit;
}

void AffinityRules::note(Domains& domains, const std::string& key, const NodeInfo& nodeInfo, Match match) {
    if (const std::string* value = match.certainty == Fit::No ? nullptr : Site(nodeInfo).label(key)) {
        Match& known = domains[key][*value];
        known = match.certainty > known.certainty ? match : known;
    }
}

void AffinityRules::judge(const Site& site, const std::vector<const Pod*>& rivals, Verdict& verdict) const {
    judgeAffinity(site, verdict);
    avoid(m_shunned, Rule::PodAntiAffinity, site, verdict);
    avoid(m_repelling, Rule::RepelledByPod, site, verdict);
    for (const Pod* other : site.nodeInfo().isFresh() ? site.nodeInfo().pods : rivals) {
        judgeNewcomer(site, *other, verdict);
    }
}

void AffinityRules::judgeAffinity(const Site& site, Verdict& verdict) const {
    if (m_pod.requirements.affinity.empty()) {
        return;
    }
    Fit anywhere = m_isFirst;
    if (site.nodeInfo().isFresh()) {
        for (const Pod* daemon : site.nodeInfo().pods) {
            anywhere = std::max(anywhere, matchesAllAffinityTerms(*daemon));
        }
    }
    const Fit unseenElsewhere = m_snapshot.source(Kind::Pod).isComplete() ? Fit::No : Fit::Unknown;

    for (const PodAffinityTerm& term : m_pod.requirements.affinity) {
        const std::string* value = site.label(term.topologyKey);
        Fit fit = site.isUnknown(term.topologyKey) ? Fit::Unknown : Fit::No;
        if (value) {
            const auto domains = m_sought.find(term.topologyKey);
            const bool near = domains != m_sought.end() && domains->second.contains(*value);
            fit = std::max({anywhere, unseenElsewhere, near ? domains->second.at(*value).certainty : Fit::No});
        }
        if (fit != Fit::Yes) {
            verdict.require(fit, {Rule::PodAffinity, true, term.topologyKey, term.pods ? describe(*term.pods) : ""});
        }
    }
}

void AffinityRules::avoid(const Domains& domains, Rule rule, const Site& site, Verdict& verdict) {
    for (const auto& [key, values] : domains) {
        const std::string* value = site.label(key);
        if (const auto match = value ? values.find(*value) : values.end(); match != values.end()) {
            verdict.require(negated(match->second.certainty), {rule, true, key, match->second.pod->path()});
        } else if (site.isUnknown(key)) {
            verdict.require(Fit::Unknown, {rule, true, key, values.begin()->second.pod->path()});
        }
    }
}

void AffinityRules::judgeNewcomer(const Site& site, const Pod& other, Verdict& verdict) const {
    const auto keepApart = [&](Rule rule, const Pod& owner, const Pod& target) {
        for (const PodAffinityTerm& term : owner.requirements.antiAffinity) {
            if (site.label(term.topologyKey)) {
                verdict.require(negated(matches(term, owner, target)), {rule, true, term.topologyKey, other.path()});
            }
        }
    };
    keepApart(Rule::PodAntiAffinity, m_pod, other);
    keepApart(Rule::RepelledByPod, other, m_pod);
}

Strings AffinityRules::topologyKeys() const {
    Strings keys;
    for (const PodAffinityTerm& term : m_pod.requirements.affinity) {
        keys.push_back(term.topologyKey);
    }
    for (const PodAffinityTerm& term : m_pod.requirements.antiAffinity) {
        keys.push_back(term.topologyKey);
    }
    for (const Domains* domains : {&m_shunned, &m_repelling}) {
        for (const auto& [key, values] : *domains) {
            keys.push_back(key);
        }
    }
    return keys;
}

} // namespace headroom

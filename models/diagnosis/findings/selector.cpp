#include "diagnosis/findings/rules.h"

namespace headroom {
namespace {

/// The node that comes closest to what the pod selects.
struct NearMiss {
    const GroupInfo* group = nullptr;
    const NodeInfo* nodeInfo = nullptr;
    Requirements unmet;
    std::size_t distance = 0;
};

/// The node's value of a label; where the autoscaler may choose, the first that it could.
std::optional<std::string> valueOn(const NodeInfo& nodeInfo, const std::string& key) {
    if (const std::string* value = Site(nodeInfo).label(key)) {
        return key == label::hostname ? std::nullopt : std::optional(*value);
    }
    const bool isOpen = nodeInfo.open && nodeInfo.open->choices.contains(key);
    const Strings values = isOpen ? valuesFor(nodeInfo.open->choices.at(key), {}) : Strings();
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

NearMiss compare(const PodRequirements& requirements, const Requirements& wanted, const GroupInfo& group,
                 const NodeInfo& nodeInfo) {
    constexpr std::size_t farthest = 100;
    const Site site(nodeInfo);
    NearMiss miss{&group, &nodeInfo};
    for (const Requirement& requirement : wanted) {
        if (site.matches(requirement) == Fit::No) {
            const auto value = valueOn(nodeInfo, requirement.key);
            miss.unmet.push_back(requirement);
            // A value that is a letter or two off is a typo. Any other tells little about which group was meant.
            const std::size_t edits =
                value && !requirement.values.empty() ? editDistance(*value, requirement.values[0]) : farthest;
            miss.distance += edits <= 2 ? edits : farthest + (value ? 0 : 1);
        }
    }
    miss.distance += 2 * untolerated(nodeInfo.node->taints, requirements.tolerations).size();
    for (const auto& [name, need] : requirements.requests) {
        miss.distance += nodeInfo.room(name) < need ? 3 : 0;
    }
    return miss;
}

std::optional<NearMiss> nearestMiss(const PodQuery& query) {
    const PodRequirements& requirements = query.pod.requirements;
    std::optional<NearMiss> best;
    for (const NodeSelectorTerm& term :
         requirements.nodeAffinity.empty() ? NodeAffinity(1) : requirements.nodeAffinity) {
        Requirements wanted = requirementsOf(requirements.nodeSelector);
        wanted.insert(wanted.end(), term.labels.begin(), term.labels.end());
        const auto consider = [&](const GroupInfo& group, const NodeInfo& nodeInfo) {
            NearMiss miss = compare(requirements, wanted, group, nodeInfo);
            if (!miss.unmet.empty() && (!best || std::pair(miss.unmet.size(), miss.distance) <
                                                     std::pair(best->unmet.size(), best->distance))) {
                best = std::move(miss);
            }
        };
        for (const auto& group : query.model.groups()) {
            std::ranges::for_each(group->fresh, [&](const NodeInfo& nodeInfo) { consider(*group, nodeInfo); });
            if (group->fresh.empty()) {
                std::ranges::for_each(group->nodeInfos, [&](const NodeInfo* nodeInfo) { consider(*group, *nodeInfo); });
            }
        }
    }
    return best;
}

std::string pinnedNode(const PodRequirements& requirements) {
    if (const std::string* name = findLabel(requirements.nodeSelector, label::hostname)) {
        return *name;
    }
    for (const NodeSelectorTerm& term : requirements.nodeAffinity) {
        for (const Requirement& field : term.fields) {
            if (field.op == Operator::In) {
                return join(field.values, " or ");
            }
        }
    }
    return "";
}

Finding diagnoseMiss(const PodQuery& query, const NearMiss& miss) {
    PodRequirements mended = query.pod.requirements;
    evidence::SelectorUnmatched unmatched{requirementsOf(mended.nodeSelector), miss.group->ref()};
    for (const Requirement& requirement : miss.unmet) {
        const auto value = valueOn(*miss.nodeInfo, requirement.key);
        const bool isInSelector = includes(requirementsOf(mended.nodeSelector), requirement);
        const bool isReplaced = isInSelector && value;
        unmatched.mismatches.push_back({requirement, value, isReplaced});
        appendUnique(unmatched.selects, requirement);
        if (label::canonical(requirement.key) == label::zone && miss.group->nodeClass &&
            !miss.group->nodeClass->zones.empty()) {
            Requirements allowed{{label::zone, requirement.op, requirement.values}};
            std::ranges::copy_if(miss.group->pool->requirements, std::back_inserter(allowed),
                                 [](const Requirement& each) { return each.key == label::zone; });
            unmatched.lacksSubnet =
                valuesFor(allowed, {}).empty() ? std::nullopt : std::optional(miss.group->pool->nodeClass);
        }
        if (isReplaced) {
            mended.nodeSelector[requirement.key] = *value;
        } else if (isInSelector) {
            mended.nodeSelector.erase(requirement.key);
        }
        for (NodeSelectorTerm& term : mended.nodeAffinity) {
            std::erase(term.labels, requirement);
        }
    }
    if (includes(mended.nodeAffinity, NodeSelectorTerm())) {
        mended.nodeAffinity.clear();
    }

    return {unmatched, Outlook::Never, Weight::None, fix::EditPod{mended}};
}

} // namespace

Finding diagnoseSelector(const PodQuery& query) {
    const std::string node = pinnedNode(query.pod.requirements);
    const bool nodeExists = !node.empty() && std::ranges::any_of(query.snapshot.nodes, [&](const auto& each) {
        return each->name == node || labelValue(each->labels, label::hostname) == node;
    });
    if (const auto miss = node.empty() || nodeExists ? nearestMiss(query) : std::nullopt) {
        return diagnoseMiss(query, *miss);
    }
    fix::EditPod edit{query.pod.requirements};
    edit.requirements.nodeAffinity.clear();
    edit.requirements.nodeSelector.erase(label::hostname);
    return {evidence::PinnedToNode{node, nodeExists}, Outlook::Never, Weight::None, edit};
}

} // namespace headroom

#include "diagnosis/findings/rules.h"

#include <fmt/format.h>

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

Finding selectorFinding(std::string summary, Fix fix, std::function<void(Pod&)> edit) {
    return {Cause::Selector,    Outlook::Never, Weight::None,
            std::move(summary), std::move(fix), Patch{.pod = std::move(edit)}};
}

Finding explainMiss(const PodQuery& query, const NearMiss& miss) {
    PodRequirements mended = query.pod.requirements;
    Strings offered;
    Strings changes;
    for (const Requirement& requirement : miss.unmet) {
        const auto value = valueOn(*miss.nodeInfo, requirement.key);
        const bool isInSelector = includes(requirementsOf(mended.nodeSelector), requirement);
        const bool isReplaced = isInSelector && value;
        offered.push_back(value ? requirement.key + "=" + *value : "no label " + requirement.key);
        changes.push_back(isReplaced ? fmt::format("set {} to {}", requirement.key, *value)
                                     : "drop " + requirement.describe());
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

    Requirements all = requirementsOf(query.pod.requirements.nodeSelector);
    for (const Requirement& requirement : miss.unmet) {
        appendUnique(all, requirement);
    }
    const bool changesSelector = mended.nodeSelector != query.pod.requirements.nodeSelector;
    return selectorFinding(fmt::format("The pod selects {}, which no node group has. The closest is {}, with {}.",
                                       describe(all), miss.group->title(), listed(offered)),
                           {query.specLocation(),
                            fmt::format("In {}, {}; or {}.", query.specLocation(), listed(changes),
                                        miss.group->pool ? "allow it in the requirements of " + miss.group->title()
                                                         : "give a group that label"),
                            changesSelector ? snippet::nodeSelector(mended.nodeSelector, query.style())
                                            : "# Remove from nodeAffinity: " + excerpt(describe(miss.unmet))},
                           [mended](Pod& pod) { pod.requirements = mended; });
}

} // namespace

Finding explainSelector(const PodQuery& query) {
    const std::string node = pinnedNode(query.pod.requirements);
    const bool nodeExists = !node.empty() && std::ranges::any_of(query.snapshot.nodes, [&](const auto& each) {
        return each->name == node || labelValue(each->labels, label::hostname) == node;
    });
    if (const auto miss = node.empty() || nodeExists ? nearestMiss(query) : std::nullopt) {
        return explainMiss(query, *miss);
    }
    return selectorFinding(node.empty() ? "The pod has a required node affinity that no node can match."
                                        : fmt::format("The pod is pinned to node {}, which {}.", node,
                                                      nodeExists ? "its selector rules out" : "does not exist") +
                                              (query.pod.requirements.nodeSelector.contains(label::hostname)
                                                   ? fmt::format(" It selects {}={}.", label::hostname, node)
                                                   : ""),
                           {query.specLocation(),
                            fmt::format("Remove the required node affinity, and any selector on {}, from {}.",
                                        label::hostname, query.specLocation()),
                            "affinity:\n  nodeAffinity: {}"},
                           [](Pod& pod) {
                               pod.requirements.nodeAffinity.clear();
                               pod.requirements.nodeSelector.erase(label::hostname);
                           });
}

} // namespace headroom

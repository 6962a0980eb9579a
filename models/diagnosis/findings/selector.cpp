#include "diagnosis/findings/rules.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// The node that comes closest to what the pod selects.
struct NearMiss {
    const SurveyedGroup* group = nullptr;
    const Host* host = nullptr;
    Requirements unmet;
    std::size_t distance = 0;
};

/// The node's value of a label; where the autoscaler may choose, the first that it could.
std::optional<std::string> valueOn(const Host& host, const std::string& key) {
    if (const std::string* value = Site(host).label(key)) {
        return key == label::hostname ? std::nullopt : std::optional(*value);
    }
    const bool isOpen = host.open && host.open->choices.contains(key);
    const Strings values = isOpen ? valuesFor(host.open->choices.at(key), {}) : Strings();
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

NearMiss compare(const Demands& demands, const Requirements& wanted, const SurveyedGroup& group, const Host& host) {
    constexpr std::size_t farthest = 100;
    const Site site(host);
    NearMiss miss{&group, &host};
    for (const Requirement& requirement : wanted) {
        if (site.matches(requirement) == Fit::No) {
            const auto value = valueOn(host, requirement.key);
            miss.unmet.push_back(requirement);
            // A value that is a letter or two off is a typo. Any other tells little about which group was meant.
            const std::size_t edits =
                value && !requirement.values.empty() ? editDistance(*value, requirement.values[0]) : farthest;
            miss.distance += edits <= 2 ? edits : farthest + (value ? 0 : 1);
        }
    }
    miss.distance += 2 * untolerated(host.node->taints, demands.tolerations).size();
    for (const auto& [name, need] : demands.requests) {
        miss.distance += host.room(name) < need ? 3 : 0;
    }
    return miss;
}

std::optional<NearMiss> nearestMiss(const Inquiry& inquiry) {
    const Demands& demands = inquiry.pod.demands;
    std::optional<NearMiss> best;
    for (const NodeSelectorTerm& term : demands.nodeAffinity.empty() ? NodeAffinity(1) : demands.nodeAffinity) {
        Requirements wanted = requirementsOf(demands.nodeSelector);
        wanted.insert(wanted.end(), term.labels.begin(), term.labels.end());
        const auto consider = [&](const SurveyedGroup& group, const Host& host) {
            NearMiss miss = compare(demands, wanted, group, host);
            if (!miss.unmet.empty() && (!best || std::pair(miss.unmet.size(), miss.distance) <
                                                     std::pair(best->unmet.size(), best->distance))) {
                best = std::move(miss);
            }
        };
        for (const auto& group : inquiry.survey.groups()) {
            std::ranges::for_each(group->fresh, [&](const Host& host) { consider(*group, host); });
            if (group->fresh.empty()) {
                std::ranges::for_each(group->hosts, [&](const Host* host) { consider(*group, *host); });
            }
        }
    }
    return best;
}

std::string pinnedNode(const Demands& demands) {
    if (const std::string* name = findLabel(demands.nodeSelector, label::hostname)) {
        return *name;
    }
    for (const NodeSelectorTerm& term : demands.nodeAffinity) {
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

Finding explainMiss(const Inquiry& inquiry, const NearMiss& miss) {
    Demands mended = inquiry.pod.demands;
    Strings offered;
    Strings changes;
    for (const Requirement& requirement : miss.unmet) {
        const auto value = valueOn(*miss.host, requirement.key);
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

    Requirements all = requirementsOf(inquiry.pod.demands.nodeSelector);
    for (const Requirement& requirement : miss.unmet) {
        appendUnique(all, requirement);
    }
    const bool changesSelector = mended.nodeSelector != inquiry.pod.demands.nodeSelector;
    return selectorFinding(fmt::format("The pod selects {}, which no node group has. The closest is {}, with {}.",
                                       describe(all), miss.group->title(), listed(offered)),
                           {inquiry.specLocation(),
                            fmt::format("In {}, {}; or {}.", inquiry.specLocation(), listed(changes),
                                        miss.group->pool ? "allow it in the requirements of " + miss.group->title()
                                                         : "give a group that label"),
                            changesSelector ? snippet::nodeSelector(mended.nodeSelector, inquiry.style())
                                            : "# Remove from nodeAffinity: " + excerpt(describe(miss.unmet))},
                           [mended](Pod& pod) { pod.demands = mended; });
}

} // namespace

Finding explainSelector(const Inquiry& inquiry) {
    const std::string node = pinnedNode(inquiry.pod.demands);
    const bool nodeExists = !node.empty() && std::ranges::any_of(inquiry.snapshot.nodes, [&](const auto& each) {
        return each->name == node || labelValue(each->labels, label::hostname) == node;
    });
    if (const auto miss = node.empty() || nodeExists ? nearestMiss(inquiry) : std::nullopt) {
        return explainMiss(inquiry, *miss);
    }
    return selectorFinding(node.empty() ? "The pod has a required node affinity that no node can match."
                                        : fmt::format("The pod is pinned to node {}, which {}.", node,
                                                      nodeExists ? "its selector rules out" : "does not exist") +
                                              (inquiry.pod.demands.nodeSelector.contains(label::hostname)
                                                   ? fmt::format(" It selects {}={}.", label::hostname, node)
                                                   : ""),
                           {inquiry.specLocation(),
                            fmt::format("Remove the required node affinity, and any selector on {}, from {}.",
                                        label::hostname, inquiry.specLocation()),
                            "affinity:\n  nodeAffinity: {}"},
                           [](Pod& pod) {
                               pod.demands.nodeAffinity.clear();
                               pod.demands.nodeSelector.erase(label::hostname);
                           });
}

} // namespace headroom

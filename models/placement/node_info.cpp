#include "placement/node_info.h"

namespace headroom {
namespace {

const std::string* ownLabel(const NodeInfo& nodeInfo, std::string_view key) {
    if (key == label::hostname) {
        return nodeInfo.hostname;
    }
    return key == label::zone ? nodeInfo.zone : findLabel(nodeInfo.node->labels, key);
}

} // namespace

NodeInfo NodeInfo::withNode(const Node& other) const {
    const NodeInfo bare{&other};
    NodeInfo nodeInfo = *this;
    nodeInfo.node = nodeInfo.model = &other;
    nodeInfo.hostname = bare.hostname;
    nodeInfo.zone = bare.zone;
    return nodeInfo;
}

void NodeInfo::add(const Pod& pod, bool isSystem) {
    pods.push_back(&pod);
    addRequests(requested, pod);
    if (isSystem) {
        addRequests(system, pod);
    }
    if (!pod.requirements.hostPorts.empty()) {
        portHolders.push_back(&pod);
    }
    if (!pod.requirements.claims.empty()) {
        claimHolders.push_back(&pod);
    }
    claimCount += pod.requirements.claims.size();
    lowestPriority = std::min(lowestPriority, pod.requirements.priority);
}

void NodeInfo::assume(const Pod& pod, const Disks& disks) {
    const std::size_t holders = claimHolders.size();
    add(pod, false);
    claimHolders.resize(holders);
    for (const auto& [driver, handles] : disks) {
        assumedDisks[driver].insert(handles.begin(), handles.end());
    }
}

NodeInfo NodeInfo::keeping(const std::function<bool(const Pod&)>& stays) const {
    NodeInfo kept{.node = node,
                  .position = position,
                  .nominated = nominated,
                  .shape = shape,
                  .open = open,
                  .csiNode = csiNode,
                  .model = model};
    for (const Pod* pod : pods) {
        if (stays(*pod)) {
            kept.add(*pod, isFresh() || pod->isDaemon() || pod->isStatic());
        }
    }
    return kept;
}

Quantity NodeInfo::inDoubt(std::string_view name) const {
    Quantity sum;
    for (const Workload* daemonSet : doubtfulDaemons) {
        sum = sum + (name == resource::pods ? Quantity::fromUnits(1) : daemonSet->pod.requirements.requests[name]);
    }
    return sum;
}

const std::string* Site::label(std::string_view key) const {
    const std::string* value = ownLabel(m_nodeInfo, key);
    if (value || !m_nodeInfo.isFresh()) {
        return value;
    }
    key = label::canonical(key);
    value = m_picked ? findLabel(*m_picked, key) : nullptr;
    return value ? value : findLabel(m_nodeInfo.node->labels, key);
}

const Requirements* Site::openChoice(std::string_view key) const {
    if (!m_nodeInfo.open || label(key)) {
        return nullptr;
    }
    const auto choice = m_nodeInfo.open->choices.find(label::canonical(key));
    return choice == m_nodeInfo.open->choices.end() ? nullptr : &choice->second;
}

bool Site::isUnknown(std::string_view key) const {
    return m_nodeInfo.open && !label(key) && m_nodeInfo.open->isUnknown(label::canonical(key));
}

Fit Site::matches(const Requirement& requirement) const {
    if (const Requirements* choice = openChoice(requirement.key)) {
        const Strings values = valuesFor(*choice, requirement.values);
        if (std::ranges::none_of(values, [&](const std::string& value) { return requirement.accepts(&value); })) {
            return Fit::No;
        }
        return isUnknown(requirement.key) ? Fit::Unknown : Fit::Yes;
    }
    return isUnknown(requirement.key) ? Fit::Unknown : fitIf(requirement.accepts(label(requirement.key)));
}

Fit Site::matches(const Requirements& requirements) const {
    Fit fit = Fit::Yes;
    for (const Requirement& requirement : requirements) {
        fit = fit == Fit::No ? fit : std::min(fit, matches(requirement));
    }
    return fit;
}

Fit Site::matches(const NodeAffinity& affinity) const {
    Fit fit = fitIf(affinity.empty());
    for (const NodeSelectorTerm& term : affinity) {
        const std::string name = m_nodeInfo.isFresh() || term.fields.empty() ? "" : m_nodeInfo.node->name;
        const bool named =
            std::ranges::all_of(term.fields, [&](const Requirement& field) { return field.accepts(&name); });
        if (named && !(term.labels.empty() && term.fields.empty())) {
            fit = std::max(fit, matches(term.labels));
        }
    }
    return fit;
}

Fit Site::isSelectedBy(const PodRequirements& requirements) const {
    Fit fit = Fit::Yes;
    for (const auto& [key, value] : requirements.nodeSelector) {
        const std::string* own = label(key);
        fit = std::min(fit, own || !m_nodeInfo.open ? fitIf(own && *own == value)
                                                    : matches(Requirement{key, Operator::In, {value}}));
    }
    return fit == Fit::No ? fit : std::min(fit, matches(requirements.nodeAffinity));
}

Strings valuesFor(const Requirements& choice, const Strings& wanted) {
    Strings values;
    if (const auto listing = std::ranges::find(choice, Operator::In, &Requirement::op); listing != choice.end()) {
        values = listing->values;
    } else {
        Strings bounds = wanted;
        for (const Requirement& requirement : choice) {
            bounds.insert(bounds.end(), requirement.values.begin(), requirement.values.end());
        }
        for (const std::string& bound : bounds) {
            appendUnique(values, bound);
            if (const auto number = parseInteger(bound); number && std::in_range<int>(*number)) {
                appendUnique(values, std::to_string(*number + 1));
                appendUnique(values, std::to_string(*number - 1));
            }
        }
        values.emplace_back("any");
    }
    std::erase_if(values, [&](const std::string& value) {
        return std::ranges::any_of(choice, [&](const Requirement& each) { return !each.accepts(&value); });
    });
    return values;
}

} // namespace headroom

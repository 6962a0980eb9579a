#include "placement/host.h"

namespace headroom {

void Host::add(const Pod& pod, bool isSystem) {
    const auto count = [&](Resources& total) {
        total += pod.demands.requests;
        total.add(resource::pods, Quantity::fromUnits(1));
    };
    pods.push_back(&pod);
    count(requested);
    if (isSystem) {
        count(system);
    }
}

const std::string* Site::label(std::string_view key) const {
    const std::string* value = findLabel(m_host.node->labels, key);
    if (value || !m_host.isFresh()) {
        return value;
    }
    key = label::canonical(key);
    value = m_picked ? findLabel(*m_picked, key) : nullptr;
    return value ? value : findLabel(m_host.node->labels, key);
}

const Requirements* Site::openChoice(std::string_view key) const {
    if (!m_host.open || label(key)) {
        return nullptr;
    }
    const auto choice = m_host.open->choices.find(label::canonical(key));
    return choice == m_host.open->choices.end() ? nullptr : &choice->second;
}

bool Site::isUnknown(std::string_view key) const {
    return m_host.open && !label(key) && m_host.open->isUnknown(label::canonical(key));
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
        const std::string name = m_host.isFresh() ? "" : m_host.node->name;
        const bool named =
            std::ranges::all_of(term.fields, [&](const Requirement& field) { return field.accepts(&name); });
        if (named && !(term.labels.empty() && term.fields.empty())) {
            fit = std::max(fit, matches(term.labels));
        }
    }
    return fit;
}

Fit Site::isSelectedBy(const Demands& demands) const {
    Fit fit = Fit::Yes;
    for (const auto& [key, value] : demands.nodeSelector) {
        const std::string* own = label(key);
        fit = std::min(fit, own || !m_host.open ? fitIf(own && *own == value)
                                                : matches(Requirement{key, Operator::In, {value}}));
    }
    return fit == Fit::No ? fit : std::min(fit, matches(demands.nodeAffinity));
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

ClusterIndex::ClusterIndex(const ClusterSnapshot& snapshot) : m_snapshot(&snapshot) {
    m_hosts.reserve(snapshot.nodes.size());
    for (const auto& node : snapshot.nodes) {
        m_byName[node->name] = m_hosts.size();
        m_hosts.push_back({node.get()});
    }
    for (const auto& pod : snapshot.pods) {
        const bool placed = !pod->nodeName.empty();
        const auto known = m_byName.find(placed ? pod->nodeName : pod->nominatedNode);
        if (known == m_byName.end()) {
            continue;
        }
        Host& host = m_hosts[known->second];
        if (!placed) {
            host.nominated.push_back(pod.get());
            continue;
        }
        host.add(*pod, pod->isDaemon() || pod->isStatic());
        if (!pod->demands.antiAffinity.empty()) {
            m_repellers.emplace_back(pod.get(), &host);
        }
    }
    for (const auto& attachment : snapshot.attachments) {
        m_attachments.emplace(attachment->nodeName, attachment.get());
    }
}

const Host* ClusterIndex::host(std::string_view nodeName) const {
    const auto known = m_byName.find(nodeName);
    return known == m_byName.end() ? nullptr : &m_hosts[known->second];
}

std::vector<const VolumeAttachment*> ClusterIndex::attachmentsOf(std::string_view nodeName) const {
    std::vector<const VolumeAttachment*> attachments;
    for (auto [at, end] = m_attachments.equal_range(nodeName); at != end; ++at) {
        attachments.push_back(at->second);
    }
    return attachments;
}

} // namespace headroom

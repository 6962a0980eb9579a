#include "diagnosis/cluster_model.h"

#include "placement/placement.h"
#include "platforms/gpu_hardware.h"

namespace headroom {

GroupInfo::GroupInfo(NodeGroup group, const ClusterIndex& index) : NodeGroup(std::move(group)) {
    for (const auto& node : nodes) {
        nodeInfos.push_back(index.nodeInfo(node->name));
    }
    for (const NodeShape& shape : shapes) {
        fresh.push_back(freshNode(shape, open, index.snapshot().daemonSets));
    }
}

ClusterModel::Facts::Facts(std::shared_ptr<const ClusterSnapshot> source, GroupHints given)
    : snapshot(std::move(source)), index(*snapshot), hints(std::move(given)), prices(hints.prices) {
    std::ranges::transform(snapshot->nodes, std::back_inserter(hasGpus),
                           [](const auto& node) { return gpuHardwareOf(*node).has_value(); });
    std::vector<const Event*> events;
    std::ranges::transform(snapshot->events, std::back_inserter(events), [](const auto& event) { return event.get(); });
    std::ranges::stable_sort(events, std::greater(), &Event::last);
    for (const Event* event : events) {
        eventsByKind[event->subject.kind].push_back(event);
        eventsByName[event->subject.name].push_back(event);
    }
}

ClusterModel::ClusterModel(std::shared_ptr<const ClusterSnapshot> snapshot, GroupHints hints)
    : m_facts(std::make_shared<const Facts>(std::move(snapshot), std::move(hints))),
      m_autoscalers(findAutoscalers(*m_facts->snapshot)) {
    for (NodeGroup& group : buildGroups(index(), m_autoscalers, m_facts->hints)) {
        m_groups.push_back(std::make_shared<const GroupInfo>(std::move(group), index()));
    }
}

std::shared_ptr<const GroupInfo> ClusterModel::sharedGroup(std::string_view name) const {
    const auto found = std::ranges::find(m_groups, name, &NodeGroup::name);
    return found == m_groups.end() ? nullptr : *found;
}

const GroupInfo* ClusterModel::groupOf(std::string_view nodeName) const {
    const auto found =
        std::ranges::find_if(m_groups, [&](const auto& each) { return findRecord(each->nodes, nodeName) != nullptr; });
    return found == m_groups.end() ? nullptr : found->get();
}

std::vector<const Event*> ClusterModel::eventsAbout(const std::string& kind, const Object& object) const {
    std::vector<const Event*> events;
    if (const auto named = m_facts->eventsByName.find(object.name); named != m_facts->eventsByName.end()) {
        std::ranges::copy_if(named->second, std::back_inserter(events), [&](const Event* event) {
            // The kubelet puts a node's name where its UID belongs.
            const bool hasUids = !object.uid.empty() && !event->subjectUid.empty() && event->subjectUid != object.name;
            return event->subject.kind == kind && (object.ns.empty() || event->subjectNamespace == object.ns) &&
                   (hasUids ? event->subjectUid == object.uid : event->last >= object.created.value_or(Time()));
        });
    }
    return events;
}

const std::vector<const Event*>& ClusterModel::eventsOnKind(const std::string& kind) const {
    static const std::vector<const Event*> none;
    const auto found = m_facts->eventsByKind.find(kind);
    return found == m_facts->eventsByKind.end() ? none : found->second;
}

void ClusterModel::editGroup(std::string_view name, const std::function<void(NodeGroup&)>& edit) {
    if (const auto found = std::ranges::find(m_groups, name, &NodeGroup::name); found != m_groups.end()) {
        NodeGroup copy = static_cast<const NodeGroup&>(**found);
        edit(copy);
        *found = std::make_shared<const GroupInfo>(std::move(copy), index());
    }
}

} // namespace headroom

#pragma once

#include "diagnosis/references.h"
#include "groups/node_groups.h"
#include "platforms/price_book.h"

#include <functional>

namespace headroom {

/// A group with its nodes, and a fresh node of each of its shapes. They point into it, so it never moves.
struct GroupInfo : NodeGroup {
    GroupInfo(NodeGroup group, const ClusterIndex& index);
    GroupInfo(const GroupInfo&) = delete;
    GroupInfo& operator=(const GroupInfo&) = delete;

    std::vector<const NodeInfo*> nodeInfos;
    std::vector<NodeInfo> fresh;

    GroupRef ref() const { return {name, pool ? pool->name : ""}; }
    std::string title() const { return ref().title(); }
    NodeRef refTo(const NodeInfo& nodeInfo) const {
        return {nodeInfo.node->name, ref(), nodeInfo.node->instanceType(), nodeInfo.isFresh()};
    }
};

/// All that every diagnosis of one snapshot shares. Copies are cheap.
class ClusterModel {
public:
    ClusterModel(std::shared_ptr<const ClusterSnapshot> snapshot, GroupHints hints);

    const ClusterSnapshot& snapshot() const { return *m_facts->snapshot; }
    const std::shared_ptr<const ClusterSnapshot>& sharedSnapshot() const { return m_facts->snapshot; }
    const ClusterIndex& index() const { return m_facts->index; }
    const GroupHints& hints() const { return m_facts->hints; }
    const PriceBook& prices() const { return m_facts->prices; }
    const Autoscalers& autoscalers() const { return m_autoscalers; }
    const std::vector<std::shared_ptr<const GroupInfo>>& groups() const { return m_groups; }
    const GroupInfo* group(std::string_view name) const { return sharedGroup(name).get(); }
    std::shared_ptr<const GroupInfo> sharedGroup(std::string_view name) const;
    const GroupInfo* groupOf(std::string_view nodeName) const;
    /// Whether an existing node has the hardware, even where it does not advertise it.
    bool hasGpus(const NodeInfo& nodeInfo) const { return m_facts->hasGpus[nodeInfo.position]; }

    /// Newest first. Events of an earlier object of the same name are left out.
    std::vector<const Event*> eventsAbout(const std::string& kind, const Object& object) const;
    /// Newest first.
    const std::vector<const Event*>& eventsOnKind(const std::string& kind) const;

    void editGroup(std::string_view name, const std::function<void(NodeGroup&)>& edit);
    Autoscalers& editAutoscalers() { return m_autoscalers; }

private:
    struct Facts {
        Facts(std::shared_ptr<const ClusterSnapshot> source, GroupHints given);
        std::shared_ptr<const ClusterSnapshot> snapshot;
        ClusterIndex index;
        GroupHints hints;
        PriceBook prices;
        std::vector<bool> hasGpus;
        std::map<std::string, std::vector<const Event*>> eventsByKind;
        std::unordered_map<std::string_view, std::vector<const Event*>> eventsByName;
    };

    std::shared_ptr<const Facts> m_facts;
    Autoscalers m_autoscalers;
    std::vector<std::shared_ptr<const GroupInfo>> m_groups;
};

} // namespace headroom

#include "planning/empty_cluster.h"

#include "core/warm_up.h"
#include "diagnosis/findings/quota.h"
#include "groups/shapes.h"
#include "placement/pack.h"

namespace headroom {
namespace {

bool leavesWithUsers(const Pod& pod) {
    return pod.userPod != UserPod::None || pod.holder.type == Holder::Type::DaskCluster ||
           pod.labels.contains(warmUpKey);
}

std::vector<const Node*> nodesToGo(const GroupInfo& group) {
    std::vector<const Node*> nodes;
    const bool canShrink = group.pool || group.autoscaled || group.max;
    for (const NodeInfo* nodeInfo : group.nodeInfos) {
        const bool isIdle = std::ranges::all_of(
            nodeInfo->pods, [](const Pod* pod) { return leavesWithUsers(*pod) || pod->isDaemon() || pod->isStatic(); });
        if (canShrink && isIdle && std::ssize(group.nodes) - std::ssize(nodes) > group.min.value_or(0)) {
            nodes.push_back(nodeInfo->node);
        }
    }
    return nodes;
}

template <class Record, class Edit>
void editRecords(Records<Record>& records, const Edit& edit) {
    for (auto& record : records) {
        Record copy = *record;
        edit(copy);
        record = std::make_shared<const Record>(std::move(copy));
    }
}

void shrink(NodeGroup& group, const std::vector<const Node*>& gone) {
    for (const Node* node : gone) {
        const auto unit = std::ranges::max_element(group.units, {}, [&](const ScalingUnit& each) {
            return std::pair(each.zone == node->zone() && each.target > 0, each.target);
        });
        if (unit != group.units.end()) {
            for (const auto count : {&ScalingUnit::target, &ScalingUnit::ready, &ScalingUnit::registered}) {
                (*unit).*count = std::max((*unit).*count - 1, 0);
            }
        }
    }
    group.size = static_cast<int>(group.nodes.size());
}

} // namespace

ClusterModel withoutUsers(const ClusterModel& model) {
    ClusterSnapshot snapshot = model.snapshot();
    GroupHints hints = model.hints();
    std::map<std::string, std::vector<const Node*>> going;
    std::set<std::string_view> gone;
    for (const auto& group : model.groups()) {
        const std::vector<const Node*>& nodes = going[group->name] = nodesToGo(*group);
        std::ranges::for_each(nodes, [&](const Node* node) { gone.insert(node->name); });
        if (auto memory = nodes.empty() ? std::nullopt : memoryOf(*group, snapshot.now)) {
            std::erase_if(hints.remembered, [&](const GroupTemplate& each) { return each.name == memory->name; });
            hints.remembered.push_back(std::move(*memory));
        }
    }
    editRecords(snapshot.quotas, [&](Quota& quota) {
        for (const auto& pod : snapshot.pods) {
            if (pod->ns == quota.ns && !quota.scoped && leavesWithUsers(*pod)) {
                quota.used -= quotaUsageOf(*pod);
            }
        }
        for (const auto& [name, amount] : Resources(quota.used)) {
            quota.used.set(name, std::max(amount, Quantity()));
        }
    });
    editRecords(snapshot.nodePools, [&](NodePool& pool) {
        for (const auto& group : model.groups()) {
            for (const Node* node :
                 group->pool && group->pool->name == pool.name ? going[group->name] : std::vector<const Node*>()) {
                pool.used -= footprintOf(*node);
            }
        }
    });
    std::erase_if(snapshot.pods,
                  [&](const auto& pod) { return leavesWithUsers(*pod) || gone.contains(pod->nodeName); });
    std::erase_if(snapshot.nodeClaims, [&](const auto& claim) { return gone.contains(claim->nodeName); });
    std::erase_if(snapshot.nodes, [&](const auto& node) { return gone.contains(node->name); });
    // Home volumes are detached once their servers have stopped.
    std::set<std::string_view> mounted;
    for (const auto& pod : snapshot.pods) {
        for (const std::string& name : pod->requirements.claims) {
            if (const VolumeClaim* claim = findRecord(snapshot.claims, name, pod->ns)) {
                mounted.insert(claim->volumeName);
            }
        }
    }
    std::erase_if(snapshot.attachments, [&](const auto& each) { return !mounted.contains(each->volumeName); });

    ClusterModel emptied(std::make_shared<const ClusterSnapshot>(std::move(snapshot)), std::move(hints));
    for (const auto& [name, nodes] : going) {
        if (!nodes.empty() && emptied.group(name)) {
            emptied.editGroup(name, [&, &own = nodes](NodeGroup& group) { shrink(group, own); });
        }
    }
    return emptied;
}

} // namespace headroom

#include "diagnosis/relocation.h"

#include "diagnosis/growth_limits.h"
#include "placement/like_pods.h"
#include "platforms/platform.h"

namespace headroom {
namespace {

/// Largest first, as small pods fill the gaps that large ones leave.
std::vector<PodBatch> batchesOf(const ClusterIndex& index, const NodeInfo& nodeInfo,
                                const std::vector<const Pod*>& pods, const Strings& groups) {
    std::vector<SchedulingKey> keys = schedulingKeys(index, pods);
    std::map<SchedulingKey, std::vector<const Pod*>> alike;
    for (std::size_t at = 0; at < pods.size(); ++at) {
        alike[std::move(keys[at])].push_back(pods[at]);
    }
    std::vector<PodBatch> batches;
    std::ranges::transform(alike, std::back_inserter(batches),
                           [&](const auto& each) { return PodBatch{each.second, groups}; });
    std::ranges::stable_sort(batches, std::greater(), [&](const PodBatch& batch) {
        double share = 0;
        for (const auto& [name, need] : batch.pods[0]->requirements.requests) {
            share += need.toDouble() / std::max(nodeInfo.node->allocatable[name].toDouble(), 1.0);
        }
        return share;
    });
    return batches;
}

std::optional<Shortage> shortageOf(const ClusterIndex& index, const NodeInfo& leaving,
                                   const std::vector<PodBatch>& batches) {
    Resources needed;
    std::set<const NodeInfo*> usable;
    for (const PodBatch& batch : batches) {
        const PodRequirements& requirements = batch.pods[0]->requirements;
        std::ranges::for_each(batch.pods, [&](const Pod* pod) { needed += pod->requirements.requests; });
        std::ranges::copy_if(index.nodesSelectedBy(requirements), std::inserter(usable, usable.end()),
                             [&](const NodeInfo* each) {
                                 return each != &leaving && !each->model->cordoned &&
                                        untolerated(each->model->taints, requirements.tolerations).empty();
                             });
    }
    for (const auto& [name, need] : needed) {
        Shortage shortage{name, need};
        for (const NodeInfo* each : usable) {
            shortage.have = shortage.have + std::max(each->free(name), Quantity());
        }
        if (need > shortage.have && !usable.empty()) {
            return shortage;
        }
    }
    return std::nullopt;
}

/// Whether the second pod, which has a lower priority, leaves its room to the first.
using GivesWay = std::function<bool(const Pod&, const Pod&)>;

/// Places the pods that are left over in the room of others. Few nodes need this, and it copies many.
void displace(Simulation& simulation, const PodBatch& batch, const GivesWay& givesWay,
              std::vector<std::optional<NodeId>>& nodes) {
    PodBatch rest;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        if (!nodes[at]) {
            rest.pods.push_back(batch.pods[at]);
        }
    }
    if (rest.pods.empty()) {
        return;
    }
    const Pod& pod = *rest.pods[0];
    const auto isVictim = [&](const Pod& other) {
        return other.requirements.priority < pod.requirements.priority && givesWay(pod, other);
    };
    bool hasVictims = false;
    for (const NodeInfo* each : simulation.existingFor(pod)) {
        if (each->lowestPriority < pod.requirements.priority &&
            std::ranges::any_of(each->pods, [&](const Pod* other) { return isVictim(*other); })) {
            simulation.evict(each->position, isVictim);
            hasVictims = true;
        }
    }
    if (hasVictims) {
        GrowthLimits none;
        const Packing packing = pack(simulation, {rest}, none);
        auto next = packing[0].begin();
        std::ranges::for_each(nodes, [&](std::optional<NodeId>& node) { node = node ? node : *next++; });
    }
}

Relocation relocate(const ClusterModel& model, Simulation& simulation, const NodeInfo& nodeInfo,
                    const std::vector<const Pod*>& pods, GrowthLimits& limits, const Strings& groups,
                    const GivesWay& givesWay) {
    const ClusterIndex& index = model.index();
    const std::vector<PodBatch> batches = batchesOf(index, nodeInfo, pods, groups);
    Packing packing = pack(simulation, batches, limits);
    Relocation relocation{std::ssize(pods)};
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        displace(simulation, batches[batch], givesWay, packing[batch]);
        for (std::size_t pod = 0; pod < packing[batch].size(); ++pod) {
            if (const auto node = packing[batch][pod]; !node || *node >= index.nodeInfos().size()) {
                (node ? relocation.onNewNodes : relocation.stranded).push_back(batches[batch].pods[pod]->path());
            }
        }
    }
    for (const NodeSource& source : limits.sources) {
        if (!source.added.empty()) {
            appendUnique(relocation.growing, model.group(source.group)->ref());
        }
    }
    relocation.shortage = relocation.fitsExistingNodes() ? std::nullopt : shortageOf(index, nodeInfo, batches);
    return relocation;
}

/// Whether the pod may get a node that cannot be counted, as its size or its autoscaler is not known.
bool mayGetUncountedNode(const ClusterModel& model, const Placement& placement, const GrowthLimits& limits,
                         const Strings& groups) {
    const auto mayGrow = [&](const NodeSource& source) {
        const bool isUnseen = !model.group(source.group)->scalingGap.empty();
        return (isUnseen || includes(groups, source.group)) &&
               std::ranges::all_of(source.spare, [](const auto& each) { return each.second.isPositive(); }) &&
               std::ranges::any_of(source.templates, [&](const NodeInfo* fresh) {
                   const FreshVerdict verdict = placement.judgeFresh(*fresh);
                   return verdict.fit() != Fit::No && (isUnseen || !verdict.admits());
               });
    };
    return std::ranges::any_of(limits.sources, mayGrow) ||
           std::ranges::any_of(model.autoscalers().provisioners,
                               [&](const Provisioner& each) { return each.mayServe(placement.pod().requirements); });
}

} // namespace

bool isExpendable(const ClusterModel& model, const NodeGroup& group, const Pod& pod) {
    return !platformOf(group.provider).hasNodePools &&
           pod.requirements.priority < model.autoscalers().clusterAutoscaler.priorityCutoff();
}

Relocation relocateForRemoval(const ClusterModel& model, const NodeInfo& nodeInfo,
                              const std::vector<const Pod*>& pods) {
    Simulation simulation(model.index());
    simulation.evict(nodeInfo.position, [](const Pod&) { return true; });
    simulation.removeNode(nodeInfo.position);
    GrowthLimits none;
    const GroupInfo& group = *model.groupOf(nodeInfo.node->name);
    return relocate(model, simulation, nodeInfo, pods, none, {},
                    [&](const Pod&, const Pod& other) { return isExpendable(model, group, other); });
}

Relocation relocateForDrain(const ClusterModel& model, const NodeInfo& nodeInfo, const std::vector<const Pod*>& pods) {
    Simulation simulation(model.index());
    simulation.evict(nodeInfo.position, [&](const Pod& pod) { return includes(pods, &pod); });
    simulation.cordon(nodeInfo.position);
    Strings groups;
    for (const auto& group : model.groups()) {
        const Controller& controller = model.autoscalers().controllerOf(*group);
        if (group->autoscaled && controller.fault.empty() && !(group->pool && group->pool->unmet("Ready"))) {
            groups.insert(includes(group->nodeInfos, &nodeInfo) ? groups.begin() : groups.end(), group->name);
        }
    }
    GroupLimits limits(model, GroupLimits::Scope::Spare);
    Relocation relocation =
        relocate(model, simulation, nodeInfo, pods, limits, groups, [](const Pod& pod, const Pod& other) {
            return pod.requirements.preempts && other.holder.type == Holder::Type::Placeholder;
        });
    for (const Pod* pod : pods) {
        if (includes(relocation.stranded, pod->path()) &&
            mayGetUncountedNode(model, simulation.placementOf(*pod), limits, groups)) {
            std::erase(relocation.stranded, pod->path());
            relocation.unjudged.push_back(pod->path());
        }
    }
    return relocation;
}

} // namespace headroom

#include "diagnosis/relocation.h"

#include "diagnosis/growth_limits.h"
#include "placement/like_pods.h"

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

Relocation relocate(const ClusterModel& model, Simulation& simulation, const NodeInfo& nodeInfo,
                    const std::vector<const Pod*>& pods, GrowthLimits& limits, const Strings& groups) {
    const ClusterIndex& index = model.index();
    const std::vector<PodBatch> batches = batchesOf(index, nodeInfo, pods, groups);
    const Packing packing = pack(simulation, batches, limits);
    Relocation relocation{std::ssize(pods)};
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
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

} // namespace

Relocation relocateForRemoval(const ClusterModel& model, const NodeInfo& nodeInfo,
                              const std::vector<const Pod*>& pods) {
    Simulation simulation(model.index());
    simulation.evict(nodeInfo.position, [](const Pod&) { return true; });
    simulation.removeNode(nodeInfo.position);
    GrowthLimits none;
    return relocate(model, simulation, nodeInfo, pods, none, {});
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
    return relocate(model, simulation, nodeInfo, pods, limits, groups);
}

} // namespace headroom

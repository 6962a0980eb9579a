#include "analysis/cost/idle.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// A new node waits for the pod that it was started for, and a GPU rests between two steps of its work.
constexpr std::chrono::minutes settlingTime{10};

void addDaskClusters(std::vector<IdleItem>& items, const ClusterView& view, const CostSummary& costs) {
    for (const DaskSummary& cluster : view.clusters) {
        const Alert* alert = cluster.alert(AlertCode::Idle);
        if (!alert) {
            continue;
        }
        const Object& object = cluster.layout->object();
        const auto account = std::ranges::find(costs.daskClusters, object.path(), &Account::id);
        items.push_back({IdleItem::Type::DaskCluster, object.name, object.ns,
                         "Left idle: " + Holder{Holder::Type::DaskCluster, object.name, cluster.owner}.describe(),
                         alert->detail, account == costs.daskClusters.end() ? Cost::of(std::nullopt) : account->cost,
                         cluster.idleSince ? std::optional(view.now - *cluster.idleSince) : std::nullopt,
                         alert->subject});
    }
}

IdleItem quietGpus(const Pod& pod, const GpuPool& pool, const GpuUsage& use, Seconds quietFor, Cost cost) {
    const bool isWatched = quietFor >= std::chrono::minutes(1);
    std::string detail =
        fmt::format("Pod {} holds {}{}, with a load under {:.0f}% {}.", pod.name,
                    counted(use.devices, pool.kind == GpuKind::Mig ? "slice" : "GPU"),
                    pool.model.empty() ? "" : " (" + pool.model + ")", quietGpuLoad * 100,
                    isWatched ? "for at least " + formatDuration(quietFor) : "just now, which may be only a pause");
    if (use.memoryUsed && use.memoryUsed->isPositive()) {
        detail += fmt::format(" It keeps {} in GPU memory.", resource::rounded(resource::memory, *use.memoryUsed));
    }
    return {IdleItem::Type::Gpu,
            pod.name,
            pod.ns,
            fmt::format("{}: {}", quietFor >= settlingTime ? "GPU idle" : "GPU quiet now", pod.holder.describe()),
            detail,
            cost,
            isWatched ? std::optional(quietFor) : std::nullopt,
            {AlertSubject::Kind::GpuPool, idOf(pool)}};
}

void addGpus(std::vector<IdleItem>& items, const ClusterView& view, const CostSummary& costs, const Pricing& pricing) {
    const ClusterSnapshot& snapshot = view.analysis->snapshot();
    std::map<std::string_view, std::pair<const GpuPool*, std::int64_t>> held;
    for (const GpuPool& pool : view.analysis->gpus) {
        for (const NodeGpus& node : pool.nodes) {
            for (const GpuHold& hold : node.holds) {
                held.try_emplace(hold.pod, &pool, 0).first->second.second += hold.count;
            }
        }
    }
    for (const auto& [path, use] : costs.gpusByPod) {
        const Pod* pod = findRecord(snapshot.pods, after(path, "/"), before(path, "/"));
        const auto hold = held.find(path);
        // One GPU that is not measured may be the busy one.
        if (!pod || pod->phase != Phase::Running || use.peak >= quietGpuLoad || hold == held.end() ||
            use.devices < hold->second.second) {
            continue;
        }
        const Holder& holder = pod->holder;
        const DaskSummary* cluster =
            holder.type == Holder::Type::DaskCluster ? view.cluster(pod->ns + "/" + holder.name) : nullptr;
        if (holder.type != Holder::Type::Placeholder && !(cluster && cluster->has(AlertCode::Idle))) {
            items.push_back(quietGpus(*pod, *hold->second.first, use, std::min(use.quietFor, snapshot.ageOf(*pod)),
                                      pricing.of(*pod)));
        }
    }
}

void addNodes(std::vector<IdleItem>& items, const Analysis& analysis, const Pricing& pricing) {
    const ClusterSnapshot& snapshot = analysis.snapshot();
    if (const Source& pods = snapshot.source(Kind::Pod); !pods.isComplete() || pods.state == SourceState::Omitted) {
        return;
    }
    for (const auto& group : analysis.model.groups()) {
        for (const NodeInfo* nodeInfo : group->nodeInfos) {
            const Node& node = *nodeInfo->node;
            const bool isEmpty = nodeInfo->nominated.empty() && std::ranges::all_of(nodeInfo->pods, [](const Pod* pod) {
                                     return pod->isDaemon() || pod->isStatic();
                                 });
            if (!isEmpty || node.deleting || snapshot.ageOf(node) < settlingTime ||
                node.labels.contains("node-role.kubernetes.io/control-plane")) {
                continue;
            }
            const std::string type = node.instanceType();
            items.push_back(
                {IdleItem::Type::Node,
                 node.name,
                 "",
                 "Empty node: " + node.name,
                 fmt::format("This {} of {} runs only system pods.{}", type.empty() ? "node" : type, group->title(),
                             group->min && group->size <= group->min ? " The group is at its minimum." : ""),
                 pricing.of(node),
                 std::nullopt,
                 {AlertSubject::Kind::Node, node.name, group->name}});
        }
    }
}

} // namespace

std::vector<IdleItem> findIdle(const ClusterView& view, const CostSummary& costs, const Pricing& pricing) {
    std::vector<IdleItem> items;
    addDaskClusters(items, view, costs);
    addGpus(items, view, costs, pricing);
    addNodes(items, *view.analysis, pricing);
    std::ranges::stable_sort(items, std::greater(), [](const IdleItem& item) { return item.cost.usd; });
    return items;
}

} // namespace headroom

#include "analysis/cost/pod_shares.h"

#include "platforms/pod_share.h"

#include <ranges>

namespace headroom {

PodShares::PodShares(const Analysis& analysis) {
    struct Offered {
        std::vector<std::pair<GpuKind, const NodeGpus*>> offers;
        GpuSupply supply;
    };
    std::map<std::string_view, Offered> nodes;
    for (const GpuPool& pool : analysis.gpus) {
        for (const NodeGpus& gpus : pool.nodes) {
            Offered& node = nodes[gpus.node];
            node.offers.emplace_back(pool.kind, &gpus);
            node.supply.physical += gpus.physical.value_or(0);
            node.supply.add(pool.kind, gpus.advertised);
        }
    }
    for (const Offered& node : std::views::values(nodes)) {
        for (const auto& [kind, gpus] : node.offers) {
            for (const GpuHold& hold : gpus->holds) {
                PodShare& share = m_ofGpus[hold.pod];
                share.gpus += node.supply.gpusIn(kind, hold.count);
                share.node = share.gpus / node.supply.gpus();
            }
        }
    }
}

PodShare PodShares::of(const Pod& pod, const NodeInfo& nodeInfo) const {
    if (pod.isDaemon() || pod.isStatic()) {
        return {};
    }
    const auto held = m_ofGpus.empty() ? m_ofGpus.end() : m_ofGpus.find(pod.path());
    PodShare share = held == m_ofGpus.end() ? PodShare() : held->second;
    share.node = dominantShare(pod.requirements.requests, nodeInfo.node->allocatable, nodeInfo.system, share.node);
    return share;
}

} // namespace headroom

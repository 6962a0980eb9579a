#include "actions/eviction_risk.h"

#include <fmt/format.h>

namespace headroom {

std::optional<EvictionRisk> evictionRiskOf(const Pod& pod) {
    using enum EvictionRisk;
    if (pod.isDaemon() || pod.isStatic()) {
        return std::nullopt;
    }
    const auto isMarked = [&](const char* key) {
        return pod.annotations.contains(key) && labelValue(pod.annotations, key) != "false";
    };
    for (const auto& [risk, applies] : {
             std::pair(HubServer, pod.holder.type == Holder::Type::HubUser),
             {Dask, pod.framework == Framework::Dask || pod.holder.type == Holder::Type::DaskCluster},
             {Ray, pod.framework == Framework::Ray},
             {NotSafeToEvict, labelValue(pod.annotations, "cluster-autoscaler.kubernetes.io/safe-to-evict") == "false"},
             {DoNotDisrupt, isMarked("karpenter.sh/do-not-disrupt") || isMarked("karpenter.sh/do-not-evict")},
             {EmptyDir, pod.hasEmptyDir},
             {EphemeralVolume, !pod.claimTemplates.empty()},
             {NoController, !pod.controller},
         }) {
        if (applies) {
            return risk;
        }
    }
    return std::nullopt;
}

std::string describe(EvictionRisk risk, const Pod& pod) {
    switch (risk) {
    case EvictionRisk::HubServer: return fmt::format("the kernels of {} end with it", pod.holder.describe());
    case EvictionRisk::Dask: return "it runs Dask, and an eviction moves no results";
    case EvictionRisk::Ray: return "it runs Ray, whose jobs and objects end with it";
    case EvictionRisk::NotSafeToEvict: return "it is marked safe-to-evict: false";
    case EvictionRisk::DoNotDisrupt: return "it is marked do-not-disrupt";
    case EvictionRisk::EmptyDir: return "its emptyDir is deleted with it";
    case EvictionRisk::EphemeralVolume: return "its ephemeral volume is deleted with it";
    case EvictionRisk::NoController: break;
    }
    return "no controller would start it again";
}

} // namespace headroom

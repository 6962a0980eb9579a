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
    const std::string safeToEvict = labelValue(pod.annotations, "cluster-autoscaler.kubernetes.io/safe-to-evict");
    const bool runsToCompletion =
        pod.controller && (pod.controller->kind.ends_with("Job") || pod.controller->kind == "Workflow");
    for (const auto& [risk, applies] : {
             std::pair(HubServer, pod.holder.type == Holder::Type::HubUser),
             {Dask, pod.framework == Framework::Dask || pod.holder.type == Holder::Type::DaskCluster},
             {Ray, pod.framework == Framework::Ray},
             {NotSafeToEvict, safeToEvict == "false"},
             {DoNotDisrupt, isMarked("karpenter.sh/do-not-disrupt") || isMarked("karpenter.sh/do-not-evict")},
             {Job, runsToCompletion && pod.phase == Phase::Running && safeToEvict != "true" &&
                       pod.holder.type != Holder::Type::Placeholder},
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

bool holdsWork(const Pod& pod) {
    return pod.holder.type != Holder::Type::Placeholder && evictionRiskOf(pod);
}

std::string describe(EvictionRisk risk, const Pod& pod) {
    switch (risk) {
    case EvictionRisk::HubServer: return fmt::format("the kernels of {} end with it", pod.holder.describe());
    case EvictionRisk::Dask: return "it runs Dask, and an eviction moves no results";
    case EvictionRisk::Ray: return "it runs Ray, whose jobs and objects end with it";
    case EvictionRisk::NotSafeToEvict: return "it is marked safe-to-evict: false";
    case EvictionRisk::DoNotDisrupt: return "it is marked do-not-disrupt";
    case EvictionRisk::Job: return "it runs a job, which would start again or fail";
    case EvictionRisk::EmptyDir: return "its emptyDir is deleted with it";
    case EvictionRisk::EphemeralVolume: return "its ephemeral volume is deleted with it";
    case EvictionRisk::NoController: break;
    }
    return "no controller would start it again";
}

} // namespace headroom

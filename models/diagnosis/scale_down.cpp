#include "diagnosis/scale_down.h"

#include "placement/placement.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr double defaultThreshold = 0.5;

class Inspector {
public:
    Inspector(const ClusterModel& model, const GroupInfo& group, const NodeInfo& nodeInfo)
        : m_model(model),
          m_group(group),
          m_nodeInfo(nodeInfo),
          m_node(*nodeInfo.node),
          m_flags(model.autoscalers().clusterAutoscaler) {
        std::ranges::copy_if(nodeInfo.pods, std::back_inserter(m_pods),
                             [](const Pod* pod) { return !pod->isDaemon() && !pod->isStatic() && !pod->deleting; });
    }

    std::vector<Blocker> run() {
        if (m_group.provider == Provider::Karpenter) {
            inspectForKarpenter();
        } else {
            inspectForAutoscaler();
        }
        for (const Pod* pod : m_pods) {
            for (const DisruptionBudget* budget : budgetsOf(*pod)) {
                if (budget->disruptionsAllowed < 1) {
                    add("PodDisruptionBudget " + budget->path(), fmt::format("allows no disruption of {}", pod->name));
                }
            }
        }
        return std::move(m_blockers);
    }

private:
    void add(std::string object, std::string reason) { m_blockers.push_back({std::move(object), std::move(reason)}); }

    std::vector<const DisruptionBudget*> budgetsOf(const Pod& pod) const {
        std::vector<const DisruptionBudget*> budgets;
        for (const auto& budget : m_model.snapshot().budgets) {
            if (budget->ns == pod.ns && selects(budget->pods, pod.labels)) {
                budgets.push_back(budget.get());
            }
        }
        return budgets;
    }

    void inspectForKarpenter() {
        constexpr auto annotation = "karpenter.sh/do-not-disrupt";
        if (labelValue(m_node.annotations, annotation) == "true") {
            add("Node " + m_node.name, fmt::format("has {}: true", annotation));
        }
        if (const NodePool* pool = m_group.pool.get()) {
            if (pool->consolidateAfter == "Never") {
                add(m_group.title(), "has consolidateAfter: Never");
            }
            if (pool->disruptionPaused) {
                add(m_group.title(), "has a disruption budget of 0 nodes");
            }
            if (pool->consolidationPolicy == "WhenEmpty" && !m_pods.empty()) {
                add(m_group.title(),
                    fmt::format("removes only empty nodes, and this one runs {}", counted(std::ssize(m_pods), "pod")));
            }
        }
        for (const Pod* pod : m_nodeInfo.pods) {
            if (const std::string* value = findLabel(pod->annotations, annotation); value && *value != "false") {
                add("Pod " + pod->path(), fmt::format("has {}: {}", annotation, *value));
            }
        }
    }

    void inspectForAutoscaler() {
        if (m_flags.setting("--scale-down-enabled") == "false") {
            add(m_flags.object.value_or(ObjectRef()).describe(), "has --scale-down-enabled=false");
        }
        if (!m_flags.fault.empty()) {
            add("Cluster Autoscaler", "is down: " + m_flags.fault);
        }
        if (labelValue(m_node.annotations, "cluster-autoscaler.kubernetes.io/scale-down-disabled") == "true") {
            add("Node " + m_node.name, "has cluster-autoscaler.kubernetes.io/scale-down-disabled: true");
        }
        if (m_group.min && m_group.size <= m_group.min) {
            add(capitalised(m_group.title()), fmt::format("is at its minimum of {}", counted(*m_group.min, "node")));
        }
        inspectUse();
        for (const Pod* pod : m_pods) {
            if (const std::string reason = evictionBar(*pod); !reason.empty()) {
                add("Pod " + pod->path(), reason);
            }
        }
        if (m_blockers.empty()) {
            inspectRoomElsewhere();
        }
    }

    void inspectUse() {
        const auto gpu = std::ranges::find_if(m_node.allocatable, [](const auto& each) {
            return resource::isAccelerator(each.first) && each.second.isPositive();
        });
        const bool hasGpus = gpu != m_node.allocatable.end();
        const double threshold = parseDecimal(m_flags.setting(hasGpus ? "--scale-down-gpu-utilization-threshold"
                                                                      : "--scale-down-utilization-threshold"))
                                     .value_or(defaultThreshold);
        Strings shares;
        for (const std::string& name : hasGpus ? Strings{gpu->first} : Strings{"cpu", "memory"}) {
            const double share =
                m_nodeInfo.requested[name].toDouble() / std::max(m_node.allocatable[name].toDouble(), 1e-3);
            if (share >= threshold) {
                shares.push_back(fmt::format("{:.0f}% of its {}", share * 100, name));
            }
        }
        if (!shares.empty()) {
            add("Node " + m_node.name,
                fmt::format("has {} requested; removal needs less than {:.0f}%", listed(shares), threshold * 100));
        }
    }

    std::string evictionBar(const Pod& pod) const {
        const std::string safe = labelValue(pod.annotations, "cluster-autoscaler.kubernetes.io/safe-to-evict");
        if (safe == "true" || safe == "false") {
            return safe == "true" ? "" : "has cluster-autoscaler.kubernetes.io/safe-to-evict: false";
        }
        if (!pod.controller) {
            return "has no controller to start it again";
        }
        if (pod.ns == "kube-system" && m_flags.setting("--skip-nodes-with-system-pods") != "false" &&
            budgetsOf(pod).empty()) {
            return "is in kube-system and has no disruption budget";
        }
        const Strings expendable =
            split(labelValue(pod.annotations, "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"), ",");
        Strings volumes = pod.localVolumes;
        std::erase_if(volumes, [&](const std::string& name) { return includes(expendable, name); });
        // GKE and AKS run the autoscaler with this check off.
        const bool checksStorage = m_flags.setting("--skip-nodes-with-local-storage") != "false" &&
                                   m_group.provider != Provider::Gke && m_group.provider != Provider::Aks;
        return volumes.empty() || !checksStorage ? "" : "keeps local data in volume " + listed(volumes);
    }

    void inspectRoomElsewhere() {
        for (const Pod* pod : m_pods) {
            // Rules about neighbours would count the pod's own presence, so they are left out.
            Pod moved = *pod;
            moved.requirements.antiAffinity.clear();
            moved.requirements.spread.clear();
            const Placement placement(m_model.index(), moved);
            if (std::ranges::all_of(m_model.index().nodeInfos(), [&](const NodeInfo& other) {
                    return &other == &m_nodeInfo || placement.judge(other).fit() == Fit::No;
                })) {
                add("Pod " + pod->path(), "fits no other node");
            }
        }
    }

    const ClusterModel& m_model;
    const GroupInfo& m_group;
    const NodeInfo& m_nodeInfo;
    const Node& m_node;
    const Controller& m_flags;
    std::vector<const Pod*> m_pods; ///< Those that would have to move.
    std::vector<Blocker> m_blockers;
};

} // namespace

ScaleDownStatus whyStillUp(const ClusterModel& model, const GroupInfo& group, const NodeInfo& nodeInfo) {
    const ClusterSnapshot& snapshot = model.snapshot();
    const auto isLeaving = [](const Taint& taint) {
        return taint.key == "ToBeDeletedByClusterAutoscaler" || taint.key.starts_with("karpenter.sh/disrupt");
    };
    if (!group.autoscaled) {
        const std::string& gap = group.scalingGap;
        return {gap.empty() ? fmt::format("No autoscaler is seen for {}, so nothing removes its nodes.", group.title())
                            : fmt::format("Whether an autoscaler manages it cannot be told: {}.", gap)};
    }
    ScaleDownStatus status{"", Inspector(model, group, nodeInfo).run()};
    const std::string gap = snapshot.source(Kind::Pod).isComplete() ? snapshot.source(Kind::DisruptionBudget).gap()
                                                                    : snapshot.source(Kind::Pod).gap();
    if (nodeInfo.node->deleting || std::ranges::any_of(nodeInfo.node->taints, isLeaving)) {
        status.summary = "It is being removed now.";
    } else if (!status.blockers.empty()) {
        status.summary = fmt::format(
            "{} the autoscaler from removing it.",
            status.blockers.size() == 1 ? "One thing keeps" : fmt::format("{} things keep", status.blockers.size()));
    } else if (group.provider == Provider::Karpenter) {
        status.summary =
            "Nothing blocks its removal. Karpenter keeps it until its pods fit on other nodes or on a cheaper one.";
    } else {
        status.summary =
            "Nothing blocks its removal. By default the autoscaler removes a node after 10 minutes like this.";
    }
    if (!gap.empty()) {
        status.summary += fmt::format(" There may be more: {}.", gap);
    }
    return status;
}

} // namespace headroom

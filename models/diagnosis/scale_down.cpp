#include "diagnosis/scale_down.h"

#include "platforms/platform.h"

namespace headroom {
namespace {

using Type = Blocker::Type;

constexpr double defaultThreshold = 0.5;

class ScaleDownInspector {
public:
    ScaleDownInspector(const ClusterModel& model, const GroupInfo& group, const NodeInfo& nodeInfo)
        : m_model(model),
          m_group(group),
          m_nodeInfo(nodeInfo),
          m_node(*nodeInfo.node),
          m_flags(model.autoscalers().clusterAutoscaler) {
        std::ranges::copy_if(nodeInfo.pods, std::back_inserter(m_pods),
                             [](const Pod* pod) { return !pod->isDaemon() && !pod->isStatic() && !pod->deleting; });
    }

    void run(ScaleDownStatus& status) {
        if (platformOf(m_group.provider).hasNodePools) {
            inspectForKarpenter();
        } else {
            inspectForAutoscaler();
        }
        for (const Pod* pod : m_pods) {
            for (const DisruptionBudget* budget : budgetsOf(*pod)) {
                if (budget->disruptionsAllowed < 1) {
                    add({Type::Budget, ObjectRef::to(Kind::DisruptionBudget, *budget), {pod->name}});
                }
            }
        }
        if (m_blockers.empty()) {
            status.relocation = relocateForRemoval(m_model, m_nodeInfo, m_pods);
            // Karpenter may start a cheaper node for them instead.
            if (!status.relocation->fitsExistingNodes() && !m_group.pool) {
                add({Type::NoRoomElsewhere, m_pods.size() == 1 ? ObjectRef::to(Kind::Pod, *m_pods[0]) : node()});
            }
        }
        status.blockers = std::move(m_blockers);
    }

private:
    void add(Blocker blocker) { m_blockers.push_back(std::move(blocker)); }
    ObjectRef node() const { return ObjectRef::to(Kind::Node, m_node); }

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
            add({Type::Annotation, node(), {annotation, "true"}});
        }
        if (const NodePool* pool = m_group.pool.get()) {
            if (pool->consolidateAfter == "Never") {
                add({Type::NeverConsolidates});
            }
            if (pool->disruptionPaused) {
                add({Type::DisruptionPaused});
            }
            if (pool->consolidationPolicy == "WhenEmpty" && !m_pods.empty()) {
                add({.type = Type::OnlyWhenEmpty, .count = std::ssize(m_pods)});
            }
        }
        for (const Pod* pod : m_nodeInfo.pods) {
            if (const std::string* value = findLabel(pod->annotations, annotation); value && *value != "false") {
                add({Type::Annotation, ObjectRef::to(Kind::Pod, *pod), {annotation, *value}});
            }
        }
    }

    void inspectForAutoscaler() {
        if (m_flags.setting("--scale-down-enabled") == "false") {
            add({Type::ScaleDownDisabled, m_flags.object});
        }
        if (!m_flags.fault.empty()) {
            add({Type::AutoscalerDown, std::nullopt, {m_flags.fault}});
        }
        constexpr auto disabled = "cluster-autoscaler.kubernetes.io/scale-down-disabled";
        if (labelValue(m_node.annotations, disabled) == "true") {
            add({Type::Annotation, node(), {disabled, "true"}});
        }
        if (m_group.min && m_group.size <= m_group.min) {
            add({.type = Type::AtMinimum, .count = *m_group.min});
        }
        inspectUse();
        std::ranges::for_each(m_pods, [this](const Pod* pod) { inspectEviction(*pod); });
    }

    void inspectUse() {
        const auto gpu = std::ranges::find_if(m_node.allocatable, [](const auto& each) {
            return resource::isAccelerator(each.first) && each.second.isPositive();
        });
        const bool hasGpus = gpu != m_node.allocatable.end();
        const double threshold = parseDecimal(m_flags.setting(hasGpus ? "--scale-down-gpu-utilization-threshold"
                                                                      : "--scale-down-utilization-threshold"))
                                     .value_or(defaultThreshold);
        std::map<std::string, double> shares;
        for (const std::string& name : hasGpus ? Strings{gpu->first} : Strings{"cpu", "memory"}) {
            const double share =
                m_nodeInfo.requested[name].toDouble() / std::max(m_node.allocatable[name].toDouble(), 1e-3);
            if (share >= threshold) {
                shares[name] = share;
            }
        }
        if (!shares.empty()) {
            add({.type = Type::Utilised, .object = node(), .shares = shares, .threshold = threshold});
        }
    }

    void inspectEviction(const Pod& pod) {
        constexpr auto annotation = "cluster-autoscaler.kubernetes.io/safe-to-evict";
        const std::string safe = labelValue(pod.annotations, annotation);
        if (safe == "true") {
            return;
        }
        const Strings expendable =
            split(labelValue(pod.annotations, "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"), ",");
        Strings volumes = pod.localVolumes;
        std::erase_if(volumes, [&](const std::string& name) { return includes(expendable, name); });
        const bool checksStorage = m_flags.setting("--skip-nodes-with-local-storage") != "false" &&
                                   platformOf(m_group.provider).checksLocalStorage;
        const ObjectRef ref = ObjectRef::to(Kind::Pod, pod);
        if (safe == "false") {
            add({Type::Annotation, ref, {annotation, safe}});
        } else if (!pod.controller) {
            add({Type::NoController, ref});
        } else if (pod.ns == "kube-system" && m_flags.setting("--skip-nodes-with-system-pods") != "false" &&
                   budgetsOf(pod).empty()) {
            add({Type::SystemPod, ref});
        } else if (!volumes.empty() && checksStorage) {
            add({Type::LocalStorage, ref, volumes});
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
    using State = ScaleDownStatus::State;
    if (!group.autoscaled) {
        return {.state = State::NoAutoscaler, .group = group.ref(), .unseen = group.scalingGap};
    }
    ScaleDownStatus status{.group = group.ref()};
    ScaleDownInspector(model, group, nodeInfo).run(status);
    status.unseen = snapshot.source(snapshot.source(Kind::Pod).isComplete() ? Kind::DisruptionBudget : Kind::Pod).gap();
    status.state = status.blockers.empty() ? State::Removable : State::Blocked;
    if (nodeInfo.node->deleting || std::ranges::any_of(nodeInfo.node->taints, isLeaving)) {
        status.state = State::Leaving;
    }
    return status;
}

} // namespace headroom

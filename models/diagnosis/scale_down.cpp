#include "diagnosis/scale_down.h"

#include "core/cron.h"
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
        std::ranges::copy_if(nodeInfo.pods, std::back_inserter(m_pods), [this](const Pod* pod) {
            return !pod->isDaemon() && !pod->isStatic() && !pod->deleting && !isExpendable(m_model, m_group, *pod);
        });
    }

    void run(ScaleDownStatus& status) {
        if (const std::string& fault = m_model.autoscalers().controllerOf(m_group).fault; !fault.empty()) {
            add({Type::AutoscalerDown, std::nullopt, {fault}});
        }
        const bool isKarpenters = platformOf(m_group.provider).hasNodePools;
        if (isKarpenters) {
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
            if (!status.relocation->fitsExistingNodes() && !isKarpenters) {
                add({Type::NoRoomElsewhere, m_pods.size() == 1 ? ObjectRef::to(Kind::Pod, *m_pods[0]) : node()});
            }
        }
        status.blockers = std::move(m_blockers);
    }

private:
    void add(Blocker blocker) { m_blockers.push_back(std::move(blocker)); }

    bool isPaused(const DisruptionPause& pause) const {
        const Time now = m_model.snapshot().now;
        return (pause.reasons.empty() || includes(pause.reasons, m_pods.empty() ? "Empty" : "Underutilized")) &&
               (pause.schedule.empty() || firedBetween(pause.schedule, now - pause.duration, now).value_or(true));
    }

    /// From version 1.33 it waits only so long for a pod of kube-system. A cloud's own has the cluster's version.
    bool hasOutlastedPatience(const Pod& pod) const {
        constexpr int firstVersion = 33;
        const Seconds patience = parseGoDuration(m_flags.setting("--blocking-system-pod-distruption-timeout"))
                                     .value_or(std::chrono::hours(1));
        return m_flags.minorVersion.value_or(m_node.minorVersion.value_or(firstVersion)) >= firstVersion &&
               m_model.snapshot().ageOf(pod) > patience;
    }

    double utilisationOf(const std::string& name) const {
        const bool skipsDaemons = m_flags.setting("--ignore-daemonsets-utilization") == "true";
        const bool skipsMirrors = m_flags.setting("--ignore-mirror-pods-utilization") == "true";
        Quantity requested;
        Quantity allocatable = m_node.allocatable[name];
        for (const Pod* pod : m_nodeInfo.pods) {
            if ((skipsDaemons && pod->isDaemon()) || (skipsMirrors && pod->isStatic())) {
                allocatable = allocatable - pod->requirements.requests[name];
            } else if (!isExpendable(m_model, m_group, *pod)) {
                requested = requested + pod->requirements.requests[name];
            }
        }
        return requested.toDouble() / std::max(allocatable.toDouble(), 1e-3);
    }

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
            if (std::ranges::any_of(pool->pauses, [this](const DisruptionPause& each) { return isPaused(each); })) {
                add({Type::DisruptionPaused});
            }
            if (pool->consolidationPolicy == "WhenEmpty" && !m_pods.empty()) {
                add({.type = Type::OnlyWhenEmpty, .count = std::ssize(m_pods)});
            }
        }
        for (const Pod* pod : m_nodeInfo.pods) {
            const std::string value = labelValue(pod->annotations, annotation);
            if (value == "true" || parseGoDuration(value) > m_model.snapshot().ageOf(*pod)) {
                add({Type::Annotation, ObjectRef::to(Kind::Pod, *pod), {annotation, value}});
            }
        }
    }

    void inspectForAutoscaler() {
        if (m_flags.setting("--scale-down-enabled") == "false") {
            add({Type::ScaleDownDisabled, m_flags.object});
        }
        constexpr auto disabled = "cluster-autoscaler.kubernetes.io/scale-down-disabled";
        if (labelValue(m_node.annotations, disabled) == "true") {
            add({Type::Annotation, node(), {disabled, "true"}});
        }
        inspectMinimum();
        inspectUse();
        std::ranges::for_each(m_pods, [this](const Pod* pod) { inspectEviction(*pod); });
    }

    /// The autoscaler holds each zone of a GKE pool to a minimum of its own.
    void inspectMinimum() {
        const std::string zone = m_node.zone();
        const auto unit = std::ranges::find(m_group.units, zone, &ScalingUnit::zone);
        if (m_group.min && m_group.size <= m_group.min) {
            add({.type = Type::AtMinimum, .count = *m_group.min});
        } else if (!zone.empty() && unit != m_group.units.end() && unit->min > 0 && unit->target <= unit->min) {
            add({.type = Type::AtMinimum, .names = {zone}, .count = unit->min.value_or(0)});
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
        std::map<std::string, double> shares;
        for (const std::string& name : hasGpus ? Strings{gpu->first} : Strings{"cpu", "memory"}) {
            const double share = utilisationOf(name);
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
        constexpr std::array replicated{"ReplicaSet", "ReplicationController", "Job", "StatefulSet"};
        const bool isSystem = pod.ns == "kube-system" && m_flags.setting("--skip-nodes-with-system-pods") != "false" &&
                              budgetsOf(pod).empty();
        // The autoscaler lets an old pod of kube-system go before it looks at its annotation or its volumes.
        const bool isLetGo = isSystem && hasOutlastedPatience(pod);
        if ((safe == "false" && !isLetGo) || safe == "on-completion") {
            add({Type::Annotation, ref, {annotation, safe}});
        } else if (!pod.controller) {
            add({Type::NoController, ref});
        } else if (!includes(replicated, pod.controller->kind) &&
                   m_flags.setting("--skip-nodes-with-custom-controller-pods") != "false") {
            add({Type::CustomController, ref, {pod.controller->kind}});
        } else if (isSystem && !isLetGo) {
            add({Type::SystemPod, ref});
        } else if (!volumes.empty() && checksStorage && !isLetGo) {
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
    if (!group.pool && platformOf(group.provider).hasNodePools) {
        // The NodePool says whether its nodes are ever removed.
        status.unseen = "its NodePool is not seen";
        status.state = status.blockers.empty() ? State::NoAutoscaler : State::Blocked;
    }
    if (nodeInfo.node->deleting || std::ranges::any_of(nodeInfo.node->taints, isLeaving)) {
        status.state = State::Leaving;
    }
    return status;
}

} // namespace headroom

#include "analysis/hub/components.h"

#include "core/enum_names.h"
#include "core/shell.h"
#include "diagnosis/findings/start.h"
#include "explain/snippets.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using Part = AilingComponent::Role;
using Symptom = AilingComponent::Symptom;

// A rollout leaves a pod unready for about so long.
constexpr std::chrono::minutes readyPatience{2};
constexpr std::chrono::minutes restartMemory{30};

std::optional<Part> roleOf(const Pod& pod, std::string_view workload) {
    const auto isCalled = [&](std::string_view name) {
        return contains(workload, name) || contains(labelValue(pod.labels, "app.kubernetes.io/name"), name);
    };
    if (isHub(pod)) {
        return Part::Hub;
    }
    if (isOfHubChart(pod, "proxy") || isOfHubChart(pod, "autohttps")) {
        return Part::Proxy;
    }
    for (const auto& [name, role] : {std::pair("user-scheduler", Part::Scheduler),
                                     {"dask-gateway", Part::Gateway},
                                     {"daskgateway", Part::Gateway},
                                     {"dask-kubernetes-operator", Part::Operator},
                                     {"dask-operator", Part::Operator},
                                     {"cluster-autoscaler", Part::Autoscaler},
                                     {"karpenter", Part::Autoscaler},
                                     {"device-plugin", Part::DevicePlugin}}) {
        if (isCalled(name)) {
            return role;
        }
    }
    return workload == "gpu-operator" ? std::optional(Part::Operator) : std::nullopt;
}

const ContainerStatus* lastToEnd(const Pod& pod) {
    const auto last = std::ranges::max_element(pod.statuses, {}, [](const ContainerStatus& each) {
        return std::tuple(each.waitingReason == "CrashLoopBackOff", each.restarts > 0, each.endedRunEnd);
    });
    return last == pod.statuses.end() ? nullptr : &*last;
}

std::optional<Symptom> symptomOf(const Pod& pod, const ClusterModel& model) {
    const Time now = model.snapshot().now;
    if (const auto fault = startFaultOf(pod, {})) {
        return fault->reason == "CrashLoopBackOff" ? Symptom::CrashLoop : Symptom::CannotStart;
    }
    if (pod.nodeName.empty()) {
        return model.snapshot().ageOf(pod) >= readyPatience ? std::optional(Symptom::Unplaced) : std::nullopt;
    }
    const ContainerStatus* last = lastToEnd(pod);
    if (last && last->restarts > 0 && last->endedRunEnd && now - *last->endedRunEnd < restartMemory &&
        last->exitCode != 0) {
        return Symptom::Restarted;
    }
    // The pods of a node that is not ready are that node's trouble, if they run on every node.
    const Node* node = findRecord(model.snapshot().nodes, pod.nodeName);
    const Condition* ready = pod.unmet("Ready");
    const bool isUnready = ready && now - ready->since.value_or(pod.created.value_or(Time())) >= readyPatience;
    return isUnready && pod.phase == Phase::Running && !(pod.isDaemon() && node && !node->isReady())
               ? std::optional(Symptom::NotReady)
               : std::nullopt;
}

std::string stateText(const AilingComponent& component, Time now) {
    if (component.symptom == Symptom::NoPod) {
        return fmt::format("Deployment {} has no available pod.", component.workload.name);
    }
    const Pod& pod = *component.pods[0];
    const std::string others =
        component.pods.size() > 1 ? fmt::format(" {} of its pods are failing.", component.pods.size()) : "";
    if (component.symptom == Symptom::CannotStart) {
        const StartFault fault = startFaultOf(pod, {}).value();
        return fmt::format("Pod {} has {}{}.{}", pod.name, fault.reason,
                           fault.message.empty() ? "" : ": " + excerpt(fault.message), others);
    }
    if (component.symptom == Symptom::Unplaced) {
        return fmt::format("Pod {} has waited for a node for {}. Pending says why.", pod.name,
                           formatDuration(now - pod.created.value_or(now)));
    }
    if (component.symptom == Symptom::NotReady) {
        const std::optional<Time> since = pod.condition("Ready")->since;
        return fmt::format("Pod {} runs, but has not been ready{}.{}", pod.name,
                           since ? " for " + formatDuration(now - *since) : "", others);
    }
    const ContainerStatus& last = *lastToEnd(pod);
    const std::string end = last.endReason == "OOMKilled"
                                ? "was killed for memory"
                                : fmt::format("exited with code {}", last.exitCode.value_or(0));
    return fmt::format(
        "Pod {} {} {}.{}{}", pod.name,
        component.symptom == Symptom::CrashLoop ? "is in CrashLoopBackOff after" : "has had",
        counted(last.restarts, "restart"),
        last.exitCode ? fmt::format(" Container {} last {}{}.", last.name, end,
                                    last.endedRunEnd ? ", " + formatDuration(now - *last.endedRunEnd) + " ago" : "")
                      : "",
        others);
}

} // namespace

std::vector<AilingComponent> findAilingComponents(const ClusterModel& model) {
    const ClusterSnapshot& snapshot = model.snapshot();
    std::map<std::pair<std::string, Owner>, AilingComponent> found;
    const auto isInDoubt = [](const Pod& pod) {
        return pod.unmet("Ready") || (pod.nodeName.empty() && !pod.isDaemon()) ||
               std::ranges::any_of(pod.statuses, [](const ContainerStatus& each) {
                   return each.restarts > 0 || !each.waitingReason.empty();
               });
    };
    for (const auto& pod : snapshot.pods) {
        const Holder& holder = pod->holder;
        if (pod->deleting || !isInDoubt(*pod) ||
            (holder.type != Holder::Type::Workload && holder.type != Holder::Type::Pod)) {
            continue;
        }
        const auto role = roleOf(*pod, holder.name);
        if (const auto symptom = role ? symptomOf(*pod, model) : std::nullopt) {
            const Owner workload{holder.detail.empty() ? "Pod" : holder.detail, holder.name};
            AilingComponent& component =
                found.try_emplace({pod->ns, workload}, AilingComponent{*role, *symptom, pod->ns, workload})
                    .first->second;
            component.pods.insert(*symptom < component.symptom ? component.pods.begin() : component.pods.end(),
                                  pod.get());
            component.symptom = std::min(component.symptom, *symptom);
        }
    }
    for (const auto& deployment : snapshot.deployments) {
        const Owner workload{"Deployment", deployment->name};
        if (const auto known = found.find({deployment->ns, workload}); known != found.end()) {
            known->second.hasWorkingPod =
                deployment->available > 0 && (deployment->replicas > std::ssize(known->second.pods) ||
                                              known->second.pods[0]->phase == Phase::Pending);
            continue;
        }
        if (deployment->available != 0 || deployment->replicas == 0 || snapshot.ageOf(*deployment) < readyPatience ||
            deployment->pod.holder.type == Holder::Type::DaskCluster) {
            continue;
        }
        const Condition* unmet = deployment->unmet("Available");
        const auto role = roleOf(deployment->pod, deployment->name);
        const auto isOwn = [&](const auto& pod) {
            return pod->ns == deployment->ns && pod->holder.name == deployment->name;
        };
        if (role && (unmet ? snapshot.now - unmet->since.value_or(Time()) >= readyPatience
                           : std::ranges::none_of(snapshot.pods, isOwn))) {
            found.emplace(std::pair(deployment->ns, workload),
                          AilingComponent{*role, Symptom::NoPod, deployment->ns, workload});
        }
    }
    const auto all = found | std::views::values;
    return {all.begin(), all.end()};
}

Alert alertOf(const AilingComponent& component, const ClusterModel& model) {
    constexpr auto names = enumNames<Part>("The hub", "The hub's proxy", "The hub's scheduler", "Dask Gateway",
                                           "An operator", "The autoscaler", "The device plugin");
    constexpr auto stakes = enumNames<Part>(
        "Nobody can log in or start a server while it is down.", "Nobody can reach a server while it is down.",
        "No server gets a node while it is down.", "No cluster can be made or scaled while it is down.",
        "What it manages does not change while it is down.", "No node is added while it is down.",
        "No new pod gets a device on a node where it is down.");
    constexpr auto symptoms =
        enumNames<Symptom>("is crashing", "cannot start", "has no node", "is not ready", "has crashed", "is not ready");
    const ClusterSnapshot& snapshot = model.snapshot();
    const bool isDown = component.symptom != Symptom::Restarted && !component.hasWorkingPod;
    Alert alert{fmt::format("component {}/{}", component.ns, component.workload.name),
                isDown ? Severity::Critical : Severity::Warning,
                fmt::format("{} {}: {} {}", names.of(component.role), symptoms.of(component.symptom),
                            component.workload.kind, component.workload.name),
                stateText(component, snapshot.now) + (isDown ? " " + std::string(stakes.of(component.role)) : ""),
                component.role >= Part::Operator ? "" : component.ns,
                {AlertSubject::Kind::Autoscaler}};
    Strings command{"kubectl", "-n", component.ns, "describe", "deployment", component.workload.name};
    if (!component.pods.empty()) {
        const Pod& pod = *component.pods[0];
        const GroupInfo* group = model.groupOf(pod.nodeName);
        alert.subject = {pod.nodeName.empty() ? AlertSubject::Kind::PendingPods : AlertSubject::Kind::Node,
                         pod.nodeName, group ? group->name : ""};
        command = {"kubectl", "-n", pod.ns, "describe", "pod", pod.name};
        if (component.symptom == Symptom::CrashLoop || component.symptom == Symptom::Restarted) {
            command = {"kubectl", "-n", pod.ns, "logs", pod.name, "-c", lastToEnd(pod)->name, "--previous"};
        }
    }
    if (!snapshot.isDump) {
        command.insert(command.begin() + 1, "--context=" + snapshot.context);
    }
    alert.snippet = shellCommand(command);
    return alert;
}

std::vector<Alert> findStubbornPlaceholders(const ClusterSnapshot& snapshot) {
    struct Priorities {
        std::vector<int> ofPlaceholders;
        std::optional<int> ofUsers; ///< The lowest. One that never preempts counts as below all.
        std::optional<int> ofHub;
    };
    std::map<std::string_view, Priorities> byNamespace;
    for (const auto& pod : snapshot.pods) {
        const PodRequirements& own = pod->requirements;
        if (pod->holder.type == Holder::Type::Placeholder && !pod->nodeName.empty() && !pod->deleting) {
            byNamespace[pod->ns].ofPlaceholders.push_back(own.priority);
        } else if (pod->userPod == UserPod::Server) {
            std::optional<int>& lowest = byNamespace[pod->ns].ofUsers;
            lowest =
                std::min(lowest.value_or(own.priority), own.preempts ? own.priority : std::numeric_limits<int>::min());
        } else if (pod->name.starts_with("hub-") && isHub(*pod)) {
            // The chart gives its hub and its users one priority.
            byNamespace[pod->ns].ofHub = own.priority;
        }
    }
    std::vector<Alert> alerts;
    for (const auto& [ns, found] : byNamespace) {
        const std::optional<int> users = found.ofUsers ? found.ofUsers : found.ofHub;
        const auto count = std::ranges::count_if(found.ofPlaceholders, [&](int own) { return users && own >= *users; });
        if (count > 0) {
            alerts.push_back({fmt::format("placeholders {}", ns),
                              Severity::Warning,
                              fmt::format("{} cannot yield to users", counted(count, "placeholder")),
                              "A server can preempt only a pod of a lower priority, so these take room from users "
                              "instead of keeping it for "
                              "them. Turn on pod priorities in the hub's values.",
                              std::string(ns),
                              {AlertSubject::Kind::User},
                              std::nullopt,
                              snippet::yaml({{"scheduling", {{"podPriority", {{"enabled", true}}}}}})});
        }
    }
    return alerts;
}

} // namespace headroom

#include "analysis/alerts.h"

#include "analysis/hub/warm_ups.h"
#include "analysis/states.h"
#include "explain/explain.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using Items = std::vector<Alert>;
using About = AlertSubject::Kind;

void addPendingPods(Items& items, const Analysis& analysis) {
    for (const PendingPods& pending : analysis.pendingPods) {
        const Diagnosis& diagnosis = pending.diagnosis;
        if (!pending.isPlaceholder() && diagnosis.cause() != Cause::Starting) {
            const std::string pods = pending.pods.size() > 1 ? fmt::format(", {} pods", pending.pods.size()) : "";
            items.push_back({pending.id,
                             severityOf(diagnosis.outlook),
                             fmt::format("{}: {}{}",
                                         diagnosis.cause() == Cause::Unknown ? "Pending, cause unknown"
                                                                             : causeTitle(diagnosis.cause()),
                                         pending.who(), pods),
                             explain(diagnosis).summary,
                             pending.ns,
                             {About::PendingPods, pending.id}});
        } else if (!pending.isPlaceholder() && diagnosis.outlook != Outlook::Waiting) {
            items.push_back({pending.id,
                             severityOf(diagnosis.outlook),
                             "Cannot start: " + pending.who(),
                             explain(diagnosis).summary,
                             pending.ns,
                             {About::PendingPods, pending.id}});
        }
    }
}

void addGroups(Items& items, const Analysis& analysis) {
    const Autoscalers& autoscalers = analysis.model.autoscalers();
    for (const auto& [name, controller] :
         {std::pair("The Cluster Autoscaler", &autoscalers.clusterAutoscaler), {"Karpenter", &autoscalers.karpenter}}) {
        if (!controller->fault.empty() && !controller->isRetired) {
            items.push_back({name,
                             Severity::Critical,
                             fmt::format("{} is adding no nodes", name),
                             capitalised(controller->fault) + ".",
                             "",
                             {About::Autoscaler}});
        }
    }
    for (const GroupSummary& summary : analysis.groups) {
        const GroupInfo& group = *summary.group;
        const bool isOwnFault =
            summary.state.severity == Severity::Critical && autoscalers.controllerOf(group).fault.empty();
        if (isOwnFault) {
            items.push_back({"group " + group.name,
                             Severity::Critical,
                             fmt::format("{} is {}", capitalised(group.title()), lowered(summary.state.word)),
                             summary.state.detail + ".",
                             "",
                             {About::Group, group.name}});
        }
        Strings unready;
        for (const auto& node : group.nodes) {
            if (node->unmet("Ready") && analysis.snapshot().ageOf(*node) > std::chrono::minutes(3)) {
                unready.push_back(node->name);
            }
        }
        if (!unready.empty()) {
            items.push_back({"nodes " + group.name,
                             Severity::Warning,
                             fmt::format("{} of {} not ready", counted(std::ssize(unready), "node"), group.title()),
                             listed(unready) + ".",
                             "",
                             {About::Group, group.name}});
        }
    }
}

void addGpus(Items& items, const Analysis& analysis) {
    for (const GpuPool& pool : analysis.gpus) {
        if (const State state = stateOf(pool); state.severity == Severity::Critical) {
            items.push_back({idOf(pool),
                             Severity::Warning,
                             fmt::format("GPUs {}: group {}", lowered(state.word), pool.group),
                             state.detail + ".",
                             "",
                             {About::GpuPool, idOf(pool)}});
        }
    }
}

/// A hub's spawn that a quota refuses leaves neither a pod nor an event, so a full quota is the only sign of it.
void addQuotas(Items& items, const Analysis& analysis) {
    for (const auto& quota : analysis.snapshot().quotas) {
        Strings full;
        for (const auto& [name, limit] : quota->hard) {
            const bool limitsPods = name.ends_with("pods") || name.ends_with("cpu") || name.ends_with("memory") ||
                                    resource::isAccelerator(after(name, "requests."));
            if (limitsPods && limit.isPositive() && quota->used[name] >= limit) {
                full.push_back(fmt::format("{} of {}", resource::exact(name, limit), name));
            }
        }
        const auto refused = std::ranges::find_if(analysis.pendingPods, [&](const PendingPods& each) {
            return each.diagnosis.cause() == Cause::Quota && each.ns == quota->ns;
        });
        if (!full.empty() && refused == analysis.pendingPods.end()) {
            items.push_back(
                {"quota " + quota->path(),
                 Severity::Warning,
                 fmt::format("ResourceQuota {} is used up", quota->path()),
                 fmt::format("All {} are taken, so new pods there may be refused without a trace.", listed(full)),
                 quota->ns,
                 {About::Quota, quota->path()}});
        }
    }
}

} // namespace

std::vector<Alert> findAlerts(const Analysis& analysis, const std::vector<AilingComponent>& ailing) {
    Items items;
    const Autoscalers& autoscalers = analysis.model.autoscalers();
    for (const AilingComponent& component : ailing) {
        // An autoscaler that is down has an alert of its own.
        const Controller& own =
            contains(component.workload.name, "karpenter") ? autoscalers.karpenter : autoscalers.clusterAutoscaler;
        if (component.role != AilingComponent::Role::Autoscaler || own.fault.empty()) {
            items.push_back(alertOf(component, analysis.model));
        }
    }
    std::ranges::move(findStubbornPlaceholders(analysis.snapshot()), std::back_inserter(items));
    addPendingPods(items, analysis);
    addGroups(items, analysis);
    addGpus(items, analysis);
    addQuotas(items, analysis);
    std::ranges::move(findWarmUps(analysis.snapshot()), std::back_inserter(items));
    std::ranges::stable_sort(items, {}, &Alert::severity);
    return items;
}

} // namespace headroom

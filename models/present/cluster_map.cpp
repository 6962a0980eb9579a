#include "present/cluster_map.h"

#include "core/enum_names.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

ClusterMap::Tenant tenantOf(const Pod& pod) {
    if (pod.isDaemon() || pod.isStatic()) {
        return ClusterMap::Tenant::System;
    }
    switch (pod.holder.type) {
    case Holder::Type::HubUser: return ClusterMap::Tenant::Users;
    case Holder::Type::DaskCluster: return ClusterMap::Tenant::Dask;
    case Holder::Type::Placeholder: return ClusterMap::Tenant::Placeholders;
    default: return ClusterMap::Tenant::Workloads;
    }
}

ClusterMap::Node nodeOnMap(const NodeSummary& summary) {
    ClusterMap::Node node{summary.nodeInfo->node->name, summary.state};
    const Allocation& allocation = summary.allocation;
    if (!allocation.requested) {
        return node;
    }
    Strings names = allocation.accelerators();
    names.insert(names.begin(), {std::string(resource::memory), std::string(resource::cpu)});
    const auto shareOf = [&](const Resources& amounts, const std::string& name) {
        return allocation.allocatable[name].isPositive()
                   ? amounts[name].toDouble() / allocation.allocatable[name].toDouble()
                   : 0;
    };
    node.resource =
        std::ranges::max(names, {}, [&](const std::string& name) { return shareOf(*allocation.requested, name); });
    for (const Pod* pod : summary.nodeInfo->pods) {
        node.shares.at(static_cast<std::size_t>(tenantOf(*pod))) += shareOf(pod->requirements.requests, node.resource);
    }
    return node;
}

std::string captionOnMap(const GroupInfo& group, const State& state) {
    const std::string size = group.max ? fmt::format("{} of {}", figureOf(group.size), *group.max)
                                       : counted(std::ssize(group.nodes), "node");
    const std::string type = state.severity <= Severity::Warning ? state.word : instanceText(group);
    return type.empty() || type == unknownFigure ? size : size + " · " + type;
}

void addWaiting(ClusterMap::Group& group, const PendingPods& pending) {
    const Cause cause = pending.diagnosis.cause();
    auto known = std::ranges::find(group.waiting, cause, &ClusterMap::Waiting::cause);
    if (known == group.waiting.end()) {
        known = group.waiting.insert(known, {pending.id, cause, severityOf(pending.diagnosis.outlook)});
    }
    known->pods += std::max<std::int64_t>(std::ssize(pending.pods), 1);
    known->holders.push_back(pending.who());
}

} // namespace

std::string_view tenantTitle(ClusterMap::Tenant tenant) {
    return enumNames<ClusterMap::Tenant>("System", "Hub users", "Dask", "Workloads", "Placeholders").of(tenant);
}

ClusterMap mapOf(const Analysis& analysis, const std::string& ns) {
    ClusterMap map;
    for (const GroupSummary& summary : analysis.groups) {
        const GroupInfo& info = *summary.group;
        ClusterMap::Group group{info.name, captionOnMap(info, summary.state), summary.state};
        std::ranges::transform(summary.nodes, std::back_inserter(group.nodes), nodeOnMap);
        group.spare = std::max(info.max.value_or(0) - info.size.value_or(0), 0);
        map.groups.push_back(std::move(group));
    }
    map.groups.emplace_back();
    for (const PendingPods& pending : analysis.pendingPods) {
        if (!pending.isPlaceholder() && (ns.empty() || pending.ns == ns)) {
            addWaiting(*std::ranges::find(map.groups.begin(), map.groups.end() - 1, pending.diagnosis.meantFor,
                                          &ClusterMap::Group::name),
                       pending);
        }
    }
    if (map.groups.back().waiting.empty()) {
        map.groups.pop_back();
    }
    std::ranges::stable_partition(
        map.groups, [](const ClusterMap::Group& each) { return !each.nodes.empty() || !each.waiting.empty(); });
    return map;
}

} // namespace headroom

#include "analysis/analysis.h"

#include "analysis/alerts.h"
#include "analysis/states.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void add(Allocation& total, const Allocation& part) {
    total.allocatable += part.allocatable;
    total.system += part.system;
    if (total.requested && part.requested) {
        *total.requested += *part.requested;
    }
}

Strings gapsOf(const ClusterSnapshot& snapshot) {
    std::map<std::pair<SourceState, std::string>, Strings> alike;
    Strings gaps = snapshot.skippedFiles;
    for (const auto& [kind, source] : snapshot.sources) {
        if (!source.unreadable.empty()) {
            gaps.push_back(capitalised(source.gap()) + ".");
        } else if (source.state == SourceState::Stale ||
                   (!source.isComplete() && source.state != SourceState::Loading)) {
            alike[{source.state, source.state == SourceState::Live ? source.onlyNamespace : ""}].push_back(
                source.resource);
        }
    }
    for (const Kind kind : {Kind::Node, Kind::Pod}) {
        if (const Source& source = snapshot.source(kind);
            source.state == SourceState::Stale && source.error && source.error->stage == Stage::Forbidden) {
            gaps.push_back(fmt::format("This account may list {} but not watch them.", source.resource));
        }
    }
    for (const auto& [key, resources] : alike) {
        const std::string names = listed(resources, 6);
        gaps.push_back(key.first == SourceState::Stale ? fmt::format("No longer kept current: {}.", names)
                                                       : capitalised(Source{names, key.first, key.second}.gap()) + ".");
    }
    Strings omitted;
    for (const auto& [kind, noun] :
         {std::pair(Kind::Node, "nodes"), {Kind::Pod, "pods"}, {Kind::StatusMap, "autoscaler status"}}) {
        if (snapshot.source(kind).state == SourceState::Omitted &&
            (kind != Kind::StatusMap || snapshot.nodePools.empty())) {
            omitted.emplace_back(noun);
        }
    }
    if (!omitted.empty()) {
        gaps.push_back(fmt::format("The dump has no {}, which counts as the cluster having none.", listed(omitted)));
    }
    return gaps;
}

Strings namespacesOf(const ClusterSnapshot& snapshot) {
    std::set<std::string> names;
    std::ranges::for_each(snapshot.namespaces, [&](const auto& each) { names.insert(each->name); });
    // Pods are in the order of their namespaces, so only the first of each needs a look.
    const auto nsOf = [](const auto& pod) { return std::string_view(pod->ns); };
    for (auto pod = snapshot.pods.begin(); pod != snapshot.pods.end();
         pod = std::ranges::upper_bound(pod, snapshot.pods.end(), nsOf(*pod), {}, nsOf)) {
        names.emplace(nsOf(*pod));
    }
    return {names.begin(), names.end()};
}

} // namespace

Severity severityOf(Outlook outlook) {
    switch (outlook) {
    case Outlook::Never: return Severity::Critical;
    case Outlook::Blocked: return Severity::Warning;
    case Outlook::Waiting: return Severity::Progress;
    case Outlook::Unknown: break;
    }
    return Severity::Unknown;
}

Strings Allocation::accelerators() const {
    Strings names;
    for (const auto& [name, amount] : allocatable) {
        if (resource::isAccelerator(name) && amount.isPositive()) {
            names.push_back(name);
        }
    }
    return names;
}

std::string idOf(const GpuPool& pool) {
    return fmt::format("{}|{}|{}|{}", pool.group, pool.resource, gpuKindName(pool.kind), pool.model);
}

Analysis::Analysis(std::shared_ptr<const ClusterSnapshot> source, GroupHints hints)
    : model(std::move(source), std::move(hints)) {
    const bool seesPods = snapshot().source(Kind::Pod).isComplete();
    const Allocation nothing{{}, {}, seesPods ? std::optional(Resources()) : std::nullopt};
    if (snapshot().source(Kind::Node).isKnown()) {
        total = nothing;
    }
    std::vector<const NodeGroup*> plainGroups;
    for (const auto& group : model.groups()) {
        GroupSummary summary{group.get(),
                             total && std::ssize(group->nodes) >= group->size.value_or(0) ? std::optional(nothing)
                                                                                          : std::nullopt,
                             stateOf(*group, model)};
        for (const NodeInfo* nodeInfo : group->nodeInfos) {
            const Allocation allocation{nodeInfo->node->allocatable, nodeInfo->system,
                                        seesPods ? std::optional(nodeInfo->requested) : std::nullopt};
            summary.nodes.push_back({nodeInfo, allocation, stateOf(*nodeInfo->node)});
            if (summary.allocation && total) {
                add(*summary.allocation, allocation);
                add(*total, allocation);
            }
        }
        groups.push_back(std::move(summary));
        plainGroups.push_back(group.get());
    }
    gpus = gpuInventory(model.index(), plainGroups);
    for (const GpuPool& pool : gpus) {
        State& state =
            std::ranges::find(groups, pool.group, [](const GroupSummary& each) { return each.group->name; })->state;
        if (const State fault = stateOf(pool);
            fault.severity == Severity::Critical && state.severity >= Severity::Good) {
            state = {Severity::Warning, "GPU fault", fault.detail};
        }
    }
    pendingPods = findPendingPods(model);
    dask = findDaskClusters(snapshot());
    gaps = gapsOf(snapshot());
    namespaces = namespacesOf(snapshot());
    alerts = findAlerts(*this);
}

} // namespace headroom

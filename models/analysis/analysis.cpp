#include "analysis/analysis.h"

#include "analysis/alerts.h"
#include "analysis/hub/components.h"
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

/// A group whose new pods cannot get their GPUs is not healthy, whatever its autoscaler says.
void markGpuFaults(Analysis& analysis, const std::vector<AilingComponent>& ailing) {
    const auto mark = [&](std::string_view name, State fault) {
        const auto group =
            std::ranges::find(analysis.groups, name, [](const GroupSummary& each) { return each.group->name; });
        if (group != analysis.groups.end() && group->state.severity >= Severity::Good) {
            group->state = std::move(fault);
        }
    };
    for (const GpuPool& pool : analysis.gpus) {
        if (const State state = stateOf(pool); state.severity == Severity::Critical) {
            mark(pool.group, {Severity::Warning, "GPU fault", state.detail});
        }
    }
    for (const PendingPods& pending : analysis.pendingPods) {
        const Cause cause = pending.diagnosis.cause();
        if (includes(std::array{Cause::GpuPluginBlocked, Cause::GpuPluginMissing, Cause::GpuDriverMissing}, cause) &&
            pending.diagnosis.outlook < Outlook::Unknown) {
            const GroupInfo* group = analysis.model.group(pending.diagnosis.meantFor);
            if (group && std::ranges::count(analysis.gpus, group->name, &GpuPool::group) > 0) {
                mark(group->name, {Severity::Warning, "GPU fault", std::string(causeTitle(cause))});
            }
        }
    }
    for (const AilingComponent& component : ailing) {
        if (component.role == AilingComponent::Role::DevicePlugin &&
            component.symptom != AilingComponent::Symptom::Restarted) {
            for (const Pod* pod : component.pods) {
                const GroupInfo* group = analysis.model.groupOf(pod->nodeName);
                if (group && analysis.model.hasGpus(*analysis.model.index().nodeInfo(pod->nodeName))) {
                    mark(group->name,
                         {Severity::Warning, "GPU fault", "Its device plugin is failing on node " + pod->nodeName});
                }
            }
        }
    }
    for (const GpuPool& pool : analysis.gpus) {
        if (const State state = stateOf(pool); state.severity == Severity::Progress) {
            mark(pool.group, {Severity::Progress, "GPUs starting", state.detail});
        }
    }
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
    pendingPods = findPendingPods(model);
    const std::vector<AilingComponent> ailing = findAilingComponents(model);
    markGpuFaults(*this, ailing);
    dask = findDaskClusters(snapshot());
    gaps = gapsOf(snapshot());
    namespaces = namespacesOf(snapshot());
    alerts = findAlerts(*this, ailing);
}

} // namespace headroom

#include "dask/layout.h"

#include "formats/json.h"

namespace headroom {
namespace {

constexpr auto clusterLabel = "dask.org/cluster-name";
constexpr auto componentLabel = "dask.org/component";
constexpr auto groupLabel = "dask.org/workergroup-name";

std::string_view withoutSuffix(std::string_view name) {
    return name.substr(0, name.rfind('-'));
}

bool servesBetter(const std::shared_ptr<const Pod>& a, const std::shared_ptr<const Pod>& b) {
    return std::pair(a->deleting, a->phase != Phase::Running) < std::pair(b->deleting, b->phase != Phase::Running);
}

void addPod(DaskLayout& layout, const std::shared_ptr<const Pod>& pod) {
    const std::string role = labelValue(pod->labels, layout.gateway ? "app.kubernetes.io/component" : componentLabel);
    if (role.ends_with("scheduler") && (!layout.scheduler || servesBetter(pod, layout.scheduler))) {
        layout.scheduler = pod;
    }
    if (!role.ends_with("worker")) {
        return;
    }
    const std::string name = deploymentNameOf(*pod).value_or(pod->name);
    auto unit = std::ranges::lower_bound(layout.units, name, {}, &WorkerUnit::name);
    if (unit == layout.units.end() || unit->name != name) {
        unit = layout.units.insert(unit, {name, labelValue(pod->labels, groupLabel)});
    }
    unit->pods.insert(std::ranges::upper_bound(unit->pods, pod, servesBetter), pod);
}

void addGroup(DaskLayout& layout, const std::shared_ptr<const WorkerGroup>& group) {
    layout.groups.insert(group->name == layout.defaultGroup() ? layout.groups.begin() : layout.groups.end(), group);
    // The operator copies a group's annotations to new workers, so only the group's own one counts.
    if (const std::string* intent = findLabel(group->annotations, retirementAnnotation)) {
        layout.unfinished = Intent::decode(*intent);
    }
}

const WorkerUnit* unitOf(const DaskLayout& layout, const ConnectedWorker& worker,
                         const std::multimap<std::string_view, const WorkerUnit*>& byAddress) {
    if (const WorkerUnit* named = layout.unit(worker.name)) {
        return named;
    }
    // Several processes in one pod are NAME-0, NAME-1.
    const std::string_view stem = withoutSuffix(worker.name);
    if (stem != worker.name && parseCount(worker.name.substr(stem.size() + 1)) && layout.unit(stem)) {
        return layout.unit(stem);
    }
    return byAddress.count(worker.host) == 1 ? byAddress.find(worker.host)->second : nullptr;
}

} // namespace

bool WorkerUnit::hasStarted() const {
    // A pod is Pending until all its containers have started, and the worker's may be among the first.
    return std::ranges::any_of(pods, [](const auto& each) {
        return each->phase != Phase::Pending || std::ranges::any_of(each->statuses, [&](const ContainerStatus& status) {
                   const auto container = std::ranges::find(each->containers, status.name, &Container::name);
                   return status.running &&
                          (container == each->containers.end() || container->role == ContainerRole::Main);
               });
    });
}

std::string Intent::encode() const {
    return printJson({{"format", 1}, {"workers", workers}, {"minimum", orNull(min)}, {"maximum", orNull(max)}});
}

Intent Intent::decode(std::string_view annotation) {
    const Json json = jsonOrNull(annotation);
    return {stringsOf(at(json, "workers")), integerOf(at(json, "minimum")), integerOf(at(json, "maximum"))};
}

const WorkerUnit* DaskLayout::unit(std::string_view name) const {
    const auto found = std::ranges::lower_bound(units, name, {}, &WorkerUnit::name);
    return found != units.end() && found->name == name ? &*found : nullptr;
}

int DaskLayout::deploymentsIn(std::string_view group) const {
    return static_cast<int>(std::ranges::count_if(
        units, [&](const WorkerUnit& each) { return each.deployment && each.workerGroup == group; }));
}

std::optional<std::string> deploymentNameOf(const Pod& pod) {
    if (!pod.controller || pod.controller->kind != "ReplicaSet") {
        return std::nullopt;
    }
    return std::string(withoutSuffix(pod.controller->name));
}

std::vector<DaskLayout> findDaskClusters(const ClusterSnapshot& snapshot) {
    std::map<std::pair<std::string, std::string>, DaskLayout> layouts;
    for (const auto& cluster : snapshot.gatewayClusters) {
        if (cluster->phase != "Stopped" && cluster->phase != "Failed") {
            layouts[{cluster->ns, cluster->name}] = {.gateway = cluster};
        }
    }
    for (const auto& cluster : snapshot.operatorClusters) {
        layouts[{cluster->ns, cluster->name}] = {.operated = cluster};
    }
    if (layouts.empty()) {
        return {};
    }
    const auto find = [&](const Object& member, const std::string* cluster) {
        const auto found = cluster ? layouts.find({member.ns, *cluster}) : layouts.end();
        return found == layouts.end() ? nullptr : &found->second;
    };
    for (const auto& group : snapshot.workerGroups) {
        if (DaskLayout* layout = find(*group, &group->cluster)) {
            addGroup(*layout, group);
        }
    }
    for (const auto& autoscaler : snapshot.daskAutoscalers) {
        if (DaskLayout* layout = find(*autoscaler, &autoscaler->cluster)) {
            layout->autoscaler = autoscaler;
        }
    }
    for (const auto& deployment : snapshot.deployments) {
        DaskLayout* layout = find(*deployment, findLabel(deployment->labels, clusterLabel));
        if (layout && labelValue(deployment->labels, componentLabel) == "worker") {
            layout->units.push_back({deployment->name, labelValue(deployment->labels, groupLabel), deployment});
        }
    }
    for (const auto& pod : snapshot.pods) {
        const std::string* cluster = findLabel(pod->labels, clusterLabel);
        if (DaskLayout* layout = find(*pod, cluster ? cluster : findLabel(pod->labels, "gateway.dask.org/cluster"))) {
            addPod(*layout, pod);
        }
    }
    std::vector<DaskLayout> all;
    all.reserve(layouts.size());
    for (auto& [key, layout] : layouts) {
        all.push_back(std::move(layout));
    }
    return all;
}

Roster::Roster(const DaskLayout& layout, const ConnectedWorkers& workers) {
    std::multimap<std::string_view, const WorkerUnit*> byAddress;
    for (const WorkerUnit& unit : layout.units) {
        for (const auto& pod : unit.pods) {
            if (!pod->address.empty()) {
                byAddress.emplace(pod->address, &unit);
            }
        }
    }
    for (const ConnectedWorker& worker : workers) {
        const WorkerUnit* unit = unitOf(layout, worker, byAddress);
        (unit ? byUnit[unit->name] : strays).push_back(&worker);
    }
}

std::vector<const ConnectedWorker*> Roster::of(const std::string& unit) const {
    const auto found = byUnit.find(unit);
    return found == byUnit.end() ? std::vector<const ConnectedWorker*>() : found->second;
}

bool Roster::isInDoubt(const WorkerUnit& unit) const {
    return unit.hasStarted() && std::ranges::any_of(strays, [&](const ConnectedWorker* stray) {
               return !byUnit.contains(unit.name) || stray->host == unit.pod()->address;
           });
}

} // namespace headroom

#include "groups/autoscalers.h"

#include "groups/autoscaler_status.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// The status is rewritten every 10 s, but one pass over a large cluster can take minutes.
constexpr std::chrono::minutes longestLoop{5};

bool runs(const Pod& pod, std::string_view program) {
    return std::ranges::any_of(pod.containers, [&](const Container& each) {
        return contains(each.image, program) || each.name.ends_with(program);
    });
}

/// Where it is known to run, a Deployment at 0 is a leftover, and one without an available pod is only restarting.
Controller findController(const ClusterSnapshot& snapshot, std::string_view program, bool isKnownToRun) {
    Controller controller;
    for (const auto& deployment : snapshot.deployments) {
        const bool isItsOwn = runs(deployment->pod, program) || deployment->name.ends_with(program);
        if (!isItsOwn || (isKnownToRun && deployment->replicas == 0)) {
            continue;
        }
        const ObjectRef object = ObjectRef::to(Kind::Deployment, *deployment);
        controller = {object, deployment->pod.settings};
        controller.isScaledToZero = deployment->replicas == 0;
        for (const Container& container : deployment->pod.containers) {
            if (contains(container.image, program)) {
                controller.minorVersion = parseCount(before(after(container.image, ":v1."), "."));
            }
        }
        if (deployment->replicas > 0 && deployment->available != 0) {
            return controller;
        }
        if (!isKnownToRun) {
            controller.fault =
                object.describe() + (deployment->replicas == 0 ? " is scaled to 0" : " has no available pod");
        }
    }
    if (!controller.object) {
        const auto pod = std::ranges::find_if(
            snapshot.pods, [&](const auto& each) { return !each->settings.empty() && runs(*each, program); });
        if (pod != snapshot.pods.end()) {
            controller = {ObjectRef::to(Kind::Pod, **pod), (*pod)->settings};
        }
    }
    return controller;
}

std::vector<ScalingUnit> unitsFromFlags(const Settings& settings) {
    std::vector<ScalingUnit> units;
    for (auto [flag, end] = settings.equal_range("--nodes"); flag != end; ++flag) {
        const std::string_view rest = after(flag->second, ":");
        units.push_back(
            {std::string(after(rest, ":")), "", parseCount(before(flag->second, ":")), parseCount(before(rest, ":"))});
    }
    return units;
}

struct Report {
    const StatusMap* map = nullptr;
    AutoscalerStatus status;
};

/// Newest first.
std::vector<Report> readReports(const ClusterSnapshot& snapshot, std::string& gap) {
    std::vector<Report> reports;
    for (const auto& map : snapshot.statusMaps) {
        if (auto status = parseAutoscalerStatus(map->status)) {
            const auto annotated =
                parseTime(labelValue(map->annotations, "cluster-autoscaler.kubernetes.io/last-updated"));
            status->time = annotated ? annotated : status->time;
            reports.push_back({map.get(), std::move(*status)});
        } else {
            gap = fmt::format("ConfigMap {} is in neither of the autoscaler's status formats", map->path());
        }
    }
    std::ranges::stable_sort(reports, std::greater(), [](const Report& report) { return report.status.time; });
    return reports;
}

Autoscalers readAutoscalers(const ClusterSnapshot& snapshot) {
    Autoscalers found{.karpenter = findController(snapshot, "karpenter", false)};
    const Source& source = snapshot.source(Kind::StatusMap);
    const std::vector<Report> reports = readReports(snapshot, found.statusGap);
    const std::optional<Time> written = reports.empty() ? std::nullopt : reports.front().status.time;
    found.clusterAutoscaler =
        findController(snapshot, "cluster-autoscaler", written && snapshot.now - *written <= longestLoop);
    if (reports.empty()) {
        found.statusGap = found.statusGap.empty() ? source.gap() : found.statusGap;
        found.units = unitsFromFlags(found.clusterAutoscaler.settings);
        return found;
    }

    const auto& [map, newest] = reports.front();
    for (const Report& report : reports) {
        // Several autoscalers can share a cluster; a status that one left behind long ago does not count.
        if (newest.time.value_or(Time()) - report.status.time.value_or(Time()) <= longestLoop) {
            std::ranges::copy_if(report.status.units, std::back_inserter(found.units), [&](const ScalingUnit& unit) {
                return std::ranges::find(found.units, unit.name, &ScalingUnit::name) == found.units.end();
            });
        }
    }
    found.hasStatus = true;
    Controller& controller = found.clusterAutoscaler;
    const Seconds silence = snapshot.now - newest.time.value_or(snapshot.now);
    found.isStatusFresh = silence <= longestLoop;
    if (!controller.object) {
        controller.object = ObjectRef::to(Kind::StatusMap, *map);
    }
    if (controller.fault.empty() && silence > longestLoop && source.state == SourceState::Live) {
        controller.fault = fmt::format("it last wrote ConfigMap {} {} ago", map->path(), formatDuration(silence));
    } else if (controller.fault.empty() && !newest.trouble.empty()) {
        controller.fault = fmt::format("ConfigMap {} says \"{}\"", map->path(), newest.trouble);
    }
    return found;
}

} // namespace

std::string Controller::setting(std::string_view name) const {
    const auto [first, end] = settings.equal_range(name);
    return first == end ? "" : std::prev(end)->second;
}

int Controller::priorityCutoff() const {
    constexpr int standard = -10;
    return parseCount(setting("--expendable-pods-priority-cutoff")).value_or(standard);
}

const Controller& Autoscalers::controllerOf(const NodeGroup& group) const {
    static const Controller hidden;
    if (!platformOf(group.provider).hasNodePools) {
        return clusterAutoscaler;
    }
    // EKS Auto Mode has a Karpenter of its own, out of sight, and only the NodePool tells whose a group is.
    return !group.pool || group.pool->nodeClass.kind == "NodeClass" ? hidden : karpenter;
}

Autoscalers findAutoscalers(const ClusterSnapshot& snapshot) {
    Autoscalers found = readAutoscalers(snapshot);
    Controller& autoscaler = found.clusterAutoscaler;
    const bool hasPools =
        !snapshot.nodePools.empty() ||
        (!snapshot.provesAbsence(Kind::NodePool) && std::ranges::any_of(snapshot.nodes, [](const auto& node) {
            return findLabel(node->labels, label::nodePool) != nullptr;
        }));
    // Karpenter's migration guide leaves the Cluster Autoscaler at 0 replicas.
    if (autoscaler.isScaledToZero && hasPools && found.karpenter.fault.empty()) {
        found = {.karpenter = found.karpenter};
    }
    found.karpenter.isRetired =
        found.karpenter.isScaledToZero &&
        ((found.isStatusFresh && autoscaler.fault.empty()) ||
         std::ranges::any_of(snapshot.nodePools, [](const auto& each) { return each->nodeClass.kind == "NodeClass"; }));
    if (found.hasStatus && found.units.empty() && autoscaler.fault.empty() && !hasPools &&
        snapshot.machineDeployments.empty() && autoscaler.object->kind != Kind::StatusMap) {
        autoscaler.fault = "it runs, but its status lists no node group";
        autoscaler.findsNoGroups = true;
    }
    found.provisioners = findProvisioners(snapshot, found.units);
    return found;
}

} // namespace headroom

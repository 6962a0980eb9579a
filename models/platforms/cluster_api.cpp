#include "platforms/rows.h"

namespace headroom {
namespace {

/// OpenShift names a Machine after its MachineSet.
std::string openShiftSetOf(const std::string& machine, const NamingClues& clues) {
    const std::string set = machine.substr(0, machine.rfind('-'));
    const bool isListed = std::ranges::count(clues.units, "MachineSet/" + set, &ScalingUnit::name) > 0;
    return isListed ? std::string(after(set, "/")) : "";
}

Labels capacityAnnotations(const Labels& labels, const Resources& resources) {
    const std::string prefix = "capacity.cluster-autoscaler.kubernetes.io/";
    Labels annotations;
    if (!labels.empty()) {
        annotations[prefix + "labels"] = join(describeLabels(labels), ",");
    }
    for (const auto& [name, amount] : resources) {
        if (name == resource::disk) {
            annotations[prefix + "ephemeral-disk"] = amount.asBytes();
        } else if (resource::isAccelerator(name)) {
            annotations.insert({{prefix + "gpu-type", name}, {prefix + "gpu-count", amount.asCount()}});
        }
    }
    return annotations;
}

std::string machineGroupOf(const Node& node, const NamingClues& clues) {
    if (const std::string* machine = findLabel(node.annotations, "machine.openshift.io/machine")) {
        return openShiftSetOf(*machine, clues);
    }
    std::string owner = labelValue(node.annotations, "cluster.x-k8s.io/owner-name");
    if (owner.empty() || labelValue(node.annotations, "cluster.x-k8s.io/owner-kind") != "MachineSet") {
        return owner;
    }
    const auto set = std::ranges::find(clues.snapshot.machineSets, owner, &MachineGroup::name);
    if (set != clues.snapshot.machineSets.end()) {
        return (*set)->controller.value_or(Owner{"", owner}).name;
    }
    // The objects live in a management cluster. A MachineDeployment names its sets with a suffix.
    const std::string deployment = owner.substr(0, owner.rfind('-'));
    const bool scaledAlone =
        std::ranges::any_of(clues.units, [&](const ScalingUnit& unit) { return unit.name.ends_with("/" + owner); });
    return scaledAlone ? owner : deployment;
}

} // namespace

Platform clusterApiPlatform() {
    return {.id = Provider::ClusterApi,
            .groupOfNode = machineGroupOf,
            .unitPattern = "^Machine(?:Deployment|Set|Pool)/[^/]+/(.+)$",
            .spotLabels = {{"cluster.x-k8s.io/interruptible", ""}, {"machine.openshift.io/interruptible-instance", ""}},
            .minAnnotation = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size",
            .maxAnnotation = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size",
            .templateTags = capacityAnnotations};
}

} // namespace headroom

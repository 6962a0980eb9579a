#include "groups/declared/readers.h"

namespace headroom::declared {
namespace {

Strings instanceTypesOf(const Json& settings) {
    for (const Json* list : {&at(settings, "instanceTypes"), &at(settings, "instancesDistribution", "instanceTypes")}) {
        if (!itemsOf(*list).empty()) {
            return stringsOf(*list);
        }
    }
    const std::string type = textOf(at(settings, "instanceType"));
    if (!type.empty() && type != "mixed") {
        return {type};
    }
    // AWS resolves a selector, and a launch template hides the type.
    return settings.contains("instanceSelector") || settings.contains("launchTemplate") ? Strings()
                                                                                        : Strings{"m5.large"};
}

GroupTemplate groupOf(const Json& settings, Provider provider, const Json& cluster) {
    GroupTemplate group{textOf(at(settings, "name")), provider};
    if (group.name.empty()) {
        throw BadSetting("a node group has no name", "odeGroups");
    }
    const auto desired = countOf(settings, "desiredCapacity");
    group.min = countOf(settings, "minSize").value_or(desired.value_or(2));
    group.max = countOf(settings, "maxSize").value_or(desired.value_or(*group.min));
    group.maxPods = countOf(settings, "maxPodsPerNode");
    group.instanceTypes = instanceTypesOf(settings);
    group.zones = stringsOf(at(settings.contains("availabilityZones") ? settings : cluster, "availabilityZones"));
    group.taints = taintsOf(at(settings, "taints"));
    group.labels = labelsOf(at(settings, "labels"));
    // The autoscaler asks EKS for a managed group's labels.
    if (provider == Provider::Eksctl && !isTrue(at(settings, "propagateASGTags"))) {
        const Labels tags = labelsOf(at(settings, "tags"));
        group.untaggedLabels = group.labels;
        std::erase_if(group.untaggedLabels, [&](const auto& each) {
            return tags.contains("k8s.io/cluster-autoscaler/node-template/label/" + each.first) ||
                   includes(std::array{label::instanceType, label::arch, label::os, label::zone}, each.first);
        });
    }
    group.labels["alpha.eksctl.io/nodegroup-name"] = group.name;
    group.labels["alpha.eksctl.io/cluster-name"] = textOf(at(cluster, "metadata", "name"));
    markSpot(group, isTrue(at(settings, "spot")) ||
                        integerOf(at(settings, "instancesDistribution", "onDemandPercentageAboveBaseCapacity")) == 0);
    const std::string family = lowered(textOf(at(settings, "amiFamily")));
    group.gpuSetup.managedPlugin = family == "bottlerocket";
    if (family.empty() || family.starts_with("amazonlinux")) {
        // eksctl installs NVIDIA's plugin along with a group that has GPUs, and has it tolerate the group's taints.
        Tolerations& tolerations = group.gpuSetup.plannedPlugin.emplace();
        std::ranges::transform(group.taints, std::back_inserter(tolerations), Toleration::of);
    }
    if (family.starts_with("windows")) {
        group.labels[label::os] = "windows";
    }
    return group;
}

} // namespace

GroupTemplates eksctlGroups(const Json& document) {
    GroupTemplates groups;
    for (const Json& settings : itemsOf(at(document, "nodeGroups"))) {
        groups.push_back(groupOf(settings, Provider::Eksctl, document));
    }
    for (const Json& settings : itemsOf(at(document, "managedNodeGroups"))) {
        groups.push_back(groupOf(settings, Provider::Eks, document));
    }
    return groups;
}

} // namespace headroom::declared

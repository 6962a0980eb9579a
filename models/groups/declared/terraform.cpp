#include "groups/declared/readers.h"

#include <fmt/format.h>

namespace headroom::declared {
namespace {

/// A resource's values, and which of them the plan leaves open until it is applied.
struct Resource {
    const Json& values;
    const Json& unknown;

    std::string text(std::string_view key) const { return textOf(at(values, key)); }
    Resource block(std::string_view key) const { return {firstOf(at(values, key)), firstOf(at(unknown, key))}; }
    bool isOpen(std::string_view key) const { return contains(printJson(at(unknown, key)), "true"); }
};

void takeLabelsAndTaints(GroupTemplate& group, const Resource& resource, std::string_view labelsKey,
                         std::string_view taintsKey) {
    group.labels = labelsOf(at(resource.values, labelsKey));
    group.labelsUnknown = resource.isOpen(labelsKey);
    group.taintsUnknown = resource.isOpen(taintsKey);
    Json settled = Json::array();
    std::ranges::copy_if(itemsOf(at(resource.values, taintsKey)), std::back_inserter(settled), [&](const Json& taint) {
        return !group.taintsUnknown || taint.is_string() ||
               (taint.contains("key") && taint.contains("value") && taint.contains("effect"));
    });
    group.taints = taintsOf(settled);
}

GroupTemplate aksPool(const Resource& pool) {
    GroupTemplate group{pool.text("name"), Provider::Aks};
    const bool scales =
        isTrue(at(pool.values, "auto_scaling_enabled")) || isTrue(at(pool.values, "enable_auto_scaling"));
    group.instanceTypes = {pool.text("vm_size")};
    group.min = countOf(pool.values, scales ? "min_count" : "node_count");
    group.max = countOf(pool.values, scales ? "max_count" : "node_count");
    group.maxPods = countOf(pool.values, "max_pods");
    takeLabelsAndTaints(group, pool, "node_labels", "node_taints");
    group.labels["agentpool"] = group.name;
    if (pool.text("os_type") == "Windows") {
        group.labels[label::os] = "windows";
    }
    if (isTrue(at(pool.values, "only_critical_addons_enabled"))) {
        appendUnique(group.taints, {"CriticalAddonsOnly", "true", Effect::NoSchedule});
    }
    if (pool.text("gpu_driver") == "None") {
        group.gpuSetup = {"its pool sets gpu_driver = \"None\", so AKS installs no driver", "gpu_driver = \"Install\""};
    }
    markSpot(group, pool.text("priority") == "Spot");
    return group;
}

void takeGkeGpus(GroupTemplate& group, const Resource& accelerator) {
    const int count = countOf(accelerator.values, "count").value_or(0);
    if (count == 0) {
        return;
    }
    attachGkeGpus(group, accelerator.text("type"), count);
    std::int64_t units =
        std::max(countOf(accelerator.block("gpu_sharing_config").values, "max_shared_clients_per_gpu").value_or(1), 1);
    if (const std::string partition = accelerator.text("gpu_partition_size"); !partition.empty()) {
        // A GPU has seven compute slices, and a partition named 2g.10gb takes two.
        units *= 7 / std::clamp<std::int64_t>(parseInteger(before(partition, "g")).value_or(7), 1, 7);
        group.labels["cloud.google.com/gke-gpu-partition-size"] = partition;
    }
    if (units > 1) {
        group.gpuResources.set(resource::nvidiaGpu, Quantity::fromUnits(units * count));
    }
}

GroupTemplate gkePool(const Resource& pool) {
    GroupTemplate group{pool.text("name"), Provider::Gke};
    const Resource node = pool.block("node_config");
    const Json& scaling = pool.block("autoscaling").values;
    group.instanceTypes = {node.text("machine_type")};
    group.maxPods = countOf(pool.values, "max_pods_per_node");
    group.zones = stringsOf(at(pool.values, "node_locations"));
    if (const std::string location = pool.text("location");
        group.zones.empty() && std::ranges::count(location, '-') == 2) {
        group.zones = {location};
    }
    if (countOf(scaling, "total_max_node_count").value_or(0) > 0) {
        group.min = countOf(scaling, "total_min_node_count").value_or(0);
        group.max = countOf(scaling, "total_max_node_count");
    } else {
        group.min = overZones(scaling.is_object() ? countOf(scaling, "min_node_count").value_or(0)
                                                  : countOf(pool.values, "node_count"),
                              group.zones);
        group.max = overZones(
            scaling.is_object() ? countOf(scaling, "max_node_count") : countOf(pool.values, "node_count"), group.zones);
    }
    takeLabelsAndTaints(group, node, "labels", "taint");
    for (const Taint& taint : taintsOf(at(node.values, "effective_taints"))) {
        appendUnique(group.taints, taint);
    }
    group.spot = false;
    for (const std::string kind : {"spot", "preemptible"}) {
        if (isTrue(at(node.values, kind))) {
            group.spot = true;
            group.labels["cloud.google.com/gke-" + kind] = "true";
        }
    }
    takeGkeGpus(group, node.block("guest_accelerator"));
    return group;
}

GroupTemplate eksGroup(const Resource& pool) {
    GroupTemplate group{pool.text("node_group_name"), Provider::Eks};
    const Json& scaling = pool.block("scaling_config").values;
    group.instanceTypes = stringsOf(at(pool.values, "instance_types"));
    group.min = countOf(scaling, "min_size");
    group.max = countOf(scaling, "max_size");
    takeLabelsAndTaints(group, pool, "labels", "taint");
    markSpot(group, pool.text("capacity_type") == "SPOT");
    const std::string image = pool.text("ami_type");
    if (!image.empty() && image != "CUSTOM" && !contains(image, "GPU") && !contains(image, "NVIDIA")) {
        group.gpuSetup = {fmt::format("its ami_type is {}, which has no NVIDIA driver", image),
                          "ami_type = \"AL2023_x86_64_NVIDIA\""};
    }
    group.gpuSetup.managedPlugin = image.starts_with("BOTTLEROCKET");
    return group;
}

void addGroups(GroupTemplates& groups, const std::string& type, const Resource& resource) {
    if (type == "azurerm_kubernetes_cluster_node_pool") {
        groups.push_back(aksPool(resource));
    } else if (type == "azurerm_kubernetes_cluster" && resource.block("default_node_pool").values.is_object()) {
        groups.push_back(aksPool(resource.block("default_node_pool")));
    } else if (type == "google_container_node_pool") {
        groups.push_back(gkePool(resource));
    } else if (type == "aws_eks_node_group") {
        groups.push_back(eksGroup(resource));
    }
}

} // namespace

GroupTemplates terraformGroups(const Json& document) {
    Json unknownByAddress = Json::object();
    for (const Json& change : itemsOf(at(document, "resource_changes"))) {
        unknownByAddress[textOf(at(change, "address"))] = at(change, "change", "after_unknown");
    }
    GroupTemplates groups;
    std::vector<const Json*> modules{
        &at(document, document.contains("planned_values") ? "planned_values" : "values", "root_module")};
    for (std::size_t next = 0; next < modules.size(); ++next) {
        const Json& module = *modules[next];
        for (const Json& resource : itemsOf(at(module, "resources"))) {
            const std::string address = textOf(at(resource, "address"));
            if (at(resource, "mode") != "data") {
                addGroups(groups, textOf(at(resource, "type")),
                          {at(resource, "values"), at(unknownByAddress, address)});
            }
            if (!groups.empty() && groups.back().name.empty()) {
                // The name is made when the plan is applied.
                groups.back().name = address;
            }
        }
        for (const Json& child : itemsOf(at(module, "child_modules"))) {
            modules.push_back(&child);
        }
    }
    return groups;
}

} // namespace headroom::declared

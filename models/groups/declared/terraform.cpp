#include "groups/declared/readers.h"

#include <fmt/format.h>

namespace headroom::declared {
namespace {

/// A resource's values, and which of them the plan leaves open until it is applied.
struct Resource {
    const Json& values;
    const Json& unknown;

    std::string text(std::string_view key) const { return textOf(at(values, key)); }
    /// A printed plan leaves out what does not change.
    bool isHidden(std::string_view key) const { return unknown.contains(hiddenMark) && !values.contains(key); }
    bool isOpen(std::string_view key) const {
        return unknown == true || isHidden(key) || contains(printJson(at(unknown, key)), "true");
    }

    Resource block(std::string_view key) const {
        static const Json allHidden{{hiddenMark, true}};
        if (isHidden(key)) {
            return {at(values, key), allHidden};
        }
        return {firstOf(at(values, key)), at(unknown, key) == true ? at(unknown, key) : firstOf(at(unknown, key))};
    }
};

void takeLabelsAndTaints(GroupTemplate& group, const Resource& resource, std::string_view labelsKey,
                         std::string_view taintsKey) {
    for (const auto& [key, value] : entriesOf(at(resource.values, labelsKey))) {
        if (!value.is_null()) {
            group.labels[key] = textOf(value);
        }
    }
    group.labelsUnknown = resource.isOpen(labelsKey);
    // Where taints are blocks, more of them may be among those that are hidden.
    group.taintsUnknown = resource.isOpen(taintsKey) || (taintsKey == "taint" && resource.unknown.contains(hiddenMark));
    Json settled = Json::array();
    std::ranges::copy_if(itemsOf(at(resource.values, taintsKey)), std::back_inserter(settled), [&](const Json& taint) {
        return !group.taintsUnknown || taint.is_string() ||
               (taint.contains("key") && taint.contains("value") && taint.contains("effect"));
    });
    group.taints = taintsOf(settled);
}

GroupTemplate aksPool(const Resource& pool) {
    GroupTemplate group{pool.text("name"), Provider::Aks};
    const bool scales = isTrue(at(pool.values, "auto_scaling_enabled")) ||
                        isTrue(at(pool.values, "enable_auto_scaling")) ||
                        (pool.isHidden("auto_scaling_enabled") && pool.isHidden("enable_auto_scaling"));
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
    if (!pool.isHidden("priority")) {
        markSpot(group, pool.text("priority") == "Spot");
    }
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
    // Only an N1 machine gets its GPUs by a setting of their own.
    if (!node.isHidden("guest_accelerator") || !node.text("machine_type").starts_with("n1-")) {
        group.instanceTypes = {node.text("machine_type")};
    }
    group.maxPods = countOf(pool.values, "max_pods_per_node");
    group.zones = stringsOf(at(pool.values, "node_locations"));
    if (const std::string location = pool.text("location");
        group.zones.empty() && std::ranges::count(location, '-') == 2) {
        group.zones = {location};
    }
    if (countOf(scaling, "total_max_node_count").value_or(0) > 0) {
        group.min = countOf(scaling, "total_min_node_count").value_or(0);
        group.max = countOf(scaling, "total_max_node_count");
    } else if (!pool.block("autoscaling").unknown.contains(hiddenMark)) {
        group.min = overZones(scaling.is_object() ? countOf(scaling, "min_node_count").value_or(0)
                                                  : countOf(pool.values, "node_count"),
                              group.zones);
        group.max = overZones(
            scaling.is_object() ? countOf(scaling, "max_node_count") : countOf(pool.values, "node_count"), group.zones);
    }
    takeLabelsAndTaints(group, node, "labels", "taint");
    for (const Taint& taint :
         node.isOpen("effective_taints") ? Taints() : taintsOf(at(node.values, "effective_taints"))) {
        appendUnique(group.taints, taint);
    }
    group.spot = node.isHidden("spot") ? std::nullopt : std::optional(false);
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
    if (group.name.empty()) {
        group.name = after(pool.text("id"), ":");
    }
    const Json& scaling = pool.block("scaling_config").values;
    group.instanceTypes = stringsOf(at(pool.values, "instance_types"));
    group.min = countOf(scaling, "min_size");
    group.max = countOf(scaling, "max_size");
    takeLabelsAndTaints(group, pool, "labels", "taint");
    if (!pool.isHidden("capacity_type")) {
        markSpot(group, pool.text("capacity_type") == "SPOT");
    }
    const std::string image = pool.text("ami_type");
    if (!image.empty() && image != "CUSTOM" && !contains(image, "GPU") && !contains(image, "NVIDIA")) {
        group.gpuSetup = {fmt::format("its ami_type is {}, which has no NVIDIA driver", image),
                          "ami_type = \"AL2023_x86_64_NVIDIA\""};
    }
    group.gpuSetup.managedPlugin = image.starts_with("BOTTLEROCKET");
    return group;
}

/// The pools that a cluster's own resource describes: those that it lists, or else the one that GKE adds.
GroupTemplates gkeClusterPools(const Resource& cluster) {
    Json pools = itemsOf(at(cluster.values, "node_pool"));
    Json unknown = itemsOf(at(cluster.unknown, "node_pool"));
    if (isTrue(at(cluster.values, "enable_autopilot"))) {
        return {};
    }
    if (pools.size() == 1 && !pools[0].contains("name") &&
        cluster.block("node_pool").block("node_config").isOpen("machine_type")) {
        // Older versions print the outline of a block that nobody wrote.
        pools.clear();
    }
    if (pools.empty() && !isTrue(at(cluster.values, "remove_default_node_pool")) &&
        !cluster.isHidden("remove_default_node_pool")) {
        pools.push_back({{"name", "default-pool"},
                         {"node_count", at(cluster.values, "initial_node_count")},
                         {"max_pods_per_node", at(cluster.values, "default_max_pods_per_node")},
                         {"node_config", at(cluster.values, "node_config")}});
        unknown = Json::array({cluster.unknown});
    }
    Strings zones = stringsOf(at(cluster.values, "node_locations"));
    if (std::ranges::count(cluster.text("location"), '-') == 2) {
        appendUnique(zones, cluster.text("location"));
    }
    GroupTemplates groups;
    for (Json& pool : pools) {
        if (pool.is_object() && at(pool, "node_locations").empty()) {
            pool["node_locations"] = zones;
        }
        groups.push_back(gkePool({pool, unknown[groups.size()]}));
    }
    return groups;
}

class Pools {
public:
    void add(const std::string& address, const std::string& type, const Resource& resource) {
        if (type == "azurerm_kubernetes_cluster_node_pool") {
            m_groups.push_back(aksPool(resource));
        } else if (type == "azurerm_kubernetes_cluster" && resource.block("default_node_pool").values.is_object()) {
            m_groups.push_back(aksPool(resource.block("default_node_pool")));
        } else if (type == "google_container_node_pool") {
            m_groups.push_back(gkePool(resource));
        } else if (type == "google_container_cluster") {
            std::ranges::move(gkeClusterPools(resource), std::back_inserter(m_inClusters));
        } else if (type == "aws_eks_node_group") {
            m_groups.push_back(eksGroup(resource));
        }
        for (GroupTemplates* groups : {&m_groups, &m_inClusters}) {
            for (GroupTemplate& group : *groups) {
                // The name is made when the plan is applied.
                group.name = group.name.empty() ? address : group.name;
            }
        }
    }

    /// In a state, a cluster also lists the pools that have a resource of their own.
    GroupTemplates all() const {
        GroupTemplates groups;
        std::ranges::copy_if(m_inClusters, std::back_inserter(groups), [&](const GroupTemplate& each) {
            return std::ranges::count(m_groups, each.name, &GroupTemplate::name) == 0;
        });
        groups.insert(groups.end(), m_groups.begin(), m_groups.end());
        return groups;
    }

private:
    GroupTemplates m_groups;
    GroupTemplates m_inClusters;
};

} // namespace

GroupTemplates terraformGroups(const Json& document) {
    Json unknownByAddress = Json::object();
    for (const Json& change : itemsOf(at(document, "resource_changes"))) {
        unknownByAddress[textOf(at(change, "address"))] = at(change, "change", "after_unknown");
    }
    Pools pools;
    std::vector<const Json*> modules{
        &at(document, document.contains("planned_values") ? "planned_values" : "values", "root_module")};
    for (std::size_t next = 0; next < modules.size(); ++next) {
        const Json& module = *modules[next];
        for (const Json& resource : itemsOf(at(module, "resources"))) {
            const std::string address = textOf(at(resource, "address"));
            if (at(resource, "mode") != "data") {
                pools.add(address, textOf(at(resource, "type")),
                          {at(resource, "values"), at(unknownByAddress, address)});
            }
        }
        for (const Json& child : itemsOf(at(module, "child_modules"))) {
            modules.push_back(&child);
        }
    }
    return pools.all();
}

GroupTemplates terraformGroups(const PrintedPlan& plan) {
    Pools pools;
    bool makesCluster = false;
    for (const PrintedResource& resource : plan.resources) {
        pools.add(resource.address, resource.type, {resource.values, resource.unknown});
        makesCluster = makesCluster ||
                       (resource.isNew &&
                        includes(Strings{"azurerm_kubernetes_cluster", "google_container_cluster", "aws_eks_cluster"},
                                 resource.type));
    }
    GroupTemplates groups = pools.all();
    std::ranges::for_each(groups, [&](GroupTemplate& each) { each.mayHaveSiblings = !makesCluster; });
    return groups;
}

} // namespace headroom::declared

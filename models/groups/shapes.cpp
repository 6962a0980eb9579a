#include "groups/shapes.h"

#include "groups/allocatable.h"
#include "platforms/gpu_hardware.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void openZones(NodeGroup& group) {
    for (NodeShape& shape : group.shapes) {
        std::erase_if(shape.node.labels, [](const auto& each) { return label::canonical(each.first) == label::zone; });
        shape.node.labels[label::hostname] = freshHostname;
    }
    if (group.zones.empty()) {
        return;
    }
    group.open.choices[label::zone] = {{label::zone, Operator::In, group.zones}};
}

bool offersGpus(const Node& node) {
    return std::ranges::any_of(node.allocatable, [](const auto& each) {
        return resource::isAccelerator(each.first) && each.second.isPositive();
    });
}

/// Higher is a better picture of a healthy node; among equals, the newest shows the current configuration.
auto meritOf(const Node& node) {
    return std::tuple(!node.allocatable.empty(), offersGpus(node), node.isReady(), node.isAvailable(), node.created);
}

NodeShape copyOf(const Node& node, const Taints& taints) {
    NodeShape shape{
        .node = {{.name = node.name, .labels = node.labels}, taints, false, node.capacity, node.allocatable},
        .observed = true};
    shape.gpu = gpuHardwareOf(node);
    for (const auto& [name, amount] : node.capacity) {
        // A device that has failed on this node would not have failed on a fresh one.
        if (resource::isExtended(name)) {
            shape.node.allocatable.set(name, amount);
        }
    }
    return shape;
}

void addTypeLabels(Labels& labels, const InstanceType& type, const std::optional<GpuHardware>& gpu) {
    labels.emplace(label::instanceType, type.name);
    if (!type.arch.empty()) {
        labels.emplace(label::arch, type.arch);
    }
    if (type.cloud == Cloud::Azure && gpu && gpu->vendor == "nvidia") {
        labels.emplace("kubernetes.azure.com/accelerator", "nvidia");
        labels.emplace("accelerator", "nvidia");
    }
}

NodeShape predict(const GroupTemplate& source, const std::string& typeName) {
    NodeShape shape{.node = {{.labels = source.labels}, source.taints}, .accuracy = Accuracy::Unknown};
    shape.taintsKnown = !source.taintsUnknown;
    shape.node.labels.emplace(label::os, "linux");
    auto type = findInstanceType(typeName);
    if (!type) {
        if (!typeName.empty()) {
            shape.node.labels.emplace(label::instanceType, typeName);
        }
        shape.gap = typeName.empty()
                        ? fmt::format("{} does not name the instance type of group {}", source.source, source.name)
                        : fmt::format("instance type {} is not in Headroom's catalogue", typeName);
        return shape;
    }
    type->gpu = source.gpu ? source.gpu : type->gpu;
    NodeSize size = estimateNodeSize(*type, source.maxPods);
    for (const auto& [name, amount] : source.gpuResources) {
        size.capacity.set(name, amount);
        size.allocatable.set(name, amount);
    }
    shape.node.capacity = std::move(size.capacity);
    shape.node.allocatable = std::move(size.allocatable);
    addTypeLabels(shape.node.labels, *type, type->gpu);
    shape.accuracy = Accuracy::Estimate;
    shape.margin = estimateMargin(*type, source.provider);
    shape.gpu = type->gpu;
    shape.unknownResources = unpredictableResources(*type);
    shape.unknownResources.emplace(resource::disk);
    return shape;
}

/// A new node loses its startup taints. The autoscaler leaves out of its template only those that it has been told of.
void dropStartupTaints(NodeGroup& group) {
    for (const Taint& taint : group.taints) {
        if (taint.isTransient() && !group.isStartupTaint(taint) &&
            !contains(taint.key, ".cluster-autoscaler.kubernetes.io/")) {
            group.templateFaults.startupTaints.push_back(taint);
        }
    }
    std::erase_if(group.taints, [&](const Taint& taint) { return group.isPassing(taint); });
    std::ranges::for_each(group.shapes, [&](NodeShape& shape) { shape.node.taints = group.taints; });
}

/// A file names the labels that its author chose. The platform adds others.
OpenLabels openLabelsOfFile(const NodeGroup& group, const GroupTemplate& source) {
    OpenLabels open{
        {}, {"topology.", "node.kubernetes.io/", "kubernetes.io/", "feature.node.kubernetes.io/"}, allPoolLabels()};
    const Strings& prefixes = platformOf(source.provider).labelPrefixes;
    open.unknownPrefixes.insert(open.unknownPrefixes.end(), prefixes.begin(), prefixes.end());
    if (std::ranges::any_of(group.shapes,
                            [](const NodeShape& shape) { return shape.gpu || shape.accuracy == Accuracy::Unknown; })) {
        // Software on a GPU node adds these after it has joined.
        open.unknownPrefixes.insert(open.unknownPrefixes.end(), {"nvidia.com/", "amd.com/"});
    } else {
        open.absent.insert(open.absent.end(), {"cloud.google.com/gke-accelerator", "kubernetes.azure.com/accelerator",
                                               "feature.node.kubernetes.io/pci-10de.present"});
    }
    if (source.labelsUnknown) {
        open.unknownPrefixes.emplace_back("");
    }
    if (!group.zones.empty()) {
        open.absent.emplace_back(label::zone);
    }
    return open;
}

} // namespace

void shapeFromNodes(NodeGroup& group, const ClusterIndex& index) {
    std::map<std::string, const Node*> samples;
    for (const auto& node : group.nodes) {
        const Node*& best = samples[node->instanceType()];
        best = !best || meritOf(*node) > meritOf(*best) ? node.get() : best;
    }
    const Records<Pod>& pods = index.snapshot().pods;
    Strings names;
    for (const auto& [type, node] : samples) {
        const NodeInfo& nodeInfo = *index.nodeInfo(node->name);
        NodeShape& shape = group.shapes.emplace_back(copyOf(*node, group.taints));
        for (const Pod* pod : nodeInfo.pods) {
            if ((pod->isDaemon() || pod->isStatic()) && !pod->deleting) {
                shape.residents.push_back(shareRecord(pods, pod->name, pod->ns));
            }
        }
        names.push_back(node->name);
    }
    group.origin = Origin::Live;
    group.originDetail = "copied from node " + listed(names, 2);
    openZones(group);
}

void shapeFromTemplate(NodeGroup& group, const GroupTemplate& source, Time now) {
    group.origin = source.origin;
    group.instanceTypes = source.instanceTypes;
    group.labels = source.labels;
    group.taints = source.taints;
    group.spot = source.spot;
    for (const std::string& zone : source.zones) {
        appendUnique(group.zones, zone);
    }
    if (source.origin == Origin::Remembered) {
        const Node node{
            {.name = source.source, .labels = source.labels}, {}, false, source.capacity, source.allocatable};
        group.shapes = {copyOf(node, source.taints)};
        group.originDetail = fmt::format("remembered from node {}, seen {} ago", source.source,
                                         formatDuration(now - source.seen.value_or(now)));
    } else {
        for (const std::string& type : source.instanceTypes.empty() ? Strings{""} : source.instanceTypes) {
            NodeShape& shape = group.shapes.emplace_back(predict(source, type));
            shape.node.labels.insert(group.selector.begin(), group.selector.end());
        }
        group.open = openLabelsOfFile(group, source);
        dropStartupTaints(group);
        group.templateFaults.untaggedLabels = source.untaggedLabels;
        if (source.instanceTypes.size() > 1 && platformOf(source.provider).sizesByFirstType) {
            group.templateFaults.sizedBy = source.instanceTypes[0];
        }
        group.originDetail = source.origin == Origin::Declared
                                 ? fmt::format("declared in {}; its size is a catalogue estimate", source.source)
                                 : "described by you; its size is a catalogue estimate";
    }
    openZones(group);
}

void shapeFromMachineGroup(NodeGroup& group, const MachineGroup& machines) {
    const auto hint = [&](const std::string& name) {
        return labelValue(machines.annotations, "capacity.cluster-autoscaler.kubernetes.io/" + name);
    };
    const auto amount = [&](const std::string& name) { return Quantity::parse(hint(name)); };
    NodeShape shape{.accuracy = Accuracy::Estimate};
    Node& node = shape.node;
    for (const auto& [name, key] :
         {std::pair(resource::cpu, "cpu"), {resource::memory, "memory"}, {resource::disk, "ephemeral-disk"}}) {
        if (const auto value = amount(key)) {
            node.capacity.set(name, *value);
        } else {
            shape.unknownResources.emplace(name);
        }
    }
    node.capacity.set(resource::pods, amount("maxPods").value_or(Quantity::fromUnits(110)));
    if (const auto count = amount("gpu-count"); count && !hint("gpu-type").empty()) {
        node.capacity.set(hint("gpu-type"), *count);
        shape.gpu = GpuHardware{gpuVendorOf(hint("gpu-type")), "", parseCount(hint("gpu-count"))};
    }
    node.allocatable = node.capacity;
    for (const std::string& pair : split(hint("labels"), ",")) {
        node.labels.emplace(trimmed(before(pair, "=")), trimmed(after(pair, "=")));
    }
    for (const std::string& text : split(hint("taints"), ",")) {
        if (const auto taint = Taint::parse(text)) {
            node.taints.push_back(*taint);
        }
    }
    group.labels = node.labels;
    group.taints = node.taints;
    node.labels.emplace(label::os, "linux");
    group.shapes = {shape};
    group.open = openLabelsOfFile(group, {});
    group.origin = Origin::Declared;
    group.originDetail = "declared in the capacity annotations of " + machines.path();
    openZones(group);
}

void shapeAsUnknown(NodeGroup& group) {
    NodeShape shape{.node = {{.labels = group.selector}}, .accuracy = Accuracy::Unknown, .taintsKnown = false};
    shape.gap = fmt::format("nothing tells what a node of group {} looks like", group.name);
    for (const std::string& key : group.selector.empty() ? Strings() : platformOf(group.provider).poolLabels) {
        shape.node.labels.emplace(key, group.name);
    }
    group.shapes = {shape};
    group.open = {{}, {""}, {}};
    if (!group.selector.empty()) {
        group.open.absent = {label::nodePool};
    }
    if (!group.zones.empty()) {
        group.open.absent.emplace_back(label::zone);
    }
    openZones(group);
}

std::optional<GroupTemplate> memoryOf(const NodeGroup& group, Time now) {
    if (group.origin != Origin::Live || !group.autoscaled || group.pool) {
        return std::nullopt;
    }
    const NodeShape& shape = group.shapes.front();
    const Node* node = findRecord(group.nodes, shape.node.name);
    // A node that has only just joined may not advertise its GPUs yet.
    if (!node->isReady() || (shape.gpu && !offersGpus(*node) && mayBeInstalling(*node, now))) {
        return std::nullopt;
    }
    GroupTemplate memory{group.name, group.provider,         Origin::Remembered, node->name,        now,
                         {},         {node->instanceType()}, shape.node.labels,  shape.node.taints, group.zones};
    memory.labels.erase(label::hostname);
    std::ranges::transform(group.units, std::back_inserter(memory.unitNames), &ScalingUnit::name);
    memory.spot = group.spot;
    memory.capacity = shape.node.capacity;
    memory.allocatable = shape.node.allocatable;
    for (const auto& resident : shape.residents) {
        // DaemonSets are counted afresh each time; static pods can be seen only on a running node.
        if (resident->isStatic()) {
            memory.allocatable -= resident->requirements.requests;
            memory.allocatable.add(resource::pods, Quantity::fromUnits(-1));
        }
    }
    return memory;
}

} // namespace headroom

#include "groups/karpenter.h"

#include "groups/allocatable.h"
#include "groups/shapes.h"

#include <fmt/format.h>

#include <array>
#include <limits>

namespace headroom {
namespace {

/// How one of Karpenter's providers labels instance types.
struct Dialect {
    Cloud cloud;
    std::string prefix;
    /// The endings of its labels that the catalogue answers. Any other under the prefix is unknown.
    Strings answered;
};

const Dialect& dialectOf(Kind kind) {
    static const Strings aws{"category", "family",           "generation", "size",       "cpu",       "memory",
                             "gpu-name", "gpu-manufacturer", "gpu-count",  "gpu-memory", "hypervisor"};
    static const Dialect ec2{Cloud::Aws, "karpenter.k8s.aws/instance-", aws};
    static const Dialect autoMode{Cloud::Aws, "eks.amazonaws.com/instance-", aws};
    static const Dialect aks{Cloud::Azure,
                             "karpenter.azure.com/sku-",
                             {"name", "family", "version", "cpu", "memory", "gpu-manufacturer", "gpu-count"}};
    if (kind == Kind::AksNodeClass) {
        return aks;
    }
    return kind == Kind::AutoNodeClass ? autoMode : ec2;
}

/// Bare metal has the label with no value.
std::string hypervisorOf(const InstanceType& type) {
    constexpr std::array onXen{"c1", "c3", "c4", "d2", "f1", "g2", "g3", "g3s", "h1", "i2", "i3", "m1",
                               "m2", "m3", "m4", "p2", "p3", "r3", "r4", "t1",  "t2", "x1", "x1e"};
    if (contains(type.name, ".metal")) {
        return "";
    }
    return includes(onXen, before(type.name, ".")) ? "xen" : "nitro";
}

Labels typeLabels(const InstanceType& type, const Dialect& dialect) {
    Labels labels{{label::instanceType, type.name}, {label::arch, type.arch}};
    const auto set = [&](const std::string& ending, std::string_view value) {
        if (!value.empty() && includes(dialect.answered, ending)) {
            labels.emplace(dialect.prefix + ending, value);
        }
    };
    set("name", type.name);
    set("cpu", std::to_string(type.cpus));
    set("memory", std::to_string(type.memoryMib.value_or(0)));
    if (type.cloud == Cloud::Aws) {
        const std::string_view family = before(type.name, ".");
        const std::string_view digitsOn = family.substr(std::min(family.find_first_of("0123456789"), family.size()));
        set("family", family);
        labels.emplace(dialect.prefix + "hypervisor", hypervisorOf(type));
        set("size", after(type.name, "."));
        set("category", family.substr(0, family.find_first_of("0123456789-")));
        set("generation", digitsOn.substr(0, digitsOn.find_first_not_of("0123456789")));
    } else {
        set("family", after(type.name, "_").substr(0, 1));
        set("version", contains(type.name, "_v") ? before(after(type.name, "_v"), "_") : "1");
    }
    if (type.gpu) {
        set("gpu-name", type.gpu->model);
        set("gpu-manufacturer", type.gpu->vendor);
        set("gpu-count", type.gpu->count ? std::to_string(*type.gpu->count) : "");
        set("gpu-memory", type.gpuMemoryMib ? std::to_string(*type.gpuMemoryMib) : "");
    }
    return labels;
}

using LabelledTypes = std::vector<std::pair<const InstanceType*, Labels>>;

/// Cheapest first, as Karpenter launches them.
const LabelledTypes& typesOf(Kind kind) {
    static const auto all = [] {
        std::map<Kind, LabelledTypes> byKind;
        for (const Kind each : {Kind::Ec2NodeClass, Kind::AutoNodeClass, Kind::AksNodeClass}) {
            for (const InstanceType& type : catalogue()) {
                if (type.cloud == dialectOf(each).cloud) {
                    byKind[each].emplace_back(&type, typeLabels(type, dialectOf(each)));
                }
            }
            std::ranges::stable_sort(byKind[each], {}, [](const auto& entry) {
                return entry.first->usdPerHour.value_or(std::numeric_limits<double>::max());
            });
        }
        return byKind;
    }();
    return all.at(kind);
}

Quantity diskOf(const NodeClass& nodeClass) {
    const bool isWindows = nodeClass.imageFamily.starts_with("windows");
    const Quantity standard = nodeClass.diskSize.value_or(Quantity::fromUnits((isWindows ? 50 : 20) * gibibyte));
    const BlockDevice* device = kubeletDisk(nodeClass);
    return device ? device->size.value_or(standard) : standard;
}

class PoolShaper {
public:
    PoolShaper(NodeGroup& group, Kind kind, const ClusterSnapshot& snapshot, const Controller& controller)
        : m_group(group),
          m_pool(*group.pool),
          m_snapshot(snapshot),
          m_kind(kind),
          m_dialect(dialectOf(kind)),
          m_class(group.nodeClass ? *group.nodeClass : NodeClass{.imageFamily = "al2023"}) {
        m_settings = {
            m_class.imageFamily, m_pool.kubelet.value_or(m_class.kubelet), diskOf(m_class),
            std::clamp(
                parseDecimal(controller.setting("VM_MEMORY_OVERHEAD_PERCENT")).value_or(m_settings.memoryOverhead), 0.0,
                1.0)};
        m_reservesEnis =
            parseInteger(controller.setting("RESERVED_ENIS")).value_or(0) > 0 && !m_settings.kubelet.maxPods;
        m_labels = m_pool.nodeLabels;
        m_labels.insert({{label::nodePool, m_pool.name},
                         {label::hostname, freshHostname},
                         {"karpenter.sh/registered", "true"},
                         {"karpenter.sh/initialized", "true"},
                         {label::os, m_class.imageFamily.starts_with("windows") ? "windows" : "linux"}});
        if (kind == Kind::AutoNodeClass) {
            m_labels.emplace("eks.amazonaws.com/compute-type", "auto");
        } else {
            m_labels.emplace(fmt::format("{}/{}", before(m_dialect.prefix, "/"), lowered(m_pool.nodeClass.kind)),
                             m_pool.nodeClass.name);
        }
        for (const auto& node : snapshot.nodes) {
            if (const std::string* region = findLabel(node->labels, label::region)) {
                m_labels.emplace(label::region, *region);
            }
        }
        sortRequirements();
    }

    void run() {
        for (const auto& [type, labels] : typesOf(m_kind)) {
            if (matchesAll(m_typeRequirements, labels)) {
                m_group.shapes.push_back(shapeOf(*type, labels));
            }
        }
        addUncataloguedTypes();
        m_group.catalogueSize = typesOf(m_kind).size();
        m_group.origin = Origin::Catalogue;
        m_group.originDetail = m_kind == Kind::Ec2NodeClass
                                   ? "worked out from the catalogue with Karpenter's own arithmetic"
                                   : "estimated from the catalogue";
        m_group.gpuSetup.managedPlugin = m_kind == Kind::AutoNodeClass || m_class.imageFamily == "bottlerocket";
    }

private:
    bool isTypeKey(const std::string& key) const {
        return key == label::instanceType || key == label::arch ||
               includes(m_dialect.answered, after(key, m_dialect.prefix));
    }

    /// Each requirement either picks instance types, or leaves a label open, or cannot be judged.
    void sortRequirements() {
        OpenLabels& open = m_group.open;
        open.unknownPrefixes = {m_dialect.prefix, "topology.k8s.aws/", label::region,
                                "node.kubernetes.io/windows-build"};
        if (m_kind == Kind::AksNodeClass) {
            open.unknownPrefixes.emplace_back("kubernetes.azure.com/");
        }
        for (const std::string& ending : m_dialect.answered) {
            open.absent.push_back(m_dialect.prefix + ending);
        }
        if (!m_class.zones.empty()) {
            open.choices[label::zone] = {{label::zone, Operator::In, m_class.zones}};
        }
        open.choices[label::capacityType] = {{label::capacityType, Operator::In, {"on-demand", "spot", "reserved"}}};

        openReservations();
        Requirements all = m_pool.requirements;
        std::ranges::move(requirementsOf(m_pool.nodeLabels), std::back_inserter(all));
        for (Requirement requirement : all) {
            requirement.key = std::string(label::canonical(requirement.key));
            if (isTypeKey(requirement.key)) {
                m_typeRequirements.push_back(requirement);
            } else if (requirement.key.starts_with(m_dialect.prefix)) {
                m_unanswered.push_back(requirement);
                m_gap = fmt::format("Headroom's catalogue cannot tell which instance types meet {}",
                                    requirement.describe());
            } else if (requirement.op != Operator::DoesNotExist) {
                open.choices[requirement.key].push_back(requirement);
            }
        }
        const Requirements zones = open.choices.contains(label::zone) ? open.choices[label::zone] : Requirements();
        if (std::ranges::find(zones, Operator::In, &Requirement::op) == zones.end()) {
            open.unknownPrefixes.emplace_back(label::zone);
        } else {
            m_group.zones = valuesFor(zones, {});
        }
        const Strings capacityTypes = valuesFor(open.choices[label::capacityType], {});
        if (capacityTypes.size() == 1) {
            m_group.spot = capacityTypes[0] == "spot";
        }
    }

    void openReservations() {
        const std::string prefix = "karpenter.k8s.aws/";
        OpenLabels& open = m_group.open;
        if (m_kind != Kind::Ec2NodeClass) {
            return;
        }
        open.unknownPrefixes.push_back(prefix + "placement-group-");
        if (m_class.reservations.empty()) {
            // What is wrong then is that there is none, and not the selector.
            open.unknownPrefixes.push_back(prefix + "capacity-reservation-");
            return;
        }
        for (const auto& [key, field] : {std::pair(prefix + "capacity-reservation-id", &CapacityReservation::id),
                                         {prefix + "capacity-reservation-type", &CapacityReservation::type}}) {
            Strings values;
            std::ranges::transform(m_class.reservations, std::back_inserter(values), field);
            open.choices[key] = {{key, Operator::In, values}};
        }
    }

    void applyOverlays(NodeShape& shape) const {
        Records<NodeOverlay> overlays = m_snapshot.nodeOverlays;
        std::ranges::stable_sort(overlays, {}, &NodeOverlay::weight);
        for (const auto& overlay : overlays) {
            const NodeInfo nodeInfo{.node = &shape.node, .shape = &shape, .open = &m_group.open};
            const Fit fit = overlay->unmet("Ready") ? Fit::No : Site(nodeInfo).matches(overlay->requirements);
            for (const auto& [name, amount] : overlay->capacity) {
                if (fit == Fit::Yes) {
                    shape.node.capacity.set(name, amount);
                    shape.node.allocatable.set(name, amount);
                    shape.unknownResources.erase(name);
                } else if (fit == Fit::Unknown) {
                    shape.unknownResources.insert(name);
                }
            }
        }
    }

    NodeShape shapeOf(const InstanceType& type, const Labels& labels) const {
        AwsNodeSettings settings = m_settings;
        for (const auto& node : m_group.nodes) {
            if (node->instanceType() == type.name &&
                node->capacity[resource::memory] > node->allocatable[resource::memory]) {
                settings.seenMemory = node->capacity[resource::memory];
            }
        }
        NodeSize size =
            type.cloud == Cloud::Aws ? karpenterNodeSize(type, settings) : azureKarpenterNodeSize(type, settings);
        NodeShape shape{
            .node = {{.labels = labels}, m_pool.taints, false, std::move(size.capacity), std::move(size.allocatable)}};
        shape.node.labels.insert(m_labels.begin(), m_labels.end());
        shape.accuracy = m_kind == Kind::Ec2NodeClass ? Accuracy::Exact : Accuracy::Estimate;
        // A node of this type shows that it meets the requirements that the catalogue cannot answer.
        shape.gap = m_gap;
        for (const auto& node : m_group.nodes) {
            if (node->instanceType() == type.name && matchesAll(m_unanswered, node->labels)) {
                shape.gap.clear();
                std::ranges::copy_if(node->labels, std::inserter(shape.node.labels, shape.node.labels.end()),
                                     [this](const auto& each) { return each.first.starts_with(m_dialect.prefix); });
            }
        }
        shape.gpu = type.gpu;
        shape.boots = m_class.images.empty() || std::ranges::any_of(m_class.images, [&](const Requirements& image) {
                          return std::ranges::all_of(image, [&](const Requirement& each) {
                              return !isTypeKey(each.key) || each.accepts(findLabel(labels, each.key));
                          });
                      });
        if (m_kind == Kind::AutoNodeClass) {
            shape.boots = type.cpus > 1 && !includes(std::array{"nano", "micro", "small"}, after(type.name, "."));
        }
        shape.unknownResources = unpredictableResources(type);
        if (m_class.usesInstanceStore || (m_kind != Kind::Ec2NodeClass && !m_class.diskSize) ||
            type.cloud != Cloud::Aws || !m_group.nodeClass) {
            shape.unknownResources.emplace(resource::disk);
        }
        if (m_reservesEnis) {
            shape.unknownResources.emplace(resource::pods);
        }
        applyOverlays(shape);
        if (settings.kubelet.unreadable) {
            shape.accuracy = Accuracy::Unknown;
            shape.gap = fmt::format("a kubelet setting of {} {} is an expression that only Karpenter evaluates",
                                    m_pool.nodeClass.kind, m_class.name);
        }
        return shape;
    }

    /// A pool may name types, or families, that are newer than the catalogue.
    void addUncataloguedTypes() {
        for (const Requirement& requirement : m_typeRequirements) {
            if (requirement.op != Operator::In ||
                (requirement.key != label::instanceType && requirement.key != m_dialect.prefix + "family" &&
                 requirement.key != m_dialect.prefix + "name")) {
                continue;
            }
            for (const std::string& value : requirement.values) {
                if (std::ranges::none_of(typesOf(m_kind), [&](const auto& each) {
                        return labelValue(each.second, requirement.key) == value;
                    })) {
                    NodeShape shape{.node = {{.labels = m_labels}, m_pool.taints}, .accuracy = Accuracy::Unknown};
                    shape.node.labels.emplace(requirement.key, value);
                    shape.gap = fmt::format("{} is not in Headroom's catalogue", value);
                    m_group.shapes.push_back(std::move(shape));
                }
            }
        }
    }

    NodeGroup& m_group;
    const NodePool& m_pool;
    const ClusterSnapshot& m_snapshot;
    Kind m_kind;
    const Dialect& m_dialect;
    NodeClass m_class;
    AwsNodeSettings m_settings;
    bool m_reservesEnis = false;
    Labels m_labels;
    Requirements m_typeRequirements;
    Requirements m_unanswered;
    std::string m_gap;
};

} // namespace

std::string_view kubeletDeviceName(const NodeClass& nodeClass) {
    if (nodeClass.imageFamily.starts_with("windows")) {
        return "/dev/sda1";
    }
    return nodeClass.imageFamily == "bottlerocket" ? "/dev/xvdb" : "/dev/xvda";
}

const BlockDevice* kubeletDisk(const NodeClass& nodeClass) {
    const std::vector<BlockDevice>& devices = nodeClass.blockDevices;
    auto device = std::ranges::find(devices, true, &BlockDevice::root);
    if (device == devices.end() && !devices.empty()) {
        device = nodeClass.imageFamily == "custom"
                     ? std::prev(devices.end())
                     : std::ranges::find(devices, kubeletDeviceName(nodeClass), &BlockDevice::name);
    }
    return device == devices.end() ? nullptr : &*device;
}

std::optional<Kind> nodeClassKind(const NodePool& pool) {
    const std::string& kind = pool.nodeClass.kind;
    if (kind == "AKSNodeClass") {
        return Kind::AksNodeClass;
    }
    if (kind == "NodeClass") {
        return Kind::AutoNodeClass;
    }
    // In v1beta1 the kind may be left out.
    return kind == "EC2NodeClass" || kind.empty() ? std::optional(Kind::Ec2NodeClass) : std::nullopt;
}

Records<NodeClass> ClusterSnapshot::* nodeClassRecords(Kind kind) {
    if (kind == Kind::AksNodeClass) {
        return &ClusterSnapshot::aksNodeClasses;
    }
    return kind == Kind::AutoNodeClass ? &ClusterSnapshot::autoNodeClasses : &ClusterSnapshot::ec2NodeClasses;
}

bool shapeFromPool(NodeGroup& group, const ClusterSnapshot& snapshot, const Controller& controller) {
    auto kind = nodeClassKind(*group.pool);
    if (!kind) {
        return false;
    }
    if (group.pool->nodeClass.kind.empty() && findRecord(snapshot.aksNodeClasses, group.pool->nodeClass.name)) {
        kind = Kind::AksNodeClass;
    }
    group.nodeClass = shareRecord(snapshot.*nodeClassRecords(*kind), group.pool->nodeClass.name);
    PoolShaper(group, *kind, snapshot, controller).run();
    if (const Source& source = snapshot.source(*kind); !group.nodeClass && !source.isComplete()) {
        for (NodeShape& shape : group.shapes) {
            shape.accuracy = std::max(shape.accuracy, Accuracy::Estimate);
            shape.gap = source.gap();
        }
    }
    return true;
}

} // namespace headroom

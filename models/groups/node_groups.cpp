#include "groups/node_groups.h"

#include "groups/karpenter.h"
#include "groups/shapes.h"
#include "platforms/group_namer.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void summariseNodes(NodeGroup& group) {
    group.labels = group.nodes[0]->labels;
    group.labels.erase(label::hostname);
    group.taints = group.nodes[0]->taints;
    for (const auto& node : group.nodes) {
        std::erase_if(group.labels, [&](const auto& each) {
            const std::string* value = findLabel(node->labels, each.first);
            return !value || *value != each.second;
        });
        std::erase_if(group.taints,
                      [&](const Taint& taint) { return group.isPassing(taint) || !includes(node->taints, taint); });
        appendUnique(group.instanceTypes, node->instanceType());
        appendUnique(group.zones, node->zone());
    }
    std::erase(group.instanceTypes, "");
    std::erase(group.zones, "");
    std::ranges::sort(group.instanceTypes);
    group.spot = isSpot(group.labels);
}

std::optional<int> annotatedBound(const MachineGroup& machines, std::string_view ending) {
    const auto entry =
        std::ranges::find_if(machines.annotations, [&](const auto& each) { return each.first.ends_with(ending); });
    return entry == machines.annotations.end() ? std::nullopt : parseCount(entry->second);
}

const GroupTemplate* lastNamed(const GroupTemplates& templates, const std::string& name) {
    const auto found = std::find_if(templates.rbegin(), templates.rend(),
                                    [&](const GroupTemplate& each) { return each.name == name; });
    return found == templates.rend() ? nullptr : &*found;
}

class GroupBuilder {
public:
    GroupBuilder(const ClusterIndex& index, const Autoscalers& autoscalers, const GroupHints& hints)
        : m_index(index), m_snapshot(index.snapshot()), m_autoscalers(autoscalers), m_hints(hints) {}

    std::vector<NodeGroup> build() {
        collect();
        adoptUngroupedNodes();
        std::vector<NodeGroup> groups;
        for (auto& [key, group] : m_groups) {
            describe(group);
            if (!groups.empty() && groups.back().name == group.name) {
                group.name += " (Karpenter)";
            }
            groups.push_back(std::move(group));
        }
        return groups;
    }

private:
    /// A NodePool may share its name with a fixed group, as it does while a cluster moves to Karpenter.
    NodeGroup& groupFor(const GroupId& id) {
        const Platform& platform = platformOf(id.provider);
        const auto [entry, isNew] =
            m_groups.try_emplace({id.name, platform.hasNodePools}, NodeGroup{id.name, id.provider});
        const std::string poolLabel = platform.poolLabels.empty() ? "" : platform.poolLabels[0];
        const std::string& key = id.provider == Provider::Custom ? m_hints.customLabel : poolLabel;
        if (isNew && !key.empty() && !id.nameIsGuess) {
            entry->second.selector.emplace(key, id.name);
        }
        return entry->second;
    }

    void collect() {
        GroupTemplates known = m_hints.remembered;
        known.insert(known.end(), m_hints.declared.begin(), m_hints.declared.end());
        const GroupNamer namer(m_snapshot, m_autoscalers.units, known, m_hints.customLabel);
        for (const auto& node : m_snapshot.nodes) {
            groupFor(namer.of(*node)).nodes.push_back(node);
        }
        for (ScalingUnit unit : m_autoscalers.units) {
            unit.zone = before(after(unit.name, "/zones/"), "/");
            groupFor(namer.of(unit)).units.push_back(std::move(unit));
        }
        for (const auto& pool : m_snapshot.nodePools) {
            groupFor({Provider::Karpenter, pool->name}).pool = pool;
        }
        for (const auto& claim : m_snapshot.nodeClaims) {
            if (const std::string* pool = findLabel(claim->labels, label::nodePool)) {
                groupFor({Provider::Karpenter, *pool}).claims.push_back(claim);
            }
        }
        for (const auto* records :
             {&m_snapshot.machineDeployments, &m_snapshot.machinePools, &m_snapshot.machineSets}) {
            for (const auto& machines : *records) {
                if (!machines->controller || machines->controller->kind != "MachineDeployment") {
                    m_machines[groupFor({Provider::ClusterApi, machines->name}).name] = machines.get();
                }
            }
        }
        for (const GroupTemplate& declared : m_hints.declared) {
            if (!declared.onlyIfListed) {
                groupFor({declared.provider, declared.name});
            }
        }
    }

    /// No label ties a plain scaling group to its nodes. Where only one has any, and the counts agree, they are its
    /// own.
    void adoptUngroupedNodes() {
        std::vector<NodeGroup*> unlinked;
        for (auto& [key, group] : m_groups) {
            if (group.provider == Provider::Autoscaler &&
                (sumOf(group.units, &ScalingUnit::registered) > 0 || !m_autoscalers.hasStatus)) {
                unlinked.push_back(&group);
                m_unlinked.push_back(group.name);
            }
        }
        const auto ungrouped = m_groups.find({"ungrouped", false});
        if (unlinked.size() == 1 && ungrouped != m_groups.end() &&
            sumOf(unlinked[0]->units, &ScalingUnit::registered) == std::ssize(ungrouped->second.nodes)) {
            unlinked[0]->nodes = std::move(ungrouped->second.nodes);
            m_groups.erase(ungrouped);
            m_unlinked.clear();
        }
    }

    void describe(NodeGroup& group) const {
        const Platform& platform = platformOf(group.provider);
        const GroupTemplate* declared = platform.hasNodePools ? nullptr : lastNamed(m_hints.declared, group.name);
        group.startupTaints = startupTaintsOf(group);
        if (!group.nodes.empty()) {
            summariseNodes(group);
        }
        for (const ScalingUnit& unit : group.units) {
            if (!unit.zone.empty()) {
                appendUnique(group.zones, unit.zone);
            }
        }
        if (declared) {
            group.gpuSetup = declared->gpuSetup;
            group.declaredIn = declared->origin == Origin::Declared ? declared->source : "";
            std::ranges::for_each(declared->zones, [&](const std::string& zone) { appendUnique(group.zones, zone); });
        }
        group.gpuSetup.managedPlugin = group.gpuSetup.managedPlugin || platform.runsDevicePlugin;
        std::ranges::sort(group.zones);
        setSize(group);
        setBounds(group, declared);
        setShapes(group, declared);
        if (!group.autoscaled && !group.pool) {
            group.scalingGap =
                m_unlinked.empty()
                    ? m_autoscalers.statusGap
                    : fmt::format("no label shows whether its nodes belong to the autoscaler's {}", listed(m_unlinked));
        }
    }

    Strings startupTaintsOf(const NodeGroup& group) const {
        Strings keys;
        if (group.pool) {
            std::ranges::transform(group.pool->startupTaints, std::back_inserter(keys), &Taint::key);
            return keys;
        }
        for (const auto& [flag, value] : m_autoscalers.clusterAutoscaler.settings) {
            if (contains(flag, "-taint") && !value.empty()) {
                keys.push_back(value);
            }
        }
        return keys;
    }

    void setSize(NodeGroup& group) const {
        const bool nodesAreLinked = group.provider != Provider::Autoscaler || !group.nodes.empty();
        if (m_snapshot.source(Kind::Node).isComplete() && nodesAreLinked) {
            group.size = static_cast<int>(group.nodes.size());
        } else if (m_autoscalers.hasStatus && !group.units.empty()) {
            group.size = sumOf(group.units, &ScalingUnit::registered);
        }
        if (!m_autoscalers.hasStatus && group.units.size() == 1) {
            ScalingUnit& unit = group.units[0];
            unit.target = unit.registered = unit.ready = group.size.value_or(0);
        }
    }

    void setBounds(NodeGroup& group, const GroupTemplate* declared) const {
        const auto machines = m_machines.find(group.name);
        if (group.pool) {
            group.autoscaled = !group.pool->replicas;
            group.min = group.pool->replicas;
            group.max = group.pool->limits.has("nodes") && group.autoscaled
                            ? parseCount(group.pool->limits["nodes"].asCount())
                            : group.pool->replicas;
            group.boundsNote = group.pool->limits.empty() ? "No limits are set."
                                                          : fmt::format("Limits: {}.", group.pool->limits.describe());
            return;
        }
        if (!group.units.empty()) {
            ReportedBounds reported = platformOf(group.provider).readBounds(group.units);
            group.min = reported.min;
            group.max = reported.max;
            group.boundsNote = std::move(reported.note);
            group.hasFreshStatus = m_autoscalers.isStatusFresh;
            group.isMinCertain = group.hasFreshStatus && group.min && !reported.mayHideMinimum;
        } else if (machines != m_machines.end()) {
            group.min = annotatedBound(*machines->second, "-min-size");
            group.max = annotatedBound(*machines->second, "-max-size");
            if (group.max) {
                const int registered = group.size.value_or(0);
                group.units.push_back({group.name, "", group.min, group.max,
                                       machines->second->replicas.value_or(registered), registered, registered});
            }
        }
        group.autoscaled = !group.units.empty() || platformOf(group.provider).hasNodePools;
        if (declared && !group.max && declared->max) {
            group.min = group.min ? group.min : declared->min;
            group.max = declared->max;
            group.boundsNote = fmt::format("As declared in {}.", declared->source);
            // Where the autoscaler reports, and leaves out a group that has nodes, it does not manage that group.
            group.autoscaled =
                group.autoscaled || group.nodes.empty() || (!m_autoscalers.hasStatus && group.min != group.max);
        }
    }

    void setShapes(NodeGroup& group, const GroupTemplate* declared) const {
        const GroupTemplate* remembered = lastNamed(m_hints.remembered, group.name);
        if (remembered && declared && !declared->instanceTypes.empty() &&
            std::ranges::find_first_of(declared->instanceTypes, remembered->instanceTypes, {}, lowered, lowered) ==
                declared->instanceTypes.end()) {
            // The group has been given another instance type since.
            remembered = nullptr;
        }
        const auto machines = m_machines.find(group.name);
        if (group.pool) {
            group.labels.insert(group.pool->nodeLabels.begin(), group.pool->nodeLabels.end());
            group.taints = group.pool->taints;
        }
        if (group.provider == Provider::None && !declared) {
            return;
        }
        if (group.pool && shapeFromPool(group, m_snapshot, m_autoscalers.controllerOf(group))) {
            return;
        }
        // One node of a pool tells nothing of the other types that it could launch.
        const bool isFixed = !platformOf(group.provider).hasNodePools;
        if (isFixed && !group.nodes.empty()) {
            shapeFromNodes(group, m_index);
        } else if (isFixed && (remembered || declared)) {
            shapeFromTemplate(group, remembered ? *remembered : *declared, m_snapshot.now);
        } else if (machines != m_machines.end() &&
                   machines->second->annotations.contains("capacity.cluster-autoscaler.kubernetes.io/cpu")) {
            shapeFromMachineGroup(group, *machines->second);
        } else {
            shapeAsUnknown(group);
            group.templateFaults.isLeftOut = machines != m_machines.end() && machines->second->replicas == 0 &&
                                             m_autoscalers.isStatusFresh && !group.hasFreshStatus;
        }
    }

    const ClusterIndex& m_index;
    const ClusterSnapshot& m_snapshot;
    const Autoscalers& m_autoscalers;
    const GroupHints& m_hints;
    std::map<std::pair<std::string, bool>, NodeGroup> m_groups;
    std::map<std::string, const MachineGroup*> m_machines;
    Strings m_unlinked; ///< The autoscaler's groups that have nodes, though which is not known.
};

} // namespace

std::vector<NodeGroup> buildGroups(const ClusterIndex& index, const Autoscalers& autoscalers, const GroupHints& hints) {
    return GroupBuilder(index, autoscalers, hints).build();
}

} // namespace headroom

#include "diagnosis/simulate.h"

#include "core/overloaded.h"
#include "groups/karpenter.h"
#include "platforms/gpu_hardware.h"

namespace headroom {
namespace {

/// Replaces one record of a snapshot with an edited copy.
template <class T, class Edit>
void editRecord(Records<T>& records, const std::string& path, const Edit& edit) {
    for (auto& record : records) {
        if (record->path() == path) {
            T copy = *record;
            edit(copy);
            record = std::make_shared<const T>(std::move(copy));
        }
    }
}

/// Puts in a device plugin with these requirements, in place of any of its name.
void putPlugin(ClusterSnapshot& snapshot, const ObjectRef& ref, const fix::GpuOffer& offer,
               const PodRequirements& requirements) {
    Workload plugin{{ref.name, ref.ns}};
    plugin.pod.name = plugin.pod.holder.name = ref.name;
    plugin.pod.containers = {
        {"plugin", gpuVendorOf(offer.resource) == "amd" ? "amdgpu-device-plugin" : "nvidia-device-plugin"}};
    plugin.pod.requirements = requirements;
    std::erase_if(snapshot.daemonSets, [&](const auto& each) { return each->path() == ref.path(); });
    snapshot.daemonSets.push_back(std::make_shared<const Workload>(std::move(plugin)));
}

class FixSimulator {
public:
    explicit FixSimulator(Supposition& supposed) : m_supposed(supposed), m_model(supposed.model) {}

    /// The other fixes change only the snapshot, or nothing.
    void operator()(const auto& /*fix*/) {}

    void operator()(const fix::EditPod& edit) {
        Pod pod = *m_supposed.pod;
        pod.requirements = edit.requirements;
        const auto container = std::ranges::find(pod.containers, edit.container, &Container::name);
        for (const auto& [name, amount] : edit.requests) {
            (container == pod.containers.end() ? pod.podRequests : container->requests).set(name, amount);
        }
        m_supposed.pod = std::make_shared<const Pod>(std::move(pod));
    }

    void operator()(const fix::Uncordon& uncordon) { (*this)(fix::Restore{fix::Restore::Part::Node, uncordon.node}); }
    void operator()(const fix::FreeRoom& room) { node(room.node).allocatable += room.amounts; }

    void operator()(const fix::SetBounds& bounds) {
        m_model.editGroup(bounds.group, [&](NodeGroup& group) {
            group.max = bounds.max;
            std::ranges::for_each(
                group.units, [](ScalingUnit& unit) { unit.max = std::max(unit.target, unit.max.value_or(0)) + 1; });
        });
    }

    void operator()(const fix::AddNode& add) {
        m_model.editGroup(add.group, [](NodeGroup& group) { group.autoscaled = true; });
    }

    void operator()(const fix::AddZone& add) {
        m_model.editGroup(add.group, [](NodeGroup& group) {
            group.open.choices[label::zone] = {{label::zone, Operator::Exists}};
            group.autoscaled = true;
        });
    }

    void operator()(const fix::SetMaxPods& set) {
        m_model.editGroup(set.group, [&](NodeGroup& group) {
            std::ranges::for_each(group.shapes,
                                  [&](NodeShape& shape) { shape.node.allocatable.set(resource::pods, set.pods); });
        });
    }

    void operator()(const fix::SetLimits& set) {
        editPool(set.group, [&](NodePool& pool, NodeGroup&) { pool.limits.raiseTo(set.limits); });
    }

    void operator()(const fix::SetMinValues& set) {
        editPool(set.group, [&](NodePool& pool, NodeGroup&) { pool.minValues[set.key] = set.count; });
    }

    void operator()(const fix::RaiseClusterLimit& raise) {
        m_model.editAutoscalers().clusterAutoscaler.settings.erase(raise.flag);
    }

    void operator()(const fix::InstallDriver& install) {
        advertise(install.offer);
        m_model.editGroup(install.offer.group, [](NodeGroup& group) {
            group.gpuSetup.missingDriver.clear();
            std::ranges::for_each(group.shapes, [](NodeShape& shape) { shape.boots = true; });
        });
    }

    void operator()(const fix::InstallPlugin& install) { advertise(install.offer); }
    void operator()(const fix::AdmitPlugin& admit) { advertise(admit.offer); }
    void operator()(const fix::RestorePlugin& restore) { advertise(restore.offer); }

    void operator()(const fix::Restore& restore) {
        using Part = fix::Restore::Part;
        switch (restore.part) {
        case Part::Node: {
            Node& mended = node(restore.name);
            mended.cordoned = false;
            const GroupInfo* group = m_model.groupOf(restore.name);
            std::erase_if(mended.taints, [&](const Taint& taint) { return group && group->isPassing(taint); });
            break;
        }
        case Part::Gpus: {
            Node& mended = node(restore.name);
            for (const auto& [name, amount] : mended.capacity) {
                if (resource::isAccelerator(name)) {
                    mended.allocatable.set(name, amount);
                }
            }
            break;
        }
        case Part::Claim:
        case Part::Gates: {
            // A mended claim could have its volume anywhere.
            PodRequirements mended = m_supposed.pod->requirements;
            restore.part == Part::Gates ? mended.gates.clear() : void(std::erase(mended.claims, restore.name));
            (*this)(fix::EditPod{mended});
            break;
        }
        case Part::ClusterAutoscaler: m_model.editAutoscalers().clusterAutoscaler.fault.clear(); break;
        case Part::Karpenter: m_model.editAutoscalers().karpenter.fault.clear(); break;
        case Part::Cloud:
            m_model.editGroup(restore.name, [](NodeGroup& group) {
                group.claims.clear();
                for (ScalingUnit& unit : group.units) {
                    unit = {unit.name,       unit.zone,       unit.min,       unit.max,
                            unit.registered, unit.registered, unit.registered};
                }
            });
            break;
        case Part::Registration:
            editPool(restore.name, [](NodePool& pool, NodeGroup& group) {
                pool.conditions.clear();
                group.claims.clear();
            });
            break;
        case Part::NodePool:
            editPool(restore.name, [](NodePool& pool, NodeGroup& group) {
                pool.deleting = false;
                pool.conditions = {{"Ready", true}};
                group.nodeClass.reset();
                std::ranges::for_each(group.shapes, [](NodeShape& shape) { shape.boots = true; });
            });
            break;
        case Part::Template:
            m_model.editGroup(restore.name, [](NodeGroup& group) { group.templateFaults = {}; });
            break;
        }
    }

private:
    /// A fresh node is not in the model, so a change to it has no effect.
    Node& node(const std::string& name) {
        const NodeInfo* existing = m_model.index().nodeInfo(name);
        return existing ? m_supposed.node.emplace(*existing->node) : m_fresh;
    }

    void editPool(const std::string& name, const std::function<void(NodePool&, NodeGroup&)>& edit) {
        m_model.editGroup(name, [&](NodeGroup& group) {
            NodePool pool = *group.pool;
            edit(pool, group);
            group.pool = std::make_shared<const NodePool>(std::move(pool));
        });
    }

    void advertise(const fix::GpuOffer& offer) {
        const auto addTo = [&](Node& each) {
            each.capacity.set(offer.resource, std::max(each.capacity[offer.resource], offer.count));
            each.allocatable.set(offer.resource, each.capacity[offer.resource]);
        };
        if (!offer.node.empty()) {
            addTo(node(offer.node));
        }
        m_model.editGroup(offer.group, [&](NodeGroup& group) {
            for (NodeShape& shape : group.shapes) {
                if (shape.observed) {
                    addTo(shape.node);
                }
            }
        });
    }

    Supposition& m_supposed;
    ClusterModel& m_model;
    Node m_fresh;
};

} // namespace

bool canSimulate(const Fix& fix) {
    return !std::holds_alternative<fix::Wait>(fix) && !std::holds_alternative<fix::Investigate>(fix);
}

std::optional<Fix> snapshotPartOf(const Fix& fix) {
    if (const auto* install = std::get_if<fix::InstallPlugin>(&fix)) {
        return fix::InstallPlugin{{.resource = install->offer.resource}, install->tolerations};
    }
    if (const auto* admit = std::get_if<fix::AdmitPlugin>(&fix)) {
        return fix::AdmitPlugin{{.resource = admit->offer.resource}, admit->daemonSet, admit->requirements};
    }
    const bool isAllOfIt =
        holdsAny<fix::DropAntiAffinity, fix::RaiseAttachLimit, fix::LiftPodLimit, fix::SetDiskSize, fix::SetQuota>(fix);
    return isAllOfIt ? std::optional(fix) : std::nullopt;
}

std::shared_ptr<const ClusterSnapshot> editedSnapshot(const Fix& fix, const ClusterModel& model) {
    ClusterSnapshot snapshot = model.snapshot();
    std::visit(
        Overloaded{[](const auto&) {},
                   [&](const fix::DropAntiAffinity& drop) {
                       editRecord(snapshot.pods, drop.pod, [](Pod& pod) { pod.requirements.antiAffinity.clear(); });
                   },
                   [&](const fix::RaiseAttachLimit& raise) {
                       editRecord(snapshot.csiNodes, raise.node,
                                  [&](CsiNode& each) { each.attachLimits[raise.driver] = raise.limit; });
                   },
                   [&](const fix::LiftPodLimit& lift) {
                       const NodePool& pool = *model.group(lift.group)->pool;
                       const auto liftIn = [&](KubeletSettings& kubelet) {
                           (lift.isPerCore ? kubelet.podsPerCore : kubelet.maxPods).reset();
                       };
                       editRecord(snapshot.nodePools, pool.name,
                                  [&](NodePool& each) { each.kubelet ? liftIn(*each.kubelet) : void(); });
                       editRecord(snapshot.*nodeClassRecords(nodeClassKind(pool).value_or(Kind::Ec2NodeClass)),
                                  pool.nodeClass.name, [&](NodeClass& each) { liftIn(each.kubelet); });
                   },
                   [&](const fix::SetDiskSize& set) {
                       editRecord(snapshot.ec2NodeClasses, set.nodeClass.name, [&](NodeClass& each) {
                           each.blockDevices = {{"", Quantity::fromUnits(set.gibibytes * gibibyte), true}};
                       });
                   },
                   [&](const fix::SetQuota& set) {
                       editRecord(snapshot.quotas, set.quota.path(), [&](Quota& each) { each.hard.raiseTo(set.hard); });
                   },
                   [&](const fix::InstallPlugin& install) {
                       putPlugin(
                           snapshot,
                           {Kind::DaemonSet, "kube-system", gpuVendorOf(install.offer.resource) + "-gpu-device-plugin"},
                           install.offer, {.tolerations = install.tolerations});
                   },
                   [&](const fix::AdmitPlugin& admit) {
                       putPlugin(snapshot, admit.daemonSet, admit.offer, admit.requirements);
                   }},
        fix);
    return std::make_shared<const ClusterSnapshot>(std::move(snapshot));
}

void simulate(const Fix& fix, Supposition& supposed) {
    std::visit(FixSimulator(supposed), fix);
}

} // namespace headroom

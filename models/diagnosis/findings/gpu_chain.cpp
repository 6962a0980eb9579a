#include "diagnosis/findings/gpu_chain.h"

#include "diagnosis/findings/admission.h"
#include "diagnosis/findings/start.h"
#include "platforms/catalogue.h"
#include "platforms/gpu_hardware.h"

namespace headroom {
namespace {

bool isPluginFor(const std::string& vendor, const Pod& pod) {
    std::string words = pod.controller ? pod.controller->name : pod.name;
    for (const Container& container : pod.containers) {
        words += " " + container.image;
    }
    const bool isAmd = contains(words, "amdgpu") || contains(words, "amd-") || contains(words, "rocm");
    const bool isNvidia = contains(words, "nvidia") || (contains(words, "gpu") && !isAmd && !contains(words, "intel"));
    return contains(words, "device-plugin") && (vendor == "amd" ? isAmd : isNvidia);
}

/// The container toolkit counts too: the plugin waits for both.
bool isDriverPod(const Pod& pod) {
    const std::string name = pod.controller ? pod.controller->name : pod.name;
    return (contains(name, "nvidia") || contains(name, "gpu")) && !contains(name, "device-plugin") &&
           (contains(name, "driver") || contains(name, "container-toolkit"));
}

/// A node gets some labels only once it runs, so a picture of a new one cannot show that it lacks them.
Pod withoutLateLabels(Pod plugin) {
    PodRequirements& requirements = plugin.requirements;
    std::erase_if(requirements.nodeSelector, [](const auto& each) { return label::isSetAfterJoining(each.first); });
    for (NodeSelectorTerm& term : requirements.nodeAffinity) {
        std::erase_if(term.labels, [](const Requirement& each) { return label::isSetAfterJoining(each.key); });
    }
    if (includes(requirements.nodeAffinity, NodeSelectorTerm())) {
        requirements.nodeAffinity.clear();
    }
    return plugin;
}

class GpuChain {
public:
    GpuChain(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const std::string& name)
        : m_query(query),
          m_snapshot(query.snapshot),
          m_group(group),
          m_nodeInfo(nodeInfo),
          m_name(name),
          m_vendor(gpuVendorOf(name)),
          m_need(query.pod.requirements.requests[name]),
          m_hardware(nodeInfo.isFresh() ? nodeInfo.shape->gpu : gpuHardwareOf(*nodeInfo.node)),
          m_sample(nodeInfo.isFresh() ? query.model.index().nodeInfo(nodeInfo.node->name) : &nodeInfo),
          m_observed(!nodeInfo.isFresh() || nodeInfo.shape->observed) {}

    std::optional<Finding> follow() const {
        const Node& node = *m_nodeInfo.node;
        if (m_vendor.empty() || m_query.model.index().classServing(m_name, m_nodeInfo) ||
            (m_nodeInfo.isFresh() && m_nodeInfo.shape->accuracy == Accuracy::Unknown)) {
            return std::nullopt;
        }
        if (node.capacity[m_name] > node.allocatable[m_name] && m_nodeInfo.free(m_name) < m_need &&
            node.capacity[m_name] - m_nodeInfo.requested[m_name] >= m_need) {
            return unhealthy();
        }
        const bool isOffered = node.capacity[m_name].isPositive();
        if (auto finding = isOffered ? std::nullopt : otherName()) {
            return finding;
        }
        if (m_observed && isOffered && !isReplayOfChain()) {
            return std::nullopt;
        }
        if (!m_hardware || m_hardware->vendor != m_vendor) {
            const bool mayHaveGpus = m_observed && !m_hardware && !findInstanceType(node.instanceType());
            return mayHaveGpus && !isOffered && plugins().empty() && seesPlugins() ? std::optional(pluginMissing())
                                                                                   : std::nullopt;
        }
        if (!m_group.gpuSetup.missingDriver.empty() || (m_nodeInfo.isFresh() && !m_nodeInfo.shape->boots)) {
            return driverNotConfigured();
        }
        auto finding = isReplayOfChain() ? std::nullopt : failingPart();
        finding = finding || m_group.gpuSetup.managedPlugin ? finding : checkPlugin();
        return finding || isOffered || !m_observed ? finding : notAdvertised();
    }

private:
    bool isReplayOfChain() const { return m_query.context.mended && checkOf(*m_query.context.mended) == Check::Gpus; }
    bool seesPlugins() const { return m_snapshot.source(Kind::DaemonSet).isComplete(); }

    evidence::GpuRequest request() const {
        return {m_name, m_group.refTo(m_nodeInfo), m_nodeInfo.isFresh() || m_group.provider != Provider::None,
                m_observed};
    }

    fix::GpuOffer offer() const {
        return {m_group.name, m_sample ? m_sample->node->name : "", m_name,
                m_hardware && m_hardware->count > 0 ? Quantity::fromUnits(m_hardware->count.value_or(0)) : m_need};
    }

    static Finding broken(Evidence evidence, Fix fix) {
        return {std::move(evidence), Outlook::Blocked, Weight::Component, std::move(fix)};
    }

    std::optional<ObjectRef> pluginPodRef() const {
        const Pod* pod = pluginPod();
        return pod ? std::optional(ObjectRef::to(Kind::Pod, *pod)) : std::nullopt;
    }

    /// Where a dump has no DaemonSets, their pods stand in for them.
    std::vector<Workload> plugins() const {
        std::vector<Workload> found;
        for (const auto& daemonSet : m_snapshot.daemonSets) {
            if (isPluginFor(m_vendor, daemonSet->pod) && !contains(daemonSet->name, "mps-control")) {
                found.push_back(*daemonSet);
            }
        }
        if (m_snapshot.source(Kind::DaemonSet).state != SourceState::Omitted) {
            return found;
        }
        for (const auto& pod : m_snapshot.pods) {
            if (found.empty() && pod->isDaemon() && isPluginFor(m_vendor, *pod)) {
                found.push_back({{pod->controller.value_or(Owner()).name, pod->ns}, *pod});
                found.back().pod.requirements.nodeAffinity.clear();
            }
        }
        return found;
    }

    const Pod* pluginPod() const {
        if (!m_sample || isReplayOfChain()) {
            return nullptr;
        }
        const auto found =
            std::ranges::find_if(m_sample->pods, [&](const Pod* pod) { return isPluginFor(m_vendor, *pod); });
        return found == m_sample->pods.end() ? nullptr : *found;
    }

    Finding partFails(bool isDriver, ObjectRef part, const std::string& message, const KnownError* known) const {
        return broken(evidence::GpuPartFails{isDriver ? Cause::GpuDriverMissing : Cause::GpuPluginBlocked, request(),
                                             std::move(part), message, known},
                      isDriver ? Fix(fix::InstallDriver{offer()}) : fix::RestorePlugin{offer()});
    }

    /// The driver comes first, as the plugin only waits for it.
    std::optional<Finding> failingPart() const {
        for (const bool isDriver : {true, false}) {
            const auto isPart = [&](const Pod& pod) {
                return isDriver ? isDriverPod(pod) : isPluginFor(m_vendor, pod);
            };
            const std::vector<const Pod*> pods = m_sample ? m_sample->pods : std::vector<const Pod*>();
            for (const Pod* pod : pods) {
                const auto fault =
                    isPart(*pod) ? startFaultOf(*pod, m_query.model.eventsAbout("Pod", *pod)) : std::nullopt;
                // On a new node the plugin's runtime is missing until the driver is in.
                if (fault && (isDriver || (fault->known && !mayBeInstalling(*m_sample->node, m_snapshot.now)))) {
                    return partFails(isDriver, ObjectRef::to(Kind::Pod, *pod),
                                     fault->reason + (fault->message.empty() ? "" : ": ") + fault->message,
                                     fault->known);
                }
            }
            const bool hasPod = std::ranges::any_of(pods, [&](const Pod* pod) { return isPart(*pod); });
            for (const auto& each : m_snapshot.daemonSets) {
                if (const Event* refusal =
                        !hasPod && isPart(each->pod) ? standingRefusal(m_query.model, *each) : nullptr) {
                    return partFails(isDriver, ObjectRef::to(Kind::DaemonSet, *each), refusal->message,
                                     knownError(KnownError::Step::Create, refusal->message));
                }
            }
        }
        return m_group.gpuSetup.managedPlugin ? std::nullopt : stoppedOperator();
    }

    std::optional<Finding> stoppedOperator() const {
        for (const auto& each : m_snapshot.deployments) {
            if (each->name.ends_with("gpu-operator") && (each->replicas == 0 || each->available == 0) &&
                plugins().empty()) {
                const Condition* failure = each->condition("ReplicaFailure");
                const std::string message = failure ? failure->message : "";
                return partFails(false, ObjectRef::to(Kind::Deployment, *each), message,
                                 knownError(KnownError::Step::Create, message));
            }
        }
        return std::nullopt;
    }

    std::optional<Finding> checkPlugin() const {
        std::vector<Workload> candidates = plugins();
        const bool isPlanned =
            m_query.context.mended == Cause::GpuDriverMissing || (m_group.units.empty() && m_group.nodes.empty());
        if (const auto& planned = m_group.gpuSetup.plannedPlugin; candidates.empty() && planned && isPlanned) {
            candidates.push_back({{"nvidia-device-plugin-daemonset", "kube-system"}});
            candidates.back().pod.requirements.tolerations = *planned;
        }
        if (pluginPod()) {
            return std::nullopt;
        }
        if (candidates.empty()) {
            // Some platforms run the plugin on the host, where no DaemonSet shows it.
            const bool worksElsewhere = std::ranges::any_of(
                m_snapshot.nodes, [&](const auto& node) { return node->allocatable[m_name].isPositive(); });
            if (!seesPlugins()) {
                return Finding{evidence::PluginUnseen{request(), m_snapshot.source(Kind::DaemonSet).gap()}};
            }
            return worksElsewhere && !m_observed ? std::nullopt : std::optional(pluginMissing());
        }
        const auto verdictOn = [&](const Workload& plugin) {
            return judgeDaemon(m_observed ? plugin.pod : withoutLateLabels(plugin.pod), m_nodeInfo);
        };
        const Workload& closest = *std::ranges::min_element(candidates, {}, [&](const Workload& plugin) {
            const Verdict verdict = verdictOn(plugin);
            return std::tuple(verdict.fit() == Fit::No, verdict.fitOf(Rule::Selector) == Fit::No,
                              verdict.obstacles.size());
        });
        return verdictOn(closest).fit() == Fit::No ? std::optional(pluginBlocked(closest, verdictOn(closest)))
                                                   : std::nullopt;
    }

    Finding unhealthy() const {
        const Node& node = *m_nodeInfo.node;
        return broken(evidence::GpuUnhealthy{node.name, m_name, m_need, node.capacity[m_name], node.allocatable[m_name],
                                             pluginPodRef()},
                      fix::Restore{fix::Restore::Part::Gpus, node.name});
    }

    std::optional<Finding> otherName() const {
        Strings names;
        for (const auto& [name, amount] : m_nodeInfo.node->allocatable) {
            if (amount.isPositive() && resource::isAccelerator(name) && gpuVendorOf(name) == m_vendor) {
                names.push_back(name);
            }
        }
        if (names.empty()) {
            return viaDra();
        }
        if (!m_observed && !m_group.pool) {
            return Finding{evidence::GpuNameUnknown{request()}};
        }
        const std::string best =
            *std::ranges::max_element(names, {}, [&](const std::string& name) { return m_nodeInfo.free(name); });
        fix::EditPod edit{m_query.pod.requirements};
        edit.requests.set(best, m_need);
        edit.requirements.requests.remove(m_name);
        edit.requirements.requests += edit.requests;
        return Finding{evidence::GpuOtherName{request(), names, best}, Outlook::Never, Weight::Component, edit};
    }

    std::optional<Finding> viaDra() const {
        const auto slice = std::ranges::find_if(m_snapshot.deviceSlices, [&](const auto& each) {
            return each->nodeName == m_nodeInfo.node->name && each->driver.starts_with("gpu.") &&
                   gpuVendorOf(each->driver) == m_vendor;
        });
        if (slice == m_snapshot.deviceSlices.end()) {
            return std::nullopt;
        }
        // A DeviceClass that is not seen may serve the request.
        return Finding{evidence::GpuByDra{request(), (*slice)->driver},
                       m_snapshot.source(Kind::DeviceClass).isComplete() ? Outlook::Never : Outlook::Unknown,
                       Weight::Component};
    }

    Finding driverNotConfigured() const {
        const GpuSetup& setup = m_group.gpuSetup;
        return broken(m_group.pool
                          ? Evidence(evidence::NoGpuImage{request(), m_group.pool->nodeClass,
                                                          m_group.nodeClass ? m_group.nodeClass->imageFamily : ""})
                          : evidence::DriverNotConfigured{request(), m_group.declaredIn, setup.missingDriver,
                                                          setup.driverSetting},
                      fix::InstallDriver{offer()});
    }

    Finding pluginMissing() const {
        fix::InstallPlugin install{offer()};
        std::ranges::transform(m_group.taints, std::back_inserter(install.tolerations), Toleration::of);
        return {evidence::PluginMissing{request(), m_hardware.has_value()}, Outlook::Blocked,
                m_hardware ? Weight::Component : Weight::TooLarge, install};
    }

    void findLabeller(evidence::PluginKeptOff& keptOff) const {
        for (const auto& each : m_snapshot.daemonSets) {
            const Taints taints = untolerated(m_group.taints, each->pod.requirements.tolerations);
            if ((contains(each->name, "node-feature-discovery") || contains(each->name, "nfd-worker")) &&
                !taints.empty() && std::ranges::any_of(keptOff.selects, label::isSetAfterJoining, &Requirement::key)) {
                keptOff.labeller = ObjectRef::to(Kind::DaemonSet, *each);
                keptOff.taints = taints;
            }
        }
    }

    Finding pluginBlocked(const Workload& plugin, const Verdict& verdict) const {
        evidence::PluginKeptOff keptOff{request()};
        PodRequirements mended = plugin.pod.requirements;
        for (const Obstacle& obstacle : verdict.obstacles) {
            if (obstacle.rule == Rule::Taint) {
                keptOff.taints.push_back(*obstacle.taint);
                mended.tolerations.push_back(Toleration::of(*obstacle.taint));
            }
        }
        if (keptOff.taints.empty()) {
            Requirements wanted = requirementsOf(mended.nodeSelector);
            std::erase_if(wanted, [&](const Requirement& each) { return Site(m_nodeInfo).matches(each) != Fit::No; });
            keptOff.selects = wanted.empty() && !mended.nodeAffinity.empty() ? mended.nodeAffinity[0].labels : wanted;
            mended.nodeSelector.clear();
            mended.nodeAffinity.clear();
            findLabeller(keptOff);
        }
        return broken(keptOff, fix::AdmitPlugin{offer(), ObjectRef::to(Kind::DaemonSet, plugin), mended});
    }

    /// The plugin may run here, and still the node advertises nothing.
    Finding notAdvertised() const {
        const Pod* pod = pluginPod();
        for (const ContainerStatus& status : pod ? pod->statuses : std::vector<ContainerStatus>()) {
            if (!includes(std::array{"", "ContainerCreating", "PodInitializing"}, status.waitingReason)) {
                return broken(evidence::PluginNotRunning{request(), pluginPodRef(), status.waitingReason},
                              fix::RestorePlugin{offer()});
            }
        }
        if (m_sample && mayBeInstalling(*m_sample->node, m_snapshot.now)) {
            return waitingFor(evidence::PluginStarting{request(), m_snapshot.ageOf(*m_sample->node)});
        }
        if (m_sample && !m_group.gpuSetup.managedPlugin && (!pod || pod->phase != Phase::Running)) {
            return broken(evidence::PluginNotRunning{request(), pluginPodRef()}, fix::RestorePlugin{offer()});
        }
        return broken(evidence::DriverSuspected{request(), pluginPodRef(), m_group.provider},
                      fix::InstallDriver{offer()});
    }

    const PodQuery& m_query;
    const ClusterSnapshot& m_snapshot;
    const GroupInfo& m_group;
    const NodeInfo& m_nodeInfo;
    std::string m_name;
    std::string m_vendor;
    Quantity m_need;
    std::optional<GpuHardware> m_hardware;
    const NodeInfo* m_sample; ///< The real node that this one is, or is a copy of.
    bool m_observed;
};

} // namespace

std::optional<Finding> followGpuChain(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                                      const std::string& name) {
    return GpuChain(query, group, nodeInfo, name).follow();
}

} // namespace headroom

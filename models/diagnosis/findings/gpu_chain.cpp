#include "diagnosis/findings/gpu_chain.h"

#include "platforms/catalogue.h"
#include "platforms/gpu_hardware.h"

#include <fmt/format.h>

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

class Chain {
public:
    Chain(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const std::string& name)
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
        if (m_vendor.empty() || (m_nodeInfo.isFresh() && m_nodeInfo.shape->accuracy == Accuracy::Unknown)) {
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
        auto finding = m_group.gpuSetup.managedPlugin ? std::nullopt : checkPlugin();
        return finding || isOffered || !m_observed ? finding : notAdvertised();
    }

private:
    bool isReplayOfChain() const { return m_query.context.mended && checkOf(*m_query.context.mended) == Check::Gpus; }
    bool seesPlugins() const { return m_snapshot.source(Kind::DaemonSet).isComplete(); }

    std::string opening() const {
        const std::string type = m_nodeInfo.node->instanceType();
        return fmt::format("The pod requests {}, which {}{} {} not offer", m_name,
                           m_nodeInfo.isFresh() || m_group.provider != Provider::None ? m_group.title()
                                                                                      : "node " + m_nodeInfo.node->name,
                           type.empty() ? "" : " (" + type + ")", m_observed ? "does" : "would");
    }

    /// What the mended node would advertise.
    Patch advertising() const {
        const Quantity count =
            m_hardware && m_hardware->count > 0 ? Quantity::fromUnits(m_hardware->count.value_or(0)) : m_need;
        const auto offer = [name = m_name, count](Node& node) {
            node.capacity.set(name, std::max(node.capacity[name], count));
            node.allocatable.set(name, node.capacity[name]);
        };
        return {.nodeName = m_sample ? m_sample->node->name : "", .node = offer, .group = [offer](NodeGroup& group) {
                    for (NodeShape& shape : group.shapes) {
                        shape.observed ? offer(shape.node) : void();
                    }
                }};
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
                return Finding{
                    Cause::Unknown,
                    Outlook::Unknown,
                    Weight::Unexplained,
                    fmt::format("The pod requests {}, and whether a device plugin runs on {} cannot be told: {}.",
                                m_name, m_group.title(), m_snapshot.source(Kind::DaemonSet).gap()),
                    {"the account's role", "Look again with an account that may list DaemonSets."}};
            }
            return worksElsewhere && !m_observed ? std::nullopt : std::optional(pluginMissing());
        }
        const auto verdictOn = [&](const Workload& plugin) { return judgeDaemon(plugin.pod, m_nodeInfo); };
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
        return {Cause::GpuUnhealthy,
                Outlook::Blocked,
                Weight::Component,
                fmt::format("The pod requests {}. Node {} has {} in its capacity but {} allocatable, so its device "
                            "plugin has marked {} unhealthy.",
                            describeAmount(m_name, m_need), node.name, node.capacity[m_name].asCount(),
                            node.allocatable[m_name].asCount(),
                            (node.capacity[m_name] - node.allocatable[m_name]).asCount()),
                {"node " + node.name,
                 fmt::format(
                     "Look for Xid errors in the plugin's log on node {}, then restart the plugin or replace the node.",
                     node.name),
                 inspection()},
                Patch{.nodeName = node.name,
                      .node = [name = m_name](Node& mended) { mended.allocatable.set(name, mended.capacity[name]); }}};
    }

    std::string inspection() const {
        const Pod* pod = pluginPod();
        return m_query.kubectl(pod ? Strings{"-n", pod->ns, "logs", pod->name}
                                   : Strings{"describe", "node", m_nodeInfo.node->name});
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
            return Finding{
                Cause::Unknown,
                Outlook::Unknown,
                Weight::Unexplained,
                fmt::format("The pod requests {}, and only a running node of {} would show whether its GPUs are split "
                            "or shared under that name.",
                            m_name, m_group.title()),
                {m_group.title(), fmt::format("Start one node of {}; Headroom will remember it.", m_group.title())}};
        }
        const std::string best =
            *std::ranges::max_element(names, {}, [&](const std::string& name) { return m_nodeInfo.free(name); });
        Resources renamed;
        renamed.set(best, m_need);
        return Finding{Cause::GpuName,
                       Outlook::Never,
                       Weight::Component,
                       fmt::format("{}: its GPUs go by {}.", opening(), listed(names)),
                       {m_query.specLocation(),
                        fmt::format("Request {} in place of {} in {}.", best, m_name, m_query.specLocation()),
                        snippet::requests(renamed, m_query.style())},
                       Patch{.pod = [name = m_name, renamed](Pod& pod) {
                           pod.requirements.requests.remove(name);
                           pod.requirements.requests += renamed;
                       }}};
    }

    std::optional<Finding> viaDra() const {
        const auto slice = std::ranges::find_if(m_snapshot.deviceSlices, [&](const auto& each) {
            return each->nodeName == m_nodeInfo.node->name && each->driver.starts_with("gpu.") &&
                   gpuVendorOf(each->driver) == m_vendor;
        });
        if (slice == m_snapshot.deviceSlices.end()) {
            return std::nullopt;
        }
        return Finding{
            Cause::GpuName,
            Outlook::Never,
            Weight::Component,
            fmt::format("{}: its GPUs are allocated through the DRA driver {}.", opening(), (*slice)->driver),
            {m_query.specLocation(), fmt::format("Ask for the GPU with a ResourceClaim in {}.", m_query.specLocation()),
             "resourceClaims:\n- name: gpu\n  resourceClaimTemplateName: single-gpu"}};
    }

    Finding driverNotConfigured() const {
        Patch patch = advertising();
        patch.group = [offer = patch.group](NodeGroup& group) {
            offer(group);
            group.gpuSetup.missingDriver.clear();
            std::ranges::for_each(group.shapes, [](NodeShape& shape) { shape.boots = true; });
        };
        if (m_group.pool) {
            const std::string owner = fmt::format("{} {}", m_group.pool->nodeClass.kind, m_group.pool->nodeClass.name);
            return {Cause::GpuDriverMissing,
                    Outlook::Blocked,
                    Weight::Component,
                    fmt::format("{}: no image of {} is for instance types with GPUs.", opening(), owner),
                    {owner, fmt::format("Give {} an image with the GPU driver.", owner),
                     "amiSelectorTerms:\n- alias: al2023@latest"},
                    patch};
        }
        const GpuSetup& setup = m_group.gpuSetup;
        return {Cause::GpuDriverMissing,
                Outlook::Blocked,
                Weight::Component,
                fmt::format("{}: {}.", opening(), setup.missingDriver),
                {m_group.declaredIn,
                 fmt::format("Set {} for {} in {}, and deploy. Restart the Cluster Autoscaler too, as it may remember "
                             "a node without GPUs.",
                             setup.driverSetting, m_group.title(), m_group.declaredIn),
                 setup.driverSetting},
                patch};
    }

    Finding pluginMissing() const {
        Workload plugin{{m_vendor + "-gpu-device-plugin", "kube-system"}};
        plugin.pod.name = plugin.pod.holder.name = plugin.name;
        std::ranges::transform(m_group.taints, std::back_inserter(plugin.pod.requirements.tolerations), Toleration::of);
        Patch patch = advertising();
        patch.snapshotKey = fmt::format("install {} on {}", m_vendor, m_group.name);
        patch.snapshot = [plugin](ClusterSnapshot& snapshot) {
            snapshot.daemonSets.push_back(std::make_shared<const Workload>(plugin));
        };
        const bool isTainted = !m_group.taints.empty();
        return {Cause::GpuPluginMissing,
                Outlook::Blocked,
                m_hardware ? Weight::Component : Weight::TooLarge,
                fmt::format("{}: the cluster has no {} device plugin DaemonSet.{}", opening(),
                            m_vendor == "amd" ? "AMD" : "NVIDIA",
                            m_hardware ? "" : " Nothing shows whether the node has GPUs."),
                {"a device plugin DaemonSet",
                 fmt::format("Install the device plugin{}, and check that the node image has the driver.",
                             isTainted ? fmt::format(" with these tolerations for {}", m_group.title()) : ""),
                 isTainted
                     ? snippet::tolerations(plugin.pod.requirements.tolerations, snippet::Style::PodSpec)
                     : fmt::format("# See github.com/{}/k8s-device-plugin", m_vendor == "amd" ? "ROCm" : "NVIDIA")},
                patch};
    }

    Finding pluginBlocked(const Workload& plugin, const Verdict& verdict) const {
        const std::string owner = "DaemonSet " + plugin.path();
        PodRequirements mended = plugin.pod.requirements;
        Strings taints;
        Tolerations added;
        for (const Obstacle& obstacle : verdict.obstacles) {
            if (obstacle.rule == Rule::Taint) {
                taints.push_back(obstacle.taint->describe());
                added.push_back(Toleration::of(*obstacle.taint));
            }
        }
        std::string fault = "does not tolerate its taint " + listed(taints);
        Fix fix{owner, fmt::format("Tolerate {} in {}.", listed(taints), owner),
                snippet::tolerations(added, snippet::Style::PodSpec)};
        if (taints.empty()) {
            Requirements wanted = requirementsOf(mended.nodeSelector);
            std::erase_if(wanted, [&](const Requirement& each) { return Site(m_nodeInfo).matches(each) != Fit::No; });
            wanted = wanted.empty() && !mended.nodeAffinity.empty() ? mended.nodeAffinity[0].labels : wanted;
            fault = fmt::format("selects {}, which its nodes lack", describe(wanted));
            fix = {owner,
                   fmt::format("Label the nodes of {} with {}, or drop that from {}.", m_group.title(),
                               describe(wanted), owner),
                   m_query.kubectl({"-n", plugin.ns, "edit", "daemonset", plugin.name})};
            mended.nodeSelector.clear();
            mended.nodeAffinity.clear();
        }
        mended.tolerations.insert(mended.tolerations.end(), added.begin(), added.end());
        Workload replacement = plugin;
        replacement.pod.requirements = mended;
        Patch patch = advertising();
        patch.snapshotKey = fmt::format("admit {} to {}: {}", owner, m_group.name, fault);
        patch.snapshot = [replacement](ClusterSnapshot& snapshot) {
            std::erase_if(snapshot.daemonSets, [&](const auto& each) { return each->path() == replacement.path(); });
            snapshot.daemonSets.push_back(std::make_shared<const Workload>(replacement));
        };
        return {Cause::GpuPluginBlocked,
                Outlook::Blocked,
                Weight::Component,
                fmt::format("{}: the device plugin, {}, {}.", opening(), owner, fault),
                fix,
                patch};
    }

    /// The plugin may run here, and still the node advertises nothing.
    Finding notAdvertised() const {
        const Pod* pod = pluginPod();
        const std::string& node = m_nodeInfo.node->name;
        const auto stuck = pod ? std::ranges::find_if(pod->statuses,
                                                      [](const ContainerStatus& each) {
                                                          return !each.waitingReason.empty() &&
                                                                 each.waitingReason != "ContainerCreating" &&
                                                                 each.waitingReason != "PodInitializing";
                                                      })
                               : std::vector<ContainerStatus>::const_iterator();
        if (pod && stuck != pod->statuses.end()) {
            return {
                Cause::GpuPluginBlocked,
                Outlook::Blocked,
                Weight::Component,
                fmt::format("{}: the device plugin's pod {} is in {}.", opening(), pod->path(), stuck->waitingReason),
                {"pod " + pod->path(),
                 "Read the plugin's log and events. An NVML error there means that the node has no driver.",
                 inspection()},
                advertising()};
        }
        if (m_sample && mayBeInstalling(*m_sample->node, m_snapshot.now)) {
            return {Cause::ScalingUp,
                    Outlook::Waiting,
                    Weight::None,
                    fmt::format("Node {} joined {} ago, and does not yet advertise the {} that the pod requests.", node,
                                formatDuration(m_snapshot.ageOf(*m_sample->node)), m_name),
                    {"", "Wait for its driver and device plugin to start."}};
        }
        if (m_sample && !m_group.gpuSetup.managedPlugin && (!pod || pod->phase != Phase::Running)) {
            return {Cause::GpuPluginBlocked,
                    Outlook::Blocked,
                    Weight::Component,
                    fmt::format("{}: the device plugin may run on node {}, but {}.", opening(), node,
                                pod ? "its pod " + pod->path() + " has not started" : "has no pod there"),
                    {"the device plugin's DaemonSet",
                     fmt::format("Find out why the plugin does not start on node {}.", node), inspection()},
                    advertising()};
        }
        return {Cause::GpuDriverMissing,
                Outlook::Blocked,
                Weight::Component,
                fmt::format("{}, although {}. Most likely node {} has no GPU driver.", opening(),
                            pod ? "the device plugin " + pod->path() + " is running" : "it has the hardware", node),
                {m_group.title(),
                 fmt::format("Give {} a node image with the GPU driver, or install the driver on it. The plugin's log "
                             "will confirm the cause.",
                             m_group.title()),
                 inspection()},
                advertising()};
    }

    const PodQuery& m_query;
    const ClusterSnapshot& m_snapshot;
    const GroupInfo& m_group;
    const NodeInfo& m_nodeInfo;
    std::string m_name;
    std::string m_vendor;
    Quantity m_need;
    std::optional<GpuHardware> m_hardware;
    const NodeInfo* m_sample; ///< The real node that the host is, or is a copy of.
    bool m_observed;
};

} // namespace

std::optional<Finding> followGpuChain(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                                      const std::string& name) {
    return Chain(query, group, nodeInfo, name).follow();
}

} // namespace headroom

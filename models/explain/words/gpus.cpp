#include "explain/words/words.h"

#include "platforms/gpu_hardware.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string notOffered(const evidence::GpuRequest& request, const Voice& voice) {
    const NodeRef& node = request.node;
    return fmt::format("{} requests {}, which {}{} {} not offer", voice.thePod, request.resource,
                       request.isOfGroup ? node.group.title() : "node " + node.name,
                       node.instanceType.empty() ? "" : " (" + node.instanceType + ")",
                       request.isObserved ? "does" : "would");
}

std::string pluginLog(const std::optional<ObjectRef>& pod, const std::string& node, const Voice& voice) {
    return voice.kubectl(pod ? Strings{"-n", pod->ns, "logs", pod->name} : Strings{"describe", "node", node});
}

} // namespace

Words wordsFor(const evidence::GpuUnhealthy& seen, const Voice& voice) {
    return {
        fmt::format("{} requests {}. Node {} has {} in its capacity but {} allocatable, so its device plugin has "
                    "marked {} unhealthy.",
                    voice.thePod, describeAmount(seen.resource, seen.need), seen.node, seen.capacity.asCount(),
                    seen.allocatable.asCount(), (seen.capacity - seen.allocatable).asCount()),
        {"node " + seen.node,
         fmt::format("Look for Xid errors in the plugin's log on node {}, then restart the plugin or replace the node.",
                     seen.node),
         pluginLog(seen.pluginPod, seen.node, voice)}};
}

Words wordsFor(const evidence::GpuOtherName& seen, const Voice& voice) {
    return {fmt::format("{}: its GPUs are advertised as {}.", notOffered(seen.request, voice), listed(seen.names)),
            {voice.spec(),
             fmt::format("Request {} in place of {} in {}.", seen.best, seen.request.resource, voice.spec()),
             snippet::requests(voice.edit().requests, voice.style())}};
}

Words wordsFor(const evidence::GpuByDra& seen, const Voice& voice) {
    const snippet::Tree claim{{"name", "gpu"}, {"resourceClaimTemplateName", "single-gpu"}};
    return {fmt::format("{}: its GPUs are allocated through the DRA driver {}.", notOffered(seen.request, voice),
                        seen.driver),
            {voice.spec(), fmt::format("Ask for the GPU with a ResourceClaim in {}.", voice.spec()),
             snippet::yaml({{"resourceClaims", snippet::Tree::array({claim})}})}};
}

Words wordsFor(const evidence::GpuNameUnknown& seen, const Voice& voice) {
    const std::string group = seen.request.node.group.title();
    return {fmt::format("{} requests {}, and only a running node of {} would show whether its GPUs are split or shared "
                        "under that name.",
                        voice.thePod, seen.request.resource, group),
            {group, fmt::format("Start one node of {}; Headroom will remember it.", group)}};
}

Words wordsFor(const evidence::NoGpuImage& seen, const Voice& voice) {
    const std::string owner = describe(seen.nodeClass);
    const snippet::Tree term{{"alias", seen.imageFamily == "bottlerocket" ? "bottlerocket@latest" : "al2023@latest"}};
    return {
        fmt::format("{}: no image of {} supports instance types with GPUs.", notOffered(seen.request, voice), owner),
        {owner,
         fmt::format("Give {} an image with the GPU driver. Karpenter will then replace the nodes whose image changes.",
                     owner),
         snippet::yaml({{"amiSelectorTerms", snippet::Tree::array({term})}})}};
}

Words wordsFor(const evidence::DriverNotConfigured& seen, const Voice& voice) {
    return {fmt::format("{}: {}.", notOffered(seen.request, voice), seen.reason),
            {seen.file,
             fmt::format("Set {} for {} in {}, and deploy. Restart the Cluster Autoscaler too, as it may remember a "
                         "node without GPUs.",
                         seen.setting, seen.request.node.group.title(), seen.file),
             seen.setting}};
}

Words wordsFor(const evidence::DriverSuspected& seen, const Voice& voice) {
    const std::string& setting = platformOf(seen.provider).gpuDriverSetting;
    const NodeRef& node = seen.request.node;
    return {fmt::format("{}, although {}. Most likely node {} has no GPU driver{}.", notOffered(seen.request, voice),
                        seen.pluginPod ? "the device plugin " + seen.pluginPod->path() + " is running"
                                       : "it has the hardware",
                        node.name, seen.pluginPod ? ", or does not run the plugin in the GPU's container runtime" : ""),
            {node.group.title(),
             fmt::format("Give {} {}, or install the driver and the container toolkit there. The plugin's log will "
                         "confirm the cause.",
                         seen.request.isOfGroup ? node.group.title() : "node " + node.name,
                         setting.empty() ? "a node image with the GPU driver" : "the GPU driver with " + setting),
             pluginLog(seen.pluginPod, node.name, voice)}};
}

Words wordsFor(const evidence::PluginMissing& seen, const Voice& voice) {
    const Tolerations& tolerations = std::get<fix::InstallPlugin>(voice.fix).tolerations;
    const bool isAmd = gpuVendorOf(seen.request.resource) == "amd";
    return {fmt::format("{}: the cluster has no {} device plugin DaemonSet.{}", notOffered(seen.request, voice),
                        isAmd ? "AMD" : "NVIDIA", seen.hasHardware ? "" : " Nothing shows whether the node has GPUs."),
            {"a device plugin DaemonSet",
             fmt::format("Install the device plugin{}, and check that the node image has the driver.",
                         tolerations.empty() ? "" : " with these tolerations for " + seen.request.node.group.title()),
             tolerations.empty()
                 ? snippet::comment(fmt::format("See github.com/{}/k8s-device-plugin", isAmd ? "ROCm" : "NVIDIA"))
                 : snippet::tolerations(tolerations, snippet::Style::PodSpec)}};
}

Words wordsFor(const evidence::PluginUnseen& seen, const Voice& voice) {
    return {fmt::format("{} requests {}, and Headroom cannot tell whether a device plugin runs on {}: {}.",
                        voice.thePod, seen.request.resource, seen.request.node.group.title(), seen.unseen),
            {"the account's role", "Look again with an account that may list DaemonSets."}};
}

Words wordsFor(const evidence::PluginKeptOff& seen, const Voice& voice) {
    const ObjectRef& plugin = std::get<fix::AdmitPlugin>(voice.fix).daemonSet;
    const std::string owner = seen.labeller.value_or(plugin).describe();
    std::string opening = fmt::format("{}: the device plugin, {},", notOffered(seen.request, voice), plugin.describe());
    if (seen.labeller) {
        opening += fmt::format(" selects {}. {} would set that label, but", describe(seen.selects), owner);
    }
    if (seen.taints.empty()) {
        return {fmt::format("{} selects {}, which its nodes lack.", opening, describe(seen.selects)),
                {owner,
                 fmt::format("Label the nodes of {} with {}, or drop that from {}.", seen.request.node.group.title(),
                             describe(seen.selects), owner),
                 voice.kubectl({"-n", plugin.ns, "edit", "daemonset", plugin.name})}};
    }
    Strings taints;
    Tolerations added;
    std::ranges::transform(seen.taints, std::back_inserter(taints), &Taint::describe);
    std::ranges::transform(seen.taints, std::back_inserter(added), Toleration::of);
    return {fmt::format("{} does not tolerate the taint {}.", opening, listed(taints)),
            {owner, fmt::format("Tolerate {} in {}.", listed(taints), owner),
             snippet::tolerations(added, snippet::Style::PodSpec)}};
}

Words wordsFor(const evidence::PluginNotRunning& seen, const Voice& voice) {
    const std::string& node = seen.request.node.name;
    const std::string pod = seen.pluginPod.value_or(ObjectRef()).path();
    const std::string command = pluginLog(seen.pluginPod, node, voice);
    if (!seen.waitingReason.empty()) {
        return {fmt::format("{}: the device plugin's pod {} is in {}.", notOffered(seen.request, voice), pod,
                            seen.waitingReason),
                {"pod " + pod,
                 "Read the plugin's log and events. An NVML error there means that the node has no driver.", command}};
    }
    return {fmt::format("{}: the device plugin may run on node {}, but {}.", notOffered(seen.request, voice), node,
                        seen.pluginPod ? "its pod " + pod + " has not started" : "has no pod there"),
            {"the device plugin's DaemonSet", fmt::format("Find out why the plugin does not start on node {}.", node),
             command}};
}

Words wordsFor(const evidence::GpuPartFails& seen, const Voice& voice) {
    const ObjectRef& part = seen.part;
    const std::string_view role = seen.cause == Cause::GpuDriverMissing ? "driver" : "device plugin";
    std::string fault = fmt::format("the {}'s pod {} cannot run", role, part.path());
    if (part.kind != Kind::Pod) {
        fault = part.kind == Kind::DaemonSet
                    ? fmt::format("the {}, {}, cannot create its pod", role, part.describe())
                    : fmt::format("{}, which would install the device plugin, has no available pod", part.describe());
    }
    FixText advice = adviceFor(
        seen.known, {"", fmt::format("Get {} running; its events and log say what stops it.", part.describe()),
                     voice.kubectl({"-n", part.ns, "describe", lowered(kindName(part.kind)), part.name})});
    advice.where = part.describe();
    return {fmt::format("{}: {}{}.", notOffered(seen.request, voice), fault,
                        seen.message.empty() ? "" : " (" + excerpt(seen.message) + ")"),
            advice};
}

Words wordsFor(const evidence::PluginStarting& seen, const Voice& voice) {
    return {fmt::format("Node {} joined {} ago, and does not yet advertise the {} that {} requests.",
                        seen.request.node.name, formatDuration(seen.nodeAge), seen.request.resource, voice.thePod),
            {"", "Wait for its driver and device plugin to start."}};
}

} // namespace headroom

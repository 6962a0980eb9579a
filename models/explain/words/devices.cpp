#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {

Words wordsFor(const evidence::DeviceClaimUnusable& seen, const Voice& voice) {
    if (seen.fault == Fault::DeviceClassMissing) {
        return {fmt::format("{} needs resource claim {}, whose DeviceClass {} does not exist.{}", voice.thePod,
                            seen.claim, seen.deviceClass,
                            seen.classes.empty() ? "" : " The cluster has " + listed(seen.classes) + "."),
                {"DeviceClass " + seen.deviceClass,
                 fmt::format("Install the DRA driver that provides DeviceClass {}, with that kind of device switched "
                             "on; or name another class in the claim.",
                             seen.deviceClass),
                 voice.kubectl({"get", "deviceclasses"})}};
    }
    const std::string object = fmt::format(
        "{} {}", seen.fault == Fault::TemplateMissing ? "ResourceClaimTemplate" : "ResourceClaim", seen.claim);
    return {fmt::format("{} needs {}, which does not exist.", voice.thePod, object),
            {object, fmt::format("Create {} in namespace {}, or correct resourceClaims in {}.", object, voice.pod.ns,
                                 voice.spec())}};
}

Words wordsFor(const evidence::DevicesLacking& seen, const Voice& voice) {
    const std::string claim = "resource claim " + seen.claim;
    const std::string node = describe(seen.node);
    const std::string needs = fmt::format("{} needs {} of class {} for {}", voice.thePod, counted(seen.need, "device"),
                                          seen.deviceClass, claim);
    const std::string slices = voice.kubectl({"get", "resourceslices", "-o", "yaml"});
    const std::string holders =
        seen.holders.empty() ? "" : fmt::format(" Devices there are held by {}.", listed(seen.holders));
    switch (seen.fault) {
    case Fault::AllocatedElsewhere:
        return {
            fmt::format("{} shares {}, whose devices are not on {}.", voice.thePod, claim, node),
            {claim,
             "Make room on the node that has them, or give each pod a claim of its own from a ResourceClaimTemplate."}};
    case Fault::NoDevices:
        if (const auto& pod = seen.driverPod) {
            return {
                fmt::format("{}, and {} publishes none: the DRA driver's pod {} cannot run.", needs, node, pod->path()),
                {pod->describe(), "Get that pod running; its events and log say what stops it.",
                 voice.kubectl({"-n", pod->ns, "logs", pod->name, "--all-containers"})}};
        }
        return {
            fmt::format("{}, and {} publishes none.", needs, node),
            {"the DRA driver",
             fmt::format("Check that the kubelet plugin of the DRA driver runs on {}, and tolerates its taints.", node),
             slices}};
    case Fault::TooFewDevices:
        return {fmt::format("{}, and {} has {}{}.", needs, node, seen.have,
                            seen.selectors.empty() ? "" : " that meet " + excerpt(listed(seen.selectors))),
                {claim,
                 "Ask for fewer devices, or change the claim's selectors to the attributes that the devices publish.",
                 slices}};
    case Fault::DevicesUnlike:
        return {fmt::format("No set of the free devices on {} meets all the requests and constraints of {} for {}.{}",
                            node, claim, voice.thePod, holders),
                {claim, "Ask for fewer devices, drop the matchAttribute, or stop a pod that holds some.", slices}};
    default:
        return {fmt::format("{}, and the closest, {}, has {} free.{}", needs, node, seen.have, holders),
                {node,
                 fmt::format("Stop a pod that holds such a device, or add a node to {}.", seen.node.group.title()),
                 voice.kubectl({"get", "resourceclaims", "-A"})}};
    }
}

} // namespace headroom

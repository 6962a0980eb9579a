#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string faultOf(const evidence::ClaimUnusable& seen) {
    switch (seen.fault) {
    case Fault::ClaimMissing: return "does not exist";
    case Fault::ClaimDeleted: return "is being deleted";
    case Fault::VolumeLost: return "has lost its volume " + seen.detail;
    case Fault::VolumeMissing: return fmt::format("is bound to volume {}, but that volume does not exist", seen.detail);
    case Fault::VolumeNotBound: return fmt::format("names volume {} but is not yet bound to it", seen.detail);
    case Fault::NoClass: return "is unbound, and has no storage class to make a volume for it";
    case Fault::ClassMissing: return fmt::format("is unbound, and its storage class {} does not exist", seen.detail);
    case Fault::NotProvisioned:
        return fmt::format("is unbound: storage class {} has made no volume for it", seen.detail);
    case Fault::NoFreeVolume:
        return fmt::format("is unbound: class {} has no free volume for these nodes, and does not create volumes",
                           seen.detail);
    default: return "has no usable volume";
    }
}

FixText onClaim(const std::string& claim, const std::string& advice, const Voice& voice) {
    return {"PersistentVolumeClaim " + claim, advice, voice.kubectl({"-n", voice.pod.ns, "describe", "pvc", claim})};
}

} // namespace

Words wordsFor(const evidence::ClaimUnusable& seen, const Voice& voice) {
    const std::string claim = voice.claim(seen.claim);
    std::string advice =
        seen.exists
            ? fmt::format(
                  "Give claim {} a volume: fix its storage class or provisioner, or create a PersistentVolume for it.",
                  claim)
            : fmt::format("Create claim {} in namespace {}, or correct claimName in {}.", claim, voice.pod.ns,
                          voice.spec());
    if (seen.fault == Fault::NoClass) {
        advice = fmt::format("Mark a StorageClass as the default with storageclass.kubernetes.io/is-default-class, or "
                             "recreate claim {} with a storageClassName.",
                             claim);
    } else if (seen.isDeleting) {
        advice = fmt::format("Let the deletion of claim {} finish, and create it again.", claim);
    }
    return {fmt::format("{} needs claim {}, which {}.{}", voice.thePod, claim, faultOf(seen),
                        seen.lastWarning ? fmt::format(" Its last warning says: {}.", excerpt(*seen.lastWarning)) : ""),
            adviceFor(seen.known, onClaim(claim, advice, voice))};
}

Words wordsFor(const evidence::ProvisionerAbsent& seen, const Voice& voice) {
    const std::string storageClass = "StorageClass " + seen.storageClass;
    Strings others = seen.drivers;
    std::erase(others, seen.provisioner);
    std::string state = seen.isUnregistered ? "is not installed" : "has not answered";
    FixText advice{
        storageClass,
        seen.isUnregistered
            ? fmt::format("Install {}, or recreate the claim with a class whose provisioner is {}. A class's "
                          "provisioner cannot be changed.",
                          seen.provisioner, join(others, " or "))
            : fmt::format(
                  "Check that the controller of {} is installed and runs, or recreate the claim with another class.",
                  seen.provisioner),
        voice.kubectl({"get", "csidrivers,storageclasses"})};
    if (seen.controller) {
        state = fmt::format("does not run: {} has no available pod", seen.controller->describe());
        advice = {seen.controller->describe(), fmt::format("Get {} running again.", seen.controller->describe()),
                  voice.kubectl({"-n", seen.controller->ns, "describe", "deployment", seen.controller->name})};
    }
    return {fmt::format("{} needs claim {}, which has no volume. Its {} names the provisioner {}, which {}.",
                        voice.thePod, voice.claim(seen.claim), storageClass, seen.provisioner, state),
            advice};
}

Words wordsFor(const evidence::ClaimInUse& seen, const Voice& voice) {
    const std::string claim = voice.claim(seen.claim);
    return {fmt::format("{} needs claim {}, which is ReadWriteOncePod and in use by {}.", voice.thePod, claim,
                        seen.otherPod),
            onClaim(claim, fmt::format("Stop {}, or give this pod a claim of its own.", seen.otherPod), voice)};
}

Words wordsFor(const evidence::VolumeOutOfReach& seen, const Voice& voice) {
    const std::string claim = voice.claim(seen.claim);
    const std::string group = seen.node.group.title();
    std::string contrast = describe(seen.node) + " is not such a node";
    if (seen.someNodeReaches) {
        contrast = fmt::format("no such node of {} can take it", group);
    } else if (!seen.groupZones.empty()) {
        contrast =
            fmt::format("{} {} in {}", group, seen.areZonesLive ? "has nodes only" : "is", listed(seen.groupZones));
    }
    FixText advice = onClaim(
        claim, fmt::format("Make room on a node with {}, or copy the data to a new claim and use that.", seen.reach),
        voice);
    if (seen.reachedBy) {
        advice = {voice.spec(),
                  fmt::format("Select {}, which can reach the volume, in {}; or give {} a node with {}.",
                              seen.reachedBy->title(), voice.spec(), group, seen.reach),
                  snippet::nodeSelector(voice.edit().requirements.nodeSelector, voice.style())};
    } else if (std::holds_alternative<fix::AddZone>(voice.fix)) {
        advice = {group,
                  fmt::format("Restore a snapshot of the volume where the pod can run, or give {} a node with {}.",
                              group, seen.reach),
                  advice.snippet};
    }
    return {fmt::format("{} needs claim {}, whose volume can be used only on a node with {}, and {}.", voice.thePod,
                        claim, seen.reach, contrast),
            advice};
}

Words wordsFor(const evidence::AttachLimit& seen, const Voice& voice) {
    const std::string group = seen.node.group.title();
    return {fmt::format("With {}, {} would have {} volumes of {} attached, and its CSINode allows {}.", voice.thePod,
                        describe(seen.node), seen.needed, seen.driver, seen.limit),
            {group,
             seen.node.isFresh
                 ? fmt::format("Give {} an instance type that attaches {} volumes, or use fewer.", group, seen.needed)
                 : fmt::format("Move a pod with a volume off node {}, or add a node to {}.", seen.node.name, group),
             seen.node.isFresh ? "" : voice.kubectl({"get", "csinode", seen.node.name, "-o", "yaml"})}};
}

} // namespace headroom

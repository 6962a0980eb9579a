#include "explain/voice.h"

#include "core/shell.h"
#include "formats/json.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// No name in a cluster starts with a hyphen, but one in a dump may, and kubectl would take it for a flag.
bool isForeignFlag(const std::string& argument) {
    static const Strings own{"-A",         "-c",          "-n",          "-o", "-p", "--all-containers",
                             "--previous", "--type=json", "--type=merge"};
    return argument.starts_with('-') && !includes(own, argument) && !argument.starts_with("--field-selector=");
}

} // namespace

snippet::Style Voice::style() const {
    return pod.holder.type == Holder::Type::HubUser ? snippet::Style::HubProfile : snippet::Style::PodSpec;
}

std::string Voice::claim(const std::string& name) const {
    const Strings& theirs = diagnosed.requirements.claims;
    const auto place = static_cast<std::size_t>(std::ranges::find(theirs, name) - theirs.begin());
    return place < theirs.size() && theirs.size() == pod.requirements.claims.size() ? pod.requirements.claims[place]
                                                                                    : name;
}

std::string Voice::kubectl(Strings arguments) const {
    std::ranges::replace_if(arguments, isForeignFlag, std::string("NAME"));
    arguments.insert(arguments.begin(), "kubectl");
    if (!context.empty()) {
        arguments.insert(arguments.begin() + 1, "--context=" + context);
    }
    return shellCommand(arguments);
}

std::string Voice::whyUnjudged(const Obstacle& obstacle) const {
    const std::string& subject = obstacle.subject;
    switch (obstacle.fault) {
    case Fault::Hidden: return obstacle.detail;
    case Fault::DeviceUnjudged:
        return fmt::format("resource claim {} involves {}, which Headroom does not judge", subject, obstacle.detail);
    case Fault::DevicesUnpublished:
        return fmt::format("only a running node publishes the devices that resource claim {} needs", subject);
    case Fault::AllocatedElsewhere:
        return fmt::format("it is not known whether the node can reach the devices of resource claim {}", subject);
    case Fault::InlineDisk: return fmt::format("volume {} attaches a disk without a claim", subject);
    case Fault::FutureClaim:
        return fmt::format("claim {} does not exist yet, so its volume could be anywhere", claim(subject));
    case Fault::NotInDump:
        return fmt::format("the dump has no {}, which claim {} depends on", obstacle.detail, claim(subject));
    case Fault::DriverCapacity:
        return fmt::format("driver {} decides whether it has room for claim {}", obstacle.detail, claim(subject));
    default: break;
    }
    switch (obstacle.rule) {
    case Rule::Selector: return fmt::format("it is not known which values of {} a new node can have", subject);
    case Rule::Taint: return "the node's taints are not known";
    case Rule::Resource:
    case Rule::PodSlots:
        return obstacle.rule == Rule::Resource &&
                       std::max(obstacle.need - obstacle.have, obstacle.have - obstacle.need) * 10 < obstacle.have
                   ? fmt::format("its request of {} is too near the node's estimated {} to be sure",
                                 describeAmount(subject, obstacle.need), resource::spoken(subject, obstacle.have))
                   : fmt::format("the node's amount of {} is not known", subject);
    case Rule::VolumeZone:
        return fmt::format("it is not known whether the node can reach the volume of claim {}", claim(subject));
    case Rule::VolumeLimit: return fmt::format("it is not known how many volumes of {} the node can attach", subject);
    case Rule::VolumeUnbound:
        return fmt::format("Headroom cannot see whether a volume is free for claim {}", claim(subject));
    default: return fmt::format("Headroom cannot judge the other pods in its {} domain", subject);
    }
}

std::string describe(const NodeRef& node) {
    if (!node.isFresh) {
        return "node " + node.name;
    }
    return fmt::format("a node of {}{}", node.group.title(),
                       node.instanceType.empty() ? "" : " (" + node.instanceType + ")");
}

std::string describe(const Owner& owner) {
    return owner.kind + " " + owner.name;
}

std::string specPatch(const std::string& field, const Resources& amounts) {
    Json patch;
    for (const auto& [name, amount] : amounts) {
        patch["spec"][field][name] = resource::exact(name, amount);
    }
    return printJson(patch);
}

} // namespace headroom

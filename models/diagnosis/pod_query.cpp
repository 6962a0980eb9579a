#include "diagnosis/pod_query.h"

#include <fmt/format.h>

namespace headroom {

const Event* PodQuery::latest(std::initializer_list<std::string_view> reasons) const {
    const auto found =
        std::ranges::find_if(context.events, [&](const Event* event) { return includes(reasons, event->reason); });
    return found == context.events.end() ? nullptr : *found;
}

snippet::Style PodQuery::style() const {
    return pod.holder.type == Holder::Type::HubUser ? snippet::Style::HubProfile : snippet::Style::PodSpec;
}

std::string PodQuery::kubectl(Strings arguments) const {
    arguments.insert(arguments.begin(), "kubectl");
    if (!snapshot.isDump) {
        arguments.insert(arguments.begin() + 1, "--context=" + snapshot.context);
    }
    return snippet::command(arguments);
}

std::string describeNode(const NodeInfo& nodeInfo, const GroupInfo& group) {
    if (!nodeInfo.isFresh()) {
        return "node " + nodeInfo.node->name;
    }
    const std::string type = nodeInfo.node->instanceType();
    return fmt::format("a node of {}{}", group.title(), type.empty() ? "" : " (" + type + ")");
}

std::string describeAmount(std::string_view name, Quantity amount) {
    constexpr std::size_t longestAtAGlance = 8;
    const std::string exact = resource::exact(name, amount);
    if (!resource::isBytes(name)) {
        return fmt::format("{} {}", exact, name);
    }
    return fmt::format("{}{} of {}", exact,
                       exact.size() > longestAtAGlance ? " (" + resource::rounded(name, amount) + ")" : "", name);
}

const Obstacle& mainGap(const Verdict& verdict) {
    return *std::ranges::min_element(
        verdict.obstacles, {}, [](const Obstacle& each) { return std::pair(each.certain, each.rule != Rule::Unseen); });
}

std::string describeGap(const Obstacle& obstacle) {
    switch (obstacle.rule) {
    case Rule::Unseen: return obstacle.detail;
    case Rule::Selector: return fmt::format("which values of {} a new node can have is not known", obstacle.subject);
    case Rule::Taint: return "the node's taints are not known";
    case Rule::Resource:
    case Rule::PodSlots:
        return obstacle.have.isPositive() && obstacle.rule == Rule::Resource
                   ? fmt::format("its request of {} is too near the node's estimated {} to be sure",
                                 describeAmount(obstacle.subject, obstacle.need),
                                 resource::exact(obstacle.subject, obstacle.have))
                   : fmt::format("the node's amount of {} is not known", obstacle.subject);
    case Rule::VolumeZone:
        return fmt::format("whether the node can reach the volume of claim {} is not known", obstacle.subject);
    case Rule::VolumeLimit:
        return fmt::format("how many volumes of {} the node attaches is not known", obstacle.subject);
    case Rule::VolumeUnbound:
        return fmt::format("whether a volume is free for claim {} cannot be seen", obstacle.subject);
    default: return fmt::format("the pods around it over {} cannot be judged", obstacle.subject);
    }
}

} // namespace headroom

#include "diagnosis/inquiry.h"

#include <fmt/format.h>

namespace headroom {

const Event* Inquiry::latest(std::initializer_list<std::string_view> reasons) const {
    const auto found = std::ranges::find_if(circumstances.events,
                                            [&](const Event* event) { return includes(reasons, event->reason); });
    return found == circumstances.events.end() ? nullptr : *found;
}

snippet::Style Inquiry::style() const {
    return pod.holder.type == Holder::Type::HubUser ? snippet::Style::HubProfile : snippet::Style::PodSpec;
}

std::string Inquiry::kubectl(Strings arguments) const {
    arguments.insert(arguments.begin(), "kubectl");
    if (!snapshot.isDump) {
        arguments.insert(arguments.begin() + 1, "--context=" + snapshot.context);
    }
    return snippet::command(arguments);
}

std::string describeHost(const Host& host, const SurveyedGroup& group) {
    if (!host.isFresh()) {
        return "node " + host.node->name;
    }
    const std::string type = host.node->instanceType();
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

const Obstacle& mainDoubt(const Verdict& verdict) {
    return *std::ranges::min_element(
        verdict.obstacles, {}, [](const Obstacle& each) { return std::pair(each.certain, each.rule != Rule::Unseen); });
}

std::string describeDoubt(const Obstacle& obstacle) {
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

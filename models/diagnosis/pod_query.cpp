#include "diagnosis/pod_query.h"

namespace headroom {

const Event* PodQuery::latest(std::initializer_list<std::string_view> reasons) const {
    const auto found =
        std::ranges::find_if(context.events, [&](const Event* event) { return includes(reasons, event->reason); });
    return found == context.events.end() ? nullptr : *found;
}

const Obstacle& mainGap(const Verdict& verdict) {
    return *std::ranges::min_element(
        verdict.obstacles, {}, [](const Obstacle& each) { return std::pair(each.certain, each.rule != Rule::Unseen); });
}

} // namespace headroom

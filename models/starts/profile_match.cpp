#include "starts/profile_match.h"

#include <array>

namespace headroom {
namespace {

/// A LimitRange may add CPU and memory that the profile leaves out, but never a device.
bool agree(const Resources& made, const Resources& real) {
    return std::ranges::all_of(made, [&](const auto& each) { return real[each.first] == each.second; }) &&
           std::ranges::all_of(
               real, [&](const auto& each) { return !resource::isExtended(each.first) || made.has(each.first); });
}

Resources requestsOf(const Container& container) {
    Resources requests = container.requests;
    requests.fillFrom(container.limits);
    return requests;
}

/// Absent where the profile cannot have made the pod. Otherwise, the more that it accounts for, the higher.
std::optional<int> closeness(const Pod& made, const Pod& real) {
    const Container* own = mainContainer(made);
    const Container* other = mainContainer(real);
    const Labels& selector = made.requirements.nodeSelector;
    if (!own || !other || !agree(requestsOf(*own), requestsOf(*other)) || !agree(own->limits, other->limits) ||
        !matchesAll(requirementsOf(selector), real.requirements.nodeSelector)) {
        return std::nullopt;
    }
    const bool hasTolerations = std::ranges::all_of(made.requirements.tolerations, [&](const Toleration& each) {
        return includes(real.requirements.tolerations, each);
    });
    const std::array same{own->image == other->image, requestsOf(*own) == requestsOf(*other),
                          own->limits == other->limits, selector == real.requirements.nodeSelector, hasTolerations};
    return static_cast<int>(std::ranges::count(same, true));
}

} // namespace

std::vector<const ProfilePod*> profilesMaking(const Pod& pod, const HubSettings& hub) {
    std::vector<const ProfilePod*> best;
    std::optional<int> closest;
    for (const ProfilePod& each : hub.profiles) {
        const std::optional<int> own = closeness(each.pod, pod);
        if (own > closest) {
            best.clear();
            closest = own;
        }
        if (own && own == closest) {
            best.push_back(&each);
        }
    }
    return best;
}

} // namespace headroom

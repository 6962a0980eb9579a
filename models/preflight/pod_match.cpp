#include "preflight/preflight.h"

namespace headroom {
namespace {

std::string gatewayProfileOf(const Pod& pod, const ClusterSnapshot& snapshot) {
    const GatewayCluster* cluster =
        findRecord(snapshot.gatewayClusters, labelValue(pod.labels, "gateway.dask.org/cluster"), pod.ns);
    return cluster ? cluster->profile : "";
}

/// No label names a pod's profile, so the likeness counts what they share. Zero is too little to go by.
int likeness(const Pod& made, const Pod& real) {
    const auto sameAmount = [&](std::string_view name) {
        return made.requirements.requests[name] == real.requirements.requests[name];
    };
    const bool sameDevices = std::ranges::all_of(made.requirements.requests, [&](const auto& each) {
        return !resource::isExtended(each.first) || sameAmount(each.first);
    });
    const bool sameSelector =
        matchesAll(requirementsOf(made.requirements.nodeSelector), real.requirements.nodeSelector);
    const bool sameImage = std::ranges::any_of(made.containers, [&](const Container& each) {
        return each.role == ContainerRole::Main &&
               std::ranges::count(real.containers, each.image, &Container::image) > 0;
    });
    const int score = (sameAmount(resource::memory) ? 4 : 0) + (sameAmount(resource::cpu) ? 2 : 0) +
                      (sameImage ? 1 : 0) + (sameSelector && !made.requirements.nodeSelector.empty() ? 4 : 0);
    return sameDevices && score >= 6 ? score : 0;
}

} // namespace

std::optional<std::pair<std::size_t, std::size_t>> matchPod(const Preflight& preflight, const Pod& pod,
                                                            const ClusterSnapshot& snapshot) {
    const ProfileKind kind =
        pod.holder.type == Holder::Type::HubUser ? ProfileKind::JupyterLab : ProfileKind::DaskWorker;
    const std::string named = gatewayProfileOf(pod, snapshot);
    std::optional<std::pair<std::size_t, std::size_t>> best;
    int bestScore = 0;
    for (std::size_t profile = 0; profile < preflight.profiles.size(); ++profile) {
        const ProfileCheck& check = preflight.profiles[profile];
        if (check.profile->kind != kind) {
            continue;
        }
        if (!named.empty() && check.profile->name == named) {
            return std::pair(profile, 0);
        }
        for (std::size_t resolved = 0; resolved < check.allResolved.size(); ++resolved) {
            const auto& made = check.allResolved[resolved].pod;
            if (const int score = made ? likeness(*made, pod) : 0; score > bestScore) {
                best = {profile, resolved};
                bestScore = score;
            }
        }
    }
    return best;
}

} // namespace headroom

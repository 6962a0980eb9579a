#include "placement/like_pods.h"

#include "placement/volume_rules.h"

namespace headroom {
namespace {

void addKeys(std::set<std::string>& keys, const LabelSelector& selector) {
    for (const Requirement& requirement : selector.value_or(Requirements())) {
        keys.insert(requirement.key);
    }
}

} // namespace

std::vector<SchedulingKey> schedulingKeys(const ClusterIndex& index, const std::vector<const Pod*>& pods) {
    std::set<std::string> repelled;
    for (const Repellers& repellers : index.repellers()) {
        addKeys(repelled, repellers.term->pods);
    }
    std::vector<SchedulingKey> keys;
    for (const Pod* pod : pods) {
        const PodRequirements& requirements = pod->requirements;
        std::set<std::string> watched = repelled;
        std::ranges::for_each(requirements.affinity, [&](const auto& each) { addKeys(watched, each.pods); });
        std::ranges::for_each(requirements.antiAffinity, [&](const auto& each) { addKeys(watched, each.pods); });
        std::ranges::for_each(requirements.spread, [&](const auto& each) { addKeys(watched, each.pods); });

        SchedulingKey& key = keys.emplace_back(SchedulingKey{pod->ns, requirements});
        std::ranges::copy_if(pod->labels, std::inserter(key.labels, key.labels.end()),
                             [&](const auto& each) { return watched.contains(each.first); });
        if (!requirements.claims.empty()) {
            std::ranges::fill(key.requirements.claims, "");
            key.volumes = VolumeRules(index, *pod).demandKey();
        }
    }
    return keys;
}

} // namespace headroom

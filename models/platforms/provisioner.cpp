#include "platforms/provisioner.h"

#include "platforms/platform.h"

namespace headroom {
namespace {

/// An autoscaler whose rules Headroom does not read.
struct ForeignAutoscaler {
    const char* name;
    const char* deployment; ///< A part of the name of its Deployment.
    const char* nodeLabel;
};

constexpr auto foreignAutoscalers = std::to_array<ForeignAutoscaler>({
    {"CAST AI", "castai-cluster-controller", "provisioner.cast.ai/managed-by"},
    {"Spot Ocean", "spotinst-kubernetes-cluster-controller", "spotinst.io/node-lifecycle"},
    {"Spot Ocean", "ocean-kubernetes-controller", "spotinst.io/ocean-vng-id"},
    {"Karpenter's Provisioner", "", "karpenter.sh/provisioner-name"},
});

bool isInSight(const ForeignAutoscaler& foreign, const ClusterSnapshot& snapshot) {
    return std::ranges::any_of(snapshot.nodes,
                               [&](const auto& node) { return node->labels.contains(foreign.nodeLabel); }) ||
           std::ranges::any_of(snapshot.deployments, [&](const auto& each) {
               return *foreign.deployment != 0 && each->replicas > 0 && contains(each->name, foreign.deployment);
           });
}

} // namespace

Provisioners findProvisioners(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units) {
    Provisioners found;
    for (const Platform& platform : platforms()) {
        if (platform.provisioners) {
            std::ranges::move(platform.provisioners(snapshot, units), std::back_inserter(found));
        }
    }
    const auto selectsNoGroup = [taken = allPoolLabels()](const PodRequirements& pod) {
        return !pod.nodeSelector.contains(label::hostname) &&
               std::ranges::none_of(taken, [&](const std::string& key) { return pod.nodeSelector.contains(key); });
    };
    for (const ForeignAutoscaler& foreign : foreignAutoscalers) {
        if (isInSight(foreign, snapshot)) {
            found.push_back({foreign.name, false, selectsNoGroup});
        }
    }
    return found;
}

} // namespace headroom

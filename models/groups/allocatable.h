#pragma once

#include "core/node_group.h"
#include "platforms/catalogue.h"

namespace headroom {

struct NodeSize {
    Resources capacity;
    Resources allocatable;
};

/// What Karpenter's AWS provider reads when it predicts a node.
struct AwsNodeSettings {
    std::string imageFamily = "al2023";
    KubeletSettings kubelet;
    Quantity disk = Quantity::fromUnits(20 * gibibyte);
    double memoryOverhead = 0.075;
    std::optional<Quantity> seenMemory; ///< The capacity of a real node of this type, which replaces the guess.
};

/// Karpenter's own arithmetic for an AWS instance type.
NodeSize karpenterNodeSize(const InstanceType& type, const AwsNodeSettings& settings);
/// The same for Azure, where Karpenter takes less than a real node has.
NodeSize azureKarpenterNodeSize(const InstanceType& type, const AwsNodeSettings& settings);
/// An estimate for a node of the cloud's managed groups. It leaves out the disk, which each group chooses.
NodeSize estimateNodeSize(const InstanceType& type, std::optional<int> maxPods);
/// The share by which that estimate may be off. docs/groups.md says how each was measured.
double estimateMargin(const InstanceType& type, Provider provider);
/// The resources that a node of this type may offer, but whose amounts the catalogue does not give.
std::set<std::string, std::less<>> unpredictableResources(const InstanceType& type);

} // namespace headroom

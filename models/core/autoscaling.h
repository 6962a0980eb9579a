#pragma once

#include "core/object.h"
#include "core/resources.h"
#include "core/taint.h"

namespace headroom {

/// The Cluster Autoscaler's status ConfigMap, unparsed.
struct StatusMap : Object {
    std::string status;
};

/// A Cluster API MachineDeployment, MachineSet or MachinePool. Its bounds and shape are in its annotations.
struct MachineGroup : Object {
    std::optional<int> replicas;
};

/// A HorizontalPodAutoscaler.
struct PodAutoscaler : Object {
    Owner target;
    int min = 1;
    int max = 1;
    std::optional<int> current; ///< Both are absent until its controller has written a status.
    std::optional<int> desired;
};

/// The kubelet settings that change what a Karpenter node offers.
struct KubeletSettings {
    std::optional<int> maxPods;
    std::optional<int> podsPerCore;
    Resources kubeReserved;
    Resources systemReserved;
    Labels evictionHard;
    bool unreadable = false; ///< A value is an expression that only Karpenter can evaluate.
};

/// A disruption budget of a NodePool that allows no node.
struct DisruptionPause {
    Strings reasons;      ///< Empty stands for all.
    std::string schedule; ///< Empty where it is always in force.
    Seconds duration{0};
};

struct NodePool : Object {
    Labels nodeLabels;
    Requirements requirements;
    std::map<std::string, int> minValues;
    Taints taints;
    Owner nodeClass;
    std::optional<KubeletSettings> kubelet; ///< In v1beta1 they are here, and later in the node class.
    Resources limits;
    Resources used;
    int weight = 0;
    std::optional<int> replicas; ///< Set on a static pool.
    std::string consolidateAfter;
    std::string consolidationPolicy;
    std::vector<DisruptionPause> pauses;
    Taints startupTaints;
};

struct NodeClaim : Object {
    std::string nodeName;
    Resources allocatable;
    Strings instanceTypes; ///< Those that it may launch. Empty where it does not list them.
};

/// Adds extended resources to Karpenter's picture of the instance types that meet its requirements.
struct NodeOverlay : Object {
    Requirements requirements;
    Resources capacity;
    int weight = 0;
};

struct CapacityReservation {
    std::string id;
    std::string type;
    std::string instanceType;
};

struct BlockDevice {
    std::string name;
    std::optional<Quantity> size;
    bool root = false;
};

/// An EC2NodeClass, an AKSNodeClass, or the NodeClass of EKS Auto Mode.
struct NodeClass : Object {
    std::string imageFamily;
    KubeletSettings kubelet;
    std::vector<BlockDevice> blockDevices;
    std::optional<Quantity> diskSize;
    bool usesInstanceStore = false;
    Strings zones;
    std::vector<Requirements> images;              ///< For each image, the instance types that can boot it.
    std::vector<CapacityReservation> reservations; ///< Those that it can launch into.
};

/// GKE's ComputeClass.
struct ComputeClass : Object {
    bool createsPools = false;
};

} // namespace headroom

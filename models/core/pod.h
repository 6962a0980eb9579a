#pragma once

#include "core/holder.h"
#include "core/object.h"
#include "core/resources.h"
#include "core/taint.h"

namespace headroom {

struct HostPort {
    int port = 0;
    std::string protocol;
    std::string address; ///< Empty stands for every address.

    auto operator<=>(const HostPort&) const = default;
};

enum class ContainerRole { Main, Init, Sidecar };

struct Container {
    std::string name;
    std::string image;
    ContainerRole role = ContainerRole::Main;
    Resources requests;
    Resources limits;

    bool operator==(const Container&) const = default;
};

struct PodAffinityTerm {
    LabelSelector pods;
    Strings namespaces;
    LabelSelector namespaceSelector;
    std::string topologyKey;

    auto operator<=>(const PodAffinityTerm&) const = default;
};

/// A topology spread constraint that says DoNotSchedule.
struct SpreadConstraint {
    LabelSelector pods;
    std::string topologyKey;
    int maxSkew = 1;
    int minDomains = 1;
    bool honoursAffinity = true;
    bool honoursTaints = false;

    auto operator<=>(const SpreadConstraint&) const = default;
};

/// An entry of `spec.resourceClaims`. It names either a claim or a template.
struct DeviceClaimRef {
    std::string name;
    std::string claim;
    std::string claimTemplate;

    auto operator<=>(const DeviceClaimRef&) const = default;
};

/// All of a pod's spec that decides where it may run.
struct PodRequirements {
    Resources requests; ///< Effective: see effectiveRequests().
    Labels nodeSelector;
    NodeAffinity nodeAffinity;
    Tolerations tolerations;
    std::vector<HostPort> hostPorts;
    std::vector<PodAffinityTerm> affinity;
    std::vector<PodAffinityTerm> antiAffinity;
    std::vector<SpreadConstraint> spread;
    Strings claims;
    Strings inlineDisks; ///< Names of volumes that attach a cloud or network disk without a claim.
    std::vector<DeviceClaimRef> deviceClaims;
    Strings gates;
    std::string scheduler = "default-scheduler";
    int priority = 0;
    bool preempts = true;

    auto operator<=>(const PodRequirements&) const = default;
};

/// The allowed flags and variables of an autoscaler, each with all its values.
using Settings = std::multimap<std::string, std::string, std::less<>>;

enum class Phase { Pending, Running, Finished, Unknown };

/// A framework whose processes hold their users' work in memory.
enum class Framework : std::uint8_t { None, Dask, Ray };

/// The pods whose starts and stops are recorded.
enum class UserPod : std::uint8_t { None, Server, Worker };

struct ContainerStatus {
    std::string name;
    bool running = false;
    std::string waitingReason;
    std::string message;
    int restarts = 0;
    std::optional<int> exitCode; ///< Of its latest run that ended.
    std::string endReason;
    bool hasEnded = false; ///< That run is its present state, and not its last one.
    std::optional<Time> runningSince;
    std::optional<Time> endedRunStart;
    std::optional<Time> endedRunEnd;

    bool hasLogs() const { return running || exitCode.has_value(); }
    bool operator==(const ContainerStatus&) const = default;
};

/// A failed pod's `status.reason` and `status.message` are kept as a condition of this type.
inline constexpr std::string_view kubeletVerdict = "Failed";

struct Pod : Object {
    PodRequirements requirements;
    std::vector<Container> containers; ///< Init containers first, in their order.
    Resources overhead;
    Resources podRequests;
    Resources podLimits;
    Strings localVolumes; ///< Names of the emptyDir and hostPath volumes that hold data on the node's disk.
    std::map<std::string, std::string> claimTemplates; ///< Storage class by claim, for claims made with the pod.
    std::string priorityClass;
    std::string runtimeClass;
    Settings settings;
    Holder holder;

    std::string nodeName;
    std::string nominatedNode;
    std::string address;
    Phase phase = Phase::Pending;
    Framework framework = Framework::None;
    UserPod userPod = UserPod::None;
    bool hasEmptyDir = false; ///< On disk or in memory.
    std::vector<ContainerStatus> statuses;
    std::optional<Time> deletionAsked;

    bool isDaemon() const { return controller && controller->kind == "DaemonSet"; }
    bool isStatic() const { return controller && controller->kind == "Node"; }
    bool operator==(const Pod&) const = default;
};

/// What the scheduler reserves: the containers' peak or the pod-level amount, plus overhead, in whole units but for
/// cpu.
Resources effectiveRequests(const Pod& pod);

/// Adds what the pod takes of its node: its requests, and one `pods`.
void addRequests(Resources& total, const Pod& pod);

/// The container that does a pod's work: `notebook`, or else its first. Null where it has none.
const Container* mainContainer(const Pod& pod);
UserPod userPodOf(const Pod& pod);
/// Whether it is this part of a JupyterHub, such as its "proxy".
bool isOfHubChart(const Pod& pod, std::string_view component);
/// Whether it runs JupyterHub itself.
bool isHub(const Pod& pod);

/// A Deployment or DaemonSet, with the pod that it makes.
struct Workload : Object {
    Pod pod;
    int replicas = 1;
    std::optional<int> available; ///< Absent where it has no status.
};

} // namespace headroom

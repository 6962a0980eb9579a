#pragma once

#include "core/labels.h"
#include "core/quantity.h"
#include "core/result.h"
#include "planning/class_plan.h"

#include <variant>

namespace headroom {

/// How to reach a Gateway cluster. It holds a credential: never print it.
struct GatewayAccess {
    std::string url;
    std::string token; ///< The JupyterHub token of the cluster's owner.
    bool usesSecret = false;
};

/// The risks that the user accepts. With none, no action loses work.
struct Consent {
    /// The waiver under which a retirement does not wait for shuffles, or for running tasks that would restart.
    static constexpr auto restart = "restart";

    bool allowsSpill = false; ///< Go ahead where the results do not fit in the other workers' memory.
    bool isForced = false;    ///< It stands for every waiver but `restart`.
    Strings waivers;          ///< Their keys.

    bool waives(const std::string& key) const { return includes(waivers, key) || (isForced && key != restart); }
};

/// With neither a count nor workers, it finishes an earlier retirement, or sets replicas to the Deployments there are.
struct RetireRequest {
    std::string ns;
    std::string cluster;
    std::optional<int> count;
    Strings workers;
    Consent consent;
    GatewayAccess gateway;
};

struct BoundsRequest {
    enum class Target { Group, DaskCluster, PodAutoscaler };

    Target target = Target::Group;
    std::string ns;
    std::string name;
    std::optional<int> min;
    std::optional<int> max;
    std::map<std::string, std::optional<Quantity>> limits; ///< Of a NodePool. No amount removes the limit.
    bool isPerZone = false;                                ///< On GKE.
    Labels cloud;                                          ///< The cloud's names for the cluster and its place.
    Consent consent;
    GatewayAccess gateway;
    bool isRevert = false; ///< A maximum that cannot be put back safely yet is left for a later revert.

    /// For the action log, without the credential.
    std::string encode() const;
    static Result<BoundsRequest> decode(std::string_view text);
};

struct DrainRequest {
    std::string node;
    Consent consent;
};

struct CordonRequest {
    std::string node;
    bool isCordoned = true;
};

/// Has nodes up and the image pulled for one profile of a class.
struct WarmUpRequest {
    /// The waiver under which it raises a maximum that is in the way.
    static constexpr auto raise = "raise-maximum";

    std::string ns;
    Attendance attendance;
    std::shared_ptr<const HubSettings> hub;
    std::optional<Time> start; ///< Absent for now.
    Seconds length{0};
    bool isWeekly = false;
    Labels cloud; ///< For the maximum. See BoundsRequest.
    Consent consent;
};

struct EndWarmUpRequest {
    std::string ns;
    std::string name;
    std::optional<BoundsRequest> bounds; ///< Puts back a maximum that it raised.

    std::string encode() const;
};

/// What the user asks for, before it is planned.
using ActionRequest =
    std::variant<RetireRequest, BoundsRequest, DrainRequest, CordonRequest, WarmUpRequest, EndWarmUpRequest>;

/// Reads the request that an entry of the action log keeps for its revert.
Result<ActionRequest> decodeUndo(std::string_view text);

/// Null for a request that risks nothing.
Consent* consentOf(ActionRequest& request);

/// Reads "cpu=64", or "cpu=none" to remove that limit.
Result<void> addLimit(BoundsRequest& request, std::string_view entry);

} // namespace headroom

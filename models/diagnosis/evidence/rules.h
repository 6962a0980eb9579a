#pragma once

#include "core/taint.h"
#include "diagnosis/cause.h"
#include "diagnosis/references.h"

namespace headroom::evidence {

/// A requirement that the closest node does not meet.
struct Mismatch {
    Requirement wanted;
    std::optional<std::string> offered;
    bool isReplaced = false; ///< The fix puts the node's value in its place, and otherwise drops it.
    bool operator==(const Mismatch&) const = default;
};

struct SelectorUnmatched {
    static constexpr Cause cause = Cause::Selector;
    Requirements selects;
    GroupRef closest;
    std::vector<Mismatch> mismatches;
    std::optional<Owner> lacksSubnet; ///< A node class that has none in the zone, which its pool allows.
    bool operator==(const SelectorUnmatched&) const = default;
};

/// With no `node`, the pod's required node affinity can match nothing.
struct PinnedToNode {
    static constexpr Cause cause = Cause::Selector;
    std::string node;
    bool exists = false;
    bool operator==(const PinnedToNode&) const = default;
};

struct Untolerated {
    static constexpr Cause cause = Cause::Taint;
    NodeRef node;
    Taints taints;
    bool isGroupWide = false;
    bool operator==(const Untolerated&) const = default;
};

struct NodeUnavailable {
    static constexpr Cause cause = Cause::NodeUnavailable;
    enum class State { Tainted, Leaving, NotReady, Cordoned };
    NodeRef node;
    State state = State::Tainted;
    Strings taintKeys;
    bool operator==(const NodeUnavailable&) const = default;
};

struct HostPortTaken {
    static constexpr Cause cause = Cause::HostPort;
    NodeRef node;
    std::string port; ///< With its protocol.
    std::string holder;
    bool operator==(const HostPortTaken&) const = default;
};

struct AffinityUnmet {
    static constexpr Cause cause = Cause::PodAffinity;
    NodeRef node;
    std::string topologyKey;
    std::string sought; ///< The label selector.
    bool operator==(const AffinityUnmet&) const = default;
};

struct AntiAffinity {
    static constexpr Cause cause = Cause::PodAffinity;
    NodeRef node;
    std::string topologyKey;
    std::string otherPod;
    bool isOwnRule = true; ///< Otherwise the other pod's rule keeps this one away.
    bool operator==(const AntiAffinity&) const = default;
};

struct Skewed {
    static constexpr Cause cause = Cause::TopologySpread;
    NodeRef node;
    std::string topologyKey;
    std::string domain; ///< Empty where the node lacks the label.
    Quantity skew;
    Quantity maxSkew;
    bool operator==(const Skewed&) const = default;
};

} // namespace headroom::evidence

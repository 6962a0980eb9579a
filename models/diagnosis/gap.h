#pragma once

#include "diagnosis/references.h"
#include "placement/verdict.h"

#include <variant>

namespace headroom {

namespace gap {

/// A kind of object that cannot all be seen.
struct Unseen {
    Source source;
    bool operator==(const Unseen&) const = default;
};

/// Kinds of which a dump has none.
struct Omitted {
    Strings resources;
    bool operator==(const Omitted&) const = default;
};

struct Unjudged {
    GroupRef group;
    Obstacle obstacle;
    bool operator==(const Unjudged&) const = default;
};

struct MayFitGroups {
    std::vector<GroupRef> groups;
    bool operator==(const MayFitGroups&) const = default;
};

/// That the pod is meant for this group is an inference.
struct Inferred {
    GroupRef group;
    bool operator==(const Inferred&) const = default;
};

/// The answer takes other pods that wait as placed.
struct AfterOthers {
    bool operator==(const AfterOthers&) const = default;
};

/// It makes nodes to suit pods, in sizes that are not known.
struct Provisioned {
    std::string provisioner;
    bool operator==(const Provisioned&) const = default;
};

/// A pod that asks for as much runs, against the arithmetic.
struct LikePodRuns {
    std::string pod;
    std::string node;
    bool operator==(const LikePodRuns&) const = default;
};

/// The group's nodes suit the pod, and its autoscaler's picture of a new one does not.
struct NotOnNewNodes {
    GroupRef group;
    bool operator==(const NotOnNewNodes&) const = default;
};

/// The pod needs one zone of a scaling group that spans several.
struct ZoneNotChosen {
    GroupRef group;
    bool operator==(const ZoneNotChosen&) const = default;
};

/// A pod that was preempted has been stopping for longer than is usual.
struct SlowVictim {
    std::string pod;
    Seconds elapsed{0};
    bool operator==(const SlowVictim&) const = default;
};

struct MissingClass {
    ObjectRef object;
    bool operator==(const MissingClass&) const = default;
};

struct ScopedQuota {
    ObjectRef quota;
    bool operator==(const ScopedQuota&) const = default;
};

struct OtherScheduler {
    std::string scheduler;
    bool operator==(const OtherScheduler&) const = default;
};

} // namespace gap

/// Something that an answer could not see or judge, or takes for granted.
using Gap = std::variant<gap::Unseen, gap::Omitted, gap::Unjudged, gap::MayFitGroups, gap::Inferred, gap::AfterOthers,
                         gap::Provisioned, gap::LikePodRuns, gap::NotOnNewNodes, gap::ZoneNotChosen, gap::MissingClass,
                         gap::ScopedQuota, gap::OtherScheduler, gap::SlowVictim>;
using Gaps = std::vector<Gap>;

} // namespace headroom

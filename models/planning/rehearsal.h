#pragma once

#include "diagnosis/diagnosis.h"
#include "planning/class_plan.h"
#include "planning/waits.h"

namespace headroom {

/// A node that seats some of a class.
struct SeatedNode {
    std::string group;
    std::string instanceType;
    bool isNew = false;
    bool isComing = false; ///< It is new, but for pods that are pending already.
    std::int64_t servers = 0;
    std::int64_t workers = 0; ///< With their schedulers.
    std::int64_t others = 0;  ///< The seats that other pods take, by the size of the class's first profile.
    std::int64_t holds = 0;   ///< Of that size.
};

/// The nodes that one group adds.
struct Growth {
    std::string group;
    std::int64_t count = 0;
    std::int64_t most = 0;  ///< Higher where a NodePool may take smaller nodes for people who come one by one.
    bool isTrickle = false; ///< They do, so the waits and the cost are for `most`.
    Strings instanceTypes;
    Resources capacity;
    std::optional<double> usdPerHour;
    bool isPriceUpperBound = false;
    GroupTimes times;
};

/// The hub's `activeServerLimit`.
struct ServerLimit {
    int limit = 0;
    std::int64_t running = 0;
};

using ClassLimit = std::variant<Diagnosis, ServerLimit>;

struct Rehearsal {
    std::int64_t users = 0;
    std::int64_t admitted = 0; ///< Those whom the hub and the quotas let in.
    std::int64_t seatsNow = 0; ///< On nodes that are there.
    std::int64_t seated = 0;
    std::int64_t workers = 0;
    std::int64_t workersSeated = 0;
    std::int64_t returning = 0;
    std::int64_t newHomes = 0;
    bool isCertain = true; ///< Otherwise more or fewer may get a seat.
    std::vector<SeatedNode> nodes;
    std::vector<Growth> growth;
    std::optional<ClassLimit> limit;    ///< The first that is met. Absent where all have a seat.
    std::vector<ClassLimit> nextLimits; ///< Those that are met once it is raised.
    std::optional<Waits> waits;
    Seconds timeout{0};            ///< The shortest of its profiles.
    std::vector<Diagnosis> firsts; ///< For each profile, that of its first pod with a seat, or else of its first.

    /// Whether it is known that somebody gets no seat, or times out.
    bool fails() const;
    /// Of the new nodes. Absent where one has no price.
    std::optional<double> usdPerHour() const;
};

Rehearsal rehearse(const ClusterModel& model, const RecentStarts& recent, const ClassPlan& plan);

struct Alternative {
    std::string group;
    Rehearsal rehearsal;
};

/// The same class with its servers aimed at each other group that seats over half as many, the best first.
std::vector<Alternative> compareGroups(const ClusterModel& model, const RecentStarts& recent, const ClassPlan& plan,
                                       const Rehearsal& asPlanned);

} // namespace headroom

#pragma once

#include "diagnosis/diagnosis.h"
#include "diagnosis/pod_query.h"

namespace headroom {

/// One group's answer to one pod.
struct Assessment {
    const GroupInfo* group = nullptr;
    GroupVerdict verdict;
    std::vector<Finding>
        findings; ///< The root cause first. Empty where the selector rules the group out, or a node has room.
    std::optional<Finding> ifMeant; ///< For a group whose nodes are unknown: what holds up its growth, for any pod.
    Gaps gaps;

    Fit selected() const { return verdict.checks.at(Check::Selector); }
    int weight() const;
};

Assessment assess(const PodQuery& query, const GroupInfo& group);

} // namespace headroom

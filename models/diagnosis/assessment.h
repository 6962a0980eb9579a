#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// One group's answer to one pod.
struct Assessment {
    const SurveyedGroup* group = nullptr;
    GroupVerdict verdict;
    Findings findings; ///< The root cause first. Empty where the selector rules the group out, or a node has room.
    std::optional<Finding> ifMeant; ///< For a group whose nodes are unknown: what holds up its growth, for any pod.
    Strings doubts;

    Fit selected() const { return verdict.checks.at(Check::Selector); }
    int weight() const;
};

Assessment assess(const Inquiry& inquiry, const SurveyedGroup& group);

} // namespace headroom

#pragma once

#include "core/node_group.h"

namespace headroom {

/// The value of the autoscaler's --nodes flag for this entry, as in "0:5:NAME". Null where it has none.
const std::string* nodesFlagOf(const std::string& unit, const Settings& autoscalerFlags);

struct MaxRaise {
    std::string snippet;            ///< Flags, annotations or a cloud command, with placeholders for the cloud's names.
    std::optional<int> perZone;     ///< The maximum that it sets, where that is one for each zone.
    std::optional<int> morePerUnit; ///< What it adds to each of several scaling groups with bounds of their own.
};

/// How to raise the whole group's maximum to `max`, for a pod that can use these `zones`, or any where there are none.
/// It lowers nothing: a minimum that is not certain is left out, or left for the user to fill in.
MaxRaise raiseMax(const NodeGroup& group, int max, const Settings& autoscalerFlags, const Strings& zones = {});

} // namespace headroom

#pragma once

#include "diagnosis/diagnosis.h"
#include "groups/autoscalers.h"

#include <functional>

namespace headroom {

/// A fix as a change to Headroom's own copy of the facts, so that it can be replayed. Any part may be unset.
struct Patch {
    std::function<void(Pod&)> pod;
    std::string nodeName;
    std::function<void(Node&)> node;
    std::function<void(NodeGroup&)> group; ///< Applies to the group that the finding is about.
    std::function<void(Autoscalers&)> autoscalers;
    std::string snapshotKey; ///< Equal for equal changes, which then share one patched snapshot.
    std::function<void(ClusterSnapshot&)> snapshot;
};

/// How far an obstacle puts a group from being the one that the pod was meant for. A group's weights add up.
enum class Weight {
    None = 0,
    Ceiling = 10,
    Unavailable = 20,
    Unexplained = 25,
    Component = 30,
    Full = 40,
    Elsewhere = 60,
    TooLarge = 110,
    Taint = 120,
    WrongHardware = 350,
    UnknownGroup = 1000,
};

/// One obstacle in words. Each summary says "the pod" once, where the name of its user can be added.
struct Finding {
    Cause cause = Cause::Unknown;
    Outlook outlook = Outlook::Unknown;
    Weight weight = Weight::Unexplained;
    std::string summary;
    Fix fix;
    std::optional<Patch> patch; ///< Absent where the fix cannot be replayed.
};

using Findings = std::vector<Finding>;

/// Replaces one record of a snapshot with an edited copy.
template <class T, class Edit>
void editRecord(Records<T>& records, const std::string& path, const Edit& edit) {
    for (auto& record : records) {
        if (record->path() == path) {
            T copy = *record;
            edit(copy);
            record = std::make_shared<const T>(std::move(copy));
        }
    }
}

} // namespace headroom

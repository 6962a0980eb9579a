#pragma once

#include "core/group_template.h"
#include "formats/json.h"
#include "groups/declared/plan_text.h"

namespace headroom::declared {

/// A value that a group file must not hold. It is caught where the file is read, and goes no further.
struct BadSetting : std::runtime_error {
    BadSetting(const std::string& cause, std::string textOnItsLine)
        : std::runtime_error(cause), marker(std::move(textOnItsLine)) {}

    std::string marker;
};

/// The node groups of a Nebari config as it writes them, or as Nebari does where it leaves them out.
struct NebariPools {
    Provider provider = Provider::None;
    std::string section;
    Json settings;
};

bool isNebari(const Json& document);
/// Absent for a provider on which Nebari makes no groups.
std::optional<NebariPools> nebariPools(const Json& document);
GroupTemplates nebariGroups(const Json& document, const std::string& fileName);
GroupTemplates terraformGroups(const Json& document);
GroupTemplates terraformGroups(const PrintedPlan& plan);
GroupTemplates eksctlGroups(const Json& document);

/// Reads a list of "key=value:Effect" or of maps, or a map of "[value:]Effect" by key.
Taints taintsOf(const Json& value);
/// A count of nodes or pods, where the key is present.
std::optional<int> countOf(const Json& map, const std::string& key);
/// A bound for each zone as one for all of them. Absent where that cannot be told, or is more than an int holds.
std::optional<int> overZones(std::optional<int> each, const Strings& zones);

/// Adds what GKE gives to a pool with GPUs: its accelerator label and taint.
void attachGkeGpus(GroupTemplate& group, const std::string& accelerator, int count);
/// Adds the label, and on Azure the taint, that the platform gives to spot nodes.
void markSpot(GroupTemplate& group, bool spot);

} // namespace headroom::declared

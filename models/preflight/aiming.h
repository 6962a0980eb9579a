#pragma once

#include "diagnosis/cluster_model.h"
#include "diagnosis/diagnosis.h"
#include "profiles/steering.h"

namespace headroom {

/// The least that DaemonSets take of a real node, for an estimated one on which none is counted.
Quantity unseenDaemonSets(const GroupVerdict& verdict, std::string_view name);

/// The labels that every node of the group has, or would have.
Labels knownLabels(const GroupInfo& group);
/// The demands with a selector that picks this group alone, by the keys that it has where it can, and with the
/// tolerations that the group needs.
PodRequirements aimedAt(PodRequirements requirements, const GroupInfo& group, const ClusterModel& model);
/// The edits that send the profile's main pod to this group.
Result<ConfigChange> aimAt(const ResolvedProfile& resolved, const GroupInfo& group, const ClusterModel& model);

/// The most cpu or memory that each of `count` pods can ask of the verdict's node, in whole mebibytes or hundredths of
/// a core. An estimate keeps clear of its doubt.
Quantity shareOf(const GroupVerdict& verdict, std::string_view name, std::int64_t count);
/// The edits that give the profile's main pod the requests of `sized`.
Result<ConfigChange> resize(const ResolvedProfile& resolved, const Pod& pod, const PodRequirements& sized);
/// The demands with no more cpu or memory than lets `count` such pods share the verdict's node.
Result<PodRequirements> shrunkToFit(const Pod& pod, const GroupVerdict& verdict, std::int64_t count);
/// The same as edits, with the memory also raised to its full share.
Result<ConfigChange> sizeToFit(const ResolvedProfile& resolved, const Pod& pod, const GroupVerdict& verdict,
                               std::int64_t count);

} // namespace headroom

#pragma once

#include "core/pod.h"
#include "preflight/profile_finding.h"
#include "profiles/resolved_profile.h"

namespace headroom {

// What the text alone shows, with no node group in view.

/// The keys of the profile and of its choices, and what Nebari's schema asks of them.
ProfileFindings lintKeys(const HubConfig& config, const Profile& profile);
/// The keys of one profile's or choice's spawner settings.
ProfileFindings lintSettingKeys(const HubConfig& config, const Profile& profile, const Stratum& stratum);
/// The nesting of the profile's options and choices, and keys that are written twice.
ProfileFindings lintOptions(const HubConfig& config, const Profile& profile);

/// A Nebari config's sections and node groups.
ProfileFindings lintNebari(const HubConfig& config);
ProfileFindings lintAccess(const HubConfig& config, const Profile& profile);
/// Nebari does since it checks configs with a strict schema.
bool refusesUnknownKeys(const HubConfig& config);

/// The settings that are not of the type that their reader needs, or hold a part of a pod that Kubernetes does not
/// take.
ProfileFindings lintShapes(const ResolvedProfile& resolved);
/// The same for a profile's one pick, without what only its other choices may supply.
ProfileFindings lintChoice(const ResolvedProfile& resolved);
/// The mounts of a notebook's pod that have no volume, or share a path.
ProfileFindings lintMounts(const ResolvedProfile& resolved);
/// Sets one value, in the profile or among the chart's values.
Repair settingTo(const ResolvedProfile& resolved, const Place& place, const Json& value);

/// The amounts that the spawner or the gateway would refuse.
ProfileFindings lintAmounts(const ResolvedProfile& resolved, Role role);
/// What the API server would refuse in the pod, and what it silently lacks of the profile.
ProfileFindings lintPod(const ResolvedProfile& resolved, Role role, const Pod& pod);

} // namespace headroom

#pragma once

#include "diagnosis/diagnosis.h"
#include "preflight/basis.h"
#include "preflight/profile_finding.h"
#include "profiles/resolved_profile.h"

namespace headroom {

/// How a profile's pod would sit on one group.
struct Landing {
    GroupVerdict verdict;
    Fit fit = Fit::No; ///< Whether the group can ever hold it: being full today does not count.
    Resources unused;  ///< Of cpu and memory, on a node filled with such pods.

    bool isSelected() const { return verdict.checks.at(Check::Selector) != Fit::No; }
    std::optional<double> unusedShare(std::string_view resource) const;
    /// What one pod is charged, as on the Cost page.
    std::optional<double> usdPerHour() const;
    bool isPriceUpperBound() const { return verdict.price && verdict.price->isUpperBound; }
};

/// One combination of a profile's choices.
struct ResolvedCheck {
    ResolvedProfile resolved;
    Fit fit = Fit::Unknown;
    std::optional<Pod> pod; ///< The notebook or the worker. Absent where none would be made.
    std::string meantFor;
    std::vector<Landing> groups;
    ProfileFindings findings;
    bool isInDoubt = false; ///< The real pod may be another than this one.

    const Landing* landingOn(std::string_view group) const;
};

struct ProfileCheck {
    const Profile* profile = nullptr;
    Fit fit = Fit::Unknown; ///< That of its worst combination.
    std::vector<ResolvedCheck> allResolved;
    ProfileFindings shared; ///< Those that are about no one combination.

    /// What a user gets who changes no choice.
    const ResolvedCheck& usual() const;
    /// The gravest first.
    ProfileFindings allFindings() const;
};

/// All the findings about one config. The page and the command line only present it.
struct Preflight {
    std::shared_ptr<const HubConfig> config;
    Basis basis;
    std::vector<ProfileCheck> profiles; ///< In the config's order, and then its servers.
    ProfileFindings findings;           ///< About no one profile.
    Strings notes;
    std::string ns; ///< Where the pods would run.

    bool finds(Severity severity) const;
};

/// `running` is the cluster in which to look for misplaced Dask workers, if any. `ns` is the hub's namespace.
Preflight checkProfiles(std::shared_ptr<const HubConfig> config, Basis basis, const ClusterModel* running = nullptr,
                        const std::string& ns = "");

/// The profile and the combination that a hub user's or Dask Gateway's pod was most likely made from.
std::optional<std::pair<std::size_t, std::size_t>> matchPod(const Preflight& preflight, const Pod& pod,
                                                            const ClusterSnapshot& snapshot);

} // namespace headroom

#pragma once

#include "profiles/config.h"

namespace headroom {

/// Which of a profile's pods.
enum class Role { Notebook, Worker, Scheduler };

/// The settings that a profile or a choice lays over those beneath it.
struct Stratum {
    Json written;
    Place place;
};

/// The keys under which a role's pod is described.
struct RoleKeys {
    std::string cpuRequest;
    std::string cpuLimit;
    std::string memoryRequest;
    std::string memoryLimit;
    YamlPath requests; ///< Of other resources, in Kubernetes' units.
    YamlPath limits;
    YamlPath selector;
    YamlPath tolerations;
};

const RoleKeys& keysOf(Role role);

/// A profile with some of its choices made: all that the spawner or the gateway is given. It points into its config.
class ResolvedProfile {
public:
    ResolvedProfile(const HubConfig& config, const Profile& profile, std::vector<const Choice*> picks = {});

    const HubConfig& config() const { return *m_config; }
    const Profile& profile() const { return *m_profile; }
    const std::vector<const Choice*>& picks() const { return m_picks; }
    /// The profile's first, then each pick's.
    const std::vector<Stratum>& strata() const { return m_strata; }
    /// The names of its picks. Empty where it has none.
    std::string title() const;
    Role mainRole() const { return m_profile->kind == ProfileKind::JupyterLab ? Role::Notebook : Role::Worker; }
    std::vector<Role> roles() const {
        return mainRole() == Role::Notebook ? std::vector{Role::Notebook} : std::vector{Role::Worker, Role::Scheduler};
    }
    bool mergesMaps() const { return m_mergesMaps; }
    /// The same under the other generation of KubeSpawner.
    ResolvedProfile withOtherMerging() const;

    /// What holds once the first `count` strata have been applied.
    Json settings(std::size_t count) const;
    Json settings() const { return settings(m_strata.size()); }
    /// The last stratum that writes this setting.
    std::optional<std::size_t> writerOf(const YamlPath& setting) const;
    /// Where the setting's value comes from. Absent for a default.
    std::optional<Place> sourceOf(const YamlPath& setting) const;
    /// The same, or the profile or choice that leaves it out.
    Place placeOf(const YamlPath& setting) const;
    /// The raw Kubernetes setting, if any, that replaces what the usual keys say of a pod's `nodeSelector` or
    /// `tolerations`, or of a resource.
    std::optional<YamlPath> overruling(Role role, std::string_view what) const;

private:
    Json notebookSettings(std::size_t count) const;
    Json gatewaySettings(std::size_t count) const;

    const HubConfig* m_config;
    const Profile* m_profile;
    std::vector<const Choice*> m_picks;
    std::vector<Stratum> m_strata;
    bool m_mergesMaps;
};

inline constexpr std::size_t combinationLimit = 200;

/// Whether a KubeSpawner setting has a say in where the pod runs.
bool affectsPlacement(std::string_view setting);
/// Whether the settings of an `unlisted_choice` give the user's own text such a say.
bool typedPlacement(const Json& settings);
/// Its listed choices, and then the unlisted one.
std::vector<const Choice*> offeredIn(const ProfileOption& option);
/// One for each combination of the choices that affect placement, in the file's order, up to the limit.
std::vector<ResolvedProfile> resolveAll(const HubConfig& config, const Profile& profile);
std::size_t combinationCount(const HubConfig& config, const Profile& profile);

} // namespace headroom

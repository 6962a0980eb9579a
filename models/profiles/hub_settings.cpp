#include "profiles/hub_settings.h"

#include "profiles/spawn.h"

namespace headroom {
namespace {

std::optional<Seconds> timeoutIn(const Json& value) {
    const auto seconds = integerOf(value);
    return seconds > 0 ? std::optional(Seconds(*seconds)) : std::nullopt;
}

} // namespace

void takeLimits(HubSettings& settings, const Json& values) {
    const Json& config = at(values, "hub", "config");
    const Json& storage = at(values, "singleuser", "storage");
    const bool isDynamic = at(storage, "type").is_null() || at(storage, "type") == "dynamic";
    settings.homeClass = isDynamic ? std::optional(textOf(at(storage, "dynamic", "storageClass"))) : std::nullopt;
    settings.startTimeout = timeoutIn(at(values, "singleuser", "startTimeout")).value_or(settings.startTimeout);
    // The chart sets KubeSpawner's start_timeout, which one for Spawner does not overrule.
    settings.startTimeout = timeoutIn(at(config, "KubeSpawner", "start_timeout")).value_or(settings.startTimeout);
    for (const char* spawner : {"Spawner", "KubeSpawner"}) {
        settings.httpTimeout = timeoutIn(at(config, spawner, "http_timeout")).value_or(settings.httpTimeout);
    }
    for (const auto& [limit, key, trait] :
         {std::tuple(&settings.concurrentSpawnLimit, "concurrentSpawnLimit", "concurrent_spawn_limit"),
          {&settings.activeServerLimit, "activeServerLimit", "active_server_limit"}}) {
        *limit =
            integerOf(at(config, "JupyterHub", trait)).value_or(integerOf(at(values, "hub", key)).value_or(*limit));
    }
}

Result<ProfilePod> profilePodOf(const ResolvedProfile& resolved, const std::string& ns) {
    return podOf(resolved, resolved.mainRole(), ns).map([&](Pod pod) {
        ProfilePod made{resolved.profile().name, resolved.title(), std::move(pod),
                        timeoutIn(at(resolved.settings(), "start_timeout"))};
        if (auto scheduler = resolved.mainRole() == Role::Worker ? podOf(resolved, Role::Scheduler, ns) : cancelled()) {
            made.scheduler = std::move(*scheduler);
        }
        return made;
    });
}

HubSettings settingsOf(const HubConfig& config, const std::string& ns) {
    HubSettings settings;
    if (!config.nebari) {
        takeLimits(settings, config.hubs[0].values);
    }
    for (const Profile& profile : config.profiles) {
        for (const ResolvedProfile& resolved : resolveAll(config, profile)) {
            if (auto made = profilePodOf(resolved, ns)) {
                (profile.kind == ProfileKind::JupyterLab ? settings.profiles : settings.daskProfiles)
                    .push_back(std::move(*made));
            }
        }
    }
    if (auto made = config.servers.empty() ? cancelled() : profilePodOf({config, config.servers[0]}, ns)) {
        settings.server = std::move(*made);
    }
    return settings;
}

} // namespace headroom

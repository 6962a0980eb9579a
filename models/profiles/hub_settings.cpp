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

HubSettings settingsOf(const HubConfig& config, const std::string& ns) {
    HubSettings settings;
    takeLimits(settings, config.hubs[0].values);
    for (const Profile& profile : config.profiles) {
        if (profile.kind != ProfileKind::JupyterLab) {
            continue;
        }
        for (const ResolvedProfile& resolved : resolveAll(config, profile)) {
            if (auto pod = podOf(resolved, Role::Notebook, ns)) {
                settings.profiles.push_back({profile.name, resolved.title(), std::move(*pod),
                                             timeoutIn(at(resolved.settings(), "start_timeout"))});
            }
        }
    }
    return settings;
}

} // namespace headroom

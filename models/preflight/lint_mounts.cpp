#include "kube/manifest_keys.h"
#include "preflight/gaps.h"
#include "preflight/lint.h"
#include "profiles/spawn.h"

#include <fmt/format.h>

#include <set>

namespace headroom {
namespace {

/// The name of the home volume differs by the chart's version, so all that have a template count as one.
std::string volumeNameOf(const Json& object) {
    const std::string name = textOf(at(object, "name"));
    return contains(name, "{") ? "volume-{username}" : name;
}

/// What the chart gives each server: its storage, its files, and the extra ones under `key`.
Json chartsOwn(const Json& singleuser, std::string_view key) {
    Json list = asList(at(singleuser, "storage", key));
    const Json& type = at(singleuser, "storage", "type");
    const Json& named = at(singleuser, "storage", "dynamic", "volumeNameTemplate");
    if (type != "none") {
        const Json dynamic = named.is_null() ? Json("{username}") : named;
        list.push_back({{"name", type == "static" ? Json("home") : dynamic}});
    }
    if (!at(singleuser, "extraFiles").empty()) {
        list.push_back({{"name", "files"}});
    }
    return list;
}

} // namespace

ProfileFindings lintMounts(const ResolvedProfile& resolved) {
    const HubConfig& config = resolved.config();
    const Hub& hub = config.hubs[resolved.profile().hub];
    const Json settings = resolved.settings();
    const bool seesAllVolumes =
        isWhollyInView(config, hub, "volumes") && !at(settings, "extra_pod_config").contains("volumes");
    const auto hasOwnVolumes = [](const ProfileOption& option) {
        return std::ranges::any_of(offeredIn(option), [](const Choice* each) {
            return at(each->body, "kubespawner_override").contains("volumes");
        });
    };
    if (!seesAllVolumes || std::ranges::any_of(resolved.profile().options, hasOwnVolumes)) {
        return {};
    }
    // A list replaces the chart's, and a map adds to them.
    const auto all = [&](const std::string& setting, std::string_view chartKey) {
        Json list =
            at(settings, setting).is_array() ? Json::array() : chartsOwn(at(hub.values, "singleuser"), chartKey);
        const Json own = asList(at(settings, setting));
        list.insert(list.end(), own.begin(), own.end());
        return list;
    };
    Strings volumes;
    std::ranges::transform(all("volumes", "extraVolumes"), std::back_inserter(volumes), volumeNameOf);
    ProfileFindings findings;
    const auto refuse = [&](const std::string& setting, const std::string& message) {
        findings.push_back(findingAt(config, resolved.placeOf({{settings.contains(setting) ? setting : "volumes"}}),
                                     LintCode::Invalid, Severity::Critical, message));
    };
    const auto require = [&](const Json& mounts, const std::string& setting) {
        std::set<std::string> paths;
        for (const Json& mount : itemsOf(mounts)) {
            const std::string path = textOf(at(withApiSpelling(mount, "VolumeMount"), "mountPath"));
            if (!path.empty() && !paths.insert(path).second) {
                refuse(setting,
                       fmt::format("It mounts {} twice, so the API server refuses the pod.", excerpt(path, 80)));
            }
            if (!includes(volumes, volumeNameOf(mount))) {
                refuse(setting,
                       fmt::format("It mounts {}, and has no such volume, so the API server refuses the pod.{}",
                                   excerpt(volumeNameOf(mount), 63),
                                   at(settings, "volumes").is_array() ? " A volumes list replaces the chart's." : ""));
            }
        }
    };
    if (const Json main = withApiSpelling(at(settings, "extra_container_config"), "Container");
        main.contains("volumeMounts")) {
        require(main["volumeMounts"], "extra_container_config");
    } else if (at(settings, "volume_mounts").is_object()) {
        // A map may also replace or remove one of the chart's mounts, so only its own are sure.
        require(asList(settings["volume_mounts"]), "volume_mounts");
    } else {
        require(all("volume_mounts", "extraVolumeMounts"), "volume_mounts");
    }
    for (const std::string list : {"extra_containers", "init_containers"}) {
        for (const Json& container : asList(at(settings, list))) {
            require(at(withApiSpelling(container, "Container"), "volumeMounts"), list);
        }
    }
    return findings;
}

} // namespace headroom

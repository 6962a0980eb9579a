#include "preflight/gaps.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::optional<PodRequirements> podRequirementsOf(const ResolvedProfile& resolved, const std::string& ns) {
    const auto pod = podOf(resolved, Role::Notebook, ns);
    return pod ? std::optional(pod->requirements) : std::nullopt;
}

} // namespace

ProfileFindings gapsAbout(const ResolvedProfile& resolved, const std::string& ns) {
    const HubConfig& config = resolved.config();
    const Profile& profile = resolved.profile();
    const Hub& hub = config.hubs[profile.hub];
    ProfileFindings findings;
    const auto gap = [&](const Place& place, const std::string& reason) {
        findings.push_back(findingAt(config, place, Cause::Unknown, Severity::Neutral,
                                     reason + ", so Headroom cannot tell where it lands."));
    };
    if (config.nebari && !config.nebari->isFrom({0, 4, 0})) {
        gap(profile.place,
            "The file names no version from 0.4.0 on, and Headroom does not know the rules of earlier ones");
    }
    if (profile.kind != ProfileKind::JupyterLab) {
        return findings;
    }
    for (const Hook& hook : hub.hooks) {
        const Place place = config.placeOf(hub, hook.path).value_or(profile.place);
        if (profile.isServer && hook.setting == "profile_list") {
            findings.push_back(findingAt(
                config, place, Cause::Unknown, Severity::Warning,
                fmt::format("The hub's Python ({}) sets its profiles, and cannot be read, so nothing was checked.",
                            excerpt(hook.name, 60))));
        } else {
            gap(place, fmt::format("The hub's code ({}) {}", excerpt(hook.name, 60),
                                   hook.setting.empty() ? "runs other code that may change the pod"
                                                        : "may set " + hook.setting));
        }
    }
    if (!config.mergesMaps && podRequirementsOf(resolved, ns) != podRequirementsOf(resolved.withOtherMerging(), ns)) {
        gap(resolved.placeOf({{"node_selector"}}),
            "From chart 3.0, a profile's maps merge with the ones it inherits, as shown here. Older charts replace the "
            "inherited maps. The chart's version is not known");
    }
    return findings;
}

ProfileFindings gapsAbout(const HubConfig& config, const Profile& profile) {
    ProfileFindings findings;
    if (const std::size_t count = combinationCount(config, profile); count > combinationLimit) {
        findings.push_back(
            findingAt(config, profile.place / "profile_options", Cause::Unknown, Severity::Neutral,
                      fmt::format("Only the first {} of its {} combinations are judged.", combinationLimit, count)));
    }
    for (const ProfileOption& option : profile.options) {
        const YamlPath path{{"profile_options", option.key, "unlisted_choice"}};
        const Json& unlisted = at(profile.body, path);
        if (isYes(at(unlisted, "enabled")) && !option.unlisted) {
            findings.push_back(
                findingAt(config, profile.place / path, Cause::Unknown, Severity::Neutral,
                          fmt::format("Users may type their own {}, and Headroom cannot tell where that lands.",
                                      excerpt(option.name, 60))));
        }
    }
    return findings;
}

bool isWhollyInView(const HubConfig& config, const Hub& hub, std::string_view setting) {
    // Deployed values name their chart, and only some of them are read.
    return !config.nebari && !hub.mayLackLayers && hub.hooks.empty() && !hub.values.contains("Chart") &&
           !pythonMentions(hub.values, setting);
}

ProfileFinding gapAboutLayers(const HubConfig& config, const Hub& hub) {
    return findingAt(config, config.placeOf(hub, {}).value_or(Place()), Cause::Unknown, Severity::Neutral,
                     fmt::format("{}, so Headroom cannot tell where it lands. Open {} first, or read what is deployed.",
                                 hub.isBasehub()
                                     ? "2i2c's basehub chart adds to the selector in a values file that is not open"
                                     : "These values are for a chart that wraps JupyterHub's. That chart may add a "
                                       "selector, a limit or Python code",
                                 hub.isBasehub() ? "its values.yaml and its rendered values.jsonnet"
                                                 : "that chart's own values.yaml"));
}

} // namespace headroom

#include "preflight/gaps.h"

#include "profiles/hooks.h"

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
                                     reason + ", so where it lands cannot be told."));
    };
    if (config.nebari && !config.nebari->isFrom({0, 4, 0})) {
        gap(profile.place,
            "The file names no version from 0.4.0 on, and Headroom does not know the rules of earlier ones");
    }
    if (profile.kind != ProfileKind::JupyterLab) {
        return findings;
    }
    if (const std::vector<Hook> hooks = findHooks(hub.values); !hooks.empty()) {
        gap(config.placeOf(hub, hooks[0].path).value_or(profile.place),
            fmt::format("The hub's Python ({}) mentions {} and may change the pod", excerpt(hooks[0].name, 60),
                        hooks[0].word));
    }
    const Json settings = resolved.settings();
    if (hub.mayLackLayers && hub.isBasehub() && at(settings, "node_selector").empty()) {
        gap(profile.place,
            "It selects no nodes itself, and 2i2c's basehub chart adds a selector that no values file shows");
    }
    if (!config.mergesMaps && podRequirementsOf(resolved, ns) != podRequirementsOf(resolved.withOtherMerging(), ns)) {
        gap(resolved.placeOf({{"node_selector"}}), "From chart 3.0 its maps merge into those beneath, as is shown "
                                                   "here; before, they replace them. The chart's version is not known");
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
        const auto takesTheText = [](const auto& each) {
            return affectsPlacement(each.first) && contains(printJson(each.second), "{value}");
        };
        if (isYes(at(unlisted, "enabled")) &&
            std::ranges::any_of(entriesOf(at(unlisted, "kubespawner_override")), takesTheText)) {
            findings.push_back(
                findingAt(config, profile.place / path, Cause::Unknown, Severity::Neutral,
                          fmt::format("Users may type their own {}, and where that lands cannot be told.",
                                      excerpt(option.name, 60))));
        }
    }
    return findings;
}

Strings notesOnLayers(const HubConfig& config) {
    const auto wrapped =
        std::ranges::find_if(config.profiles, [&](const Profile& each) { return config.hubs[each.hub].mayLackLayers; });
    if (wrapped == config.profiles.end()) {
        return {};
    }
    return {"These values are for a chart that wraps JupyterHub's. What that chart or a layer that is not open adds, "
            "such as a selector, a limit or Python, cannot be told. The deployed profiles show it."};
}

} // namespace headroom

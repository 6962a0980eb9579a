#include "preflight/doubts.h"

#include "profiles/hooks.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::optional<Demands> demandsOf(const Recipe& recipe, const std::string& ns) {
    const auto pod = podOf(recipe, Role::Notebook, ns);
    return pod ? std::optional(pod->demands) : std::nullopt;
}

} // namespace

Remarks doubtsAbout(const Recipe& recipe, const std::string& ns) {
    const HubConfig& config = recipe.config();
    const Profile& profile = recipe.profile();
    const Hub& hub = config.hubs[profile.hub];
    Remarks remarks;
    const auto doubt = [&](const Place& place, const std::string& reason) {
        remarks.push_back(
            remarkAt(config, place, Cause::Unknown, Gravity::Note, reason + ", so where it lands cannot be told."));
    };
    if (config.nebari && !config.nebari->isFrom({0, 4, 0})) {
        doubt(profile.place,
              "The file names no version from 0.4.0 on, and Headroom does not know the rules of earlier ones");
    }
    if (profile.kind != ProfileKind::JupyterLab) {
        return remarks;
    }
    if (const std::vector<Hook> hooks = findHooks(hub.values); !hooks.empty()) {
        doubt(config.placeOf(hub, hooks[0].path).value_or(profile.place),
              fmt::format("The hub's Python ({}) mentions {} and may change the pod", excerpt(hooks[0].name, 60),
                          hooks[0].word));
    }
    const Json settings = recipe.settings();
    if (hub.mayLackLayers && hub.isBasehub() && at(settings, "node_selector").empty()) {
        doubt(profile.place,
              "It selects no nodes itself, and 2i2c's basehub chart adds a selector that no values file shows");
    }
    if (!config.mergesMaps && demandsOf(recipe, ns) != demandsOf(recipe.withOtherMerging(), ns)) {
        doubt(recipe.placeOf({{"node_selector"}}), "From chart 3.0 its maps merge into those beneath, as is shown "
                                                   "here; before, they replace them. The chart's version is not known");
    }
    return remarks;
}

Remarks doubtsAbout(const HubConfig& config, const Profile& profile) {
    Remarks remarks;
    if (const std::size_t count = combinationCount(config, profile); count > combinationLimit) {
        remarks.push_back(
            remarkAt(config, profile.place / "profile_options", Cause::Unknown, Gravity::Note,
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
            remarks.push_back(remarkAt(config, profile.place / path, Cause::Unknown, Gravity::Note,
                                       fmt::format("Users may type their own {}, and where that lands cannot be told.",
                                                   excerpt(option.name, 60))));
        }
    }
    return remarks;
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

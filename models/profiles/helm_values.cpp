#include "formats/text_file.h"
#include "profiles/readers.h"
#include "profiles/resolved_profile.h"

#include <fmt/format.h>

#include <QDir>
#include <QFileInfo>

namespace headroom::readers {
namespace {

void findHubs(const Json& value, const YamlPath& path, std::vector<YamlPath>& found) {
    const bool isNamed = !path.steps.empty() && path.last() == "jupyterhub" && value.is_object();
    if (value.contains("singleuser") || isNamed) {
        appendUnique(found, path);
        if (value.contains("singleuser") || !value.contains("jupyterhub")) {
            return;
        }
    }
    for (const auto& [key, child] : value.items()) {
        // `custom` is free-form, and some charts keep a `singleuser` of their own there. Under `auth`, Dask
        // Gateway names the hub that it asks.
        if (value.is_structured() && child.is_structured() && key != "custom" && key != "auth") {
            findHubs(child, path / key, found);
        }
    }
}

bool endsWith(const YamlPath& path, const YamlPath& end) {
    return end.steps.size() < path.steps.size() &&
           std::equal(end.steps.rbegin(), end.steps.rend(), path.steps.rbegin());
}

/// A prefix that only ends another belongs to a subchart's defaults, if its layer comes first.
std::vector<YamlPath> hubPrefixes(const std::vector<YamlDocument>& layers) {
    std::vector<YamlPath> prefixes;
    for (const YamlDocument& layer : layers) {
        std::vector<YamlPath> own;
        findHubs(layer.value(), {}, own);
        for (const YamlPath& prefix : own) {
            std::erase_if(prefixes, [&](const YamlPath& earlier) {
                return endsWith(prefix, earlier) && !includes(own, earlier);
            });
            appendUnique(prefixes, prefix);
        }
    }
    return prefixes.empty() ? std::vector<YamlPath>(1) : prefixes;
}

bool hasOfficialImage(const Json& values) {
    const std::string image = textOf(at(values, "hub", "image", "name"));
    return image.empty() || image.ends_with("/k8s-hub");
}

/// The official hub image is tagged with its chart's version. Null where nothing tells.
QVersionNumber chartVersionOf(const Json& values, const HubHints& hints) {
    const auto versionIn = [](const Json& text) {
        return QVersionNumber::fromString(QString::fromStdString(textOf(text)));
    };
    for (const QVersionNumber& version :
         {versionIn(hasOfficialImage(values) ? at(values, "hub", "image", "tag") : Json()), hints.chartVersion,
          versionIn(at(values, "Chart", "Version"))}) {
        if (!version.isNull()) {
            return version;
        }
    }
    return {};
}

bool isChartsOwnValues(const YamlDocument& layer) {
    const QFileInfo file(QString::fromStdString(layer.name()));
    return file.fileName() == u"values.yaml" && file.dir().exists(QStringLiteral("Chart.yaml"));
}

/// Whether the values of each chart around the hub's are among the layers.
bool hasWrappersLayers(const Hub& hub, const std::vector<YamlDocument>& layers) {
    if (!hub.isBasehub()) {
        return std::ranges::count_if(layers, isChartsOwnValues) >= std::ssize(hub.prefix.steps);
    }
    // basehub has a second layer in Jsonnet. Each is known by what it alone sets.
    const Json& selector = at(hub.values, "singleuser", "nodeSelector");
    return at(hub.values, "hub", "extraConfig").contains("02-basehub-spawner") &&
           (at(hub.values, "hub", "config").contains("UsageViewer") ||
            (selector.contains("2i2c/hub-name") && selector.contains(label::instanceType)));
}

/// Any YAML file reads as values, so it takes a chart's name or one of its sections to make a hub.
void addServer(HubConfig& config, std::size_t index, const Place& list) {
    const Hub& hub = config.hubs[index];
    if (!hub.prefix.steps.empty() ||
        std::ranges::any_of(Strings{"singleuser", "hub", "scheduling"},
                            [&](const std::string& key) { return hub.values.contains(key); })) {
        const Place place = config.placeOf(hub, {{"singleuser"}}).value_or(Place{list.layer, list.path.parent()});
        config.servers.push_back({.name = "Default server",
                                  .hub = index,
                                  .place = place / "profileList",
                                  .body = Json::object(),
                                  .isServer = true});
    }
}

/// The two places of a hub's profiles. The later one wins.
const std::vector<YamlPath>& profileLists() {
    static const std::vector<YamlPath> lists{YamlPath{{"singleuser", "profileList"}},
                                             YamlPath{{"hub", "config", "KubeSpawner", "profile_list"}}};
    return lists;
}

/// Null where the path leads nowhere.
Json* findToChange(Json& values, const YamlPath& path) {
    Json* value = &values;
    for (const std::string& step : path.steps) {
        value = value && value->contains(step) ? &(*value)[step] : nullptr;
    }
    return value;
}

/// What the deployed values add to the files: never profiles, and to complete files only the chart's version.
Json valuesBeneath(const HubHints& hints) {
    Json values = hints.deployedValues;
    if (hints.hasAllLayers) {
        return values.contains("Chart") ? Json::object({{"Chart", values["Chart"]}}) : Json();
    }
    for (const YamlPath& list : profileLists()) {
        if (Json* owner = findToChange(values, list.parent()); owner && owner->is_object()) {
            owner->erase(list.last());
        }
    }
    return values;
}

/// In a map of profiles, a null deletes a profile, an option or a choice only if a chart's own values hold it. Over
/// any other file it stays, and KubeSpawner fails on it.
void dropDeleted(Json& map, const YamlPath& path, const std::function<bool(const YamlPath&)>& isOfAChart) {
    if (!map.is_object() || path.last() == "kubespawner_override") {
        return;
    }
    std::erase_if(map.get_ref<Json::object_t&>(),
                  [&](const auto& each) { return each.second.is_null() && isOfAChart(path / each.first); });
    for (const auto& [key, child] : map.items()) {
        dropDeleted(child, path / key, isOfAChart);
    }
}

/// All that decides where the profiles of this hub land.
Json placementOf(const HubConfig& config, std::size_t index, const Json& list) {
    const Profile bare{.hub = index};
    Json::object_t settings = entriesOf(ResolvedProfile(config, bare).settings());
    std::erase_if(settings, [](const auto& each) { return !affectsPlacement(each.first) || each.second.empty(); });
    const Hub& hub = config.hubs[index];
    return Json::array({list, settings, hub.hooks.empty(), hub.mayLackLayers});
}

Hub hubAt(const YamlPath& prefix, HubConfig& config, const HubHints& hints) {
    Hub hub{prefix, valuesBeneath(hints)};
    for (std::size_t layer = 0; layer < config.layers.size(); ++layer) {
        const auto own = prefixIn(config.layers, layer, prefix);
        if (own && at(config.layers[layer].value(), *own).is_object()) {
            mergeLayer(hub.values, at(config.layers[layer].value(), *own));
        }
        if (own && *own != prefix) {
            config.notes.push_back(
                fmt::format("{} is taken as the defaults of a subchart, since it does not nest its values under {}.",
                            fileNameIn(config.layers[layer].name()), prefix.describe()));
        }
    }
    const bool lacksWrapper = !prefix.steps.empty() && !hints.hasAllLayers && !hasWrappersLayers(hub, config.layers);
    hub.mayLackLayers = lacksWrapper && hints.deployedValues.is_null();
    const auto isOfAChart = [&](const YamlPath& path) {
        bool isFound = lacksWrapper;
        for (std::size_t layer = 0; layer < config.layers.size(); ++layer) {
            const auto own = prefixIn(config.layers, layer, prefix);
            isFound = isFound || (own && !at(config.layers[layer].value(), *own / path).is_null() &&
                                  (*own != prefix || isChartsOwnValues(config.layers[layer])));
        }
        return isFound;
    };
    for (const YamlPath& path : profileLists()) {
        if (Json* list = findToChange(hub.values, path)) {
            dropDeleted(*list, path, isOfAChart);
        }
    }
    hub.hooks = findHooks(hub.values);
    return hub;
}

} // namespace

std::optional<YamlPath> prefixIn(const std::vector<YamlDocument>& layers, std::size_t layer, const YamlPath& prefix) {
    const auto has = [&](const YamlDocument& each) { return findValue(each.value(), prefix) != nullptr; };
    if (has(layers[layer])) {
        return prefix;
    }
    std::vector<YamlPath> own;
    findHubs(layers[layer].value(), {}, own);
    const bool isFirst = std::ranges::none_of(layers | std::views::take(layer), has);
    return isFirst && own.size() == 1 && endsWith(prefix, own[0]) ? std::optional(own[0]) : std::nullopt;
}

std::vector<Place> placesInLayers(const HubConfig& config, std::size_t hub, const Place& place) {
    const Place list = config.listOf(ProfileKind::JupyterLab, hub);
    if (config.nebari || !at(config.layers[list.layer].value(), list.path).is_object()) {
        return {place};
    }
    const YamlPath& prefix = config.hubs[hub].prefix;
    const auto depth = std::ssize(prefixIn(config.layers, place.layer, prefix).value_or(prefix).steps);
    const YamlPath within{{place.path.steps.begin() + depth, place.path.steps.end()}};
    std::vector<Place> places;
    for (std::size_t layer = 0; layer < config.layers.size(); ++layer) {
        const auto own = prefixIn(config.layers, layer, prefix);
        if (own && findValue(config.layers[layer].value(), *own / within)) {
            places.push_back({layer, *own / within});
        }
    }
    return places;
}

void mergeLayer(Json& values, const Json& layer) {
    if (!values.is_object() || !layer.is_object()) {
        values = layer;
        return;
    }
    for (const auto& [key, value] : entriesOf(layer)) {
        mergeLayer(values[key], value);
    }
}

Result<HubConfig> readHelmValues(HubConfig config, const HubHints& hints) {
    std::map<const YamlNode*, std::vector<Json>> placements;
    for (const YamlPath& prefix : hubPrefixes(config.layers)) {
        const std::size_t index = config.hubs.size();
        config.hubs.push_back(hubAt(prefix, config, hints));
        const Json& values = config.hubs[index].values;
        const Json& configured = at(values, "hub", "config", "KubeSpawner", "profile_list");
        const Json& list = configured.is_null() ? at(values, "singleuser", "profileList") : configured;
        const Place place = config.listOf(ProfileKind::JupyterLab, index);
        if (!list.is_null() && !list.is_structured()) {
            return badFile(config.layers[place.layer].name(), config.lineOf(place),
                           place.path.last() + " is not a list",
                           "Write one item for each profile, each with a display_name.");
        }
        if (list.empty()) {
            addServer(config, index, place);
            continue;
        }
        // Hubs that share one list through an alias share its profiles, unless they would place them differently.
        std::vector<Json>& known = placements[config.layers[place.layer].nodeAt(place.path)];
        if (Json placement = placementOf(config, index, list); !includes(known, placement)) {
            if (!known.empty()) {
                config.notes.push_back(fmt::format("The hub under {} shares its profiles with another, but has other "
                                                   "settings beneath them, so they are listed again.",
                                                   prefix.describe()));
            }
            known.push_back(std::move(placement));
            addLabProfiles(config, index, list, place);
        }
    }
    const Hub& main = config.hubs[config.profiles.empty() ? 0 : config.profiles[0].hub];
    if (const QVersionNumber version = chartVersionOf(main.values, hints); !version.isNull()) {
        // Chart 3.0 is the first with KubeSpawner 5 or later, and 4.0 with 7. A bare 3 stands for "3.0 or later".
        config.mergesMaps = version.majorVersion() >= 3;
        config.needsLists = hasOfficialImage(main.values) && version.majorVersion() < 4 && version != QVersionNumber(3);
    }
    for (std::size_t layer = 1; layer < config.layers.size(); ++layer) {
        std::vector<YamlPath> own;
        findHubs(config.layers[layer].value(), {}, own);
        if (!own.empty() && !prefixIn(config.layers, layer, main.prefix)) {
            config.notes.push_back(fmt::format("{} has nothing under {}, so it changes none of these profiles.",
                                               fileNameIn(config.layers[layer].name()), main.prefix.describe()));
        }
    }
    if (config.profiles.empty()) {
        config.notes.emplace_back("No layer has a singleuser.profileList.");
    }
    return config;
}

} // namespace headroom::readers

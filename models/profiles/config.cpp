#include "profiles/config.h"

#include "formats/source_file.h"
#include "formats/text_file.h"
#include "profiles/readers.h"
#include "profiles/resolved_profile.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

/// What the user types is known to be harmless only where it has no say in placement.
std::optional<Choice> unlistedChoiceOf(const std::string& option, Json body, const Place& place) {
    constexpr auto key = "kubespawner_override";
    if (!isYes(at(body, "enabled")) || typedPlacement(at(body, key))) {
        return std::nullopt;
    }
    if (body.contains(key)) {
        body[key] = jsonOrNull(join(split(printJson(body[key]), "{value}"), "typed"));
    }
    const std::string name = textOf(at(body, "display_name_in_choices"));
    return Choice{option, "unlisted_choice", name.empty() ? "Other..." : name, false, place, std::move(body)};
}

ProfileOption optionOf(const HubConfig& config, const Profile& profile, const std::string& key, const Json& body) {
    const Place place = profile.place / "profile_options" / key;
    const std::string name = textOf(at(body, "display_name"));
    ProfileOption option{key, name.empty() ? key : name};
    Strings keys;
    for (const Place& part : readers::placesInLayers(config, profile.hub, place / "choices")) {
        for (const std::string& each : config.layers[part.layer].keysAt(part.path)) {
            if (at(body, "choices").contains(each)) {
                appendUnique(keys, each);
            }
        }
    }
    for (const std::string& each : keys) {
        const Json& choice = at(body, "choices", each);
        const std::string title = textOf(at(choice, "display_name"));
        option.choices.push_back({key, each, title.empty() ? each : title, false, place / "choices" / each, choice});
    }
    option.unlisted = unlistedChoiceOf(key, at(body, "unlisted_choice"), place / "unlisted_choice");
    // Helm sorts the keys, so the first by name wins, not the first in the file.
    const auto preferred = std::ranges::min_element(
        option.choices, {}, [](const Choice& each) { return std::pair(!isYes(at(each.body, "default")), each.key); });
    if (preferred != option.choices.end()) {
        preferred->isDefault = true;
    }
    return option;
}

} // namespace

void readers::addLabProfiles(HubConfig& config, std::size_t hub, const Json& list, const Place& place, bool isBuiltIn) {
    const auto first = std::ssize(config.profiles);
    for (const auto& [key, body] : list.items()) {
        Profile profile{ProfileKind::JupyterLab, textOf(at(body, "display_name")), hub, place / key, body, isBuiltIn};
        if (list.is_object()) {
            // The layers of a map merge, so each profile may come from another.
            const std::vector<Place> parts = placesInLayers(config, hub, profile.place);
            profile.place = parts.empty() ? profile.place : parts.back();
        }
        for (const auto& [name, option] : entriesOf(at(body, "profile_options"))) {
            profile.options.push_back(optionOf(config, profile, name, option));
        }
        config.profiles.push_back(std::move(profile));
    }
    const auto added = std::ranges::subrange(config.profiles.begin() + first, config.profiles.end());
    const auto preferred =
        std::ranges::max_element(added, {}, [](const Profile& each) { return isYes(at(each.body, "default")); });
    if (preferred != added.end()) {
        preferred->isDefault = true;
    }
}

std::string Profile::slug() const {
    static const QRegularExpression marks(QStringLiteral("\\p{M}|(?<=\\d),(?=\\d)"));
    static const QRegularExpression others(QStringLiteral("[^a-z0-9]+"));
    if (body.contains("slug")) {
        return textOf(body["slug"]);
    }
    const QString letters =
        QString::fromStdString(name).normalized(QString::NormalizationForm_KD).remove(marks).toLower();
    return letters.split(others, Qt::SkipEmptyParts).join(u'-').toStdString();
}

bool Hub::isBasehub() const {
    return includes(prefix.steps, "basehub") || at(values, "custom").contains("2i2c");
}

Result<HubConfig> HubConfig::read(const std::vector<ConfigText>& texts, const HubHints& hints) {
    constexpr auto remedy = "Give a Nebari or QHub config, or the values of the JupyterHub chart.";
    HubConfig config;
    for (const auto& [path, bytes] : texts) {
        if (const auto readable = refuseSourceFile(path); !readable) {
            return tl::make_unexpected(readable.error());
        }
        const auto layer = YamlDocument::parse(bytes, path, Dialect::Helm);
        if (!layer) {
            return tl::make_unexpected(layer.error());
        }
        const Json& value = layer->value();
        if (!value.is_null() && !value.is_object()) {
            return badFile(path, 1, "it is not a map of settings", remedy);
        }
        if ((value.contains("apiVersion") && value.contains("kind")) || value.contains("format_version")) {
            return badFile(path, 0, "it is a Kubernetes object or a file of node groups, and has no profiles", remedy);
        }
        if (readers::isNebariConfig(value)) {
            return texts.size() == 1 ? YamlDocument::parse(bytes, path, Dialect::Nebari).and_then(readers::readNebari)
                                     : badFile(path, 0, "it is a Nebari config, which has no layers", "Give it alone.");
        }
        config.layers.push_back(*layer);
    }
    return readers::readHelmValues(std::move(config), hints);
}

std::optional<Place> HubConfig::placeOf(const Hub& hub, const YamlPath& path) const {
    for (std::size_t layer = layers.size(); layer-- > 0;) {
        const auto prefix = nebari ? hub.prefix : readers::prefixIn(layers, layer, hub.prefix);
        if (prefix && findValue(layers[layer].value(), *prefix / path)) {
            return Place{layer, *prefix / path};
        }
    }
    return std::nullopt;
}

Place HubConfig::listOf(ProfileKind kind, std::size_t hub) const {
    if (nebari) {
        return {0, {{"profiles", kind == ProfileKind::JupyterLab ? "jupyterlab" : "dask_worker"}}};
    }
    const YamlPath list{{"singleuser", "profileList"}};
    return placeOf(hubs[hub], {{"hub", "config", "KubeSpawner", "profile_list"}})
        .value_or(placeOf(hubs[hub], list).value_or(Place{layers.size() - 1, hubs[hub].prefix / list}));
}

std::string_view kindName(ProfileKind kind) {
    return kind == ProfileKind::JupyterLab ? "jupyterlab" : "dask-worker";
}

std::string fileNameIn(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

Result<const Profile*> profileNamed(const HubConfig& config, const std::string& wanted) {
    std::vector<const Profile*> byName;
    std::vector<const Profile*> byOther;
    Strings names;
    for (const Profile& each : config.profiles) {
        names.push_back("\"" + each.name + "\"");
        if (each.name == wanted) {
            byName.push_back(&each);
        } else if (each.slug() == wanted || fmt::format("#{}", names.size()) == wanted) {
            byOther.push_back(&each);
        }
    }
    const std::vector<const Profile*>& found = byName.empty() ? byOther : byName;
    if (found.size() == 1) {
        return found[0];
    }
    Strings numbers;
    std::ranges::transform(found, std::back_inserter(numbers), [&](const Profile* each) {
        return fmt::format("'#{}'", each - config.profiles.data() + 1);
    });
    return failure(
        Stage::Usage, fmt::format("{} named \"{}\".", found.empty() ? "No profile is" : "Several profiles are", wanted),
        found.empty() ? fmt::format("The profiles are {}.", names.empty() ? "none" : listed(names, 12))
                      : fmt::format("Name one by its slug, or by its place in the list: {}.", join(numbers, " or ")));
}

} // namespace headroom

#include "preflight/lint.h"
#include "profiles/setting_faults.h"
#include "profiles/templates.h"

#include <fmt/format.h>

#include <set>

namespace headroom {
namespace {

void findRepeatedKeys(const YamlNode& node, std::size_t layer, ProfileFindings& findings) {
    std::map<std::string_view, std::size_t> lines;
    for (std::size_t position = 0; position < node.count(); ++position) {
        const YamlNode* key = node.type == YamlNode::Type::Map ? &node.key(position) : nullptr;
        if (key && !key->isMergeKey() && !lines.emplace(key->meant().text, key->line).second) {
            findings.push_back({LintCode::Invalid, Severity::Warning,
                                fmt::format("{} is written twice, and Helm drops the one on line {}.",
                                            excerpt(key->meant().text, 60), lines[key->meant().text]),
                                layer, key->line});
        }
        findRepeatedKeys(node.value(position), layer, findings);
    }
}

/// The place of the longest start of the path that is written. The chart appends its extra tolerations to its own.
Place nearestPlace(const ResolvedProfile& resolved, const Json& settings, YamlPath path) {
    while (path.steps.size() > 1 && !findValue(settings, path)) {
        path = path.parent();
    }
    const Hub& hub = resolved.config().hubs[resolved.profile().hub];
    const auto extra = resolved.config().placeOf(hub, {{"singleuser", "extraTolerations"}});
    return path.steps[0] == "tolerations" && extra && !resolved.sourceOf(path) ? *extra : resolved.placeOf(path);
}

Repair repairOf(const ResolvedProfile& resolved, const Place& place, const SettingFault& fault) {
    const YamlDocument& layer = resolved.config().layers[place.layer];
    const Json& document = layer.value();
    const Json& value = at(document, place.path);
    if (fault.type == SchemaFault::Type::NotText && value.is_primitive() && !value.is_null()) {
        // As it is written: the value has lost the last digit of 12.10, and has true for yes.
        return {"Put it in quotes", settingTo(resolved, place, layer.nodeAt(place.path)->text).change};
    }
    if (!fault.meant.empty() && findValue(document, place.path) && place.path.last() == fault.path.last() &&
        !findValue(document, place.path.parent() / fault.meant)) {
        return {"Rename it", {place.layer, {{YamlEdit::Action::Rename, place.path, fault.meant}}}};
    }
    return {};
}

ProfileFinding findingOf(const ResolvedProfile& resolved, const Place& place, const SettingFault& fault) {
    const bool isLab = resolved.mainRole() == Role::Notebook;
    const bool isIgnored = fault.effect == SettingFault::Effect::Ignored;
    const bool losesGroup = isIgnored && !isLab && fault.meant == "nodeSelector";
    const std::string_view ofSpawner = isLab ? "KubeSpawner fails" : "Dask Gateway fails";
    const std::string_view ofServer = isIgnored ? "the API server silently drops it" : "the API server refuses the pod";
    const LintCode code = fault.type == SchemaFault::Type::UnknownKey ? LintCode::UnknownKey : LintCode::Invalid;
    return findingAt(resolved.config(), place, losesGroup ? LintCode::SelectorIgnored : code,
                     isIgnored && !losesGroup ? Severity::Warning : Severity::Critical,
                     fmt::format("{}. As it is, {}.{}", fault.describe(),
                                 fault.effect == SettingFault::Effect::SpawnerFails ? ofSpawner : ofServer,
                                 fault.meant.empty() ? "" : " Write " + fault.meant + "."),
                     repairOf(resolved, place, fault));
}

std::optional<SettingFault> templateFault(const ResolvedProfile& resolved, const std::string& key, const Json& value) {
    const HubConfig& config = resolved.config();
    // Variables are filled in from KubeSpawner 6, and a spawner of the hub's own may know more names.
    const bool isFilled = resolved.mainRole() == Role::Notebook && takesTemplates(key) &&
                          (key != "environment" || config.mergesMaps == true);
    const auto path = isFilled ? findBadTemplate(value, {{key}}) : std::nullopt;
    if (!path || pythonMentions(config.hubs[resolved.profile().hub].values, "def _expand_")) {
        return std::nullopt;
    }
    return SettingFault{.path = *path,
                        .problem =
                            "has braces that are not a template such as {username}: double them, or fill them in"};
}

/// Terraform's templatefile may fill it in before Helm reads the file.
bool isPlaceholder(const Json& value) {
    const std::string text = textOf(value);
    return text == "${" + lowered(before(after(text, "${"), "}")) + "}";
}

/// Those that are written wrongly in any stratum, or in the hub's own settings for KubeSpawner.
std::set<std::string> lintTraits(const ResolvedProfile& resolved, ProfileFindings& findings) {
    const HubConfig& config = resolved.config();
    const Hub& hub = config.hubs[resolved.profile().hub];
    std::set<std::string> wrong;
    const auto check = [&](const std::string& key, const Json& value, const Place& place) {
        if (const auto fault = traitFault(config, key, value)) {
            findings.push_back(findingOf(resolved, place, *fault));
            wrong.insert(key);
        }
    };
    for (const Stratum& stratum : resolved.strata()) {
        for (const auto& [key, value] : entriesOf(stratum.written)) {
            check(key, value, stratum.place / key);
        }
    }
    const Json base = resolved.mainRole() == Role::Notebook ? resolved.settings(0) : Json();
    for (const auto& [key, value] : entriesOf(base)) {
        // Helm drops a null, and the chart takes some of its values in more forms than KubeSpawner does.
        if (const auto place = config.placeOf(hub, {{"hub", "config", "KubeSpawner", key}});
            place && !value.is_null()) {
            check(key, value, *place);
        } else if (affectsPlacement(key) && !value.is_null() && !value.is_object()) {
            check(key, value, resolved.placeOf({{key}}));
        }
    }
    return wrong;
}

ProfileFindings lintSettings(const ResolvedProfile& resolved, bool isWhole) {
    const Json settings = resolved.mainRole() == Role::Notebook ? resolved.settings() : resolved.profile().body;
    ProfileFindings findings;
    const std::set<std::string> wrong = lintTraits(resolved, findings);
    for (const auto& [key, value] : entriesOf(settings)) {
        if (wrong.contains(key) || (!isWhole && !resolved.strata().back().written.contains(key))) {
            continue;
        }
        if (const auto unfilled = templateFault(resolved, key, value)) {
            findings.push_back(findingOf(resolved, nearestPlace(resolved, settings, unfilled->path), *unfilled));
            findings.back().severity =
                isPlaceholder(at(settings, unfilled->path)) ? Severity::Warning : Severity::Critical;
            continue;
        }
        for (const SettingFault& fault : fragmentFaults(key, value)) {
            if (isWhole || value.is_array() || fault.type != SchemaFault::Type::Missing) {
                findings.push_back(findingOf(resolved, nearestPlace(resolved, settings, fault.path), fault));
            }
        }
    }
    return findings;
}

} // namespace

ProfileFindings lintOptions(const HubConfig& config, const Profile& profile) {
    ProfileFindings findings;
    const auto requireMap = [&](const YamlPath& path, bool mayBeAbsent) {
        if (const Json& value = at(profile.body, path); !value.is_object() && (!value.is_null() || !mayBeAbsent)) {
            findings.push_back(
                findingAt(config, profile.place / path, LintCode::Invalid, Severity::Critical,
                          excerpt(path.describe(), 120) + " must be a map, so what it holds is not judged."));
        }
    };
    // KubeSpawner fails on a null where it takes a key that is absent. Nebari's own code reads a profile first.
    const auto allowMap = [&](const YamlPath& path) {
        requireMap(path, config.nebari || !findValue(profile.body, path));
    };
    for (const std::string key : {"display_name", "slug"}) {
        const Json& value = at(profile.body, key);
        if (!value.is_null() && !value.is_string() && (key == "slug" || !profile.body.contains("slug"))) {
            findings.push_back(findingAt(config, profile.place / key, LintCode::Invalid, Severity::Critical,
                                         key + " must be text, so put it in quotes."));
        }
    }
    const YamlPath options{{"profile_options"}};
    allowMap(options);
    for (const auto& [name, option] : entriesOf(at(profile.body, options))) {
        requireMap(options / name / "choices", option.is_object() && isYes(at(option, "unlisted_choice", "enabled")));
        allowMap(options / name / "unlisted_choice");
        for (const auto& [key, choice] : entriesOf(at(option, "choices"))) {
            requireMap(options / name / "choices" / key, false);
        }
    }
    if (const YamlNode* node = config.layers[profile.place.layer].nodeAt(profile.place.path)) {
        findRepeatedKeys(*node, profile.place.layer, findings);
    }
    return findings;
}

ProfileFindings lintShapes(const ResolvedProfile& resolved) {
    return lintSettings(resolved, true);
}

ProfileFindings lintChoice(const ResolvedProfile& resolved) {
    return lintSettings(resolved, false);
}

} // namespace headroom

#include "preflight/gaps.h"
#include "preflight/lint.h"
#include "profiles/fields.h"
#include "profiles/keys.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// Renames a key, or moves it to another map. There is none where the right key is set too, or where
/// another layer has the wrong one.
Repair relocation(const HubConfig& config, const Profile& profile, const YamlPath& from, const YamlPath& to,
                  std::string label) {
    const Json& document = config.layers[profile.place.layer].value();
    if (findValue(document, to) || !findValue(document, from)) {
        return {};
    }
    return {std::move(label), changeTo(config, profile,
                                       from.parent() == to.parent()
                                           ? YamlEdits{{YamlEdit::Action::Rename, from, to.last()}}
                                           : YamlEdits{YamlEdit::set(to, at(document, from)), YamlEdit::remove(from)})};
}

bool namesNodes(const std::string& key, const Json& value) {
    return keyResembling(KeySet::Spawner, key) == "node_selector" || key.ends_with("_node_selector") ||
           value.contains("nodeSelector") || value.contains("node_selector");
}

ProfileFinding ignoredSelector(const HubConfig& config, const Profile& profile, const std::string& key,
                               const std::string& meant) {
    const YamlPath& map = profile.place.path;
    return findingAt(config, profile.place / key, LintCode::SelectorIgnored, Severity::Critical,
                     fmt::format("{} is not a setting of Dask Gateway, so its selector is silently ignored. Write "
                                 "worker_extra_pod_config.nodeSelector.",
                                 excerpt(key, 60)),
                     meant.empty() ? Repair() : relocation(config, profile, map / key, map / meant, "Rename it"));
}

ProfileFindings lintOwnKeys(const Subject& subject) {
    const HubConfig& config = subject.config;
    const Place& place = subject.place();
    const KeySet profileKeys = config.nebari ? KeySet::NebariProfile : KeySet::HubProfile;
    const KeySet set = subject.choice ? KeySet::Choice : profileKeys;
    const bool isRefused = refusesUnknownKeys(config) && !subject.choice;
    const std::string fate = isRefused ? "Nebari refuses the config" : "it is ignored";
    ProfileFindings findings;
    for (const auto& [key, value] : entriesOf(subject.body())) {
        if (isKnownKey(set, key)) {
            continue;
        }
        const auto add = [&, &name = key](const std::string& cause, Repair repair) {
            findings.push_back(findingAt(
                config, place / name, LintCode::UnknownKey, isRefused ? Severity::Critical : Severity::Warning,
                fmt::format("{} {}, so {}.", excerpt(name, 60), cause, fate), std::move(repair)));
        };
        const std::string setting = keyResembling(KeySet::Spawner, key);
        if (const std::string meant = keyResembling(set, key); !meant.empty()) {
            add("is not spelled " + meant,
                relocation(config, subject.profile, place.path / key, place.path / meant, "Rename it"));
        } else if (!setting.empty()) {
            add("stands outside kubespawner_override",
                relocation(config, subject.profile, place.path / key, place.path / "kubespawner_override" / setting,
                           "Move it in"));
        } else if (isRefused) {
            add("is not a key of a Nebari profile",
                {"Remove it", changeTo(config, subject.profile, {YamlEdit::remove(place.path / key)})});
        }
    }
    return findings;
}

ProfileFindings lintRequired(const HubConfig& config, const Profile& profile) {
    if (profile.body.is_null() && !config.nebari) {
        return {findingAt(config, profile.place, LintCode::Invalid, Severity::Critical,
                          fmt::format("Profile {} is null, on which KubeSpawner fails. Helm takes a null as a deletion "
                                      "only over a chart's own values, so remove the profile from each file instead.",
                                      excerpt(profile.place.path.last(), 60)))};
    }
    const bool isLab = profile.kind == ProfileKind::JupyterLab;
    Strings missing;
    const auto require = [&](const Json& map, const Strings& keys) {
        std::ranges::copy_if(keys, std::back_inserter(missing),
                             [&](const std::string& key) { return at(map, key).is_null(); });
    };
    const RoleKeys& keys = keysOf(isLab ? Role::Notebook : Role::Worker);
    const Json& settings = isLab ? at(profile.body, "kubespawner_override") : profile.body;
    require(profile.body, isLab ? Strings{"display_name"} : Strings());
    if (config.nebari && !config.nebari->version.isNull()) {
        require(profile.body, isLab ? Strings{"description"} : Strings());
        require(settings, isLab && settings.is_null()
                              ? Strings()
                              : Strings{keys.cpuRequest, keys.cpuLimit, keys.memoryRequest, keys.memoryLimit});
    }
    ProfileFindings findings;
    if (!missing.empty()) {
        findings.push_back(findingAt(config, profile.place, LintCode::Invalid, Severity::Critical,
                                     fmt::format("It has no {}, which {} requires.", listed(missing, 6),
                                                 config.nebari ? "Nebari" : "KubeSpawner")));
    }
    if (config.nebari && profile.body.contains("profile_options") && !config.nebari->isFrom({2025, 3, 1})) {
        findings.push_back(findingAt(config, profile.place / "profile_options", LintCode::UnknownKey,
                                     refusesUnknownKeys(config) ? Severity::Critical : Severity::Warning,
                                     "Nebari takes profile_options only from 2025.3.1."));
    }
    return findings;
}

ProfileFindings lintRivals(const HubConfig& config, const Profile& profile) {
    ProfileFindings findings;
    for (const Profile& earlier : config.profiles) {
        if (&earlier == &profile) {
            break;
        }
        if (earlier.kind != profile.kind || earlier.hub != profile.hub) {
            continue;
        }
        // Hubs that filter their profiles by group may never show both to one user.
        const bool isFiltered = profile.body.contains("allowed_groups") || profile.body.contains("allowed_teams") ||
                                profile.body.contains("access");
        if (isYes(at(earlier.body, "default")) && isYes(at(profile.body, "default")) && earlier.isDefault &&
            !isFiltered) {
            findings.push_back(
                findingAt(config, profile.place / "default", LintCode::Invalid, Severity::Warning,
                          fmt::format("{} is the default too, and comes first.", excerpt(earlier.name, 80)),
                          {"Make this the default", setDefault({config, profile}, true)}));
        }
        if (profile.kind == ProfileKind::JupyterLab && !profile.slug().empty() && earlier.slug() == profile.slug() &&
            !isFiltered) {
            findings.push_back(
                findingAt(config, profile.place / "slug", LintCode::Invalid, Severity::Warning,
                          fmt::format("Its slug, {}, is also the slug of {}, so users get that one instead.",
                                      excerpt(profile.slug(), 80), excerpt(earlier.name, 80))));
        }
    }
    return findings;
}

} // namespace

ProfileFindings lintKeys(const HubConfig& config, const Profile& profile) {
    ProfileFindings findings = lintRequired(config, profile);
    addFindings(findings, lintRivals(config, profile));
    if (profile.kind == ProfileKind::JupyterLab) {
        addFindings(findings, lintOwnKeys({config, profile}));
        addFindings(findings, lintOptions(config, profile));
        addFindings(findings, lintAccess(config, profile));
    }
    for (const ProfileOption& option : profile.options) {
        for (const Choice& choice : option.choices) {
            addFindings(findings, lintOwnKeys({config, profile, &choice}));
        }
    }
    return findings;
}

ProfileFindings lintSettingKeys(const HubConfig& config, const Profile& profile, const Stratum& stratum) {
    const bool isLab = profile.kind == ProfileKind::JupyterLab;
    const KeySet set = isLab ? KeySet::Spawner : KeySet::Gateway;
    const YamlPath& map = stratum.place.path;
    ProfileFindings findings;
    // Nebari's own code reads a profile first.
    const bool isWritten = !config.nebari && findValue(config.layers[stratum.place.layer].value(), map);
    if (!stratum.written.is_object() && (isWritten || !stratum.written.is_null())) {
        findings.push_back(findingAt(config, stratum.place, LintCode::Invalid, Severity::Critical,
                                     excerpt(map.last(), 60) + " is not a map of settings."));
    }
    for (const auto& [key, value] : entriesOf(stratum.written)) {
        if (isKnownKey(set, key)) {
            continue;
        }
        const auto add = [&, &name = key](Severity severity, const std::string& words, Repair repair) {
            findings.push_back(findingAt(config, stratum.place / name, LintCode::UnknownKey, severity,
                                         excerpt(name, 60) + " " + words, std::move(repair)));
        };
        const std::string_view reader = isLab ? "KubeSpawner" : "Dask Gateway";
        // To merge a map, KubeSpawner looks up the old value, and fails where there is none.
        const bool fails = isLab && value.is_object() && config.mergesMaps != false;
        const std::string_view fate =
            !fails ? "it is silently ignored"
                   : "it has no effect; from KubeSpawner 5.0, a map under an unknown key fails the spawn";
        const Severity ofUnknown = fails && config.mergesMaps && isWhollyInView(config, config.hubs[profile.hub], key)
                                       ? Severity::Critical
                                       : Severity::Warning;
        const std::string meant = keyResembling(set, key);
        if (!isLab && namesNodes(key, value)) {
            findings.push_back(ignoredSelector(config, profile, key, meant));
        } else if (!meant.empty()) {
            add(fails && config.mergesMaps ? Severity::Critical : Severity::Warning,
                fmt::format("is not a setting of {}, so {}. Write {}.", reader, fate, meant),
                relocation(config, profile, map / key, map / meant, "Rename it"));
        } else if (isLab && isKnownKey(KeySet::HubProfile, key)) {
            add(ofUnknown, fmt::format("belongs beside kubespawner_override, not in it, so {}.", fate),
                relocation(config, profile, map / key, map.parent() / key, "Move it out"));
        } else {
            add(ofUnknown,
                fmt::format("is not a setting of {} that Headroom knows. Unless custom code reads it, {}.", reader,
                            fate),
                {});
        }
    }
    return findings;
}

} // namespace headroom

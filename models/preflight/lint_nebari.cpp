#include "preflight/lint.h"
#include "profiles/group_fields.h"
#include "profiles/keys.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// A misspelled section is easy to miss, since Nebari's defaults take its place.
ProfileFindings lintSections(const HubConfig& config) {
    const Json& document = config.layers[0].value();
    const Severity severity = refusesUnknownKeys(config) ? Severity::Critical : Severity::Warning;
    ProfileFindings findings;
    const auto suspect = [&](const YamlPath& map, const std::string& key, const std::string& meant) {
        const bool isFree = !meant.empty() && !at(document, map).contains(meant);
        findings.push_back(findingAt(
            config, {0, map / key}, LintCode::UnknownKey, severity,
            fmt::format("Nebari has no key {}, so none of the profiles under it count.{}",
                        excerpt((map / key).describe(), 80), meant.empty() ? "" : " Write " + meant + "."),
            {"Rename it", {0, isFree ? YamlEdits{{YamlEdit::Action::Rename, map / key, meant}} : YamlEdits()}}));
    };
    for (const auto& [key, value] : entriesOf(document)) {
        if (key != "profiles" && editDistance(lowered(key), "profiles") <= 2) {
            suspect({}, key, "profiles");
        }
    }
    for (const auto& [key, value] : entriesOf(at(document, "profiles"))) {
        if (!isKnownKey(KeySet::NebariProfiles, key)) {
            suspect({{"profiles"}}, key, keyResembling(KeySet::NebariProfiles, key));
        }
    }
    if (const Json& provider = at(document, "provider");
        !provider.is_null() && !includes(Strings{"aws", "gcp", "azure", "do", "local", "existing"}, textOf(provider))) {
        findings.push_back(
            findingAt(config, {0, {{"provider"}}}, LintCode::Invalid, Severity::Critical,
                      fmt::format("The provider is {}. Nebari takes aws, gcp, azure, do, local or existing.",
                                  excerpt(printJson(provider), 40))));
    }
    return findings;
}

ProfileFindings lintGroupKeys(const HubConfig& config, const std::string& name, const Json& settings) {
    const Nebari& nebari = config.nebari.value();
    const std::string& section = nebari.groupsPath.steps.at(0);
    const KeySet other = section == "google_cloud_platform" ? KeySet::GcpGroup : KeySet::PlainGroup;
    const KeySet set = section == "amazon_web_services" ? KeySet::AwsGroup : other;
    const Severity severity = refusesUnknownKeys(config) ? Severity::Critical : Severity::Warning;
    const Place place{0, nebari.groupsPath / name};
    ProfileFindings findings;
    for (const auto& [key, value] : entriesOf(settings)) {
        if (key == "taints" && !takesTaints(config)) {
            findings.push_back(
                findingAt(config, place / key, LintCode::UnknownKey, severity,
                          fmt::format("Group {} has taints, which Nebari takes only from 2025.4.1.", name)));
        } else if (!isKnownKey(set, key) && nebari.isFrom({0, 4, 0})) {
            const std::string meant = keyResembling(set, key);
            const YamlEdits rename{{YamlEdit::Action::Rename, place.path / key, meant}};
            findings.push_back(
                findingAt(config, place / key, LintCode::UnknownKey, severity,
                          fmt::format("Group {} has {}, which Nebari does not take on this provider.{}", name,
                                      excerpt(key, 60), meant.empty() ? "" : " Write " + meant + "."),
                          {"Rename it", {0, meant.empty() || settings.contains(meant) ? YamlEdits() : rename}}));
        }
    }
    return findings;
}

ProfileFindings lintGroup(const HubConfig& config, const std::string& name, const Json& settings) {
    const Nebari& nebari = config.nebari.value();
    const Place place{0, nebari.groupsPath / name};
    const int min = integerOf(at(settings, "min_nodes")).value_or(0);
    const int max = integerOf(at(settings, "max_nodes")).value_or(1);
    ProfileFindings findings = lintGroupKeys(config, name, settings);
    if (const int least = std::max(min, 1); max < least) {
        findings.push_back(
            findingAt(config, place / "max_nodes", LintCode::Invalid, Severity::Critical,
                      max < 1 ? fmt::format("Group {} has max_nodes {}, and Nebari requires at least 1.", name, max)
                              : fmt::format("Group {} has min_nodes {} above max_nodes {}. Nebari lets that through, "
                                            "and the cloud refuses it.",
                                            name, min, max),
                      {fmt::format("Raise the maximum to {}", least),
                       changeToGroups(config, {YamlEdit::set(place.path / "max_nodes", least)})}));
    }
    if (nebari.groupFault.empty() && std::ranges::count(nebari.groups, name, &GroupTemplate::name) == 0) {
        findings.push_back(findingAt(
            config, place, LintCode::Invalid, Severity::Warning,
            fmt::format(
                "Group {} is never created: up to 2024.7.1, Nebari makes only the first three Azure pools by name.",
                name)));
    }
    return findings;
}

} // namespace

bool refusesUnknownKeys(const HubConfig& config) {
    return config.nebari && config.nebari->isFrom({2023, 10, 1});
}

ProfileFindings lintNebari(const HubConfig& config) {
    if (!config.nebari) {
        return {};
    }
    const Nebari& nebari = *config.nebari;
    ProfileFindings findings = lintSections(config);
    if (!nebari.groupFault.empty()) {
        findings.push_back(
            {LintCode::Invalid, Severity::Critical, capitalised(nebari.groupFault) + ".", 0, nebari.groupFaultLine});
    }
    for (const auto& [name, settings] : entriesOf(nebari.groupSettings)) {
        addFindings(findings, lintGroup(config, name, settings));
    }
    if (!nebari.groupsPath.steps.empty() && !nebari.groupSettings.contains("general")) {
        findings.push_back(
            findingAt(config, {0, nebari.groupsPath}, LintCode::Invalid, Severity::Warning,
                      "There is no group named general, which the hub and Nebari's other services select."));
    }
    return findings;
}

ProfileFindings lintAccess(const HubConfig& config, const Profile& profile) {
    const std::string access = profile.body.contains("access") ? textOf(profile.body["access"]) : "all";
    const bool namesSome = !at(profile.body, "users").empty() || !at(profile.body, "groups").empty();
    if (!config.nebari || !config.nebari->isFrom({0, 4, 0}) || access == "yaml" ||
        (!namesSome && (access == "all" || access == "keycloak"))) {
        return {};
    }
    return {findingAt(config, profile.place / "access", LintCode::Invalid,
                      refusesUnknownKeys(config) ? Severity::Critical : Severity::Warning,
                      namesSome ? "It names users or groups, which Nebari takes only with access: yaml."
                                : "Its access must be all, yaml or keycloak.")};
}

} // namespace headroom

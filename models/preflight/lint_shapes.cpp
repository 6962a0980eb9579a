#include "preflight/lint.h"
#include "profiles/keys.h"

#include <fmt/format.h>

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
    const YamlPath options{{"profile_options"}};
    requireMap(options, true);
    for (const auto& [name, option] : entriesOf(at(profile.body, options))) {
        requireMap(options / name / "choices", option.is_object() && isYes(at(option, "unlisted_choice", "enabled")));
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
    const Json settings = resolved.mainRole() == Role::Notebook ? resolved.settings() : resolved.profile().body;
    ProfileFindings findings;
    for (const auto& [key, value] : entriesOf(settings)) {
        // Nebari's own tolerations are added to the profile's, which hides a wrong one.
        const auto level = resolved.writerOf({{key}});
        if (const auto fault = shapeFault({{key}}, level ? at(resolved.strata()[*level].written, key) : value)) {
            findings.push_back(findingAt(resolved.config(), resolved.placeOf(fault->path), LintCode::Invalid,
                                         Severity::Critical, fault->describe() + " No pod would start."));
        }
    }
    return findings;
}

} // namespace headroom

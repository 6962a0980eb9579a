#include "present/profile_output.h"

#include "present/json_parts.h"
#include "present/terminal_text.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Json profileJson(const HubConfig& config, const Profile& profile) {
    const bool isLab = profile.kind == ProfileKind::JupyterLab;
    return {{"kind", kindName(profile.kind)},
            {"name", profile.name},
            {"slug", isLab && !profile.isServer ? Json(profile.slug()) : Json()},
            {"default", profile.isDefault},
            {"builtIn", profile.isBuiltIn},
            {"file", config.layers[profile.place.layer].name()},
            {"line", profile.isBuiltIn ? Json() : Json(config.lineOf(profile.place))},
            {"options", listOf(profile.options, [](const ProfileOption& option) {
                 return Json{{"name", option.key}, {"choices", listOf(option.choices, &Choice::key)}};
             })}};
}

Json findingsJson(const HubConfig& config, const ProfileFindings& findings) {
    return listOf(findings, [&](const ProfileFinding& finding) {
        return Json{{"code", finding.codeName()}, {"severity", findingLevel(finding.severity)},
                    {"message", finding.message}, {"file", config.layers[finding.layer].name()},
                    {"line", finding.line},       {"fix", finding.repair ? Json(finding.repair->label) : Json()}};
    });
}

Json landingJson(const Landing& landing) {
    const bool lands = landing.fit != Fit::No;
    return {{"name", landing.verdict.name},
            {"fit", fitName(landing.fit)},
            {"causes", listOf(landing.verdict.causes, causeCode)},
            {"perNode", lands ? orNull(landing.verdict.perNode) : Json()},
            {"unusedCpu", lands ? orNull(landing.unusedShare(resource::cpu)) : Json()},
            {"unusedMemory", lands ? orNull(landing.unusedShare(resource::memory)) : Json()},
            {"usdPerHour", lands ? orNull(landing.usdPerHour()) : Json()},
            {"costUpperBound", landing.isPriceUpperBound()}};
}

Json resolvedJson(const ResolvedCheck& check) {
    Json json{{"choices", Json::object()},
              {"fit", fitName(check.fit)},
              {"meantFor", textOrNull(check.meantFor)},
              {"requests", nullptr},
              {"groups", listOf(check.groups, landingJson)}};
    for (const Choice* pick : check.resolved.picks()) {
        json["choices"][pick->option] = pick->key;
    }
    if (check.pod && !check.pod->requirements.requests.empty()) {
        json["requests"] = amountsJson(check.pod->requirements.requests);
    }
    return json;
}

Strings rowOf(const ResolvedCheck& check) {
    const Profile& profile = check.resolved.profile();
    const std::string title = check.resolved.title();
    Strings row{title.empty() ? excerpt(profile.name, 44) + (profile.isBuiltIn ? " (built in)" : "")
                              : "  " + excerpt(title, 44),
                std::string(kindName(profile.kind)), std::string(fitName(check.fit)),
                check.meantFor.empty() ? notApplicable : check.meantFor};
    const Landing* landing = check.landingOn(check.meantFor);
    if (landing && check.fit != Fit::No && landing->verdict.perNode > 0) {
        const auto unused = landing->unusedShare(resource::memory);
        const auto price = landing->usdPerHour();
        row.insert(row.end(), {figureOf(landing->verdict.perNode), unused ? shareText(*unused) : unknownFigure,
                               price ? priceText(*price, landing->isPriceUpperBound()) : unknownFigure});
    }
    row.resize(7, notApplicable);
    return row;
}

std::string notesText(const Strings& notes) {
    std::string text;
    std::ranges::for_each(notes, [&](const std::string& note) { text += paragraph("Note: " + note); });
    return text.empty() ? "" : "\n" + text;
}

} // namespace

Json profileListJson(const HubConfig& config) {
    return {{"schema", jsonSchema},
            {"notes", config.notes},
            {"profiles", listOf(config.profiles, [&](const Profile& each) { return profileJson(config, each); })}};
}

std::string profileListText(const HubConfig& config) {
    std::vector<Strings> rows{{"KIND", "NAME", "CHOICES", "WHERE"}};
    for (const Profile& profile : config.profiles) {
        Strings options;
        std::ranges::transform(profile.options, std::back_inserter(options), [](const ProfileOption& each) {
            return fmt::format("{} ({})", each.key, each.choices.size());
        });
        rows.push_back({std::string(kindName(profile.kind)), profile.name + (profile.isDefault ? " *" : ""),
                        options.empty() ? notApplicable : join(options, ", "),
                        profile.isBuiltIn ? "built into Nebari"
                                          : fmt::format("{}:{}", fileNameIn(config.layers[profile.place.layer].name()),
                                                        config.lineOf(profile.place))});
    }
    return (rows.size() > 1 ? table(rows) : "No profiles.\n") + notesText(config.notes);
}

Json preflightJson(const Preflight& preflight) {
    const HubConfig& config = *preflight.config;
    return {{"schema", jsonSchema},
            {"against", preflight.basis.title},
            {"notes", preflight.notes},
            {"findings", findingsJson(config, preflight.findings)},
            {"profiles", listOf(preflight.profiles, [&](const ProfileCheck& check) {
                 Json json = profileJson(config, *check.profile);
                 json.update({{"fit", fitName(check.fit)},
                              {"meantFor", textOrNull(check.usual().meantFor)},
                              {"groups", listOf(check.usual().groups, landingJson)},
                              {"combinations", listOf(check.allResolved, resolvedJson)},
                              {"findings", findingsJson(config, check.allFindings())}});
                 return json;
             })}};
}

std::string preflightText(const Preflight& preflight) {
    std::vector<Strings> rows{{"PROFILE", "KIND", "FITS", "GROUP", "TO A NODE", "MEMORY LEFT OVER", "PER HOUR"}};
    std::vector<std::pair<ProfileFinding, Strings>> found;
    const auto collect = [&](const ProfileFindings& findings, const std::string& name) {
        for (const ProfileFinding& finding : findings) {
            auto same = std::ranges::find_if(found, [&](const auto& each) { return each.first.isSameAs(finding); });
            appendUnique((same == found.end() ? found.emplace_back(finding, Strings()) : *same).second,
                         excerpt(name, 60));
        }
    };
    collect(preflight.findings, "the config");
    for (const ProfileCheck& check : preflight.profiles) {
        if (!check.usual().resolved.picks().empty()) {
            rows.push_back({excerpt(check.profile->name, 44)});
        }
        std::ranges::transform(check.allResolved, std::back_inserter(rows), rowOf);
        collect(check.allFindings(), check.profile->name);
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first.severity; });
    std::string text = rows.size() > 1 ? fmt::format("Judged against {}.\n\n{}", preflight.basis.title, table(rows))
                                       : "No profiles.\n";
    for (const auto& [finding, names] : found) {
        text +=
            fmt::format("\n{}:{}: {}: {} in {}\n{}", preflight.config->layers[finding.layer].name(), finding.line,
                        findingLevel(finding.severity), finding.codeName(), listed(names), paragraph(finding.message));
    }
    return text + notesText(preflight.notes);
}

Json driftJson(const std::vector<Drift>& drift) {
    return listOf(drift, [](const Drift& each) {
        return Json{{"kind", kindName(each.kind)},
                    {"name", each.profile},
                    {"key", textOrNull(each.key)},
                    {"file", orNull(each.inFile)},
                    {"deployed", orNull(each.deployed)}};
    });
}

std::string driftText(const std::vector<Drift>& drift) {
    std::string text =
        drift.empty() ? "\nThe deployed profiles are the same.\n" : "\nDifferences from the deployed profiles:\n";
    std::ranges::for_each(drift, [&](const Drift& each) { text += paragraph(each.profile + ": " + each.describe()); });
    return text;
}

} // namespace headroom

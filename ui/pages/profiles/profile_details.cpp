#include "ui/pages/profiles/profile_details.h"

#include "diagnosis/pod_query.h"
#include "explain/explain.h"
#include "present/cost/sizing_parts.h"
#include "present/document/diagnosis_parts.h"
#include "present/profile_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string leadOf(const Preflight& preflight, const ResolvedCheck& check) {
    const Landing* landing = check.landingOn(check.meantFor);
    if (check.fit == Fit::No || !landing) {
        return "";
    }
    const std::string count = landing->verdict.perNode > 0
                                  ? fmt::format(", {}{} to a node", landing->verdict.isEstimate ? "an estimated " : "",
                                                landing->verdict.perNode.value_or(0))
                                  : "";
    if (preflight.basis.source == Basis::Source::InstanceTypes) {
        return fmt::format("It selects {}{}.", check.meantFor, count);
    }
    Strings others;
    for (const Landing& each : check.groups) {
        each.fit == Fit::Yes && &each != landing ? others.push_back(each.verdict.name) : void();
    }
    return fmt::format("{} on {}{}.{}", check.fit == Fit::Yes ? "It lands" : "As written, it may land", check.meantFor,
                       count, others.empty() ? "" : fmt::format(" It also fits {}.", listed(others, 6)));
}

void addFindings(Document& document, const HubConfig& config, const ProfileFindings& findings) {
    for (std::size_t position = 0; position < findings.size(); ++position) {
        const ProfileFinding& finding = findings[position];
        const std::string file =
            config.layers.size() > 1 ? " · " + fileNameIn(config.layers[finding.layer].name()) : "";
        document.emplace_back(
            doc::Items{{{severityOf(finding), finding.message, std::string(finding.title()) + file}}});
        doc::Buttons buttons;
        if (finding.repair) {
            buttons.buttons.push_back({excerpt(finding.repair->label, 26), command::Repair{position}});
        }
        buttons.buttons.push_back(
            {fmt::format("Line {}", finding.line), command::GoToLine{finding.layer, finding.line}});
        document.emplace_back(std::move(buttons));
    }
}

void addPod(Document& document, const ResolvedCheck& check) {
    const Landing* landing = check.landingOn(check.meantFor);
    Strings unused;
    for (const auto& [name, amount] : landing&& check.fit != Fit::No ? landing->unused : Resources()) {
        unused.push_back(fmt::format("{} {} ({})", resource::rounded(name, amount), name,
                                     shareText(landing->unusedShare(name).value_or(0))));
    }
    const auto price = landing && check.fit != Fit::No ? landing->usdPerHour() : std::nullopt;
    const PodRequirements& requirements = check.pod.value().requirements;
    Strings requests;
    std::ranges::transform(requirements.requests, std::back_inserter(requests),
                           [](const auto& each) { return describeAmount(each.first, each.second); });
    Strings tolerated;
    std::ranges::transform(requirements.tolerations, std::back_inserter(tolerated), [](Toleration each) {
        each.effect.reset();
        return each.describe();
    });
    if (landing) {
        addRoomBars(document, landing->verdict);
    }
    document.emplace_back(doc::Section{check.resolved.mainRole() == Role::Notebook ? "The pod" : "Each worker"});
    document.emplace_back(doc::Facts{
        {{"Requests", join(requests, "\n")},
         {"Selector", join(describeLabels(requirements.nodeSelector), "\n")},
         {"Tolerates", join(tolerated, "\n")},
         {"Left over", unused.empty() ? "" : listed(unused) + " of a full node, which no pod requests"},
         {"Cost", price ? priceText(*price, landing->isPriceUpperBound()) + " an hour, as its share of the node's price"
                        : ""}}});
}

void addUse(Document& document, const Sizing& sizing) {
    document.emplace_back(doc::Section{"Its size against the last 30 days"});
    document.emplace_back(doc::Paragraph{std::string(trimmed(adviceText(sizing) + " " + savingText(sizing))),
                                         sizing.suggestion ? TextStyle::Body : TextStyle::Muted});
    if (sizing.suggestion) {
        document.emplace_back(doc::Buttons{{{"Use this size…", command::ApplySize{}}}});
    }
    std::ranges::move(useParts(sizing), std::back_inserter(document));
}

void addDrift(Document& document, const Profile& profile, const std::vector<Drift>& drift) {
    std::vector<doc::Item> items;
    for (const Drift& each : drift) {
        if (each.profile == profile.name && each.kind == profile.kind) {
            items.insert(items.begin(), {Severity::Progress, each.describe()});
        } else if (each.key.empty() && each.deployed) {
            items.push_back({Severity::Neutral, each.profile, each.describe()});
        }
    }
    if (items.empty() || items[0].severity != Severity::Progress) {
        items.insert(items.begin(), {Severity::Good, "It is deployed as it is written."});
    }
    addItems(document, "Against what is deployed", std::move(items));
}

} // namespace

Severity severityOf(const ProfileFinding& finding) {
    if (finding.severity == Severity::Neutral) {
        return finding.code == decltype(finding.code)(Cause::Unknown) ? Severity::Unknown : Severity::Neutral;
    }
    return finding.severity == Severity::Critical ? Severity::Critical : Severity::Warning;
}

State stateOf(const ProfileCheck& profile, const ResolvedCheck& check) {
    if (check.fit == Fit::No) {
        return {Severity::Critical, "Cannot run"};
    }
    const bool warns = hasSeverity(profile.shared, Severity::Warning) || hasSeverity(check.findings, Severity::Warning);
    const Severity calm = check.fit == Fit::Yes ? Severity::Good : Severity::Unknown;
    return {warns ? Severity::Warning : calm, check.fit == Fit::Yes ? "Fits" : "Unknown"};
}

ProfileFindings findingsOn(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check) {
    ProfileFindings findings = check.findings;
    addFindings(findings, profile.shared);
    addFindings(findings, preflight.findings);
    std::ranges::stable_sort(findings, {}, &ProfileFinding::severity);
    return findings;
}

Document profileDetails(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check,
                        const std::optional<std::vector<Drift>>& drift, const Sizing* sizing) {
    const State state = stateOf(profile, check);
    const Profile& own = *profile.profile;
    const std::string kind = own.kind == ProfileKind::JupyterLab ? "JupyterLab profile" : "Dask worker profile";
    const std::string title = check.resolved.title();
    Document document{doc::Heading{excerpt(own.name, 80),
                                   (title.empty() ? kind : title) + (own.isBuiltIn ? " · built into Nebari" : ""),
                                   state.severity, state.word}};
    if (const std::string lead = leadOf(preflight, check); !lead.empty()) {
        document.emplace_back(doc::Paragraph{lead, TextStyle::Lead});
    }
    addFindings(document, *preflight.config, findingsOn(preflight, profile, check));
    if (drift) {
        addDrift(document, own, *drift);
    }
    if (sizing) {
        addUse(document, *sizing);
    }
    if (check.pod) {
        addPod(document, check);
    }
    document.emplace_back(doc::Section{"Judged against " + preflight.basis.title});
    for (const std::string& note : preflight.notes) {
        document.emplace_back(doc::Paragraph{note, TextStyle::Small});
    }
    return document;
}

std::optional<std::pair<std::size_t, std::size_t>> faultOf(const ConfigDraft& draft) {
    const std::string message = draft.config() ? "" : draft.config().error().message;
    for (std::size_t layer = 0; layer < draft.texts().size(); ++layer) {
        if (const std::string start = draft.texts()[layer].path + ":"; message.starts_with(start)) {
            return std::pair(layer, parseCount(before(message.substr(start.size()), ":")).value_or(1));
        }
    }
    return std::nullopt;
}

Document faultDetails(const ConfigDraft& draft) {
    const Error& error = draft.config().error();
    const auto [layer, line] = faultOf(draft).value_or(std::pair(0, 1));
    const std::string& path = draft.texts()[layer].path;
    return {
        doc::Heading{"Cannot read it", fmt::format("{}, line {}", fileNameIn(path), line), Severity::Critical, "Error"},
        doc::Paragraph{
            capitalised(std::string(after(error.message.substr(std::min(path.size(), error.message.size())), ": "))),
            TextStyle::Lead},
        doc::Paragraph{error.remedy + " The file on disk is untouched."},
        doc::Buttons{{{fmt::format("Line {}", line), command::GoToLine{layer, line}}}}};
}

} // namespace headroom

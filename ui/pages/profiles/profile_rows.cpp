#include "ui/pages/profiles/profile_rows.h"

#include "present/wording.h"
#include "ui/pages/profiles/profile_details.h"

#include <fmt/format.h>

namespace headroom {
namespace {

doc::Cell verdictCell(const ProfileCheck& profile, const ResolvedCheck& check) {
    ProfileFindings findings = check.findings;
    addFindings(findings, profile.shared);
    std::ranges::stable_sort(findings, {}, &ProfileFinding::severity);
    Strings titles;
    for (const ProfileFinding& finding : findings) {
        if (severityOf(finding) != Severity::Unknown) {
            appendUnique(titles, std::string(finding.title()));
        }
    }
    const State state = stateOf(profile, check);
    return stateCell(state.severity, state.word, listed(titles, 1));
}

doc::Cell groupCell(const ResolvedCheck& check) {
    const Landing* landing = check.landingOn(check.meantFor);
    const std::int64_t count = landing && check.fit != Fit::No ? landing->verdict.perNode.value_or(0) : 0;
    return {.text = check.meantFor.empty() ? notApplicable : check.meantFor,
            .subtext = count > 0 ? fmt::format("{} to a node", count) : "",
            .data = {{"", std::nullopt, check.meantFor},
                     {"To a node", count > 0 ? std::optional(static_cast<double>(count)) : std::nullopt}}};
}

doc::Cell priceCell(const ResolvedCheck& check) {
    const Landing* landing = check.fit == Fit::No ? nullptr : check.landingOn(check.meantFor);
    Cost cost = Cost::of(landing ? landing->usdPerHour() : std::nullopt);
    cost.isOverstated = landing && landing->isPriceUpperBound();
    doc::Cell cell = hourlyCell(cost);
    cell.text = check.fit == Fit::No ? notApplicable : cell.text;
    return cell;
}

doc::Cell memoryCell(const ResolvedCheck& check, const Sizing* sizing) {
    const Quantity guarantee = check.pod ? check.pod->requirements.requests[resource::memory] : Quantity();
    doc::Cell cell{
        .text = guarantee.isPositive() ? resource::rounded(resource::memory, guarantee) : notApplicable,
        .order = guarantee.toDouble(),
        .data = {{"Memory guarantee (GiB)", inPlainUnits(resource::memory, guarantee)}, {"Median peak (GiB)"}}};
    if (sizing && !sizing->servers.empty()) {
        const Quantity peak = Quantity::fromUnits(sizing->servers[(sizing->servers.size() - 1) / 2].peakMemory);
        cell.subtext = "median peak " + resource::rounded(resource::memory, peak);
        cell.data[1].number = inPlainUnits(resource::memory, peak);
    }
    return cell;
}

doc::Cell nameCell(const ProfileCheck& profile, const ResolvedCheck& check, bool differs) {
    const Profile& own = *profile.profile;
    Strings facts{own.kind == ProfileKind::DaskWorker ? "Dask worker" : check.resolved.title(),
                  own.isBuiltIn ? "built in" : "", own.isDefault && &check == &profile.usual() ? "default" : "",
                  differs ? "not as deployed" : ""};
    std::erase(facts, "");
    return {excerpt(own.name, 120), capitalised(excerpt(join(facts, " · "), 160))};
}

} // namespace

std::vector<doc::Column> profileColumns() {
    return {{"Profile", 24}, {"Verdict", 24}, {"Group", 17}, {"Per hour", 12, true}, {"Memory", 23, true}};
}

std::vector<doc::Row> profileRows(const Preflight& preflight, const std::vector<Drift>& drift,
                                  const ProfileSizes& sizes) {
    std::vector<doc::Row> rows;
    for (std::size_t profile = 0; profile < preflight.profiles.size(); ++profile) {
        const ProfileCheck& own = preflight.profiles[profile];
        const bool differs = std::ranges::count(drift, own.profile->name, &Drift::profile) > 0;
        for (std::size_t resolved = 0; resolved < own.allResolved.size(); ++resolved) {
            const ResolvedCheck& check = own.allResolved[resolved];
            rows.push_back({profileRowId(profile, resolved),
                            {nameCell(own, check, differs), verdictCell(own, check), groupCell(check), priceCell(check),
                             memoryCell(check, sizes.of(check))}});
        }
    }
    return rows;
}

std::string profileRowId(std::size_t profile, std::size_t resolved) {
    return fmt::format("{}/{}", profile, resolved);
}

std::pair<std::size_t, std::size_t> positionsInRow(std::string_view id) {
    return {parseCount(before(id, "/")).value_or(0), parseCount(after(id, "/")).value_or(0)};
}

} // namespace headroom

#include "ui/pages/profiles/profile_matrix.h"

#include "present/profile_output.h"
#include "present/wording.h"
#include "ui/pages/profiles/profile_details.h"
#include "ui/widgets/table.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// Those that profiles are meant for come first, in the profiles' order.
Strings groupsOf(const Preflight& preflight) {
    Strings meant;
    Strings others;
    for (const ProfileCheck& profile : preflight.profiles) {
        for (const ResolvedCheck& check : profile.allResolved) {
            for (const Landing& landing : check.groups) {
                if (landing.verdict.name == check.meantFor || landing.fit != Fit::No) {
                    appendUnique(landing.verdict.name == check.meantFor ? meant : others, landing.verdict.name);
                }
            }
        }
    }
    std::ranges::for_each(others, [&](const std::string& each) { appendUnique(meant, each); });
    return meant;
}

doc::Cell cellOf(const Landing* landing) {
    if (!landing || !landing->isSelected()) {
        return {notApplicable, "", 1e9};
    }
    const GroupVerdict& verdict = landing->verdict;
    if (landing->fit == Fit::No) {
        doc::Cell cell =
            stateCell(Severity::Critical, "No",
                      std::string(causeTitle(verdict.causes.empty() ? Cause::Unknown : verdict.causes[0])));
        cell.order = 1e6;
        return cell;
    }
    Strings facts;
    if (const auto price = landing->usdPerHour()) {
        facts.push_back(priceText(*price, landing->isPriceUpperBound()) + "/h");
    }
    if (const auto unused = landing->unusedShare(resource::memory)) {
        facts.push_back(shareText(*unused) + " unused");
    }
    return {verdict.perNode > 0 ? fmt::format("{} to a node", verdict.perNode.value_or(0)) : "Unknown",
            join(facts, " · "), static_cast<double>(verdict.perNode.value_or(0)),
            landing->fit == Fit::Yes ? Severity::Good : Severity::Unknown};
}

doc::Row rowOf(const ProfileCheck& profile, const ResolvedCheck& check, bool differs) {
    const Profile& own = *profile.profile;
    Strings facts{own.kind == ProfileKind::DaskWorker ? "Dask worker" : check.resolved.title(),
                  own.isBuiltIn ? "built in" : "", own.isDefault && &check == &profile.usual() ? "default" : "",
                  differs ? "not as deployed" : ""};
    std::erase(facts, "");
    const State state = stateOf(profile, check);
    Strings codes;
    for (const ProfileFindings* findings : {&check.findings, &profile.shared}) {
        for (const ProfileFinding& finding : *findings) {
            if (finding.codeName() != "unknown") {
                appendUnique(codes, std::string(finding.codeName()));
            }
        }
    }
    return {"",
            {{excerpt(own.name, 120), capitalised(excerpt(join(facts, " · "), 160))},
             stateCell(state.severity, state.word, join(codes, ", "))}};
}

} // namespace

ProfileMatrix::ProfileMatrix(const Preflight& preflight, const std::vector<Drift>& drift)
    : columns{{"Profile", 17, false, 190}, {"Verdict", 13, false, 150}} {
    const Strings groups = groupsOf(preflight);
    std::ranges::transform(groups, std::back_inserter(columns),
                           [](const std::string& name) { return doc::Column{name, 15, false, 172}; });
    for (std::size_t profile = 0; profile < preflight.profiles.size(); ++profile) {
        const ProfileCheck& own = preflight.profiles[profile];
        const bool differs = std::ranges::count(drift, own.profile->name, &Drift::profile) > 0;
        for (std::size_t resolved = 0; resolved < own.allResolved.size(); ++resolved) {
            doc::Row& row = rows.emplace_back(rowOf(own, own.allResolved[resolved], differs));
            row.id = rowId(profile, resolved);
            row.keywords = own.allResolved[resolved].meantFor;
            std::ranges::transform(groups, std::back_inserter(row.cells), [&](const std::string& name) {
                return cellOf(own.allResolved[resolved].landingOn(name));
            });
        }
    }
}

std::string ProfileMatrix::rowId(std::size_t profile, std::size_t resolved) {
    return fmt::format("{}/{}", profile, resolved);
}

std::pair<std::size_t, std::size_t> ProfileMatrix::positionsIn(std::string_view rowId) {
    return {parseCount(before(rowId, "/")).value_or(0), parseCount(after(rowId, "/")).value_or(0)};
}

} // namespace headroom

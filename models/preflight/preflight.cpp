#include "preflight/preflight.h"

#include "preflight/gaps.h"
#include "preflight/judge.h"
#include "preflight/lint.h"
#include "preflight/running.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// A layer beneath can add to a selector, tolerate a taint, or guarantee less CPU than the limit that stands in for a
/// guarantee. It cannot make a written request smaller, or a selector wider.
bool failsWithAnyLayer(const ResolvedCheck& check) {
    const ResolvedProfile& resolved = check.resolved;
    const RoleKeys& keys = keysOf(Role::Notebook);
    const bool setsTolerations = resolved.writerOf(keys.tolerations).has_value();
    const bool setsCores = resolved.sourceOf({{keys.cpuRequest}}) || resolved.overruling(Role::Notebook, resource::cpu);
    const auto mayBeMended = [&](const Landing& landing) {
        const auto isShort = [](const RoomBar& bar) { return bar.system + bar.request > bar.allocatable; };
        const std::vector<RoomBar>& bars = landing.verdict.bars;
        const bool lacksOnlyCores =
            std::ranges::count_if(bars, isShort) == 1 && std::ranges::find_if(bars, isShort)->resource == resource::cpu;
        const bool isTainted = includes(landing.verdict.causes, Cause::Taint);
        const bool isTooLarge = includes(landing.verdict.causes, Cause::TooLarge);
        return landing.isSelected() && !(isTainted && setsTolerations) &&
               (isTooLarge ? lacksOnlyCores && !setsCores : isTainted);
    };
    return check.fit == Fit::No && std::ranges::none_of(check.groups, mayBeMended);
}

ResolvedCheck checkResolved(const ResolvedProfile& resolved, Judge& judge, const std::string& ns) {
    const HubConfig& config = resolved.config();
    ResolvedCheck check{resolved, Fit::Yes};
    for (const Stratum& stratum : resolved.strata()) {
        addFindings(check.findings, lintSettingKeys(config, resolved.profile(), stratum));
    }
    ProfileFindings placed;
    for (const Role role : resolved.roles()) {
        ProfileFindings refusals = lintShapes(resolved);
        addFindings(refusals, lintAmounts(resolved, role));
        addFindings(check.findings, refusals);
        if (hasSeverity(refusals, Severity::Critical)) {
            continue;
        }
        const auto pod = podOf(resolved, role, ns);
        if (!pod || std::ranges::count(pod->containers, ContainerRole::Main, &Container::role) == 0) {
            addFindings(check.findings,
                        {findingAt(config, resolved.profile().place, LintCode::Invalid, Severity::Critical,
                                   "The API server would refuse its pod: " +
                                       (pod ? "it has no container." : pod.error().message))});
            continue;
        }
        addFindings(check.findings, lintPod(resolved, role, *pod));
        Judgement judgement = judge.judge(resolved, role, *pod);
        check.fit = std::min(check.fit, judgement.fit);
        addFindings(placed, judgement.findings);
        if (role != Role::Scheduler) {
            check.pod = *pod;
            check.meantFor = judgement.meantFor;
            check.groups = std::move(judgement.groups);
        }
    }
    ProfileFindings gaps = gapsAbout(resolved, ns);
    if (const Hub& hub = config.hubs[resolved.profile().hub]; hub.mayLackLayers && !failsWithAnyLayer(check)) {
        gaps.push_back(gapAboutLayers(config, hub));
    }
    if (!gaps.empty()) {
        check.isInDoubt = true;
        // The arithmetic is still shown, as what would hold if nothing interfered.
        check.fit = Fit::Unknown;
        std::ranges::for_each(placed,
                              [](ProfileFinding& each) { each.severity = std::max(each.severity, Severity::Warning); });
        std::ranges::for_each(check.groups,
                              [](Landing& each) { each.fit = each.isSelected() ? Fit::Unknown : each.fit; });
        addFindings(placed, gaps);
    }
    addFindings(check.findings, placed);
    return check;
}

ProfileCheck checkProfile(const HubConfig& config, const Profile& profile, Judge& judge, const std::string& ns) {
    ProfileCheck check{&profile, Fit::Yes, {}, profile.isServer ? ProfileFindings() : lintKeys(config, profile)};
    std::set<const Choice*> picked;
    for (const ResolvedProfile& resolved : resolveAll(config, profile)) {
        ResolvedCheck& each = check.allResolved.emplace_back(checkResolved(resolved, judge, ns));
        each.fit = hasSeverity(each.findings, Severity::Critical) || hasSeverity(check.shared, Severity::Critical)
                       ? Fit::No
                       : each.fit;
        check.fit = std::min(check.fit, each.fit);
        picked.insert(resolved.picks().begin(), resolved.picks().end());
    }
    for (const ProfileOption& option : profile.options) {
        for (const Choice* choice : offeredIn(option)) {
            if (!picked.contains(choice)) {
                const ResolvedProfile alone(config, profile, {choice});
                addFindings(check.shared, lintSettingKeys(config, profile, alone.strata().back()));
                addFindings(check.shared, lintChoice(alone));
            }
        }
    }
    const ProfileFindings open = gapsAbout(config, profile);
    addFindings(check.shared, open);
    check.fit = hasSeverity(check.shared, Severity::Critical)
                    ? Fit::No
                    : std::min(check.fit, open.empty() ? Fit::Yes : Fit::Unknown);
    return check;
}

} // namespace

std::optional<double> Landing::unusedShare(std::string_view resource) const {
    return unused.has(resource) && verdict.room[resource].isPositive()
               ? std::optional(unused[resource].toDouble() / verdict.room[resource].toDouble())
               : std::nullopt;
}

std::optional<double> Landing::usdPerHour() const {
    return verdict.price && verdict.perNode > 0 ? std::optional(verdict.price->usdPerHour * verdict.share)
                                                : std::nullopt;
}

const Landing* ResolvedCheck::landingOn(std::string_view group) const {
    const auto found = std::ranges::find_if(groups, [&](const Landing& each) { return each.verdict.name == group; });
    return found == groups.end() ? nullptr : &*found;
}

const ResolvedCheck& ProfileCheck::usual() const {
    return *std::ranges::max_element(allResolved, {}, [](const ResolvedCheck& each) {
        return std::ranges::count_if(each.resolved.picks(), &Choice::isDefault);
    });
}

ProfileFindings ProfileCheck::allFindings() const {
    ProfileFindings all = shared;
    std::ranges::for_each(allResolved, [&](const ResolvedCheck& each) { addFindings(all, each.findings); });
    std::ranges::stable_sort(all, {}, &ProfileFinding::severity);
    return all;
}

bool Preflight::finds(Severity severity) const {
    return hasSeverity(findings, severity) || std::ranges::any_of(profiles, [&](const ProfileCheck& each) {
               return hasSeverity(each.allFindings(), severity);
           });
}

Preflight checkProfiles(std::shared_ptr<const HubConfig> config, Basis basis, const ClusterModel* running,
                        const std::string& ns) {
    Preflight preflight{std::move(config), std::move(basis)};
    const HubConfig& own = *preflight.config;
    const std::string given = ns.empty() ? "default" : ns;
    preflight.ns = own.nebari ? own.nebari->ns : given;
    preflight.findings = lintNebari(own);
    preflight.notes = own.notes;
    if (own.profiles.empty() && own.servers.empty()) {
        const bool isEmpty =
            std::ranges::all_of(own.layers, [](const YamlDocument& each) { return each.value().empty(); });
        preflight.findings.push_back({isEmpty ? decltype(ProfileFinding::code)(LintCode::Invalid) : Cause::Unknown,
                                      Severity::Warning,
                                      isEmpty ? "The file is empty, so nothing was checked."
                                              : "No profile is listed, so nothing was checked. Headroom cannot read "
                                                "profiles that the hub's Python creates."});
    }
    Judge judge(preflight.basis);
    for (const Profile& profile : own.profiles) {
        ProfileCheck& check = preflight.profiles.emplace_back(checkProfile(own, profile, judge, preflight.ns));
        if (running && profile.kind == ProfileKind::DaskWorker) {
            addFindings(check.shared, misplacedWorkers(own, profile, *running));
        }
    }
    for (const Profile& server : own.servers) {
        preflight.profiles.push_back(checkProfile(own, server, judge, preflight.ns));
    }
    for (const Strings& notes : {preflight.profiles.empty() ? Strings() : preflight.basis.notes, judge.gaps()}) {
        preflight.notes.insert(preflight.notes.end(), notes.begin(), notes.end());
    }
    return preflight;
}

} // namespace headroom

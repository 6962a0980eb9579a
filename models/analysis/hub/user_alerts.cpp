#include "analysis/hub/user_alerts.h"

#include "core/overloaded.h"
#include "diagnosis/what_if.h"
#include "starts/profile_match.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::days userAlertMemory{1};
constexpr std::size_t shortestRun = 3;
constexpr std::chrono::hours killMemory{6};
constexpr double homeNearlyFull = 0.9;
constexpr double diskFull = 0.98;
// SQLite needs room for its journal beside the database.
constexpr double databaseNearlyFull = 0.85;

Strings usersOf(const std::vector<const Start*>& starts) {
    Strings users;
    std::ranges::for_each(starts, [&](const Start* each) { appendUnique(users, each->user); });
    return users;
}

AlertSubject subjectFor(const Strings& users) {
    return {AlertSubject::Kind::User, users.size() == 1 ? users[0] : ""};
}

/// One broken profile fails again and again, while the starts of the others succeed in between.
void addFailedRuns(std::vector<Alert>& alerts, const ClusterView& view) {
    std::map<std::string, std::map<std::string, std::vector<const Start*>>> runs;
    for (const auto& start : view.starts->starts) {
        if (start->kind != UserPod::Server || view.now - start->lastChange() > userAlertMemory) {
            continue;
        }
        for (const std::string& key : {std::string(), profileLabel(*start)}) {
            if (start->hasFailed()) {
                runs[start->ns][key].push_back(start.get());
            } else if (start->hasRun) {
                runs[start->ns].erase(key);
            }
        }
    }
    for (auto& [ns, byProfile] : runs) {
        const std::vector<const Start*> all = byProfile[""];
        for (const auto& [profile, run] : byProfile) {
            const bool isPartOfAll =
                !profile.empty() && all.size() >= shortestRun && !run.empty() && includes(all, run[0]);
            if (run.size() < shortestRun || isPartOfAll) {
                continue;
            }
            const Start& last = *run.back();
            const PostMortem words = postMortem(last, view.now);
            alerts.push_back(
                {fmt::format("starts {} {}", ns, profile), Severity::Critical,
                 fmt::format("The last {} starts failed{}", run.size(), profile.empty() ? "" : ": " + profile),
                 std::string(
                     trimmed(fmt::format("They were those of {}. The last began {} ago. {} {}", listed(usersOf(run)),
                                         formatDuration(view.now - last.began), words.summary, words.fix))),
                 ns, subjectFor(usersOf(run))});
        }
    }
}

void addKills(std::vector<Alert>& alerts, const ClusterView& view) {
    std::map<std::string, std::vector<const Start*>> kills;
    for (const auto& start : view.starts->starts) {
        for (const Stop& stop : start->stops) {
            const bool isOfMemory = stop.sign == Stop::Sign::OomKilled || (stop.sign == Stop::Sign::NodePressure &&
                                                                           contains(stop.message, "resource: memory"));
            if (isOfMemory && start->kind == UserPod::Server && view.now - stop.time < killMemory) {
                kills[start->ns].push_back(start.get());
            }
        }
    }
    for (const auto& [ns, starts] : kills) {
        const Strings users = usersOf(starts);
        Strings profiles;
        std::ranges::for_each(starts, [&](const Start* each) { appendUnique(profiles, profileLabel(*each)); });
        alerts.push_back({"memory " + ns, Severity::Warning,
                          users.size() == 1 ? fmt::format("A server ran out of memory: hub user {}", users[0])
                                            : fmt::format("Servers ran out of memory: {} hub users", users.size()),
                          fmt::format("It has happened {} in the last {}, to {} ({}). Users has the fix for each.",
                                      starts.size() == 1 ? "once" : fmt::format("{} times", starts.size()),
                                      formatDuration(killMemory), listed(users), listed(profiles)),
                          ns, subjectFor(users)});
    }
}

/// Pods that are blocked have an alert already.
void addLateNodes(std::vector<Alert>& alerts, const ClusterView& view) {
    std::map<std::pair<std::string, std::string>, std::vector<const Start*>> late;
    for (const auto& start : view.starts->starts) {
        if (const auto deadline = deadlineOf(*start, *view.starts, view.now); deadline && deadline->isUsuallyLate) {
            late[{start->ns, start->group}].push_back(start.get());
        }
    }
    for (const auto& [place, starts] : late) {
        alerts.push_back(
            {fmt::format("late {} {}", place.first, place.second), Severity::Warning,
             fmt::format("{} will probably time out: {}", counted(std::ssize(starts), "start"),
                         listed(usersOf(starts))),
             fmt::format(
                 "A new node of group {} is needed. {} Raise singleuser.startTimeout, or keep such a node ready.",
                 place.second, describe(deadlineOf(*starts[0], *view.starts, view.now).value())),
             place.first, subjectFor(usersOf(starts))});
    }
}

void addDisks(std::vector<Alert>& alerts, const ClusterView& view) {
    const ClusterSnapshot& snapshot = view.analysis->snapshot();
    for (const VolumeUse& volume : view.use->volumes) {
        if (volume.share < databaseNearlyFull) {
            continue;
        }
        Strings users;
        bool isDatabase = false;
        for (const auto& pod : snapshot.pods) {
            if (pod->ns == volume.ns && includes(pod->requirements.claims, volume.claim)) {
                isDatabase = isDatabase || (isHub(*pod) && contains(volume.claim, "db"));
                if (pod->userPod == UserPod::Server) {
                    appendUnique(users, pod->holder.name);
                }
            }
        }
        if (!isDatabase && volume.share < homeNearlyFull) {
            continue;
        }
        std::string title = users.size() == 1 ? fmt::format("A home volume is nearly full: hub user {}", users[0])
                                              : "A shared volume is nearly full";
        title = isDatabase ? "The hub's database disk is nearly full" : title;
        alerts.push_back(
            {fmt::format("disk {}/{}", volume.ns, volume.claim),
             volume.share >= diskFull ? Severity::Critical : Severity::Warning, title,
             fmt::format("Claim {} has used {:.0f}% of its {}. {} {}", volume.claim, std::floor(volume.share * 100),
                         volume.isOfInodes ? "inodes" : resource::rounded(resource::disk, volume.size),
                         isDatabase ? "The hub stops working once it is full."
                                    : "A server cannot save or start once it is full.",
                         isDatabase ? "Expand the claim." : "Delete files, or expand the claim."),
             volume.ns, subjectFor(users)});
    }
}

} // namespace

std::vector<Alert> findUserAlerts(const ClusterView& view) {
    std::vector<Alert> alerts;
    addFailedRuns(alerts, view);
    addKills(alerts, view);
    addLateNodes(alerts, view);
    if (view.use) {
        addDisks(alerts, view);
    }
    return alerts;
}

Mending mendingOf(const Start& start, const ClusterView& view) {
    if (start.kind != UserPod::Server || !start.diagnosis || start.diagnosis->pod.containers.empty() ||
        start.diagnosis->finding.outlook >= Outlook::Unknown) {
        return Mending::None;
    }
    const Pod pod = podOf(start);
    const Cause cause = start.diagnosis->finding.cause();
    if (const auto hub = view.starts->hubs.find(start.ns);
        hub != view.starts->hubs.end() && !start.profiles.empty() && !hub->second->profiles.empty()) {
        const auto stillMakesIt = [&](const ProfilePod* made) {
            const auto* taints = std::get_if<evidence::Untolerated>(&start.diagnosis->finding.evidence);
            return includes(start.profiles, made->profile) &&
                   (cause != Cause::ImagePull || mainContainer(made->pod)->image == start.image) &&
                   (!taints || !untolerated(taints->taints, made->pod.requirements.tolerations).empty());
        };
        if (std::ranges::none_of(profilesMaking(pod, *hub->second), stillMakesIt)) {
            return Mending::ProfileChanged;
        }
    }
    if (!start.isOver() || !pod.nodeName.empty()) {
        return Mending::None;
    }
    // Of a group at zero, only a new node would show whether its GPUs or its cloud now work.
    const Evidence now = whatIf(view.analysis->model, pod, 1, false).evidence;
    const bool isOfLimits =
        includes(std::array{Cause::GroupAtMax, Cause::PoolLimit, Cause::ClusterLimit, Cause::NodesFull}, cause);
    return holdsAny<evidence::Fits>(now) || (isOfLimits && holdsAny<evidence::CanGrow>(now)) ? Mending::WouldFit
                                                                                             : Mending::None;
}

} // namespace headroom

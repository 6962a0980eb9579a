#include "diagnosis/findings/quota.h"

#include "formats/json.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// A controller's retries slow to one in about 17 minutes.
constexpr std::chrono::minutes longestRetry{30};

/// Reads "limits.cpu=2,pods=1".
Resources amountsIn(std::string_view list) {
    Resources amounts;
    for (const std::string& pair : split(list, ",")) {
        if (const auto amount = Quantity::parse(after(pair, "="))) {
            amounts.set(trimmed(before(pair, "=")), *amount);
        }
    }
    return amounts;
}

Resources allocationOf(const Pod& pod) {
    Pod limited = pod;
    for (Container& container : limited.containers) {
        container.requests = container.limits;
    }
    limited.podRequests = pod.podLimits;
    Resources allocation;
    allocation.set("pods", Quantity::fromUnits(1));
    allocation.set("count/pods", Quantity::fromUnits(1));
    for (const auto& [name, amount] : pod.requirements.requests) {
        allocation.set(name, amount);
        allocation.set("requests." + name, amount);
    }
    for (const auto& [name, amount] : effectiveRequests(limited)) {
        allocation.set("limits." + name, amount);
    }
    return allocation;
}

std::optional<Finding> overQuota(const Quota& quota, const Resources& wanted, const std::string& subject) {
    Strings excesses;
    Resources raised;
    Json hard;
    for (const auto& [name, limit] : quota.hard) {
        if (const Quantity total = quota.used[name] + wanted[name]; wanted[name].isPositive() && total > limit) {
            excesses.push_back(fmt::format("{} more {} with {} of {} used", resource::exact(name, wanted[name]), name,
                                           resource::exact(name, quota.used[name]), resource::exact(name, limit)));
            raised.set(name, total);
            hard[name] = resource::exact(name, total);
        }
    }
    if (excesses.empty()) {
        return std::nullopt;
    }
    const std::string owner = "ResourceQuota " + quota.path();
    return Finding{
        Cause::Quota,
        Outlook::Blocked,
        Weight::None,
        fmt::format("{} because of {}: it needs {}.", subject, owner, listed(excesses)),
        {owner,
         fmt::format("Raise {} to {}, or stop other pods in namespace {}.", owner, raised.describe(": "), quota.ns),
         snippet::command({"kubectl", "-n", quota.ns, "patch", "resourcequota", quota.name, "--type=merge", "-p",
                           printJson({{"spec", {{"hard", hard}}}})})},
        Patch{.snapshotKey = fmt::format("raise {} {}", owner, raised.describe()),
              .snapshot = [path = quota.path(), raised](ClusterSnapshot& snapshot) {
                  editRecord(snapshot.quotas, path, [&](Quota& mended) { mended.hard.raiseTo(raised); });
              }}};
}

Finding mustSpecify(const std::string& quota, const std::string& names, const std::string& subject) {
    return {Cause::Quota,
            Outlook::Blocked,
            Weight::None,
            fmt::format("{} because ResourceQuota {} requires every container to set {}.", subject, quota, names),
            {"the pod template",
             fmt::format("Set {} on every container, or give the namespace a LimitRange with defaults.", names)}};
}

std::optional<Finding> explainRefusal(const ClusterSnapshot& snapshot, const Event& event) {
    const std::string subject = fmt::format("{} {} cannot create the pod", event.subject.kind, event.subject.name);
    const std::string_view message = event.message;
    if (contains(message, "failed quota: ")) {
        return mustSpecify(fmt::format("{}/{}", event.subjectNamespace, before(after(message, "failed quota: "), ":")),
                           excerpt(after(message, "must specify ")), subject);
    }
    Quota quota{{std::string(before(after(message, "exceeded quota: "), ",")), event.subjectNamespace},
                amountsIn(after(message, "limited: ")),
                amountsIn(before(after(message, "used: "), ", limited: "))};
    // The quota as it is now counts, where it can be seen: it may have room again.
    if (const Quota* current = findRecord(snapshot.quotas, quota.name, quota.ns); current && !current->used.empty()) {
        quota = *current;
    }
    return overQuota(quota, amountsIn(before(after(message, "requested: "), ", used: ")), subject);
}

} // namespace

std::optional<Finding> explainQuota(const PodQuery& query) {
    const Pod& pod = query.pod;
    const std::string subject = "The pod would be refused";
    for (const auto& quota : query.snapshot.quotas) {
        if (quota->ns != pod.ns || quota->scoped) {
            continue;
        }
        for (const std::string name : {"cpu", "memory"}) {
            const auto isUnset = [&](bool isLimit) {
                return pod.podLimits.empty() && pod.podRequests.empty() &&
                       std::ranges::any_of(pod.containers, [&](const Container& each) {
                           return !each.limits.has(name) && (isLimit || !each.requests.has(name));
                       });
            };
            for (const std::string& key : {name, "requests." + name, "limits." + name}) {
                if (quota->hard.has(key) && isUnset(key.starts_with("limits."))) {
                    return mustSpecify(quota->path(), key, subject);
                }
            }
        }
        if (auto finding = overQuota(*quota, allocationOf(pod), subject)) {
            return finding;
        }
    }
    return std::nullopt;
}

std::vector<QuotaRefusal> findQuotaRefusals(const ClusterModel& model) {
    const ClusterSnapshot& snapshot = model.snapshot();
    std::map<std::pair<std::string, Owner>, const Event*> lastAttempts;
    for (const auto& event : snapshot.events) {
        if (event->reason == "FailedCreate" || event->reason == "SuccessfulCreate" ||
            event->reason == "SuccessfulDelete") {
            const Event*& last = lastAttempts[{event->subjectNamespace, event->subject}];
            last = !last || std::pair(event->last, event->warning) > std::pair(last->last, last->warning) ? event.get()
                                                                                                          : last;
        }
    }
    std::vector<QuotaRefusal> refusals;
    for (const auto& [controller, event] : lastAttempts) {
        const bool isQuota = contains(event->message, "exceeded quota: ") || contains(event->message, "failed quota: ");
        if (auto finding = isQuota && snapshot.now - event->last < longestRetry ? explainRefusal(snapshot, *event)
                                                                                : std::nullopt) {
            refusals.push_back({event, std::move(*finding)});
        }
    }
    return refusals;
}

} // namespace headroom

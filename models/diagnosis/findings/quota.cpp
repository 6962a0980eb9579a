#include "diagnosis/findings/quota.h"

#include <fmt/format.h>

namespace headroom {
namespace {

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

std::optional<Finding> overQuota(const Quota& quota, const Resources& each, std::int64_t replicas,
                                 const std::optional<Owner>& controller) {
    evidence::OverQuota over{controller};
    fix::SetQuota raise{ObjectRef::to(Kind::Quota, quota)};
    for (const auto& [name, limit] : quota.hard) {
        if (const Quantity wanted = each[name] * replicas; wanted.isPositive() && quota.used[name] + wanted > limit) {
            over.excesses.push_back({name, wanted, quota.used[name], limit});
            raise.hard.set(name, quota.used[name] + wanted);
        }
    }
    return over.excesses.empty() ? std::nullopt : std::optional(Finding{over, Outlook::Blocked, Weight::None, raise});
}

Finding mustSpecify(const std::string& quota, const std::string& keys, const std::optional<Owner>& controller) {
    return {evidence::QuotaNeedsRequests{controller, quota, keys}, Outlook::Blocked, Weight::None};
}

} // namespace

Resources quotaUsageOf(const Pod& pod) {
    Pod limited = pod;
    for (Container& container : limited.containers) {
        container.requests = container.limits;
    }
    limited.podRequests = pod.podLimits;
    Resources usage;
    usage.set("pods", Quantity::fromUnits(1));
    usage.set("count/pods", Quantity::fromUnits(1));
    for (const char* name : {"persistentvolumeclaims", "count/persistentvolumeclaims"}) {
        usage.set(name, Quantity::fromUnits(std::ssize(pod.claimTemplates)));
    }
    for (const auto& [name, amount] : pod.requirements.requests) {
        usage.set(name, amount);
        usage.set("requests." + name, amount);
    }
    for (const auto& [name, amount] : effectiveRequests(limited)) {
        usage.set("limits." + name, amount);
    }
    return usage;
}

std::optional<Finding> quotaAgainst(const ClusterSnapshot& snapshot, const std::string& ns, const Resources& usage) {
    for (const auto& quota : snapshot.quotas) {
        if (auto finding =
                quota->ns == ns && !quota->scoped ? overQuota(*quota, usage, 1, std::nullopt) : std::nullopt) {
            return finding;
        }
    }
    return std::nullopt;
}

std::optional<Finding> diagnoseQuota(const PodQuery& query) {
    const Pod& pod = query.pod;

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
                    return mustSpecify(quota->path(), key, std::nullopt);
                }
            }
        }
        if (auto finding = overQuota(*quota, quotaUsageOf(pod), query.context.replicas, std::nullopt)) {
            return finding;
        }
    }
    return std::nullopt;
}

std::int64_t replicasAdmitted(const ClusterSnapshot& snapshot, const Pod& pod, std::int64_t replicas) {
    const Resources each = quotaUsageOf(pod);
    for (const auto& quota : snapshot.quotas) {
        for (const auto& [name, limit] : quota->ns == pod.ns && !quota->scoped ? quota->hard : Resources()) {
            replicas = each[name].isPositive()
                           ? std::min(replicas, (limit - quota->used[name]).timesHolding(each[name]))
                           : replicas;
        }
    }
    return replicas;
}

std::optional<Finding> diagnoseQuotaRefusal(const ClusterSnapshot& snapshot, const std::string& ns,
                                            const Owner& controller, std::string_view message) {
    if (contains(message, "failed quota: ")) {
        // As in "limits.cpu for: main; requests.cpu for: main".
        Strings keys = split(after(message, "must specify "), "; ");
        std::ranges::for_each(keys, [](std::string& key) { key = excerpt(before(key, " for: ")); });
        return mustSpecify(fmt::format("{}/{}", ns, before(after(message, "failed quota: "), ":")), listed(keys, 5),
                           controller);
    }
    Quota quota{{std::string(before(after(message, "exceeded quota: "), ",")), ns},
                amountsIn(after(message, "limited: ")),
                amountsIn(before(after(message, "used: "), ", limited: "))};
    // The quota as it is now counts, where it can be seen: it may have room again.
    if (const Quota* current = findRecord(snapshot.quotas, quota.name, quota.ns); current && !current->used.empty()) {
        quota = *current;
    }
    return overQuota(quota, amountsIn(before(after(message, "requested: "), ", used: ")), 1, controller);
}

} // namespace headroom

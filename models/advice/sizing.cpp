#include "advice/sizing.h"

#include "diagnosis/what_if.h"
#include "preflight/aiming.h"

namespace headroom {
namespace {

using UsedServers = std::vector<const ServerUse*>;

bool isMadeFrom(const ServerUse& server, const ProfilePod& made) {
    const bool asksTheSame = server.requests == made.pod.requirements.requests;
    if (server.profiles.empty()) {
        return asksTheSame;
    }
    return includes(server.profiles, made.profile) &&
           (server.choices == made.choices || (asksTheSame && (server.choices.empty() || made.choices.empty())));
}

/// The lowest of the sorted values that this share of them does not pass.
std::size_t rankOf(double share, std::size_t count) {
    return static_cast<std::size_t>(std::ceil(share * static_cast<double>(count) - 1e-9)) - 1;
}

/// The nodes that these servers fill at so many to a node, over the observed time.
double nodeHoursOf(const UsedServers& servers, std::int64_t perNode, const PastUse& use) {
    std::map<Time, std::int64_t> changes;
    for (const ServerUse* server : servers) {
        ++changes[server->life.start];
        --changes[server->life.end];
    }
    double hours = 0;
    std::int64_t running = 0;
    Time since;
    for (const auto& [time, change] : changes) {
        const std::int64_t nodes = (running + perNode - 1) / perNode;
        hours += nodes == 0
                     ? 0
                     : static_cast<double>(nodes) * hoursIn(use.coverage.observedIn(use.range.within({since, time})));
        running += change;
        since = time;
    }
    return hours;
}

class Sizer {
public:
    Sizer(const ProfilePod& made, const PastUse& use, const ClusterModel& model)
        : m_pod(admit(made.pod, model.snapshot())),
          m_use(use),
          m_model(model),
          m_sizing{made.profile, made.choices, made.pod.requirements.requests} {
        const Container* main = mainContainer(m_pod);
        m_main = main ? *main : Container();
        m_sizing.limits = m_main.limits;
        m_main.requests.fillFrom(m_main.limits);
        m_sizing.observed = use.coverage.observedIn(use.range);
        for (const ServerUse& server : use.servers) {
            if (server.ns == m_pod.ns && isMadeFrom(server, made) &&
                (server.wasKilled || server.measured >= leastMeasured)) {
                m_servers.push_back(&server);
            }
        }
        std::ranges::sort(m_servers, {},
                          [](const ServerUse* each) { return std::pair(each->peakMemory, each->wasKilled); });
        std::set<std::string_view> users;
        for (const ServerUse* server : m_servers) {
            users.insert(server->user);
            m_sizing.servers.push_back(
                {server->peakMemory, server->coresAt(coveredShare), server->wasKilled,
                 server->gpuMeasured > Seconds(0) ? std::optional(server->gpuLoad) : std::nullopt,
                 server->peakGpuMemory, server->id});
        }
        m_sizing.users = std::ssize(users);
    }

    Sizing conclude() && {
        if (std::ssize(m_servers) >= leastServers && m_sizing.users >= leastUsers) {
            m_sizing.verdict = judge();
        }
        return std::move(m_sizing);
    }

private:
    /// A limit that equals the guarantee is meant to, and an edit moves it along.
    bool limitFollows(std::string_view name) const {
        return m_main.limits.has(name) && m_main.limits[name] == m_main.requests[name];
    }

    /// Of the group that the profile is meant for.
    std::optional<GroupVerdict> verdictOn(const Resources& requests) {
        Pod pod = m_pod;
        pod.requirements.requests = requests;
        const Diagnosis diagnosis = whatIf(m_model, pod, 1, false);
        m_sizing.group = m_sizing.group.empty() ? diagnosis.meantFor : m_sizing.group;
        const auto found = std::ranges::find(diagnosis.groups, m_sizing.group, &GroupVerdict::name);
        return found == diagnosis.groups.end() ? std::nullopt : std::optional(*found);
    }

    /// What the main container needs, with the margin, and what the pod's others ask for.
    Resources needs(const Sizing::Server& decisive) const {
        Resources needed = m_pod.requirements.requests;
        const auto set = [&](std::string_view name, double amount) {
            needed.set(name, needed[name] - m_main.requests[name] +
                                 Quantity::fromMilli(std::llround(amount * (1 + sizeMargin) * 1000)));
        };
        set(resource::memory, static_cast<double>(decisive.peakMemory));
        std::vector<double> cores;
        for (const Sizing::Server& server : m_sizing.servers) {
            server.cores ? cores.push_back(*server.cores) : void();
        }
        std::ranges::sort(cores);
        if (!cores.empty()) {
            // Servers lend each other the CPU that they do not use, unless a limit keeps them from it.
            set(resource::cpu, cores[rankOf(limitFollows(resource::cpu) ? coveredShare : 0.5, cores.size())]);
        }
        return needed;
    }

    Resources filling(const GroupVerdict& verdict, std::int64_t count) const {
        Resources requests = m_sizing.requests;
        requests.set(resource::memory, shareOf(verdict, resource::memory, count));
        const Quantity cores = shareOf(verdict, resource::cpu, count);
        if (requests.has(resource::cpu)) {
            const bool isCapped = m_main.limits.has(resource::cpu) && !limitFollows(resource::cpu);
            requests.set(resource::cpu, isCapped ? std::min(cores, m_main.limits[resource::cpu]) : cores);
        }
        return requests;
    }

    Sizing::Verdict judge() {
        const auto present = verdictOn(m_pod.requirements.requests);
        if (!present || present->perNode.value_or(0) == 0 || present->room.empty() ||
            m_model.group(present->name)->pool) {
            return Sizing::Verdict::NoNode;
        }
        m_sizing.perNode = present->perNode.value_or(0);
        SuggestedSize size{.coversAll = limitFollows(resource::memory)};
        const std::size_t rank = rankOf(size.coversAll ? 1 : coveredShare, m_servers.size());
        // A killed server wanted an unknown amount more, so it may belong above all the others.
        const auto killedBelow = std::count_if(m_servers.begin(), m_servers.begin() + static_cast<std::ptrdiff_t>(rank),
                                               [](const ServerUse* each) { return each->wasKilled; });
        const Sizing::Server& decisive =
            m_sizing.servers[std::min(rank + static_cast<std::size_t>(killedBelow), m_servers.size() - 1)];
        size.isLowerBound = std::cmp_greater_equal(rank + static_cast<std::size_t>(m_sizing.kills()), m_servers.size());

        const Resources needed = needs(decisive);
        const auto tight = verdictOn(needed);
        std::int64_t count = tight ? tight->perNode.value_or(0) : 0;
        while (count > 0 && shareOf(*present, resource::memory, count) < needed[resource::memory]) {
            --count;
        }
        if (count == 0) {
            return Sizing::Verdict::TooLarge;
        }
        if (count == m_sizing.perNode && m_pod.requirements.requests[resource::memory] >= needed[resource::memory]) {
            return Sizing::Verdict::Right;
        }
        size.requests = filling(*present, count);
        size.perNode = verdictOn(size.requests).value_or(GroupVerdict()).perNode.value_or(0);
        if (size.perNode == 0) {
            return Sizing::Verdict::NoNode;
        }
        weigh(size, *present);
        m_sizing.suggestion = std::move(size);
        return Sizing::Verdict::Resize;
    }

    void weigh(SuggestedSize& size, const GroupVerdict& present) const {
        const Quantity own = size.requests[resource::memory] - m_pod.requirements.requests[resource::memory] +
                             m_main.requests[resource::memory];
        size.squeezed =
            std::ranges::count_if(m_servers, [&](const ServerUse* each) { return each->peakMemory > own.units(); });
        size.nodeHoursSaved =
            nodeHoursOf(m_servers, m_sizing.perNode, m_use) - nodeHoursOf(m_servers, size.perNode, m_use);
        if (present.price) {
            size.usdSaved = size.nodeHoursSaved * present.price->usdPerHour;
            size.isOverstated = present.price->isUpperBound;
        }
        if (size.usdSaved && m_sizing.observed >= std::chrono::days(1)) {
            size.usdSavedAMonth = *size.usdSaved * hoursPerMonth / hoursIn(m_sizing.observed);
        }
    }

    Pod m_pod;
    Container m_main;
    const PastUse& m_use;
    const ClusterModel& m_model;
    UsedServers m_servers;
    Sizing m_sizing;
};

} // namespace

Sizing sizeFromUse(const ProfilePod& made, const PastUse& use, const ClusterModel& model) {
    return Sizer(made, use, model).conclude();
}

std::optional<Sizing> sizeFromUse(const Preflight& preflight, const ResolvedCheck& check, const PastUse& use) {
    if (!check.pod || check.resolved.mainRole() != Role::Notebook) {
        return std::nullopt;
    }
    ProfilePod made{check.resolved.profile().name, check.resolved.title(), *check.pod};
    // Where no hub is in sight, its namespace is only assumed.
    if (!use.servers.empty() && made.pod.ns == "default" &&
        std::ranges::count(use.servers, use.servers[0].ns, &ServerUse::ns) == std::ssize(use.servers)) {
        made.pod.ns = use.servers[0].ns;
    }
    return sizeFromUse(made, use, preflight.basis.model);
}

Result<ConfigChange> applySize(const ResolvedCheck& check, const SuggestedSize& size) {
    PodRequirements sized = check.pod.value().requirements;
    sized.requests = size.requests;
    return resize(check.resolved, *check.pod, sized);
}

} // namespace headroom

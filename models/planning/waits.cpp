#include "planning/waits.h"

#include <queue>
#include <set>

namespace headroom {
namespace {

// The hub tells a user whom it turns away to try again in 30 to 60 seconds.
constexpr Seconds retryPause{45};

template <class T>
using EarliestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

std::vector<std::pair<Seconds, std::int64_t>> runningTotal(const std::map<Seconds, std::int64_t>& changes) {
    std::vector<std::pair<Seconds, std::int64_t>> totals;
    totals.reserve(changes.size());
    std::int64_t total = 0;
    for (const auto& [time, change] : changes) {
        totals.emplace_back(time, total += change);
    }
    return totals;
}

/// The starts that were given up while a new node of the group was on its way, the latest first.
std::vector<const Start*> givenUpFor(const RecentStarts& recent, const std::string& group) {
    std::vector<const Start*> starts;
    for (const auto& start : recent.cold) {
        if (start->group == group && start->isOver() && start->node.empty() && start->diagnosis &&
            start->diagnosis->finding.outlook == Outlook::Waiting) {
            starts.push_back(start.get());
        }
    }
    std::ranges::sort(starts, std::greater(), &Start::began);
    return starts;
}

/// A boot that outlasts the hub's timeout began with an earlier start than the first one that got the node. `arrivals`
/// are the times at which the group's new nodes took their first pods.
Seconds bootOf(const Start& first, const std::vector<const Start*>& givenUp, const std::set<Time>& arrivals) {
    constexpr std::chrono::minutes longestRetryPause{5};
    // Nodes that are asked for together come at about the same time.
    constexpr std::chrono::minutes oneBatch{2};
    const Time placed = first.reached.placed.value();
    Time asked = first.began;
    for (const Start* other : givenUp) {
        const Time end = other->ended.value_or(other->seen);
        const auto next = arrivals.lower_bound(end);
        if (end <= placed && asked - end <= longestRetryPause && placed - *next <= oneBatch) {
            asked = std::min(asked, other->began);
        }
    }
    return placed - asked;
}

} // namespace

GroupTimes GroupTimes::recorded(const RecentStarts& recent, const std::string& group, const std::string& image) {
    // Only the first pod of a node waited for all of its boot, and all of the pull.
    std::map<std::string, const Start*> firsts;
    for (const auto& start : recent.cold) {
        if (start->group == group && start->reached.placed && !start->node.empty() &&
            start->beginning != Start::Beginning::Unknown) {
            const Start*& first = firsts[start->node];
            first = first && first->began <= start->began ? first : start.get();
        }
    }
    std::set<Time> arrivals;
    std::ranges::for_each(firsts, [&](const auto& each) { arrivals.insert(each.second->reached.placed.value()); });
    const std::vector<const Start*> givenUp = givenUpFor(recent, group);
    std::vector<Seconds> boots;
    std::array<std::vector<Seconds>, 2> pulls;
    for (const Start* start : firsts | std::views::values) {
        boots.push_back(bootOf(*start, givenUp, arrivals));
        if (start->reached.ready && start->kind == UserPod::Server) {
            pulls.at(start->image == image ? 0 : 1).push_back(*start->reached.ready - *start->reached.placed);
        }
    }
    std::vector<Seconds> warm;
    for (const auto& start : recent.starts) {
        if (start->group == group && start->isCold == false && start->kind == UserPod::Server && start->reached.ready &&
            start->reached.placed) {
            warm.push_back(*start->reached.ready - *start->reached.placed);
        }
    }
    return {StartTimes::of(boots).median, StartTimes::of(pulls[0].empty() ? pulls[1] : pulls[0]).median,
            StartTimes::of(warm).median, std::ssize(boots)};
}

std::optional<Waits> playArrivals(const std::vector<Arrival>& arrivals, const std::vector<ProfileSeats>& profiles,
                                  int spawnLimit) {
    EarliestFirst<std::pair<Seconds, std::size_t>> attempts;
    for (std::size_t user = 0; user < arrivals.size(); ++user) {
        attempts.emplace(arrivals[user].time, user);
    }
    Waits waits;
    EarliestFirst<Seconds> spawning;
    std::vector<std::size_t> taken(profiles.size());
    std::map<std::size_t, Seconds> nodeReady;
    std::map<Seconds, std::int64_t> changes{{Seconds(0), 0}};
    std::vector<Seconds> lengths;
    while (!attempts.empty()) {
        const auto [time, user] = attempts.top();
        attempts.pop();
        const Arrival& arrival = arrivals[user];
        while (!spawning.empty() && spawning.top() <= time) {
            spawning.pop();
        }
        if (spawnLimit > 0 && std::ssize(spawning) >= spawnLimit) {
            waits.turnedAway += time == arrival.time ? 1 : 0;
            attempts.emplace(time + retryPause * ((spawning.top() - time + retryPause - Seconds(1)) / retryPause),
                             user);
            continue;
        }
        const ProfileSeats& profile = profiles[arrival.profile];
        if (taken[arrival.profile] == profile.seats.size()) {
            spawning.push(time + profile.timeout);
            continue;
        }
        const auto& [newNode, times] = profile.seats[taken[arrival.profile]++];
        Seconds ready = time + times.warm.value_or(Seconds(0));
        if (newNode && !times.boot) {
            return std::nullopt;
        }
        if (newNode) {
            ready = std::max(
                ready,
                nodeReady.try_emplace(*newNode, time + *times.boot + times.pull.value_or(Seconds(0))).first->second);
        }
        spawning.push(std::min(ready, time + profile.timeout));
        waits.timeouts += ready - time > profile.timeout ? 1 : 0;
        waits.longestStart = std::max(waits.longestStart, ready - time);
        lengths.push_back(ready - arrival.time);
        ++changes[arrival.time];
        --changes[ready];
    }
    const StartTimes all = StartTimes::of(std::move(lengths));
    waits.median = all.median.value_or(Seconds(0));
    waits.longest = all.slowest.value_or(Seconds(0));
    waits.waiting = runningTotal(changes);
    return waits;
}

} // namespace headroom

#include "starts/statistics.h"

#include <fmt/format.h>

namespace headroom {
namespace {

template <class Key>
std::vector<std::pair<Key, StartList>> commonestFirst(const std::map<Key, StartList>& byKey) {
    std::vector<std::pair<Key, StartList>> all(byKey.begin(), byKey.end());
    std::ranges::stable_sort(all, std::greater(), [](const auto& each) { return each.second.size(); });
    return all;
}

StartTimes timesOf(const StartList& starts, bool isCold) {
    std::vector<Seconds> lengths;
    for (const auto& start : starts) {
        if (const auto length = start->length(start->seen);
            length && start->outcome() == StartOutcome::Started && start->isCold == isCold) {
            lengths.push_back(*length);
        }
    }
    return StartTimes::of(std::move(lengths));
}

} // namespace

StartTimes StartTimes::of(std::vector<Seconds> lengths) {
    if (lengths.empty()) {
        return {};
    }
    std::ranges::sort(lengths);
    return {std::ssize(lengths), (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2, lengths.back()};
}

std::string profileLabel(const Start& start) {
    if (start.kind == UserPod::Worker) {
        return start.profiles.empty() ? "Dask worker" : "Dask worker: " + start.profiles[0];
    }
    if (!start.profiles.empty()) {
        return join(start.profiles, " or ");
    }
    Strings asks;
    for (const auto& [name, amount] : start.requests) {
        if (name == resource::memory || resource::isAccelerator(name)) {
            asks.push_back(name == resource::memory ? resource::rounded(name, amount) : counted(amount.units(), "GPU"));
        }
    }
    return asks.empty() ? "Server" : "Server with " + listed(asks);
}

StartStatistics summariseStarts(const StartList& starts, Time since) {
    StartStatistics statistics;
    std::map<std::string, StartList> byProfile;
    std::map<Cause, StartList> failures;
    std::map<StopReason, StartList> harms;
    for (const auto& start : starts) {
        for (const Stop& stop : start->stops) {
            if (stop.isHarm() && stop.time >= since) {
                harms[stop.reason()].push_back(start);
            }
        }
        if (start->began < since || start->beginning == Start::Beginning::Unknown) {
            continue;
        }
        ++statistics.starts;
        byProfile[profileLabel(*start)].push_back(start);
        if (start->hasFailed()) {
            ++statistics.failed;
            failures[start->cause().value_or(Cause::Unknown)].push_back(start);
        }
    }
    for (auto& [label, own] : commonestFirst(byProfile)) {
        statistics.profiles.push_back(
            {label, own, timesOf(own, true), timesOf(own, false), std::ranges::count_if(own, &Start::hasFailed)});
    }
    std::ranges::stable_sort(statistics.profiles, {}, [](const ProfileStarts& each) { return each.starts[0]->kind; });
    statistics.failures = commonestFirst(failures);
    statistics.harms = commonestFirst(harms);
    return statistics;
}

std::optional<Deadline> deadlineOf(const Start& start, const RecentStarts& recent, Time now) {
    constexpr std::size_t mostSamples = 20;
    const auto limit = start.limit();
    if (!limit || start.outcome() != StartOutcome::Starting) {
        return std::nullopt;
    }
    Deadline deadline{start.began + *limit - now, !start.timeout};
    deadline.isBlocked = start.diagnosis && start.diagnosis->finding.outlook < Outlook::Unknown;
    if (start.isCold != true || start.group.empty() || deadline.isBlocked) {
        return deadline;
    }
    std::vector<Seconds> lengths;
    std::size_t late = 0;
    for (const auto& other : recent.cold) {
        // One that timed out on its way took at least so long.
        const bool timedOut = other->outcome() == StartOutcome::TimedOut && other->diagnosis &&
                              other->diagnosis->finding.outlook == Outlook::Waiting;
        const auto length = other->length(now);
        if (other->group == start.group && other->kind == start.kind && length && (timedOut || other->hasRun) &&
            lengths.size() < mostSamples) {
            lengths.push_back(*length);
            late += *length > *limit || (timedOut && other->limit() >= limit) ? 1 : 0;
        }
    }
    deadline.isUsuallyLate = late > 0 && 2 * late >= lengths.size();
    deadline.usual = StartTimes::of(std::move(lengths));
    return deadline;
}

std::string choiceLabel(const Start& start) {
    return profileLabel(start) + (start.choices.empty() ? "" : ": " + start.choices);
}

} // namespace headroom

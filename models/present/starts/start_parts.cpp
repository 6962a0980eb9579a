#include "present/starts/start_parts.h"

#include "core/overloaded.h"
#include "present/document/parts.h"
#include "present/wording.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostMoments = 40;
constexpr std::size_t mostProfileCharts = 12;
constexpr std::size_t mostAccounts = 50;

std::string whatOf(const Start& start) {
    Strings parts{start.kind == UserPod::Worker ? "Worker of Dask cluster " + start.name : profileLabel(start),
                  start.choices, start.kind == UserPod::Server && !start.name.empty() ? "server " + start.name : "",
                  start.group.empty() ? "" : "group " + start.group, start.ns};
    std::erase(parts, "");
    return join(parts, " · ");
}

std::optional<doc::PhaseBar> barOf(const Start& start, Time now, Seconds scale) {
    const auto length = start.length(now);
    if (!length) {
        return std::nullopt;
    }
    doc::PhaseBar bar{{}, length->count(), scale.count()};
    for (const PhaseSpan& span : start.phases(now)) {
        if (span.length() > Seconds(0)) {
            bar.segments.push_back({span.phase, (span.from - start.began).count(), (span.to - start.began).count()});
        }
    }
    if (const auto limit = start.limit(); limit && !start.hasRun && *limit <= scale) {
        bar.limit = limit->count();
    }
    return bar;
}

doc::Moment momentOf(const Start& start, const StartListing& listing, Seconds scale) {
    const PostMortem words = listing.wordsOn(start);
    const auto deadline = deadlineOf(start, *listing.recent, listing.now);
    const auto length = start.length(listing.now);
    doc::Moment moment{deadline && deadline->willPass() ? Severity::Warning : severityOf(start.outcome()),
                       std::string(titleOf(start.outcome())),
                       whatOf(start),
                       "",
                       barOf(start, listing.now, scale),
                       words.summary,
                       words.fix};
    if (start.hasFailed()) {
        moment.title += fmt::format(": {}", failureTitle(start.cause().value_or(Cause::Unknown)));
    } else if (start.hasRun && length) {
        // The bar tells the rest.
        moment.title += fmt::format(" in {}{}", exactDuration(*length), start.isCold == true ? ", on a new node" : "");
        moment.text.clear();
    }
    return moment;
}

std::string timesText(const StartTimes& times) {
    return times.median && times.slowest
               ? fmt::format("median {}, slowest {}", exactDuration(*times.median), exactDuration(*times.slowest))
               : "";
}

Strings namesIn(const StartList& starts) {
    Strings names;
    for (const auto& start : starts | std::views::reverse) {
        appendUnique(names, start->user.empty() ? start->name : start->user);
    }
    return names;
}

doc::StartChart chartOf(const ProfileStarts& profile, const StartListing& listing, Time from) {
    using Dot = doc::StartChart::Dot;
    doc::StartChart chart{profile.label, counted(std::ssize(profile.starts), "start"), from, listing.now};
    for (const auto& start : profile.starts) {
        const auto length = start->length(listing.now);
        if (length && (start->hasFailed() || (start->hasRun && start->isCold))) {
            const Dot::Kind warmth = start->isCold == true ? Dot::Kind::Cold : Dot::Kind::Warm;
            chart.dots.push_back({start->hasFailed() ? Dot::Kind::Failed : warmth, start->began, *length});
        }
    }
    chart.figures = {{"Warm", timesText(profile.warm)},
                     {"Cold", timesText(profile.cold)},
                     {"Failed", profile.failed > 0 ? std::to_string(profile.failed) : ""}};
    return chart;
}

std::string headlineOf(const StartStatistics& statistics) {
    if (statistics.failed == 0) {
        return fmt::format("{}, and none failed.", capitalised(counted(statistics.starts, "start")));
    }
    return fmt::format("{} of {} failed, which is {}.", statistics.failed, counted(statistics.starts, "start"),
                       shareText(static_cast<double>(statistics.failed) / static_cast<double>(statistics.starts)));
}

} // namespace

Severity severityOf(StartOutcome outcome) {
    constexpr std::array severities{Severity::Good, Severity::Progress, Severity::Critical, Severity::Critical,
                                    Severity::Unknown};
    return severities.at(static_cast<std::size_t>(outcome));
}

Severity severityOf(const Stop& stop) {
    if (stop.isHarm()) {
        return Severity::Warning;
    }
    return stop.reason() == StopReason::Unknown ? Severity::Unknown : Severity::Neutral;
}

Document timelineParts(const StartListing& listing, const TimeText& timeText) {
    struct Happening {
        Time time;
        const Start* start = nullptr;
        const Stop* stop = nullptr;
    };
    std::vector<Happening> all;
    std::map<std::string, std::vector<Seconds>> quietWorkers;
    for (const auto& start : listing.starts) {
        const bool isServer = start->kind == UserPod::Server;
        if (!isServer && !start->hasFailed()) {
            if (const auto length = start->length(listing.now); length && start->hasRun) {
                quietWorkers[start->name].push_back(*length);
            }
        } else if (start->beginning != Start::Beginning::Unknown) {
            all.push_back({start->began, start.get()});
        }
        for (const Stop& stop : start->stops) {
            if (start->hasRun && (isServer || stop.isHarm())) {
                all.push_back({stop.time, start.get(), &stop});
            }
        }
    }
    std::ranges::stable_sort(all, {}, &Happening::time);
    std::ranges::reverse(all);
    const std::size_t earlier = all.size() - std::min(all.size(), mostMoments);
    all.resize(all.size() - earlier);
    Seconds scale{30};
    for (const Happening& each : all) {
        const Seconds limit =
            each.start->isOver() || each.start->hasRun ? Seconds(0) : each.start->limit().value_or(Seconds(0));
        scale = each.stop ? scale : std::max({scale, limit, each.start->length(listing.now).value_or(limit)});
    }

    Document parts;
    for (const auto& [time, start, stop] : all) {
        doc::Moment moment;
        if (stop) {
            const PostMortem words = postMortem(*stop, *start);
            moment = {severityOf(*stop),
                      std::string(titleOf(stop->reason())),
                      stop->isHarm() ? whatOf(*start) : "",
                      "",
                      {},
                      words.summary,
                      words.fix};
        } else {
            moment = momentOf(*start, listing, scale);
        }
        moment.time = timeText(time);
        parts.emplace_back(std::move(moment));
    }
    if (earlier > 0) {
        parts.emplace_back(doc::Paragraph{fmt::format("`headroomctl starts` also lists the {} before these.", earlier),
                                          TextStyle::Small});
    }
    std::vector<doc::Item> workers;
    workers.reserve(quietWorkers.size());
    for (const auto& [cluster, lengths] : quietWorkers) {
        workers.push_back({Severity::Good,
                           fmt::format("{} started {}", cluster, counted(std::ssize(lengths), "worker")),
                           capitalised(timesText(StartTimes::of(lengths)))});
    }
    addItems(parts, "Dask workers", std::move(workers), 10);
    return parts;
}

Document statisticsParts(const StartListing& listing) {
    const StartStatistics statistics = summariseStarts(listing.starts, listing.since);
    if (statistics.starts == 0 && statistics.harms.empty()) {
        return {doc::Paragraph{"No server or Dask worker is known to have started in this time.", TextStyle::Muted}};
    }
    Document parts{doc::Paragraph{headlineOf(statistics), TextStyle::Lead}};
    auto troubles = doc::Table::withColumns({"What went wrong", "Times", "To whom"});
    troubles.columns[1].isFigure = true;
    for (const auto& [cause, starts] : statistics.failures) {
        troubles.addRow({fmt::format("Start failed: {}", failureTitle(cause)), std::to_string(starts.size()),
                         listed(namesIn(starts))},
                        Severity::Critical);
    }
    for (const auto& [reason, starts] : statistics.harms) {
        troubles.addRow({std::string(titleOf(reason)), std::to_string(starts.size()), listed(namesIn(starts))},
                        Severity::Warning);
    }
    if (!troubles.rows.empty()) {
        parts.emplace_back(std::move(troubles));
    }
    parts.emplace_back(doc::Section{"Start times by profile. A cold start waited for a new node."});
    // A week's axis would hide the only hour that is known.
    const Time from =
        std::min(std::max(listing.since, listing.starts[0]->began), listing.now - std::chrono::minutes(10));
    for (const ProfileStarts& profile : statistics.profiles | std::views::take(mostProfileCharts)) {
        parts.emplace_back(chartOf(profile, listing, from));
    }
    return parts;
}

Document startReportParts(const StartListing& listing, const TimeText& timeText) {
    Document parts = statisticsParts(listing);
    std::erase_if(parts, [](const doc::Part& each) { return holdsAny<doc::StartChart, doc::Section>(each); });
    auto times = doc::Table::withColumns(
        {"Profile", "Starts", "Failed", "Warm median", "Warm slowest", "Cold median", "Cold slowest"}, 1);
    for (const ProfileStarts& each : summariseStarts(listing.starts, listing.since).profiles) {
        const auto cell = [](std::optional<Seconds> length, std::string_view header) {
            return durationCell(length, exactDuration(length.value_or(Seconds(0))), header);
        };
        times.addCells({{each.label},
                        countCell(std::ssize(each.starts)),
                        countCell(each.failed),
                        cell(each.warm.median, "Warm median (seconds)"),
                        cell(each.warm.slowest, "Warm slowest (seconds)"),
                        cell(each.cold.median, "Cold median (seconds)"),
                        cell(each.cold.slowest, "Cold slowest (seconds)")});
    }
    auto accounts = doc::Table::withColumns({"Who", "Time", "What happened"});
    const auto add = [&](const Start& start, Time time, const PostMortem& words, Severity severity) {
        accounts.addRow({start.user.empty() ? start.pod : start.user, timeText(time),
                         std::string(trimmed(words.summary + " " + words.fix))},
                        severity);
    };
    const std::vector<const Start*> begun = listing.begun();
    for (const Start* start : begun | std::views::reverse) {
        if (start->hasFailed() && start->began >= listing.since && accounts.rows.size() < mostAccounts) {
            add(*start, start->began, postMortem(*start, listing.now), Severity::Critical);
        }
    }
    const auto stops = listing.stops();
    for (const auto& [stop, start] : stops | std::views::reverse) {
        if (stop->isHarm() && start->hasRun && accounts.rows.size() < 2 * mostAccounts) {
            add(*start, stop->time, postMortem(*stop, *start), Severity::Warning);
        }
    }
    for (const auto& [caption, rows] : {std::pair("A cold start waited for a new node.", &times),
                                        {"The latest failed starts and unwanted stops:", &accounts}}) {
        if (!rows->rows.empty()) {
            parts.insert(parts.end(), {doc::Paragraph{caption, TextStyle::Muted}, std::move(*rows)});
        }
    }
    return parts;
}

} // namespace headroom

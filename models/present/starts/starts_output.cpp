#include "present/starts/starts_output.h"

#include "present/json_parts.h"
#include "present/terminal_text.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Json secondsOrNull(std::optional<Seconds> length) {
    return length ? Json(length->count()) : Json();
}

Json whoseJson(const Start& start) {
    return {{"namespace", start.ns},
            {"pod", start.pod},
            {"id", start.id},
            {"user", textOrNull(start.user)},
            {"kind", start.kind == UserPod::Server ? "server" : "worker"}};
}

Json startJson(const Start& start, const StartListing& listing) {
    Json phases = Json::object();
    std::ranges::for_each(startPhases.names, [&](std::string_view name) { phases[name] = nullptr; });
    Json stuckIn;
    for (const PhaseSpan& span : start.phases(listing.now)) {
        phases[startPhases.of(span.phase)] = span.length().count();
        stuckIn = span.isFinished ? Json() : Json(startPhases.of(span.phase));
    }
    const PostMortem words = listing.wordsOn(start);
    const auto deadline = deadlineOf(start, *listing.recent, listing.now);
    const auto cause = start.cause();
    Json json = whoseJson(start);
    json.update({{"profile", start.profiles.size() == 1 ? Json(start.profiles[0]) : Json()},
                 {"profiles", start.profiles},
                 {start.kind == UserPod::Server ? "server" : "cluster", textOrNull(start.name)},
                 {"group", textOrNull(start.group)},
                 {"began", formatTime(start.began)},
                 {"seconds", secondsOrNull(start.length(listing.now))},
                 {"cold", orNull(start.isCold)},
                 {"phases", phases},
                 {"stuckIn", stuckIn},
                 {"outcome", startOutcomes.of(start.outcome())},
                 {"cause", cause ? Json(causeCode(*cause)) : Json()},
                 {"secondsLeft", deadline ? Json(deadline->left.count()) : Json()},
                 {"willTimeOut", deadline ? Json(deadline->willPass()) : Json()},
                 {"summary", words.summary},
                 {"fix", textOrNull(words.fix)}});
    return json;
}

Json stopJson(const Stop& stop, const Start& start) {
    const PostMortem words = postMortem(stop, start);
    Json json = whoseJson(start);
    json.update({{"time", formatTime(stop.time)},
                 {"reason", stopReasons.of(stop.reason())},
                 {"summary", words.summary},
                 {"fix", textOrNull(words.fix)}});
    return json;
}

std::string accountOf(const Start& start, Time time, const std::string& summary, const std::string& fix) {
    return fmt::format("\n{}/{} at {}\n", start.ns, start.pod, formatTime(time)) + paragraph(summary) +
           (fix.empty() ? "" : paragraph("Fix: " + fix));
}

} // namespace

std::vector<const Start*> StartListing::begun() const {
    std::vector<const Start*> all;
    for (const auto& start : starts) {
        // One that is under way or has just been given up counts, however long ago it began.
        if (start->beginning != Start::Beginning::Unknown && (start->began >= since || !start->hasRun)) {
            all.push_back(start.get());
        }
    }
    return all;
}

std::vector<std::pair<const Stop*, const Start*>> StartListing::stops() const {
    std::vector<std::pair<const Stop*, const Start*>> all;
    for (const auto& start : starts) {
        for (const Stop& stop : start->stops) {
            if (stop.time >= since) {
                all.emplace_back(&stop, start.get());
            }
        }
    }
    std::ranges::stable_sort(all, {}, [](const auto& each) { return each.first->time; });
    return all;
}

PostMortem StartListing::wordsOn(const Start& start) const {
    PostMortem words = postMortem(start, now);
    if (const auto deadline = deadlineOf(start, *recent, now)) {
        words.summary += " " + describe(*deadline);
    }
    return words;
}

Json startsJson(const StartListing& listing) {
    return {{"starts", listOf(listing.begun(), [&](const Start* each) { return startJson(*each, listing); })},
            {"stops", listOf(listing.stops(), [](const auto& each) { return stopJson(*each.first, *each.second); })}};
}

std::string startsText(const StartListing& listing) {
    const auto orDash = [](const std::string& text) { return text.empty() ? notApplicable : text; };
    std::vector<Strings> starts{{"BEGAN", "USER", "PROFILE", "GROUP", "NODE", "TOOK", "OUTCOME", "CAUSE"}};
    std::vector<Strings> stops{{"STOPPED", "USER", "POD", "REASON"}};
    std::string accounts;
    for (const Start* start : listing.begun()) {
        const auto length = start->length(listing.now);
        const auto cause = start->cause();
        const std::string node = start->isCold == true ? "new" : "warm";
        starts.push_back({formatTime(start->began), orDash(start->user), profileLabel(*start), orDash(start->group),
                          start->isCold ? node : unknownFigure, length ? exactDuration(*length) : unknownFigure,
                          std::string(startOutcomes.of(start->outcome())),
                          cause ? std::string(causeCode(*cause)) : notApplicable});
        if (start->outcome() != StartOutcome::Started && (start->kind == UserPod::Server || start->hasFailed())) {
            const PostMortem words = listing.wordsOn(*start);
            accounts += accountOf(*start, start->began, words.summary, words.fix);
        }
    }
    for (const auto& [stop, start] : listing.stops()) {
        stops.push_back({formatTime(stop->time), orDash(start->user), start->ns + "/" + start->pod,
                         std::string(stopReasons.of(stop->reason()))});
        if (const PostMortem words = postMortem(*stop, *start);
            start->hasRun && (stop->isHarm() || !words.fix.empty())) {
            accounts += accountOf(*start, stop->time, words.summary, words.fix);
        }
    }
    if (starts.size() == 1 && stops.size() == 1) {
        return "No start or stop is known in that time.\n";
    }
    return (starts.size() > 1 ? table(starts) : "No start is known in that time.\n") +
           (stops.size() > 1 ? "\n" + table(stops) : "") + accounts;
}

} // namespace headroom

#include "session/example_history.h"

#include "formats/text_file.h"
#include "history/dask_event_store.h"
#include "history/sample_store.h"
#include "ledger/charge_store.h"
#include "ledger/use_store.h"
#include "starts/start_store.h"

namespace headroom {
namespace {

Time timeIn(const Json& seconds) {
    return Time(Seconds(seconds.get<std::int64_t>()));
}

/// Each series lists its changes as a time and a count.
Timelines timelinesIn(const Json& history) {
    Timelines timelines;
    for (const Json& series : history.at("series")) {
        Timeline& timeline = timelines[{metricNames.parse(textOf(series.at("metric"))).value(), series.at("subject")}];
        for (const Json& change : series.at("changes")) {
            if (!timeline.empty()) {
                timeline.back().end = timeIn(change[0]);
            }
            timeline.push_back({timeIn(change[0]), timeIn(history.at("until")), change[1], change[1], change[1]});
        }
    }
    return timelines;
}

/// Each stretch lists a payer's position, its nodes, its GPUs and its busy GPUs.
ChargeLog chargesIn(const Json& history) {
    ChargeLog log;
    for (const Json& each : history.at("payers")) {
        log.enter({payerKinds.parse(textOf(each[0])).value(),
                   each[1],
                   each[2],
                   each[3],
                   each[4],
                   labelsOf(each[5]),
                   each[6],
                   {each[7], each[8]}});
    }
    for (const Json& stretch : history.at("charges")) {
        log.begin({timeIn(stretch[0]), timeIn(stretch[1])});
        for (const Json& each : stretch[2]) {
            log.charge(each[0], {each[1], each[2], each[2], each[3]});
        }
    }
    return log;
}

/// A start's use is its memory, its cores, its GPU's load and its GPU's memory, all through its life.
UseLog useIn(const Json& history, const StartList& starts) {
    constexpr std::chrono::minutes step{20};
    UseLog log;
    for (Time time = starts.front()->began; time + step <= timeIn(history.at("until")); time += step) {
        log.stretches.push_back({{time, time + step}});
    }
    for (std::size_t position = 0; position < starts.size(); ++position) {
        const Start& start = *starts[position];
        const Json& use = at(history.at("starts")[position], "use");
        log.subjects.push_back(ServerUse::of(start));
        for (UseLog::Stretch& stretch : log.stretches) {
            if (!use.is_null() && stretch.start >= start.began && stretch.start < start.ended) {
                UseSample& sample =
                    stretch.values.emplace_back(position, UseSample{use[0].get<std::int64_t>(), use[1].get<double>()})
                        .second;
                sample.gpuLoad = use.size() > 2 ? std::optional(use[2].get<double>()) : std::nullopt;
                sample.gpuMemory = use.size() > 2 ? std::optional(use[3].get<std::int64_t>()) : std::nullopt;
            }
        }
    }
    return log;
}

} // namespace

Result<void> importHistory(const std::string& file, const std::string& database) {
    return readTextFile(file)
        .and_then([&](const std::string& text) { return parseJson(text, file); })
        .and_then([&](const Json& history) {
            StartList starts;
            for (const Json& each : history.at("starts")) {
                starts.push_back(std::make_shared<const Start>(startFromJson(each)));
            }
            DaskEvents events;
            for (const Json& each : history.at("scalings")) {
                events.push_back({each.at("subject"), timeIn(each.at("time")), DaskEventKind::Scaled, "",
                                  each.at("count"), each.at("text")});
            }
            return SampleStore(database)
                .write(timelinesIn(history))
                .and_then([&](const std::string&) { return DaskEventStore(database).add(events); })
                .and_then([&] { return StartStore(database).write(starts); })
                .and_then([&] { return UseStore(database).add(useIn(history, starts), Observer::Headroom); })
                .and_then([&] {
                    // As of a month later, so that only its last days are written by the hour.
                    return ChargeStore(database).add(chargesIn(history), Observer::Headroom,
                                                     timeIn(history.at("until")) + retention);
                });
        });
}

} // namespace headroom

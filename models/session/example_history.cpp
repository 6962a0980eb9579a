#include "session/example_history.h"

#include "formats/text_file.h"
#include "history/dask_event_store.h"
#include "history/sample_store.h"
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
                .and_then([&] { return StartStore(database).write(starts); });
        });
}

} // namespace headroom

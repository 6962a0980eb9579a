#include "kube/scheduler_readings.h"

#include "core/enum_names.h"
#include "core/scrub.h"

namespace headroom {
namespace {

// These names are stored: never rename one.
constexpr auto statusNames = enumNames<WorkerStatus>("unknown", "running", "paused", "draining");

std::optional<std::int64_t> numberOf(Field field) {
    const auto number = parseInteger(field.text());
    if (field && number.value_or(-1) < 0) {
        field.reject("a whole number");
    }
    return number;
}

Json readingJson(const SchedulerReading& reading) {
    Json json{{"fault", withoutUrlSecrets(reading.fault)}, {"workers", reading.workers ? Json::array() : Json()}};
    for (const ConnectedWorker& worker : reading.workers.value_or(ConnectedWorkers())) {
        json["workers"].push_back({{"address", worker.address},
                                   {"name", worker.name},
                                   {"host", worker.host},
                                   {"status", statusNames.of(worker.status)},
                                   {"memory", worker.memory},
                                   {"memoryLimit", worker.memoryLimit},
                                   {"results", worker.results},
                                   {"resultBytes", orNull(worker.resultBytes)},
                                   {"running", worker.running}});
    }
    if (const auto& tasks = reading.tasks) {
        json["tasks"] = {{"processing", tasks->processing},
                         {"waiting", tasks->waiting},
                         {"known", tasks->known},
                         {"clients", tasks->clients},
                         {"unrunnable", tasks->unrunnable}};
    }
    for (const Removal& removal : reading.removals) {
        json["removals"].push_back({{"address", removal.address},
                                    {"time", removal.time ? Json(formatTime(*removal.time)) : Json()},
                                    {"retired", removal.wasRetired},
                                    {"lostResults", orNull(removal.lostResults)}});
    }
    return json;
}

SchedulerReading readingOf(Field field) {
    const auto count = [](Field each) { return numberOf(each).value_or(0); };
    SchedulerReading reading{.fault = field["fault"].text()};
    if (field["workers"]) {
        ConnectedWorkers& workers = reading.workers.emplace();
        for (const Field& each : field["workers"].items()) {
            workers.push_back({each["address"].text(), each["name"].text(), each["host"].text(),
                               statusNames.parse(each["status"].view()).value_or(WorkerStatus::Unknown),
                               count(each["memory"]), count(each["memoryLimit"]), count(each["results"]),
                               numberOf(each["resultBytes"]), count(each["running"])});
        }
    }
    if (const Field tasks = field["tasks"]) {
        reading.tasks = {count(tasks["processing"]), count(tasks["waiting"]), count(tasks["known"]),
                         count(tasks["clients"]), count(tasks["unrunnable"])};
    }
    for (const Field& each : field["removals"].items()) {
        reading.removals.push_back(
            {each["address"].text(), each["time"].time(), each["retired"].isTrue(), numberOf(each["lostResults"])});
    }
    return reading;
}

} // namespace

Json readingsJson(const SchedulerReadings& readings) {
    Json json = Json::object();
    for (const auto& [cluster, reading] : readings) {
        json[cluster] = readingJson(*reading);
    }
    return json;
}

SchedulerReadings readingsOf(Field schedulers) {
    SchedulerReadings readings;
    for (const Field& entry : schedulers.entries()) {
        readings.emplace(entry.key(), std::make_shared<const SchedulerReading>(readingOf(entry)));
    }
    return readings;
}

} // namespace headroom

#pragma once

#include "core/dask.h"
#include "formats/json.h"

namespace headroom {

// A Dask scheduler's replies as facts. Each is absent where the reply is not of that kind.

struct Identity {
    std::string id; ///< Another scheduler process has another one. Empty where the source does not tell.
    ConnectedWorkers workers;
};

std::optional<Identity> parseIdentity(const Json& reply);
/// /info/main/workers.html, which answers when identity.json is too busy to. It has no status or size of results.
std::optional<Identity> parseWorkersPage(std::string_view page);
std::optional<TaskCounts> parseCounts(const Json& reply);

/// /info/worker/ADDRESS.html.
struct WorkerPage {
    bool hasTasks = false;
    bool hasShuffleKeys = false; ///< It holds or runs a transfer or a barrier, so a shuffle is under way.
    WorkerResources resources;
};
std::optional<WorkerPage> parseWorkerPage(std::string_view page);

struct Shuffles {
    std::int64_t count = 0; ///< Those that are under way, or are still to come in a graph that is.
    std::int64_t tasksToGo = 0;
};
/// The reply to get_task_prefix_states.
std::optional<Shuffles> parseShuffles(const Json& reply);

std::vector<Removal> removalsInEvents(const Json& events);
/// /info/main/logs.html. Its times are in the scheduler's own zone, so they are left out.
std::vector<Removal> removalsInLog(std::string_view page);

} // namespace headroom

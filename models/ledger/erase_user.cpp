#include "ledger/erase_user.h"

#include "history/database.h"
#include "history/forgotten.h"
#include "history/sample_store.h"
#include "ledger/charge_store.h"
#include "ledger/use_store.h"
#include "starts/start_store.h"

namespace headroom {
namespace {

/// Their counts and events are stored under their names, which often hold their owner's.
Result<void> eraseDaskClusters(const std::string& path, const Strings& ids) {
    std::vector<QVariantList> subjects;
    std::vector<QVariantList> series;
    for (const std::string& id : ids) {
        subjects.push_back({stored(id)});
        for (const Metric metric : {Metric::DesiredWorkers, Metric::Workers, Metric::MinWorkers, Metric::MaxWorkers,
                                    Metric::RunningTasks, Metric::WaitingTasks}) {
            series.push_back({stored(metricNames.of(metric)), stored(id)});
        }
    }
    return Database::write(path, [&](Database& database) {
        return database.changeEach("DELETE FROM marks WHERE subject = ?", subjects).and_then([&] {
            return database.changeEach("DELETE FROM spans WHERE metric = ? AND subject = ?", series);
        });
    });
}

} // namespace

Result<std::int64_t> eraseUser(const std::string& database, const std::string& user, Time now) {
    const ChargeStore charges(database);
    // The mark comes first, so that no recorder writes the name back between two steps. The starts go last, as that
    // also clears the file's free pages.
    return Database::write(database, [&](Database& file) { return Forgotten::add(file, user, now); })
        .and_then([&] { return charges.daskClustersOf(user); })
        .and_then([&](const Strings& ids) { return eraseDaskClusters(database, ids); })
        .and_then([&] { return charges.forget(user); })
        .and_then([&] { return UseStore(database).forget(user); })
        .and_then([&] { return StartStore(database).forget(user, now); });
}

} // namespace headroom

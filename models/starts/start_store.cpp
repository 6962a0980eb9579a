#include "starts/start_store.h"

#include "formats/local_time.h"
#include "history/database.h"
#include "history/forgotten.h"
#include "history/salvage.h"
#include "history/sample_store.h"

namespace headroom {
namespace {

Result<StartList> selectStarts(Database& database, const char* sql, const QVariantList& values) {
    StartList starts;
    return database
        .select(sql, values,
                [&](const QSqlQuery& row) {
                    if (const Json json = jsonOrNull(row.value(0).toString().toStdString()); json.is_object()) {
                        starts.push_back(std::make_shared<const Start>(startFromJson(json)));
                    }
                })
        .map([&] { return std::move(starts); });
}

Result<void> dropForgotten(Database& database, StartList& starts) {
    return Forgotten::read(database).map([&](const Forgotten& forgotten) {
        std::erase_if(starts, [&](const auto& each) { return forgotten.covers(each->user, each->began); });
    });
}

/// Keeps the count of starts that are about to go. A quarter of an hour divides every zone's days.
Result<void> addToTotals(Database& database, const StartList& starts) {
    using Quarter = std::chrono::duration<std::int64_t, std::ratio<900>>;
    std::vector<QVariantList> rows;
    for (const auto& start : starts) {
        if (const StartTally tally = StartTally::of(*start); tally.starts > 0) {
            rows.push_back({stored(Time(std::chrono::floor<Quarter>(start->began))), stored(start->ns),
                            stored(tally.starts), stored(tally.failed)});
        }
    }
    return database.changeEach("INSERT INTO start_totals VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET starts = starts "
                               "+ excluded.starts, failed = failed + excluded.failed",
                               rows);
}

Result<void> put(Database& database, const Start& news) {
    return selectStarts(database, "SELECT body FROM starts WHERE id = ?", {stored(news.id)})
        .and_then([&](const StartList& known) -> Result<void> {
            // A finished pod can outlive its row, and would then be added to the totals again.
            if (known.empty() && news.isOver() && news.seen - news.lastChange() > retention) {
                return {};
            }
            const Start start = known.empty() ? news : merged(*known[0], news);
            // One that is not over is never too old.
            const Time changed = start.isOver() ? start.lastChange() : Time::max();
            return database.change(
                "INSERT INTO starts VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET user = excluded.user, "
                "changed = excluded.changed, cold_since = excluded.cold_since, body = excluded.body",
                {stored(start.id), stored(start.user), stored(changed),
                 start.isCold == true ? stored(start.began) : QVariant(), stored(printJson(storedJson(start)))});
        });
}

} // namespace

StartTally StartTally::of(const Start& start) {
    const bool counts =
        start.kind == UserPod::Server && (start.hasFailed() || start.outcome() == StartOutcome::Started);
    return {counts ? 1 : 0, counts && start.hasFailed() ? 1 : 0};
}

bool StartQuery::admits(const Start& start) const {
    return (!start.isOver() || start.lastChange() >= since) && (user.empty() || lowered(start.user) == lowered(user)) &&
           (ns.empty() || start.ns == ns);
}

Result<void> StartStore::write(const StartList& starts) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            StartList kept = starts;
            Result<void> done = dropForgotten(database, kept);
            std::ranges::for_each(
                kept, [&](const auto& each) { done = done.and_then([&] { return put(database, *each); }); });
            return done;
        });
    });
}

Result<Forgotten> StartStore::forgotten() const {
    return Database::read(m_path, [](Database& database) { return Forgotten::read(database); });
}

Result<StartList> StartStore::withoutForgotten(StartList starts) const {
    return Database::read(m_path, [&](Database& database) { return dropForgotten(database, starts); }).map([&] {
        return std::move(starts);
    });
}

Result<StartList> StartStore::read(const StartQuery& query, const StartList& unwritten) const {
    auto starts = Database::read(m_path, [&](Database& database) {
        return query.user.empty()
                   ? selectStarts(database, "SELECT body FROM starts WHERE changed >= ?", {stored(query.since)})
                   : selectStarts(database, "SELECT body FROM starts WHERE user = ? AND changed >= ?",
                                  {stored(query.user), stored(query.since)});
    });
    return starts.and_then([&](const StartList&) { return withoutForgotten(unwritten); })
        .map([&](const StartList& fresh) {
            std::map<std::string_view, std::shared_ptr<const Start>> byId;
            std::ranges::for_each(*starts, [&](const auto& each) { byId.emplace(each->id, each); });
            for (const auto& each : fresh) {
                if (const auto [place, isNew] = byId.emplace(each->id, each); !isNew) {
                    place->second = std::make_shared<const Start>(merged(*place->second, *each));
                }
            }
            StartList all;
            std::ranges::copy_if(byId | std::views::values, std::back_inserter(all),
                                 [&](const auto& each) { return query.admits(*each); });
            std::ranges::stable_sort(all, {}, &Start::began);
            return all;
        });
}

Result<StoredStarts> StartStore::load(Time since) const {
    return Database::read(m_path, [&](Database& database) {
        StoredStarts past;
        return selectStarts(database, "SELECT body FROM starts WHERE changed >= ?", {stored(since)})
            .and_then([&](StartList recent) {
                past.recent = std::move(recent);
                return selectStarts(
                    database, "SELECT body FROM starts WHERE cold_since NOT NULL ORDER BY cold_since DESC LIMIT ?",
                    {stored(mostColdStarts)});
            })
            .and_then([&](StartList cold) {
                past.cold = std::move(cold);
                return database.select(
                    "SELECT DISTINCT user FROM starts WHERE user != ''", {},
                    [&](const QSqlQuery& row) { past.users.push_back(row.value(0).toString().toStdString()); });
            })
            .map([&] { return std::move(past); });
    });
}

Result<std::int64_t> StartStore::forget(const std::string& user, Time now) const {
    return Database::write(m_path, [&](Database& database) {
        std::int64_t count = 0;
        const auto erase = [&] {
            return database.run("DELETE FROM starts WHERE user = ?", {stored(user)})
                .and_then([&](const QSqlQuery& query) {
                    count = query.numRowsAffected();
                    return Forgotten::add(database, user, now);
                });
        };
        // Earlier states of the rows linger in free pages and in the journal.
        return database.transact(erase)
            .and_then([&] { return database.change("VACUUM"); })
            .and_then([&] { return database.change("PRAGMA wal_checkpoint(TRUNCATE)"); })
            .map([&] { return count; });
    });
}

Result<void> StartStore::compact(Time now) const {
    static const std::string old = "FROM starts WHERE changed < ? OR rowid IN (SELECT rowid FROM starts ORDER BY "
                                   "changed DESC LIMIT -1 OFFSET ?)";
    const QVariantList limits{stored(now - retention), stored(mostStarts)};
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            return selectStarts(database, ("SELECT body " + old).c_str(), limits)
                .and_then([&](const StartList& starts) { return addToTotals(database, starts); })
                .and_then([&] { return database.change(("DELETE " + old).c_str(), limits); })
                .and_then([&] {
                    return database.change("DELETE FROM start_totals WHERE time < ?",
                                           {stored(startOfMonth(now, -monthsOfTotals))});
                });
        });
    });
}

Result<StartTally> StartStore::droppedBetween(Time from, Time to, const std::string& ns) const {
    return Database::read(m_path, [&](Database& database) {
        StartTally tally;
        return database
            .select("SELECT sum(starts), sum(failed) FROM start_totals WHERE time >= ? AND time < ? AND ? IN ('', "
                    "namespace)",
                    {stored(from), stored(to), stored(ns)},
                    [&](const QSqlQuery& row) { tally = {row.value(0).toLongLong(), row.value(1).toLongLong()}; })
            .map([&] { return tally; });
    });
}

Result<StartList> StartStore::killedForMemory(Time since) const {
    return Database::read(m_path, [&](Database& database) {
        return selectStarts(database, "SELECT body FROM starts WHERE changed >= ? AND instr(body, 'OomKilled')",
                            {stored(since)});
    });
}

Result<void> StartStore::checkWhole(Time since) const {
    return m_path.empty() ? Result<void>() : headroom::checkWhole(m_path, {"starts", "start_totals"}, since);
}

} // namespace headroom

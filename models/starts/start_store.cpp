#include "starts/start_store.h"

#include "history/database.h"
#include "history/salvage.h"
#include "history/sample_store.h"

#include <QCryptographicHash>

namespace headroom {
namespace {

constexpr std::int64_t mostCold = 500;

/// A name that is to be forgotten is itself not kept.
std::string digestOf(const std::string& user) {
    return QCryptographicHash::hash(QByteArray::fromStdString(lowered(user)), QCryptographicHash::Sha256)
        .toHex()
        .toStdString();
}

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
    std::map<std::string, Time> forgotten;
    return database
        .select("SELECT digest, time FROM forgotten", {},
                [&](const QSqlQuery& row) {
                    forgotten[row.value(0).toString().toStdString()] = Time(Seconds(row.value(1).toLongLong()));
                })
        .map([&] {
            std::erase_if(starts, [&](const auto& each) {
                const auto found = forgotten.empty() ? forgotten.end() : forgotten.find(digestOf(each->user));
                return found != forgotten.end() && each->began <= found->second;
            });
        });
}

Result<void> put(Database& database, const Start& news) {
    return selectStarts(database, "SELECT body FROM starts WHERE id = ?", {stored(news.id)})
        .and_then([&](const StartList& known) {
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
                    {stored(mostCold)});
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
                    return database.change("INSERT OR REPLACE INTO forgotten VALUES (?, ?)",
                                           {stored(digestOf(user)), stored(now)});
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
    return Database::write(m_path, [&](Database& database) {
        return database.change(
            "DELETE FROM starts WHERE changed < ? OR rowid IN (SELECT rowid FROM starts ORDER BY changed "
            "DESC LIMIT -1 OFFSET ?)",
            {stored(now - retention), stored(mostStarts)});
    });
}

Result<void> StartStore::checkWhole(Time since) const {
    return m_path.empty() ? Result<void>() : headroom::checkWhole(m_path, {"starts"}, since);
}

} // namespace headroom

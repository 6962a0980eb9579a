#include "history/dask_event_store.h"

#include "core/enum_names.h"
#include "history/database.h"

namespace headroom {
namespace {

// These names are stored: never rename one.
constexpr auto kindNames = enumNames<DaskEventKind>("scaled", "retired", "left", "lost");
constexpr Seconds sameMoment{45};

/// Whether the newest mark of this worker, or of the cluster's size, tells the same.
Result<bool> isStored(Database& database, const DaskEvent& event) {
    return database
        .run("SELECT kind, text FROM marks WHERE subject = ? AND worker = ? AND time >= ? ORDER BY rowid DESC LIMIT 1",
             {stored(event.subject), stored(event.worker), stored(event.time - sameMoment)})
        .map([&](QSqlQuery row) {
            const bool wasRetired = row.next() && row.value(0) == stored(kindNames.of(DaskEventKind::Retired));
            return (wasRetired && event.kind != DaskEventKind::Lost) ||
                   (row.isValid() && row.value(1) == stored(event.text));
        });
}

} // namespace

std::string_view daskEventName(DaskEventKind kind) {
    return kindNames.of(kind);
}

Result<void> DaskEventStore::add(const DaskEvents& events) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            Result<void> done;
            for (const DaskEvent& event : events) {
                done = done.and_then([&] { return isStored(database, event); }).and_then([&](bool isKnown) {
                    return isKnown ? Result<void>()
                                   : database.change("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)",
                                                     {stored(event.subject), stored(event.time),
                                                      stored(kindNames.of(event.kind)), stored(event.worker),
                                                      stored(event.count), stored(event.text)});
                });
            }
            return done;
        });
    });
}

Result<DaskEvents> DaskEventStore::read(const std::string& subject, Time from, Time to) const {
    return Database::read(m_path, [&](Database& database) {
        DaskEvents events;
        const auto take = [&](const QSqlQuery& row) {
            const auto text = [&](int column) { return row.value(column).toString().toStdString(); };
            events.push_back({text(0), Time(Seconds(row.value(1).toLongLong())),
                              kindNames.parse(text(2)).value_or(DaskEventKind::Left), text(3),
                              row.value(4).toLongLong(), text(5)});
        };
        return database
            .select("SELECT subject, time, kind, worker, count, text FROM marks WHERE ? IN (subject, '') AND time "
                    "BETWEEN ? AND ? ORDER BY time, rowid",
                    {stored(subject), stored(from), stored(to)}, take)
            .map([&] { return std::move(events); });
    });
}

} // namespace headroom

#include "history/dask_event_store.h"

#include "core/enum_names.h"
#include "core/text.h"
#include "history/database.h"

namespace headroom {
namespace {

// These names are stored: never rename one.
constexpr auto kindNames = enumNames<DaskEventKind>("scaled", "retired", "left", "lost");
constexpr Seconds sameMoment{45};

DaskEvent eventIn(const QSqlQuery& row) {
    return {textAt(row, 0),
            timeAt(row, 1),
            kindNames.parse(textAt(row, 2)).value_or(DaskEventKind::Left),
            textAt(row, 3),
            row.value(4).toLongLong(),
            textAt(row, 5)};
}

/// Holds the event against the newest mark of the same moment for its worker, or for the cluster's size.
Result<void> addMark(Database& database, const DaskEvent& event, DaskEvents& own) {
    std::optional<DaskEvent> known;
    QVariant knownRow;
    const auto insert = [&] {
        own.push_back(event);
        return database.change("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)",
                               {stored(event.subject), stored(event.time), stored(kindNames.of(event.kind)),
                                stored(event.worker), stored(event.count), stored(event.text)});
    };
    return database
        .select(
            "SELECT subject, time, kind, worker, count, text, rowid FROM marks WHERE subject = ? AND worker = ? AND "
            "time BETWEEN ? AND ? ORDER BY rowid DESC LIMIT 1",
            {stored(event.subject), stored(event.worker), stored(event.time - sameMoment),
             stored(event.time + sameMoment)},
            [&](const QSqlQuery& row) {
                known = eventIn(row);
                knownRow = row.value(6);
            })
        .and_then([&]() -> Result<void> {
            using enum DaskEventKind;
            if (!known ||
                (known->kind == Retired ? event.kind == Lost : includes(own, *known) && known->text != event.text)) {
                return insert();
            }
            // The copy that knows more of a departure has the last word.
            return known->kind == Left && event.kind != Left
                       ? database.change("DELETE FROM marks WHERE rowid = ?", {knownRow}).and_then(insert)
                       : Result<void>();
        });
}

} // namespace

std::string_view daskEventName(DaskEventKind kind) {
    return kindNames.of(kind);
}

Result<void> DaskEventStore::add(const DaskEvents& events) {
    return Database::write(m_path, [&](Database& database) {
        DaskEvents own = m_own;
        std::erase_if(
            own, [&](const DaskEvent& each) { return !events.empty() && events[0].time - each.time > 2 * sameMoment; });
        return database
            .transact([&] {
                Result<void> done;
                for (const DaskEvent& event : events) {
                    done = done.and_then([&] { return addMark(database, event, own); });
                }
                return done;
            })
            .map([&] { m_own = std::move(own); });
    });
}

Result<DaskEvents> DaskEventStore::read(const std::string& subject, Time from, Time to) const {
    return Database::read(m_path, [&](Database& database) {
        DaskEvents events;
        const auto take = [&](const QSqlQuery& row) { events.push_back(eventIn(row)); };
        return database
            .select("SELECT subject, time, kind, worker, count, text FROM marks WHERE ? IN (subject, '') AND time "
                    "BETWEEN ? AND ? ORDER BY time, rowid",
                    {stored(subject), stored(from), stored(to)}, take)
            .map([&] { return std::move(events); });
    });
}

} // namespace headroom

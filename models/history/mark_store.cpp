#include "history/mark_store.h"

#include "core/enum_names.h"
#include "history/database.h"

namespace headroom {
namespace {

// These names are stored: never rename one.
constexpr auto kindNames = enumNames<MarkKind>("scaled", "retired", "left", "lost");
constexpr Seconds sameMoment{45};

/// Whether the newest mark of this worker, or of the cluster's size, tells the same.
Result<bool> isStored(Database& database, const Mark& mark) {
    return database
        .run("SELECT kind, text FROM marks WHERE subject = ? AND worker = ? AND time >= ? ORDER BY rowid DESC LIMIT 1",
             {stored(mark.subject), stored(mark.worker), stored(mark.time - sameMoment)})
        .map([&](QSqlQuery row) {
            const bool wasRetired = row.next() && row.value(0) == stored(kindNames.of(MarkKind::Retired));
            return (wasRetired && mark.kind != MarkKind::Lost) || (row.isValid() && row.value(1) == stored(mark.text));
        });
}

} // namespace

std::string_view markName(MarkKind kind) {
    return kindNames.of(kind);
}

Result<void> MarkStore::add(const Marks& marks) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            Result<void> done;
            for (const Mark& mark : marks) {
                done = done.and_then([&] { return isStored(database, mark); }).and_then([&](bool isKnown) {
                    return isKnown ? Result<void>()
                                   : database.change("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)",
                                                     {stored(mark.subject), stored(mark.time),
                                                      stored(kindNames.of(mark.kind)), stored(mark.worker),
                                                      stored(mark.count), stored(mark.text)});
                });
            }
            return done;
        });
    });
}

Result<Marks> MarkStore::read(const std::string& subject, Time from, Time to) const {
    return Database::read(m_path, [&](Database& database) {
        Marks marks;
        const auto take = [&](const QSqlQuery& row) {
            const auto text = [&](int column) { return row.value(column).toString().toStdString(); };
            marks.push_back({text(0), Time(Seconds(row.value(1).toLongLong())),
                             kindNames.parse(text(2)).value_or(MarkKind::Left), text(3), row.value(4).toLongLong(),
                             text(5)});
        };
        return database
            .select("SELECT subject, time, kind, worker, count, text FROM marks WHERE ? IN (subject, '') AND time "
                    "BETWEEN ? AND ? ORDER BY time, rowid",
                    {stored(subject), stored(from), stored(to)}, take)
            .map([&] { return std::move(marks); });
    });
}

} // namespace headroom

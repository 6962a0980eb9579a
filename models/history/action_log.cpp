#include "history/action_log.h"

#include "core/enum_names.h"
#include "history/database.h"
#include "history/salvage.h"

#include <QSqlRecord>

namespace headroom {
namespace {
// These names are stored: never rename one.
constexpr auto outcomeNames = enumNames<Outcome>("done", "refused", "failed", "unconfirmed", "unfinished", "planned");
} // namespace

std::string_view outcomeName(Outcome outcome) {
    return outcomeNames.of(outcome);
}

Result<std::int64_t> ActionLog::begin(const LoggedAction& action) const {
    return Database::write(m_path, [&](Database& database) {
        return database
            .run("INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {stored(action.time), stored(action.context), stored(action.title), stored(action.plan),
                  stored(action.undo), stored(outcomeNames.of(action.outcome)), stored(action.receipt),
                  stored(action.ns)})
            .map([](const QSqlQuery& query) -> std::int64_t { return query.lastInsertId().toLongLong(); });
    });
}

Result<void> ActionLog::finish(std::int64_t id, Outcome outcome, const std::string& receipt) const {
    return Database::write(m_path, [&](Database& database) {
        return database.change("UPDATE actions SET outcome = ?, receipt = ? WHERE id = ?",
                               {stored(outcomeNames.of(outcome)), stored(receipt), stored(id)});
    });
}

Result<LoggedActions> ActionLog::read() const {
    return Database::read(m_path, [](Database& database) {
        LoggedActions actions;
        const auto take = [&](const QSqlQuery& row) {
            // On a read-only disk the file keeps its version, and may lack the last column.
            const auto text = [record = row.record()](int column) {
                return record.value(column).toString().toStdString();
            };
            actions.push_back({row.value(0).toLongLong(), Time(Seconds(row.value(1).toLongLong())), text(2), text(3),
                               text(4), text(5), outcomeNames.parse(text(6)).value_or(Outcome::Unconfirmed), text(7),
                               text(8)});
        };
        return database.verify("actions")
            .and_then([&] { return database.select("SELECT * FROM actions ORDER BY id DESC", {}, take); })
            .map([&] { return std::move(actions); });
    });
}

Result<void> ActionLog::checkWhole(Time since) const {
    return headroom::checkWhole(m_path, {"actions"}, since);
}

} // namespace headroom

#include "history/salvage.h"

#include "core/text.h"
#include "history/database.h"

#include <QDir>
#include <QFileInfo>
#include <QSqlRecord>
#include <QTemporaryDir>

#include "history/sample_store.h"
#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto suffix = ".damaged-";
// A page holds fewer rows than this, so only a longer stretch of damage ends the search from its side.
constexpr int mostBadRows = 5000;

class TableSalvage {
public:
    TableSalvage(Database& from, Database& into, const char* table) : m_from(from), m_into(into), m_table(table) {}

    /// Returns whether the table was whole.
    Result<bool> run() {
        const bool isWhole = copy(hasRowid() ? "rowid" : "0", "", {}) && m_from.verify(m_table.c_str());
        if (!isWhole && m_table == "spans") {
            copyEachSeries();
        } else if (!isWhole && !hasRowid()) {
            copy("0", "ORDER BY day DESC", {});
        } else if (!isWhole) {
            copyPastDamage();
        }
        return m_written.map([&] { return isWhole; });
    }

private:
    bool hasRowid() const { return m_table != "spans" && !m_table.starts_with("charge_"); }

    /// Returns whether it read to the end.
    bool copy(const char* position, std::string_view clause, const QVariantList& values) {
        const auto insert = [&](const QSqlQuery& row) {
            Strings columns{"rowid"};
            QVariantList cells{row.value(0)};
            const QSqlRecord record = row.record();
            for (int column = 1; column < record.count(); ++column) {
                columns.push_back(record.fieldName(column).toStdString());
                cells.push_back(row.value(column));
            }
            if (!hasRowid()) {
                columns.erase(columns.begin());
                cells.removeFirst();
            }
            m_last = std::max(m_last, row.value(0).toLongLong());
            const std::string sql = fmt::format("INSERT OR IGNORE INTO {} (\"{}\") VALUES ({})", m_table,
                                                join(columns, "\", \""), join(Strings(columns.size(), "?"), ", "));
            m_written = m_written.and_then([&] { return m_into.change(sql.c_str(), cells); });
        };
        return m_from.select(fmt::format("SELECT {}, * FROM {} {}", position, m_table, clause).c_str(), values, insert)
            .has_value();
    }

    /// A search by rowid reads only the pages on its way, so it can start again beyond a bad one.
    void copyPastDamage() {
        qlonglong next = m_last + 1;
        while (next - m_last < mostBadRows && !copy("rowid", "WHERE rowid >= ?", {next})) {
            next = std::max(next, m_last) + 1;
        }
        const qlonglong reached = m_last;
        copy("rowid", "WHERE rowid > ? ORDER BY rowid DESC", {reached});
    }

    /// Spans have no rowid. Each metric is read from both of its ends.
    void copyEachSeries() {
        for (const std::string_view metric : metricNames.names) {
            for (const char* order : {"", "ORDER BY subject DESC, start DESC"}) {
                copy("0", fmt::format("WHERE metric = ? {}", order), {stored(metric)});
            }
        }
    }

    Database& m_from;
    Database& m_into;
    std::string m_table;
    qlonglong m_last = 0;
    Result<void> m_written;
};

/// A copy whose first 100 bytes are those of any of Headroom's files: pages of 4096 bytes, schema format 4 and UTF-8.
std::string withNewHeader(const std::string& damaged, const QTemporaryDir& folder) {
    QByteArray header = QByteArray("SQLite format 3") + QByteArray::fromHex("001000010100402020");
    header = header.leftJustified(100, '\0');
    header[47] = 4;
    header[59] = 1;
    QFile copy(folder.filePath(QStringLiteral("copy")));
    if (QFile::copy(QString::fromStdString(damaged), copy.fileName()) && copy.open(QIODevice::ReadWrite)) {
        copy.write(header);
    }
    return copy.fileName().toStdString();
}

/// A new payer must not get the id of a lost one, and with it that one's charges.
Result<void> reserveLostPayers(Database& database) {
    return database.change(
        "INSERT OR IGNORE INTO payers (id, user, body) SELECT payer, '', '{}' FROM (SELECT payer FROM "
        "charge_days UNION SELECT payer FROM charge_hours)");
}

/// Marks each past hour that has charges as observed, or else it would be charged again from Prometheus. Where the
/// hours are not known, it marks the day.
Result<void> coverCharges(Database& database, bool hasAllHours) {
    return database.change(
        "WITH hours AS (SELECT DISTINCT day, hour FROM charge_hours WHERE ?), "
        "charged (start, finish) AS (SELECT hour, hour + 3600 FROM hours UNION "
        "SELECT day, finish FROM charge_days WHERE day NOT IN (SELECT day FROM hours)), "
        "known AS (SELECT start, finish FROM observed WHERE track = 'charges'), "
        "gaps (start, finish) AS (SELECT lag(finish, 1, 0) OVER (ORDER BY finish), start FROM known UNION ALL "
        "SELECT coalesce(max(finish), 0), ? FROM known) "
        "INSERT OR IGNORE INTO observed SELECT 'charges', 'headroom', max(c.start, g.start), min(c.finish, g.finish) "
        "FROM charged c, gaps g WHERE max(c.start, g.start) < min(c.finish, g.finish)",
        {hasAllHours, stored(currentTime())});
}

} // namespace

std::string damagedName(const std::string& path) {
    for (auto time = currentTime().time_since_epoch().count();; ++time) {
        if (std::string name = fmt::format("{}{}{}", path, suffix, time);
            !QFile::exists(QString::fromStdString(name))) {
            return name;
        }
    }
}

Result<void> salvage(const std::string& damaged, const std::string& keptAs, Database& into) {
    const QTemporaryDir folder;
    auto from = Database::openDamaged(damaged);
    if (!from || !(*from)->run("SELECT count(*) FROM sqlite_master")) {
        from = Database::openDamaged(withNewHeader(damaged, folder));
    }
    if (!from) {
        return {};
    }
    const QString file = QFileInfo(QString::fromStdString(keptAs)).fileName();
    return into.transact([&] {
        Result<void> done;
        Strings whole;
        for (const char* table :
             {"actions", "marks", "spans", "group_templates", "starts", "start_totals", "forgotten", "observed",
              "payers", "charge_days", "charge_hours", "prices", "server_use", "posted", "salvaged_whole"}) {
            done = done.and_then([&] { return TableSalvage(**from, into, table).run(); }).and_then([&](bool isWhole) {
                if (!isWhole) {
                    return Result<void>();
                }
                whole.emplace_back(table);
                return into.change("INSERT INTO salvaged_whole VALUES (?, ?)", {file, stored(table)});
            });
        }
        return done.and_then([&] { return reserveLostPayers(into); }).and_then([&] {
            return includes(whole, "observed") ? Result<void>() : coverCharges(into, includes(whole, "charge_hours"));
        });
    });
}

Result<void> checkWhole(const std::string& path, std::initializer_list<const char*> tables, Time since) {
    const QFileInfo database(QString::fromStdString(path));
    const QString stem = database.fileName() + QLatin1String(suffix);
    for (const QFileInfo& damaged :
         database.dir().entryInfoList({stem + u'*'}, QDir::Files, QDir::Name | QDir::Reversed)) {
        const auto time = parseInteger(damaged.fileName().mid(stem.size()).toStdString());
        if (!time || Time(Seconds(*time)) < since) {
            continue;
        }
        Strings whole;
        std::ignore = Database::read(path, [&](Database& present) {
            return present.select(
                "SELECT name FROM salvaged_whole WHERE file = ?", {damaged.fileName()},
                [&](const QSqlQuery& row) { whole.push_back(row.value(0).toString().toStdString()); });
        });
        if (!std::ranges::all_of(tables, [&](const char* table) { return includes(whole, table); })) {
            return failure(
                Stage::File,
                fmt::format("The database was found damaged at {}, so entries from before then may be missing. "
                            "It is kept as {}.",
                            formatTime(Time(Seconds(*time))), damaged.filePath().toStdString()),
                "Move that file elsewhere to accept the loss.");
        }
    }
    return {};
}

} // namespace headroom

#include "ledger/charge_store.h"

#include "formats/json.h"
#include "formats/local_time.h"
#include "history/database.h"
#include "history/forgotten.h"
#include "history/salvage.h"
#include "history/sample_store.h"

#include <QCryptographicHash>

#include <fmt/format.h>

#include <set>

namespace headroom {
namespace {

constexpr Seconds oneHour = std::chrono::hours(1);
constexpr int daysOfHours = 32;
constexpr std::int64_t mostHourRows = 2'000'000;
constexpr auto addingHours =
    "ON CONFLICT DO UPDATE SET node = node + excluded.node, gpu = gpu + excluded.gpu, measured "
    "= measured + excluded.measured, busy = busy + excluded.busy";

std::string bodyOf(const Payer& payer) {
    return printJson({{"kind", payerKinds.of(payer.kind)},
                      {"ns", payer.ns},
                      {"name", payer.name},
                      {"user", payer.user},
                      {"profile", payer.profile},
                      {"labels", payer.labels},
                      {"group", payer.group},
                      {"type", payer.machine.type},
                      {"spot", payer.machine.isSpot},
                      {"gpus", payer.machine.hasGpus}});
}

Payer payerIn(const std::string& body) {
    const Json json = jsonOrNull(body);
    const auto text = [&](std::string_view key) { return textOf(at(json, key)); };
    return {payerKinds.parse(text("kind")).value_or(Payer::Kind::Unseen),
            text("ns"),
            text("name"),
            text("user"),
            text("profile"),
            labelsOf(at(json, "labels")),
            text("group"),
            {text("type"), isTrue(at(json, "spot")), isTrue(at(json, "gpus"))}};
}

Result<qlonglong> rowOfPayer(Database& database, const Payer& payer) {
    const std::string body = bodyOf(payer);
    const QByteArray digest = QCryptographicHash::hash(body, QCryptographicHash::Sha256).left(16);
    return database.run("SELECT id FROM payers WHERE digest = ?", {digest}).and_then([&](QSqlQuery known) {
        return known.next() ? Result<qlonglong>(known.value(0).toLongLong())
                            : database
                                  .run("INSERT INTO payers (digest, user, body) VALUES (?, ?, ?)",
                                       {digest, stored(payer.user), stored(body)})
                                  .map([](const QSqlQuery& added) { return added.lastInsertId().toLongLong(); });
    });
}

QVariantList cellsOf(const Hours& hours) {
    return {hours.node, hours.gpu, hours.measuredGpu, hours.busyGpu};
}

Hours hoursAt(const QSqlQuery& row, int first) {
    const auto number = [&](int column) { return row.value(first + column).toDouble(); };
    return {number(0), number(1), number(2), number(3)};
}

QVariantList cellsOf(const Machine& machine) {
    return {stored(machine.type), machine.isSpot, machine.hasGpus};
}

/// The part of a log that is new, added up by day and by hour.
class Posting {
public:
    Posting(const Observations<Payer, Hours>& log, const Coverage& known) : m_log(log) {
        for (const auto& stretch : log.stretches) {
            for (Interval gap : known.gapsIn(stretch)) {
                m_gaps.push_back(gap);
                while (gap.start < gap.end) {
                    gap.start = addHour(stretch.values, gap);
                }
            }
        }
    }

    Result<void> write(Database& database, const Forgotten& forgotten, Observer observer, Time oldestHour) const {
        std::map<std::pair<std::size_t, bool>, qlonglong> rows;
        std::vector<QVariantList> days;
        std::vector<QVariantList> hours;
        for (const auto& [day, byHour] : m_days) {
            std::map<qlonglong, Hours> totals;
            for (const auto& [hour, charges] : byHour) {
                for (const auto& [position, amount] : charges) {
                    const Payer& payer = m_log.subjects[position];
                    const bool isForgotten = forgotten.covers(payer.user, hour);
                    const auto [row, isNew] = rows.try_emplace({position, isForgotten});
                    const auto id = isNew ? rowOfPayer(database, isForgotten ? payer.forgotten() : payer) : row->second;
                    if (!id) {
                        return tl::make_unexpected(id.error());
                    }
                    totals[row->second = *id] += amount;
                    if (day.start >= oldestHour) {
                        hours.push_back(QVariantList{stored(day.start), stored(hour), *id} + cellsOf(amount));
                    }
                }
            }
            for (const auto& [id, amount] : totals) {
                days.push_back(QVariantList{stored(day.start), id, stored(day.end)} + cellsOf(amount));
            }
        }
        const auto insert = [&](std::string_view table, const std::vector<QVariantList>& values) {
            return database.changeEach(
                fmt::format("INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?, ?) {}", table, addingHours).c_str(), values);
        };
        return insert("charge_days", days).and_then([&] { return insert("charge_hours", hours); }).and_then([&] {
            return Coverage::add(database, Coverage::Track::Charges, observer, m_gaps);
        });
    }

private:
    /// Adds as much of the gap as lies in one hour, and returns where that ends.
    Time addHour(const std::vector<std::pair<std::size_t, Hours>>& rates, Interval gap) {
        if (!m_day.holds(gap.start)) {
            m_day = {startOfDay(gap.start), startOfDay(gap.start, 1)};
        }
        const Time hour = gap.start - (gap.start - m_day.start) % oneHour;
        const Interval part = gap.within({hour, std::min(hour + oneHour, m_day.end)});
        auto& charges = m_days[m_day][hour];
        for (const auto& [payer, rate] : rates) {
            charges[payer] += rate * hoursIn(part.length());
        }
        return part.end;
    }

    const Observations<Payer, Hours>& m_log;
    Interval m_day;
    std::map<Interval, std::map<Time, std::unordered_map<std::size_t, Hours>>> m_days;
    std::vector<Interval> m_gaps;
};

Result<PriceHistory> readPrices(Database& database) {
    PriceHistory prices;
    return database
        .select("SELECT type, spot, gpus, since, usd, own, upper_bound FROM prices ORDER BY since", {},
                [&](const QSqlQuery& row) {
                    const auto holds = [&](int column) { return row.value(column).toBool(); };
                    prices.set({textAt(row, 0), holds(1), holds(2)},
                               {timeAt(row, 3), row.value(4).toDouble(), holds(5), holds(6)});
                })
        .map([&] { return std::move(prices); });
}

class ChargeReader {
public:
    ChargeReader(Database& database, Interval range, ChargeStore::Detail detail)
        : m_database(database), m_range(range), m_detail(detail) {}

    Result<Charges> read() && {
        constexpr std::chrono::days reach{2};
        return Coverage::read(m_database, Coverage::Track::Charges, {m_range.start - reach, m_range.end + reach})
            .and_then([&](Coverage coverage) {
                m_charges.coverage = std::move(coverage);
                return m_database.select("SELECT day, finish, payer, node, gpu, measured, busy FROM charge_days WHERE "
                                         "day > ? AND day < ? AND "
                                         "finish > ?",
                                         {stored(m_range.start - reach), stored(m_range.end), stored(m_range.start)},
                                         [this](const QSqlQuery& row) { takeDay(row); });
            })
            .and_then([this] { return readCutDays(); })
            .and_then([this] { return readPayers(); })
            .and_then([this] { return readPrices(m_database); })
            .map([this](PriceHistory prices) {
                m_charges.prices = std::move(prices);
                return std::move(m_charges);
            });
    }

private:
    using Entries = std::vector<Charges::Entry>;

    std::size_t positionOf(const QVariant& id) {
        return m_positions.try_emplace(id.toLongLong(), m_positions.size()).first->second;
    }

    void takeDay(const QSqlQuery& row) {
        const Interval day{timeAt(row, 0), timeAt(row, 1)};
        const bool isWhole = m_detail == ChargeStore::Detail::Days && day.within(m_range) == day;
        (isWhole ? m_charges.entries : m_cutDays[day])
            .push_back({day.start, positionOf(row.value(2)), hoursAt(row, 3)});
    }

    /// By their hours, where all of those are still there.
    Result<void> readCutDays() {
        const auto nodeHours = [](const Entries& entries) {
            double sum = 0;
            std::ranges::for_each(entries, [&](const Charges::Entry& each) { sum += each.hours.node; });
            return sum;
        };
        for (const auto& [day, totals] : m_cutDays) {
            Entries hours;
            auto done =
                m_database.select("SELECT hour, payer, node, gpu, measured, busy FROM charge_hours WHERE day = ?",
                                  {stored(day.start)}, [&](const QSqlQuery& row) {
                                      hours.push_back({timeAt(row, 0), positionOf(row.value(1)), hoursAt(row, 2)});
                                  });
            if (!done) {
                return done;
            }
            const bool hasAllHours = nodeHours(hours) >= nodeHours(totals) * (1 - 1e-6);
            for (const Charges::Entry& entry : hasAllHours ? hours : totals) {
                takePart(entry, hasAllHours ? day.within({entry.time, entry.time + oneHour}) : day);
            }
        }
        return {};
    }

    void takePart(const Charges::Entry& entry, Interval whole) {
        const Seconds inside = m_charges.coverage.observedIn(whole.within(m_range));
        if (inside > Seconds(0)) {
            m_charges.entries.push_back(
                {std::max(entry.time, m_range.start), entry.payer,
                 entry.hours * (hoursIn(inside) / hoursIn(m_charges.coverage.observedIn(whole)))});
        }
    }

    Result<void> readPayers() {
        m_charges.payers.resize(m_positions.size(), {Payer::Kind::Unseen});
        return m_database.select("SELECT id, body FROM payers", {}, [this](const QSqlQuery& row) {
            if (const auto wanted = m_positions.find(row.value(0).toLongLong()); wanted != m_positions.end()) {
                m_charges.payers[wanted->second] = payerIn(textAt(row, 1));
            }
        });
    }

    Database& m_database;
    Interval m_range;
    ChargeStore::Detail m_detail;
    Charges m_charges;
    std::unordered_map<qlonglong, std::size_t> m_positions;
    std::map<Interval, Entries> m_cutDays;
};

} // namespace

Result<void> ChargeStore::add(const ChargeLog& log, Observer observer, Time now) const {
    const auto& seen = log.observations();
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            return Forgotten::read(database).and_then([&](const Forgotten& forgotten) {
                return Coverage::read(database, Coverage::Track::Charges, seen.range())
                    .and_then([&](const Coverage& known) {
                        return Posting(seen, known).write(database, forgotten, observer, startOfDay(now, -daysOfHours));
                    });
            });
        });
    });
}

Result<void> ChargeStore::notePrices(const std::map<Machine, NodePrice>& prices, Time now) const {
    return Database::write(m_path, [&](Database& database) {
        return readPrices(database).and_then([&](const PriceHistory& known) {
            std::vector<QVariantList> rows;
            for (const auto& [machine, given] : prices) {
                const DatedPrice price = DatedPrice::of(given, startOfDay(now));
                if (const DatedPrice* last = known.latest(machine); !last || !last->isSameAs(price)) {
                    rows.push_back(cellsOf(machine) + QVariantList{stored(price.since), price.usdPerHour, price.isOwn,
                                                                   price.isUpperBound});
                }
            }
            return database.changeEach("INSERT OR REPLACE INTO prices VALUES (?, ?, ?, ?, ?, ?, ?)", rows);
        });
    });
}

Result<Charges> ChargeStore::read(Interval range, Detail detail) const {
    return Database::read(m_path, [&](Database& database) {
        // So that a recorder's write cannot come between the hours and their coverage.
        return database.change("BEGIN").and_then([&] { return ChargeReader(database, range, detail).read(); });
    });
}

Result<Coverage> ChargeStore::coverage(Interval range) const {
    return Database::read(
        m_path, [&](Database& database) { return Coverage::read(database, Coverage::Track::Charges, range); });
}

Result<Strings> ChargeStore::daskClustersOf(const std::string& user) const {
    return Database::read(m_path, [&](Database& database) {
        Strings own;
        std::set<std::string> others;
        const auto take = [&](const QSqlQuery& row) {
            const Payer payer = payerIn(textAt(row, 0));
            if (payer.kind == Payer::Kind::Dask && row.value(1).toBool()) {
                appendUnique(own, payer.ns + "/" + payer.name);
            } else if (payer.kind == Payer::Kind::Dask) {
                others.insert(payer.ns + "/" + payer.name);
            }
        };
        return database.select("SELECT body, user = ? FROM payers WHERE user != ''", {stored(user)}, take).map([&] {
            std::erase_if(own, [&](const std::string& id) { return others.contains(id); });
            return std::move(own);
        });
    });
}

Result<void> ChargeStore::forget(const std::string& user) const {
    return Database::write(m_path, [&](Database& database) {
        std::vector<QVariantList> rows;
        return database
            .select("SELECT id, body FROM payers WHERE user = ?", {stored(user)},
                    [&](const QSqlQuery& row) {
                        rows.push_back({stored(bodyOf(payerIn(textAt(row, 1)).forgotten())), row.value(0)});
                    })
            .and_then([&] {
                return database.changeEach("UPDATE payers SET digest = NULL, user = '', body = ? WHERE id = ?", rows);
            });
    });
}

Result<void> ChargeStore::compact(Time now) const {
    const Time oldest = startOfMonth(now, -monthsOfTotals);
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            return database
                .change(
                    "DELETE FROM charge_hours WHERE day < ? OR day <= (SELECT day FROM charge_hours ORDER BY day DESC "
                    "LIMIT 1 OFFSET ?)",
                    {stored(startOfDay(now, -daysOfHours)), stored(mostHourRows)})
                .and_then([&] { return database.run("DELETE FROM charge_days WHERE day < ?", {stored(oldest)}); })
                .and_then([&](const QSqlQuery& dropped) {
                    return dropped.numRowsAffected() == 0
                               ? Result<void>()
                               : database.change("DELETE FROM payers WHERE id NOT IN (SELECT payer FROM charge_days)");
                })
                .and_then([&] { return Coverage::dropBefore(database, Coverage::Track::Charges, oldest); });
        });
    });
}

Result<void> ChargeStore::checkWhole(Time since) const {
    return headroom::checkWhole(m_path, {"observed", "payers", "charge_days", "prices"}, since);
}

} // namespace headroom

#include "history/sample_store.h"

#include "history/database.h"

#include "history/salvage.h"
#include <QVariant>

namespace headroom {
namespace {

constexpr std::chrono::days fullDetail{2};
constexpr std::chrono::minutes coarseStep{5};

QVariantList keyOf(const Series& series) {
    return {stored(metricNames.of(series.metric)), stored(series.subject)};
}

Span spanOf(const QSqlQuery& row) {
    const auto number = [&](int column) { return row.value(column).toLongLong(); };
    return {Time(Seconds(number(0))), Time(Seconds(number(1))), number(2), number(3), number(4)};
}

Result<void> insert(Database& database, const Timelines& timelines) {
    for (const auto& [series, timeline] : timelines) {
        for (const Span& span : timeline) {
            const auto done = database.run(
                "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET finish = max(finish, "
                "excluded.finish), low = excluded.low, high = excluded.high, last = excluded.last",
                keyOf(series) + QVariantList{stored(span.start), stored(span.end), stored(span.low), stored(span.high),
                                             stored(span.last)});
            if (!done) {
                return tl::make_unexpected(done.error());
            }
        }
    }
    return {};
}

Result<Timelines> readEndingIn(Database& database, Time from, Time until) {
    Timelines found;
    return database
        .select("SELECT start, finish, low, high, last, metric, subject FROM spans WHERE finish >= ? AND finish < ?",
                {stored(from), stored(until)},
                [&](const QSqlQuery& row) {
                    if (const auto metric = metricNames.parse(row.value(5).toString().toStdString())) {
                        found[{*metric, row.value(6).toString().toStdString()}].push_back(spanOf(row));
                    }
                })
        .map([&] { return std::move(found); });
}

} // namespace

std::string_view metricName(Metric metric) {
    return metricNames.of(metric);
}

Result<std::string> SampleStore::write(const Timelines& timelines) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] { return insert(database, timelines); }).map([&] { return database.notice(); });
    });
}

Result<Timelines> SampleStore::read(const std::vector<Series>& wanted, Time from, Time to) const {
    return Database::read(m_path, [&](Database& database) -> Result<Timelines> {
        Timelines timelines;
        for (const Series& series : wanted) {
            std::vector<Span> spans;
            const auto done = database.select(
                "SELECT start, finish, low, high, last FROM spans WHERE metric = ? AND subject = ? AND start <= ? AND "
                "finish >= ?",
                keyOf(series) + QVariantList{stored(to), stored(from)},
                [&](const QSqlQuery& row) { spans.push_back(spanOf(row)); });
            if (!done) {
                return tl::make_unexpected(done.error());
            }
            timelines[series] = untangled(std::move(spans));
        }
        return timelines;
    });
}

Result<void> SampleStore::checkWhole(Time since) const {
    return headroom::checkWhole(m_path, {"spans", "marks"}, since);
}

Result<Timelines> SampleStore::readAll(Time from) const {
    return Database::read(
               m_path,
               [&](Database& database) {
                   return database.verify("spans").and_then([&] { return database.verify("marks"); }).and_then([&] {
                       return readEndingIn(database, from, Time::max());
                   });
               })
        .map([](Timelines timelines) {
            for (auto& [series, spans] : timelines) {
                spans = untangled(std::move(spans));
            }
            return timelines;
        });
}

Result<void> SampleStore::compact(Time now) const {
    return Database::write(m_path, [&](Database& database) {
        const auto downsample = [&](const Timelines& old) -> Result<void> {
            for (const auto& [series, spans] : old) {
                const Timeline coarse = coarsened(untangled(spans), coarseStep);
                if (coarse.size() == spans.size()) {
                    continue;
                }
                auto done = database
                                .change("DELETE FROM spans WHERE metric = ? AND subject = ? AND finish < ?",
                                        keyOf(series) + QVariantList{stored(now - fullDetail)})
                                .and_then([&, &key = series] { return insert(database, {{key, coarse}}); });
                if (!done) {
                    return done;
                }
            }
            return {};
        };
        return database.transact([&] {
            return database.change("DELETE FROM spans WHERE finish < ?", {stored(now - retention)})
                .and_then(
                    [&] { return database.change("DELETE FROM marks WHERE time < ?", {stored(now - retention)}); })
                .and_then([&] { return readEndingIn(database, Time(), now - fullDetail); })
                .and_then(downsample);
        });
    });
}

} // namespace headroom

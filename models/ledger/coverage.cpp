#include "ledger/coverage.h"

#include "history/database.h"

namespace headroom {
namespace {

// These names are stored: never rename one.
constexpr auto trackNames = enumNames<Coverage::Track>("charges", "use");
constexpr auto observerNames = enumNames<Observer>("headroom", "prometheus");

} // namespace

Result<Coverage> Coverage::read(Database& database, Track track, Interval range) {
    Coverage coverage;
    return database
        .select(
            "SELECT start, finish, source FROM observed WHERE track = ? AND finish > ? AND start < ? ORDER BY finish",
            {stored(trackNames.of(track)), stored(range.start), stored(range.end)},
            [&](const QSqlQuery& row) {
                coverage.m_pieces.push_back({{timeAt(row, 0), timeAt(row, 1)},
                                             observerNames.parse(textAt(row, 2)).value_or(Observer::Headroom)});
            })
        .map([&] { return std::move(coverage); });
}

Result<void> Coverage::add(Database& database, Track track, Observer observer, const std::vector<Interval>& gaps) {
    const QVariantList key{stored(trackNames.of(track)), stored(observerNames.of(observer))};
    Result<void> done;
    for (auto gap = gaps.begin(); done && gap != gaps.end();) {
        Interval run = *gap;
        for (++gap; gap != gaps.end() && gap->start == run.end; ++gap) {
            run.end = gap->end;
        }
        done = database
                   .run("UPDATE observed SET finish = ? WHERE finish = ? AND track = ? AND source = ?",
                        QVariantList{stored(run.end), stored(run.start)} + key)
                   .and_then([&](const QSqlQuery& query) {
                       return query.numRowsAffected() > 0
                                  ? Result<void>()
                                  : database.change("INSERT INTO observed VALUES (?, ?, ?, ?)",
                                                    key + QVariantList{stored(run.start), stored(run.end)});
                   });
    }
    return done;
}

Result<void> Coverage::dropBefore(Database& database, Track track, Time time) {
    const QVariantList values{stored(time), stored(trackNames.of(track))};
    return database.change("DELETE FROM observed WHERE finish <= ? AND track = ?", values).and_then([&] {
        return database.change("UPDATE observed SET start = ? WHERE track = ? AND start < ?",
                               values + QVariantList{stored(time)});
    });
}

std::vector<Coverage::Piece>::const_iterator Coverage::firstAfter(Time time) const {
    return std::ranges::upper_bound(m_pieces, time, {}, &Piece::end);
}

std::vector<Interval> Coverage::gapsIn(Interval range) const {
    std::vector<Interval> gaps;
    for (auto piece = firstAfter(range.start); piece != m_pieces.end() && piece->start < range.end; ++piece) {
        if (range.start < piece->start) {
            gaps.push_back({range.start, piece->start});
        }
        range.start = piece->end;
    }
    if (range.start < range.end) {
        gaps.push_back(range);
    }
    return gaps;
}

Seconds Coverage::observedIn(Interval range, std::optional<Observer> observer) const {
    Seconds total{0};
    for (auto piece = firstAfter(range.start); piece != m_pieces.end() && piece->start < range.end; ++piece) {
        total += observer.value_or(piece->observer) == piece->observer ? piece->within(range).length() : Seconds(0);
    }
    return total;
}

} // namespace headroom

#include "formats/local_time.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

QDateTime localOf(Time time) {
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count());
}

Time startOf(QDate date) {
    return Time(Seconds(date.startOfDay().toSecsSinceEpoch()));
}

} // namespace

Result<Time> parseLocalTime(std::string_view text, Time now) {
    static const QRegularExpression zoned(
        QStringLiteral(R"(^\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:?\d\d)$)"));
    static const QRegularExpression local(QStringLiteral(
        R"(^(?:(\d{4}-\d\d-\d\d)[ t]|([a-z]+) )?(\d\d?)(?::(\d\d)(?::(\d\d))?|(?= ?[ap]m)) ?([ap]m)?$)"));
    const QString given = QString::fromUtf8(text).simplified();
    const QDateTime present = localOf(now);
    QDateTime found = zoned.match(given).hasMatch() ? QDateTime::fromString(given, Qt::ISODate) : QDateTime();
    if (const auto match = local.match(given.toLower()); match.hasMatch()) {
        constexpr int noon = 12;
        const QString half = match.captured(6);
        const int hour = match.captured(3).toInt();
        const QTime time(half.isEmpty() || hour > noon ? hour : hour % noon + (half == u"pm" ? noon : 0),
                         match.captured(4).toInt(), match.captured(5).toInt());
        const QString day = match.captured(2);
        QDate date = QDate::fromString(match.captured(1), Qt::ISODate);
        for (int ahead = 7; ahead >= 0 && match.captured(1).isEmpty(); --ahead) {
            const QDate each = present.date().addDays(ahead);
            const bool isNamed =
                day.isEmpty() || (day.size() >= 3 && QLocale::c().dayName(each.dayOfWeek()).toLower().startsWith(day));
            const bool isMeant = (day == u"today" && ahead == 0) || (day == u"tomorrow" && ahead == 1) ||
                                 (isNamed && QDateTime(each, time) > present);
            date = isMeant ? each : date;
        }
        found = time.isValid() ? QDateTime(date, time) : found;
    }
    if (!found.isValid()) {
        return failure(Stage::Usage, fmt::format("\"{}\" is not a time.", text),
                       "Write 08:30, tomorrow 08:30, mon 08:30 or 2026-03-03 08:30.");
    }
    return Time(Seconds(found.toSecsSinceEpoch()));
}

Time startOfDay(Time time, int daysLater) {
    return startOf(localOf(time).date().addDays(daysLater));
}

Time startOfMonth(Time time, int monthsLater) {
    const QDate date = localOf(time).date();
    return startOf(QDate(date.year(), date.month(), 1).addMonths(monthsLater));
}

std::optional<Time> parseDay(std::string_view text) {
    const QDate date = QDate::fromString(QString::fromUtf8(text).trimmed(), QStringLiteral("yyyy-M-d"));
    return date.isValid() ? std::optional(startOf(date)) : std::nullopt;
}

std::optional<Time> parseMonth(std::string_view text) {
    for (const char* pattern : {"yyyy-M", "yyyy/M", "M/yyyy", "M.yyyy", "MMM yyyy", "MMMM yyyy"}) {
        if (const QDate date = QLocale::c().toDate(QString::fromUtf8(text).simplified(), QLatin1String(pattern));
            date.isValid()) {
            return startOf(date);
        }
    }
    return std::nullopt;
}

std::string localText(Time time, std::string_view pattern) {
    return QLocale::c().toString(localOf(time), QString::fromUtf8(pattern)).toStdString();
}

} // namespace headroom

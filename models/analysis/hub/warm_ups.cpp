#include "analysis/hub/warm_ups.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>

#include <fmt/format.h>

namespace headroom {
namespace {

Alert alertOn(const WarmUp& warmUp, const ClusterSnapshot& snapshot) {
    const Time start = nextStart(warmUp, snapshot.now);
    const std::string whose = fmt::format("It is for {} of {}", counted(warmUp.seats, "user"), warmUp.profile);
    const std::string end = fmt::format("ends by itself at {}.{}", zonedTimeText(start + warmUp.length),
                                        warmUp.weeklyIn.empty() ? "" : " It runs every week until it is ended.");
    Alert alert{"warm-up " + warmUp.path(),
                Severity::Neutral,
                fmt::format("A warm-up starts in {}", formatDuration(start - snapshot.now)),
                fmt::format("{}. It starts at {}, and {}", whose, zonedTimeText(start), end),
                warmUp.ns,
                {AlertSubject::Kind::WarmUp, warmUp.path()}};
    if (start > snapshot.now) {
        return alert;
    }
    int ready = 0;
    int coming = 0;
    for (const auto& pod : snapshot.pods) {
        if (pod->ns == warmUp.ns && !pod->deleting && labelValue(pod->labels, warmUpKey) == warmUp.name) {
            (pod->phase == Phase::Running ? ready : coming) += warmUp.seatsEach;
        }
    }
    const bool hasYielded = ready + coming < warmUp.seats && snapshot.now - start > std::chrono::minutes(1);
    alert.severity = coming > 0 || (ready == 0 && !hasYielded) ? Severity::Progress : Severity::Good;
    alert.title =
        fmt::format("A warm-up has {} of {} ready", std::min(ready, warmUp.seats), counted(warmUp.seats, "seat"));
    alert.detail = fmt::format(
        "{}, and {}{}{}", whose, end, coming > 0 ? " Some of its placeholders still wait for a node or the image." : "",
        hasYielded ? " Its other placeholders are gone, as they are once users have taken their nodes." : "");
    return alert;
}

} // namespace

Time nextStart(const WarmUp& warmUp, Time now) {
    if (warmUp.weeklyIn.empty() || warmUp.start + warmUp.length > now) {
        return warmUp.start;
    }
    // It keeps its hour of the day when the clocks change.
    const QTimeZone zone(QByteArray::fromStdString(warmUp.weeklyIn));
    const QDateTime first = QDateTime::fromSecsSinceEpoch(warmUp.start.time_since_epoch().count(),
                                                          zone.isValid() ? zone : QTimeZone::utc());
    for (auto weeks = std::max<std::int64_t>((now - warmUp.start) / std::chrono::weeks(1) - 1, 0);; ++weeks) {
        if (const Time start{Seconds(first.addDays(7 * weeks).toSecsSinceEpoch())};
            start + std::max(warmUp.length, Seconds(1)) > now) {
            return start;
        }
    }
}

std::string zonedTimeText(Time time) {
    return QLocale::c()
        .toString(QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count()), u"ddd d MMM HH:mm t")
        .toStdString();
}

std::vector<Alert> findWarmUps(const ClusterSnapshot& snapshot) {
    std::vector<Alert> alerts;
    for (const Records<WarmUp>* list : {&snapshot.warmUps, &snapshot.weeklyWarmUps}) {
        for (const auto& warmUp : *list) {
            if (!warmUp->deleting) {
                alerts.push_back(alertOn(*warmUp, snapshot));
            }
        }
    }
    return alerts;
}

} // namespace headroom

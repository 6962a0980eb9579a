#include "ui/widgets/period_box.h"

#include "formats/local_time.h"
#include "history/sample_store.h"
#include "ui/widgets/safe_text.h"

namespace headroom {

PeriodBox::PeriodBox(std::string_view none) {
    using std::chrono::hours;
    setObjectName(qs("Period"));
    setAccessibleName(qs("Period"));
    setSizeAdjustPolicy(AdjustToContents);
    if (!none.empty()) {
        addItem(qs(none));
    }
    for (const Seconds length : {hours(1), hours(6), hours(24), hours(7 * 24), hours(30 * 24)}) {
        addItem(qs(capitalised(Period::last(length, Time()).title())), static_cast<qlonglong>(length.count()));
    }
    m_firstMonth = count();
}

void PeriodBox::setNow(Time now) {
    if (m_month == startOfMonth(now)) {
        return;
    }
    m_month = startOfMonth(now);
    for (int back = 0; back <= monthsOfTotals; ++back) {
        const QString title = qs(Period::monthOf(startOfMonth(now, -back), now).title());
        m_firstMonth + back < count() ? setItemText(m_firstMonth + back, title) : addItem(title);
    }
}

std::optional<Period> PeriodBox::period(Time now) const {
    if (currentIndex() >= m_firstMonth) {
        return Period::monthOf(startOfMonth(m_month, m_firstMonth - currentIndex()), now);
    }
    return currentData().isValid() ? std::optional(Period::last(Seconds(currentData().toLongLong()), now))
                                   : std::nullopt;
}

void PeriodBox::choose(Seconds length) {
    setCurrentIndex(findData(static_cast<qlonglong>(length.count())));
}

} // namespace headroom

#pragma once

#include "ledger/period.h"

#include <QComboBox>

namespace headroom {

/// A list of periods: the last hours or days, and each month that is kept.
class PeriodBox : public QComboBox {
public:
    /// `none` names a first entry that stands for no period. Empty for no such entry.
    explicit PeriodBox(std::string_view none = "");

    /// Names the months up to that of `now`.
    void setNow(Time now);
    std::optional<Period> period(Time now) const;
    void choose(Seconds length);

private:
    int m_firstMonth = 0;
    Time m_month;
};

} // namespace headroom

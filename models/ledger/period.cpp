#include "ledger/period.h"

#include "core/text.h"
#include "formats/local_time.h"
#include "history/sample_store.h"

#include <fmt/format.h>

namespace headroom {

Period Period::monthOf(Time time, Time now) {
    return {{startOfMonth(time), std::min(startOfMonth(time, 1), now)}, true};
}

Result<Period> Period::parseMonth(std::string_view text, Time now) {
    const std::string word = lowered(trimmed(text));
    const auto start =
        word == "this" || word == "last" ? startOfMonth(now, word == "last" ? -1 : 0) : headroom::parseMonth(text);
    if (!start) {
        return failure(Stage::Usage, fmt::format("\"{}\" is not a month.", excerpt(text, 40)),
                       "Write 2026-11, this or last.");
    }
    const Time oldest = startOfMonth(now, -monthsOfTotals);
    if (*start > now || *start < oldest) {
        return failure(
            Stage::Usage,
            fmt::format("{} {}.", localText(*start, "MMMM yyyy"),
                        *start > now ? "has not begun" : "is older than the totals that are kept"),
            fmt::format("Give a month from {} to {}.", localText(oldest, "yyyy-MM"), localText(now, "yyyy-MM")));
    }
    return monthOf(*start, now);
}

Period Period::previous() const {
    if (!isMonth) {
        return last(length(), start);
    }
    const Time earlier = startOfMonth(start, -1);
    return {{earlier, end == startOfMonth(start, 1) ? start : std::min(earlier + length(), start)}, true};
}

std::string Period::title() const {
    if (isMonth) {
        return localText(start, "MMMM yyyy") + (end == startOfMonth(start, 1) ? "" : " so far");
    }
    const auto hours = std::chrono::floor<std::chrono::hours>(length());
    if (hours != length() || hours >= std::chrono::days(2)) {
        return "the last " + formatDuration(length());
    }
    return hours.count() == 1 ? "the last hour" : fmt::format("the last {} hours", hours.count());
}

} // namespace headroom

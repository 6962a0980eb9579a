#include "core/timestamp.h"

#include "core/text.h"

#include <fmt/chrono.h>

#include <cmath>
#include <map>

namespace headroom {

using namespace std::chrono;

Time currentTime() {
    return floor<seconds>(system_clock::now());
}

std::optional<Time> parseTime(std::string_view text) {
    constexpr std::string_view layout = "2006-01-02T15:04:05";
    if (text.size() < layout.size() || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':') {
        return std::nullopt;
    }
    const auto field = [&](std::size_t at, std::size_t length) {
        return static_cast<int>(parseInteger(text.substr(at, length)).value_or(-1));
    };
    const year_month_day date{year(field(0, 4)), month(field(5, 2)), day(field(8, 2))};
    const auto isUpTo = [&](std::size_t at, int most) { return field(at, 2) >= 0 && field(at, 2) <= most; };
    if (!date.ok() || !isUpTo(11, 23) || !isUpTo(14, 59) || !isUpTo(17, 60)) {
        return std::nullopt;
    }
    Time time = sys_days(date) + hours(field(11, 2)) + minutes(field(14, 2)) + seconds(field(17, 2));
    const auto zone = text.find_first_not_of(".0123456789 ", layout.size());
    if (zone != std::string_view::npos && (text[zone] == '+' || text[zone] == '-') && zone + 5 <= text.size()) {
        const auto offset = hours(field(zone + 1, 2)) + minutes(field(zone + (text[zone + 3] == ':' ? 4 : 3), 2));
        time += text[zone] == '+' ? -offset : offset;
    }
    return time >= Time() && time < sys_days(year(10'000) / 1 / 1) ? std::optional(time) : std::nullopt;
}

std::string formatTime(Time time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(time.time_since_epoch().count()));
}

std::string formatDuration(Seconds duration) {
    const auto wholeMinutes = floor<minutes>(duration).count();
    if (duration < 1min) {
        return fmt::format("{} s", std::max(duration, 0s).count());
    }
    if (duration < 1h) {
        return fmt::format("{} min", wholeMinutes);
    }
    if (duration < 10h && wholeMinutes % 60 != 0) {
        return fmt::format("{} h {} min", wholeMinutes / 60, wholeMinutes % 60);
    }
    return duration < 48h ? fmt::format("{} h", wholeMinutes / 60) : counted(floor<days>(duration).count(), "day");
}

std::optional<Seconds> parseGoDuration(std::string_view text) {
    static const std::map<std::string_view, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3},
                                                          {"s", 1},     {"m", 60},    {"h", 3600}};
    constexpr std::string_view figures = "0123456789.";
    constexpr double longest = 9e9;
    double total = 0;
    do {
        const std::string_view number = text.substr(0, text.find_first_not_of(figures));
        text.remove_prefix(number.size());
        const auto unit = units.find(text.substr(0, text.find_first_of(figures)));
        const auto count = parseDecimal(number);
        if (!count || unit == units.end()) {
            return std::nullopt;
        }
        text.remove_prefix(unit->first.size());
        total += *count * unit->second;
    } while (!text.empty());
    return total <= longest ? std::optional(Seconds(std::llround(total))) : std::nullopt;
}

} // namespace headroom

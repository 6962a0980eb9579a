#include "core/cron.h"

#include "core/text.h"

#include <array>
#include <bitset>
#include <map>

namespace headroom {
namespace {

struct CronField {
    int first;
    int last;
    std::string_view names; ///< Three letters for each value.
};

using CronValues = std::bitset<60>;

std::optional<int> cronValue(std::string_view text, const CronField& field) {
    const std::size_t place = text.size() == 3 ? field.names.find(text) : std::string_view::npos;
    const auto value = place == std::string_view::npos ? parseCount(text) : field.first + static_cast<int>(place / 3);
    return value >= field.first && value <= field.last ? value : std::nullopt;
}

std::optional<CronValues> cronValues(std::string_view list, const CronField& field) {
    CronValues values;
    for (const std::string& item : split(list, ",")) {
        const std::string_view range = before(item, "/");
        const bool isAny = range == "*" || range == "?";
        const auto step = range == item ? 1 : parseCount(after(item, "/"));
        const auto low = isAny ? field.first : cronValue(before(range, "-"), field);
        auto high = isAny || range != item ? field.last : low;
        high = contains(range, "-") ? cronValue(after(range, "-"), field) : high;
        if (!low || !high || step < 1) {
            return std::nullopt;
        }
        for (std::int64_t value = *low; value <= *high; value += *step) {
            values.set(value);
        }
    }
    return values;
}

} // namespace

std::optional<bool> firedBetween(std::string_view schedule, Time from, Time to) {
    namespace chrono = std::chrono;
    static const std::map<std::string_view, std::string_view> macros{
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
        {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}};
    constexpr std::array<CronField, 5> fields{
        {{0, 59}, {0, 23}, {1, 31}, {1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"}, {0, 6, "sunmontuewedthufrisat"}}};
    Strings words = split(lowered(macros.contains(schedule) ? macros.at(schedule) : schedule), " ");
    std::erase(words, "");
    std::array<CronValues, fields.size()> allowed;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const auto values = words.size() == fields.size() ? cronValues(words[index], fields.at(index)) : std::nullopt;
        if (!values) {
            return std::nullopt;
        }
        allowed.at(index) = *values;
    }
    // Where both the day of the month and that of the week are given, either will do.
    const bool needsBoth = words[2] == "*" || words[2] == "?" || words[4] == "*" || words[4] == "?";
    for (auto today = floor<chrono::days>(to); today >= floor<chrono::days>(from); today -= chrono::days(1)) {
        const chrono::year_month_day date(today);
        const bool isDate = allowed[2][static_cast<unsigned>(date.day())];
        const bool isWeekday = allowed[4][chrono::weekday(today).c_encoding()];
        const bool isDue =
            allowed[3][static_cast<unsigned>(date.month())] && (needsBoth ? isDate && isWeekday : isDate || isWeekday);
        for (int minute = 0; isDue && minute < 24 * 60; ++minute) {
            const Time time = today + chrono::minutes(minute);
            if (allowed[0][minute % 60] && allowed[1][minute / 60] && time > from && time <= to) {
                return true;
            }
        }
    }
    return false;
}

} // namespace headroom

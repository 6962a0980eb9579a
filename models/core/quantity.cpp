#include "core/quantity.h"

#include "core/text.h"

#include <fmt/format.h>

#include <array>
#include <limits>

namespace headroom {
namespace {

struct Suffix {
    std::string_view text;
    int powerOfTwo = 0;
    int powerOfTen = 0;
};

constexpr std::array<Suffix, 16> suffixes{{{"Ei", 60, 0},
                                           {"Pi", 50, 0},
                                           {"Ti", 40, 0},
                                           {"Gi", 30, 0},
                                           {"Mi", 20, 0},
                                           {"Ki", 10, 0},
                                           {"E", 0, 18},
                                           {"P", 0, 15},
                                           {"T", 0, 12},
                                           {"G", 0, 9},
                                           {"M", 0, 6},
                                           {"k", 0, 3},
                                           {"", 0, 0},
                                           {"m", 0, -3},
                                           {"u", 0, -6},
                                           {"n", 0, -9}}};

std::optional<Suffix> parseSuffix(std::string_view text) {
    if (const auto* known = std::ranges::find(suffixes, text, &Suffix::text); known != suffixes.end()) {
        return *known;
    }
    constexpr int largestExponent = 400;
    const auto exponent = text[0] == 'e' || text[0] == 'E' ? parseInteger(text.substr(1)) : std::nullopt;
    if (!exponent || *exponent > largestExponent || *exponent < -largestExponent) {
        return std::nullopt;
    }
    return Suffix{text, 0, static_cast<int>(*exponent)};
}

} // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
    constexpr Wide largest = Wide(std::numeric_limits<std::int64_t>::max()) * 1000;
    constexpr Wide overflowGuard = Wide(1) << 120;

    text = trimmed(text);
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    const std::string_view number = text.substr(0, text.find_first_not_of(".0123456789"));
    const auto suffix = parseSuffix(text.substr(number.size()));
    if (!suffix || number.empty() || number == "." || std::ranges::count(number, '.') > 1) {
        return std::nullopt;
    }

    Wide milli = 0;
    for (const char digit : number) {
        if (milli > overflowGuard) {
            return std::nullopt;
        }
        milli = digit == '.' ? milli : milli * 10 + (digit - '0');
    }
    if (milli > overflowGuard >> suffix->powerOfTwo) {
        return std::nullopt;
    }
    milli <<= suffix->powerOfTwo;
    int exponent = suffix->powerOfTen + 3 - static_cast<int>(after(number, ".").size());
    for (; exponent > 0 && milli < largest; --exponent) {
        milli *= 10;
    }
    for (; exponent < 0; ++exponent) {
        milli = (milli + 9) / 10;
    }
    milli = std::min(milli, largest);
    return Quantity(negative ? -milli : milli);
}

std::int64_t Quantity::units() const {
    constexpr Wide largest = std::numeric_limits<std::int64_t>::max();
    return static_cast<std::int64_t>(std::clamp((m_milli + (m_milli > 0 ? 999 : 0)) / 1000, -largest, largest));
}

std::int64_t Quantity::timesHolding(Quantity part) const {
    return m_milli > 0 && part.m_milli > 0 ? Quantity(m_milli / part.m_milli * 1000).units() : 0;
}

std::string Quantity::asCount() const {
    return m_milli % 1000 == 0 ? fmt::format("{}", m_milli / 1000) : fmt::format("{}m", m_milli);
}

std::string Quantity::asBytes() const {
    std::string shortest = asCount();
    for (const Suffix& suffix : suffixes) {
        Wide scale = Wide(1000) << suffix.powerOfTwo;
        for (int power = 0; power < suffix.powerOfTen; ++power) {
            scale *= 10;
        }
        if (scale > 1000 && m_milli % scale == 0) {
            std::string spelled = fmt::format("{}{}", m_milli / scale, suffix.text);
            if (spelled.size() < shortest.size()) {
                shortest = std::move(spelled);
            }
        }
    }
    return shortest;
}

} // namespace headroom

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace headroom {

inline constexpr std::int64_t kibibyte = 1024;
inline constexpr std::int64_t mebibyte = 1024 * kibibyte;
inline constexpr std::int64_t gibibyte = 1024 * mebibyte;

/// A Kubernetes quantity, exact to the thousandth that the API server rounds up to.
class Quantity {
public:
    constexpr Quantity() = default;
    static constexpr Quantity fromMilli(std::int64_t milli) { return Quantity(milli); }
    static constexpr Quantity fromUnits(std::int64_t units) { return Quantity(Wide(units) * 1000); }
    static constexpr Quantity fromMebibytes(std::int64_t count) { return fromUnits(count) * mebibyte; }
    static std::optional<Quantity> parse(std::string_view text);

    /// Whole units, rounded up as the scheduler does.
    std::int64_t units() const;
    double toDouble() const { return static_cast<double>(m_milli) / 1000; }
    bool isPositive() const { return m_milli > 0; }
    /// How many times `part` fits in this.
    std::int64_t timesHolding(Quantity part) const;

    /// The exact value as a count: "3", "3920m".
    std::string asCount() const;
    /// The exact value in its shortest unit of bytes: "1Mi", "8G", "1025".
    std::string asBytes() const;

    constexpr Quantity operator+(Quantity other) const { return Quantity(m_milli + other.m_milli); }
    constexpr Quantity operator-(Quantity other) const { return Quantity(m_milli - other.m_milli); }
    constexpr Quantity operator*(std::int64_t factor) const { return Quantity(m_milli * factor); }
    auto operator<=>(const Quantity&) const = default;

private:
    // Thousandths of a byte overflow 64 bits at 8 PiB, which the disks of a large cluster exceed.
    __extension__ using Wide = __int128;
    constexpr explicit Quantity(Wide milli) : m_milli(milli) {}

    Wide m_milli = 0;
};

} // namespace headroom

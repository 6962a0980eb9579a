#include "core/resources.h"

#include "core/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace headroom {
namespace {

struct Unit {
    double size = 1;
    std::string_view suffix;
};

Unit unitFor(std::string_view name, Quantity amount) {
    if (!resource::isBytes(name)) {
        return {};
    }
    constexpr double tebibyte = 1024.0 * gibibyte;
    const double bytes = std::abs(amount.toDouble());
    if (bytes >= tebibyte) {
        return {tebibyte, " TiB"};
    }
    return bytes >= gibibyte ? Unit{gibibyte, " GiB"} : Unit{mebibyte, " MiB"};
}

std::string figure(double value, resource::Rounding rounding = resource::Rounding::Nearest) {
    const double size = std::abs(value);
    const double fine = size >= 1 ? 10 : 100;
    const double scale = size >= 100 ? 1 : fine;
    double steps = std::round(value * scale);
    if (rounding != resource::Rounding::Nearest) {
        steps = rounding == resource::Rounding::Down ? std::floor(value * scale) : std::ceil(value * scale);
    }
    return fmt::format("{}", steps / scale);
}

/// Whether an amount of bytes reads at a glance: "118687Mi" does, "16106127361" and "15728641Ki" do not.
bool isTidySpelling(std::string_view spelling) {
    const std::size_t digits = spelling.find_first_not_of("-0123456789");
    if (digits == std::string_view::npos) {
        return spelling == "0";
    }
    const bool isSmallUnit = contains("mkK", spelling.substr(digits, 1));
    return digits <= (isSmallUnit ? 4U : 6U);
}

} // namespace

bool resource::isBytes(std::string_view name) {
    return name.ends_with(memory) || name.ends_with("storage") || contains(name, "hugepages-");
}

bool resource::isExtended(std::string_view name) {
    return contains(name, "/") && !contains(name, "kubernetes.io/");
}

bool resource::isAccelerator(std::string_view name) {
    constexpr auto prefixes = std::to_array<std::string_view>(
        {"nvidia.com/", "amd.com/", "gpu.intel.com/i915", "gpu.intel.com/xe", "habana.ai/", "aws.amazon.com/neuron",
         "google.com/tpu", "microsoft.com/directx"});
    constexpr std::array bookkeeping{"mem", "cores", "monitoring", "hostdev", "rdma", "percentage"};
    return contains(name, "/") &&
           std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); }) &&
           std::ranges::none_of(bookkeeping, [&](const char* word) { return contains(name, word); });
}

std::string resource::exact(std::string_view name, Quantity amount) {
    return isBytes(name) ? amount.asBytes() : amount.asCount();
}

std::string resource::rounded(std::string_view name, Quantity amount) {
    const Unit unit = unitFor(name, amount);
    return fmt::format("{}{}", figure(amount.toDouble() / unit.size), unit.suffix);
}

std::string resource::roundedShare(std::string_view name, Quantity part, Quantity whole) {
    return fmt::format("{} / {}", figure(part.toDouble() / unitFor(name, whole).size), rounded(name, whole));
}

std::string resource::spoken(std::string_view name, Quantity amount, Rounding rounding) {
    std::string spelling = exact(name, amount);
    if (!isBytes(name) || isTidySpelling(spelling)) {
        return spelling;
    }
    const double bytes = std::abs(amount.toDouble());
    Unit unit = unitFor(name, amount);
    if (bytes < kibibyte) {
        unit = {1, amount == Quantity::fromUnits(1) ? " byte" : " bytes"};
    } else if (bytes < mebibyte) {
        unit = {kibibyte, " KiB"};
    }
    return fmt::format("{}{}", figure(amount.toDouble() / unit.size, rounding), unit.suffix);
}

Quantity Resources::operator[](std::string_view name) const {
    const auto entry = std::ranges::find(m_entries, name, &Entry::first);
    return entry == m_entries.end() ? Quantity() : entry->second;
}

bool Resources::has(std::string_view name) const {
    return std::ranges::find(m_entries, name, &Entry::first) != m_entries.end();
}

Quantity& Resources::slot(std::string_view name) {
    // Equality is far cheaper than order, as it starts with the lengths.
    if (const auto known = std::ranges::find(m_entries, name, &Entry::first); known != m_entries.end()) {
        return known->second;
    }
    return m_entries.emplace(std::ranges::lower_bound(m_entries, name, {}, &Entry::first), name, Quantity())->second;
}

void Resources::set(std::string_view name, Quantity amount) {
    slot(name) = amount;
}

void Resources::add(std::string_view name, Quantity amount) {
    Quantity& total = slot(name);
    total = total + amount;
}

void Resources::remove(std::string_view name) {
    std::erase_if(m_entries, [&](const Entry& entry) { return entry.first == name; });
}

Resources& Resources::operator+=(const Resources& other) {
    for (const auto& [name, amount] : other) {
        add(name, amount);
    }
    return *this;
}

Resources& Resources::operator-=(const Resources& other) {
    for (const auto& [name, amount] : other) {
        add(name, Quantity() - amount);
    }
    return *this;
}

void Resources::raiseTo(const Resources& other) {
    for (const auto& [name, amount] : other) {
        Quantity& own = slot(name);
        own = std::max(own, amount);
    }
}

void Resources::fillFrom(const Resources& defaults) {
    for (const auto& [name, amount] : defaults) {
        if (!has(name)) {
            set(name, amount);
        }
    }
}

std::string Resources::describe(std::string_view separator) const {
    Strings parts;
    for (const auto& [name, amount] : m_entries) {
        parts.push_back(fmt::format("{}{}{}", name, separator, resource::exact(name, amount)));
    }
    return join(parts, ", ");
}

std::string Resources::spoken(std::string_view separator, resource::Rounding rounding) const {
    Strings parts;
    for (const auto& [name, amount] : m_entries) {
        parts.push_back(fmt::format("{}{}{}", name, separator, resource::spoken(name, amount, rounding)));
    }
    return join(parts, ", ");
}

} // namespace headroom

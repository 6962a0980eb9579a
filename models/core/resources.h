#pragma once

#include "core/quantity.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace headroom {

namespace resource {
inline constexpr std::string_view cpu = "cpu";
inline constexpr std::string_view memory = "memory";
inline constexpr std::string_view pods = "pods";
inline constexpr std::string_view nodes = "nodes"; ///< Only in limits on growth.
inline constexpr std::string_view disk = "ephemeral-storage";
inline constexpr std::string_view nvidiaGpu = "nvidia.com/gpu";
inline constexpr std::string_view amdGpu = "amd.com/gpu";

bool isBytes(std::string_view name);
/// A resource that a device plugin or an operator adds to a node.
bool isExtended(std::string_view name);
/// A GPU, a slice or share of one, or another accelerator.
bool isAccelerator(std::string_view name);

/// As Kubernetes spells it, with nothing rounded: "118687Mi", "3920m".
std::string exact(std::string_view name, Quantity amount);
/// Rounded for tables and bars: "115.9 GiB", "3.9".
std::string rounded(std::string_view name, Quantity amount);
/// Two amounts in one unit: "12 / 29.9 GiB".
std::string roundedShare(std::string_view name, Quantity part, Quantity whole);

enum class Rounding { Nearest, Down, Up };
/// For sentences: a tidy spelling as it is ("15Gi", "3900m"), any other rounded ("15.1 GiB", "1 byte").
std::string spoken(std::string_view name, Quantity amount, Rounding rounding = Rounding::Nearest);
} // namespace resource

/// Amounts by resource name, in name order. A name that is absent has the amount zero.
class Resources {
public:
    using Entry = std::pair<std::string, Quantity>;

    Quantity operator[](std::string_view name) const;
    bool has(std::string_view name) const;
    void set(std::string_view name, Quantity amount);
    void add(std::string_view name, Quantity amount);
    void remove(std::string_view name);

    Resources& operator+=(const Resources& other);
    Resources& operator-=(const Resources& other);
    /// Takes the larger amount of each resource.
    void raiseTo(const Resources& other);
    /// Takes those resources that this does not name.
    void fillFrom(const Resources& defaults);

    /// "cpu 2, memory 8Gi".
    std::string describe(std::string_view separator = " ") const;
    /// The same for sentences, with no raw count of bytes.
    std::string spoken(std::string_view separator = " ",
                       resource::Rounding rounding = resource::Rounding::Nearest) const;
    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    auto operator<=>(const Resources&) const = default;

private:
    Quantity& slot(std::string_view name);

    std::vector<Entry> m_entries;
};

} // namespace headroom

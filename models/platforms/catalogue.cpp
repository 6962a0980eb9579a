#include "platforms/catalogue.h"

#include "core/enum_names.h"

#include <unordered_map>

namespace headroom {
namespace {

constexpr auto cloudNames = enumNames<Cloud>("aws", "gcp", "azure");

InstanceType typeOf(Strings cells) {
    enum Column {
        CloudName,
        Name,
        Cpus,
        Memory,
        Arch,
        GpuCount,
        GpuVendor,
        GpuModel,
        GpuMemory,
        MaxPods,
        Price,
        Count
    };
    cells.resize(Count);
    InstanceType type{cloudNames.parse(cells[CloudName]).value_or(Cloud::Aws),
                      cells[Name],
                      parseCount(cells[Cpus]).value_or(0),
                      parseInteger(cells[Memory]),
                      cells[Arch],
                      std::nullopt,
                      cells[GpuCount].empty() && cells[GpuVendor].empty(),
                      parseInteger(cells[GpuMemory]),
                      parseCount(cells[MaxPods]),
                      parseDecimal(trimmed(cells[Price]))};
    if (!cells[GpuVendor].empty()) {
        type.gpu = GpuHardware{cells[GpuVendor], cells[GpuModel], parseCount(cells[GpuCount])};
    }
    return type;
}

/// The anonymiser keeps a type's name whole, so no part of it may be of someone's own choosing.
std::optional<InstanceType> customType(std::string_view name) {
    const std::string_view family = before(name, "custom-");
    const Strings sizes = split(after(name, "custom-"), "-");
    const auto isOfFamily = [&](const InstanceType& type) {
        return type.cloud == Cloud::Gcp && type.name.substr(0, type.name.find('-') + 1) == family;
    };
    const bool isGoogles = (sizes.size() == 2 || (sizes.size() == 3 && sizes[2] == "ext")) &&
                           (family.empty() || std::ranges::any_of(catalogue(), isOfFamily));
    const auto cpus = isGoogles ? parseCount(sizes[0]) : std::nullopt;
    const auto memory = cpus ? parseCount(sizes[1]) : std::nullopt;
    constexpr int mostCpus = 10'000;
    if (!cpus || !memory || *cpus < 1 || *cpus > mostCpus) {
        return std::nullopt;
    }
    return InstanceType{Cloud::Gcp, std::string(name), *cpus, *memory, "amd64", std::nullopt, true};
}

} // namespace

const std::vector<InstanceType>& catalogue() {
    static const std::vector<InstanceType> types = [] {
        const char* table =
#include "instance-types.csv.inc"
            ;
        std::vector<InstanceType> rows;
        for (const std::string& line : split(after(table, "\n"), "\n")) {
            rows.push_back(typeOf(split(line, ",")));
        }
        return rows;
    }();
    return types;
}

std::optional<InstanceType> findInstanceType(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string, const InstanceType*> index;
        for (const InstanceType& type : catalogue()) {
            index.emplace(lowered(type.name), &type);
        }
        return index;
    }();
    const auto known = byName.find(lowered(name));
    return known == byName.end() ? customType(name) : *known->second;
}

} // namespace headroom

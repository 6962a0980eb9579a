#include "platforms/platform.h"

#include "platforms/rows.h"

namespace headroom {
namespace {

std::optional<int> sumOfBound(const std::vector<ScalingUnit>& units, std::optional<int> ScalingUnit::* bound) {
    std::optional<int> sum = 0;
    for (const ScalingUnit& unit : units) {
        const std::optional<int> value = unit.*bound;
        sum = sum && value ? std::optional(*sum + *value) : std::nullopt;
    }
    return sum;
}

} // namespace

const std::vector<Platform>& platforms() {
    // eksctl also labels its managed groups, and Karpenter on AKS also sets an agent pool.
    static const std::vector<Platform> rows{
        karpenterPlatform(), eksPlatform(),          eksctlPlatform(),     kopsPlatform(),   gkePlatform(),
        aksPlatform(),       digitalOceanPlatform(), clusterApiPlatform(), customPlatform(), plainAutoscalerPlatform(),
        noPlatform()};
    return rows;
}

const Platform& platformOf(Provider provider) {
    const auto row = std::ranges::find(platforms(), provider, &Platform::id);
    return row == platforms().end() ? platforms().back() : *row;
}

Strings allPoolLabels() {
    Strings keys;
    for (const Platform& platform : platforms()) {
        keys.insert(keys.end(), platform.poolLabels.begin(), platform.poolLabels.end());
    }
    return keys;
}

std::optional<bool> isSpot(const Labels& labels) {
    bool isMarked = false;
    for (const Platform& platform : platforms()) {
        for (const std::string& key : platform.capacityTypeLabels) {
            if (const std::string* value = findLabel(labels, key)) {
                return lowered(*value) == "spot" || *value == "preemptible";
            }
        }
        for (const auto& [key, mark] : platform.spotLabels) {
            const std::string* value = findLabel(labels, key);
            isMarked = isMarked || (value && (mark.empty() || *value == mark));
        }
    }
    return isMarked ? std::optional(true) : std::nullopt;
}

ReportedBounds summedBounds(const std::vector<ScalingUnit>& units) {
    return {sumOfBound(units, &ScalingUnit::min), sumOfBound(units, &ScalingUnit::max)};
}

bool haveEqualMaxima(const std::vector<ScalingUnit>& units) {
    return std::ranges::all_of(units, [&](const ScalingUnit& unit) { return unit.max == units[0].max; });
}

bool hasBoundsPerZone(const NodeGroup& group) {
    return platformOf(group.provider).hasZonalBounds && group.units.size() > 1 && group.max &&
           haveEqualMaxima(group.units);
}

} // namespace headroom

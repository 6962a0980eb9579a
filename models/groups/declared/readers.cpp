#include "groups/declared/readers.h"

#include "platforms/platform.h"

#include <fmt/format.h>

#include <utility>

namespace headroom::declared {

Taints taintsOf(const Json& value) {
    Strings spelled;
    for (const Json& item : itemsOf(value)) {
        spelled.push_back(item.is_object() ? fmt::format("{}={}:{}", textOf(at(item, "key")), textOf(at(item, "value")),
                                                         textOf(at(item, "effect")))
                                           : textOf(item));
    }
    for (const auto& [key, rest] : entriesOf(value)) {
        spelled.push_back(key + (contains(textOf(rest), ":") ? "=" : ":") + textOf(rest));
    }
    Taints taints;
    for (const std::string& text : spelled) {
        const auto taint = Taint::parse(text);
        if (!taint) {
            throw BadSetting(
                fmt::format("the taint \"{}\" is not key=value:Effect, with NoSchedule, PreferNoSchedule or NoExecute",
                            excerpt(text, 80)),
                std::string(before(before(text, "="), ":")));
        }
        appendUnique(taints, *taint);
    }
    return taints;
}

std::optional<int> countOf(const Json& map, const std::string& key) {
    constexpr int largest = 1'000'000;
    const Json& value = at(map, key);
    const auto count = integerOf(value);
    if (!value.is_null() && (!count || *count < 0 || *count > largest)) {
        throw BadSetting(fmt::format("{} is {}, which is not a count", key, excerpt(printJson(value), 60)),
                         textOf(value).empty() ? key : textOf(value));
    }
    return count;
}

std::optional<int> overZones(std::optional<int> each, const Strings& zones) {
    if (!each || (*each != 0 && zones.empty())) {
        return std::nullopt;
    }
    const std::int64_t total = std::int64_t{*each} * std::ssize(zones);
    return std::in_range<int>(total) ? std::optional(static_cast<int>(total)) : std::nullopt;
}

void attachGkeGpus(GroupTemplate& group, const std::string& accelerator, int count) {
    group.gpu = GpuHardware{"nvidia", accelerator, count};
    group.labels["cloud.google.com/gke-accelerator"] = accelerator;
    appendUnique(group.taints, {std::string(resource::nvidiaGpu), "present", Effect::NoSchedule});
}

void markSpot(GroupTemplate& group, bool spot) {
    group.spot = spot;
    if (const auto mark = platformOf(group.provider).markCapacityType) {
        mark(group, spot);
    }
}

} // namespace headroom::declared

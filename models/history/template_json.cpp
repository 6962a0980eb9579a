#include "history/template_json.h"

namespace headroom {
namespace {

Json toJson(const Resources& amounts) {
    Json json = Json::object();
    for (const auto& [name, amount] : amounts) {
        json[name] = resource::exact(name, amount);
    }
    return json;
}

Resources resourcesOf(const Json& json) {
    Resources amounts;
    for (const auto& [name, text] : labelsOf(json)) {
        amounts.set(name, Quantity::parse(text).value_or(Quantity()));
    }
    return amounts;
}

template <class T>
Json spelled(const std::vector<T>& items) {
    Strings texts;
    std::ranges::transform(items, std::back_inserter(texts), &T::describe);
    return texts;
}

template <class T>
std::vector<T> parsed(const Json& json) {
    std::vector<T> items;
    for (const std::string& text : stringsOf(json)) {
        if (auto item = T::parse(text)) {
            items.push_back(std::move(*item));
        }
    }
    return items;
}

} // namespace

Json templateToJson(const GroupTemplate& group) {
    const GpuSetup& setup = group.gpuSetup;
    return {{"name", group.name},
            {"provider", providerName(group.provider)},
            {"origin", originName(group.origin)},
            {"source", group.source},
            {"seen", group.seen ? Json(formatTime(*group.seen)) : Json()},
            {"unitNames", group.unitNames},
            {"instanceTypes", group.instanceTypes},
            {"labels", group.labels},
            {"taints", spelled(group.taints)},
            {"zones", group.zones},
            {"labelsUnknown", group.labelsUnknown},
            {"taintsUnknown", group.taintsUnknown},
            {"spot", orNull(group.spot)},
            {"min", orNull(group.min)},
            {"max", orNull(group.max)},
            {"maxPods", orNull(group.maxPods)},
            {"gpu",
             group.gpu
                 ? Json{{"vendor", group.gpu->vendor}, {"model", group.gpu->model}, {"count", orNull(group.gpu->count)}}
                 : Json()},
            {"gpuResources", toJson(group.gpuResources)},
            {"missingDriver", setup.missingDriver},
            {"driverSetting", setup.driverSetting},
            {"managedPlugin", setup.managedPlugin},
            {"plannedPlugin", setup.plannedPlugin ? spelled(*setup.plannedPlugin) : Json()},
            {"capacity", toJson(group.capacity)},
            {"allocatable", toJson(group.allocatable)},
            {"onlyIfListed", group.onlyIfListed},
            {"mayHaveSiblings", group.mayHaveSiblings},
            {"untaggedLabels", group.untaggedLabels}};
}

GroupTemplate templateFromJson(const Json& json) {
    const auto text = [&](std::string_view key) { return textOf(at(json, key)); };
    const Json& gpu = at(json, "gpu");
    const Json& plugin = at(json, "plannedPlugin");
    return {
        .name = text("name"),
        .provider = parseProvider(text("provider")).value_or(Provider::None),
        .origin = parseOrigin(text("origin")).value_or(Origin::Declared),
        .source = text("source"),
        .seen = parseTime(text("seen")),
        .unitNames = stringsOf(at(json, "unitNames")),
        .instanceTypes = stringsOf(at(json, "instanceTypes")),
        .labels = labelsOf(at(json, "labels")),
        .taints = parsed<Taint>(at(json, "taints")),
        .zones = stringsOf(at(json, "zones")),
        .labelsUnknown = isTrue(at(json, "labelsUnknown")),
        .taintsUnknown = isTrue(at(json, "taintsUnknown")),
        .spot = at(json, "spot").is_null() ? std::nullopt : std::optional(isTrue(at(json, "spot"))),
        .min = integerOf(at(json, "min")),
        .max = integerOf(at(json, "max")),
        .maxPods = integerOf(at(json, "maxPods")),
        .gpu = gpu.is_null() ? std::nullopt
                             : std::optional(GpuHardware{textOf(at(gpu, "vendor")), textOf(at(gpu, "model")),
                                                         integerOf(at(gpu, "count"))}),
        .gpuResources = resourcesOf(at(json, "gpuResources")),
        .gpuSetup = {text("missingDriver"), text("driverSetting"), isTrue(at(json, "managedPlugin")),
                     plugin.is_null() ? std::nullopt : std::optional(parsed<Toleration>(plugin))},
        .capacity = resourcesOf(at(json, "capacity")),
        .allocatable = resourcesOf(at(json, "allocatable")),
        .onlyIfListed = isTrue(at(json, "onlyIfListed")),
        .mayHaveSiblings = isTrue(at(json, "mayHaveSiblings")),
        .untaggedLabels = labelsOf(at(json, "untaggedLabels")),
    };
}

} // namespace headroom

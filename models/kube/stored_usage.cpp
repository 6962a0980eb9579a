#include "kube/stored_usage.h"

namespace headroom {
namespace {

Json amountsJson(const MeasuredUse& use) {
    Json json = Json::object();
    for (const auto& [key, amounts] : use) {
        for (const auto& [name, amount] : amounts) {
            json[key][name] = resource::exact(name, amount);
        }
    }
    return json;
}

MeasuredUse amountsOf(Field field) {
    MeasuredUse use;
    for (const Field& entry : field.entries()) {
        const Resources amounts = entry.resources();
        if (amounts.has(resource::cpu) && amounts.has(resource::memory)) {
            use.emplace(entry.key(), amounts);
        }
    }
    return use;
}

GpuSample sampleOf(Field field) {
    const double load = parseDecimal(field["load"].text()).value_or(-1);
    if (!(load >= 0 && load <= 1)) {
        field["load"].reject("a number from 0 to 1");
    }
    GpuSample sample{field["node"].text(), field["device"].text(), field["pod"].text(), load};
    if (field["memoryUsed"] && field["memoryTotal"]) {
        sample.memoryUsed = field["memoryUsed"].quantity();
        sample.memoryTotal = field["memoryTotal"].quantity();
    }
    sample.quietFor = Seconds(std::max(field["quietSeconds"].integer().value_or(0), 0));
    return sample;
}

} // namespace

Json storedUsageJson(const UsageMetrics& reading) {
    const auto bytes = [](const std::optional<Quantity>& amount) { return amount ? Json(amount->asBytes()) : Json(); };
    Json json{{"nodes", amountsJson(reading.nodes)},
              {"pods", amountsJson(reading.pods)},
              {"gpuSource", reading.gpuSource},
              {"faults", reading.faults}};
    for (const GpuSample& sample : reading.gpus) {
        json["gpus"].push_back({{"node", sample.node},
                                {"device", sample.device},
                                {"pod", sample.pod},
                                {"load", sample.load},
                                {"memoryUsed", bytes(sample.memoryUsed)},
                                {"memoryTotal", bytes(sample.memoryTotal)},
                                {"quietSeconds", sample.quietFor.count()}});
    }
    for (const VolumeUse& volume : reading.volumes) {
        json["volumes"].push_back({{"namespace", volume.ns},
                                   {"claimName", volume.claim},
                                   {"size", volume.size.asBytes()},
                                   {"share", volume.share},
                                   {"isOfInodes", volume.isOfInodes}});
    }
    return json;
}

UsageMetrics storedUsageOf(Field use) {
    UsageMetrics reading{
        amountsOf(use["nodes"]), amountsOf(use["pods"]), {}, use["gpuSource"].text(), use["faults"].strings()};
    std::ranges::transform(use["gpus"].items(), std::back_inserter(reading.gpus), sampleOf);
    for (const Field& volume : use["volumes"].items()) {
        reading.volumes.push_back(
            {volume["namespace"].text(), volume["claimName"].text(), volume["size"].quantity().value_or(Quantity()),
             std::clamp(parseDecimal(volume["share"].text()).value_or(0), 0.0, 1.0), volume["isOfInodes"].isTrue()});
    }
    return reading;
}

} // namespace headroom

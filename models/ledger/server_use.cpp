#include "ledger/server_use.h"

#include <cmath>

namespace headroom {
namespace {

// The steps are stored: never change these.
constexpr double lowestCores = 0.001;
constexpr double coreStep = 1.05;

} // namespace

ServerUse ServerUse::of(const Start& start) {
    return {start.id, start.ns, start.user, start.profiles, start.choices, start.requests};
}

void ServerUse::add(const UseSample& sample, Interval time) {
    life = measured == Seconds(0) ? time : Interval{std::min(life.start, time.start), std::max(life.end, time.end)};
    measured += time.length();
    peakMemory = std::max(peakMemory, sample.memory);
    peakGpuMemory = std::max(peakGpuMemory, sample.gpuMemory);
    if (sample.cores) {
        const double steps = std::log(std::max(*sample.cores, lowestCores) / lowestCores) / std::log(coreStep);
        ofCores[static_cast<int>(std::lround(steps))] += time.length();
    }
    if (sample.gpuLoad && time.length() > Seconds(0)) {
        gpuMeasured += time.length();
        gpuLoad = std::lerp(gpuLoad, *sample.gpuLoad, hoursIn(time.length()) / hoursIn(gpuMeasured));
    }
}

std::optional<double> ServerUse::coresAt(double share) const {
    double left = 0;
    std::ranges::for_each(ofCores, [&](const auto& each) { left += static_cast<double>(each.second.count()) * share; });
    for (const auto& [step, length] : ofCores) {
        left -= static_cast<double>(length.count());
        if (left <= 1e-6) {
            return lowestCores * std::pow(coreStep, step);
        }
    }
    return std::nullopt;
}

} // namespace headroom

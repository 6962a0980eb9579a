#include "starts/stop.h"

namespace headroom {

StopReason Stop::reason() const {
    switch (sign) {
    case Sign::Unseen:
    case Sign::StatusLost: break;
    case Sign::Deleted:
    case Sign::DeletedAtHttpTimeout:
    case Sign::Exited: return StopReason::Stopped;
    case Sign::Crashed: return StopReason::Crashed;
    case Sign::EvictionApi:
    case Sign::Tainted:
    case Sign::Rejected:
    case Sign::NodeReplaced:
    case Sign::OwnDiskLimit:
    case Sign::NodePressure: return StopReason::Evicted;
    case Sign::NodeLost:
    case Sign::NodeShutdown: return StopReason::NodeLost;
    case Sign::Consolidated:
    case Sign::ScaledDown: return StopReason::ScaleDown;
    case Sign::SpotShutdown:
    case Sign::SpotNotice: return StopReason::Spot;
    case Sign::Preempted: return StopReason::Preempted;
    case Sign::OomKilled: return StopReason::OutOfMemory;
    }
    return StopReason::Unknown;
}

void addStop(Stops& stops, Stop stop) {
    const auto same = std::ranges::find_if(
        stops, [&](const Stop& each) { return (each.endsPod && stop.endsPod) || (each.run && each.run == stop.run); });
    if (same == stops.end()) {
        stops.insert(std::ranges::upper_bound(stops, stop.time, {}, &Stop::time), std::move(stop));
        return;
    }
    // The pod itself says more than its events do.
    if (std::pair(stop.sign, stop.run.has_value()) > std::pair(same->sign, same->run.has_value())) {
        std::swap(*same, stop);
        std::swap(same->run, stop.run);
    }
    same->run = same->run ? same->run : stop.run;
    same->endsPod = same->endsPod || stop.endsPod;
    same->isOnSpot = same->isOnSpot || stop.isOnSpot;
}

} // namespace headroom

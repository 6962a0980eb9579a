#include "core/pod.h"

namespace headroom {
namespace {

Resources containerPeak(const Pod& pod) {
    Resources running;
    Resources peak;
    for (const Container& container : pod.containers) {
        Resources own = container.requests;
        own.fillFrom(container.limits);
        if (container.role == ContainerRole::Init) {
            // It runs alone, but for the sidecars that started before it.
            own += running;
            peak.raiseTo(own);
        } else {
            running += own;
        }
    }
    peak.raiseTo(running);
    return peak;
}

} // namespace

Resources effectiveRequests(const Pod& pod) {
    Resources total = containerPeak(pod);
    for (const auto& [name, limit] : pod.podLimits) {
        if (!total.has(name) || name.starts_with("hugepages-")) {
            total.set(name, limit);
        }
    }
    for (const auto& [name, request] : pod.podRequests) {
        total.set(name, request);
    }
    total += pod.overhead;

    Resources reserved;
    for (const auto& [name, amount] : total) {
        if (amount.isPositive()) {
            reserved.set(name, name == resource::cpu ? amount : Quantity::fromUnits(amount.units()));
        }
    }
    return reserved;
}

void addRequests(Resources& total, const Pod& pod) {
    total += pod.requirements.requests;
    total.add(resource::pods, Quantity::fromUnits(1));
}

} // namespace headroom

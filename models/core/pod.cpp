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

const Container* mainContainer(const Pod& pod) {
    auto found = std::ranges::find(pod.containers, "notebook", &Container::name);
    if (found == pod.containers.end()) {
        found = std::ranges::find(pod.containers, ContainerRole::Main, &Container::role);
    }
    return found == pod.containers.end() ? nullptr : &*found;
}

UserPod userPodOf(const Pod& pod) {
    const auto says = [&](std::string_view key, std::string_view value) {
        const std::string* found = findLabel(pod.labels, key);
        return found && *found == value;
    };
    const auto isComponent = [&](std::string_view value) {
        return says("component", value) || says("app.kubernetes.io/component", value);
    };
    if (says("dask.org/component", "worker") || isComponent("dask-worker") ||
        (pod.framework == Framework::Dask && isComponent("worker"))) {
        return UserPod::Worker;
    }
    // Other pods carry a user's name too, such as the schedulers of their Dask clusters.
    const bool isUnnamedServer = pod.holder.type == Holder::Type::HubUser && !pod.controller &&
                                 pod.framework == Framework::None && pod.name.starts_with("jupyter-");
    return isComponent("singleuser-server") || isUnnamedServer ? UserPod::Server : UserPod::None;
}

bool isOfHubChart(const Pod& pod, std::string_view component) {
    const auto labelled = [&](std::string_view key, std::string_view newerKey) {
        return labelValue(pod.labels, pod.labels.contains(key) ? key : newerKey);
    };
    // Other applications have a hub or a proxy too.
    const std::string app = labelled("app", "app.kubernetes.io/name");
    const bool isNamedSo =
        pod.holder.type == Holder::Type::Workload ? pod.holder.name == component : pod.name == component;
    return (labelled("component", "app.kubernetes.io/component") == component || isNamedSo) &&
           (app.empty() || app == component || contains(app, "jupyter"));
}

bool isHub(const Pod& pod) {
    return isOfHubChart(pod, "hub");
}

} // namespace headroom

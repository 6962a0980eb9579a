#include "core/holder.h"

#include "core/hub_user.h"
#include "core/pod.h"

#include <fmt/format.h>

namespace headroom {
namespace {

bool isPlaceholder(const Pod& pod) {
    const auto says = [](std::string_view text) {
        return contains(text, "placeholder") || contains(text, "overprovision");
    };
    const bool onlyPauses = !pod.containers.empty() && std::ranges::all_of(pod.containers, [](const Container& each) {
        return before(each.image.substr(each.image.rfind('/') + 1), ":") == "pause";
    });
    return says(labelValue(pod.labels, "component")) || says(labelValue(pod.labels, "app.kubernetes.io/component")) ||
           says(pod.priorityClass) || pod.name.starts_with("user-placeholder-") ||
           (onlyPauses && pod.requirements.priority < 0);
}

} // namespace

Holder holderOf(const Pod& pod) {
    const std::string user = hubUserOn(pod);
    for (const char* key : {"dask.org/cluster-name", "gateway.dask.org/cluster"}) {
        if (const std::string* cluster = findLabel(pod.labels, key)) {
            return {Holder::Type::DaskCluster, *cluster, user};
        }
    }
    if (!user.empty()) {
        return {Holder::Type::HubUser, user};
    }
    if (isPlaceholder(pod)) {
        return {Holder::Type::Placeholder};
    }
    if (!pod.controller) {
        return {Holder::Type::Pod, pod.name};
    }
    const auto& [kind, name] = *pod.controller;
    const std::string hash = labelValue(pod.labels, "pod-template-hash");
    if (kind == "ReplicaSet" && !hash.empty() && name.ends_with("-" + hash)) {
        return {Holder::Type::Workload, name.substr(0, name.size() - hash.size() - 1), "Deployment"};
    }
    return {Holder::Type::Workload, name, kind};
}

std::string Holder::describe() const {
    switch (type) {
    case Type::HubUser: return "hub user " + name;
    case Type::DaskCluster: return fmt::format("Dask cluster {}{}", name, detail.empty() ? "" : " (" + detail + ")");
    case Type::Placeholder: return "placeholder";
    case Type::Workload: return detail + " " + name;
    case Type::Pod: break;
    }
    return "pod " + name;
}

std::string Holder::specLocation() const {
    switch (type) {
    case Type::HubUser: return "the hub's profile";
    case Type::DaskCluster: return "the Dask cluster's spec or profile";
    case Type::Placeholder: return "the placeholder's pod template";
    case Type::Workload: return "the pod template of " + describe();
    case Type::Pod: break;
    }
    return "the pod's spec or profile";
}

} // namespace headroom

#include "diagnosis/findings/devices.h"

#include "diagnosis/distance.h"
#include "diagnosis/findings/start.h"
#include "platforms/gpu_hardware.h"

namespace headroom {

Finding diagnoseDeviceClaim(const PodQuery& query, const Obstacle& obstacle) {
    evidence::DeviceClaimUnusable unusable{obstacle.subject, obstacle.fault, obstacle.detail};
    std::ranges::transform(query.snapshot.deviceClasses, std::back_inserter(unusable.classes), &DeviceClass::name);
    return {unusable, Outlook::Blocked, Weight::Component};
}

Finding diagnoseDevices(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                        const Obstacle& obstacle) {
    evidence::DevicesLacking lacking{group.refTo(nodeInfo), obstacle.subject,      obstacle.fault,
                                     obstacle.detail,       obstacle.need.units(), obstacle.have.units()};
    const PublishedDevices& published = query.model.index().devicesOn(nodeInfo.node->name);
    const auto isHere = [&](const DeviceId& id) {
        return std::ranges::any_of(published, [&](const PublishedDevice& each) {
            return each.slice->driver == id.driver && each.slice->pool == id.pool;
        });
    };
    for (const auto& claim : query.snapshot.deviceClaims) {
        if (!nodeInfo.isFresh() && std::ranges::any_of(claim->devices, isHere)) {
            lacking.holders.push_back(claim->path());
        }
    }
    for (const Pod* pod : nodeInfo.pods) {
        const bool isDriver = contains(pod->name, "dra-driver") || contains(pod->name, "kubelet-plugin");
        if (isDriver && obstacle.fault == Fault::NoDevices &&
            startFaultOf(*pod, query.model.eventsAbout("Pod", *pod))) {
            lacking.driverPod = ObjectRef::to(Kind::Pod, *pod);
        }
    }
    for (const auto* records : {&query.snapshot.deviceClaims, &query.snapshot.deviceClaimTemplates}) {
        const DeviceClaim* claim = findRecord(*records, obstacle.subject, query.pod.ns);
        for (const auto& request : claim ? claim->requests : DeviceClaim().requests) {
            if (request[0].deviceClass == obstacle.detail) {
                std::ranges::for_each(request[0].selectors,
                                      [&](const std::string& each) { appendUnique(lacking.selectors, each); });
            }
        }
    }
    const bool isLasting =
        obstacle.fault == Fault::TooFewDevices || (obstacle.fault == Fault::DevicesUnlike && lacking.holders.empty());
    return {lacking, isLasting ? Outlook::Never : Outlook::Blocked,
            weightOfDevices(obstacle, gpuHardwareOf(*nodeInfo.node).has_value())};
}

} // namespace headroom

#include "diagnosis/obstacles.h"

#include "diagnosis/distance.h"
#include "diagnosis/findings/devices.h"
#include "diagnosis/findings/gpu_chain.h"
#include "diagnosis/findings/room.h"
#include "diagnosis/findings/rules.h"
#include "diagnosis/findings/volumes.h"

namespace headroom {
namespace {

void diagnoseRoom(const PodQuery& query, const GroupInfo& group, const Judged& node, std::vector<Finding>& findings) {
    const NodeInfo& nodeInfo = *node.nodeInfo;
    Strings explained;
    for (const auto& [name, need] : query.pod.requirements.requests) {
        if (auto finding =
                resource::isAccelerator(name) ? followGpuChain(query, group, nodeInfo, name) : std::nullopt) {
            findings.push_back(std::move(*finding));
            explained.push_back(name);
        }
    }
    std::vector<Obstacle> tooLarge;
    std::vector<Obstacle> full;
    for (const Obstacle& obstacle : node.obstacles) {
        if (obstacle.rule != Rule::Resource || !obstacle.certain || includes(explained, obstacle.subject)) {
            continue;
        }
        if (isMissingDevice(nodeInfo, obstacle)) {
            findings.push_back(diagnoseMissingDevice(query, group, nodeInfo, obstacle));
        } else {
            (obstacle.need > nodeInfo.room(obstacle.subject) ? tooLarge : full).push_back(obstacle);
        }
    }
    if (!tooLarge.empty()) {
        findings.push_back(diagnoseTooLarge(query, group, nodeInfo, tooLarge));
    } else if (!full.empty()) {
        findings.push_back(diagnoseFull(query, group, nodeInfo, full));
    }
}

std::optional<Finding> diagnoseOne(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                                   const Obstacle& obstacle) {
    if (isUnavailability(obstacle) || (obstacle.taint && group.isPassing(*obstacle.taint))) {
        return diagnoseUnavailable(query, group, nodeInfo);
    }
    switch (obstacle.rule) {
    case Rule::PodSlots: return diagnosePodSlots(group, nodeInfo);
    case Rule::HostPort:
    case Rule::PodAffinity:
    case Rule::PodAntiAffinity:
    case Rule::RepelledByPod:
    case Rule::Spread: return diagnoseNeighbours(query, group, nodeInfo, obstacle);
    case Rule::VolumeZone: return diagnoseVolumeZone(query, group, nodeInfo, obstacle);
    case Rule::VolumeUnbound:
    case Rule::VolumeInUse: return diagnoseClaim(query, obstacle);
    case Rule::VolumeLimit: return diagnoseVolumeLimit(group, nodeInfo, obstacle);
    case Rule::DeviceClaim: return diagnoseDeviceClaim(query, obstacle);
    case Rule::Devices: return diagnoseDevices(query, group, nodeInfo, obstacle);
    default: return std::nullopt;
    }
}

} // namespace

std::vector<Finding> diagnoseObstacles(const PodQuery& query, const GroupInfo& group, const Judged& node) {
    std::vector<Finding> findings;
    Taints taints;
    for (const Obstacle& obstacle : node.obstacles) {
        if (!obstacle.certain) {
            continue;
        }
        if (obstacle.rule == Rule::Taint && !group.isPassing(*obstacle.taint)) {
            taints.push_back(*obstacle.taint);
        } else if (auto finding = diagnoseOne(query, group, *node.nodeInfo, obstacle);
                   finding && std::ranges::find(findings, finding->cause(), &Finding::cause) == findings.end()) {
            findings.push_back(std::move(*finding));
        }
    }
    if (!taints.empty()) {
        findings.push_back(diagnoseTaints(query, group, *node.nodeInfo, taints));
    }
    diagnoseRoom(query, group, node, findings);
    // What can never change by itself comes first, and a node that is merely full comes last.
    std::ranges::stable_sort(findings, {}, [](const Finding& each) {
        return std::tuple(each.weight == Weight::Full, each.outlook, -static_cast<int>(each.weight));
    });
    return findings;
}

} // namespace headroom

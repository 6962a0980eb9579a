#include "diagnosis/obstacles.h"

#include "diagnosis/findings/gpu_chain.h"
#include "diagnosis/findings/room.h"
#include "diagnosis/findings/rules.h"
#include "diagnosis/findings/volumes.h"
#include "groups/gpu_hardware.h"

namespace headroom {
namespace {

bool isUnavailability(const Obstacle& obstacle) {
    return obstacle.rule == Rule::Cordon || (obstacle.rule == Rule::Taint && obstacle.taint.isTransient());
}

bool isMissingDevice(const Host& host, const Obstacle& obstacle) {
    return !host.node->capacity[obstacle.subject].isPositive() &&
           (resource::isExtended(obstacle.subject) || obstacle.subject.starts_with("hugepages-"));
}

Weight weightOf(const Host& host, const Obstacle& obstacle) {
    if (isUnavailability(obstacle)) {
        return Weight::Unavailable;
    }
    if (obstacle.rule == Rule::VolumeZone) {
        return Weight::Elsewhere;
    }
    if (obstacle.rule != Rule::Resource) {
        return obstacle.rule == Rule::Taint ? Weight::Taint : Weight::Component;
    }
    if (isMissingDevice(host, obstacle)) {
        const bool hasGpus = host.isFresh() ? host.shape->gpu.has_value() : gpuHardwareOf(*host.node).has_value();
        return hasGpus && !gpuVendorOf(obstacle.subject).empty() ? Weight::Component : Weight::WrongHardware;
    }
    const Quantity failed = host.node->capacity[obstacle.subject] - host.node->allocatable[obstacle.subject];
    if (resource::isAccelerator(obstacle.subject) && obstacle.have + failed >= obstacle.need) {
        return Weight::Component;
    }
    return obstacle.need > host.room(obstacle.subject) ? Weight::TooLarge : Weight::Full;
}

void explainRoom(const Inquiry& inquiry, const SurveyedGroup& group, const Judged& node, Findings& findings) {
    const Host& host = *node.host;
    Strings explained;
    for (const auto& [name, need] : inquiry.pod.demands.requests) {
        if (auto finding = resource::isAccelerator(name) ? followGpuChain(inquiry, group, host, name) : std::nullopt) {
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
        if (isMissingDevice(host, obstacle)) {
            findings.push_back(explainMissingDevice(inquiry, group, host, obstacle));
        } else {
            (obstacle.need > host.room(obstacle.subject) ? tooLarge : full).push_back(obstacle);
        }
    }
    if (!tooLarge.empty()) {
        findings.push_back(explainTooLarge(inquiry, group, host, tooLarge));
    } else if (!full.empty()) {
        findings.push_back(explainFull(inquiry, group, host, full));
    }
}

std::optional<Finding> explainOne(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                                  const Obstacle& obstacle) {
    if (isUnavailability(obstacle)) {
        return explainUnavailable(inquiry, group, host);
    }
    switch (obstacle.rule) {
    case Rule::PodSlots: return explainPodSlots(inquiry, group, host);
    case Rule::HostPort:
    case Rule::PodAffinity:
    case Rule::PodAntiAffinity:
    case Rule::RepelledByPod:
    case Rule::Spread: return explainNeighbours(inquiry, group, host, obstacle);
    case Rule::VolumeZone: return explainVolumeZone(inquiry, group, host, obstacle);
    case Rule::VolumeUnbound:
    case Rule::VolumeInUse: return explainClaim(inquiry, obstacle);
    case Rule::VolumeLimit: return explainVolumeLimit(inquiry, group, host, obstacle);
    default: return std::nullopt;
    }
}

} // namespace

Findings explainObstacles(const Inquiry& inquiry, const SurveyedGroup& group, const Judged& node) {
    Findings findings;
    Taints taints;
    for (const Obstacle& obstacle : node.obstacles) {
        if (!obstacle.certain) {
            continue;
        }
        if (obstacle.rule == Rule::Taint && !obstacle.taint.isTransient()) {
            taints.push_back(obstacle.taint);
        } else if (auto finding = explainOne(inquiry, group, *node.host, obstacle);
                   finding && std::ranges::find(findings, finding->cause, &Finding::cause) == findings.end()) {
            findings.push_back(std::move(*finding));
        }
    }
    if (!taints.empty()) {
        findings.push_back(explainTaints(inquiry, group, *node.host, taints));
    }
    explainRoom(inquiry, group, node, findings);
    // What can never change by itself comes first, and a node that is merely full comes last.
    std::ranges::stable_sort(findings, {}, [](const Finding& each) {
        return std::tuple(each.weight == Weight::Full, each.outlook, -static_cast<int>(each.weight));
    });
    return findings;
}

double distanceOf(const Judged& node) {
    std::set<Weight> roomWeights;
    double distance = node.host->isFresh() && !node.host->shape->boots ? static_cast<int>(Weight::Component) : 0;
    double miss = 0;
    for (const Obstacle& obstacle : node.obstacles) {
        const Weight weight = obstacle.certain ? weightOf(*node.host, obstacle) : Weight::None;
        // Being short of several resources is one obstacle, and so is a cordon with its taint.
        const bool countsOnce = obstacle.rule == Rule::Resource || weight == Weight::Unavailable;
        distance += countsOnce && !roomWeights.insert(weight).second ? 0 : static_cast<int>(weight);
        miss += obstacle.certain ? 0 : 0.01;
        if (obstacle.need > obstacle.have && obstacle.need.isPositive()) {
            miss += (obstacle.need - std::max(obstacle.have, Quantity())).toDouble() / obstacle.need.toDouble();
        }
    }
    return distance + miss / (1 + miss);
}

} // namespace headroom

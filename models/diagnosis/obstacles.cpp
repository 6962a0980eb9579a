#include "diagnosis/obstacles.h"

#include "diagnosis/distance.h"
#include "diagnosis/findings/gpu_chain.h"
#include "diagnosis/findings/room.h"
#include "diagnosis/findings/rules.h"
#include "diagnosis/findings/volumes.h"

namespace headroom {
namespace {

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
        if (obstacle.rule == Rule::Taint && !obstacle.taint->isTransient()) {
            taints.push_back(*obstacle.taint);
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

} // namespace headroom

#pragma once

#include "core/event.h"

#include <array>

namespace headroom {

enum class Speaker { Scheduler, ClusterAutoscaler, Karpenter };

std::string_view speakerName(Speaker speaker);

/// One of the reasons in a component's message about a pod.
struct Reason {
    enum class Code {
        Other,
        Selector,
        Taint,
        VolumeZone,
        OtherNodeRule,
        Insufficient,
        // With these the autoscaler skips a group before it tests whether the pod fits.
        MaxSize,
        Backoff,
        ClusterLimit,
        OtherSkip,
    };

    Speaker speaker = Speaker::Scheduler;
    std::string text;
    std::optional<int> count; ///< Of nodes for the scheduler, and of node groups for the autoscaler.
    std::string group;        ///< Where the message names one.
    Code code = Code::Other;

    /// "3 nodes", "1 group", or the group's name.
    std::string scope() const;
    bool isSkip() const {
        return includes(std::array{Code::MaxSize, Code::Backoff, Code::ClusterLimit, Code::OtherSkip}, code);
    }
    bool isNodeRule() const {
        return includes(std::array{Code::Selector, Code::Taint, Code::VolumeZone, Code::OtherNodeRule}, code);
    }

    bool operator==(const Reason&) const = default;
};

std::vector<Reason> parseSchedulerMessage(std::string_view message);
/// Reads both "pod triggered scale-up" and "pod didn't trigger scale-up".
std::vector<Reason> parseAutoscalerMessage(std::string_view message);
std::vector<Reason> parseKarpenterMessage(std::string_view message);

/// Which of the three wrote this event about a pod's placement, if any did.
std::optional<Speaker> speakerOf(const Event& event);
/// The newest event of either autoscaler about a pod, or null. `events` are newest first.
const Event* autoscalersLastWord(const std::vector<const Event*>& events);
bool promisesNode(const Event& event);
/// The reasons of the Cluster Autoscaler's newest event, where that is a refusal. `events` are newest first.
std::optional<std::vector<Reason>> scaleUpRefusal(const std::vector<const Event*>& events);

/// What each component last said. `events` are newest first.
std::vector<Reason> latestReasons(const Object& pod, const std::vector<const Event*>& events);
/// The scheduler's reasons, with those last that only say that most nodes were meant for other pods.
std::vector<Reason> mostTellingFirst(std::vector<Reason> reasons);

} // namespace headroom

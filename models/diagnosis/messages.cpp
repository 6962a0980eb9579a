#include "diagnosis/messages.h"

#include "core/enum_names.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto speakerNames = enumNames<Speaker>("Scheduler", "Cluster Autoscaler", "Karpenter");
constexpr std::string_view karpenterPrefix = "Failed to schedule pod, ";

std::optional<int> leadingCount(std::string_view text) {
    const std::size_t end = text.find_first_not_of("0123456789");
    return end != std::string_view::npos && text[end] == ' ' ? parseCount(text.substr(0, end)) : std::nullopt;
}

Reason::Code codeIn(std::string_view text) {
    using Code = Reason::Code;
    constexpr auto phrases = std::to_array<std::pair<std::string_view, Code>>({
        {"volume node affinity", Code::VolumeZone},
        {"PersistentVolume's node affinity", Code::VolumeZone},
        {"volume zone", Code::VolumeZone},
        {"affinity/selector", Code::Selector},
        {"node selector", Code::Selector},
        {"taint", Code::Taint},
        {"max node group size", Code::MaxSize},
        {"backoff", Code::Backoff},
        {"max total nodes", Code::ClusterLimit},
        {"max cluster ", Code::ClusterLimit},
        {"exceeded quota", Code::ClusterLimit},
        {"cluster node count limit", Code::ClusterLimit},
        {"node(s)", Code::OtherNodeRule},
        {"Insufficient", Code::Insufficient},
        {"max ", Code::OtherSkip},
        {"scale-up", Code::OtherSkip},
        {"expansion options", Code::OtherSkip},
    });
    const auto* found = std::ranges::find_if(phrases, [&](const auto& each) { return contains(text, each.first); });
    return found == phrases.end() ? Code::Other : found->second;
}

/// A reason can itself hold ", ", so a new one starts only where a count follows.
std::vector<Reason> countedReasons(Speaker speaker, std::string_view list) {
    std::vector<Reason> reasons;
    for (const std::string& part : split(trimmed(list), ", ")) {
        if (const auto count = leadingCount(part)) {
            reasons.push_back({speaker, std::string(after(part, " ")), count});
        } else if (reasons.empty() || part.starts_with("max total nodes")) {
            reasons.push_back({speaker, part});
        } else {
            reasons.back().text += ", " + part;
        }
    }
    for (Reason& reason : reasons) {
        reason.code = codeIn(reason.text);
        reason.text = excerpt(reason.text);
    }
    std::ranges::stable_sort(reasons, std::greater(), &Reason::count);
    return reasons;
}

std::string_view poolIn(std::string_view part) {
    for (const auto& [opening, closing] : {std::pair("nodepool \"", "\""),
                                           {"nodepool: \"", "\""},
                                           {"provisioner \"", "\""},
                                           {"(NodePool=", ")"},
                                           {"karpenter.sh/nodepool In [", "]"}}) {
        if (const std::string_view name = before(after(part, opening), closing); !name.empty()) {
            return name;
        }
    }
    return "";
}

std::string causeIn(std::string_view part) {
    if (contains(part, "daemonset overhead=")) {
        part = after(after(part, "daemonset overhead="), "}, ");
    }
    if (part.starts_with("no instance type satisfied resources ") && part.ends_with(')') &&
        contains(part, "(no instance type")) {
        const std::string_view why = after(part, "(no instance type");
        return fmt::format("no instance type{}, for {}", why.substr(0, why.size() - 1),
                           before(after(part, "resources "), " and requirements"));
    }
    if (contains(part, ", requirements=")) {
        return fmt::format("{}, for {}", before(part, ", requirements="),
                           before(after(part, "resources="), ", requirements="));
    }
    return std::string(part);
}

} // namespace

std::string_view speakerName(Speaker speaker) {
    return speakerNames.of(speaker);
}

std::string Reason::scope() const {
    return count ? counted(*count, speaker == Speaker::Scheduler ? "node" : "group") : group;
}

std::vector<Reason> parseSchedulerMessage(std::string_view message) {
    const std::string_view list =
        contains(message, "nodes are available: ") ? after(message, "nodes are available: ") : message;
    return countedReasons(
        Speaker::Scheduler,
        before(before(before(list, " preemption: "), " no new claims to deallocate"), " still not schedulable"));
}

std::vector<Reason> parseAutoscalerMessage(std::string_view message) {
    if (!contains(lowered(message), "triggered scale-up")) {
        return countedReasons(Speaker::ClusterAutoscaler, after(message, ":"));
    }
    std::vector<Reason> reasons;
    for (std::string_view rest = after(message, "{"); !rest.empty(); rest = after(rest, "{")) {
        const std::string_view entry = before(rest, "}");
        reasons.push_back({Speaker::ClusterAutoscaler, "scale-up " + excerpt(after(entry, " ")), std::nullopt,
                           std::string(before(entry, " "))});
    }
    return reasons;
}

std::vector<Reason> parseKarpenterMessage(std::string_view message) {
    std::vector<Reason> reasons;
    for (const std::string& part :
         split(message.starts_with(karpenterPrefix) ? after(message, karpenterPrefix) : message, "; ")) {
        appendUnique(reasons, {Speaker::Karpenter, excerpt(causeIn(part)), std::nullopt, std::string(poolIn(part))});
    }
    return reasons;
}

std::optional<Speaker> speakerOf(const Event& event) {
    if (event.reason == "TriggeredScaleUp" || event.reason == "NotTriggerScaleUp") {
        return Speaker::ClusterAutoscaler;
    }
    const bool isKarpenter = contains(event.source, "karpenter") || event.message.starts_with(karpenterPrefix);
    if (event.reason == "FailedScheduling") {
        return isKarpenter ? Speaker::Karpenter : Speaker::Scheduler;
    }
    return event.reason == "Nominated" ? std::optional(Speaker::Karpenter) : std::nullopt;
}

const Event* autoscalersLastWord(const std::vector<const Event*>& events) {
    const auto last = std::ranges::find_if(events, [](const Event* each) {
        return speakerOf(*each) > Speaker::Scheduler || each->reason == "FailedScaleUp";
    });
    return last == events.end() ? nullptr : *last;
}

bool promisesNode(const Event& event) {
    return event.reason == "TriggeredScaleUp" || event.reason == "Nominated";
}

std::optional<std::vector<Reason>> scaleUpRefusal(const std::vector<const Event*>& events) {
    const auto last = std::ranges::find_if(events, [](const Event* each) {
        return each->reason == "TriggeredScaleUp" || each->reason == "NotTriggerScaleUp";
    });
    return last != events.end() && (*last)->reason == "NotTriggerScaleUp"
               ? std::optional(parseAutoscalerMessage((*last)->message))
               : std::nullopt;
}

std::vector<Reason> latestReasons(const Object& pod, const std::vector<const Event*>& events) {
    std::map<Speaker, std::string_view> messages;
    if (const Condition* refusal = pod.unmet("PodScheduled"); refusal && !refusal->message.empty()) {
        messages.emplace(Speaker::Scheduler, refusal->message);
    }
    for (const Event* event : events) {
        if (const auto speaker = speakerOf(*event)) {
            messages.emplace(*speaker, event->message);
        }
    }
    std::vector<Reason> reasons;
    for (const auto& [speaker, message] : messages) {
        constexpr std::array parsers{parseSchedulerMessage, parseAutoscalerMessage, parseKarpenterMessage};
        std::ranges::move(parsers.at(static_cast<std::size_t>(speaker))(message), std::back_inserter(reasons));
    }
    return reasons;
}

std::vector<Reason> mostTellingFirst(std::vector<Reason> reasons) {
    std::erase_if(reasons, [](const Reason& each) { return each.speaker != Speaker::Scheduler; });
    std::ranges::stable_sort(reasons, {}, [](const Reason& each) {
        return std::pair(each.code == Reason::Code::Selector, each.code == Reason::Code::Taint);
    });
    return reasons;
}

} // namespace headroom

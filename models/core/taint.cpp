#include "core/taint.h"

#include "core/enum_names.h"
#include "core/text.h"

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

constexpr auto comparisonNames = enumNames<Toleration::Comparison>("Equal", "Gt", "Lt");
constexpr auto comparisonSigns = enumNames<Toleration::Comparison>("=", ">", "<");

/// Kubernetes takes no plus sign and no leading zero here.
std::optional<std::int64_t> canonicalInteger(const std::string& text) {
    const auto number = parseInteger(text);
    return number && std::to_string(*number) == text ? number : std::nullopt;
}

bool compares(const std::string& taint, Toleration::Comparison comparison, const std::string& toleration) {
    if (comparison == Toleration::Comparison::Equal) {
        return taint == toleration;
    }
    const auto left = canonicalInteger(taint);
    const auto right = canonicalInteger(toleration);
    return left && right && (comparison == Toleration::Comparison::Gt ? *left > *right : *left < *right);
}

} // namespace

std::string_view effectName(Effect effect) {
    switch (effect) {
    case Effect::NoSchedule: return "NoSchedule";
    case Effect::PreferNoSchedule: return "PreferNoSchedule";
    case Effect::NoExecute: return "NoExecute";
    }
    return {};
}

std::optional<Effect> parseEffect(std::string_view name) {
    if (name == "NoSchedule" || name == "NO_SCHEDULE") {
        return Effect::NoSchedule;
    }
    if (name == "PreferNoSchedule" || name == "PREFER_NO_SCHEDULE") {
        return Effect::PreferNoSchedule;
    }
    return name == "NoExecute" || name == "NO_EXECUTE" ? std::optional(Effect::NoExecute) : std::nullopt;
}

std::optional<Taint> Taint::parse(std::string_view text) {
    const auto parts = Toleration::parse(text);
    if (!parts || !parts->effect || parts->key.empty() || parts->comparison != Toleration::Comparison::Equal) {
        return std::nullopt;
    }
    return Taint{parts->key, parts->value.value_or(""), *parts->effect};
}

std::string Taint::describe() const {
    return fmt::format("{}{}{}:{}", key, value.empty() ? "" : "=", value, effectName(effect));
}

bool Taint::isTransient() const {
    static constexpr auto prefixes = std::to_array<std::string_view>(
        {"DeletionCandidateOfClusterAutoscaler", "ToBeDeletedByClusterAutoscaler",
         "ignore-taint.cluster-autoscaler.kubernetes.io/", "startup-taint.cluster-autoscaler.kubernetes.io/",
         "status-taint.cluster-autoscaler.kubernetes.io/", "node.kubernetes.io/not-ready",
         "node.kubernetes.io/unreachable", "node.kubernetes.io/unschedulable", "node.kubernetes.io/memory-pressure",
         "node.kubernetes.io/disk-pressure", "node.kubernetes.io/pid-pressure",
         "node.kubernetes.io/network-unavailable", "node.kubernetes.io/out-of-service",
         "node.cloudprovider.kubernetes.io/", "cloud.google.com/impending-node-termination", "NodeWithImpairedVolumes",
         "karpenter.sh/disrupt", "karpenter.sh/unregistered"});
    return key.ends_with("/agent-not-ready") ||
           std::ranges::any_of(prefixes, [&](std::string_view prefix) { return key.starts_with(prefix); });
}

Toleration Toleration::of(const Taint& taint) {
    return {taint.key, taint.value.empty() ? std::nullopt : std::optional(taint.value), taint.effect};
}

std::optional<Toleration> Toleration::parse(std::string_view text) {
    text = trimmed(text);
    const std::string_view pair = before(text, ":");
    const std::size_t sign = pair.find_first_of("=><");
    Toleration toleration{std::string(pair.substr(0, sign)), std::nullopt, parseEffect(after(text, ":"))};
    if (toleration.key.empty() || contains(text, " ") || (contains(text, ":") && !toleration.effect)) {
        return std::nullopt;
    }
    if (sign != std::string_view::npos) {
        toleration.value = pair.substr(sign + 1);
        toleration.comparison = comparisonSigns.parse(pair.substr(sign, 1)).value_or(Comparison::Equal);
    }
    if (toleration.key == "*") {
        toleration.key.clear();
    }
    return toleration;
}

std::string Toleration::describe() const {
    return fmt::format("{}{}{}{}{}", key.empty() ? "*" : key, value ? comparisonSigns.of(comparison) : "",
                       value.value_or(""), effect ? ":" : "", effect ? effectName(*effect) : "");
}

std::optional<Toleration::Comparison> parseComparison(std::string_view name) {
    return comparisonNames.parse(name);
}

std::string_view Toleration::operatorName() const {
    return value ? comparisonNames.of(comparison) : "Exists";
}

bool Toleration::tolerates(const Taint& taint) const {
    return (!effect || *effect == taint.effect) && (key.empty() || key == taint.key) &&
           (!value || compares(taint.value, comparison, *value));
}

bool tolerated(const Taint& taint, const Tolerations& tolerations) {
    return std::ranges::any_of(tolerations, [&](const Toleration& each) { return each.tolerates(taint); });
}

Taints untolerated(const Taints& taints, const Tolerations& tolerations) {
    Taints result;
    std::ranges::copy_if(taints, std::back_inserter(result),
                         [&](const Taint& taint) { return taint.repels() && !tolerated(taint, tolerations); });
    return result;
}

} // namespace headroom

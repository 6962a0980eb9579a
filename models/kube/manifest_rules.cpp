#include "kube/manifest_rules.h"

#include <cmath>

namespace headroom {
namespace {

using BrokenRule = std::optional<SchemaFault>;

BrokenRule faultIf(bool isBroken, const std::string& key, const std::string& problem) {
    return isBroken ? BrokenRule({SchemaFault::Type::Invalid, {key}, problem}) : std::nullopt;
}

BrokenRule tolerationRule(const Json& toleration) {
    if (at(toleration, "operator") == "Exists" && !textOf(at(toleration, "value")).empty()) {
        return faultIf(true, "value", "must be left out with the operator Exists");
    }
    if (at(toleration, "operator") != "Exists" && textOf(at(toleration, "key")).empty()) {
        return faultIf(true, "key", "is required, unless the operator is Exists");
    }
    if (contains(textOf(at(toleration, "key")), "=") || contains(textOf(at(toleration, "key")), ":")) {
        return faultIf(true, "key", "must be the taint's key alone, without its value or effect");
    }
    return faultIf(!at(toleration, "tolerationSeconds").is_null() && at(toleration, "effect") != "NoExecute",
                   "tolerationSeconds", "needs the effect NoExecute");
}

BrokenRule requirementRule(const Json& requirement) {
    const std::string op = textOf(at(requirement, "operator"));
    const std::size_t count = at(requirement, "values").size();
    if (op == "Gt" || op == "Lt") {
        return faultIf(count != 1, "values", "must hold one number with the operator " + op);
    }
    if (op == "In" || op == "NotIn") {
        return faultIf(count == 0, "values", "is required with the operator " + op);
    }
    return faultIf(!op.empty() && count > 0, "values", "must be left out with the operator " + op);
}

BrokenRule containerRule(const Json& container) {
    if (textOf(at(container, "image")).empty()) {
        return SchemaFault{SchemaFault::Type::Missing, {"image"}, "is required"};
    }
    return std::nullopt;
}

BrokenRule volumeRule(const Json& volume) {
    Strings sources;
    const Json kept = withoutUnknownKeys(volume, "Volume");
    for (const auto& [key, value] : entriesOf(kept)) {
        if (key != "name" && !value.is_null()) {
            sources.push_back(key);
        }
    }
    return sources.size() > 1 ? faultIf(true, sources[1], "cannot stand beside " + sources[0]) : std::nullopt;
}

} // namespace

std::optional<SchemaFault> brokenRule(const Json& object, std::string_view type) {
    if (type == "Toleration") {
        return tolerationRule(object);
    }
    if (type == "NodeSelectorRequirement" || type == "LabelSelectorRequirement") {
        return requirementRule(object);
    }
    if (type == "Container") {
        return containerRule(object);
    }
    if (type == "PreferredSchedulingTerm" || type == "WeightedPodAffinityTerm") {
        const int weight = integerOf(at(object, "weight")).value_or(1);
        return faultIf(weight < 1 || weight > 100, "weight", "must be from 1 to 100");
    }
    if (type == "Volume") {
        return volumeRule(object);
    }
    if (type == "VolumeMount") {
        return faultIf(textOf(at(object, "subPath")).starts_with('/'), "subPath", "must be a relative path");
    }
    if (type == "LifecycleHandler") {
        return faultIf(withoutUnknownKeys(object, type).empty(), "exec", "is required, or else httpGet or sleep");
    }
    if (type == "EnvVar") {
        return faultIf(!textOf(at(object, "value")).empty() && !at(object, "valueFrom").is_null(), "valueFrom",
                       "must be left out where there is a value");
    }
    return faultIf(type == "SecurityContext" && at(object, "privileged") == true &&
                       at(object, "allowPrivilegeEscalation") == false,
                   "privileged", "needs privilege escalation to be allowed");
}

bool isWholeNumber(const Json& value) {
    return value.is_number() && value.get<double>() == std::floor(value.get<double>());
}

} // namespace headroom

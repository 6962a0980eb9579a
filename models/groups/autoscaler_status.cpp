#include "groups/autoscaler_status.h"

#include "core/scrub.h"
#include "formats/yaml.h"

namespace headroom {
namespace {

constexpr std::string_view textHeading = "Cluster-autoscaler status at ";
constexpr auto unhealthy = "too many of the cluster's nodes are unready";

ScaleUp scaleUpOf(std::string_view state) {
    if (state == "InProgress") {
        return ScaleUp::InProgress;
    }
    if (state == "Backoff") {
        return ScaleUp::Backoff;
    }
    return state == "Unhealthy" ? ScaleUp::Unhealthy : ScaleUp::Idle;
}

/// Absent for what cannot be a number of nodes. Counts are added up across zones, which must not overflow.
std::optional<int> nodeCount(std::string_view text) {
    constexpr int largest = 1'000'000;
    const auto count = parseCount(text);
    return count >= 0 && count <= largest ? count : std::nullopt;
}

/// The number after "key=", where the key starts a word.
std::optional<int> countIn(std::string_view line, const std::string& key) {
    for (const char* lead : {" ", "("}) {
        const std::string_view rest = after(line, lead + key + "=");
        if (const auto number = nodeCount(rest.substr(0, rest.find_first_not_of("0123456789")))) {
            return number;
        }
    }
    return std::nullopt;
}

void takeUnitLine(ScalingUnit& unit, std::string_view key, std::string_view value) {
    if (key == "Health") {
        unit.min = countIn(value, "minSize");
        unit.max = countIn(value, "maxSize");
        unit.target = countIn(value, "cloudProviderTarget").value_or(0);
        unit.ready = countIn(value, "ready").value_or(0);
        unit.registered = countIn(value, "registered").value_or(0);
        unit.notStarted = countIn(value, "notStarted").value_or(0);
        unit.longUnregistered = countIn(value, "longUnregistered").value_or(0);
        unit.scaleUp = scaleUpOf(before(value, " "));
    } else if (const ScaleUp state = scaleUpOf(before(value, " ")); key == "ScaleUp" && state != ScaleUp::Idle) {
        unit.scaleUp = state;
    }
}

AutoscalerStatus parseText(std::string_view text) {
    AutoscalerStatus status{parseTime(after(text, textHeading))};
    const std::string_view body = after(text, "\n");
    if (!contains(body, "Cluster-wide:") && !contains(body, "NodeGroups:")) {
        status.trouble = excerpt(withoutUrlSecrets(std::string(body)));
    }
    for (const std::string& line : split(body, "\n")) {
        const std::string_view key = trimmed(before(line, ":"));
        const std::string_view value = trimmed(after(line, ":"));
        if (key == "Name") {
            status.units.push_back({std::string(value)});
        } else if (!status.units.empty()) {
            takeUnitLine(status.units.back(), key, value);
        } else if (key == "Health" && value.starts_with("Unhealthy")) {
            status.trouble = unhealthy;
        }
    }
    return status;
}

ScalingUnit unitOf(const Json& group) {
    const Json& health = at(group, "health");
    const Json& registered = at(health, "nodeCounts", "registered");
    const Json& scaleUp = at(group, "scaleUp");
    const auto count = [](const Json& value) { return nodeCount(textOf(value)).value_or(0); };
    ScalingUnit unit{textOf(at(group, "name")),
                     "",
                     std::nullopt,
                     std::nullopt,
                     count(at(health, "cloudProviderTarget")),
                     count(at(registered, "ready")),
                     count(at(registered, "total")),
                     count(at(registered, "notStarted")),
                     count(at(health, "nodeCounts", "longUnregistered")),
                     scaleUpOf(textOf(at(scaleUp, "status"))),
                     withoutUrlSecrets(textOf(at(scaleUp, "backoffInfo", "errorCode"))),
                     withoutUrlSecrets(textOf(at(scaleUp, "backoffInfo", "errorMessage")))};
    if (health.is_object()) {
        unit.min = count(at(health, "minSize"));
        unit.max = nodeCount(textOf(at(health, "maxSize")));
    }
    if (unit.scaleUp == ScaleUp::Idle) {
        unit.scaleUp = scaleUpOf(textOf(at(health, "status")));
    }
    return unit;
}

} // namespace

std::optional<AutoscalerStatus> parseAutoscalerStatus(std::string_view text) {
    if (trimmed(text).starts_with(textHeading)) {
        return parseText(trimmed(text));
    }
    const Json document = parseDocument(text, "").value_or(Json());
    if (!document.contains("autoscalerStatus") && !document.contains("clusterWide") &&
        !document.contains("nodeGroups")) {
        return std::nullopt;
    }
    AutoscalerStatus status{parseTime(textOf(at(document, "time"))),
                            excerpt(withoutUrlSecrets(textOf(at(document, "message"))))};
    if (status.trouble.empty() && at(document, "autoscalerStatus") == "Initializing") {
        status.trouble = "Initializing";
    } else if (status.trouble.empty() && at(document, "clusterWide", "health", "status") == "Unhealthy") {
        status.trouble = unhealthy;
    }
    std::ranges::transform(itemsOf(at(document, "nodeGroups")), std::back_inserter(status.units), unitOf);
    return status;
}

} // namespace headroom

#include "present/anonymise/anonymiser.h"

#include "core/hub_user.h"
#include "groups/autoscaler_status.h"
#include "groups/autoscalers.h"
#include "platforms/catalogue.h"
#include "platforms/gke.h"
#include "platforms/group_namer.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

using Keys = std::initializer_list<std::string_view>;

/// The maps whose keys people choose.
const Keys labelMaps{"labels", "annotations", "matchLabels", "nodeSelector", "choices", "untaggedLabels"};
const Keys amountMaps{"requests",     "limits",         "capacity",    "allocatable", "allocatedResources",
                      "resources",    "hard",           "used",        "overhead",    "podFixed",
                      "default",      "defaultRequest", "max",         "min",         "maxLimitRequestRatio",
                      "kubeReserved", "systemReserved", "evictionHard"};
const Keys mapsByName{"schedulers", "nodes", "pods", "attributes"};

const Keys amountKeys{"sizeLimit", "volumeSize", "size", "memory", "cpu", "memoryUsed", "memoryTotal"};
const Keys freeText{"message",   "note", "fault",         "faults",       "unreadable",
                    "gpuSource", "fix",  "missingDriver", "driverSetting"};
/// YAML may give these as numbers.
const Keys nameKeys{"name", "namespace", "cluster", "claimName", "profile", "uid"};

bool isTimestamp(std::string_view text) {
    static const QRegularExpression pattern(
        QStringLiteral(R"(^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[0-9.:+ -]*(Z|UTC)?( m=[0-9.+]+)?$)"));
    return text.size() > 18 && text[4] == '-' && pattern.match(QString::fromUtf8(text)).hasMatch();
}

/// The platforms' own labels, whose numbers describe a machine.
bool isHardwareLabel(std::string_view key) {
    constexpr std::array prefixes{"karpenter.",
                                  "eks.amazonaws.com/instance-",
                                  "nvidia.com/",
                                  "amd.com/",
                                  "beta.amd.com/",
                                  "cloud.google.com/gke-",
                                  "capacity.cluster-autoscaler.",
                                  "feature.node.kubernetes.io/"};
    return !key.ends_with("nodepool") &&
           (contains(key, "cluster-api-autoscaler-node-group-") ||
            std::ranges::any_of(prefixes, [&](const char* prefix) { return key.starts_with(prefix); }));
}

Json unitJson(const ScalingUnit& unit) {
    constexpr std::array states{"NoActivity", "InProgress", "Backoff", "Unhealthy"};
    return {{"name", unit.name},
            {"health",
             {{"minSize", orNull(unit.min)},
              {"maxSize", orNull(unit.max)},
              {"cloudProviderTarget", unit.target},
              {"nodeCounts",
               {{"registered", {{"total", unit.registered}, {"ready", unit.ready}, {"notStarted", unit.notStarted}}},
                {"longUnregistered", unit.longUnregistered}}}}},
            {"scaleUp",
             {{"status", states.at(static_cast<std::size_t>(unit.scaleUp))},
              {"backoffInfo", {{"errorCode", unit.errorCode}, {"errorMessage", unit.errorMessage}}}}}};
}

} // namespace

Anonymiser::Anonymiser(const ClusterSnapshot& snapshot, const Strings& pastUsers) : m_pseudonyms(snapshot, pastUsers) {
    learnUnits(snapshot);
}

void Anonymiser::learnUnits(const ClusterSnapshot& snapshot) {
    const std::vector<ScalingUnit> units = findAutoscalers(snapshot).units;
    const GroupTemplates none;
    const GroupNamer namer(snapshot, units, none, "");
    for (const ScalingUnit& unit : units) {
        const GroupId group = namer.of(unit);
        const std::string folder = unit.name.substr(0, unit.name.rfind('/') + 1);
        const std::string stem = gkeStem(unit.name);
        const auto isOfStem = [&](const auto& node) { return gkeStem(node->name) == stem; };
        if (group.provider == Provider::Aks && unit.name == folder + "aks" + group.name) {
            m_unitNames[unit.name] = m_pseudonyms.name(folder + "aks") + m_pseudonyms.name(group.name);
        } else if (!stem.empty() && std::ranges::none_of(snapshot.nodes, isOfStem) &&
                   (!stem.ends_with("-" + group.name) || m_pseudonyms.name(stem).size() > longestWholeGkeStem)) {
            m_unitNames[unit.name] =
                m_pseudonyms.name(folder + "gke-" + group.name + unit.name.substr(folder.size() + stem.size()));
        }
    }
}

std::string Anonymiser::unitName(const std::string& original) {
    const std::string* special = findLabel(m_unitNames, original);
    return special ? *special : m_pseudonyms.name(original);
}

std::string Anonymiser::labelValue(std::string_view key, const std::string& original) {
    if (key == hubUserKey) {
        return m_pseudonyms.user(original);
    }
    const bool isAmount = (isHardwareLabel(key) || m_numericLabels.contains(key)) && Quantity::parse(original);
    const bool isType = key.ends_with("/instance-type") && findInstanceType(original);
    return isAmount || isType || isTimestamp(original) ? original : m_pseudonyms.name(original);
}

std::string Anonymiser::setting(std::string_view name, std::string_view original) {
    const std::string_view unit = name == "--nodes" ? after(after(original, ":"), ":") : "";
    const std::string figures(original.substr(0, original.size() - unit.size()));
    const bool isNumeric = figures.find_first_not_of("0123456789.:-") == std::string::npos;
    return (isNumeric ? figures : m_pseudonyms.name(figures)) + unitName(std::string(unit));
}

std::string Anonymiser::status(std::string_view original) {
    const auto parsed = parseAutoscalerStatus(original);
    if (!parsed) {
        return "";
    }
    Json json{{"time", parsed->time ? formatTime(*parsed->time) : ""},
              {"message", m_pseudonyms.text(parsed->trouble)},
              {"nodeGroups", Json::array()}};
    for (ScalingUnit unit : parsed->units) {
        unit.name = unitName(unit.name);
        unit.errorCode = m_pseudonyms.text(unit.errorCode);
        unit.errorMessage = m_pseudonyms.text(unit.errorMessage);
        json["nodeGroups"].push_back(unitJson(unit));
    }
    return printJson(json);
}

Json Anonymiser::scalar(const Json& original, std::string_view key) {
    const std::string text = textOf(original);
    if (key == "username") {
        return m_pseudonyms.user(text);
    }
    if ((!original.is_string() && !(original.is_number() && includes(nameKeys, key))) || isTimestamp(text) ||
        (includes(amountKeys, key) && Quantity::parse(text))) {
        return original;
    }
    // Job is also the name of a person.
    if (key == "kind" && text == "Job") {
        return original;
    }
    if (key == "args") {
        return fmt::format("{}={}", before(text, "="), setting(before(text, "="), after(text, "=")));
    }
    if (key == "unitNames") {
        return unitName(text);
    }
    if (key == "instanceTypes") {
        return labelValue(label::instanceType, text);
    }
    return includes(freeText, key) ? m_pseudonyms.text(text) : m_pseudonyms.name(text);
}

Json Anonymiser::entry(const std::string& key, const Json& child, const Json& parent, std::string_view parentKey) {
    const std::string text = textOf(child);
    if (child.is_primitive() && !child.is_null() && (includes(labelMaps, parentKey) || parentKey == "selector")) {
        return labelValue(key, text);
    }
    if (includes(amountMaps, parentKey) && Quantity::parse(text)) {
        return child;
    }
    // The capacity of a DRA device.
    if (key == "value" && parent.size() == 1 && Quantity::parse(text)) {
        return child;
    }
    if (parentKey == "data" && key == "status") {
        return status(text);
    }
    // The writer keeps only the flags and variables that it knows.
    if (parentKey == "env") {
        return key == "name" ? text : setting("", text);
    }
    // A requirement, a taint or a toleration must go on matching the label.
    if ((key == "values" || key == "value") && parent.contains("key")) {
        const std::string label = textOf(parent["key"]);
        if (at(parent, "operator") == "Gt" || at(parent, "operator") == "Lt") {
            m_numericLabels.insert(label);
        }
        Json values = Json::array();
        std::ranges::transform(stringsOf(child), std::back_inserter(values),
                               [&](const std::string& each) { return labelValue(label, each); });
        return child.is_array() ? values : Json(labelValue(label, text));
    }
    return value(child, key);
}

Json Anonymiser::value(const Json& original, std::string_view key) {
    if (original.is_primitive()) {
        return scalar(original, key);
    }
    Json copy = original.is_array() ? Json::array() : Json::object();
    std::ranges::transform(itemsOf(original), std::back_inserter(copy),
                           [&](const Json& item) { return value(item, key); });
    for (const auto& [own, child] : entriesOf(original)) {
        // A LimitRange's items stand under "limits" too, with keys that are the API's.
        const bool isOfAmount = includes(amountMaps, key) && child.is_primitive();
        const bool isChosen = includes(labelMaps, key) || includes(mapsByName, key) || isOfAmount || key == "selector";
        const bool isPlain =
            std::ranges::all_of(own, [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; });
        copy[key == "sources" || (isPlain && !isChosen) ? own : m_pseudonyms.name(own)] =
            entry(own, child, original, key);
    }
    return copy;
}

std::string Anonymiser::snapshot(std::string_view original) {
    // It has one object to a line, between the list's opening and its end.
    constexpr std::string_view closing = "]}";
    const Strings lines = split(original, "\n");
    std::string text;
    // The first pass learns the names that messages may quote, and the labels that hold numbers.
    for (int pass = 0; pass < 2; ++pass) {
        const Json header = value(at(jsonOrNull(lines.at(0) + std::string(closing)), "headroom"));
        text = fmt::format(R"({{"apiVersion":"v1","kind":"List","headroom":{},"items":[)", printJson(header));
        for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
            const std::string_view own = lines[line];
            const Json object = jsonOrNull(own.substr(0, own.rfind('}') + 1));
            text += (line > 1 ? ",\n" : "\n") + printJson(value(object));
        }
    }
    return text + "\n]}\n";
}

} // namespace headroom

#include "core/labels.h"

#include "core/enum_names.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto operatorNames = enumNames<Operator>("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Gte", "Lte");

bool comparesAs(Operator op, std::string_view value, const Strings& bounds) {
    const auto number = parseInteger(value);
    const auto bound = bounds.size() == 1 ? parseInteger(bounds[0]) : std::nullopt;
    if (!number || !bound) {
        return false;
    }
    if (*number == *bound) {
        return op == Operator::Gte || op == Operator::Lte;
    }
    return (*number > *bound) == (op == Operator::Gt || op == Operator::Gte);
}

} // namespace

std::string_view label::canonical(std::string_view key) {
    static const std::map<std::string_view, std::string_view> aliases{
        {"beta.kubernetes.io/arch", arch},
        {"beta.kubernetes.io/os", os},
        {"beta.kubernetes.io/instance-type", instanceType},
        {"failure-domain.beta.kubernetes.io/region", region},
        {"failure-domain.beta.kubernetes.io/zone", zone},
        {"topology.ebs.csi.aws.com/zone", zone},
        {"topology.ebs.csi.eks.amazonaws.com/zone", zone},
        {"topology.gke.io/zone", zone},
        {"topology.disk.csi.azure.com/zone", zone},
    };
    const auto alias = aliases.find(key);
    return alias == aliases.end() ? key : alias->second;
}

bool label::isSetAfterJoining(std::string_view key) {
    return key.starts_with("nvidia.com/") || key.starts_with("amd.com/") ||
           key.starts_with("feature.node.kubernetes.io/");
}

const std::string* findLabel(const Labels& labels, std::string_view key) {
    const auto entry = labels.find(key);
    return entry == labels.end() ? nullptr : &entry->second;
}

std::string labelValue(const Labels& labels, std::string_view key) {
    const std::string* value = findLabel(labels, key);
    return value ? *value : std::string();
}

Strings describeLabels(const Labels& labels) {
    Strings pairs;
    for (const auto& [key, value] : labels) {
        pairs.push_back(fmt::format("{}={}", key, value));
    }
    return pairs;
}

std::string_view operatorName(Operator op) {
    return operatorNames.of(op);
}

std::optional<Operator> parseOperator(std::string_view name) {
    return operatorNames.parse(name);
}

bool Requirement::accepts(const std::string* value) const {
    switch (op) {
    case Operator::In: return value && includes(values, *value);
    case Operator::NotIn: return !value || !includes(values, *value);
    case Operator::Exists: return value != nullptr;
    case Operator::DoesNotExist: return value == nullptr;
    default: return value && comparesAs(op, *value, values);
    }
}

std::string Requirement::describe() const {
    if (op == Operator::In && values.size() == 1) {
        return key + "=" + values[0];
    }
    Strings shown = values;
    std::ranges::replace(shown, "", R"("")");
    return values.empty() ? fmt::format("{} {}", key, operatorName(op))
                          : fmt::format("{} {} [{}]", key, operatorName(op), join(shown, ", "));
}

Requirements requirementsOf(const Labels& labels) {
    Requirements requirements;
    for (const auto& [key, value] : labels) {
        requirements.push_back({key, Operator::In, {value}});
    }
    return requirements;
}

bool matchesAll(const Requirements& requirements, const Labels& labels) {
    return std::ranges::all_of(requirements,
                               [&](const Requirement& each) { return each.accepts(findLabel(labels, each.key)); });
}

std::string describe(const Requirements& requirements) {
    Strings parts;
    for (const Requirement& requirement : requirements) {
        parts.push_back(requirement.describe());
    }
    return join(parts, ", ");
}

bool selects(const LabelSelector& selector, const Labels& labels) {
    return selector && matchesAll(*selector, labels);
}

} // namespace headroom

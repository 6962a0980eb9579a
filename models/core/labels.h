#pragma once

#include "core/text.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace headroom {

using Labels = std::map<std::string, std::string, std::less<>>;

namespace label {
inline constexpr auto hostname = "kubernetes.io/hostname";
inline constexpr auto os = "kubernetes.io/os";
inline constexpr auto arch = "kubernetes.io/arch";
inline constexpr auto zone = "topology.kubernetes.io/zone";
inline constexpr auto region = "topology.kubernetes.io/region";
inline constexpr auto instanceType = "node.kubernetes.io/instance-type";
inline constexpr auto nodePool = "karpenter.sh/nodepool";
inline constexpr auto capacityType = "karpenter.sh/capacity-type";

/// The current key for a deprecated or driver-specific one that always has the same value; any other key as it is.
std::string_view canonical(std::string_view key);
/// Whether software on a node sets this label, so that it arrives only after the node has joined.
bool isSetAfterJoining(std::string_view key);
} // namespace label

const std::string* findLabel(const Labels& labels, std::string_view key);
/// The value, or an empty string where the key is absent.
std::string labelValue(const Labels& labels, std::string_view key);
/// One "key=value" for each label.
Strings describeLabels(const Labels& labels);

enum class Operator { In, NotIn, Exists, DoesNotExist, Gt, Lt, Gte, Lte };

std::string_view operatorName(Operator op);
std::optional<Operator> parseOperator(std::string_view name);

struct Requirement {
    std::string key;
    Operator op = Operator::In;
    Strings values;

    /// `value` is null where the label is absent.
    bool accepts(const std::string* value) const;
    std::string describe() const;
    auto operator<=>(const Requirement&) const = default;
};

using Requirements = std::vector<Requirement>;

Requirements requirementsOf(const Labels& labels);
bool matchesAll(const Requirements& requirements, const Labels& labels);
std::string describe(const Requirements& requirements);

/// An absent selector matches nothing, and an empty one matches everything.
using LabelSelector = std::optional<Requirements>;

bool selects(const LabelSelector& selector, const Labels& labels);

struct NodeSelectorTerm {
    Requirements labels;
    Requirements fields;

    auto operator<=>(const NodeSelectorTerm&) const = default;
};

/// Any one term must hold. With no terms, nothing is required.
using NodeAffinity = std::vector<NodeSelectorTerm>;

} // namespace headroom

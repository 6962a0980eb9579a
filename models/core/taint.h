#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace headroom {

enum class Effect { NoSchedule, PreferNoSchedule, NoExecute };

std::string_view effectName(Effect effect);
/// Also reads the NO_SCHEDULE spelling of the Google and AWS APIs.
std::optional<Effect> parseEffect(std::string_view name);

struct Taint {
    std::string key;
    std::string value;
    Effect effect = Effect::NoSchedule;

    /// Reads "key[=value]:Effect".
    static std::optional<Taint> parse(std::string_view text);
    std::string describe() const;
    bool repels() const { return effect != Effect::PreferNoSchedule; }
    /// Whether it marks a passing state of one node, so that a fresh node of its group would not have it.
    bool isTransient() const;
    auto operator<=>(const Taint&) const = default;
};

struct Toleration {
    /// How a taint's value must compare with `value`. Gt and Lt hold only between whole numbers.
    enum class Comparison { Equal, Gt, Lt };

    std::string key;                  ///< Empty stands for every key.
    std::optional<std::string> value; ///< Absent for the operator Exists.
    std::optional<Effect> effect;     ///< Absent stands for every effect.
    Comparison comparison = Comparison::Equal;

    /// The narrowest toleration of `taint`.
    static Toleration of(const Taint& taint);
    /// Reads "key[=value][:Effect]", where the key "*" stands for every key, and ">" or "<" can take the place of "=".
    static std::optional<Toleration> parse(std::string_view text);
    std::string describe() const;
    /// As a manifest spells it: "Exists", "Equal", "Gt" or "Lt".
    std::string_view operatorName() const;
    bool tolerates(const Taint& taint) const;
    auto operator<=>(const Toleration&) const = default;
};

/// Reads the operators "Equal", "Gt" and "Lt".
std::optional<Toleration::Comparison> parseComparison(std::string_view name);

using Taints = std::vector<Taint>;
using Tolerations = std::vector<Toleration>;

bool tolerated(const Taint& taint, const Tolerations& tolerations);
/// The taints that keep a pod with these tolerations away.
Taints untolerated(const Taints& taints, const Tolerations& tolerations);

} // namespace headroom

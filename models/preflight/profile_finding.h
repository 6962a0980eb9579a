#pragma once

#include "core/severity.h"
#include "diagnosis/cause.h"
#include "profiles/change.h"

#include <variant>

namespace headroom {

/// What can be wrong with a profile, beside the causes of a stuck pod. docs/profiles.md explains each.
enum class LintCode {
    SelectorIgnored,
    UnknownKey,
    BadQuantity,
    RequestAboveLimit,
    GpuUnused,
    NearMiss,
    TolerationsReplaced,
    MisplacedWorkers,
    Refused,
    Invalid
};

struct Repair {
    std::string label;
    ConfigChange change;
};

/// One finding about a config.
struct ProfileFinding {
    std::variant<LintCode, Cause> code;
    Severity severity = Severity::Warning; ///< Critical where the profile cannot run, and Neutral for a note.
    std::string message;
    std::size_t layer = 0;
    std::size_t line = 1;
    std::optional<Repair> repair;

    std::string_view codeName() const;
    /// The same in a few words.
    std::string_view title() const;
    bool isSameAs(const ProfileFinding& other) const {
        return message == other.message && layer == other.layer && line == other.line;
    }
};

using ProfileFindings = std::vector<ProfileFinding>;

/// It has no repair where that has no edits.
ProfileFinding findingAt(const HubConfig& config, const Place& place, std::variant<LintCode, Cause> code,
                         Severity severity, std::string message, Repair repair = {});
/// Leaves out those that are there already.
void addFindings(ProfileFindings& findings, const ProfileFindings& more);
bool hasSeverity(const ProfileFindings& findings, Severity severity);
/// "error", "warning" or "note".
std::string_view findingLevel(Severity severity);

} // namespace headroom

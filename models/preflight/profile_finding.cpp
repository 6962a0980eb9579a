#include "preflight/profile_finding.h"

#include "core/enum_names.h"

namespace headroom {

std::string_view ProfileFinding::codeName() const {
    constexpr auto names =
        enumNames<LintCode>("selector-ignored", "unknown-key", "bad-quantity", "request-above-limit", "gpu-unused",
                            "near-miss", "tolerations-replaced", "misplaced-workers", "refused", "invalid");
    return std::holds_alternative<LintCode>(code) ? names.of(std::get<LintCode>(code))
                                                  : causeCode(std::get<Cause>(code));
}

std::string_view ProfileFinding::title() const {
    constexpr auto titles = enumNames<LintCode>("Selector ignored", "Unknown key", "Unreadable amount",
                                                "Request above limit", "GPU not requested", "Near miss",
                                                "Tolerations replaced", "Misplaced workers", "Refused", "Invalid");
    const auto* lint = std::get_if<LintCode>(&code);
    return lint ? titles.of(*lint) : causeTitle(std::get<Cause>(code));
}

ProfileFinding findingAt(const HubConfig& config, const Place& place, std::variant<LintCode, Cause> code,
                         Severity severity, std::string message, Repair repair) {
    return {code,
            severity,
            std::move(message),
            place.layer,
            config.lineOf(place),
            repair.change.edits.empty() ? std::nullopt : std::optional(std::move(repair))};
}

void addFindings(ProfileFindings& findings, const ProfileFindings& more) {
    for (const ProfileFinding& finding : more) {
        if (std::ranges::none_of(findings, [&](const ProfileFinding& each) { return each.isSameAs(finding); })) {
            findings.push_back(finding);
        }
    }
}

bool hasSeverity(const ProfileFindings& findings, Severity severity) {
    return std::ranges::count(findings, severity, &ProfileFinding::severity) > 0;
}

std::string_view findingLevel(Severity severity) {
    if (severity == Severity::Critical) {
        return "error";
    }
    return severity == Severity::Warning ? "warning" : "note";
}

} // namespace headroom

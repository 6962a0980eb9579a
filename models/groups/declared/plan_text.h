#pragma once

#include "formats/json.h"

namespace headroom::declared {

/// In the `unknown` of a map or block, it marks that the text leaves out some entries as unchanged.
inline constexpr auto hiddenMark = "(hidden)";

/// A resource as it will be, laid out as in `terraform show -json`.
struct PrintedResource {
    std::string address;
    std::string type;
    bool isNew = false;
    Json values;
    Json unknown;
};

struct PrintedPlan {
    std::vector<PrintedResource> resources; ///< Without those that are destroyed.
};

/// Reads what `terraform plan` prints, also with colours or as a pull request quotes it. Absent for any other text.
std::optional<PrintedPlan> readPlanText(std::string_view text);

} // namespace headroom::declared

#pragma once

#include "actions/plan.h"

namespace headroom {

/// Diagnoses the pending pods again with the group changed by `edit`, and notes which of them that frees or holds back.
void previewPending(Plan& plan, const Analysis& analysis, const GroupInfo& group,
                    const std::function<void(NodeGroup&)>& edit);

} // namespace headroom

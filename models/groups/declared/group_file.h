#pragma once

#include "core/group_template.h"
#include "core/result.h"

namespace headroom {

/// The node groups that a Nebari or QHub config, a Terraform plan or state, or an eksctl file declares.
Result<GroupTemplates> readGroupFile(const std::string& path);

} // namespace headroom

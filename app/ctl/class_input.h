#pragma once

#include "ctl/reading.h"
#include "options/program.h"
#include "planning/class_plan.h"
#include "profiles/config.h"

namespace headroom {

/// The files that a command on a class was given. Null for none.
Result<std::shared_ptr<const HubConfig>> readClassFiles(const Invocation& call);
/// Who comes, and to which hub. With neither `files` nor a manifest, it reads the profiles that are deployed.
Result<ClassPlan> readClass(const Invocation& call, const std::shared_ptr<const HubConfig>& files,
                            const Opened* cluster);

/// The flags that say who comes, and then `own`.
Flags withClassFlags(const Flags& own);

} // namespace headroom

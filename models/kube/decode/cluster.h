#pragma once

#include "core/event.h"
#include "core/node.h"
#include "core/policy.h"
#include "kube/field.h"

namespace headroom::decode {

Node node(Field object);
Event event(Field object);
DisruptionBudget disruptionBudget(Field object);
Quota quota(Field object);
LimitRange limitRange(Field object);
PriorityClass priorityClass(Field object);
RuntimeClass runtimeClass(Field object);

} // namespace headroom::decode

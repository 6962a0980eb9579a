#pragma once

#include "core/queues.h"
#include "kube/field.h"

namespace headroom::decode {

QueuedWorkload queuedWorkload(Field object);
LocalQueue localQueue(Field object);

} // namespace headroom::decode

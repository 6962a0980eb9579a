#pragma once

#include "core/autoscaling.h"
#include "kube/field.h"

namespace headroom::decode {

StatusMap statusMap(Field object);
MachineGroup machineGroup(Field object);
PodAutoscaler podAutoscaler(Field object);
NodePool nodePool(Field object);
NodeClaim nodeClaim(Field object);
NodeClass nodeClass(Field object);
NodeOverlay nodeOverlay(Field object);
ComputeClass computeClass(Field object);

} // namespace headroom::decode

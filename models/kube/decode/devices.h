#pragma once

#include "core/devices.h"
#include "kube/field.h"

namespace headroom::decode {

DeviceSlice deviceSlice(Field object);
DeviceClaim deviceClaim(Field object);
DeviceClaim deviceClaimTemplate(Field object);
DeviceClass deviceClass(Field object);

} // namespace headroom::decode

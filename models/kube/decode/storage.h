#pragma once

#include "core/storage.h"
#include "kube/field.h"

namespace headroom::decode {

VolumeClaim volumeClaim(Field object);
Volume volume(Field object);
StorageClass storageClass(Field object);
CsiNode csiNode(Field object);
CsiDriver csiDriver(Field object);
VolumeAttachment volumeAttachment(Field object);

} // namespace headroom::decode

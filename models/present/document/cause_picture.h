#pragma once

#include "diagnosis/diagnosis.h"
#include "present/document/document.h"

namespace headroom {

/// The two things that do not go together, or the limit that is met. Empty for a cause that is about a node's room,
/// and for one that words tell best.
Document causePicture(const Diagnosis& diagnosis);
/// Whether the pod's requests against a node say something about this cause.
bool isAboutRoom(Cause cause);

} // namespace headroom

#pragma once

#include "core/object.h"
#include "core/taint.h"
#include "kube/field.h"

namespace headroom::decode {

void fillObject(Object& record, Field object);
/// Whether an answer depends on this annotation. No other is kept, in memory or in a snapshot.
bool isKeptAnnotation(std::string_view key);

Requirements requirements(Field expressions);
LabelSelector labelSelector(Field selector);
/// Reads the `nodeSelectorTerms` of `selector`.
NodeAffinity nodeAffinity(Field selector);
Taints taints(Field list);
Tolerations tolerations(Field list);

/// A record with its metadata and conditions filled in.
template <class T>
T record(Field object) {
    T result;
    fillObject(result, object);
    return result;
}

} // namespace headroom::decode

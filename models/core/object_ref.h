#pragma once

#include "core/object.h"
#include "core/source.h"

namespace headroom {

/// As the API server spells it: "PersistentVolumeClaim".
std::string_view kindName(Kind kind);

/// One object of a cluster, as it was when it was read.
struct ObjectRef {
    Kind kind = Kind::Pod;
    std::string ns;
    std::string name;
    std::string uid;
    std::string resourceVersion;

    static ObjectRef to(Kind kind, const Object& object) { return {kind, object.ns, object.name, object.uid}; }
    /// "dask/climate", or the name alone for a cluster-wide object.
    std::string path() const { return ns.empty() ? name : ns + "/" + name; }
    /// "DaskAutoscaler dask/climate".
    std::string describe() const;

    auto operator<=>(const ObjectRef&) const = default;
};

} // namespace headroom

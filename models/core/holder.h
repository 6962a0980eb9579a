#pragma once

#include <string>

namespace headroom {

struct Pod;

/// Who a pod works for.
struct Holder {
    enum class Type { HubUser, DaskCluster, Placeholder, Workload, Pod };

    Type type = Type::Pod;
    std::string name;
    std::string detail; ///< A workload's kind, or a Dask cluster's hub user.

    /// "hub user ana", "Dask cluster climate (ana)", "Deployment web".
    std::string describe() const;
    /// Where this pod's spec is written, and so where a change to it goes.
    std::string specLocation() const;
    auto operator<=>(const Holder&) const = default;
};

/// It searches the labels, so a decoded pod keeps the answer.
Holder holderOf(const Pod& pod);

} // namespace headroom

#include "actions/dask_cluster.h"

#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {

Result<const DaskLayout*> findCluster(const Analysis& analysis, const std::string& ns, const std::string& name) {
    // The gateway's own name for a cluster is NS.NAME.
    const auto found = std::ranges::find_if(analysis.dask, [&](const DaskLayout& each) {
        return each.object().ns == ns && (each.object().name == name || ns + "." + each.object().name == name);
    });
    if (found != analysis.dask.end()) {
        return &*found;
    }
    const Source& source = analysis.snapshot().source(Kind::OperatorCluster);
    return failure(Stage::Usage,
                   source.covers(ns) ? fmt::format("There is no Dask cluster \"{}\" in namespace {}.", name, ns)
                                     : capitalised(source.gap()) + ".",
                   "headroomctl workers lists those that can be seen.");
}

ObjectRef refTo(const DaskLayout& layout) {
    return ObjectRef::to(layout.gateway ? Kind::GatewayCluster : Kind::OperatorCluster, layout.object());
}

Result<DaskLayout> readLayout(ClusterClient& cluster, const ObjectRef& object) {
    const bool isGateway = object.kind == Kind::GatewayCluster;
    const std::string members =
        "labelSelector=" +
        percentEncoded((isGateway ? "gateway.dask.org/cluster=" : "dask.org/cluster-name=") + object.name);
    std::vector<std::pair<Kind, std::string>> lists{
        {object.kind, "fieldSelector=" + percentEncoded("metadata.name=" + object.name)}};
    if (!isGateway) {
        lists.insert(lists.end(), {{Kind::DaskAutoscaler, ""}, {Kind::WorkerGroup, ""}, {Kind::Deployment, members}});
    }
    lists.emplace_back(Kind::Pod, members);
    ClusterSnapshot snapshot;
    for (const auto& [kind, query] : lists) {
        if (const auto read = cluster.list(kind, object.ns, query, snapshot); !read) {
            return tl::make_unexpected(read.error());
        }
    }
    std::vector<DaskLayout> found = findDaskClusters(snapshot);
    if (found.empty() || found[0].object().uid != object.uid || found[0].object().deleting) {
        return refuse(object.describe() + " is gone.", "Look at the cluster again.");
    }
    return std::move(found[0]);
}

Result<DaskLayout> readLayout(const Planning& planning, const std::string& ns, const std::string& name) {
    return findCluster(planning.analysis, ns, name).and_then([&](const DaskLayout* known) {
        return readLayout(planning.cluster, refTo(*known));
    });
}

} // namespace headroom

#include "preflight/running.h"

#include "dask/layout.h"

#include <fmt/format.h>

namespace headroom {

ProfileFindings misplacedWorkers(const HubConfig& config, const Profile& profile, const ClusterModel& cluster) {
    const YamlPath& key = keysOf(Role::Worker).selector;
    const Labels named =
        findValue(profile.body, key) ? labelsOf(at(profile.body, key)) : config.nebari.value().workerSelector;
    ProfileFindings findings;
    for (const DaskLayout& layout : findDaskClusters(cluster.snapshot())) {
        if (!layout.gateway || layout.gateway->profile != profile.name ||
            layout.gateway->ns != config.nebari.value().ns) {
            continue;
        }
        Strings groups;
        std::int64_t count = 0;
        for (const WorkerUnit& unit : layout.units) {
            const NodeInfo* nodeInfo = unit.pod() ? cluster.index().nodeInfo(unit.pod()->nodeName) : nullptr;
            if (nodeInfo && Site(*nodeInfo).matches(requirementsOf(named)) == Fit::No) {
                const GroupInfo* group = cluster.groupOf(nodeInfo->node->name);
                appendUnique(groups, group ? group->title() : "node " + nodeInfo->node->name);
                ++count;
            }
        }
        if (count > 0) {
            findings.push_back(findingAt(config, profile.place / key, LintCode::MisplacedWorkers, Severity::Warning,
                                         fmt::format("Dask cluster {} has {} on {}, although this profile selects {}.",
                                                     layout.id(), counted(count, "running worker"), listed(groups),
                                                     listed(describeLabels(named)))));
        }
    }
    return findings;
}

} // namespace headroom

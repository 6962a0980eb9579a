#include "preflight/basis.h"

#include "kube/store.h"
#include "platforms/catalogue.h"
#include "profiles/resolved_profile.h"

#include <fmt/format.h>

namespace headroom {
namespace {

ClusterModel modelOf(GroupTemplates groups, const Prices& prices) {
    auto snapshot = std::make_shared<ClusterSnapshot>(Store(SourceState::Live).takeSnapshot());
    snapshot->isDump = true;
    return {std::move(snapshot), {.declared = std::move(groups), .prices = prices}};
}

GroupTemplates namedInstanceTypes(const HubConfig& config) {
    GroupTemplates groups;
    std::vector<Profile> profiles = config.profiles;
    profiles.insert(profiles.end(), config.servers.begin(), config.servers.end());
    for (const Profile& profile : profiles) {
        for (const ResolvedProfile& resolved : resolveAll(config, profile)) {
            for (const auto& [key, value] : labelsOf(at(resolved.settings(), keysOf(resolved.mainRole()).selector))) {
                if (label::canonical(key) == label::instanceType && findInstanceType(value)) {
                    appendUnique(groups, {.name = value,
                                          .source = "the catalogue",
                                          .instanceTypes = {value},
                                          .labels = {{label::instanceType, value}},
                                          .labelsUnknown = true,
                                          .taintsUnknown = true});
                }
            }
        }
    }
    return groups;
}

/// A type's name tells nothing of a node's labels, nor on Google Cloud of its GPUs.
ClusterModel modelOfTypes(const GroupTemplates& types, const Prices& prices) {
    ClusterModel model = modelOf(types, prices);
    for (const GroupTemplate& type : types) {
        model.editGroup(type.name, [](NodeGroup& group) {
            group.open.absent.clear();
            if (findInstanceType(group.name).value().takesAttachedGpus) {
                group.shapes.at(0).unknownResources.emplace(resource::nvidiaGpu);
            }
        });
    }
    return model;
}

} // namespace

Basis Basis::ofCluster(const ClusterModel& cluster, const HubConfig& config) {
    const std::string title =
        (cluster.snapshot().isDump ? "the dump " : "cluster ") + fileNameIn(cluster.snapshot().context);
    if (!config.nebari || config.nebari->groups.empty()) {
        return {Source::Cluster, cluster, title};
    }
    GroupHints hints = cluster.hints();
    hints.declared.insert(hints.declared.end(), config.nebari->groups.begin(), config.nebari->groups.end());
    return {
        Source::Cluster,
        ClusterModel(cluster.sharedSnapshot(), std::move(hints)),
        title,
        {"A group that has or once had nodes is judged by those nodes. The file is used only for the other groups."}};
}

Basis Basis::ofFiles(const HubConfig& config, GroupTemplates declared, const Prices& prices) {
    if (config.nebari) {
        declared.insert(declared.begin(), config.nebari->groups.begin(), config.nebari->groups.end());
    }
    if (declared.empty()) {
        return {Source::InstanceTypes,
                modelOfTypes(namedInstanceTypes(config), prices),
                "the instance types that selectors name",
                {"No cluster or node groups are in view, so Headroom cannot tell where a profile lands. If it selects "
                 "an instance type, its size is checked against the catalogue."}};
    }
    Strings files;
    for (GroupTemplate& group : declared) {
        group.onlyIfListed = false;
        appendUnique(files, group.source);
    }
    const bool isPartial = std::ranges::any_of(declared, &GroupTemplate::mayHaveSiblings);
    return {Source::Files,
            modelOf(std::move(declared), prices),
            "the groups of " + listed(files),
            {"Node sizes are catalogue estimates, and DaemonSets are not counted."},
            isPartial};
}

} // namespace headroom

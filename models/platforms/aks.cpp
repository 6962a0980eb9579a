#include "platforms/rows.h"

namespace headroom {
namespace {

constexpr auto aksPriority = "kubernetes.azure.com/scalesetpriority";

bool isWindowsScaleSet(const Node& /*node*/, const std::string& group, const ScalingUnit& unit) {
    return unitTail(unit) == "aks" + group;
}

void markAksCapacityType(GroupTemplate& group, bool spot) {
    if (spot) {
        group.labels[aksPriority] = "spot";
        appendUnique(group.taints, {aksPriority, "spot", Effect::NoSchedule});
    }
}

NameGuesses guessAzureNames(const NodeGroup& group, const ContextClues& /*context*/) {
    // MC_GROUP_CLUSTER_REGION, which can be taken apart only where no name has an underscore of its own.
    const Strings parts = split(labelValue(group.labels, "kubernetes.azure.com/cluster"), "_");
    if (parts.size() != 4 || parts[0] != "MC") {
        return {};
    }
    return {{"resource-group", parts[1]}, {"cluster", parts[2]}};
}

Labels azureTemplateTags(const Labels& labels, const Resources& resources) {
    // A tag's name may have no slash.
    const auto tagOf = [](const std::string& kind, const std::string& key) {
        return "k8s.io_cluster-autoscaler_node-template_" + kind + "_" +
               join(split(join(split(key, "_"), "~2"), "/"), "_");
    };
    Labels tags;
    for (const auto& [key, value] : labels) {
        tags[tagOf("label", key)] = value;
    }
    for (const auto& [name, amount] : resources) {
        tags[tagOf("resources", name)] = resource::exact(name, amount);
    }
    return tags;
}

Strings azCommand(const BoundsChange& change, const Labels& names) {
    Strings words{"az", "aks", "nodepool", "update"};
    addFlag(words, "--resource-group", labelValue(names, "resource-group"));
    addFlag(words, "--cluster-name", labelValue(names, "cluster"));
    addFlag(words, "--name", change.pool);
    words.emplace_back(change.isAutoscaled ? "--update-cluster-autoscaler" : "--enable-cluster-autoscaler");
    // A guess could lower the minimum, so one that is not known is left for the user to fill in.
    addFlag(words, "--min-count", change.min ? std::to_string(*change.min) : placeholderFor("minimum"));
    addFlag(words, "--max-count", change.max);
    return words;
}

} // namespace

Platform aksPlatform() {
    return {.id = Provider::Aks,
            .poolLabels = {"kubernetes.azure.com/agentpool", "agentpool"},
            // A Virtual Machines pool has an entry POOL/SKU for each of its sizes.
            .unitPattern = R"(^(?|aks-([a-z0-9]+)-\d+-vms+|([a-z][a-z0-9]*)/(?i:standard)_\w+)$)",
            .ownsUnit = isWindowsScaleSet,
            .labelPrefixes = {"kubernetes.azure.com/"},
            .capacityTypeLabels = {aksPriority, "kubernetes.azure.com/priority"},
            .markCapacityType = markAksCapacityType,
            .checksLocalStorage = false,
            .tool = CloudTool{.names = {"cluster", "resource-group"},
                              .boundsCommand = azCommand,
                              .guessNames = guessAzureNames,
                              .needsBothBounds = true},
            .templateTags = azureTemplateTags,
            .runsAutoscaler = true,
            .gpuDriverSetting = "a new pool with --gpu-driver Install",
            .maxPodsSetting = "a new pool with a higher --max-pods"};
}

} // namespace headroom

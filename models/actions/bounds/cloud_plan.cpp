#include "actions/bounds/cloud_plan.h"

#include <limits>

#include <QString>

#include <fmt/format.h>

#include "actions/eviction_risk.h"

namespace headroom {
namespace {

std::string argumentAfter(const Strings& arguments, std::initializer_list<std::string_view> flags) {
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        if (includes(flags, before(*word, "="))) {
            return contains(*word, "=") || word + 1 == arguments.end() ? std::string(after(*word, "=")) : *(word + 1);
        }
    }
    return "";
}

/// The flag with its value, where there is one.
void addFlag(Strings& words, const char* flag, std::optional<int> value) {
    if (value) {
        words.insert(words.end(), {flag, std::to_string(*value)});
    }
}

/// `size` is set where the present size falls outside the new bounds, which AWS does not accept.
Strings commandFor(const NodeGroup& group, const Labels& names, const CommandStep& step, std::optional<int> size) {
    const std::string pool = group.selector.begin()->second;
    const auto name = [&](const char* key) { return labelValue(names, key); };
    Strings words;
    switch (group.provider) {
    case Provider::Eks:
        for (const auto& [key, value] :
             {std::pair("minSize", step.min), {"maxSize", step.max}, {"desiredSize", size}}) {
            if (value) {
                words.push_back(fmt::format("{}={}", key, *value));
            }
        }
        return {"aws",
                "eks",
                "update-nodegroup-config",
                "--region",
                name("region"),
                "--cluster-name",
                name("cluster"),
                "--nodegroup-name",
                pool,
                "--scaling-config",
                join(words, ",")};
    case Provider::Eksctl:
        words = {"eksctl",    "scale",         "nodegroup", "--region", name("region"),
                 "--cluster", name("cluster"), "--name",    pool};
        addFlag(words, "--nodes-min", step.min);
        addFlag(words, "--nodes-max", step.max);
        addFlag(words, "--nodes", size);
        break;
    case Provider::Gke:
        // `clusters update` sets a bound that it is not given to 0, and `node-pools update` keeps it.
        words = step.min && step.max ? Strings{"gcloud", "container", "clusters", "update", name("cluster")}
                                     : Strings{"gcloud", "container", "node-pools", "update", pool};
        words.insert(words.end(), {"--project", name("project"), "--location", name("location")});
        words.insert(words.end(), {step.min && step.max ? "--node-pool" : "--cluster",
                                   step.min && step.max ? pool : name("cluster"), "--enable-autoscaling"});
        addFlag(words, step.isPerZone ? "--min-nodes" : "--total-min-nodes", step.min);
        addFlag(words, step.isPerZone ? "--max-nodes" : "--total-max-nodes", step.max);
        break;
    default:
        words = {"az",
                 "aks",
                 "nodepool",
                 "update",
                 "--resource-group",
                 name("resource-group"),
                 "--cluster-name",
                 name("cluster"),
                 "--name",
                 pool,
                 group.autoscaled ? "--update-cluster-autoscaler" : "--enable-cluster-autoscaler"};
        addFlag(words, "--min-count", step.min);
        addFlag(words, "--max-count", step.max);
    }
    return words;
}

bool isOnAws(const NodeGroup& group) {
    return group.provider == Provider::Eks || group.provider == Provider::Eksctl;
}

/// A cloud that shrinks a group picks the nodes itself, and retires no worker.
Result<void> checkShrinking(Plan& plan, const Planning& planning, const GroupInfo& group, int surplus) {
    if (surplus <= 0) {
        return {};
    }
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    Strings holders;
    if (!snapshot.source(Kind::Pod).isComplete() || !snapshot.source(Kind::Node).isComplete()) {
        holders.emplace_back("pods that Headroom cannot see");
    }
    for (const NodeInfo* nodeInfo : group.nodeInfos) {
        for (const Pod* pod : nodeInfo->pods) {
            if (evictionRiskOf(*pod) && pod->holder.type != Holder::Type::Placeholder) {
                appendUnique(holders, pod->holder.describe());
            }
        }
    }
    if (!holders.empty()) {
        return refuse(fmt::format("The cloud may end any {} of {} to meet that maximum, with the work of {}.",
                                  counted(surplus, "node"), group.title(), listed(holders)),
                      fmt::format("{}rain nodes, and lower the maximum once the autoscaler has removed them.",
                                  group.min > 0 ? "Lower the minimum alone first. Then d" : "D"));
    }
    plan.note(Severity::Warning, fmt::format("The cloud may end {} of its own choice.", counted(surplus, "node")));
    return {};
}

/// The nodes that exist or are on their way. Absent where neither they nor a fresh status can be seen.
std::optional<int> presentSize(const NodeGroup& group, const ClusterSnapshot& snapshot) {
    const int nodes = static_cast<int>(group.nodes.size());
    if (group.hasFreshStatus) {
        return std::max(nodes, sumOf(group.units, &ScalingUnit::target));
    }
    return snapshot.source(Kind::Node).isComplete() ? std::optional(nodes) : std::nullopt;
}

/// A name from a cluster must not pass for a flag, or for a file that the tool would read.
bool isPlainName(std::string_view name) {
    return !name.empty() && std::isalnum(static_cast<unsigned char>(name[0])) != 0 && !contains(name, "://");
}

Labels accountVariables(const std::optional<Context>& context) {
    if (!context || !context->user.exec) {
        return {};
    }
    const ExecConfig& plugin = *context->user.exec;
    const std::string flagged = argumentAfter(plugin.arguments, {"--profile"});
    const std::string profile = flagged.empty() ? labelValue(plugin.environment, "AWS_PROFILE") : flagged;
    return profile.empty() ? Labels() : Labels{{"AWS_PROFILE", profile}};
}

int surplusOf(const NodeGroup& group, int size, const CommandStep& step, int zones) {
    if (!step.max) {
        return 0;
    }
    std::map<std::string, int> byZone;
    std::ranges::for_each(group.nodes, [&](const auto& node) { ++byZone[node->zone()]; });
    for (const ScalingUnit& unit : group.hasFreshStatus ? group.units : std::vector<ScalingUnit>()) {
        byZone[unit.zone] = std::max(byZone[unit.zone], unit.target);
    }
    int inZones = 0;
    for (const auto& [zone, count] : byZone) {
        inZones += step.isPerZone && !zone.empty() ? std::max(count - *step.max, 0) : 0;
    }
    return std::max(size - *step.max * zones, inZones);
}

/// Those that are given, then those that can be guessed, then a placeholder for each one that is `missing`.
Result<Labels> cloudNamesOf(const GroupInfo& group, Labels names, const std::optional<Context>& context,
                            Strings& missing) {
    const Strings needed = cloudNamesFor(group);
    for (const auto& [key, value] : names) {
        if (!includes(needed, key) || !isPlainName(value)) {
            return failure(Stage::Usage, fmt::format("\"{}={}\" does not name this group's cloud cluster.", key, value),
                           fmt::format("It takes {}.", listed(needed)));
        }
    }
    if (group.selector.empty() || !isPlainName(group.selector.begin()->second)) {
        return refuse(fmt::format("The cloud's own name for {} is not known.", group.title()),
                      "Import the file that declares it.");
    }
    names.merge(guessCloudNames(group, context));
    for (const std::string& key : needed) {
        if (names.emplace(key, QString::fromStdString(key).toUpper().replace(u'-', u'_').toStdString()).second) {
            missing.push_back(key);
        }
    }
    return names;
}

/// az needs both bounds, and so does a GKE pool whose bounds may be of the other kind, per zone or total.
Result<Bounds> boundsOf(const CommandStep& step, const NodeGroup& group, const BoundsRequest& request,
                        std::optional<int> oldMin) {
    const bool needsBoth =
        group.provider == Provider::Aks ||
        (group.provider == Provider::Gke && !group.units.empty() && group.hasFreshStatus && (!oldMin || !request.max));
    return needsBoth ? resolveBounds(request, step.min, step.max)
                     : resolveBounds(request, step.min.value_or(0), step.max.value_or(std::numeric_limits<int>::max()));
}

std::optional<int> desiredSize(const NodeGroup& group, std::optional<int> size, const Bounds& bounds) {
    if (isOnAws(group) && size && (size < bounds.min || size > bounds.max)) {
        return std::clamp(*size, bounds.min, bounds.max);
    }
    return std::nullopt;
}

} // namespace

Strings cloudNamesFor(const NodeGroup& group) {
    switch (group.provider) {
    case Provider::Eks:
    case Provider::Eksctl: return {"cluster", "region"};
    case Provider::Gke: return {"cluster", "project", "location"};
    case Provider::Aks: return {"cluster", "resource-group"};
    default: return {};
    }
}

Labels guessCloudNames(const NodeGroup& group, const std::optional<Context>& context) {
    Labels names;
    const auto offer = [&](const char* key, std::string_view value) {
        if (isPlainName(value) && includes(cloudNamesFor(group), key)) {
            names.emplace(key, value);
        }
    };
    const Strings arguments = context && context->user.exec ? context->user.exec->arguments : Strings();
    const std::string name = context ? context->name : "";
    offer("cluster", argumentAfter(arguments, {"--cluster-name"}));
    offer("cluster", labelValue(group.labels, "alpha.eksctl.io/cluster-name"));
    offer("region", labelValue(group.labels, label::region));
    if (const Strings arn = split(name, ":"); arn.size() == 6 && arn[2] == "eks") {
        offer("cluster", after(arn[5], "cluster/"));
        offer("region", arn[3]);
    }
    // As in 0123.gr7.us-east-1.eks.amazonaws.com.
    const Strings nodeInfo = split(context ? context->cluster.server : "", ".");
    offer("region",
          nodeInfo.size() == 6 && nodeInfo[3] == "eks" ? nodeInfo[2] : argumentAfter(arguments, {"--region"}));
    if (const Strings parts = split(name, "_"); parts.size() == 4 && parts[0] == "gke") {
        offer("project", parts[1]);
        offer("location", parts[2]);
        offer("cluster", parts[3]);
    }
    offer("project", group.units.empty() ? "" : before(after(group.units[0].name, "/projects/"), "/"));
    // MC_GROUP_CLUSTER_REGION, which can be taken apart only where no name has an underscore of its own.
    if (const Strings parts = split(labelValue(group.labels, "kubernetes.azure.com/cluster"), "_");
        parts.size() == 4 && parts[0] == "MC") {
        offer("resource-group", parts[1]);
        offer("cluster", parts[2]);
    }
    return names;
}

bool hasBoundsPerZone(const NodeGroup& group) {
    return group.provider == Provider::Gke && group.units.size() > 1 && group.max &&
           std::ranges::all_of(group.units, [&](const ScalingUnit& unit) { return unit.max == group.units[0].max; });
}

Result<Bounds> addCloudCommand(Plan& plan, const Planning& planning, const GroupInfo& group, BoundsRequest request) {
    CommandStep step{.selector = group.selector,
                     .units = group.units,
                     .statusNamespace = planning.analysis.snapshot().source(Kind::StatusMap).onlyNamespace,
                     .isPerZone = request.isPerZone};
    const auto names = cloudNamesOf(group, request.cloud, planning.context, step.missing);
    if (!names) {
        return tl::make_unexpected(names.error());
    }
    const int zones =
        request.isPerZone ? static_cast<int>(std::max({group.units.size(), group.zones.size(), std::size_t(1)})) : 1;
    if (const int most = std::numeric_limits<int>::max() / zones; request.max > most) {
        return failure(Stage::Usage, fmt::format("That maximum is too large for each of {}.", counted(zones, "zone")),
                       "Choose a lower maximum.");
    }
    const bool isSameScope = request.isPerZone == hasBoundsPerZone(group) || group.units.size() <= 1;
    const auto inScope = [&](std::optional<int> bound) {
        return bound && isSameScope ? std::optional(*bound / zones) : std::nullopt;
    };
    const std::optional<int> oldMin = group.min == 0 ? group.min : inScope(group.min);
    const std::optional<int> oldMax = inScope(group.max);
    const std::optional<int> size = presentSize(group, planning.analysis.snapshot());
    if (request.isRevert && request.max && size > *request.max * zones) {
        if (auto deferred = deferMaximum(plan, request, oldMin, counted(size.value_or(0), "node")); !deferred) {
            return tl::make_unexpected(deferred.error());
        }
    }
    // A bound that was not asked for is repeated only where it is sure to be the cloud's own.
    step.min = request.min || !group.isMinCertain ? request.min : oldMin;
    step.max = request.max || !group.hasFreshStatus ? request.max : oldMax;
    step.repeatsMin = step.min && !request.min;
    auto bounds = boundsOf(step, group, request, oldMin);
    if (!bounds) {
        return bounds;
    }
    if (!size && step.max && !(oldMax && step.max >= oldMax)) {
        return refuse(
            fmt::format("Headroom cannot see how many nodes {} has, so that maximum may end some.", group.title()),
            "Choose a context that may list nodes.");
    }
    const Bounds after{step.min.value_or(oldMin.value_or(0)), step.max.value_or(oldMax.value_or(bounds->min))};
    return checkShrinking(plan, planning, group, surplusOf(group, size.value_or(0), step, zones)).map([&] {
        describeBounds(plan, request, group.isMinCertain ? oldMin : std::nullopt, oldMax, step.min, step.max);
        const auto desired = desiredSize(group, size, *bounds);
        if (size && (desired || step.max)) {
            step.largestSize = std::max(*size, desired.value_or(step.max.value_or(0) * zones));
        }
        if (desired > size) {
            plan.note(Severity::Neutral,
                      fmt::format("The command sets the size from {} to {}. Do not keep it for later: it would end any "
                                  "nodes beyond that.",
                                  size.value_or(0), desired.value_or(0)));
        }
        step.arguments = commandFor(group, *names, step, desired);
        step.variables = isOnAws(group) ? accountVariables(planning.context) : Labels();
        // Bounds that a file or an old status gives may not be the cloud's own.
        if (!plan.changes.empty() || !group.hasFreshStatus) {
            plan.steps.push_back(
                {fmt::format("Run {}, then wait for the autoscaler to report the new bounds", step.arguments[0]),
                 step});
        }
        return Bounds{after.min * zones, after.max * zones};
    });
}

} // namespace headroom

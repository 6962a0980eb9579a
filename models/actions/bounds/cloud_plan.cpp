#include "actions/bounds/cloud_plan.h"

#include <QString>

#include <fmt/format.h>

#include <limits>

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

/// `size` is set where the present size falls outside the new bounds, which AWS does not accept.
Strings commandFor(const NodeGroup& group, const Labels& names, Bounds bounds, bool isPerZone,
                   std::optional<int> size) {
    const std::string pool = group.selector.empty() ? group.name : group.selector.begin()->second;
    const std::string min = std::to_string(bounds.min);
    const std::string max = std::to_string(bounds.max);
    const auto name = [&](const char* key) { return labelValue(names, key); };
    switch (group.provider) {
    case Provider::Eks:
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
                fmt::format("minSize={},maxSize={}{}", min, max, size ? fmt::format(",desiredSize={}", *size) : "")};
    case Provider::Eksctl: {
        Strings words{"eksctl", "scale", "nodegroup",   "--region", name("region"), "--cluster", name("cluster"),
                      "--name", pool,    "--nodes-min", min,        "--nodes-max",  max};
        if (size) {
            words.insert(words.end(), {"--nodes", std::to_string(*size)});
        }
        return words;
    }
    case Provider::Gke:
        return {"gcloud",
                "container",
                "clusters",
                "update",
                name("cluster"),
                "--project",
                name("project"),
                "--location",
                name("location"),
                "--node-pool",
                pool,
                "--enable-autoscaling",
                isPerZone ? "--min-nodes" : "--total-min-nodes",
                min,
                isPerZone ? "--max-nodes" : "--total-max-nodes",
                max};
    default:
        return {"az",
                "aks",
                "nodepool",
                "update",
                "--resource-group",
                name("resource-group"),
                "--cluster-name",
                name("cluster"),
                "--name",
                pool,
                group.autoscaled ? "--update-cluster-autoscaler" : "--enable-cluster-autoscaler",
                "--min-count",
                min,
                "--max-count",
                max};
    }
}

/// A cloud that shrinks a group picks the nodes itself, and retires no worker.
Result<void> checkShrinking(Plan& plan, const SurveyedGroup& group, int surplus) {
    if (surplus <= 0) {
        return {};
    }
    Strings holders;
    for (const Host* host : group.hosts) {
        for (const Pod* pod : host->pods) {
            if (const Holder& holder = pod->holder; holder.type <= Holder::Type::DaskCluster) {
                appendUnique(holders, holder.describe());
            }
        }
    }
    if (!holders.empty()) {
        return refuse(fmt::format("The cloud may end any {} of {} to meet that maximum, with the work of {}.",
                                  counted(surplus, "node"), group.title(), listed(holders)),
                      "Drain nodes first, and lower the maximum once the autoscaler has removed them.");
    }
    plan.note(Severity::Warning, fmt::format("The cloud may end {} of its own choice.", counted(surplus, "node")));
    return {};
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
    const Strings host = split(context ? context->cluster.server : "", ".");
    offer("region", host.size() == 6 && host[3] == "eks" ? host[2] : argumentAfter(arguments, {"--region"}));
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

Result<Bounds> addCloudCommand(Plan& plan, const Planning& planning, const SurveyedGroup& group,
                               const BoundsWish& wish) {
    const Strings needed = cloudNamesFor(group);
    Labels names = wish.cloud;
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
    names.merge(guessCloudNames(group, planning.context));
    CommandStep step{.statusNamespace = planning.analysis.snapshot().source(Kind::StatusMap).onlyNamespace,
                     .isPerZone = wish.isPerZone};
    for (const std::string& key : needed) {
        if (names.emplace(key, QString::fromStdString(key).toUpper().replace(u'-', u'_').toStdString()).second) {
            step.missing.push_back(key);
        }
    }
    std::ranges::transform(group.units, std::back_inserter(step.units), &ScalingUnit::name);

    const int zones =
        wish.isPerZone ? static_cast<int>(std::max({group.units.size(), group.zones.size(), std::size_t(1)})) : 1;
    if (const int most = std::numeric_limits<int>::max() / zones; wish.max > most) {
        return failure(Stage::Usage, fmt::format("That maximum is too large for each of {}.", counted(zones, "zone")),
                       "Choose a lower maximum.");
    }
    const bool isSameScope = wish.isPerZone == hasBoundsPerZone(group) || group.units.size() <= 1;
    const auto inScope = [&](std::optional<int> bound) {
        return bound && isSameScope ? std::optional(*bound / zones) : std::nullopt;
    };
    const std::optional<int> oldMin = group.min == 0 ? group.min : inScope(group.min);
    const std::optional<int> oldMax = inScope(group.max);
    const auto bounds = resolveBounds(wish, oldMin, oldMax);
    const int asked = group.units.empty() ? group.size.value_or(0) : sumOf(group.units, &ScalingUnit::target);
    return bounds.and_then([&](Bounds each) { return checkShrinking(plan, group, asked - each.max * zones); }).map([&] {
        describeBounds(plan, wish, oldMin, oldMax, *bounds);
        const int size = std::clamp(asked, bounds->min, bounds->max);
        step.arguments =
            commandFor(group, names, *bounds, wish.isPerZone, size == asked ? std::nullopt : std::optional(size));
        step.variables = group.provider <= Provider::Eksctl ? accountVariables(planning.context) : Labels();
        step.min = bounds->min;
        step.max = bounds->max;
        // Bounds that a file declares may not be the cloud's own.
        if (!plan.changes.empty() || group.units.empty()) {
            plan.steps.push_back(
                {fmt::format("Run {}, then wait for the autoscaler to report the new bounds", step.arguments[0]),
                 step});
        }
        return Bounds{bounds->min * zones, bounds->max * zones};
    });
}

} // namespace headroom

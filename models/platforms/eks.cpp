#include "platforms/rows.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto eksCapacityType = "eks.amazonaws.com/capacityType";

std::string argumentAfter(const Strings& arguments, std::string_view flag) {
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        if (before(*word, "=") == flag) {
            return contains(*word, "=") || word + 1 == arguments.end() ? std::string(after(*word, "=")) : *(word + 1);
        }
    }
    return "";
}

NameGuesses guessAwsNames(const NodeGroup& group, const ContextClues& context) {
    NameGuesses names{{"cluster", argumentAfter(context.pluginArguments, "--cluster-name")},
                      {"cluster", labelValue(group.labels, "alpha.eksctl.io/cluster-name")},
                      {"region", labelValue(group.labels, label::region)}};
    if (const Strings arn = split(context.name, ":"); arn.size() == 6 && arn[2] == "eks") {
        names.emplace_back("cluster", after(arn[5], "cluster/"));
        names.emplace_back("region", arn[3]);
    }
    // As in 0123.gr7.us-east-1.eks.amazonaws.com.
    const Strings host = split(context.server, ".");
    names.emplace_back(
        "region", host.size() == 6 && host[3] == "eks" ? host[2] : argumentAfter(context.pluginArguments, "--region"));
    return names;
}

Labels awsProfile(const ContextClues& context) {
    const std::string flagged = argumentAfter(context.pluginArguments, "--profile");
    const std::string profile = flagged.empty() ? labelValue(context.pluginEnvironment, "AWS_PROFILE") : flagged;
    return profile.empty() ? Labels() : Labels{{"AWS_PROFILE", profile}};
}

Strings awsCommand(const BoundsChange& change, const Labels& names) {
    Strings sizes;
    for (const auto& [key, value] :
         {std::pair("minSize", change.min), {"maxSize", change.max}, {"desiredSize", change.size}}) {
        if (value) {
            sizes.push_back(fmt::format("{}={}", key, *value));
        }
    }
    Strings words{"aws", "eks", "update-nodegroup-config"};
    addFlag(words, "--region", labelValue(names, "region"));
    addFlag(words, "--cluster-name", labelValue(names, "cluster"));
    words.insert(words.end(), {"--nodegroup-name", change.pool, "--scaling-config", join(sizes, ",")});
    return words;
}

Strings eksctlCommand(const BoundsChange& change, const Labels& names) {
    Strings words{"eksctl", "scale", "nodegroup"};
    addFlag(words, "--region", labelValue(names, "region"));
    addFlag(words, "--cluster", labelValue(names, "cluster"));
    addFlag(words, "--name", change.pool);
    addFlag(words, "--nodes-min", change.min);
    addFlag(words, "--nodes-max", change.max);
    addFlag(words, "--nodes", change.size);
    return words;
}

CloudTool awsTool(decltype(CloudTool::boundsCommand) command) {
    return {.names = {"cluster", "region"},
            .defaultedNames = {"region"},
            .boundsCommand = command,
            .guessNames = guessAwsNames,
            .accountVariables = awsProfile,
            .needsSizeInBounds = true};
}

Strings awsLabelPrefixes() {
    return {"eks.amazonaws.com/", "k8s.io/"};
}

void markEksCapacityType(GroupTemplate& group, bool spot) {
    group.labels[eksCapacityType] = spot ? "SPOT" : "ON_DEMAND";
}

} // namespace

Labels awsTemplateTags(const Labels& labels, const Resources& resources) {
    const std::string prefix = "k8s.io/cluster-autoscaler/node-template/";
    Labels tags;
    for (const auto& [key, value] : labels) {
        tags[prefix + "label/" + key] = value;
    }
    for (const auto& [name, amount] : resources) {
        tags[prefix + "resources/" + name] = resource::exact(name, amount);
    }
    return tags;
}

Platform eksPlatform() {
    return {.id = Provider::Eks,
            .poolLabels = {"eks.amazonaws.com/nodegroup"},
            .unitPattern = "^eks-(.+)-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$",
            .labelPrefixes = awsLabelPrefixes(),
            .capacityTypeLabels = {eksCapacityType},
            .markCapacityType = markEksCapacityType,
            .tool = awsTool(awsCommand),
            .templateTags = awsTemplateTags,
            .sizesByFirstType = true,
            .gpuDriverSetting = "the AMI type AL2023_x86_64_NVIDIA",
            .maxPodsSetting = "a larger instance type, or prefix delegation in the VPC CNI"};
}

/// The groups of an EKS cluster that eksctl manages in place of EKS.
Platform eksctlPlatform() {
    return {.id = Provider::Eksctl,
            .poolLabels = {"alpha.eksctl.io/nodegroup-name"},
            .unitPattern = R"(^eksctl-.+?-nodegroup-(.+)-NodeGroup-\w+$)",
            .labelPrefixes = awsLabelPrefixes(),
            .tool = awsTool(eksctlCommand),
            .templateTags = awsTemplateTags,
            .sizesByFirstType = true,
            .gpuDriverSetting = "eksctl's own choice of AMI",
            .maxPodsSetting = "maxPodsPerNode, with a larger instance type or prefix delegation"};
}

} // namespace headroom

#include "explain/words/words.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// How to tell the autoscaler what a group with no nodes offers.
FixText tagging(const std::string& group, Provider provider, const Labels& labels, const Resources& resources) {
    const Platform& platform = platformOf(provider);
    if (!platform.templateTags) {
        return {
            group,
            fmt::format("This autoscaler reads no tags. Set what the pod needs on {} itself, or keep one node in it.",
                        group)};
    }
    snippet::Tree tags = snippet::Tree::object();
    for (const auto& [key, value] : platform.templateTags(labels, resources)) {
        tags[key] = value;
    }
    const bool isAnnotated = !platform.maxAnnotation.empty();
    return {fmt::format("the {} of {}", isAnnotated ? "capacity annotations" : "node-template tags", group),
            fmt::format("{} {} with the labels and resources that the pod needs{}. {}",
                        isAnnotated ? "Annotate" : "Tag the scaling group of", group,
                        provider == Provider::Eksctl ? ", or set propagateASGTags" : "",
                        platform.runsAutoscaler
                            ? "If the autoscaler still goes by a node that it remembers, start one node by hand."
                            : "Then restart the autoscaler, as it may remember an old node."),
            tags.empty() ? "" : snippet::yaml(tags)};
}

std::string quotedAll(const Strings& texts) {
    Strings quoted;
    std::ranges::transform(texts, std::back_inserter(quoted), [](const std::string& each) { return '"' + each + '"'; });
    return listed(quoted);
}

} // namespace

Words wordsFor(const evidence::TemplateDisagrees& seen, const Voice& voice) {
    using Why = evidence::TemplateDisagrees::Reason;
    const std::string group = seen.node.group.title();
    if (seen.reason == Why::LeftOut) {
        const std::string prefix = "capacity.cluster-autoscaler.kubernetes.io/";
        return {fmt::format("{} may fit {}, which has no nodes. The autoscaler cannot tell what its nodes look like, "
                            "and so leaves it out.",
                            voice.thePod, group),
                {"the capacity annotations of " + group,
                 fmt::format("Annotate {} with the size of its nodes, and any labels and taints.", group),
                 snippet::yaml({{prefix + "cpu", "CORES"}, {prefix + "memory", "MEMORY"}})}};
    }
    std::string picture =
        seen.objections.empty() ? "to lack the label " + listed(describeLabels(seen.labels)) : "to look different";
    FixText advice = tagging(group, seen.provider, seen.labels, seen.resources);
    if (seen.reason == Why::StartupTaint) {
        picture = "to have the startup taint " + seen.subject;
        advice = {"the taints of " + group,
                  fmt::format("Rename the taint to start with ignore-taint.cluster-autoscaler.kubernetes.io/, in {} "
                              "and in the software that removes it{}.",
                              group,
                              platformOf(seen.provider).runsAutoscaler
                                  ? ""
                                  : "; or name it in the autoscaler's --startup-taint")};
    } else if (seen.reason == Why::FirstType) {
        picture = fmt::format("to be of the group's first instance type, {}", seen.subject);
        advice = {"the instance types of " + group,
                  fmt::format("Give {} a group of its own. The types of one group must all have the same size.",
                              seen.node.instanceType)};
    } else if (seen.reason == Why::OneZone) {
        picture = fmt::format("in just one of the group's zones, and the pod needs {}", seen.subject);
        advice = {
            group,
            fmt::format("Split {} into a group for each zone, so that the autoscaler can choose {}. Tags do not help.",
                        group, seen.subject)};
    } else if (seen.reason == Why::CopiedNode) {
        picture = "to be a copy of one of the group's nodes";
        advice = {group, fmt::format("Make the nodes of {} alike, or give those that differ a group of their own. The "
                                     "autoscaler ignores tags while a group has nodes.",
                                     group)};
    }
    return {fmt::format("{} fits {}, which can grow, but the autoscaler expects a new node {}.{}", voice.thePod,
                        describe(seen.node), picture,
                        seen.objections.empty() ? "" : " It says " + quotedAll(seen.objections) + "."),
            advice};
}

Words wordsFor(const evidence::RefusedByAutoscaler& seen, const Voice& voice) {
    const Labels& selector = voice.pod.requirements.nodeSelector;
    const std::string group = seen.groups.size() == 1 ? "group " + seen.groups[0] : "the group that it is meant for";
    Strings said;
    for (const Reason& reason : seen.reasons) {
        said.push_back(fmt::format("\"{}\" for {}", reason.text, reason.scope()));
    }
    std::string opening =
        fmt::format("{} selects {}", voice.thePod,
                    selector.empty() ? "nodes by their labels" : join(describeLabels(selector), ", "));
    FixText advice = tagging("such a group", seen.provider, selector, {});
    advice = {voice.spec(),
              fmt::format("In {}, select what one of the groups has, or create a group that has it. If a group with no "
                          "nodes already has it, the autoscaler does not know that. {}",
                          voice.spec(), advice.text),
              advice.snippet};
    if (seen.cause == Cause::Taint) {
        opening = voice.thePod + " does not tolerate a taint";
        advice = {voice.spec(), fmt::format("Tolerate the taint of {} in {}.", group, voice.spec())};
    } else if (seen.cause == Cause::VolumeZone) {
        opening = voice.thePod + " needs a node in the zone of its volume";
        advice = {
            group,
            "Create a group for the volume's zone alone, or restore a snapshot of the volume in a zone that has one."};
    } else if (seen.cause != Cause::Selector) {
        opening = fmt::format("{} requests {}", voice.thePod, seen.resources.spoken());
        advice = seen.cause == Cause::TooLarge
                     ? FixText{voice.spec(), fmt::format("Request less in {}, or give {} a larger instance type.",
                                                         voice.spec(), group)}
                     : tagging(group, seen.provider, {}, seen.resources);
    }
    return {fmt::format("{}, and the autoscaler finds no group for it. It says {}. Only the autoscaler knows what the "
                        "nodes of {} look like.",
                        opening, listed(said, 4), listed(seen.groups, 5)),
            advice};
}

} // namespace headroom

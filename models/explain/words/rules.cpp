#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

FixText inSpec(const std::string& advice, const std::string& lines, const Voice& voice) {
    return {voice.spec(), fmt::format("In {}, {}.", voice.spec(), advice), lines};
}

std::string preferredTerm(const std::string& kind, const std::string& topologyKey) {
    const snippet::Tree term{
        {"weight", 100}, {"podAffinityTerm", {{"topologyKey", topologyKey}, {"#", "and the term's labelSelector"}}}};
    return snippet::yaml(
        {{"affinity", {{kind, {{"preferredDuringSchedulingIgnoredDuringExecution", snippet::Tree::array({term})}}}}}});
}

} // namespace

Words wordsFor(const evidence::SelectorUnmatched& seen, const Voice& voice) {
    Strings offered;
    Strings changes;
    Requirements unmet;
    for (const auto& [wanted, value, isReplaced] : seen.mismatches) {
        offered.push_back(value ? wanted.key + "=" + *value : "no label " + wanted.key);
        changes.push_back(isReplaced ? fmt::format("set {} to {}", wanted.key, value.value_or(""))
                                     : "drop " + wanted.describe());
        unmet.push_back(wanted);
    }
    std::string otherWay = seen.closest.pool.empty() ? "give a group that label"
                                                     : "allow it in the requirements of " + seen.closest.title();
    if (seen.lacksSubnet) {
        otherWay =
            fmt::format("have the subnetSelectorTerms of {} match a subnet in that zone", describe(*seen.lacksSubnet));
    }
    const Labels& selector = voice.edit().requirements.nodeSelector;
    return {fmt::format("{} selects {}, which no node group has. The closest is {}, with {}.", voice.thePod,
                        describe(seen.selects), seen.closest.title(), listed(offered)),
            inSpec(fmt::format("{}; or {}", listed(changes), otherWay),
                   selector == voice.pod.requirements.nodeSelector
                       ? snippet::comment("Remove from nodeAffinity: " + excerpt(describe(unmet)))
                       : snippet::nodeSelector(selector, voice.style()),
                   voice)};
}

Words wordsFor(const evidence::PinnedToNode& seen, const Voice& voice) {
    std::string summary = fmt::format("{} is pinned to node {}, which {}.", voice.thePod, seen.node,
                                      seen.exists ? "its selector rules out" : "does not exist");
    if (seen.node.empty()) {
        summary = voice.thePod + " has a required node affinity that no node can match.";
    } else if (voice.pod.requirements.nodeSelector.contains(label::hostname)) {
        summary += fmt::format(" It selects {}={}.", label::hostname, seen.node);
    }
    return {summary,
            {voice.spec(),
             fmt::format("Remove the required node affinity, and any selector on {}, from {}.", label::hostname,
                         voice.spec()),
             voice.pod.requirements.nodeSelector.contains(label::hostname)
                 ? snippet::nodeSelector(voice.edit().requirements.nodeSelector, voice.style())
                 : snippet::yaml({{"affinity", {{"nodeAffinity", snippet::Tree::object()}}}})}};
}

Words wordsFor(const evidence::Untolerated& seen, const Voice& voice) {
    Strings names;
    std::ranges::transform(seen.taints, std::back_inserter(names), &Taint::describe);
    // A profile's list replaces the chart's defaults, so there the snippet repeats what the pod has.
    Tolerations shown = voice.edit().requirements.tolerations;
    std::erase_if(shown, [&](const Toleration& each) {
        return includes(voice.pod.requirements.tolerations, each) &&
               (voice.style() == snippet::Style::PodSpec || each.key.starts_with("node.kubernetes.io/"));
    });
    return {fmt::format("{} has the taint{} {}, which {} does not tolerate.",
                        seen.isGroupWide ? seen.node.group.title() : "node " + seen.node.name,
                        names.size() > 1 ? "s" : "", listed(names, 5), voice.thePod),
            {voice.spec(), fmt::format("Tolerate {} in {}.", listed(names, 5), voice.spec()),
             snippet::tolerations(shown, voice.style())}};
}

Words wordsFor(const evidence::NodeUnavailable& seen, const Voice& voice) {
    using State = evidence::NodeUnavailable::State;
    const std::string& node = seen.node.name;
    const std::string taints = listed(seen.taintKeys);
    std::string state = "has the taint " + taints;
    FixText advice{"node " + node, fmt::format("Find out what is wrong with node {}, and repair or replace it.", node),
                   voice.kubectl({"describe", "node", node})};
    if (seen.state == State::Leaving) {
        state = fmt::format("is being removed ({})", taints);
        advice.text = fmt::format("Add a node to {} in place of {}.", seen.node.group.title(), node);
    } else if (seen.state == State::NotReady) {
        state = fmt::format("is NotReady ({})", taints.empty() ? "and cordoned" : taints);
    } else if (seen.state == State::Cordoned) {
        state = "is cordoned (spec.unschedulable)";
        advice = {advice.where, fmt::format("Uncordon node {} once its maintenance is done.", node),
                  voice.kubectl({"uncordon", node})};
    }
    return {fmt::format("Node {}, which {} needs, {}.", node, voice.thePod, state), advice};
}

Words wordsFor(const evidence::HostPortTaken& seen, const Voice& voice) {
    const snippet::Tree port{{"containerPort", parseCount(before(seen.port, "/")).value_or(0)},
                             {"#", "with no hostPort"}};
    return {fmt::format("{} needs host port {}, which {} holds on {}.", voice.thePod, seen.port, seen.holder,
                        describe(seen.node)),
            inSpec("drop the hostPort or pick a free one", snippet::yaml({{"ports", snippet::Tree::array({port})}}),
                   voice)};
}

Words wordsFor(const evidence::AffinityUnmet& seen, const Voice& voice) {
    return {fmt::format("{} must run in the same {} domain as a pod labelled {}, and the domain of {} has none.",
                        voice.thePod, seen.topologyKey, seen.sought, describe(seen.node)),
            inSpec("make the podAffinity a preference; or start a matching pod on a node with room",
                   preferredTerm("podAffinity", seen.topologyKey), voice)};
}

Words wordsFor(const evidence::AntiAffinity& seen, const Voice& voice) {
    const std::string term = preferredTerm("podAntiAffinity", seen.topologyKey);
    if (seen.isOwnRule) {
        return {fmt::format("{} has a required anti-affinity over {}, so it must stay away from {}. That rules out {}.",
                            voice.thePod, seen.topologyKey, seen.otherPod, describe(seen.node)),
                inSpec(fmt::format("make the podAntiAffinity a preference; or add a node in another {} domain",
                                   seen.topologyKey),
                       term, voice)};
    }
    return {fmt::format("The required anti-affinity of {} over {} keeps {} off {}.", seen.otherPod, seen.topologyKey,
                        voice.thePod, describe(seen.node)),
            {"the spec of pod " + seen.otherPod,
             fmt::format("Make the anti-affinity of {} a preference, or add a node in another {} domain.",
                         seen.otherPod, seen.topologyKey),
             term}};
}

Words wordsFor(const evidence::Skewed& seen, const Voice& voice) {
    const snippet::Tree constraint{{"topologyKey", seen.topologyKey}, {"whenUnsatisfiable", "ScheduleAnyway"}};
    return {seen.domain.empty() ? fmt::format("{} must spread over {}, and {} does not have that label.", voice.thePod,
                                              seen.topologyKey, describe(seen.node))
                                : fmt::format("On {}, {} would bring the skew over {} to {}, above its maxSkew of {}. "
                                              "No node can take it in an emptier domain than {}.",
                                              describe(seen.node), voice.thePod, seen.topologyKey, seen.skew.asCount(),
                                              seen.maxSkew.asCount(), seen.domain),
            inSpec(fmt::format("make the constraint on {} a preference; or add a node in an emptier domain",
                               seen.topologyKey),
                   snippet::yaml({{"topologySpreadConstraints", snippet::Tree::array({constraint})}}), voice)};
}

} // namespace headroom

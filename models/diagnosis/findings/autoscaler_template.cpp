#include "diagnosis/findings/growth.h"

namespace headroom {
namespace {

using TemplateReason = evidence::TemplateDisagrees::Reason;

/// Those of the labels that the pod selects, in its selector or its affinity.
Labels selectedAmong(const Labels& labels, const PodRequirements& requirements) {
    Labels selected = labels;
    std::erase_if(selected, [&](const auto& each) {
        const auto isNeededBy = [&](const NodeSelectorTerm& term) {
            return std::ranges::any_of(term.labels, [&](const Requirement& wanted) {
                return wanted.key == each.first && !wanted.accepts(nullptr);
            });
        };
        return !requirements.nodeSelector.contains(each.first) &&
               (requirements.nodeAffinity.empty() || !std::ranges::all_of(requirements.nodeAffinity, isNeededBy));
    });
    return selected;
}

/// Sets the reason where the group's file shows it, without a word from the autoscaler.
bool findInFile(evidence::TemplateDisagrees& seen, const PodRequirements& requirements, const Prospect& prospect) {
    const TemplateFaults& faults = prospect.group.templateFaults;
    if (faults.isLeftOut) {
        seen.reason = TemplateReason::LeftOut;
        seen.labels = requirements.nodeSelector;
        return true;
    }
    if (const Taints taints = untolerated(faults.startupTaints, requirements.tolerations); !taints.empty()) {
        seen.reason = TemplateReason::StartupTaint;
        seen.subject = taints[0].key;
        return true;
    }
    const auto isPictured = [&](const Judged* each) { return each->nodeInfo->node->instanceType() == faults.sizedBy; };
    const auto first = std::ranges::find(prospect.group.fresh, faults.sizedBy,
                                         [](const NodeInfo& each) { return each.node->instanceType(); });
    // The autoscaler reserves nothing of the machine, so a near miss is none for it.
    const bool holdsPod = first == prospect.group.fresh.end() || std::ranges::any_of(prospect.candidates, isPictured) ||
                          (Site(*first).isSelectedBy(requirements) != Fit::No &&
                           std::ranges::all_of(requirements.requests, [&](const auto& each) {
                               return first->shape->unknownResources.contains(each.first) ||
                                      first->shape->accuracy == Accuracy::Unknown ||
                                      each.second <= first->node->capacity[each.first];
                           }));
    if (!faults.sizedBy.empty() && !holdsPod) {
        seen.reason = TemplateReason::FirstType;
        seen.subject = faults.sizedBy;
        return true;
    }
    seen.labels = selectedAmong(faults.untaggedLabels, requirements);
    return !seen.labels.empty();
}

} // namespace

std::optional<Finding> diagnoseTemplate(const PodQuery& query, const Prospect& prospect, const Strings& objections) {
    const GroupInfo& group = prospect.group;
    const NodeInfo& nodeInfo = *prospect.best().nodeInfo;
    const PodRequirements& requirements = query.pod.requirements;
    evidence::TemplateDisagrees seen{
        .node = group.refTo(nodeInfo), .provider = group.provider, .objections = objections};
    const fix::Restore mend{fix::Restore::Part::Template, group.name};
    if (findInFile(seen, requirements, prospect)) {
        return blockedBy(seen, mend);
    }
    if (objections.empty()) {
        return std::nullopt;
    }
    const Strings& zones = prospect.best().zones;
    if (group.units.size() == 1 && zones.size() == 1 && group.zones.size() > 1) {
        seen.reason = TemplateReason::OneZone;
        seen.subject = zones[0];
    } else if (!group.nodes.empty()) {
        seen.reason = TemplateReason::CopiedNode;
    }
    seen.labels = selectedAmong(nodeInfo.node->labels, requirements);
    for (const auto& [name, amount] : requirements.requests) {
        if (name != resource::cpu && name != resource::memory) {
            seen.resources.set(name, std::max(nodeInfo.node->allocatable[name], amount));
        }
    }
    return blockedBy(seen, mend);
}

} // namespace headroom

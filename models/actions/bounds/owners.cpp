#include "actions/bounds/owners.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void warn(Plan& plan, std::string_view tool, std::string_view when) {
    plan.note(Severity::Warning, fmt::format("{} will undo this {}. Make the change there too.", tool, when));
}

} // namespace

void warnOfOwners(Plan& plan, const Json& object) {
    Labels marks = labelsOf(at(object, "metadata", "labels"));
    marks.merge(labelsOf(at(object, "metadata", "annotations")));
    std::string managers = lowered(labelValue(marks, "app.kubernetes.io/managed-by"));
    for (const Json& entry : itemsOf(at(object, "metadata", "managedFields"))) {
        managers += " " + lowered(textOf(at(entry, "manager")));
    }
    const auto named = [&](std::string_view tool, std::string_view key) {
        return marks.contains(key) ? fmt::format("{} ({})", tool, excerpt(before(labelValue(marks, key), ":"), 60))
                                   : std::string(tool);
    };
    const char* fluxKey = marks.contains("helm.toolkit.fluxcd.io/name") ? "helm.toolkit.fluxcd.io/name"
                                                                        : "kustomize.toolkit.fluxcd.io/name";
    const char* argoKey = marks.contains("argocd.argoproj.io/instance") ? "argocd.argoproj.io/instance"
                                                                        : "argocd.argoproj.io/tracking-id";
    if (marks.contains(fluxKey)) {
        warn(plan, named("Flux", fluxKey), "when it next reconciles");
    } else if (marks.contains(argoKey) || contains(managers, "argocd")) {
        warn(plan, named("Argo CD", argoKey), "when it next syncs");
    } else if (contains(managers, "terraform") || contains(managers, "hashicorp")) {
        warn(plan, "Terraform", "at its next apply");
    } else if (marks.contains("meta.helm.sh/release-name") || contains(managers, "helm")) {
        warn(plan, named("Helm", "meta.helm.sh/release-name"), "at the next upgrade");
    } else if (contains(managers, "kops")) {
        warn(plan, "kops", "at its next update");
    } else if (marks.contains("topology.cluster.x-k8s.io/owned")) {
        warn(plan, "The Cluster's topology", "at once, if it sets these bounds");
    }
}

void warnOfDeclarations(Plan& plan, const NodeGroup& group, const ClusterSnapshot& snapshot) {
    const bool isNebari = std::ranges::any_of(snapshot.deployments, [](const auto& each) {
        return each->name.starts_with("nebari-") || each->name.starts_with("qhub-");
    });
    if (isNebari && !group.pool) {
        warn(plan, group.declaredIn.empty() ? "Nebari" : "Nebari (" + group.declaredIn + ")", "at its next deploy");
    } else if (!group.declaredIn.empty()) {
        warn(plan, group.declaredIn + " declares this group, and", "when it is next applied");
    } else if (plan.command()) {
        plan.note(Severity::Neutral, "If Terraform or another tool made this group, its next run undoes this.");
    }
}

} // namespace headroom

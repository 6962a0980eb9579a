#include "platforms/gke.h"

namespace headroom {
namespace {

constexpr auto computeClassLabel = "cloud.google.com/compute-class";

/// GKE sets its own labels on a new pool. It sets another only for a pod that also tolerates a taint of that key.
bool mayCreatePoolFor(const PodRequirements& pod) {
    return std::ranges::all_of(pod.nodeSelector, [&](const auto& each) {
        const std::string_view domain = before(each.first, "/");
        const bool isGoogles =
            domain == "cloud.google.com" || domain.ends_with("kubernetes.io") || domain.ends_with("gke.io");
        return each.first != label::hostname && each.first != "cloud.google.com/gke-nodepool" &&
               (isGoogles || std::ranges::count(pod.tolerations, each.first, &Toleration::key) > 0);
    });
}

/// Empty where it selects none.
std::string computeClassOf(const PodRequirements& pod) {
    for (const NodeSelectorTerm& term : pod.nodeAffinity) {
        const auto found = std::ranges::find(term.labels, computeClassLabel, &Requirement::key);
        if (found != term.labels.end() && found->op == Operator::In && !found->values.empty()) {
            return found->values[0];
        }
    }
    return labelValue(pod.nodeSelector, computeClassLabel);
}

} // namespace

Provisioners gkeProvisioners(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units) {
    Strings stems;
    bool isAutoProvisioned = false;
    for (const auto& node : snapshot.nodes) {
        if (const std::string* pool = findLabel(node->labels, "cloud.google.com/gke-nodepool")) {
            stems.push_back(node->name);
            isAutoProvisioned = isAutoProvisioned || pool->starts_with("nap-");
        }
    }
    for (const ScalingUnit& unit : units) {
        if (const std::string stem = gkeStem(unit.name); !stem.empty()) {
            stems.push_back(stem);
            isAutoProvisioned = isAutoProvisioned || contains(stem, "-nap-");
        }
    }
    const bool isAutopilot =
        std::ranges::any_of(stems, [](const std::string& each) { return each.starts_with("gk3-"); });
    const auto serving = [](std::string name) {
        return [wanted = std::move(name)](const PodRequirements& pod) {
            return computeClassOf(pod) == wanted && (!wanted.empty() || mayCreatePoolFor(pod));
        };
    };
    Provisioners found;
    if (isAutopilot || isAutoProvisioned) {
        found.push_back({isAutopilot ? "GKE Autopilot" : "GKE's node auto-provisioning", true, serving("")});
    }
    for (const auto& each : snapshot.computeClasses) {
        if (each->createsPools || isAutopilot) {
            found.push_back({"ComputeClass " + each->name, true, serving(each->name)});
        }
    }
    constexpr std::array builtIn{"Balanced", "Scale-Out", "Performance", "Accelerator", "autopilot", "autopilot-spot"};
    for (const std::string name : builtIn) {
        if (isAutopilot || (!stems.empty() && name.starts_with("autopilot"))) {
            found.push_back({"ComputeClass " + name, isAutopilot, serving(name)});
        }
    }
    if (!stems.empty() && !snapshot.provesAbsence(Kind::ComputeClass)) {
        found.push_back({"the ComputeClass that it selects", false,
                         [](const PodRequirements& pod) { return !computeClassOf(pod).empty(); }});
    }
    return found;
}

} // namespace headroom

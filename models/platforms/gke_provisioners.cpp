#include "platforms/gke.h"

#include "platforms/catalogue.h"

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

bool googleHasMachineFor(const PodRequirements& pod, const std::string& region) {
    constexpr std::array accelerators{"nvidia-tesla-t4",   "nvidia-tesla-p4",   "nvidia-tesla-p100",
                                      "nvidia-tesla-v100", "nvidia-tesla-a100", "nvidia-a100-80gb",
                                      "nvidia-l4",         "nvidia-h100-80gb",  "nvidia-h100-mega-80gb",
                                      "nvidia-h200-141gb", "nvidia-b200",       ""};
    const std::string zone = labelValue(pod.nodeSelector, label::zone);
    const auto isLargeEnough = [&](const InstanceType& type) {
        return type.cloud == Cloud::Gcp && pod.requests[resource::cpu] < Quantity::fromUnits(type.cpus) &&
               pod.requests[resource::memory] < Quantity::fromMebibytes(type.memoryMib.value_or(0));
    };
    return includes(accelerators, labelValue(pod.nodeSelector, "cloud.google.com/gke-accelerator")) &&
           (zone.empty() || zone.starts_with(region)) && std::ranges::any_of(catalogue(), isLargeEnough) &&
           std::ranges::none_of(pod.requests, [](const auto& each) {
               return resource::isExtended(each.first) && each.first != resource::nvidiaGpu;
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
    std::string region;
    bool isAutoProvisioned = false;
    for (const auto& node : snapshot.nodes) {
        if (const std::string* pool = findLabel(node->labels, "cloud.google.com/gke-nodepool")) {
            stems.push_back(gkeStem(node->name).empty() ? node->name : gkeStem(node->name));
            region = node->zone().substr(0, node->zone().rfind('-'));
            isAutoProvisioned = isAutoProvisioned || pool->starts_with("nap-");
        }
    }
    for (const ScalingUnit& unit : units) {
        if (const std::string stem = gkeStem(unit.name); !stem.empty() && !includes(stems, stem)) {
            // The cluster's name is in the stem too, so the pool's must go on with a machine family, as in nap-e2.
            const std::string_view family = after(stem, "-nap-");
            isAutoProvisioned =
                isAutoProvisioned || (family.size() > 1 && std::isdigit(static_cast<unsigned char>(family[1])) != 0);
            stems.push_back(stem);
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
    for (Provisioner& each : found) {
        each.provider = Provider::Gke;
        each.hasMachineFor = [region](const PodRequirements& pod) { return googleHasMachineFor(pod, region); };
    }
    return found;
}

} // namespace headroom

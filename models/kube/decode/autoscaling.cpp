#include "kube/decode/autoscaling.h"

#include "kube/decode/common.h"

namespace headroom::decode {
namespace {

KubeletSettings kubeletOf(Field field) {
    KubeletSettings kubelet;
    try {
        kubelet.maxPods = field["maxPods"].integer();
        kubelet.podsPerCore = field["podsPerCore"].integer();
        kubelet.kubeReserved = field["kubeReserved"].resources();
        kubelet.systemReserved = field["systemReserved"].resources();
        kubelet.evictionHard = field["evictionHard"].labels();
    } catch (const BadField&) {
        kubelet.unreadable = true;
    }
    return kubelet;
}

std::string imageFamilyOf(Field spec) {
    for (const char* key : {"amiFamily", "imageFamily"}) {
        if (spec[key]) {
            return lowered(spec[key].text());
        }
    }
    for (const Field& term : spec["amiSelectorTerms"].items()) {
        if (term["alias"]) {
            return lowered(before(term["alias"].view(), "@"));
        }
    }
    return "custom";
}

} // namespace

StatusMap statusMap(Field object) {
    auto result = record<StatusMap>(object);
    result.status = object["data"]["status"].text();
    return result;
}

MachineGroup machineGroup(Field object) {
    auto result = record<MachineGroup>(object);
    result.replicas = object["spec"]["replicas"].integer();
    return result;
}

PodAutoscaler podAutoscaler(Field object) {
    auto result = record<PodAutoscaler>(object);
    const Field spec = object["spec"];
    result.target = {spec["scaleTargetRef"]["kind"].text(), spec["scaleTargetRef"]["name"].text()};
    result.min = spec["minReplicas"].integer().value_or(1);
    result.max = spec["maxReplicas"].integer().value_or(result.min);
    // A count of zero is left out of the status, which the API server also fills in before any controller has.
    const Field status = object["status"];
    if (!result.conditions.empty() || status["currentReplicas"].integer() > 0) {
        result.current = status["currentReplicas"].integer().value_or(0);
        result.desired = status["desiredReplicas"].integer().value_or(0);
    }
    return result;
}

NodePool nodePool(Field object) {
    auto result = record<NodePool>(object);
    const Field spec = object["spec"];
    const Field node = spec["template"]["spec"];
    result.nodeLabels = spec["template"]["metadata"]["labels"].labels();
    result.requirements = requirements(node["requirements"]);
    for (const Field& requirement : node["requirements"].items()) {
        if (const auto least = requirement["minValues"].integer()) {
            result.minValues[requirement["key"].text()] = *least;
        }
    }
    result.taints = taints(node["taints"]);
    result.nodeClass = {node["nodeClassRef"]["kind"].text(), node["nodeClassRef"]["name"].text()};
    if (node["kubelet"]) {
        result.kubelet = kubeletOf(node["kubelet"]);
    }
    result.limits = spec["limits"].resources();
    result.used = object["status"]["resources"].resources();
    result.weight = spec["weight"].integer().value_or(0);
    result.replicas = spec["replicas"].integer();
    result.consolidateAfter = spec["disruption"]["consolidateAfter"].text();
    result.consolidationPolicy = spec["disruption"]["consolidationPolicy"].text();
    for (const Field& budget : spec["disruption"]["budgets"].items()) {
        if (before(budget["nodes"].text(), "%") == "0") {
            result.pauses.push_back({budget["reasons"].strings(), budget["schedule"].text(),
                                     parseGoDuration(budget["duration"].view()).value_or(Seconds(0))});
        }
    }
    result.startupTaints = taints(node["startupTaints"]);
    return result;
}

NodeClaim nodeClaim(Field object) {
    auto result = record<NodeClaim>(object);
    result.nodeName = object["status"]["nodeName"].text();
    result.allocatable = object["status"]["allocatable"].resources();
    for (const Requirement& requirement : requirements(object["spec"]["requirements"])) {
        if (requirement.key == label::instanceType && requirement.op == Operator::In) {
            result.instanceTypes = requirement.values;
        }
    }
    return result;
}

NodeClass nodeClass(Field object) {
    auto result = record<NodeClass>(object);
    const Field spec = object["spec"];
    result.imageFamily = imageFamilyOf(spec);
    result.kubelet = kubeletOf(spec["kubelet"]);
    if (spec["maxPods"]) {
        result.kubelet.maxPods = spec["maxPods"].integer();
    }
    for (const Field& mapping : spec["blockDeviceMappings"].items()) {
        result.blockDevices.push_back(
            {mapping["deviceName"].text(), mapping["ebs"]["volumeSize"].quantity(), mapping["rootVolume"].isTrue()});
    }
    result.diskSize = spec["ephemeralStorage"]["size"].quantity();
    if (const auto gigabytes = spec["osDiskSizeGB"].integer()) {
        result.diskSize = Quantity::fromUnits(*gigabytes * gibibyte);
    }
    result.usesInstanceStore = spec["instanceStorePolicy"].view() == "RAID0";
    for (const Field& subnet : object["status"]["subnets"].items()) {
        if (subnet["zone"]) {
            appendUnique(result.zones, subnet["zone"].text());
        }
    }
    for (const Field& each : object["status"]["capacityReservations"].items()) {
        if (each["state"].view() != "expiring") {
            result.reservations.push_back({each["id"].text(),
                                           each["reservationType"] ? each["reservationType"].text() : "default",
                                           each["instanceType"].text()});
        }
    }
    for (const Field& image : object["status"]["amis"].items()) {
        result.images.push_back(requirements(image["requirements"]));
    }
    return result;
}

NodeOverlay nodeOverlay(Field object) {
    auto result = record<NodeOverlay>(object);
    result.requirements = requirements(object["spec"]["requirements"]);
    result.capacity = object["spec"]["capacity"].resources();
    result.weight = object["spec"]["weight"].integer().value_or(0);
    return result;
}

ComputeClass computeClass(Field object) {
    auto result = record<ComputeClass>(object);
    const Field spec = object["spec"];
    result.createsPools = spec["nodePoolAutoCreation"]["enabled"].isTrue() || spec["autopilot"]["enabled"].isTrue();
    return result;
}

} // namespace headroom::decode

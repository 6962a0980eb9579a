#include "kube/decode/workloads.h"

#include "kube/decode/common.h"

#include "core/scrub.h"
#include "kube/decode/framework.h"
#include <array>

namespace headroom::decode {
namespace {

constexpr std::string_view required = "requiredDuringSchedulingIgnoredDuringExecution";

/// Narrows a selector by the pod's own values of the listed label keys.
void mergeLabelKeys(LabelSelector& selector, Field keys, Operator op, const Labels& labels) {
    for (const std::string& key : keys.strings()) {
        if (const std::string* value = findLabel(labels, key); value && selector) {
            appendUnique(*selector, {key, op, {*value}});
        }
    }
}

std::vector<PodAffinityTerm> affinityTerms(Field affinity, const Pod& pod) {
    std::vector<PodAffinityTerm> terms;
    for (const Field& field : affinity[required].items()) {
        PodAffinityTerm term{labelSelector(field["labelSelector"]), field["namespaces"].strings(),
                             labelSelector(field["namespaceSelector"]), field["topologyKey"].text()};
        mergeLabelKeys(term.pods, field["matchLabelKeys"], Operator::In, pod.labels);
        mergeLabelKeys(term.pods, field["mismatchLabelKeys"], Operator::NotIn, pod.labels);
        terms.push_back(std::move(term));
    }
    return terms;
}

std::vector<SpreadConstraint> spreadConstraints(Field list, const Labels& labels) {
    std::vector<SpreadConstraint> constraints;
    for (const Field& field : list.items()) {
        if (field["whenUnsatisfiable"].view() != "ScheduleAnyway") {
            SpreadConstraint constraint{
                labelSelector(field["labelSelector"]),          field["topologyKey"].text(),
                field["maxSkew"].integer().value_or(1),         field["minDomains"].integer().value_or(1),
                field["nodeAffinityPolicy"].view() != "Ignore", field["nodeTaintsPolicy"].view() == "Honor"};
            mergeLabelKeys(constraint.pods, field["matchLabelKeys"], Operator::In, labels);
            constraints.push_back(std::move(constraint));
        }
    }
    return constraints;
}

Resources amountsOf(Field field) {
    Resources amounts = field.resources();
    for (const auto& [name, amount] : amounts) {
        if (amount < Quantity()) {
            field[name].reject("zero or more");
        }
    }
    return amounts;
}

void addContainer(Pod& pod, Field field, ContainerRole role, bool hostNetwork) {
    pod.containers.push_back({field["name"].text(), field["image"].text(), role,
                              amountsOf(field["resources"]["requests"]), amountsOf(field["resources"]["limits"])});
    pod.settings.merge(settings(field));
    pod.framework = pod.framework == Framework::None ? frameworkRunBy(field) : pod.framework;
    if (role == ContainerRole::Init) {
        return;
    }
    for (const Field& port : field["ports"].items()) {
        int number = port["hostPort"].integer().value_or(0);
        number = number == 0 && hostNetwork ? port["containerPort"].integer().value_or(0) : number;
        const std::string address = port["hostIP"].text();
        if (number > 0) {
            pod.requirements.hostPorts.push_back(
                {number, port["protocol"] ? port["protocol"].text() : "TCP", address == "0.0.0.0" ? "" : address});
        }
    }
}

void addVolume(Pod& pod, Field volume) {
    constexpr std::array diskKinds{"awsElasticBlockStore", "gcePersistentDisk", "azureDisk", "cinder", "iscsi", "rbd",
                                   "portworxVolume",       "vsphereVolume"};
    const std::string name = volume["name"].text();
    pod.hasEmptyDir = pod.hasEmptyDir || volume["emptyDir"];
    if (const Field claim = volume["persistentVolumeClaim"]) {
        appendUnique(pod.requirements.claims, claim["claimName"].text());
    } else if (const Field ephemeral = volume["ephemeral"]) {
        pod.requirements.claims.push_back(pod.name + "-" + name);
        pod.claimTemplates[pod.requirements.claims.back()] =
            ephemeral["volumeClaimTemplate"]["spec"]["storageClassName"].text();
    } else if (volume["hostPath"] || (volume["emptyDir"] && volume["emptyDir"]["medium"].view() != "Memory")) {
        pod.localVolumes.push_back(name);
    } else if (std::ranges::any_of(diskKinds, [&](const char* kind) { return static_cast<bool>(volume[kind]); })) {
        pod.requirements.inlineDisks.push_back(name);
    }
}

void fillSpec(Pod& pod, Field spec) {
    const bool hostNetwork = spec["hostNetwork"].isTrue();
    pod.framework = frameworkLabelled(pod.labels);
    for (const Field& container : spec["initContainers"].items()) {
        const bool restarts = container["restartPolicy"].view() == "Always";
        addContainer(pod, container, restarts ? ContainerRole::Sidecar : ContainerRole::Init, hostNetwork);
    }
    for (const Field& container : spec["containers"].items()) {
        addContainer(pod, container, ContainerRole::Main, hostNetwork);
    }
    for (const Field& volume : spec["volumes"].items()) {
        addVolume(pod, volume);
    }
    pod.overhead = amountsOf(spec["overhead"]);
    pod.podRequests = amountsOf(spec["resources"]["requests"]);
    pod.podLimits = amountsOf(spec["resources"]["limits"]);
    pod.priorityClass = spec["priorityClassName"].text();
    pod.runtimeClass = spec["runtimeClassName"].text();
    pod.nodeName = spec["nodeName"].text();

    PodRequirements& requirements = pod.requirements;
    const Field affinity = spec["affinity"];
    requirements.requests = effectiveRequests(pod);
    requirements.nodeSelector = spec["nodeSelector"].labels();
    requirements.nodeAffinity = nodeAffinity(affinity["nodeAffinity"][required]);
    requirements.tolerations = tolerations(spec["tolerations"]);
    requirements.affinity = affinityTerms(affinity["podAffinity"], pod);
    requirements.antiAffinity = affinityTerms(affinity["podAntiAffinity"], pod);
    requirements.spread = spreadConstraints(spec["topologySpreadConstraints"], pod.labels);
    requirements.priority = spec["priority"].integer().value_or(0);
    requirements.preempts = spec["preemptionPolicy"].view() != "Never";
    if (!spec["schedulerName"].view().empty()) {
        requirements.scheduler = spec["schedulerName"].text();
    }
    for (const Field& claim : spec["resourceClaims"].items()) {
        requirements.deviceClaims.push_back(
            {claim["name"].text(), claim["resourceClaimName"].text(), claim["resourceClaimTemplateName"].text()});
    }
    for (const Field& gate : spec["schedulingGates"].items()) {
        requirements.gates.push_back(gate["name"].text());
    }
    pod.holder = holderOf(pod);
    pod.userPod = userPodOf(pod);
}

/// While a running container is being resized, the scheduler counts the larger of what it has and what it asks for.
void countResize(Pod& pod, Field status) {
    const auto container = std::ranges::find(pod.containers, status["name"].view(), &Container::name);
    if (!status["resources"] || container == pod.containers.end() || container->role == ContainerRole::Init) {
        return;
    }
    const Condition* pending = pod.condition("PodResizePending");
    Resources held = pending && pending->reason == "Infeasible" ? Resources() : container->requests;
    held.raiseTo(status["resources"]["requests"].resources());
    held.raiseTo(status["allocatedResources"].resources());
    if (held != container->requests) {
        container->requests = std::move(held);
        pod.requirements.requests = effectiveRequests(pod);
    }
}

Phase phaseOf(std::string_view name, bool placed) {
    if (name == "Pending" || (name.empty() && !placed)) {
        return Phase::Pending;
    }
    if (name == "Succeeded" || name == "Failed") {
        return Phase::Finished;
    }
    return name == "Running" ? Phase::Running : Phase::Unknown;
}

void fillStatus(Pod& pod, Field status) {
    pod.phase = phaseOf(status["phase"].view(), !pod.nodeName.empty());
    pod.nominatedNode = status["nominatedNodeName"].text();
    pod.address = status["podIP"].text();
    for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
        for (const Field& each : status[list].items()) {
            const Field state = each["state"];
            const Field ended = state["terminated"] ? state["terminated"] : each["lastState"]["terminated"];
            pod.statuses.push_back(
                {each["name"].text(), static_cast<bool>(state["running"]), state["waiting"]["reason"].text(),
                 withoutUrlSecrets(state["waiting"]["message"].text()), each["restartCount"].integer().value_or(0),
                 ended["exitCode"].integer(), ended["reason"].text(), static_cast<bool>(state["terminated"]),
                 state["running"]["startedAt"].time(), ended["startedAt"].time(), ended["finishedAt"].time()});
            countResize(pod, each);
        }
    }
    if (pod.phase == Phase::Finished && status["reason"]) {
        pod.conditions.push_back(
            {std::string(kubeletVerdict), true, status["reason"].text(), withoutUrlSecrets(status["message"].text())});
    }
    // Of a large cluster's pods, most are simply running; their five True conditions only time a start.
    if (pod.phase == Phase::Running && pod.userPod == UserPod::None) {
        std::erase_if(pod.conditions, [](const Condition& condition) {
            return condition.holds == true && condition.type != "DisruptionTarget";
        });
        pod.conditions.shrink_to_fit();
    }
}

void addFlags(Settings& settings, const Strings& words) {
    constexpr std::array flags{"--nodes",
                               "--max-nodes-total",
                               "--cores-total",
                               "--memory-total",
                               "--expendable-pods-priority-cutoff",
                               "--scale-down-utilization-threshold",
                               "--scale-down-gpu-utilization-threshold",
                               "--blocking-system-pod-distruption-timeout",
                               "--startup-taint",
                               "--startup-taint-prefix",
                               "--status-taint",
                               "--ignore-taint"};
    constexpr std::array switches{"--scale-down-enabled",
                                  "--skip-nodes-with-local-storage",
                                  "--skip-nodes-with-system-pods",
                                  "--skip-nodes-with-custom-controller-pods",
                                  "--ignore-daemonsets-utilization",
                                  "--ignore-mirror-pods-utilization"};
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view name = before(words[at], "=");
        const bool hasValue = name != words[at];
        if (includes(switches, name)) {
            settings.emplace(name, hasValue ? after(words[at], "=") : "true");
        } else if (includes(flags, name) && (hasValue || at + 1 < words.size())) {
            settings.emplace(name, hasValue ? after(words[at], "=") : words[at + 1]);
        }
    }
}

} // namespace

Settings settings(Field container) {
    const auto isNamed = [&](std::string_view word) {
        return contains(container["name"].view(), word) || contains(container["image"].view(), word);
    };
    Settings result;
    if (isNamed("autoscaler")) {
        Strings words;
        for (const char* list : {"command", "args"}) {
            for (const std::string& argument : container[list].strings()) {
                for (const std::string& word : split(argument, " ")) {
                    words.emplace_back(trimmed(word));
                }
            }
        }
        addFlags(result, words);
    }
    if (isNamed("karpenter") || isNamed("controller")) {
        constexpr std::array variables{"VM_MEMORY_OVERHEAD_PERCENT", "RESERVED_ENIS", "MIN_VALUES_POLICY"};
        for (const Field& variable : container["env"].items()) {
            if (includes(variables, variable["name"].view())) {
                result.emplace(variable["name"].text(), variable["value"].text());
            }
        }
    }
    return result;
}

Pod pod(Field object) {
    auto result = record<Pod>(object);
    if (result.ns.empty()) {
        result.ns = "default";
    }
    if (result.annotations.contains("kubernetes.io/config.mirror") && !result.controller) {
        result.controller = Owner{"Node", object["spec"]["nodeName"].text()};
    }
    fillSpec(result, object["spec"]);
    fillStatus(result, object["status"]);
    if (const auto deadline = object["metadata"]["deletionTimestamp"].time()) {
        result.deletionAsked =
            *deadline - Seconds(object["metadata"]["deletionGracePeriodSeconds"].integer().value_or(0));
    }
    return result;
}

Pod podFromTemplate(Field podTemplate, const Object& owner) {
    auto result = record<Pod>(podTemplate);
    result.name = owner.name;
    result.ns = owner.ns;
    fillSpec(result, podTemplate["spec"]);
    return result;
}

Workload workload(Field object) {
    auto result = record<Workload>(object);
    result.pod = podFromTemplate(object["spec"]["template"], result);
    result.replicas = object["spec"]["replicas"].integer().value_or(1);
    if (object["status"]) {
        result.available = object["status"]["availableReplicas"].integer().value_or(0);
    }
    return result;
}

} // namespace headroom::decode

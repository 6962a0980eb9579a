#include "kube/decode/dask.h"

#include "kube/decode/common.h"

namespace headroom::decode {
namespace {

std::optional<int> containerPort(Field scheduler, std::string_view name) {
    for (const Field& container : scheduler["spec"]["containers"].items()) {
        for (const Field& port : container["ports"].items()) {
            if (port["name"].view() == name) {
                return port["containerPort"].integer();
            }
        }
    }
    return std::nullopt;
}

/// Where the Service's port of this name leads on the pod.
std::optional<int> podPort(Field scheduler, std::string_view name) {
    for (const Field& port : scheduler["service"]["ports"].items()) {
        if (port["name"].view() == name) {
            const std::string target = (port["targetPort"] ? port["targetPort"] : port["port"]).text();
            return parseCount(target) ? parseCount(target) : containerPort(scheduler, target);
        }
    }
    return containerPort(scheduler, name);
}

} // namespace

OperatorCluster operatorCluster(Field object) {
    auto result = record<OperatorCluster>(object);
    const Field spec = object["spec"];
    result.phase = object["status"]["phase"].text();
    result.commPort = podPort(spec["scheduler"], "tcp-comm").value_or(result.commPort);
    result.dashboardPort = podPort(spec["scheduler"], "http-dashboard").value_or(result.dashboardPort);
    result.idleTimeout = Seconds(spec["idleTimeout"].integer().value_or(0));
    return result;
}

WorkerGroup workerGroup(Field object) {
    auto result = record<WorkerGroup>(object);
    result.cluster = object["spec"]["cluster"].text();
    result.replicas = object["spec"]["worker"]["replicas"].integer().value_or(1);
    return result;
}

DaskAutoscaler daskAutoscaler(Field object) {
    auto result = record<DaskAutoscaler>(object);
    result.cluster = object["spec"]["cluster"].text();
    result.min = object["spec"]["minimum"].integer().value_or(0);
    result.max = object["spec"]["maximum"].integer().value_or(0);
    return result;
}

GatewayCluster gatewayCluster(Field object) {
    auto result = record<GatewayCluster>(object);
    const Field spec = object["spec"];
    result.user = spec["username"].text();
    result.profile = spec["options"]["profile"].view();
    result.phase = object["status"]["phase"].text();
    result.replicas = spec["replicas"].integer().value_or(0);
    result.maxWorkers = spec["config"]["cluster_max_workers"].integer();
    result.active = !spec["active"] || spec["active"].isTrue();
    for (const auto& [name, key] : {std::pair(resource::cpu, "worker_cores"), {resource::memory, "worker_memory"}}) {
        const auto request = Quantity::parse(spec["config"][key].text());
        const auto limit = Quantity::parse(spec["config"][std::string(key) + "_limit"].text());
        if (request && limit) {
            result.workerRequests.set(name, *request);
            result.workerLimits.set(name, *limit);
        }
    }
    return result;
}

} // namespace headroom::decode

#include "present/json_output.h"

#include "explain/explain.h"
#include "present/json_parts.h"

namespace headroom {
namespace {

Json groupJson(const GroupSummary& summary) {
    const NodeGroup& group = *summary.group;
    const std::optional<Allocation>& allocation = summary.allocation;
    return {{"name", group.name},
            {"nodes", orNull(group.size)},
            {"min", orNull(group.min)},
            {"max", orNull(group.max)},
            {"templateOrigin", group.origin ? Json(originName(*group.origin)) : Json()},
            {"provider", providerName(group.provider)},
            {"state", lowered(summary.state.word)},
            {"instanceTypes", group.instanceTypes},
            {"zones", group.zones},
            {"spot", orNull(group.spot)},
            {"labels", group.labels},
            {"taints", listOf(group.taints, &Taint::describe)},
            {"limits", group.pool ? amountsJson(group.pool->limits) : Json()},
            {"allocatable", allocation ? amountsJson(allocation->allocatable) : Json()},
            {"requested", allocation && allocation->requested ? amountsJson(*allocation->requested) : Json()}};
}

Json gpuJson(const GpuPool& pool, const std::string& ns) {
    Json holders = Json::array();
    for (const NodeGpus& node : pool.nodes) {
        for (const GpuHold& hold : node.holds) {
            if (ns.empty() || before(hold.pod, "/") == ns) {
                holders.push_back({{"pod", hold.pod},
                                   {"holder", hold.holder.describe()},
                                   {"node", node.node},
                                   {"count", hold.count}});
            }
        }
    }
    return {{"group", pool.group},
            {"resource", pool.resource},
            {"model", textOrNull(pool.model)},
            {"kind", gpuKindName(pool.kind)},
            {"physical", orNull(pool.physical)},
            {"advertised", pool.advertised},
            {"allocatable", pool.healthy},
            {"requested", orNull(pool.requested)},
            {"largestFree", orNull(pool.largestFree)},
            {"holders", holders}};
}

Json verdictJson(const GroupVerdict& verdict) {
    Json json{{"name", verdict.name},
              {"fit", fitName(verdict.fit)},
              {"causes", listOf(verdict.causes, causeCode)},
              {"perNode", orNull(verdict.perNode)}};
    for (const auto& [check, fit] : verdict.checks) {
        json["checks"][std::string(checkName(check))] = fitName(fit);
    }
    for (const FunnelStep& step : verdict.funnel) {
        json["funnel"].push_back({{"step", describe(step)}, {"remaining", step.remaining}});
    }
    return json;
}

Json wordsJson(const Explanation& words) {
    return {{"summary", words.summary},
            {"fix", words.fix.sentences()},
            {"fixWhere", textOrNull(words.fix.where)},
            {"fixSnippet", textOrNull(words.fix.snippet)},
            {"caveats", words.gaps}};
}

Json diagnosisJson(const Diagnosis& diagnosis) {
    const auto next = diagnosis.nextObstacle();
    return {{"outlook", outlookName(diagnosis.outlook)},
            {"cause", diagnosis.cause() == Cause::None ? Json() : Json(causeCode(diagnosis.cause()))},
            {"nextObstacle", next ? Json(causeCode(*next)) : Json()},
            {"meantFor", textOrNull(diagnosis.meantFor)},
            {"groups", listOf(diagnosis.groups, verdictJson)},
            {"fitsNodes", diagnosis.fitsNodes}};
}

/// Null where it cannot be told.
Json replicasThatFit(const Diagnosis& diagnosis) {
    if (const auto& count = diagnosis.replicas) {
        return count->certainty == Fit::Yes ? Json(count->seated()) : Json();
    }
    return diagnosis.outlook == Outlook::Unknown ? Json() : Json(diagnosis.outlook == Outlook::Waiting ? 1 : 0);
}

Json withPod(Json json, const Diagnosis& diagnosis, const Pod& pod) {
    const Holder& holder = pod.holder;
    json.update(wordsJson(explain(diagnosis, pod)));
    json.update({{"namespace", pod.ns},
                 {"name", pod.name},
                 {"holder", holder.describe()},
                 {"placeholder", holder.type == Holder::Type::Placeholder},
                 {"node", textOrNull(pod.nodeName)},
                 {"requests", amountsJson(pod.requirements.requests)}});
    return json;
}

} // namespace

Json contextsJson(const Kubeconfig& config, const std::string& current) {
    return {{"schema", jsonSchema}, {"contexts", listOf(config.contexts, [&](const Context& context) {
                                         return Json{{"name", context.name},
                                                     {"current", context.name == current},
                                                     {"namespace", textOrNull(context.ns)},
                                                     {"insecure", context.cluster.insecure},
                                                     {"error", context.fault ? Json(context.fault->message) : Json()}};
                                     })}};
}

Json groupsJson(const Analysis& analysis) {
    return document(analysis, "groups", listOf(analysis.groups, groupJson));
}

Json gpusJson(const Analysis& analysis, const std::string& ns) {
    return document(analysis, "gpus", listOf(analysis.gpus, [&](const GpuPool& pool) { return gpuJson(pool, ns); }));
}

Json pendingJson(const Analysis& analysis, const std::string& ns) {
    Json pods = Json::array();
    for (const PendingPods& pending : analysis.pendingPods) {
        if (!ns.empty() && pending.ns != ns) {
            continue;
        }
        Json shared = diagnosisJson(pending.diagnosis);
        shared["created"] = !pending.podlessController;
        shared["reasons"] = listOf(pending.reasons, [](const Reason& reason) {
            return Json{{"from", speakerName(reason.speaker)},
                        {"text", reason.text},
                        {"count", orNull(reason.count)},
                        {"group", textOrNull(reason.group)}};
        });
        for (const Pod* pod : pending.pods) {
            pods.push_back(withPod(shared, pending.diagnosis, *pod));
            pods.back()["waitingSeconds"] = analysis.snapshot().ageOf(*pod).count();
        }
        if (pending.podlessController) {
            shared.update(wordsJson(explain(pending.diagnosis)));
            shared.update({{"namespace", pending.ns},
                           {"name", pending.title()},
                           {"holder", pending.who()},
                           {"placeholder", false},
                           {"node", nullptr},
                           {"requests", nullptr},
                           {"waitingSeconds", pending.waited.count()}});
            pods.push_back(std::move(shared));
        }
    }
    return document(analysis, "pods", std::move(pods));
}

Json fitJson(const Analysis& analysis, const std::vector<Trial>& trials) {
    return document(analysis, "pods", listOf(trials, [](const Trial& trial) {
                        Json json = withPod(diagnosisJson(trial.diagnosis), trial.diagnosis, trial.manifest.pod);
                        json["kind"] = trial.manifest.kind;
                        json["replicas"] = trial.manifest.replicas;
                        json["replicasThatFit"] = replicasThatFit(trial.diagnosis);
                        return json;
                    }));
}

Json snapshotJson(const Analysis& analysis, const std::string& file) {
    return document(analysis, "output", file);
}

} // namespace headroom

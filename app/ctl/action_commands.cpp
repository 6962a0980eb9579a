#include "ctl/acting.h"
#include "ctl/commands.h"
#include "history/action_log.h"
#include "kubeconfig/environment.h"

#include <fmt/format.h>

namespace headroom {
namespace {

GatewayAccess gatewayOf(const Invocation& call) {
    return {call.value("gateway-url"), labelValue(processEnvironment(), "JUPYTERHUB_API_TOKEN"),
            call.has("use-secret")};
}

Result<BoundsRequest> boundsRequestOf(const Invocation& call) {
    using Target = BoundsRequest::Target;
    BoundsRequest request{.isPerZone = call.has("per-zone"), .gateway = gatewayOf(call)};
    int targets = 0;
    for (const auto& [flag, target] :
         {std::pair("group", Target::Group), {"cluster", Target::DaskCluster}, {"hpa", Target::PodAutoscaler}}) {
        if (call.has(flag)) {
            request.target = target;
            request.name = call.value(flag);
            ++targets;
        }
    }
    if (targets != 1 || (!call.has("min") && !call.has("max") && !call.has("limit"))) {
        return failure(Stage::Usage, "bounds needs one thing to bound, and a bound.",
                       "Give --group, --cluster or --hpa, with --min, --max or --limit.");
    }
    request.cloud = cloudNamesIn(call);
    Result<void> read = call.count("min").map([&](auto count) { request.min = count; }).and_then([&] {
        return call.count("max").map([&](auto count) { request.max = count; });
    });
    for (const std::string& entry : call.values("limit")) {
        read = read.and_then([&] { return addLimit(request, entry); });
    }
    return read.map([&] { return request; });
}

Result<int> retireWorkers(const Invocation& call) {
    const int ways = int(call.has("count")) + int(call.has("worker")) + int(call.has("finish"));
    if (!call.has("cluster") || ways != 1 || (!call.arguments.empty() && !call.has("worker"))) {
        return failure(Stage::Usage, "retire needs a cluster, and which of its workers.",
                       "Give --cluster NAME, and one of --count N, --worker NAME… and --finish.");
    }
    return call.count("count", 1).and_then([&](std::optional<int> count) {
        return act(call, [&](const Opened& opened) {
            Strings workers = call.values("worker");
            workers.insert(workers.end(), call.arguments.begin(), call.arguments.end());
            return RetireRequest{opened.defaultNamespace, call.value("cluster"), count, workers, {}, gatewayOf(call)};
        });
    });
}

Result<int> setBounds(const Invocation& call) {
    return boundsRequestOf(call).and_then([&](BoundsRequest request) {
        return act(call, [&](const Opened& opened) {
            request.ns = request.target == BoundsRequest::Target::Group ? "" : opened.defaultNamespace;
            return request;
        });
    });
}

Result<int> drainNode(const Invocation& call) {
    return act(call, [&](const Opened&) { return DrainRequest{call.arguments[0]}; });
}

Result<int> cordonNode(const Invocation& call) {
    return act(call, [&](const Opened&) { return CordonRequest{call.arguments[0]}; });
}

Result<int> uncordonNode(const Invocation& call) {
    return act(call, [&](const Opened&) { return CordonRequest{call.arguments[0], false}; });
}

Result<int> revertAction(const Invocation& call) {
    return act(call, [&](const Opened& opened) {
        return ActionLog(opened.options.database())
            .read()
            .and_then([&](const LoggedActions& actions) -> Result<ActionRequest> {
                const auto found =
                    std::ranges::find(actions, parseInteger(call.arguments[0]).value_or(0), &LoggedAction::id);
                if (found == actions.end() || !found->canRevert()) {
                    return failure(Stage::Usage,
                                   fmt::format("The log has no change of bounds or warm-up with the id \"{}\".",
                                               call.arguments[0]),
                                   "headroomctl log marks those that can be reverted.");
                }
                return decodeUndo(found->undo);
            });
    });
}

} // namespace

Subcommands actionCommands() {
    const auto joined = [](std::initializer_list<Flags> parts) {
        Flags all;
        std::ranges::for_each(parts, [&](const Flags& part) { all.insert(all.end(), part.begin(), part.end()); });
        return all;
    };
    const Flags acting = withActingFlags({});
    const Flags waiving{
        {"--allow-spill", "", "Retire even where the results do not fit in the other workers' memory."},
        {"--allow-restart", "", "Retire without waiting for a shuffle, or for tasks that would restart."},
        {"--force", "", "Also evict the pods, and retire the workers, that the plan would spare."}};
    const Flags gateway{
        {"--gateway-url", "URL", "Scale a Gateway cluster through this gateway, with JUPYTERHUB_API_TOKEN."},
        {"--use-secret", "", "Scale a Gateway cluster with the token in its Secret instead."}};
    const Flags retiring{{"--cluster", "NAME", "The Dask cluster."},
                         {"--count", "N", "Retire this many workers."},
                         {"--worker", "NAME", "Retire this worker, and any whose names follow."},
                         {"--finish", "", "Finish a retirement that was cut off."}};
    const Flags bounding{
        {"--group", "NAME", "Bound this node group."},
        {"--cluster", "NAME", "Bound this Dask cluster."},
        {"--hpa", "NAME", "Bound this HorizontalPodAutoscaler."},
        {"--min", "N", "The new minimum."},
        {"--max", "N", "The new maximum."},
        {"--limit", "RESOURCE=Q", "Set a NodePool's limit, or remove it with `none`. May be repeated."},
        cloudFlag(),
        {"--per-zone", "", "On GKE, bound each zone instead of the whole pool."}};
    const Operands node{Operands::Count::One, "NODE"};
    const std::string asks = " It prints its plan and asks.";
    return {{"retire",
             retireWorkers,
             "Move the results off Dask workers, then remove them. Give --cluster, and one of --count, --worker and "
             "--finish." +
                 asks,
             "retire -n dask --cluster climate --count 2",
             joined({retiring, waiving, gateway, acting}),
             {Operands::Count::Any, "[WORKER...]"}},
            {"bounds", setBounds,
             "Set an autoscaler's bounds, or a NodePool's limits. Give one of --group, --cluster and --hpa." + asks,
             "bounds --group gpu --min 0 --max 4", joined({bounding, waiving, gateway, acting})},
            {"revert",
             revertAction,
             "Put back the bounds that an action of the log changed, or end its warm-up." + asks,
             "revert 12",
             joined({waiving, acting}),
             {Operands::Count::One, "ID"}},
            {"drain", drainNode, "Cordon a node, retire its Dask workers, and evict the pods that lose nothing." + asks,
             "drain ip-10-0-3-77 --dry-run", joined({waiving, acting}), node},
            {"cordon", cordonNode, "Keep new pods off a node." + asks, "cordon ip-10-0-3-77", acting, node},
            {"uncordon", uncordonNode, "Let a node take pods again." + asks, "uncordon ip-10-0-3-77", acting, node}};
}

} // namespace headroom

#include "actions/executor.h"
#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/stored_settings.h"
#include "ctl/terminal.h"
#include "kubeconfig/environment.h"
#include "present/action_output.h"
#include "present/text_output.h"

#include <fmt/format.h>

#include <csignal>

#include <thread>

namespace headroom {
namespace {

using MakeRequest = std::function<Result<ActionRequest>(const Opened&)>;

constexpr int mostPlans = 5;

std::atomic<bool> isInterrupted = false;

/// The first Ctrl+C cancels, so that the action tidies up. The second ends the program.
std::jthread cancelOnInterrupt(const std::stop_source& cancel) {
    struct sigaction action{};
    action.sa_handler = [](int) { isInterrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND) | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    // A closed pipe must not end an action halfway.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    return std::jthread([cancel](const std::stop_token& over) {
        while (!over.stop_requested() && !isInterrupted) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        cancel.request_stop();
    });
}

ActionContext contextOf(const Invocation& call, const Opened& opened, Seconds deadline) {
    const ClusterSnapshot& snapshot = opened.analysis->snapshot();
    return {.context = snapshot.context,
            .database = opened.options.database(),
            .isDump = !opened.context(),
            .isReadOnly = call.source.readOnly,
            .settingsPath = settingsPath(),
            .server = MarkedContext::of(opened.context().value_or(Context()), &snapshot),
            .environment = processEnvironment(),
            .deadline = deadline};
}

Consent givenConsent(const Invocation& call) {
    return {call.has("allow-spill"), call.has("force"),
            call.has("allow-restart") ? Strings{Consent::restart} : Strings()};
}

/// With no exit code, the plan has been outgrown and is to be made again.
Result<std::optional<int>> carryOut(const Invocation& call, const Opened& opened, const ActionRequest& request,
                                    const ActionContext& context, const Credentials& credentials, bool mayPlanAgain) {
    // With JSON on standard output, a person reads the rest on standard error.
    const auto tell = [stream = wantsJson(call) ? stderr : stdout](const std::string& text) {
        printTo(stream, forTerminal(text));
        std::ignore = std::fflush(stream);
    };
    ClusterClient cluster(credentials);
    const auto plan = makePlan({cluster, *opened.analysis, opened.context()}, request);
    if (!plan && plan.error().stage == Stage::Usage) {
        return tl::make_unexpected(plan.error());
    }
    auto allowed = plan.and_then([&](const Plan& each) {
        tell(planText(each));
        return checkPlan(each, cluster, context);
    });
    allowed = call.has("dry-run")
                  ? allowed
                  : allowed.and_then([&] { return plan->steps.empty() ? Result<void>() : confirm(call); });
    Receipt receipt{Outcome::Planned, "This was a dry run. Nothing was changed."};
    if (!allowed) {
        receipt = receiptOf(allowed.error());
    } else if (!call.has("dry-run")) {
        const std::stop_source cancel;
        const std::jthread watcher = cancelOnInterrupt(cancel);
        receipt = execute(*plan, cluster, context, cancel.get_token(),
                          [&](const Progress& each) { tell(fmt::format("  {}: {}\n", each.item, each.state)); });
    }
    if (receipt.isOutgrown && mayPlanAgain && !isInterrupted) {
        // Ctrl+C at the next question must end the program.
        std::ignore = std::signal(SIGINT, SIG_DFL);
        std::ignore = std::signal(SIGTERM, SIG_DFL);
        tell(receipt.message + " This is the new plan.\n\n");
        return std::nullopt;
    }
    const bool isFine = receipt.outcome == Outcome::Done || receipt.outcome == Outcome::Planned;
    if (wantsJson(call)) {
        printTo(stdout,
                forTerminal(printJson(actionJson(context.context, plan ? &*plan : nullptr, receipt), 2) + "\n"));
    }
    printTo(wantsJson(call) || !isFine ? stderr : stdout, forTerminal(receiptText(receipt)));
    return isFine ? exitDone : exitCannotRun;
}

Result<std::optional<int>> attempt(const Invocation& call, const MakeRequest& makeRequest, Seconds deadline,
                                   bool mayPlanAgain) {
    return open(call.source).and_then([&](const Opened& opened) {
        return makeRequest(opened).and_then([&](ActionRequest request) {
            if (Consent* consent = consentOf(request)) {
                *consent = givenConsent(call);
            }
            const ActionContext context = contextOf(call, opened, deadline);
            bindStoredMarks(context.server);
            Result<std::optional<int>> code;
            withCredentials(opened.options, [&](const Credentials& credentials) {
                code = carryOut(call, opened, request, context, credentials, mayPlanAgain);
            });
            return code;
        });
    });
}

Result<int> act(const Invocation& call, const MakeRequest& makeRequest) {
    return call.duration("timeout", defaultDeadline).and_then([&](Seconds deadline) {
        Result<std::optional<int>> code = std::nullopt;
        for (int plans = 1; code && !*code; ++plans) {
            code = attempt(call, makeRequest, deadline, plans < mostPlans);
        }
        return code.map([](std::optional<int> last) { return last.value_or(exitCannotRun); });
    });
}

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
    for (const std::string& entry : call.values("cloud")) {
        request.cloud[std::string(before(entry, "="))] = after(entry, "=");
    }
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

Result<int> revertBounds(const Invocation& call) {
    return act(call, [&](const Opened& opened) {
        return ActionLog(opened.options.database())
            .read()
            .and_then([&](const LoggedActions& actions) -> Result<ActionRequest> {
                const auto found =
                    std::ranges::find(actions, parseInteger(call.arguments[0]).value_or(0), &LoggedAction::id);
                if (found == actions.end() || !found->canRevert()) {
                    return failure(
                        Stage::Usage,
                        fmt::format("The log has no change of bounds with the id \"{}\".", call.arguments[0]),
                        "headroomctl log marks those that can be reverted.");
                }
                return BoundsRequest::decode(found->undo);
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
    const Flags acting = withAskingFlags({{"--timeout", "TIME", "Stop safely after this long. The default is 10m."}});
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
        {"--cloud", "KEY=VALUE",
         "Name the cloud's cluster, region, project, location or resource-group. May be repeated."},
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
             revertBounds,
             "Put back the bounds that an action of the log changed." + asks,
             "revert 12",
             joined({waiving, acting}),
             {Operands::Count::One, "ID"}},
            {"drain", drainNode, "Cordon a node, retire its Dask workers, and evict the pods that lose nothing." + asks,
             "drain ip-10-0-3-77 --dry-run", joined({waiving, acting}), node},
            {"cordon", cordonNode, "Keep new pods off a node." + asks, "cordon ip-10-0-3-77", acting, node},
            {"uncordon", uncordonNode, "Let a node take pods again." + asks, "uncordon ip-10-0-3-77", acting, node}};
}

} // namespace headroom

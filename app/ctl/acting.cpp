#include "ctl/acting.h"

#include "actions/executor.h"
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

constexpr int mostPlans = 5;

std::atomic<bool> isInterrupted = false;

/// A terminal that closes may send this twice, so the handler stays. Under nohup it remains ignored.
void onHangUp(void (*handler)(int)) {
    if (std::signal(SIGHUP, handler) == SIG_IGN) {
        std::ignore = std::signal(SIGHUP, SIG_IGN);
    }
}

/// The first Ctrl+C cancels, so that the action tidies up. The second ends the program.
std::jthread cancelOnInterrupt(const std::stop_source& cancel) {
    struct sigaction action{};
    action.sa_handler = [](int) { isInterrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND) | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    onHangUp(action.sa_handler);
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
    Consent consent{call.has("allow-spill"), call.has("force")};
    for (const auto& [flag, waiver] :
         {std::pair("allow-restart", Consent::restart), {"raise-max", WarmUpRequest::raise}}) {
        if (call.has(flag)) {
            consent.waivers.emplace_back(waiver);
        }
    }
    return consent;
}

/// With no exit code, the plan has been outgrown and is to be made again.
Result<std::optional<int>> carryOut(const Invocation& call, const Opened& opened, const ActionRequest& request,
                                    const ActionContext& context, const Credentials& credentials, bool mayPlanAgain) {
    // With JSON on standard output, a person reads the rest on standard error.
    const auto tell = [stream = wantsJson(call) ? stderr : stdout](const std::string& text) {
        printTo(stream, forTerminal(text));
        std::ignore = std::fflush(stream);
    };
    ClusterClient cluster(withoutPluginOutput(credentials));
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
        onHangUp(SIG_DFL);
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

} // namespace

Result<int> act(const Invocation& call, const MakeRequest& makeRequest) {
    return call.duration("timeout", defaultDeadline).and_then([&](Seconds deadline) {
        Result<std::optional<int>> code = std::nullopt;
        for (int plans = 1; code && !*code; ++plans) {
            code = attempt(call, makeRequest, deadline, plans < mostPlans);
        }
        return code.map([](std::optional<int> last) { return last.value_or(exitCannotRun); });
    });
}

Flags withActingFlags(Flags own) {
    own.push_back({"--timeout", "TIME", "Stop safely after this long. The default is 10m."});
    return withAskingFlags(std::move(own));
}

Flag cloudFlag() {
    return {"--cloud", "KEY=VALUE",
            "Name the cloud's cluster, region, project, location or resource-group. May be repeated."};
}

Labels cloudNamesIn(const Invocation& call) {
    Labels names;
    for (const std::string& entry : call.values("cloud")) {
        names[std::string(before(entry, "="))] = after(entry, "=");
    }
    return names;
}

} // namespace headroom

#include "analysis/vitals.h"
#include "ctl/commands.h"
#include "ctl/many_contexts.h"
#include "ctl/terminal.h"
#include "present/check_output.h"
#include "session/read_view.h"

#include <fmt/format.h>
#include <future>

namespace headroom {
namespace {

constexpr Seconds usualCheckTime{30};

CheckedContext checkContext(const NamedContext& context, const std::string& ns, const std::stop_token& stop,
                            Seconds limit) {
    const auto view = context.options.and_then([&](SessionOptions options) {
        options.stop = stop;
        return readView(options, warn, {.schedulers = true, .use = true, .hubs = true});
    });
    const std::string time = formatDuration(limit);
    if (!view) {
        const bool hasPlugin = context.options && context.options->live && context.options->live->context.user.exec;
        const Error late{Stage::Connection,
                         fmt::format("{} had not answered in full after {}.",
                                     hasPlugin ? "The cluster or its login plugin" : "The cluster", time),
                         "Check that kubectl reaches it, or give a longer --timeout."};
        return {context.name,
                CheckedContext::State::Unreachable,
                {unreachableFinding(context.options && stop.stop_requested() ? late : view.error())}};
    }
    std::vector<Alert> findings = findingsOf(**view, ns);
    if (stop.stop_requested()) {
        findings.push_back({"late", Severity::Unknown, "The check was cut short",
                            fmt::format("Its objects were read, but its Dask schedulers, metrics or hub settings had "
                                        "not all answered after {}.",
                                        time)});
    }
    return {context.name, findings.empty() ? CheckedContext::State::Ok : CheckedContext::State::Attention, findings,
            (*view)->analysis->gaps};
}

std::vector<CheckedContext> checkSideBySide(const std::vector<NamedContext>& contexts, const std::string& ns,
                                            Seconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    std::stop_source stop;
    std::vector<std::future<CheckedContext>> running;
    std::ranges::transform(contexts, std::back_inserter(running), [&](const NamedContext& each) {
        return std::async(std::launch::async, checkContext, each, ns, stop.get_token(), limit);
    });
    std::ranges::for_each(running, [&](const auto& each) { each.wait_until(deadline); });
    stop.request_stop();
    std::vector<CheckedContext> checked;
    std::ranges::transform(running, std::back_inserter(checked), [](auto& each) { return each.get(); });
    return checked;
}

Result<int> checkClusters(const Invocation& call) {
    return call.duration("timeout", usualCheckTime).and_then([&](Seconds limit) {
        return namedContexts(call).map([&](const std::vector<NamedContext>& contexts) {
            const std::vector<CheckedContext> checked = checkSideBySide(contexts, call.source.ns, limit);
            printAnswer(call, [&] { return checkJson(checked); }, [&] { return checkText(checked); });
            const auto fine = std::ranges::count(checked, CheckedContext::State::Ok, &CheckedContext::state);
            return fine == std::ssize(checked) ? exitDone : exitCannotRun;
        });
    });
}

} // namespace

Subcommand checkCommand() {
    return {"check",
            checkClusters,
            "Say of each cluster whether it is ok, needs attention or is unreachable. --context may be repeated.",
            "check --all-contexts --timeout 20s",
            {{"--all-contexts", "", "Check every context of the kubeconfig."},
             {"--timeout", "DURATION",
              "How long to wait for the clusters, which are read side by side. The default is 30s."}}};
}

} // namespace headroom

#include "analysis/vitals.h"

#include "analysis/cost/cost_summary.h"

#include <unordered_set>

namespace headroom {

Vitals vitalsOf(const ClusterView& view) {
    const Analysis& analysis = *view.analysis;
    const Source& pods = analysis.snapshot().source(Kind::Pod);
    Vitals vitals;
    if (pods.isKnown()) {
        std::int64_t pending = 0;
        for (const PendingPods& each : analysis.pendingPods) {
            pending += each.isPlaceholder() ? 0 : std::ssize(each.pods);
        }
        vitals.pendingPods = pending;
    }
    if (pods.isKnown() && !view.starts->isLoading) {
        std::int64_t failed = 0;
        std::unordered_set<std::string_view> users;
        for (const auto& start : view.starts->starts) {
            if (start->kind == UserPod::Server && start->hasRun && !start->isOver()) {
                users.insert(start->user);
            } else if (start->kind == UserPod::Server && start->hasFailed()) {
                failed += view.now - start->lastChange() <= std::chrono::days(1) ? 1 : 0;
            }
        }
        vitals.failedStarts = failed;
        vitals.users = std::ssize(users);
    }
    if (analysis.total) {
        const GpuTotal gpus = gpuTotal(analysis.gpus);
        vitals.gpus = gpus.healthy;
        vitals.cost = view.costs->total.cost;
        if (pods.isComplete()) {
            vitals.gpusRequested = gpus.requested;
        }
    }
    return vitals;
}

std::vector<Alert> findingsOf(const ClusterView& view, const std::string& ns) {
    std::vector<Alert> findings;
    std::ranges::copy_if(view.alerts, std::back_inserter(findings), [&](const Alert& each) {
        return each.severity <= Severity::Unknown && ContextSettings{.ns = ns}.lists(each.ns);
    });
    const ClusterSnapshot& snapshot = view.analysis->snapshot();
    if (!ns.empty() && snapshot.source(Kind::Namespace).state == SourceState::Live &&
        !includes(view.analysis->namespaces, ns)) {
        findings.push_back(
            {"no namespace", Severity::Unknown, "There is no namespace " + ns, "Check its spelling.", ns});
    }
    for (const Kind kind : {Kind::Pod, Kind::Node}) {
        const Source& source = snapshot.source(kind);
        // An account that is confined to its namespace is not expected to see nodes.
        const bool isExpected = kind == Kind::Node && source.state == SourceState::Forbidden;
        if (!source.isKnown() && source.state != SourceState::Loading && !isExpected) {
            findings.push_back({"unseen " + source.resource, Severity::Unknown,
                                capitalised(source.resource) + " cannot be read", capitalised(source.gap()) + "."});
        }
    }
    return findings;
}

Alert unreachableFinding(const Error& error) {
    std::string title = "No connection";
    if (error.stage == Stage::Plugin || error.stage == Stage::Unauthorized) {
        title = "Not logged in";
    } else if (error.stage == Stage::Usage || error.stage == Stage::File) {
        title = "It cannot be opened";
    }
    return {"unreachable", Severity::Critical, title,
            std::string(trimmed(excerpt(error.message) + ". " + error.remedy))};
}

} // namespace headroom

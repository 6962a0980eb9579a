#include "actions/bounds/cloud_command.h"

#include "actions/drain/eviction.h"
#include "actions/eviction_risk.h"
#include "groups/autoscalers.h"
#include "kube/api_client.h"
#include "kubeconfig/environment.h"

#include <QProcess>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds statusInterval{2};
constexpr std::chrono::milliseconds interruptLag{200};
constexpr auto statusItem = "Cluster Autoscaler";

tl::unexpected<Error> cutOff(Run& run, const std::string& tool, const std::string& cause) {
    run.report(tool, Severity::Warning, "Stopped");
    return failure(Stage::Unconfirmed, cause + " The cloud may still make the change.",
                   "Look at the group before you try again.");
}

Result<void> runTool(Run& run, const CommandStep& step) {
    const std::string& tool = step.arguments[0];
    Environment environment = step.variables;
    environment.insert(run.environment.begin(), run.environment.end());
    QStringList arguments;
    std::transform(step.arguments.begin() + 1, step.arguments.end(), std::back_inserter(arguments),
                   QString::fromStdString);
    QProcess process;
    process.setProcessEnvironment(toProcessEnvironment(environment));
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(findProgram(tool, run.environment), arguments);
    if (!process.waitForStarted()) {
        return failure(Stage::Plugin,
                       fmt::format("{} could not be started: {}.", tool, process.errorString().toStdString()), "");
    }
    run.report(tool, Severity::Progress, "Running");
    while (!process.waitForFinished(100)) {
        if (const auto going = run.pause(); !going) {
            process.kill();
            process.waitForFinished();
            return cutOff(run, tool, going.error().message);
        }
    }
    const bool wasKilled = process.exitStatus() != QProcess::NormalExit;
    const bool succeeded = !wasKilled && process.exitCode() == 0;
    // The tool shares the terminal, where it may ask for a code. So Ctrl+C can end it before the action is cancelled.
    if (!succeeded) {
        run.clock.sleep(interruptLag, run.cancel);
        if (wasKilled || run.cancel.stop_requested()) {
            return cutOff(run, tool, tool + " was stopped.");
        }
    }
    run.report(tool, succeeded ? Severity::Good : Severity::Critical, succeeded ? "Done" : "Failed");
    // Its last line says why; a debug log above that may hold credentials.
    const QByteArray lastLine = process.readAllStandardError().trimmed().split('\n').last();
    return succeeded ? Result<void>()
                     : failure(Stage::Plugin,
                               fmt::format("{} ended with status {}: {}.", tool, process.exitCode(),
                                           excerpt(lastLine.toStdString(), 400)),
                               "Copy the command, and run it yourself to see more.");
}

/// The group's entries in the autoscaler's status, as they are now. None where that is stale or cannot be read.
std::vector<ScalingUnit> readUnits(ClusterClient& cluster, const CommandStep& step) {
    ClusterSnapshot snapshot{.sources = {{Kind::StatusMap, {.state = SourceState::Live}}}};
    std::ignore = cluster.list(Kind::StatusMap, step.statusNamespace,
                               "fieldSelector=metadata.name%3Dcluster-autoscaler-status", snapshot);
    snapshot.now = cluster.now();
    Autoscalers found = findAutoscalers(snapshot);
    std::erase_if(found.units, [&](const ScalingUnit& unit) {
        return !found.isStatusFresh || std::ranges::count(step.units, unit.name, &ScalingUnit::name) == 0;
    });
    return std::move(found.units);
}

/// With total bounds, GKE shows each zone the total less the other zones' nodes.
bool showsBounds(const std::vector<ScalingUnit>& units, const CommandStep& step) {
    const int asked = sumOf(units, &ScalingUnit::target);
    return !units.empty() && std::ranges::all_of(units, [&](const ScalingUnit& unit) {
        const int elsewhere = step.isPerZone ? 0 : asked - unit.target;
        const auto shows = [&](std::optional<int> shown, std::optional<int> bound) {
            return !bound || shown == std::max(*bound - elsewhere, 0);
        };
        return shows(unit.min, step.min) && shows(unit.max, step.max);
    });
}

Result<void> checkUnused(ClusterClient& cluster, const Records<Node>& nodes) {
    for (const auto& node : nodes) {
        const auto guests = readGuests(cluster, node->name);
        if (!guests) {
            return tl::make_unexpected(guests.error());
        }
        for (const auto& pod : *guests) {
            if (holdsWork(*pod)) {
                return outgrown(fmt::format("Node {} has taken on the work of {}", node->name, pod->holder.describe()));
            }
        }
    }
    return {};
}

/// The command holds figures from the time of the plan, and a cloud takes them without a precondition.
Result<void> checkFigures(ClusterClient& cluster, const CommandStep& step) {
    const std::vector<ScalingUnit> units = readUnits(cluster, step);
    const auto hasHigherMin = [&](const ScalingUnit& unit) {
        return unit.min > std::ranges::find(step.units, unit.name, &ScalingUnit::name)->min;
    };
    if (step.repeatsMin && (units.empty() || std::ranges::any_of(units, hasHigherMin))) {
        return outgrown("The group's minimum may have been raised");
    }
    if (!step.largestSize) {
        return {};
    }
    ClusterSnapshot snapshot;
    auto listed = cluster.list(Kind::Node, "",
                               "labelSelector=" + percentEncoded(join(describeLabels(step.selector), ",")), snapshot);
    if (!listed && (units.empty() || step.endsNodes)) {
        return listed;
    }
    const int size = std::max(static_cast<int>(snapshot.nodes.size()), sumOf(units, &ScalingUnit::target));
    if (size > step.largestSize) {
        return outgrown("The group has grown to " + counted(size, "node"));
    }
    return step.endsNodes ? checkUnused(cluster, snapshot.nodes) : Result<void>();
}

Result<void> awaitStatus(Run& run, const CommandStep& step) {
    Result<void> going =
        step.units.empty() ? refuse("The autoscaler's status does not list this group.", "") : Result<void>();
    while (going) {
        run.report(statusItem, Severity::Progress, "Waiting for it to report the new bounds");
        if (showsBounds(readUnits(run.cluster, step), step)) {
            run.report(statusItem, Severity::Good,
                       step.min && step.max ? fmt::format("Reports {} to {}", *step.min, *step.max)
                                            : "Reports the new bound");
            run.say("The autoscaler reports the new bounds.");
            return {};
        }
        going = run.pause(statusInterval);
    }
    run.report(statusItem, Severity::Unknown, "Has not reported the new bounds");
    return failure(Stage::Unconfirmed,
                   fmt::format("{} succeeded, but the autoscaler has not reported the new bounds. {}",
                               step.arguments[0], going.error().message),
                   "Check that the command named the right cluster.");
}

} // namespace

// The clouds have no dry run, and their own rights.
Result<void> dryRun(ClusterClient& cluster, const CommandStep& step, const Environment& environment) {
    if (!step.missing.empty()) {
        return refuse(fmt::format("The command needs the cloud's name for the {}.", listed(step.missing)),
                      fmt::format("Give it (--cloud {}=NAME), or copy the command and fill it in.", step.missing[0]));
    }
    return findProgram(step.arguments[0], environment).isEmpty()
               ? refuse(step.arguments[0] + " is not on the PATH.",
                        "Install it, or copy the command and run it elsewhere.")
               : checkFigures(cluster, step);
}

Result<void> perform(Run& run, const CommandStep& step) {
    return runTool(run, step).and_then([&] { return awaitStatus(run, step); });
}

} // namespace headroom

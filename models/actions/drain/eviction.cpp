#include "actions/drain/eviction.h"

#include "actions/eviction_risk.h"
#include "actions/writes.h"
#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds evictionInterval{1};

/// Asks once for each planned pod that is not yet on its way out. Returns how many pods are still to go.
Result<int> evictRound(Run& run, const EvictStep& step, const Records<Pod>& present) {
    auto leaving = static_cast<int>(std::ranges::count_if(present, [&](const auto& pod) {
        return pod->deleting || std::ranges::any_of(run.receipt.retired, [&](const std::string& name) {
                   return pod->name.starts_with(name + "-");
               });
    }));
    for (const ObjectRef& planned : step.pods) {
        const std::string item = planned.ns + "/" + planned.name;
        const Pod* pod = findRecord(present, planned.name, planned.ns);
        if (!pod || pod->uid != planned.uid) {
            run.report(item, Severity::Good, "Evicted");
            continue;
        }
        // It may have been marked since the plan was made.
        if (!pod->deleting && evictionRiskOf(*pod) && !step.consent.waives(pod->uid)) {
            continue;
        }
        const auto objection = pod->deleting
                                   ? Result<std::string>("")
                                   : run.pause().and_then([&] { return evictPod(run.cluster, planned, Mode::Real); });
        if (!objection) {
            return tl::make_unexpected(objection.error());
        }
        run.report(item, objection->empty() ? Severity::Progress : Severity::Warning,
                   objection->empty() ? "Stopping" : *objection);
        leaving += pod->deleting ? 0 : 1;
    }
    return leaving;
}

tl::unexpected<Error> leave(Run& run, const EvictStep& step, const Records<Pod>& pods) {
    Strings names;
    for (const auto& pod : pods) {
        const auto risk = evictionRiskOf(*pod);
        names.push_back(pod->path());
        run.report(pod->path(), Severity::Warning,
                   "Stays: " + (risk ? describe(*risk, *pod) : "it was not in the plan"));
    }
    return refuse(fmt::format("Node {} is cordoned, but Headroom has left {} on it.", step.node.name, listed(names, 6)),
                  "Drain it again once their work is over.");
}

} // namespace

Result<Records<Pod>> readGuests(ClusterClient& cluster, const std::string& node) {
    ClusterSnapshot snapshot;
    return cluster.list(Kind::Pod, "", "fieldSelector=" + percentEncoded("spec.nodeName=" + node), snapshot).map([&] {
        std::erase_if(snapshot.pods, [](const auto& pod) { return pod->isDaemon() || pod->isStatic(); });
        return std::move(snapshot.pods);
    });
}

Result<void> dryRun(ClusterClient& cluster, const EvictStep& step, const Environment& /*environment*/) {
    Result<void> done;
    for (const ObjectRef& pod : step.pods) {
        done = done.and_then([&] { return evictPod(cluster, pod, Mode::DryRun).map([](const std::string&) {}); });
    }
    return done;
}

Result<void> perform(Run& run, const EvictStep& step) {
    while (true) {
        const auto present = readGuests(run.cluster, step.node.name);
        const auto leaving = present.and_then([&](const Records<Pod>& pods) { return evictRound(run, step, pods); });
        if (leaving == 0 && present->empty()) {
            run.say(fmt::format("Node {} is cordoned and empty.", step.node.name));
            return {};
        }
        if (leaving == 0) {
            return leave(run, step, *present);
        }
        if (auto waited = leaving.and_then([&](int) { return run.pause(evictionInterval); }); !waited) {
            run.say(fmt::format("Node {} is cordoned, and not yet empty.", step.node.name));
            return waited;
        }
    }
}

} // namespace headroom

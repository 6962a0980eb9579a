#include "actions/drain.h"

#include "actions/dask_cluster.h"
#include "actions/retire/retire_plan.h"
#include "engine/fleet.h"
#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds evictionInterval{1};

/// Those that a drain is about: the node's own pods come and go with it.
Result<Records<Pod>> readGuests(ClusterClient& cluster, const std::string& node) {
    ClusterSnapshot snapshot;
    return cluster.list(Kind::Pod, "", "fieldSelector=" + percentEncoded("spec.nodeName=" + node), snapshot).map([&] {
        std::erase_if(snapshot.pods, [](const auto& pod) { return pod->isDaemon() || pod->isStatic(); });
        return std::move(snapshot.pods);
    });
}

/// As the dask/dask Helm chart labels its pods. It has no operator, so there is no Deployment to each worker.
bool isOfDaskChart(const Pod& pod) {
    return labelValue(pod.labels, "app") == "dask" &&
           includes(Strings{"worker", "scheduler"}, labelValue(pod.labels, "component"));
}

Result<ObjectRef> addCordon(Plan& plan, const Planning& planning, const std::string& name, bool isCordoned) {
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    const Node* known = findRecord(snapshot.nodes, name);
    if (const Source& nodes = snapshot.source(Kind::Node); !known) {
        return nodes.isKnown() ? failure(Stage::Usage, fmt::format("There is no node \"{}\".", name), "Check its name.")
                               : refuse(capitalised(nodes.gap()) + ".", "Choose another context.");
    }
    return planning.cluster.get(ObjectRef::to(Kind::Node, *known)).map([&](const Json& node) {
        const Json& before = at(node, "spec", "unschedulable");
        plan.change("Node " + name, isTrue(before) ? "cordoned" : "schedulable",
                    isCordoned ? "cordoned" : "schedulable");
        plan.addPatch(refTo(Kind::Node, node),
                      {{Json::json_pointer("/spec/unschedulable"), before, isCordoned ? Json(true) : Json()}});
        if (!plan.steps.empty()) {
            plan.steps.back().description = (isCordoned ? "Cordon node " : "Uncordon node ") + name;
            std::get<PatchStep>(plan.steps.back().work).result = isCordoned ? "Cordoned" : "Uncordoned";
        }
        return refTo(Kind::Node, node);
    });
}

class DrainPlanner {
public:
    DrainPlanner(Plan& plan, const Planning& planning, const DrainWish& wish)
        : m_plan(plan), m_planning(planning), m_wish(wish) {}

    void add(const ObjectRef& node, const Records<Pod>& pods) {
        std::map<std::pair<std::string, std::string>, Records<Pod>> byCluster;
        std::vector<const Pod*> others;
        Strings charted;
        for (const auto& pod : pods) {
            if (const Holder& holder = pod->holder; holder.type == Holder::Type::DaskCluster && !pod->deleting) {
                byCluster[{pod->ns, holder.name}].push_back(pod);
            } else if (isOfDaskChart(*pod) && !pod->deleting) {
                charted.push_back(pod->name);
            } else {
                others.push_back(pod.get());
            }
        }
        nameUsers(pods);
        if (!charted.empty()) {
            warn(listed(charted) + " will stay on the node. Headroom cannot move the results of Dask's Helm chart.");
        }
        for (const auto& [key, members] : byCluster) {
            addDask(key.first, key.second, members);
        }
        EvictStep step{node};
        for (const Pod* pod : others) {
            step.pods.push_back(ObjectRef::to(Kind::Pod, *pod));
            m_plan.change("Pod " + pod->path(), pod->phase == Phase::Pending ? "pending" : "running", "evicted");
            appendUnique(m_plan.rights, {"create", "", "pods/eviction", pod->ns});
        }
        describeEvictions(others);
        if (!pods.empty()) {
            m_plan.steps.push_back({others.empty() ? "Check that the node is empty"
                                                   : fmt::format("Evict {}, within disruption budgets",
                                                                 counted(std::ssize(others), "pod")),
                                    std::move(step)});
        }
    }

private:
    void warn(std::string text) { m_plan.note(Severity::Warning, std::move(text)); }

    void nameUsers(const Records<Pod>& pods) {
        Strings servers;
        Strings clusters;
        for (const auto& pod : pods) {
            if (Holder holder = pod->holder; holder.type == Holder::Type::HubUser) {
                appendUnique(servers, holder.name);
            } else if (holder.type == Holder::Type::DaskCluster) {
                holder.detail = findCluster(m_planning.analysis, pod->ns, holder.name)
                                    .map([](const DaskLayout* layout) { return ownerOf(*layout); })
                                    .value_or(holder.detail);
                appendUnique(clusters, holder.describe());
            }
        }
        if (!servers.empty()) {
            m_plan.note(
                Severity::Critical,
                fmt::format("This stops the server of {}: {}. Their kernels end, and what is not saved is lost.",
                            counted(std::ssize(servers), "hub user"), listed(servers, servers.size())));
        }
        if (!clusters.empty()) {
            m_plan.note(Severity::Neutral, fmt::format("The node runs pods of {}.", listed(clusters, clusters.size())));
        }
    }

    /// An eviction moves no results, so a Dask pod is either retired or left where it is.
    void addDask(const std::string& ns, const std::string& name, Records<Pod> members) {
        const auto layout = readLayout(m_planning, ns, name);
        std::string reason = layout ? "Evicting it would end the cluster's work." : layout.error().message;
        RetireWish wish{ns, name, {}, {}, m_wish.allowsSpill};
        Records<Pod> staying;
        for (const auto& pod : members) {
            const auto holdsIt = [&](const WorkerUnit& unit) {
                return unit.deployment && unit.pod() && unit.pod()->uid == pod->uid;
            };
            if (layout && std::ranges::any_of(layout->units, holdsIt)) {
                wish.workers.push_back(pod->name);
            } else {
                staying.push_back(pod);
            }
        }
        if (layout && layout->gateway) {
            reason = "A gateway cannot retire a chosen worker; scale the cluster down through it.";
        }
        if (!wish.workers.empty()) {
            if (const auto added = addRetirement(m_plan, m_planning.cluster, *layout, wish); !added) {
                reason = added.error().message;
                staying = std::move(members);
            }
        }
        Strings names;
        std::ranges::transform(staying, std::back_inserter(names), &Pod::name);
        if (!names.empty()) {
            warn(fmt::format("{} will stay on the node. {}", listed(names), reason));
        }
    }

    void describeEvictions(const std::vector<const Pod*>& pods) {
        Strings bare;
        Strings withData;
        for (const Pod* pod : pods) {
            if (!pod->controller && pod->holder.type == Holder::Type::Pod) {
                bare.push_back(pod->path());
            }
            if (!pod->localVolumes.empty()) {
                withData.push_back(pod->path());
            }
        }
        if (!bare.empty()) {
            warn(fmt::format("Nothing will start {} again.", listed(bare, 6)));
        }
        if (!withData.empty()) {
            warn(fmt::format("Data on the node's own disk does not move with {}.", listed(withData, 6)));
        }
        for (const auto& budget : m_planning.analysis.snapshot().budgets) {
            const auto covered = std::ranges::count_if(
                pods, [&](const Pod* pod) { return pod->ns == budget->ns && selects(budget->pods, pod->labels); });
            if (covered > budget->disruptionsAllowed) {
                warn(fmt::format("PodDisruptionBudget {} allows {} of its {} here to go now, so the drain will wait.",
                                 budget->path(), budget->disruptionsAllowed, counted(covered, "pod")));
            }
        }
    }

    Plan& m_plan;
    const Planning& m_planning;
    const DrainWish& m_wish;
};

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

} // namespace

Result<void> fillPlan(Plan& plan, const Planning& planning, const DrainWish& wish) {
    plan.title = "Drain node " + wish.node;
    return addCordon(plan, planning, wish.node, true).and_then([&](const ObjectRef& node) {
        return readGuests(planning.cluster, wish.node).map([&](const Records<Pod>& pods) {
            DrainPlanner(plan, planning, wish).add(node, pods);
        });
    });
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const UncordonWish& wish) {
    plan.title = "Uncordon node " + wish.node;
    return addCordon(plan, planning, wish.node, false).map([](const ObjectRef&) {});
}

Result<void> rehearse(ClusterClient& cluster, const EvictStep& step, const Environment& /*environment*/) {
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
            Strings names;
            std::ranges::transform(*present, std::back_inserter(names), &Pod::path);
            return refuse(
                fmt::format("Node {} is cordoned, but Headroom has left {} on it.", step.node.name, listed(names, 6)),
                "Drain it again to see why.");
        }
        if (auto waited = leaving.and_then([&](int) { return run.pause(evictionInterval); }); !waited) {
            run.say(fmt::format("Node {} is cordoned, and not yet empty.", step.node.name));
            return waited;
        }
    }
}

} // namespace headroom

#include "actions/drain/drain_plan.h"

#include "actions/dask_cluster.h"
#include "actions/drain/eviction.h"
#include "actions/eviction_risk.h"
#include "actions/retire/retire_plan.h"
#include "analysis/cluster_view.h"
#include "explain/removal.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<ObjectRef> addCordon(Plan& plan, const Planning& planning, const std::string& name, bool isCordoned) {
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    const Node* known = findRecord(snapshot.nodes, name);
    if (const Source& nodes = snapshot.source(Kind::Node); !known) {
        return nodes.isKnown() ? failure(Stage::Usage, fmt::format("There is no node \"{}\".", name), "Check its name.")
                               : refuse(capitalised(nodes.gap()) + ".", "Choose another context.");
    }
    const Json inDump{{"metadata", {{"name", name}}}, {"spec", {{"unschedulable", known->cordoned}}}};
    const Result<Json> current =
        snapshot.isDump ? Result<Json>(inDump) : planning.cluster.get(ObjectRef::to(Kind::Node, *known));
    return current.map([&](const Json& node) {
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

Result<Records<Pod>> guestsOf(const Planning& planning, const std::string& node) {
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    if (!snapshot.isDump) {
        return readGuests(planning.cluster, node);
    }
    Records<Pod> guests;
    std::ranges::copy_if(snapshot.pods, std::back_inserter(guests), [&](const auto& pod) {
        return pod->nodeName == node && !pod->isDaemon() && !pod->isStatic();
    });
    return guests;
}

class DrainPlanner {
public:
    DrainPlanner(Plan& plan, const Planning& planning, const DrainRequest& request)
        : m_plan(plan), m_planning(planning), m_request(request) {}

    void add(const ObjectRef& node, const Records<Pod>& pods) {
        std::map<std::pair<std::string, std::string>, Records<Pod>> byCluster;
        std::vector<const Pod*> others;
        for (const auto& pod : pods) {
            if (isOfDaskCluster(*pod) && !pod->deleting) {
                byCluster[{pod->ns, pod->holder.name}].push_back(pod);
            } else if (mayEvict(*pod)) {
                others.push_back(pod.get());
            }
        }
        nameUsers(pods);
        if (m_isAnySpared) {
            m_plan.note(Severity::Neutral, "The node is cordoned, but not emptied, unless you choose to evict those "
                                           "pods too (--force).");
        }
        for (const auto& [key, members] : byCluster) {
            addDask(key.first, key.second, members);
        }
        EvictStep step{node, {}, m_request.consent};
        for (const Pod* pod : others) {
            step.pods.push_back(ObjectRef::to(Kind::Pod, *pod));
            m_plan.change("Pod " + pod->path(), pod->phase == Phase::Pending ? "pending" : "running", "evicted");
            appendUnique(m_plan.rights, {"create", "", "pods/eviction", pod->ns});
        }
        describeEvictions(others);
        describeRelocation(others);
        if (!pods.empty()) {
            m_plan.steps.push_back({others.empty() ? "See which pods are left on the node"
                                                   : fmt::format("Evict {}, within disruption budgets",
                                                                 counted(std::ssize(others), "pod")),
                                    std::move(step)});
        }
    }

private:
    void warn(std::string text) { m_plan.note(Severity::Warning, std::move(text)); }

    /// Whether an operator or a gateway runs it, or may. Other Dask pods can only be evicted or left.
    bool isOfDaskCluster(const Pod& pod) const {
        const ClusterSnapshot& snapshot = m_planning.analysis.snapshot();
        return pod.holder.type == Holder::Type::DaskCluster &&
               (findCluster(m_planning.analysis, pod.ns, pod.holder.name) ||
                !snapshot.source(Kind::OperatorCluster).covers(pod.ns) ||
                !snapshot.source(Kind::GatewayCluster).covers(pod.ns));
    }

    bool mayEvict(const Pod& pod) {
        const auto risk = pod.deleting ? std::nullopt : evictionRiskOf(pod);
        if (!risk) {
            return true;
        }
        const std::string reason = describe(*risk, pod);
        const bool isWaived = m_plan.offer(m_request.consent, pod.uid, "Evict " + pod.path());
        warn(fmt::format("{} {} {}.", pod.path(), isWaived ? "will be evicted, although" : "will stay, as", reason));
        m_isAnySpared = m_isAnySpared || !isWaived;
        return isWaived;
    }

    void nameUsers(const Records<Pod>& pods) {
        Strings servers;
        Strings clusters;
        for (const auto& pod : pods) {
            if (Holder holder = pod->holder;
                holder.type == Holder::Type::HubUser && m_request.consent.waives(pod->uid)) {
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
        RetireRequest request{ns, name, {}, {}, m_request.consent};
        Records<Pod> staying;
        for (const auto& pod : members) {
            const auto holdsIt = [&](const WorkerUnit& unit) {
                return unit.deployment && unit.pod() && unit.pod()->uid == pod->uid;
            };
            if (layout && std::ranges::any_of(layout->units, holdsIt)) {
                request.workers.push_back(pod->name);
            } else {
                staying.push_back(pod);
            }
        }
        if (layout && layout->gateway) {
            reason = "A gateway cannot retire a chosen worker; scale the cluster down through it.";
        }
        if (!request.workers.empty()) {
            // The rest of the drain goes ahead without a retirement that is refused.
            Plan tried = m_plan;
            const auto added = addRetirement(tried, m_planning.cluster, *layout, request);
            if (added && !tried.refusal) {
                m_plan = std::move(tried);
            } else {
                reason = (added ? *tried.refusal : added.error()).message;
                m_plan.waivers = std::move(tried.waivers);
                staying = std::move(members);
            }
        }
        Strings names;
        std::ranges::transform(staying, std::back_inserter(names), &Pod::name);
        if (!names.empty()) {
            warn(fmt::format("{} will stay on the node. {}", listed(names), reason));
        }
    }

    void describeRelocation(const std::vector<const Pod*>& evicted) {
        const ClusterModel& model = m_planning.analysis.model;
        const NodeInfo& nodeInfo = *model.index().nodeInfo(m_request.node);
        std::vector<const Pod*> moving;
        // Only a controller starts a pod again.
        std::ranges::copy_if(nodeInfo.pods, std::back_inserter(moving), [&](const Pod* pod) {
            return pod->controller && !pod->deleting && std::ranges::count(evicted, pod->path(), &Pod::path) > 0;
        });
        if (moving.empty()) {
            return;
        }
        if (const Source& pods = model.snapshot().source(Kind::Pod); !pods.isComplete()) {
            m_plan.note(Severity::Unknown, fmt::format("Whether its pods fit elsewhere is unknown: {}.", pods.gap()));
            return;
        }
        const Relocation relocation = relocateForDrain(model, nodeInfo, moving);
        m_plan.note(relocation.fitsExistingNodes() ? Severity::Good : Severity::Warning, describe(relocation));
    }

    void describeEvictions(const std::vector<const Pod*>& pods) {
        Strings withData;
        for (const Pod* pod : pods) {
            if (!pod->localVolumes.empty() && !pod->hasEmptyDir) {
                withData.push_back(pod->path());
            }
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
    const DrainRequest& m_request;
    bool m_isAnySpared = false;
};

} // namespace

Result<void> fillPlan(Plan& plan, const Planning& planning, const DrainRequest& request) {
    plan.title = "Drain node " + request.node;
    return addCordon(plan, planning, request.node, true).and_then([&](const ObjectRef& node) {
        return guestsOf(planning, request.node).map([&](const Records<Pod>& pods) {
            DrainPlanner(plan, planning, request).add(node, pods);
        });
    });
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const CordonRequest& request) {
    plan.title = (request.isCordoned ? "Cordon node " : "Uncordon node ") + request.node;
    return addCordon(plan, planning, request.node, request.isCordoned).map([](const ObjectRef&) {});
}

} // namespace headroom

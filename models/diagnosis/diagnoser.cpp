#include "diagnosis/diagnoser.h"

#include "diagnosis/findings/lifecycle.h"
#include "diagnosis/findings/quota.h"
#include "diagnosis/findings/rules.h"
#include "diagnosis/findings/volumes.h"
#include "diagnosis/unknown_groups.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostPatchedModels = 2;

/// The root cause, before its fix has been replayed.
struct Ruling {
    Diagnosis diagnosis;
    std::optional<Finding> finding;
};

/// The kinds without which this answer could be wrong.
std::vector<Kind> kindsBehind(const Pod& pod, const std::optional<Cause>& cause) {
    if (!pod.nodeName.empty() || cause == Cause::Gated) {
        return {};
    }
    std::vector<Kind> kinds{Kind::Node, Kind::Pod};
    if (!pod.requirements.claims.empty()) {
        kinds.insert(kinds.end(), {Kind::VolumeClaim, Kind::Volume});
    }
    if (cause && cause != Cause::SchedulerMissing && cause != Cause::Quota && cause != Cause::VolumeUnbound) {
        const Check check = checkOf(*cause);
        kinds.insert(kinds.end(), {Kind::StatusMap, Kind::NodePool});
        if (check == Check::Gpus || check == Check::Growth || cause == Cause::TooLarge) {
            kinds.push_back(Kind::DaemonSet);
        }
    }
    return kinds;
}

class Judge {
public:
    explicit Judge(const PodQuery& query) : m_query(query), m_pod(query.pod) {}

    Ruling rule() {
        if (!m_pod.nodeName.empty()) {
            const GroupInfo* group = m_query.model.groupOf(m_pod.nodeName);
            m_diagnosis.meantFor = group ? group->name : "";
            return conclude(explainStart(m_query));
        }
        if (m_query.snapshot.source(Kind::Node).isKnown()) {
            assessGroups();
        }
        return conclude(rootCause());
    }

private:
    void assessGroups() {
        for (const auto& group : m_query.model.groups()) {
            m_assessments.push_back(assess(m_query, *group));
            m_diagnosis.groups.push_back(m_assessments.back().verdict);
        }
        for (const Judged& node : m_query.nodes.all()) {
            if (node.fit() == Fit::Yes) {
                m_diagnosis.fitsNodes.push_back(node.nodeInfo->node->name);
            }
        }
        std::erase_if(m_assessments, [](const Assessment& each) { return each.selected() == Fit::No; });
        // Karpenter tries pools by weight, and then by name from Z to A.
        std::ranges::reverse(m_assessments);
        std::ranges::stable_sort(m_assessments, {}, [](const Assessment& each) {
            const bool isComing = !each.findings.empty() && each.findings[0].cause == Cause::ScalingUp;
            // The cause comes last, so that it does not hang on the groups' names.
            return std::tuple(!each.findings.empty(), each.selected() != Fit::Yes && !isComing, each.weight(),
                              each.verdict.fit != Fit::Yes, each.group->pool ? -each.group->pool->weight : 0,
                              shortfallOf(each), each.findings.empty() ? Cause::Unknown : each.findings[0].cause);
        });
        if (!m_assessments.empty()) {
            m_diagnosis.meantFor = m_assessments[0].group->name;
            m_diagnosis.gaps = m_assessments[0].gaps;
        }
    }

    static double shortfallOf(const Assessment& assessment) {
        double share = 0;
        for (const RoomBar& bar : assessment.verdict.bars) {
            share += bar.shortfall().toDouble() / bar.request.toDouble();
        }
        return share;
    }

    std::optional<Finding> rootCause() {
        const PodContext& context = m_query.context;
        if (auto finding = explainUnconsidered(m_query, !m_diagnosis.fitsNodes.empty())) {
            return finding;
        }
        if (auto finding = context.needsAdmission ? explainQuota(m_query) : std::nullopt) {
            return finding;
        }
        const auto& general = m_query.placement.general().obstacles;
        if (const auto claim = std::ranges::find(general, true, &Obstacle::certain); claim != general.end()) {
            return explainClaim(m_query, *claim);
        }
        if (!m_query.snapshot.source(Kind::Node).isKnown()) {
            return explainFromEvents(m_query);
        }
        if (!m_diagnosis.fitsNodes.empty()) {
            return context.exists ? std::optional(explainUnplaced(m_query, m_diagnosis.fitsNodes)) : std::nullopt;
        }
        if (!m_pod.nominatedNode.empty() && context.exists) {
            return Finding{
                Cause::NodesFull,
                Outlook::Waiting,
                Weight::None,
                fmt::format(
                    "The scheduler is making room for the pod on node {}, by preempting pods of lower priority.",
                    m_pod.nominatedNode),
                {"", "Wait for those pods to stop."}};
        }
        if (m_query.model.groups().empty()) {
            return Finding{Cause::NodesFull,
                           Outlook::Blocked,
                           Weight::None,
                           "The cluster has no nodes for the pod, and no autoscaler is seen.",
                           {"the cluster", "Add a node."}};
        }
        if (m_assessments.empty() || (m_assessments[0].selected() != Fit::Yes && autoscalerRejectsEverySelector())) {
            m_diagnosis.meantFor.clear();
            return hedged(explainSelector(m_query));
        }
        if (auto suspicion = suspectUnknownGroups(m_query, m_assessments)) {
            m_diagnosis.meantFor = suspicion->meantFor;
            m_diagnosis.gaps = suspicion->gap.empty() ? Strings() : Strings{suspicion->gap};
            return suspicion->finding;
        }
        return hedged(m_assessments[0].findings[0]);
    }

    std::vector<Reason> autoscalerRefusal() const {
        const Event* event = m_query.latest({"NotTriggerScaleUp", "TriggeredScaleUp"});
        return event && event->reason == "NotTriggerScaleUp" ? parseAutoscalerMessage(event->message)
                                                             : std::vector<Reason>();
    }

    bool autoscalerRejectsEverySelector() const {
        const std::vector<Reason> reasons = autoscalerRefusal();
        const bool isOnlyUnknownGroups =
            std::ranges::none_of(m_assessments, [](const Assessment& each) { return each.group->origin.has_value(); });
        return isOnlyUnknownGroups && !reasons.empty() &&
               std::ranges::all_of(reasons, [](const Reason& each) { return contains(each.text, "selector"); });
    }

    /// "Never" is a claim about every group, so it needs every group to be known.
    Finding hedged(Finding finding) {
        if (finding.outlook != Outlook::Never) {
            return finding;
        }
        const std::vector<Reason> refusal = autoscalerRefusal();
        const bool autoscalerAgrees = !refusal.empty() && std::ranges::all_of(refusal, [](const Reason& each) {
            return contains(each.text, "node(s)") || contains(each.text, "Insufficient");
        });
        Strings open;
        for (const Assessment& each : m_assessments) {
            if (each.verdict.fit == Fit::Unknown && (!autoscalerAgrees || each.group->pool)) {
                open.push_back(each.group->title());
            }
        }
        if (!open.empty()) {
            finding.outlook = Outlook::Unknown;
            m_diagnosis.gaps.push_back(
                fmt::format("It may yet fit {}, about whose nodes too little is known.", listed(open)));
        }
        const ClusterSnapshot& snapshot = m_query.snapshot;
        const bool seesGroups = snapshot.source(Kind::Node).isComplete() &&
                                m_query.model.autoscalers().statusGap.empty() &&
                                snapshot.source(Kind::NodePool).isComplete();
        finding.outlook = seesGroups ? finding.outlook : Outlook::Unknown;
        return finding;
    }

    void noteGaps() {
        const ClusterSnapshot& snapshot = m_query.snapshot;
        const bool seesAutoscaler = m_query.model.autoscalers().hasStatus || !snapshot.nodePools.empty();
        if (!snapshot.source(Kind::Node).isKnown() && m_diagnosis.cause == Cause::Unknown) {
            // The summary already says that nothing could be worked out.
            return;
        }
        Strings omitted;
        for (const Kind kind : kindsBehind(m_pod, m_diagnosis.cause)) {
            const Source& source = snapshot.source(kind);
            if (source.state == SourceState::Omitted &&
                !(seesAutoscaler && (kind == Kind::StatusMap || kind == Kind::NodePool))) {
                omitted.push_back(kind == Kind::StatusMap ? "autoscaler status" : source.resource);
            } else if (!source.gap().empty() && !contains(m_diagnosis.summary, source.gap())) {
                appendUnique(m_diagnosis.gaps, capitalised(source.gap()) + ".");
            }
        }
        if (!omitted.empty()) {
            m_diagnosis.gaps.push_back(
                fmt::format("The dump has no {}; this answer takes it that the cluster has none.", listed(omitted, 5)));
        }
    }

    Ruling conclude(std::optional<Finding> finding) {
        if (finding) {
            m_diagnosis.cause = finding->cause;
            m_diagnosis.outlook = finding->outlook;
            m_diagnosis.summary = finding->summary;
            m_diagnosis.fix = finding->fix;
        } else {
            m_diagnosis.outlook = Outlook::Waiting;
            m_diagnosis.summary =
                fmt::format("The pod fits {} now: {}.", counted(std::ssize(m_diagnosis.fitsNodes), "node"),
                            listed(m_diagnosis.fitsNodes));
            m_diagnosis.fix.text = "Nothing to do.";
        }
        noteGaps();
        return {std::move(m_diagnosis), std::move(finding)};
    }

    const PodQuery& m_query;
    const Pod& m_pod;
    std::vector<Assessment>
        m_assessments; ///< Of the groups that the selector may match, the one that it was meant for first.
    Diagnosis m_diagnosis;
};

std::string outcomeOf(const Diagnosis& next) {
    if (!next.cause) {
        return fmt::format("Then it fits on node {}.", next.fitsNodes[0]);
    }
    if (next.cause == Cause::ScalingUp) {
        return fmt::format("Then it fits on a new node of {}.", next.meantFor);
    }
    if (next.outlook == Outlook::Waiting) {
        return "Then it fits. " + next.summary;
    }
    return next.cause == Cause::Unknown
               ? "Whether it then fits cannot be told. " + next.summary
               : fmt::format("The next obstacle is then {}. {}", causeCode(*next.cause), next.summary);
}

} // namespace

std::string Diagnosis::summaryFor(const Pod& pod) const {
    constexpr std::string_view mention = "the pod";
    const Holder& holder = pod.holder;
    const auto at = lowered(summary).find(mention);
    if (at == std::string::npos || (holder.type != Holder::Type::HubUser && holder.type != Holder::Type::DaskCluster)) {
        return summary;
    }
    const std::string named =
        holder.type == Holder::Type::HubUser ? holder.describe() + "'s pod" : "a pod of " + holder.describe();
    return std::string(summary).replace(at, mention.size(), summary[at] == 'T' ? capitalised(named) : named);
}

Diagnosis Diagnoser::diagnose(const Pod& pod, PodContext context) {
    const bool needsAdmission = context.needsAdmission;
    NodeVerdicts nodes(m_model, pod);
    Ruling ruling = Judge({m_model, nodes, std::move(context)}).rule();
    if (ruling.finding && ruling.finding->patch) {
        const Diagnosis next =
            replay(nodes, *ruling.finding->patch, {.needsAdmission = needsAdmission, .mended = ruling.finding->cause},
                   ruling.diagnosis.meantFor);
        ruling.diagnosis.fix.outcome = outcomeOf(next);
        if (const auto& mend = ruling.finding->patch->pod) {
            Pod mended = pod;
            mend(mended);
            ruling.diagnosis.fix.requirements = std::move(mended.requirements);
        }
        ruling.diagnosis.fix.nextObstacle = next.outlook == Outlook::Waiting ? std::nullopt : next.cause;
    }
    return std::move(ruling.diagnosis);
}

Diagnosis Diagnoser::replay(NodeVerdicts& earlier, const Patch& patch, const PodContext& context,
                            const std::string& group) {
    if (patch.snapshot && !m_patched.contains(patch.snapshotKey)) {
        // Each holds an index of the whole cluster.
        if (m_patched.size() >= mostPatchedModels) {
            m_patched.clear();
        }
        auto snapshot = std::make_shared<ClusterSnapshot>(m_model.snapshot());
        patch.snapshot(*snapshot);
        m_patched.emplace(patch.snapshotKey, ClusterModel(std::move(snapshot), m_model.hints()));
    }
    ClusterModel model = patch.snapshot ? m_patched.at(patch.snapshotKey) : m_model;
    if (patch.group) {
        model.editGroup(group, patch.group);
    }
    if (patch.autoscalers) {
        model.editAutoscalers(patch.autoscalers);
    }
    Pod pod = earlier.pod;
    if (patch.pod) {
        patch.pod(pod);
    }
    // Judging every node is most of the work, and most fixes change nothing for more than one.
    std::optional<NodeVerdicts> anew;
    NodeVerdicts& nodes = patch.pod || patch.snapshot ? anew.emplace(model, pod) : earlier;
    if (const NodeInfo* nodeInfo = patch.node ? model.index().nodeInfo(patch.nodeName) : nullptr) {
        nodes.suppose(*nodeInfo, patch.node);
    }
    return Judge({model, nodes, context}).rule().diagnosis;
}

} // namespace headroom

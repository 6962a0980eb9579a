#include "diagnosis/diagnoser.h"

#include "core/overloaded.h"
#include "diagnosis/cross_check.h"
#include "diagnosis/findings/admission.h"
#include "diagnosis/findings/devices.h"
#include "diagnosis/findings/lifecycle.h"
#include "diagnosis/findings/rules.h"
#include "diagnosis/findings/start.h"
#include "diagnosis/findings/volumes.h"
#include "diagnosis/simulate.h"
#include "diagnosis/unknown_groups.h"

namespace headroom {
namespace {

constexpr std::size_t mostEditedModels = 2;
// A pod has 30 seconds to stop, unless it asks for more.
constexpr std::chrono::minutes usualStoppingTime{10};

/// The kinds without which this answer could be wrong.
std::vector<Kind> kindsBehind(const Pod& pod, Cause cause) {
    if (cause == Cause::Gated &&
        std::ranges::any_of(pod.requirements.gates, [](const auto& each) { return each.starts_with("kueue."); })) {
        return {Kind::QueuedWorkload};
    }
    if (!pod.nodeName.empty() || cause == Cause::Gated || cause == Cause::NotAdmitted) {
        return {};
    }
    std::vector<Kind> kinds{Kind::Node, Kind::Pod};
    if (!pod.requirements.claims.empty()) {
        kinds.insert(kinds.end(), {Kind::VolumeClaim, Kind::Volume});
    }
    if (cause == Cause::VolumeUnbound) {
        kinds.push_back(Kind::StorageClass);
    } else if (cause == Cause::DeviceClaim) {
        kinds.push_back(Kind::DeviceSlice);
    }
    if (cause != Cause::None && cause != Cause::SchedulerMissing && cause != Cause::Quota &&
        cause != Cause::VolumeUnbound) {
        const Check check = checkOf(cause);
        kinds.insert(kinds.end(), {Kind::StatusMap, Kind::NodePool});
        if (check == Check::Gpus || check == Check::Growth || cause == Cause::TooLarge) {
            kinds.push_back(Kind::DaemonSet);
        }
    }
    return kinds;
}

/// What the evidence itself says cannot be seen.
std::string unseenIn(const Evidence& evidence) {
    return std::visit(
        [](const auto& each) -> std::string {
            if constexpr (requires { each.unseen; }) {
                return each.unseen;
            } else if constexpr (requires { each.obstacle; }) {
                return each.obstacle.detail;
            } else {
                return "";
            }
        },
        evidence);
}

class Judge {
public:
    explicit Judge(const PodQuery& query) : m_query(query), m_pod(query.pod) {}

    Diagnosis rule() {
        if (!m_pod.nodeName.empty()) {
            const GroupInfo* group = m_query.model.groupOf(m_pod.nodeName);
            m_diagnosis.meantFor = group ? group->name : "";
            return conclude(diagnoseStart(m_query));
        }
        if (m_query.snapshot.source(Kind::Node).isKnown()) {
            assessGroups();
        }
        if (auto finding = causeBeforeGroups()) {
            return conclude(std::move(*finding));
        }
        Finding finding = causeAmongGroups();
        static_cast<Finding&>(m_diagnosis) = std::move(finding);
        crossCheck(m_query, m_assessments, m_diagnosis);
        noteGaps();
        return std::move(m_diagnosis);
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
            const bool isComing = !each.findings.empty() && each.findings[0].cause() == Cause::ScalingUp;
            // The cause comes last, so that it does not hang on the groups' names.
            return std::tuple(!each.findings.empty(), each.selected() != Fit::Yes && !isComing, each.weight(),
                              each.verdict.fit != Fit::Yes, each.group->pool ? -each.group->pool->weight : 0,
                              shortfallOf(each), each.findings.empty() ? Cause::Unknown : each.findings[0].cause());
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

    std::optional<Finding> causeBeforeGroups() {
        const PodContext& context = m_query.context;
        // While the scheduler waits for a volume, it writes no condition.
        if (auto finding =
                m_pod.requirements.gates.empty() && !m_pod.deleting ? diagnoseProvisioning(m_query) : std::nullopt) {
            return finding;
        }
        if (auto finding = diagnoseUnconsidered(m_query, !m_diagnosis.fitsNodes.empty())) {
            return finding;
        }
        if (auto finding = context.needsAdmission ? diagnoseAdmission(m_query) : std::nullopt) {
            return finding;
        }

        const auto& general = m_query.placement.general().obstacles;
        if (const auto claim = std::ranges::find(general, true, &Obstacle::certain); claim != general.end()) {
            return claim->rule == Rule::DeviceClaim ? diagnoseDeviceClaim(m_query, *claim)
                                                    : diagnoseClaim(m_query, *claim);
        }
        if (!m_query.snapshot.source(Kind::Node).isKnown()) {
            return diagnoseFromEvents(m_query);
        }
        if (!m_diagnosis.fitsNodes.empty()) {
            return context.exists ? diagnoseUnplaced(m_query, m_diagnosis.fitsNodes)
                                  : waitingFor(evidence::Fits{m_diagnosis.fitsNodes});
        }
        return context.exists ? preemption() : std::nullopt;
    }

    /// A nomination can outlast its node, and says nothing of one that no victim would open to the pod.
    std::optional<Finding> preemption() {
        const NodeInfo* nodeInfo = m_query.model.index().nodeInfo(m_pod.nominatedNode);
        const auto isOfTheNode = [](const Obstacle& each) {
            return includes(std::array{Rule::Selector, Rule::Taint, Rule::Cordon, Rule::VolumeZone}, each.rule);
        };
        if (!nodeInfo || m_query.placement.judge(*nodeInfo).fitWhere(isOfTheNode) == Fit::No) {
            return std::nullopt;
        }
        Finding finding = waitingFor(evidence::Preempting{m_pod.nominatedNode});
        const Time now = m_query.snapshot.now;
        for (const Pod* other : nodeInfo->pods) {
            const Seconds elapsed = now - other->deletionAsked.value_or(now);
            if (other->requirements.priority < m_pod.requirements.priority && elapsed > usualStoppingTime) {
                finding.outlook = Outlook::Unknown;
                m_diagnosis.gaps.emplace_back(gap::SlowVictim{other->path(), elapsed});
            }
        }
        return finding;
    }

    Finding causeAmongGroups() {
        if (m_query.model.groups().empty()) {
            return {evidence::NoNodes(), Outlook::Blocked, Weight::None};
        }
        if (m_assessments.empty() || (m_assessments[0].selected() != Fit::Yes && isSelectorMisspelt())) {
            m_diagnosis.meantFor.clear();
            return diagnoseSelector(m_query);
        }
        if (auto suspicion = suspectUnknownGroups(m_query, m_assessments)) {
            m_diagnosis.meantFor = suspicion->meantFor;
            m_diagnosis.gaps = suspicion->gaps;
            return suspicion->finding;
        }
        return m_assessments[0].findings[0];
    }

    /// Whether the autoscaler finds that no group matches, and a known one is a letter or two off.
    bool isSelectorMisspelt() const {
        const bool matchesNone =
            m_query.refusal && !m_query.refusal->empty() &&
            std::ranges::count(*m_query.refusal, Reason::Code::Selector, &Reason::code) == std::ssize(*m_query.refusal);
        if (!matchesNone ||
            std::ranges::any_of(m_assessments, [](const Assessment& each) { return each.group->origin.has_value(); })) {
            return false;
        }
        const Finding finding = diagnoseSelector(m_query);
        const auto* unmatched = std::get_if<evidence::SelectorUnmatched>(&finding.evidence);
        return !unmatched || std::ranges::all_of(unmatched->mismatches, [](const evidence::Mismatch& each) {
            return each.offered && !each.wanted.values.empty() &&
                   editDistance(*each.offered, each.wanted.values[0]) <= 2 &&
                   label::canonical(each.wanted.key) != label::instanceType;
        });
    }

    void noteGaps() {
        const ClusterSnapshot& snapshot = m_query.snapshot;
        const bool seesAutoscaler = m_query.model.autoscalers().hasStatus || !snapshot.nodePools.empty();
        if (!snapshot.source(Kind::Node).isKnown() && m_diagnosis.cause() == Cause::Unknown) {
            // The evidence already says that nothing could be worked out.
            return;
        }
        Strings omitted;
        for (const Kind kind : kindsBehind(m_pod, m_diagnosis.cause())) {
            const Source& source = snapshot.source(kind);
            if (source.state == SourceState::Omitted &&
                !(seesAutoscaler && (kind == Kind::StatusMap || kind == Kind::NodePool))) {
                omitted.push_back(kind == Kind::StatusMap ? "autoscaler status" : source.resource);
            } else if (!source.gap().empty() && unseenIn(m_diagnosis.evidence) != source.gap()) {
                appendUnique(m_diagnosis.gaps, gap::Unseen{source});
            }
        }
        if (!omitted.empty()) {
            m_diagnosis.gaps.emplace_back(gap::Omitted{omitted});
        }
    }

    Diagnosis conclude(Finding finding) {
        static_cast<Finding&>(m_diagnosis) = std::move(finding);
        noteGaps();
        return std::move(m_diagnosis);
    }

    const PodQuery& m_query;
    const Pod& m_pod;
    std::vector<Assessment>
        m_assessments; ///< Of the groups that the selector may match, the one that it was meant for first.
    Diagnosis m_diagnosis;
};

} // namespace

Diagnosis Diagnoser::diagnose(const Pod& pod, const PodContext& context) {
    NodeVerdicts nodes(m_model, pod, context.ahead ? &context.ahead->simulation : nullptr);
    Diagnosis diagnosis = Judge({m_model, nodes, context}).rule();
    diagnosis.pod = std::make_shared<const Pod>(pod);
    diagnosis.context = m_model.snapshot().isDump ? "" : m_model.snapshot().context;
    diagnosis.replay = replay(nodes, diagnosis,
                              {.needsAdmission = context.needsAdmission,
                               .replicas = context.replicas,
                               .ahead = context.ahead,
                               .mended = diagnosis.cause()});
    return diagnosis;
}

const ClusterModel& Diagnoser::modelAfter(const Fix& fix) {
    const auto known = std::ranges::find(m_edited, fix, &std::pair<Fix, ClusterModel>::first);
    if (known != m_edited.end()) {
        return known->second;
    }
    // Each holds an index of the whole cluster.
    if (m_edited.size() >= mostEditedModels) {
        m_edited.clear();
    }
    return m_edited.emplace_back(fix, ClusterModel(editedSnapshot(fix, m_model), m_model.hints())).second;
}

std::optional<Replay> Diagnoser::replay(NodeVerdicts& earlier, const Diagnosis& diagnosis, const PodContext& context) {
    const std::optional<Fix> onSnapshot = snapshotPartOf(diagnosis.fix);
    // The pods ahead were packed into the snapshot as it is.
    if (!canSimulate(diagnosis.fix) || (onSnapshot && context.ahead)) {
        return std::nullopt;
    }
    // A replay has none of the pod's events. Where that alone clears the way, it shows nothing of the fix.
    if (holdsAny<fix::Restore, fix::RaiseClusterLimit>(diagnosis.fix) ||
        (std::holds_alternative<evidence::AtMaxSize>(diagnosis.evidence) &&
         !std::get<evidence::AtMaxSize>(diagnosis.evidence).isMaxKnown)) {
        if (Judge({m_model, earlier, context}).rule().outlook == Outlook::Waiting) {
            return std::nullopt;
        }
    }
    Supposition supposed{onSnapshot ? modelAfter(*onSnapshot) : m_model, diagnosis.pod};
    simulate(diagnosis.fix, supposed);

    // Judging every node is most of the work, and most fixes change nothing for more than one.
    const Simulation* simulation = context.ahead ? &context.ahead->simulation : nullptr;
    std::optional<NodeVerdicts> anew;
    NodeVerdicts& nodes =
        supposed.pod != diagnosis.pod || onSnapshot ? anew.emplace(supposed.model, *supposed.pod, simulation) : earlier;
    if (supposed.node) {
        const NodeInfo& original = *supposed.model.index().nodeInfo(supposed.node->name);
        nodes.suppose(simulation ? simulation->node(original.position) : original, *supposed.node);
    }
    const Diagnosis next = Judge({supposed.model, nodes, context}).rule();
    return Replay{next, next.meantFor, supposed.pod};
}

} // namespace headroom

#include "diagnosis/cross_check.h"

#include "core/overloaded.h"
#include "diagnosis/findings/growth.h"
#include "diagnosis/growth_limits.h"
#include "diagnosis/obstacles.h"
#include "platforms/catalogue.h"

namespace headroom {
namespace {

class CrossCheck {
public:
    CrossCheck(const PodQuery& query, const std::vector<Assessment>& assessments, Diagnosis& diagnosis)
        : m_query(query),
          m_snapshot(query.snapshot),
          m_wants(query.pod.requirements),
          m_assessments(assessments),
          m_diagnosis(diagnosis) {}

    void run() {
        const bool isNever = m_diagnosis.outlook == Outlook::Never;
        const bool isInDoubt =
            holdsAny<evidence::MayFit, evidence::UnknownGroups, evidence::RefusedByAutoscaler>(m_diagnosis.evidence);
        if ((isNever || isInDoubt) && (takeNodeClaim() || takeScaleUp())) {
            return;
        }
        if (isNever && takeExistingNode()) {
            return;
        }
        if (isNever || isInDoubt ||
            holdsAny<evidence::NodesFull, evidence::Fragmented, evidence::NoNodes, evidence::AtMaxSize>(
                m_diagnosis.evidence)) {
            allowForProvisioners();
        }
        if (m_diagnosis.outlook == Outlook::Never) {
            requireProof();
        }
    }

private:
    void overrule(Finding finding, const GroupInfo* group) {
        static_cast<Finding&>(m_diagnosis) = std::move(finding);
        m_diagnosis.meantFor = group ? group->name : "";
        m_diagnosis.gaps.clear();
    }

    void weaken(const Gap& gap) {
        m_diagnosis.outlook = Outlook::Unknown;
        appendUnique(m_diagnosis.gaps, gap);
    }

    /// A NodeClaim that Karpenter made for the pod, or one that has launched and would hold it. As this overrules
    /// the arithmetic, a claim that only may hold the pod does not count.
    bool takeNodeClaim() {
        const std::string nominated = nominatedClaim(m_query);
        for (const auto& group : m_query.model.groups()) {
            for (const auto& claim : group->claims) {
                const Node node{{.labels = claim->labels}};
                const bool holdsPod =
                    m_query.context.exists && group->pool && !claim->allocatable.empty() && m_wants.claims.empty() &&
                    m_wants.deviceClaims.empty() && coversRequests(claim->allocatable, m_wants) &&
                    Site(NodeInfo{&node}).isSelectedBy(m_wants) == Fit::Yes &&
                    untolerated(group->pool->taints, m_wants.tolerations).empty() && leavesRoom(*group, *claim);
                if (group->pool && isUnfinished(*claim) && (claim->name == nominated || holdsPod)) {
                    overrule(diagnoseNodeClaim(m_query, *group, *claim), group.get());
                    return true;
                }
            }
        }
        if (!nominated.empty() && !m_snapshot.provesAbsence(Kind::NodeClaim)) {
            overrule(waitingFor(evidence::ScaleUpReported{std::nullopt, m_query.latest({"Nominated"})->message}),
                     nullptr);
            return true;
        }
        return false;
    }

    /// After the DaemonSets that a node of its pool gets.
    bool leavesRoom(const GroupInfo& group, const NodeClaim& claim) const {
        Resources room = claim.allocatable;
        room -= group.fresh.empty() ? Resources() : group.fresh[0].system;
        return coversRequests(room, m_wants);
    }

    /// A scale-up for the pod, unless the node has come since and does not hold it after all.
    bool takeScaleUp() {
        const Event* last = m_query.latest({"TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp"});
        if (!last || last->reason != "TriggeredScaleUp" || m_snapshot.now - last->last >= provisionTime) {
            return false;
        }
        const auto& groups = m_query.model.groups();
        const auto triggered =
            std::ranges::find_if(groups, [this](const auto& each) { return wasTriggeredFor(m_query, *each); });
        const GroupInfo* group = triggered == groups.end() ? nullptr : triggered->get();
        if (group && std::ranges::any_of(group->nodes, [&](const auto& node) { return node->created >= last->last; })) {
            return false;
        }
        if (group && std::ranges::any_of(group->units, isFailing)) {
            overrule(unitFailure(*group, *std::ranges::find_if(group->units, isFailing)), group);
            m_diagnosis.fix = fix::Investigate();
        } else {
            overrule(waitingFor(evidence::ScaleUpReported{std::nullopt, last->message}), group);
        }
        return true;
    }

    /// A node that has the labels and the size, whatever the picture of a new one says.
    bool takeExistingNode() {
        JudgedNodes suitable;
        for (const Judged& node : m_query.nodes.all()) {
            const bool isLasting = std::ranges::any_of(node.obstacles, [&](const Obstacle& each) {
                return each.certain &&
                       ((each.rule == Rule::Resource && each.need > node.nodeInfo->room(each.subject)) ||
                        each.rule == Rule::VolumeZone || (each.taint && !each.taint->isTransient()));
            });
            if (!isLasting) {
                suitable.push_back(&node);
            }
        }
        if (suitable.empty()) {
            return false;
        }
        const Judged& closest = *std::ranges::min(suitable, {}, &Judged::distance);
        const GroupInfo& group = *m_query.model.groupOf(closest.nodeInfo->node->name);
        const std::vector<Finding> findings = diagnoseObstacles(m_query, group, closest);
        // A DaemonSet's pod that is missing from the node will come, and take its share.
        const bool isItsOwnCopy = std::ranges::any_of(group.fresh, [&](const NodeInfo& each) {
            return each.shape->observed && each.node->allocatable == closest.nodeInfo->node->allocatable;
        });
        if (std::ranges::count(findings, Outlook::Never, &Finding::outlook) > 0 || closest.obstacles.empty() ||
            (isItsOwnCopy && holdsAny<evidence::TooLarge>(m_diagnosis.evidence) &&
             group.name == m_diagnosis.meantFor)) {
            return false;
        }
        overrule(findings.empty() ? Finding{evidence::MayFit{group.refTo(*closest.nodeInfo), mainGap(closest)}}
                                  : findings[0],
                 &group);
        if (group.autoscaled) {
            m_diagnosis.gaps.emplace_back(gap::NotOnNewNodes{group.ref()});
        }
        return true;
    }

    void allowForProvisioners() {
        const Provisioners& all = m_query.model.autoscalers().provisioners;
        const auto serving =
            std::ranges::find_if(all, [this](const Provisioner& each) { return each.mayServe(m_wants); });
        if (serving == all.end() || m_query.pod.isDaemon() || holdsAny<evidence::PinnedToNode>(m_diagnosis.evidence)) {
            return;
        }
        for (const Reason& reason : m_query.refusal.value_or(std::vector<Reason>())) {
            if (reason.code == Reason::Code::ClusterLimit && serving->isUnderstood) {
                overrule(
                    {evidence::AtClusterLimit{.message = reason.text, .provider = serving->provider}, Outlook::Blocked},
                    nullptr);
                return;
            }
        }
        // GKE's refusal covers the pools that it could create, for a reason that only its logs give.
        if (m_query.refusal || !serving->isUnderstood) {
            m_diagnosis.outlook =
                m_diagnosis.outlook == Outlook::Blocked && serving->isUnderstood ? Outlook::Blocked : Outlook::Unknown;
            m_diagnosis.gaps.emplace_back(gap::Provisioned{serving->name});
            return;
        }
        if (const Event* failure = m_query.latest({"FailedScaleUp", "TriggeredScaleUp"}); failure && failure->warning) {
            overrule(
                {evidence::CloudRefused{{}, knownError(KnownError::Step::Launch, failure->message), failure->message},
                 Outlook::Blocked},
                nullptr);
            return;
        }
        if (takeScaleUp()) {
            return;
        }
        const bool isExpected = m_query.context.exists && m_query.context.waited < reactionTime &&
                                serving->hasMachineFor && serving->hasMachineFor(m_wants);
        const evidence::MayProvision may{isExpected ? Cause::ScalingUp : Cause::Unknown, serving->name,
                                         m_query.context.waited};
        overrule(isExpected ? waitingFor(may) : Finding{may}, nullptr);
    }

    /// A running pod that asks for all that this one does. Its node's labels and taints may have changed since it was
    /// placed, so for those it must be the newer of the two.
    const Pod* runningLikePod() const {
        const bool isOfNodeState = m_diagnosis.cause() == Cause::Selector || m_diagnosis.cause() == Cause::Taint;
        const auto isLike = [this](const Pod* other) {
            const PodRequirements& has = other->requirements;
            return other->phase == Phase::Running && has.nodeSelector == m_wants.nodeSelector &&
                   has.nodeAffinity == m_wants.nodeAffinity && has.tolerations == m_wants.tolerations &&
                   has.deviceClaims == m_wants.deviceClaims && coversRequests(has.requests, m_wants) &&
                   !other->isDaemon() && !other->isStatic();
        };
        const ClusterIndex& index = m_query.model.index();
        for (const NodeInfo& nodeInfo : index.nodeInfos()) {
            if (!coversRequests(nodeInfo.requested, m_wants)) {
                continue;
            }
            for (const Pod* other : nodeInfo.pods) {
                if ((!isOfNodeState || (m_query.pod.created && other->created > m_query.pod.created)) &&
                    isLike(other)) {
                    return other;
                }
            }
        }
        const auto stray = std::ranges::find_if(index.strays(), isLike);
        return stray == index.strays().end() ? nullptr : *stray;
    }

    /// "Never" is a claim about every group, so it needs every group to be known.
    void requireProof() {
        const bool autoscalerAgrees = m_query.refusal && !m_query.refusal->empty() &&
                                      std::ranges::all_of(*m_query.refusal, [](const Reason& each) {
                                          return each.isNodeRule() || each.code == Reason::Code::Insufficient;
                                      });
        std::vector<GroupRef> open;
        for (const Assessment& each : m_assessments) {
            if (each.verdict.fit == Fit::Unknown && (!autoscalerAgrees || each.group->pool)) {
                open.push_back(each.group->ref());
            }
        }
        // A pool that lists no types may launch one that is newer than the catalogue.
        const std::string type = labelValue(m_wants.nodeSelector, label::instanceType);
        for (const auto& group : m_query.model.groups()) {
            if (group->pool && !type.empty() && !findInstanceType(type) &&
                std::ranges::count(group->pool->requirements, label::instanceType, &Requirement::key) == 0) {
                appendUnique(open, group->ref());
            }
        }
        if (!open.empty()) {
            weaken(gap::MayFitGroups{open});
        }
        const Check check = checkOf(m_diagnosis.cause());
        if (const Pod* like = check == Check::Volumes || check == Check::Neighbours ? nullptr : runningLikePod()) {
            weaken(gap::LikePodRuns{like->path(), like->nodeName});
        }
        const bool asksForDevices =
            std::ranges::any_of(m_wants.requests, [](const auto& each) { return resource::isExtended(each.first); });
        if (const Source& overlays = m_snapshot.source(Kind::NodeOverlay);
            asksForDevices && !m_snapshot.nodePools.empty() && !overlays.isComplete()) {
            weaken(gap::Unseen{overlays});
        }
        const bool seesGroups = m_snapshot.source(Kind::Node).isComplete() &&
                                m_query.model.autoscalers().statusGap.empty() &&
                                m_snapshot.source(Kind::NodePool).isComplete();
        m_diagnosis.outlook = seesGroups ? m_diagnosis.outlook : Outlook::Unknown;
    }

    const PodQuery& m_query;
    const ClusterSnapshot& m_snapshot;
    const PodRequirements& m_wants;
    const std::vector<Assessment>& m_assessments;
    Diagnosis& m_diagnosis;
};

} // namespace

void crossCheck(const PodQuery& query, const std::vector<Assessment>& assessments, Diagnosis& diagnosis) {
    CrossCheck(query, assessments, diagnosis).run();
}

} // namespace headroom

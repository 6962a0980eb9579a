#include "diagnosis/assessment.h"

#include "diagnosis/distance.h"
#include "diagnosis/findings/growth.h"
#include "diagnosis/findings/room.h"
#include "diagnosis/obstacles.h"

#include "diagnosis/growth_limits.h"
#include "groups/node_groups.h"
#include "platforms/platform.h"
#include "platforms/pod_share.h"
#include <numeric>

namespace headroom {
namespace {

Check checkOf(const Obstacle& obstacle) {
    switch (obstacle.rule) {
    case Rule::Selector: return Check::Selector;
    case Rule::Taint:
    case Rule::Cordon: return Check::Taint;
    case Rule::Resource: return resource::isAccelerator(obstacle.subject) ? Check::Gpus : Check::Room;
    case Rule::DeviceClaim:
    case Rule::Devices: return Check::Gpus;
    case Rule::PodSlots:
    case Rule::Unseen: return Check::Room;
    case Rule::VolumeZone:
    case Rule::VolumeUnbound:
    case Rule::VolumeInUse:
    case Rule::VolumeLimit: return Check::Volumes;
    default: return Check::Neighbours;
    }
}

JudgedNodes closestFirst(JudgedNodes nodes) {
    std::ranges::stable_sort(nodes, {}, &Judged::distance);
    return nodes;
}

class Assessor {
public:
    Assessor(const PodQuery& query, const GroupInfo& group)
        : m_query(query),
          m_group(group),
          m_nodes(query.nodes.of(group)),
          m_closest(m_nodes.empty() ? nullptr : std::ranges::min(m_nodes, {}, &Judged::distance)),
          m_result{&group, {group.name}} {
        for (const NodeInfo& nodeInfo : group.fresh) {
            if (FreshVerdict verdict = query.placement.judgeFresh(nodeInfo); verdict.fitOf(Rule::Selector) != Fit::No) {
                const double distance = distanceOf(verdict, nodeInfo, nodeInfo.shape->gpu.has_value());
                m_freshVerdicts.push_back({std::move(verdict), &nodeInfo, distance});
            }
        }
        std::ranges::transform(m_freshVerdicts, std::back_inserter(m_fresh), [](const Judged& each) { return &each; });
        m_fresh = closestFirst(m_fresh);
    }

    Assessment run() {
        if (!m_closest && m_fresh.empty()) {
            m_result.verdict.causes = {Cause::Selector};
            m_result.verdict.checks[Check::Selector] = Fit::No;
        } else if (m_closest && m_closest->fit() == Fit::Yes) {
            conclude(*m_closest, {}, Fit::Yes);
        } else if (auto preemption = findPreemption()) {
            conclude(*m_closest, {std::move(*preemption)}, Fit::Yes);
        } else if (!m_fresh.empty() && (grows() || !m_closest)) {
            assessFresh();
        } else {
            assessExisting();
            if (m_group.autoscaled && m_fresh.empty() && !m_group.fresh.empty()) {
                m_result.gaps.emplace_back(gap::NotOnNewNodes{m_group.ref()});
            }
        }
        if (m_group.pool && m_group.catalogueSize > 0) {
            traceFunnel();
        }
        return std::move(m_result);
    }

private:
    /// Where the status is unseen, the autoscaler's events about the pod, or its Deployment, are the evidence.
    bool grows() const {
        const Autoscalers& autoscalers = m_query.model.autoscalers();
        const bool isUnreported = !autoscalers.hasStatus && autoscalers.units.empty() && !m_group.pool;
        return m_group.autoscaled ||
               (isUnreported &&
                (m_query.latest({"TriggeredScaleUp", "NotTriggerScaleUp"}) || autoscalers.clusterAutoscaler.object)) ||
               (!m_group.pool && autoscalers.units.empty() && !autoscalers.clusterAutoscaler.fault.empty());
    }

    std::optional<Finding> findPreemption() const {
        // For a real pod the scheduler has already tried, and has nominated a node if that helps.
        if (m_query.context.exists) {
            return std::nullopt;
        }
        JudgedNodes candidates;
        std::ranges::copy_if(m_nodes, std::back_inserter(candidates), [this](const Judged* each) {
            return each->nodeInfo->lowestPriority < m_query.pod.requirements.priority;
        });
        for (const Judged* node : closestFirst(std::move(candidates))) {
            if (auto finding = diagnosePreemption(m_query, *node)) {
                return finding;
            }
        }
        return std::nullopt;
    }

    void assessExisting() {
        const Judged& closest = *m_closest;
        std::vector<Finding> findings = diagnoseObstacles(m_query, m_group, closest);
        if (findings.empty()) {
            findings.push_back({evidence::MayFit{m_group.refTo(*closest.nodeInfo), mainGap(closest)}});
        }
        conclude(closest, std::move(findings), closest.fit());
    }

    void assessFresh() {
        const Judged& best = *m_fresh[0];
        std::vector<Finding> findings = diagnoseObstacles(m_query, m_group, best);
        if (!findings.empty()) {
            const bool isGap = findings[0].outlook >= Outlook::Unknown && best.fit() != Fit::No;
            conclude(best, std::move(findings),
                     isGap || best.fitOf(Rule::Selector) == Fit::Unknown ? Fit::Unknown : Fit::No);
            if (m_closest && m_closest->fitOf(Rule::PodAffinity) == Fit::Yes &&
                best.fitOf(Rule::PodAffinity) == Fit::No) {
                // The pod it seeks is on a node that exists, so what keeps it off that node is what counts.
                m_result = {&m_group, {m_group.name}};
                assessExisting();
            }
            return;
        }
        Finding growth = diagnoseGrowth(best);
        const bool isZoneOpen =
            m_group.units.size() == 1 && !best.zones.empty() && best.zones.size() < m_group.zones.size();
        if (isZoneOpen && m_query.context.needsAdmission && !m_query.context.mended &&
            m_query.pod.requirements.spread.empty() && m_query.pod.requirements.antiAffinity.empty() &&
            std::holds_alternative<evidence::CanGrow>(growth.evidence)) {
            growth = {evidence::TemplateDisagrees{m_group.refTo(*best.nodeInfo), m_group.provider,
                                                  evidence::TemplateDisagrees::Reason::OneZone, best.zones[0]},
                      Outlook::Unknown, Weight::Ceiling};
        }
        const bool isComing = growth.cause() == Cause::ScalingUp && !isStuckStarting();
        // A cordon is somebody's decision, so a group that can grow is asked for another node instead.
        const bool isReplaceable =
            m_closest && m_closest->nodeInfo->model->cordoned && growth.outlook != Outlook::Blocked;
        const bool isBroken = m_closest && m_closest->fit() == Fit::No && !isReplaceable && isMendable(*m_closest);
        if (m_closest && !isComing && (m_closest->fit() == Fit::Unknown || isBroken)) {
            assessExisting();
            m_result.verdict.causes.push_back(growth.cause());
            std::erase(m_result.verdict.causes, Cause::Unknown);
            return;
        }
        const Fit growthFit = growth.outlook == Outlook::Unknown ? Fit::Unknown : fitIf(isComing);
        conclude(best, {std::move(growth)}, best.fit());
        m_result.verdict.checks[Check::Growth] = growthFit;
        if (growthFit != Fit::No && isZoneOpen) {
            m_result.gaps.emplace_back(gap::ZoneNotChosen{m_group.ref()});
        }
    }

    /// The autoscaler counts a node with a startup taint as on its way, for however long it keeps it.
    bool isStuckStarting() const {
        const auto isStartup = [this](const Taint& taint) { return m_group.isStartupTaint(taint); };
        return m_closest && m_query.context.waited > provisionTime &&
               m_query.snapshot.ageOf(*m_closest->nodeInfo->node) > provisionTime &&
               std::ranges::any_of(m_closest->nodeInfo->node->taints, isStartup) && isMendable(*m_closest);
    }

    /// Whether the node would take the pod but for a fault of its own.
    bool isMendable(const Judged& node) const {
        // Most nodes are simply full, which is costly to look into.
        const bool isFull = node.fitWhere([](const Obstacle& each) {
            return each.rule == Rule::Resource && !resource::isAccelerator(each.subject);
        }) == Fit::No;
        return !isFull && std::ranges::all_of(diagnoseObstacles(m_query, m_group, node), [](const Finding& each) {
            return each.cause() == Cause::NodeUnavailable ||
                   (each.outlook == Outlook::Blocked && checkOf(each.cause()) == Check::Gpus &&
                    each.weight != Weight::Full);
        });
    }

    Finding diagnoseGrowth(const Judged& best) {
        if (!grows()) {
            return {evidence::NoNodes{m_group.ref()}, Outlook::Blocked, Weight::Full, fix::AddNode{m_group.name}};
        }
        if (!m_group.pool && platformOf(m_group.provider).hasNodePools) {
            return diagnoseUnknownGroups(m_query, {m_group.name});
        }
        Prospect prospect{m_group};
        std::ranges::copy_if(m_fresh, std::back_inserter(prospect.candidates), [&](const Judged* each) {
            return each->fit() == best.fit() && each->nodeInfo->shape->boots == best.nodeInfo->shape->boots;
        });
        Finding growth =
            m_group.pool ? diagnoseKarpenterGrowth(m_query, prospect) : diagnoseAutoscalerGrowth(m_query, prospect);
        if (!m_group.origin && (!isNamedByPod(best) || growth.cause() == Cause::Unknown)) {
            m_result.ifMeant = growth.cause() == Cause::Unknown ? std::nullopt : std::optional(growth);
            return diagnoseUnknownGroups(m_query, {m_group.name});
        }
        std::vector<Obstacle> nearMisses;
        std::ranges::copy_if(best.obstacles, std::back_inserter(nearMisses), [&](const Obstacle& each) {
            return each.rule == Rule::Resource && each.need > each.have && each.have.isPositive() &&
                   !best.nodeInfo->shape->unknownResources.contains(each.subject);
        });
        if (!nearMisses.empty() && growth.cause() == Cause::Unknown &&
            best.nodeInfo->shape->accuracy == Accuracy::Estimate) {
            return diagnoseTooLarge(m_query, m_group, *best.nodeInfo, nearMisses);
        }
        return growth;
    }

    /// A pod with no selector matches every group, which ties it to none.
    bool isNamedByPod(const Judged& node) const {
        const PodRequirements& requirements = m_query.pod.requirements;
        const bool selects = !requirements.nodeSelector.empty() || !requirements.nodeAffinity.empty();
        return (selects && node.fitOf(Rule::Selector) == Fit::Yes) || wasTriggeredFor(m_query, m_group);
    }

    void conclude(const Judged& node, std::vector<Finding> findings, Fit fit) {
        GroupVerdict& verdict = m_result.verdict;
        const PodRequirements& requirements = m_query.pod.requirements;
        verdict.fit = fit;
        verdict.checks = {{Check::Selector, Fit::Yes}, {Check::Taint, Fit::Yes}, {Check::Room, Fit::Yes}};
        if (!requirements.deviceClaims.empty() || std::ranges::any_of(requirements.requests, [](const auto& each) {
                return resource::isAccelerator(each.first);
            })) {
            verdict.checks[Check::Gpus] = Fit::Yes;
        }
        if (!requirements.claims.empty()) {
            verdict.checks[Check::Volumes] = Fit::Yes;
        }
        if (!requirements.hostPorts.empty() || !requirements.affinity.empty() || !requirements.antiAffinity.empty() ||
            !requirements.spread.empty()) {
            verdict.checks[Check::Neighbours] = Fit::Yes;
        }
        const auto lower = [&](Check check, Fit to) {
            verdict.checks[check] = std::min(verdict.checks.try_emplace(check, Fit::Yes).first->second, to);
        };
        for (const Obstacle& obstacle : node.obstacles) {
            lower(checkOf(obstacle), obstacle.certain ? Fit::No : Fit::Unknown);
        }
        for (const Finding& finding : findings) {
            appendUnique(verdict.causes, finding.cause());
            if (checkOf(finding.cause()) == Check::Gpus) {
                lower(Check::Gpus, Fit::No);
            }
        }
        if (node.fitWhere([](const Obstacle& each) { return !each.certain; }) == Fit::Unknown && m_group.origin) {
            m_result.gaps.emplace_back(gap::Unjudged{m_group.ref(), mainGap(node)});
        }
        m_result.findings = std::move(findings);
        if (!node.nodeInfo->isFresh() || node.nodeInfo->shape->accuracy != Accuracy::Unknown) {
            measure(*node.nodeInfo);
        }
    }

    void measure(const NodeInfo& nodeInfo) {
        GroupVerdict& verdict = m_result.verdict;
        verdict.node = m_group.refTo(nodeInfo);
        Resources shown = m_query.pod.requirements.requests;
        if (!nodeInfo.free(resource::pods).isPositive()) {
            shown.set(resource::pods, Quantity::fromUnits(1));
        }
        bool isKnown = true;
        for (const auto& [name, request] : shown) {
            if (m_query.model.index().classServing(name, nodeInfo)) {
                continue;
            }
            if (nodeInfo.isFresh() && nodeInfo.shape->unknownResources.contains(name)) {
                isKnown = false;
            } else {
                verdict.bars.push_back({name, nodeInfo.node->allocatable[name], nodeInfo.system[name],
                                        nodeInfo.requested[name] - nodeInfo.system[name], request});
            }
        }
        verdict.room = nodeInfo.node->allocatable;
        verdict.room -= nodeInfo.system;
        verdict.isEstimate = nodeInfo.isFresh() && nodeInfo.shape->accuracy == Accuracy::Estimate;
        verdict.margin = verdict.isEstimate ? nodeInfo.shape->margin : 0;
        const PriceBook& prices = m_query.model.prices();
        verdict.price =
            nodeInfo.isFresh() ? prices.of(*nodeInfo.shape, m_group.spot.value_or(false)) : prices.of(*nodeInfo.node);
        verdict.share = podShare(m_query.pod.requirements.requests, *nodeInfo.node, nodeInfo.system);
        verdict.perNode =
            isKnown ? std::optional(podsPerNode(m_query.model.index(), m_query.pod, nodeInfo)) : std::nullopt;
    }

    void traceFunnel() {
        using Test = FunnelStep::Test;
        std::vector<FunnelStep>& funnel = m_result.verdict.funnel;
        funnel = {{Test::Catalogue, m_group.catalogueSize},
                  {Test::Pool, m_group.shapes.size()},
                  {Test::Selector, m_fresh.size()}};
        JudgedNodes left = m_fresh;
        const auto step = [&](FunnelStep made, const auto& falls, bool isAlwaysShown) {
            if (funnel.back().remaining > 0 && (std::erase_if(left, falls) > 0 || isAlwaysShown)) {
                made.remaining = left.size();
                funnel.push_back(std::move(made));
            }
        };
        const auto failing = [](auto counts) {
            return [counts](const Judged* node) { return node->fitWhere(counts) == Fit::No; };
        };
        step({Test::Taint}, failing([](const Obstacle& each) { return each.rule == Rule::Taint; }), false);
        for (const auto& [name, need] : m_query.pod.requirements.requests) {
            const auto isShort = [&subject = name](const Obstacle& each) {
                return each.rule == Rule::Resource && each.subject == subject;
            };
            step({Test::Request, 0, name, need}, failing(isShort), true);
        }
        step({Test::PodSlot}, failing([](const Obstacle& each) { return each.rule == Rule::PodSlots; }), true);
        step({Test::OtherRules}, failing([](const Obstacle&) { return true; }), false);
        step({Test::Image}, [](const Judged* node) { return !node->nodeInfo->shape->boots; }, false);
        const Resources used = poolUsage(m_group, m_query.context.ahead);
        for (const auto& [name, limit] : m_group.pool->limits) {
            const auto exceeds = [&, &limited = name](const Judged* node) {
                return exceededLimit(*m_group.pool, used, *node->nodeInfo->node) == limited;
            };
            step({Test::Limit, 0, name}, exceeds, true);
        }
    }

    const PodQuery& m_query;
    const GroupInfo& m_group;
    JudgedNodes m_nodes;
    const Judged* m_closest; ///< Null where the selector matches none of its nodes.
    std::vector<Judged> m_freshVerdicts;
    JudgedNodes m_fresh;
    Assessment m_result;
};

} // namespace

int Assessment::weight() const {
    return std::accumulate(findings.begin(), findings.end(), 0,
                           [](int sum, const Finding& each) { return sum + static_cast<int>(each.weight); });
}

Assessment assess(const PodQuery& query, const GroupInfo& group) {
    return Assessor(query, group).run();
}

} // namespace headroom

#include "diagnosis/assessment.h"

#include "diagnosis/distance.h"
#include "diagnosis/findings/growth.h"
#include "diagnosis/findings/room.h"
#include "diagnosis/obstacles.h"
#include "platforms/catalogue.h"

#include <fmt/format.h>

#include "groups/node_groups.h"
#include <numeric>

namespace headroom {
namespace {

Check checkOf(const Obstacle& obstacle) {
    switch (obstacle.rule) {
    case Rule::Selector: return Check::Selector;
    case Rule::Taint:
    case Rule::Cordon: return Check::Taint;
    case Rule::Resource: return resource::isAccelerator(obstacle.subject) ? Check::Gpus : Check::Room;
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
            if (auto finding = explainPreemption(m_query, *node)) {
                return finding;
            }
        }
        return std::nullopt;
    }

    void assessExisting() {
        const Judged& closest = *m_closest;
        Findings findings = explainObstacles(m_query, m_group, closest);
        if (findings.empty()) {
            findings.push_back(
                {Cause::Unknown,
                 Outlook::Unknown,
                 Weight::Unexplained,
                 fmt::format("The pod may fit node {}, but {}.", closest.nodeInfo->node->name,
                             describeGap(mainGap(closest))),
                 {"", "Go by the scheduler's own message, or look again with more of the cluster in view."}});
        }
        conclude(closest, std::move(findings), closest.fit());
    }

    void assessFresh() {
        const Judged& best = *m_fresh[0];
        Findings findings = explainObstacles(m_query, m_group, best);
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
        Finding growth = explainGrowth(best);
        const bool isComing = growth.cause == Cause::ScalingUp;
        const bool isBroken = m_closest && m_closest->fit() == Fit::No && isMendable(*m_closest);
        if (m_closest && !isComing && (m_closest->fit() == Fit::Unknown || isBroken)) {
            assessExisting();
            m_result.verdict.causes.push_back(growth.cause);
            std::erase(m_result.verdict.causes, Cause::Unknown);
            return;
        }
        const Fit growthFit = growth.outlook == Outlook::Unknown ? Fit::Unknown : fitIf(isComing);
        conclude(best, {std::move(growth)}, best.fit());
        m_result.verdict.checks[Check::Growth] = growthFit;
    }

    /// Whether the node would take the pod but for a fault of its own.
    bool isMendable(const Judged& node) const {
        // Most nodes are simply full, which is costly to put into words.
        const bool isFull = node.fitWhere([](const Obstacle& each) {
            return each.rule == Rule::Resource && !resource::isAccelerator(each.subject);
        }) == Fit::No;
        return !isFull && std::ranges::all_of(explainObstacles(m_query, m_group, node), [](const Finding& each) {
            return each.cause == Cause::NodeUnavailable ||
                   (each.outlook == Outlook::Blocked && checkOf(each.cause) == Check::Gpus);
        });
    }

    Finding explainGrowth(const Judged& best) {
        if (!grows()) {
            return {Cause::NodesFull,
                    Outlook::Blocked,
                    Weight::Full,
                    fmt::format("The pod is meant for {}, which has no nodes and no autoscaler.", m_group.title()),
                    {m_group.title(), fmt::format("Add a node to {}.", m_group.title())},
                    Patch{.group = [](NodeGroup& group) { group.autoscaled = true; }}};
        }
        Prospect prospect{m_group};
        std::ranges::copy_if(m_fresh, std::back_inserter(prospect.candidates), [&](const Judged* each) {
            return each->fit() == best.fit() && each->nodeInfo->shape->boots == best.nodeInfo->shape->boots;
        });
        Finding growth =
            m_group.pool ? explainKarpenterGrowth(m_query, prospect) : explainAutoscalerGrowth(m_query, prospect);
        if (!m_group.origin && (!isNamedByPod(best) || growth.cause == Cause::Unknown)) {
            m_result.ifMeant = growth.cause == Cause::Unknown ? std::nullopt : std::optional(growth);
            return explainUnknownGroups(m_query, {m_group.name});
        }
        std::vector<Obstacle> nearMisses;
        std::ranges::copy_if(best.obstacles, std::back_inserter(nearMisses), [](const Obstacle& each) {
            return each.rule == Rule::Resource && each.need > each.have && each.have.isPositive();
        });
        if (!nearMisses.empty() && growth.cause == Cause::Unknown &&
            best.nodeInfo->shape->accuracy == Accuracy::Estimate) {
            return explainTooLarge(m_query, m_group, *best.nodeInfo, nearMisses);
        }
        return growth;
    }

    /// A pod with no selector matches every group, which ties it to none.
    bool isNamedByPod(const Judged& node) const {
        const PodRequirements& requirements = m_query.pod.requirements;
        const bool selects = !requirements.nodeSelector.empty() || !requirements.nodeAffinity.empty();
        return (selects && node.fitOf(Rule::Selector) == Fit::Yes) || wasTriggeredFor(m_query, m_group);
    }

    void conclude(const Judged& node, Findings findings, Fit fit) {
        GroupVerdict& verdict = m_result.verdict;
        const PodRequirements& requirements = m_query.pod.requirements;
        verdict.fit = fit;
        verdict.checks = {{Check::Selector, Fit::Yes}, {Check::Taint, Fit::Yes}, {Check::Room, Fit::Yes}};
        if (std::ranges::any_of(requirements.requests,
                                [](const auto& each) { return resource::isAccelerator(each.first); })) {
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
            appendUnique(verdict.causes, finding.cause);
            if (checkOf(finding.cause) == Check::Gpus) {
                lower(Check::Gpus, Fit::No);
            }
        }
        if (node.fitWhere([](const Obstacle& each) { return !each.certain; }) == Fit::Unknown && m_group.origin) {
            m_result.gaps.push_back(fmt::format("For {}, {}.", m_group.title(), describeGap(mainGap(node))));
        }
        m_result.findings = std::move(findings);
        if (!node.nodeInfo->isFresh() || node.nodeInfo->shape->accuracy != Accuracy::Unknown) {
            measure(*node.nodeInfo);
        }
    }

    void measure(const NodeInfo& nodeInfo) {
        GroupVerdict& verdict = m_result.verdict;
        const std::string type = nodeInfo.node->instanceType();
        verdict.barsFor = nodeInfo.isFresh() ? fmt::format("a new {}{}node", type, type.empty() ? "" : " ")
                                             : "node " + nodeInfo.node->name;
        Resources shown = m_query.pod.requirements.requests;
        if (!nodeInfo.free(resource::pods).isPositive()) {
            shown.set(resource::pods, Quantity::fromUnits(1));
        }
        bool isKnown = true;
        for (const auto& [name, request] : shown) {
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
        const PriceBook book(Prices{});
        const auto price = nodeInfo.isFresh() ? book.of(*nodeInfo.shape) : book.of(*nodeInfo.node);
        verdict.usdPerHour = price ? std::optional(price->usdPerHour) : std::nullopt;
        verdict.isSpot = isSpot(nodeInfo.node->labels).value_or(false);
        verdict.perNode = isKnown ? std::optional(m_query.placement.copiesOn(nodeInfo)) : std::nullopt;
    }

    void traceFunnel() {
        std::vector<FunnelStep>& funnel = m_result.verdict.funnel;
        funnel = {{"In the catalogue", m_group.catalogueSize},
                  {"Meet the pool's requirements", m_group.shapes.size()},
                  {"Match the pod's selector", m_fresh.size()}};
        JudgedNodes left = m_fresh;
        const auto step = [&](std::string name, const auto& falls, bool isAlwaysShown) {
            if (funnel.back().remaining > 0 && (std::erase_if(left, falls) > 0 || isAlwaysShown)) {
                funnel.push_back({std::move(name), left.size()});
            }
        };
        const auto failing = [](auto counts) {
            return [counts](const Judged* node) { return node->fitWhere(counts) == Fit::No; };
        };
        step("Have only taints that it tolerates",
             failing([](const Obstacle& each) { return each.rule == Rule::Taint; }), false);
        for (const auto& [name, need] : m_query.pod.requirements.requests) {
            step("Have " + describeAmount(name, need), failing([&subject = name](const Obstacle& each) {
                     return each.rule == Rule::Resource && each.subject == subject;
                 }),
                 true);
        }
        step("Have a pod slot after DaemonSets",
             failing([](const Obstacle& each) { return each.rule == Rule::PodSlots; }), true);
        step("Suit its volumes and neighbours", failing([](const Obstacle&) { return true; }), false);
        step("Have an image", [](const Judged* node) { return !node->nodeInfo->shape->boots; }, false);
        for (const auto& [name, limit] : m_group.pool->limits) {
            step(
                fmt::format("Stay within the {} limit", name),
                [&, &limited = name](const Judged* node) {
                    return exceededLimit(*m_group.pool, *node->nodeInfo->node) == limited;
                },
                true);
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

#include "diagnosis/findings/growth.h"

#include "diagnosis/growth_limits.h"
#include "groups/karpenter.h"

namespace headroom {
namespace {

constexpr std::chrono::minutes nominationMemory{6};
constexpr std::chrono::minutes stockOutMemory{10};

/// The most specific condition that does not hold: Ready only sums up the others.
const Condition* firstFault(const Object& object) {
    const auto fault = std::ranges::find_if(object.conditions, [](const Condition& each) {
        return each.holds != true && each.type != "Ready" && each.type != "NodeRegistrationHealthy";
    });
    return fault == object.conditions.end() ? object.unmet("Ready") : &*fault;
}

class KarpenterGrowth {
public:
    KarpenterGrowth(const PodQuery& query, const Prospect& prospect)
        : m_query(query),
          m_snapshot(query.snapshot),
          m_prospect(prospect),
          m_group(prospect.group),
          m_pool(*prospect.group.pool),
          m_used(poolUsage(m_group, query.context.ahead)) {}

    Finding diagnose() const {
        if (!m_query.model.autoscalers().karpenter.fault.empty()) {
            return autoscalerDown(m_query, m_group);
        }
        for (const auto step :
             {&KarpenterGrowth::launching, &KarpenterGrowth::notReady, &KarpenterGrowth::stuckClaim,
              &KarpenterGrowth::overLimit, &KarpenterGrowth::tooFewTypes, &KarpenterGrowth::stockOut}) {
            if (auto finding = (this->*step)()) {
                return *finding;
            }
        }
        std::vector<const Judged*> launchable;
        std::ranges::copy_if(m_prospect.candidates, std::back_inserter(launchable), [&](const Judged* each) {
            return exceededLimit(m_pool, m_used, *each->nodeInfo->node).empty();
        });
        return awaitingAutoscaler(m_query, {m_group, launchable});
    }

private:
    /// Claims that have not become a working node, and that the pod would fit.
    std::vector<const NodeClaim*> unfinishedClaims() const {
        std::vector<const NodeClaim*> claims;
        for (const auto& claim : m_group.claims) {

            const bool holdsPod = claim->allocatable.empty() ||
                                  std::ranges::all_of(m_query.pod.requirements.requests, [&](const auto& each) {
                                      return claim->allocatable[each.first] >= each.second;
                                  });

            if (isUnfinished(*claim) && holdsPod && isSelected(*claim)) {
                claims.push_back(claim.get());
            }
        }
        return claims;
    }

    /// A claim has its zone and instance type as labels only once it is launched.
    bool isSelected(const NodeClaim& claim) const {
        const Node node{{.labels = claim.labels}};
        const NodeShape shape;
        const OpenLabels open{{}, {""}};
        const NodeInfo nodeInfo{.node = &node, .shape = &shape, .open = &open};
        return m_query.placement.judgeFresh(nodeInfo).fitWhere([](const Obstacle& each) {
            return each.rule == Rule::Selector || each.rule == Rule::VolumeZone;
        }) != Fit::No;
    }

    std::optional<Finding> launching() const {
        const Event* last = m_query.latest({"Nominated"});
        const bool isNominated = last && m_snapshot.now - last->last < nominationMemory &&
                                 contains(last->message, "nodeclaim/" + m_pool.name + "-");
        if (isNominated && m_snapshot.source(Kind::NodeClaim).state != SourceState::Live) {
            return waitingFor(evidence::ScaleUpReported{m_group.ref(), last->message});
        }
        if (!isNominated && m_query.isLeftOver()) {
            return std::nullopt;
        }
        for (const NodeClaim* claim : m_query.context.exists ? unfinishedClaims() : std::vector<const NodeClaim*>()) {
            if (!launchError(*claim) && !isOverdue(*claim, m_pool, m_snapshot.now)) {
                return waitingFor(evidence::ClaimStarting{m_group.ref(), claim->name, m_snapshot.ageOf(*claim)});
            }
        }
        return std::nullopt;
    }

    std::optional<Finding> notReady() const {
        using Why = evidence::PoolNotReady::Reason;
        const auto found = [this](Why reason, bool isClassAtFault, const Condition& condition = {}) {
            return blockedBy(evidence::PoolNotReady{m_group.ref(), m_pool.nodeClass, reason, isClassAtFault, condition},
                             fix::Restore{fix::Restore::Part::NodePool, m_group.name});
        };
        const auto kind = nodeClassKind(m_pool);
        const Condition* ready = m_pool.condition("Ready");
        const bool isReady = ready && ready->holds == true;
        if (m_query.context.mended == Cause::PoolNotReady) {
            return std::nullopt;
        }
        if (m_pool.deleting) {
            return found(Why::Deleted, false);
        }
        if (kind && !m_group.nodeClass && !isReady && m_snapshot.source(*kind).isComplete()) {
            return found(Why::ClassMissing, true);
        }
        if (m_group.nodeClass && m_group.nodeClass->unmet("Ready")) {
            return found(Why::ClassCondition, true, *firstFault(*m_group.nodeClass));
        }
        if (ready && !isReady) {
            return found(Why::PoolCondition, m_pool.unmet("NodeClassReady") != nullptr, *firstFault(m_pool));
        }
        return m_prospect.best().nodeInfo->shape->boots ? std::nullopt : std::optional(found(Why::NoImage, true));
    }

    std::optional<Finding> stuckClaim() const {
        const auto notJoining = [this](const std::string& claim, Seconds age, const Condition* condition) {
            return blockedBy(evidence::ClaimNotJoining{m_group.ref(), m_pool.nodeClass, claim, age,
                                                       condition ? std::optional(*condition) : std::nullopt},
                             fix::Restore{fix::Restore::Part::Registration, m_group.name});
        };
        for (const NodeClaim* claim : unfinishedClaims()) {
            if (const Condition* error = launchError(*claim)) {
                return cloudRefusal(m_group, error->reason + ": " + error->message, claim->name);
            }
            if (isOverdue(*claim, m_pool, m_snapshot.now)) {
                return notJoining(claim->name, m_snapshot.ageOf(*claim),
                                  claim->unmet("Registered") ? claim->unmet("Registered")
                                                             : claim->unmet("Initialized"));
            }
        }
        const Condition* health = m_pool.condition("NodeRegistrationHealthy");
        return health && health->holds == false ? std::optional(notJoining("", {}, health)) : std::nullopt;
    }

    std::optional<Finding> overLimit() const {
        const auto excess = [&](const Judged* each) {
            double worst = 0;
            for (const auto& [name, limit] : m_pool.limits) {
                worst = std::max(worst, (m_used[name] + footprintOf(*each->nodeInfo->node, name) - limit).toDouble() /
                                            std::max(limit.toDouble(), 1.0));
            }
            return worst;
        };
        const Node& node = *std::ranges::min(m_prospect.candidates, {}, excess)->nodeInfo->node;
        const std::string name = exceededLimit(m_pool, m_used, node);
        if (name.empty()) {
            return std::nullopt;
        }
        Resources needed = footprintOf(node);
        needed += m_used;
        return blockedBy(evidence::AtPoolLimit{m_group.ref(), name, m_used[name], m_pool.limits[name],
                                               node.instanceType(), footprintOf(node, name),
                                               m_used[name] == m_pool.used[name]},
                         fix::SetLimits{m_group.name, limitsFor(m_pool, needed)});
    }

    std::optional<Finding> tooFewTypes() const {
        if (m_query.model.autoscalers().karpenter.setting("MIN_VALUES_POLICY") == "BestEffort") {
            return std::nullopt;
        }
        for (const auto& [key, least] : m_pool.minValues) {
            std::set<std::string> values;
            for (const Judged* each : m_prospect.candidates) {
                values.insert(labelValue(each->nodeInfo->node->labels, key));
            }
            if (!values.contains("") && std::ssize(values) < least) {
                const auto count = static_cast<int>(values.size());
                return Finding{evidence::TooFewTypes{m_group.ref(), key, least, count}, Outlook::Never,
                               Weight::Component, fix::SetMinValues{m_group.name, key, count}};
            }
        }
        return std::nullopt;
    }

    /// Karpenter deletes a claim that the cloud has no room for, so only its event is left.
    std::optional<Finding> stockOut() const {
        for (const Event* event : m_query.model.eventsOnKind("NodeClaim")) {
            const bool isOurs = event->subject.name.substr(0, event->subject.name.rfind('-')) == m_pool.name;
            if (isOurs && event->reason == "InsufficientCapacityError" &&
                m_snapshot.now - event->last < stockOutMemory && m_query.context.exists) {
                return cloudRefusal(m_group, event->reason + ": " +
                                                 std::string(contains(event->message, "event: ")
                                                                 ? after(event->message, "event: ")
                                                                 : event->message));
            }
        }
        return std::nullopt;
    }

    const PodQuery& m_query;
    const ClusterSnapshot& m_snapshot;
    const Prospect& m_prospect;
    const GroupInfo& m_group;
    const NodePool& m_pool;
    Resources m_used;
};

} // namespace

Finding diagnoseKarpenterGrowth(const PodQuery& query, const Prospect& prospect) {
    return KarpenterGrowth(query, prospect).diagnose();
}

} // namespace headroom

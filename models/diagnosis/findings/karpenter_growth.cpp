#include "diagnosis/findings/growth.h"

#include "diagnosis/findings/room.h"
#include "diagnosis/growth_limits.h"
#include "groups/karpenter.h"

namespace headroom {
namespace {

constexpr std::chrono::minutes nominationMemory{6};
constexpr std::chrono::minutes stockOutMemory{3};

/// The most specific condition that does not hold: Ready only sums up the others.
const Condition* firstFault(const Object& object) {
    const auto fault = std::ranges::find_if(object.conditions, [](const Condition& each) {
        return each.holds != true && each.type != "Ready" && each.type != "NodeRegistrationHealthy";
    });
    return fault == object.conditions.end() ? object.unmet("Ready") : &*fault;
}

std::string_view claimIn(const Event& nomination) {
    return trimmed(before(after(nomination.message, "nodeclaim/"), ","));
}

/// A claim is named after its pool, whose own name may start another's.
std::string_view poolOfClaim(std::string_view claim) {
    return claim.substr(0, claim.rfind('-'));
}

Finding notJoining(const GroupInfo& group, const std::string& claim, Seconds age, const Condition* condition) {
    return blockedBy(evidence::ClaimNotJoining{group.ref(), group.pool->nodeClass, claim, age,
                                               condition ? std::optional(*condition) : std::nullopt},
                     fix::Restore{fix::Restore::Part::Registration, group.name});
}

class KarpenterGrowth {
public:
    KarpenterGrowth(const PodQuery& query, const Prospect& prospect)
        : m_query(query),
          m_snapshot(query.snapshot),
          m_prospect(prospect),
          m_group(prospect.group),
          m_pool(*prospect.group.pool),
          m_used(poolUsage(m_group, query.context.ahead)),
          m_nominated(nominatedClaim(query)) {}

    Finding diagnose() const {
        if (!m_query.model.autoscalers().controllerOf(m_group).fault.empty()) {
            return autoscalerDown(m_query, m_group);
        }
        for (const auto step :
             {&KarpenterGrowth::launchedTooSmall, &KarpenterGrowth::relaunching, &KarpenterGrowth::launching,
              &KarpenterGrowth::notReady, &KarpenterGrowth::noReservation, &KarpenterGrowth::stuckClaim,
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
    std::string bestType() const { return m_prospect.best().nodeInfo->node->instanceType(); }

    /// Claims that have not become a working node, and that the pod would fit.
    std::vector<const NodeClaim*> unfinishedClaims() const {
        std::vector<const NodeClaim*> claims;
        for (const auto& claim : m_group.claims) {
            const bool mayHoldPod =
                claim->allocatable.empty() || coversRequests(claim->allocatable, m_query.pod.requirements);
            // A claim for other instance types was made for other pods.
            const bool isOfItsType = claim->instanceTypes.empty() || !claim->allocatable.empty() ||
                                     includes(claim->instanceTypes, bestType());
            if (isUnfinished(*claim) &&
                (claim->name == m_nominated || (mayHoldPod && isOfItsType && isSelected(*claim)))) {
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

    std::vector<const Event*> nominations() const {
        std::vector<const Event*> events;
        std::ranges::copy_if(m_query.context.events, std::back_inserter(events), [this](const Event* each) {
            return each->reason == "Nominated" && each->subject.name == m_query.pod.name &&
                   poolOfClaim(claimIn(*each)) == m_pool.name;
        });
        return events;
    }

    /// Karpenter goes by the DaemonSets' templates. Where their pods take more, it launches the same type over and
    /// over.
    std::optional<Finding> launchedTooSmall() const {
        const std::vector<const Event*> asked = nominations();
        for (const Judged* node : asked.empty() ? JudgedNodes() : m_query.nodes.of(m_group)) {
            const NodeInfo& nodeInfo = *node->nodeInfo;
            std::vector<Obstacle> misses;
            std::ranges::copy_if(node->obstacles, std::back_inserter(misses), [&](const Obstacle& each) {
                return each.rule == Rule::Resource && !resource::isExtended(each.subject) &&
                       each.need > nodeInfo.room(each.subject);
            });
            if (!misses.empty() && nodeInfo.node->instanceType() == bestType() &&
                nodeInfo.node->created >= asked.back()->last) {
                Finding finding = diagnoseTooLarge(m_query, m_group, nodeInfo, misses);
                finding.outlook = Outlook::Blocked;
                return finding;
            }
        }
        return std::nullopt;
    }

    /// Each claim is young, and so looks well, where every machine dies as it boots.
    std::optional<Finding> relaunching() const {
        constexpr std::size_t tooMany = 3;
        std::set<std::string_view> claims;
        for (const Event* event : nominations()) {
            claims.insert(claimIn(*event));
        }
        const bool hasJoined = std::ranges::any_of(
            m_group.nodes, [this](const auto& node) { return node->created >= m_query.pod.created; });
        if (claims.size() < tooMany || hasJoined || m_nominated.empty()) {
            return std::nullopt;
        }
        Finding finding = notJoining(m_group, "", {}, nullptr);
        std::get<evidence::ClaimNotJoining>(finding.evidence).attempts = static_cast<int>(claims.size());
        const auto stuck = stuckClaim();
        return stuck ? stuck : stockOut().value_or(finding);
    }

    std::optional<Finding> launching() const {
        const bool isNominated = poolOfClaim(m_nominated) == m_pool.name;
        if (isNominated && m_snapshot.source(Kind::NodeClaim).state != SourceState::Live) {
            return waitingFor(evidence::ScaleUpReported{m_group.ref(), m_query.latest({"Nominated"})->message});
        }
        if (!isNominated && m_query.isLeftOver()) {
            return std::nullopt;
        }
        for (const NodeClaim* claim : m_query.context.exists ? unfinishedClaims() : std::vector<const NodeClaim*>()) {
            if (Finding finding = diagnoseNodeClaim(m_query, m_group, *claim); finding.outlook == Outlook::Waiting) {
                return finding;
            }
        }
        return std::nullopt;
    }

    std::optional<Finding> notReady() const {
        using Why = evidence::PoolNotReady::Reason;
        const auto found = [this](Why reason, bool isClassAtFault, const Condition& condition = {}) {
            return blockedBy(evidence::PoolNotReady{m_group.ref(), m_pool.nodeClass, reason, isClassAtFault, condition,
                                                    knownError(KnownError::Step::Launch,
                                                               condition.reason + ": " + condition.message)},
                             fix::Restore{fix::Restore::Part::NodePool, m_group.name});
        };
        const auto kind = nodeClassKind(m_pool);
        const Condition* ready = m_pool.condition("Ready");
        const bool isReady = ready && ready->holds == true;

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
        const std::vector<const Event*> events = m_query.model.eventsAbout("NodePool", m_pool);
        const bool hasNoTypes = std::ranges::any_of(events, [this](const Event* each) {
            return each->reason == "NoCompatibleInstanceTypes" && m_snapshot.now - each->last < nominationMemory;
        });
        const bool boots = m_prospect.best().nodeInfo->shape->boots;
        if (hasNoTypes || (!boots && kind == Kind::AutoNodeClass)) {
            return blockedBy(
                evidence::PoolNotReady{m_group.ref(), m_pool.nodeClass, Why::NoTypes, false, {}, nullptr, bestType()},
                fix::Investigate());
        }
        return boots ? std::nullopt : std::optional(found(Why::NoImage, true));
    }

    std::optional<Finding> noReservation() const {
        if (!m_group.nodeClass || nodeClassKind(m_pool) != Kind::Ec2NodeClass) {
            return std::nullopt;
        }
        const Labels& selector = m_query.pod.requirements.nodeSelector;
        const bool needsOne = valuesFor(m_group.open.choices.at(label::capacityType), {}) == Strings{"reserved"} ||
                              labelValue(selector, label::capacityType) == "reserved" ||
                              std::ranges::any_of(selector, [](const auto& each) {
                                  return contains(each.first, "/capacity-reservation-");
                              });
        const auto isReserved = [this](const Judged* each) {
            return std::ranges::count(m_group.nodeClass->reservations, each->nodeInfo->node->instanceType(),
                                      &CapacityReservation::instanceType) > 0;
        };
        if (!needsOne || std::ranges::any_of(m_prospect.candidates, isReserved)) {
            return std::nullopt;
        }
        return blockedBy(
            evidence::PoolNotReady{m_group.ref(), m_pool.nodeClass, evidence::PoolNotReady::Reason::NoReservation},
            fix::Investigate());
    }

    std::optional<Finding> stuckClaim() const {
        for (const NodeClaim* claim : unfinishedClaims()) {
            if (Finding finding = diagnoseNodeClaim(m_query, m_group, *claim); finding.outlook != Outlook::Waiting) {
                return finding;
            }
        }
        const Condition* health = m_pool.condition("NodeRegistrationHealthy");
        return health && health->holds == false ? std::optional(notJoining(m_group, "", {}, health)) : std::nullopt;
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

    /// Whether a stock-out was of this pod's launch, or may be of its instance types.
    bool concernsPod(const Event& event) const {
        const auto isNamed = [&](const NodeInfo& each) {
            return contains(event.message, " " + each.node->instanceType() + " ");
        };
        const Event* nomination = m_query.latest({"Nominated"});
        if (nomination && claimIn(*nomination) == event.subject.name) {
            return true;
        }
        // One that is older than the pod and than Karpenter's memory of it tells nothing.
        const Seconds age = m_snapshot.now - event.last;
        return age < std::max<Seconds>(stockOutMemory, std::min<Seconds>(m_query.context.waited, provisionTime)) &&
               (isNamed(*m_prospect.best().nodeInfo) || std::ranges::none_of(m_group.fresh, isNamed));
    }

    /// Karpenter deletes a claim that the cloud has no room for, so only its event is left.
    std::optional<Finding> stockOut() const {
        for (const Event* event : m_query.model.eventsOnKind("NodeClaim")) {
            const bool isOurs = poolOfClaim(event->subject.name) == m_pool.name;
            if (isOurs && event->reason == "InsufficientCapacityError" && m_query.context.exists &&
                concernsPod(*event)) {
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
    std::string m_nominated;
};

} // namespace

Finding diagnoseKarpenterGrowth(const PodQuery& query, const Prospect& prospect) {
    return KarpenterGrowth(query, prospect).diagnose();
}

Finding diagnoseNodeClaim(const PodQuery& query, const GroupInfo& group, const NodeClaim& claim) {
    if (const Condition* error = launchError(claim)) {
        return cloudRefusal(group, error->reason + ": " + error->message, claim.name);
    }
    const Seconds age = query.snapshot.ageOf(claim);
    if (isOverdue(claim, *group.pool, query.snapshot.now)) {
        Finding finding =
            notJoining(group, claim.name, age, claim.unmet(claim.unmet("Registered") ? "Registered" : "Initialized"));
        auto& seen = std::get<evidence::ClaimNotJoining>(finding.evidence);
        seen.instanceType = labelValue(claim.labels, label::instanceType);
        const std::vector<const Event*> events = query.model.eventsAbout("Node", {claim.nodeName});
        if (const auto warning = std::ranges::find(events, true, &Event::warning); warning != events.end()) {
            seen.warning = (*warning)->message;
        }
        return finding;
    }
    return waitingFor(evidence::ClaimStarting{group.ref(), claim.name, age});
}

std::string nominatedClaim(const PodQuery& query) {
    const auto last = std::ranges::find_if(query.context.events,
                                           [](const Event* each) { return speakerOf(*each) == Speaker::Karpenter; });
    if (last == query.context.events.end() || (*last)->reason != "Nominated" ||
        query.snapshot.now - (*last)->last >= nominationMemory) {
        return "";
    }
    return std::string(claimIn(**last));
}

} // namespace headroom

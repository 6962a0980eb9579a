#include "diagnosis/findings/growth.h"

#include "formats/json.h"
#include "groups/karpenter.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// A machine normally joins within two or three minutes. Karpenter gives up on it after fifteen.
constexpr std::chrono::minutes joiningTime{6};
constexpr std::chrono::minutes stockOutMemory{10};

Quantity amountIn(const Node& node, const std::string& name) {
    return name == "nodes" ? Quantity::fromUnits(1) : node.capacity[name];
}

std::string quoted(const Condition& condition) {
    const std::string words = condition.reason + (condition.reason.empty() || condition.message.empty() ? "" : ": ") +
                              excerpt(condition.message);
    return fmt::format("{} is not True{}", condition.type, words.empty() ? "" : " (" + words + ")");
}

/// The most specific condition that does not hold: Ready only sums up the others.
const Condition* firstFault(const Object& object) {
    const auto fault = std::ranges::find_if(object.conditions, [](const Condition& each) {
        return each.holds != true && each.type != "Ready" && each.type != "NodeRegistrationHealthy";
    });
    return fault == object.conditions.end() ? object.unmet("Ready") : &*fault;
}

template <class Edit>
std::function<void(NodeGroup&)> editingPool(const Edit& edit) {
    return [edit](NodeGroup& group) {
        NodePool pool = *group.pool;
        edit(pool, group);
        group.pool = std::make_shared<const NodePool>(std::move(pool));
    };
}

class KarpenterGrowth {
public:
    KarpenterGrowth(const PodQuery& query, const Prospect& prospect)
        : m_query(query),
          m_snapshot(query.snapshot),
          m_prospect(prospect),
          m_group(prospect.group),
          m_pool(*prospect.group.pool) {}

    Finding explain() const {
        if (!m_query.model.autoscalers().karpenter.fault.empty()) {
            return autoscalerDown(m_query, &Autoscalers::karpenter, m_group.title());
        }
        for (const auto step :
             {&KarpenterGrowth::launching, &KarpenterGrowth::notReady, &KarpenterGrowth::stuckClaim,
              &KarpenterGrowth::overLimit, &KarpenterGrowth::tooFewTypes, &KarpenterGrowth::stockOut}) {
            if (auto finding = (this->*step)()) {
                return *finding;
            }
        }
        std::vector<const Judged*> launchable;
        std::ranges::copy_if(m_prospect.candidates, std::back_inserter(launchable),
                             [&](const Judged* each) { return exceededLimit(m_pool, *each->nodeInfo->node).empty(); });
        return awaitingAutoscaler(m_query, {m_group, launchable});
    }

private:
    /// Claims that have not become a working node, and that the pod would fit.
    std::vector<const NodeClaim*> unfinishedClaims() const {
        std::vector<const NodeClaim*> claims;
        for (const auto& claim : m_group.claims) {
            const Condition* initialized = claim->condition("Initialized");
            const bool holdsPod = claim->allocatable.empty() ||
                                  std::ranges::all_of(m_query.pod.requirements.requests, [&](const auto& each) {
                                      return claim->allocatable[each.first] >= each.second;
                                  });
            const bool isDone =
                initialized ? initialized->holds == true : !claim->nodeName.empty() && !firstFault(*claim);
            if (!claim->deleting && !isDone && holdsPod && isSelected(*claim)) {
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

    /// How many of the waiting pods the claims on their way leave without a node.
    std::int64_t uncovered() const {
        std::int64_t left = m_query.context.contenders();
        for (const NodeClaim* claim : unfinishedClaims()) {
            const Node node{.allocatable = claim->allocatable};
            const NodeInfo& best = *m_prospect.best().nodeInfo;
            const NodeInfo nodeInfo = claim->allocatable.has(resource::pods) ? best.withNode(node) : best;
            left -= std::max<std::int64_t>(m_query.placement.copiesOn(nodeInfo), 1);
        }
        return left;
    }

    static const Condition* launchError(const NodeClaim& claim) {
        const Condition* launched = claim.unmet("Launched");
        return launched && !launched->reason.empty() && launched->reason != "AwaitingReconciliation" ? launched
                                                                                                     : nullptr;
    }

    std::optional<Finding> launching() const {
        const Event* last = m_query.latest({"Nominated"});
        const bool isNominated = last && m_snapshot.now - last->last < joiningTime &&
                                 contains(last->message, "nodeclaim/" + m_pool.name + "-");
        if (isNominated && m_snapshot.source(Kind::NodeClaim).state != SourceState::Live) {
            return Finding{Cause::ScalingUp,
                           Outlook::Waiting,
                           Weight::None,
                           fmt::format("Karpenter is starting a node in {} for the pod. It says: {}.", m_group.title(),
                                       excerpt(last->message)),
                           {"", fmt::format("Wait for the new node of {}.", m_group.title())}};
        }
        if (!isNominated && uncovered() > 0 && overLimit()) {
            return std::nullopt;
        }
        for (const NodeClaim* claim : m_query.context.exists ? unfinishedClaims() : std::vector<const NodeClaim*>()) {
            if (!launchError(*claim) && m_snapshot.ageOf(*claim) < joiningTime && !hasFailedToRegisterBefore()) {
                return Finding{
                    Cause::ScalingUp,
                    Outlook::Waiting,
                    Weight::None,
                    fmt::format("Karpenter is starting NodeClaim {} in {}, made {} ago, for which the pod is waiting.",
                                claim->name, m_group.title(), formatDuration(m_snapshot.ageOf(*claim))),
                    {"",
                     fmt::format("Wait for the new node of {}; it usually takes a minute or two.", m_group.title())}};
            }
        }
        return std::nullopt;
    }

    bool hasFailedToRegisterBefore() const {
        const Condition* health = m_pool.condition("NodeRegistrationHealthy");
        return health && health->holds == false;
    }

    std::optional<Finding> notReady() const {
        const std::string nodeClass = fmt::format("{} {}", m_pool.nodeClass.kind, m_pool.nodeClass.name);
        const auto kind = nodeClassKind(m_pool);
        const Condition* ready = m_pool.condition("Ready");
        const bool isReady = ready && ready->holds == true;
        std::string owner = nodeClass;
        std::string fault;
        if (m_pool.deleting) {
            owner = m_group.title();
            fault = "it is being deleted";
        } else if (kind && !m_group.nodeClass && !isReady && m_snapshot.source(*kind).isComplete()) {
            fault = fmt::format("its {} does not exist", nodeClass);
        } else if (const Condition* cause = m_group.nodeClass && m_group.nodeClass->unmet("Ready")
                                                ? firstFault(*m_group.nodeClass)
                                                : nullptr) {
            fault = fmt::format("on {}, {}", nodeClass, quoted(*cause));
        } else if (ready && !isReady) {
            owner = m_pool.unmet("NodeClassReady") ? nodeClass : m_group.title();
            fault = quoted(*firstFault(m_pool));
        } else if (!m_prospect.best().nodeInfo->shape->boots) {
            fault = fmt::format("no image of {} can boot an instance type that fits", nodeClass);
        }
        if (fault.empty() || m_query.context.mended == Cause::PoolNotReady) {
            return std::nullopt;
        }
        return Finding{Cause::PoolNotReady,
                       Outlook::Blocked,
                       Weight::Ceiling,
                       fmt::format("The pod needs a new node in {}, which is not ready: {}.", m_group.title(), fault),
                       {owner, fmt::format("Mend {} until {} reports Ready.", owner, m_group.title()),
                        m_query.kubectl({"describe", lowered(before(owner, " ")), std::string(after(owner, " "))})},
                       Patch()};
    }

    std::optional<Finding> stuckClaim() const {
        for (const NodeClaim* claim : unfinishedClaims()) {
            if (const Condition* error = launchError(*claim)) {
                return cloudRefusal(m_group,
                                    fmt::format("NodeClaim {} has {}: {}", claim->name, error->reason, error->message));
            }
            if (m_snapshot.ageOf(*claim) >= joiningTime || hasFailedToRegisterBefore()) {
                const Condition* stage =
                    claim->unmet("Registered") ? claim->unmet("Registered") : claim->unmet("Initialized");
                return notJoining(
                    fmt::format("NodeClaim {} is {} old and {}", claim->name, formatDuration(m_snapshot.ageOf(*claim)),
                                stage ? quoted(*stage) : "has no node"),
                    {"describe", "nodeclaim", claim->name}, stage && stage->reason == "ResourceNotRegistered");
            }
        }
        if (hasFailedToRegisterBefore()) {
            return notJoining("its last machines never joined: " + quoted(*m_pool.condition("NodeRegistrationHealthy")),
                              {"describe", "nodepool", m_pool.name}, false);
        }
        return std::nullopt;
    }

    Finding notJoining(const std::string& evidence, const Strings& command, bool lacksDevice) const {
        return {Cause::NodeNotJoining,
                Outlook::Blocked,
                Weight::Ceiling,
                fmt::format("The pod needs a new node in {}, but {}.", m_group.title(), evidence),
                {fmt::format("{} {}", m_pool.nodeClass.kind, m_pool.nodeClass.name),
                 lacksDevice ? "Check that the node's image has the driver, and that the device plugin starts on it."
                             : "The cause is only in the cloud's logs: read the machine's boot log for a bad image, "
                               "user data, network or node role.",
                 m_query.kubectl(command)},
                Patch{.group = editingPool([](NodePool& pool, NodeGroup& group) {
                          pool.conditions.clear();
                          group.claims.clear();
                      })}};
    }

    std::optional<Finding> overLimit() const {
        const auto excess = [&](const Judged* each) {
            double worst = 0;
            for (const auto& [name, limit] : m_pool.limits) {
                worst = std::max(worst, (m_pool.used[name] + amountIn(*each->nodeInfo->node, name) - limit).toDouble() /
                                            std::max(limit.toDouble(), 1.0));
            }
            return worst;
        };
        const NodeInfo& nodeInfo = *(*std::ranges::min_element(m_prospect.candidates, {}, excess))->nodeInfo;
        const Node& node = *nodeInfo.node;
        const std::string name = exceededLimit(m_pool, node);
        if (name.empty()) {
            return std::nullopt;
        }
        const std::int64_t waiting = std::max<std::int64_t>(uncovered(), 1);
        const std::int64_t perNode = std::max<std::int64_t>(m_query.placement.copiesOn(nodeInfo), 1);
        Resources raised;
        Json limits;
        for (const auto& [each, limit] : m_pool.limits) {
            if (const Quantity needed = m_pool.used[each] + amountIn(node, each) * ((waiting + perNode - 1) / perNode);
                needed > limit) {
                raised.set(each, resource::isBytes(each)
                                     ? Quantity::fromUnits((needed.units() / gibibyte + 1) * gibibyte)
                                     : needed);
                limits[each] = resource::exact(each, raised[each]);
            }
        }
        return Finding{
            Cause::PoolLimit,
            Outlook::Blocked,
            Weight::Ceiling,
            fmt::format("{} uses {} of its {} limit of {}. The smallest node that holds the pod, {}, would add {}.",
                        m_group.title(), resource::exact(name, m_pool.used[name]), name,
                        resource::exact(name, m_pool.limits[name]), node.instanceType(),
                        resource::exact(name, amountIn(node, name))),
            {m_group.title(),
             fmt::format("Raise spec.limits of {} to {}{}.", m_group.title(), raised.describe(": "),
                         waiting > 1 ? fmt::format(", for {} pods at {} to a node", waiting, perNode) : ""),
             m_query.kubectl({"patch", "nodepool", m_pool.name, "--type=merge", "-p",
                              printJson({{"spec", {{"limits", limits}}}})})},
            Patch{.group = editingPool([raised](NodePool& pool, NodeGroup&) { pool.limits.raiseTo(raised); })}};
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
                return Finding{
                    Cause::Selector,
                    Outlook::Never,
                    Weight::Component,
                    fmt::format("{} sets minValues: {} for {}, and the instance types that hold the pod have only {}.",
                                m_group.title(), least, key, values.size()),
                    {m_group.title(),
                     fmt::format("Lower minValues for {} to {} in {}, or let the pod use more types.", key,
                                 values.size(), m_group.title()),
                     fmt::format("minValues: {}", values.size())},
                    Patch{.group =
                              editingPool([name = key](NodePool& pool, NodeGroup&) { pool.minValues.erase(name); })}};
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
};

} // namespace

std::string exceededLimit(const NodePool& pool, const Node& node) {
    const auto exceeded = std::ranges::find_if(pool.limits, [&](const auto& each) {
        return pool.used[each.first] + amountIn(node, each.first) > each.second;
    });
    return exceeded == pool.limits.end() ? "" : exceeded->first;
}

Finding explainKarpenterGrowth(const PodQuery& query, const Prospect& prospect) {
    return KarpenterGrowth(query, prospect).explain();
}

} // namespace headroom

#include "diagnosis/findings/growth.h"

#include "diagnosis/growth_limits.h"
#include "platforms/platform.h"

namespace headroom {
namespace {

constexpr std::chrono::minutes longestBackoff{30};

/// The status and an event can spell the host of a GKE URL differently.
bool hasUnitNamed(const std::vector<ScalingUnit>& units, std::string_view name) {
    const auto tail = [](std::string_view whole) {
        return contains(whole, "://") ? whole.substr(whole.rfind('/') + 1) : whole;
    };
    return std::ranges::any_of(units, [&](const ScalingUnit& unit) { return tail(unit.name) == tail(name); });
}

class AutoscalerGrowth {
public:
    AutoscalerGrowth(const PodQuery& query, const Prospect& prospect)
        : m_query(query),
          m_prospect(prospect),
          m_group(prospect.group),
          m_controller(query.model.autoscalers().clusterAutoscaler),
          m_refusal(query.refusal.value_or(std::vector<Reason>())) {
        const Strings& zones = prospect.best().zones;
        std::ranges::copy_if(m_group.units, std::back_inserter(m_units), [&](const ScalingUnit& unit) {
            return unit.zone.empty() || zones.empty() || includes(zones, unit.zone);
        });
        const Event* last = query.latest({"TriggeredScaleUp", "NotTriggerScaleUp"});
        if (last && !query.refusal && query.snapshot.now - last->last < provisionTime) {
            m_trigger = last;
        }
    }

    Finding diagnose() const {
        if (!m_controller.fault.empty()) {
            return autoscalerDown(m_query, m_group);
        }
        for (const auto step :
             {&AutoscalerGrowth::lowPriority, &AutoscalerGrowth::scalingUp, &AutoscalerGrowth::failing,
              &AutoscalerGrowth::atMax, &AutoscalerGrowth::clusterLimit, &AutoscalerGrowth::disbelief}) {
            if (auto finding = (this->*step)()) {
                return *finding;
            }
        }
        return awaitingAutoscaler(m_query, m_prospect);
    }

private:
    const Reason* refusedFor(Reason::Code code) const {
        const auto found = std::ranges::find(m_refusal, code, &Reason::code);
        return found == m_refusal.end() ? nullptr : &*found;
    }

    /// Whether the autoscaler skipped more groups for this reason than the other groups' states account for.
    template <class Predicate>
    bool mayBeSkippedFor(Reason::Code code, Predicate explains) const {
        std::ptrdiff_t others = 0;
        for (const auto& group : m_query.model.groups()) {
            others += group.get() == &m_group ? 0 : std::ranges::count_if(group->units, explains);
        }
        const Reason* reason = refusedFor(code);
        return reason && reason->count.value_or(1) > others;
    }

    int incoming() const {
        return std::accumulate(m_units.begin(), m_units.end(), 0,
                               [](int sum, const ScalingUnit& unit) { return sum + nodesComing(unit); });
    }

    bool isAtMax() const { return !m_units.empty() && std::ranges::all_of(m_units, &ScalingUnit::isAtMax); }

    /// Whether the pods ahead take all the nodes that the group may still add.
    bool isUsedUp() const {
        if (!m_query.isLeftOver() || m_query.context.mended == Cause::GroupAtMax) {
            return false;
        }
        return std::ranges::all_of(m_query.context.ahead->limits.sources, [this](const NodeSource& source) {
            const bool isUsable =
                source.group == m_group.name && !source.isComing &&
                (m_group.units.empty() || std::ranges::count(m_units, source.unit, &ScalingUnit::name) > 0);
            return !isUsable || (source.spare.has(resource::nodes) && !source.spare[resource::nodes].isPositive());
        });
    }

    std::optional<Finding> lowPriority() const {
        const int cutoff = m_controller.priorityCutoff();
        const Pod& pod = m_query.pod;
        // Where the autoscaler has spoken about the pod at all, its real cutoff is lower.
        if (pod.requirements.priority >= cutoff || m_trigger || m_query.refusal) {
            return std::nullopt;
        }
        PodRequirements raised = pod.requirements;
        raised.priority = cutoff;
        return blockedBy(evidence::LowPriority{m_group.ref(), cutoff}, fix::EditPod{raised});
    }

    /// A pod that does not exist yet counts on a group's last nodes only where no other pod waits.
    bool mayTakeWhatComes() const {
        return m_query.context.exists || (isAtMax() && std::ranges::none_of(m_query.snapshot.pods, [](const auto& pod) {
                                              return pod->phase == Phase::Pending && pod->nodeName.empty() &&
                                                     pod->holder.type != Holder::Type::Placeholder;
                                          }));
    }

    std::optional<Finding> scalingUp() const {
        const int coming = incoming();
        const bool isOnlyEvidence = m_trigger && (m_units.empty() || !m_query.model.autoscalers().hasStatus) &&
                                    !podsFailure() && !cloudFailure();
        // The nodes on their way may be for other pods, or too few for these.
        const bool fallsShort = m_query.isLeftOver() || (isAtMax() && refusedFor(Reason::Code::MaxSize));
        const bool isRefusedUnseen = m_query.refusal && !m_group.origin;
        if ((coming == 0 || fallsShort || isRefusedUnseen || !mayTakeWhatComes()) && !isOnlyEvidence) {
            return std::nullopt;
        }
        return waitingFor(
            evidence::NodesComing{m_group.ref(), std::max(coming, 1), isOnlyEvidence ? std::nullopt : m_group.max});
    }

    bool isRecent(const Event& event) const { return m_query.snapshot.now - event.last < longestBackoff; }

    /// GKE also tells the pod that its scale-up has failed, without naming the group.
    const Event* podsFailure() const {
        const Event* last = m_query.latest({"FailedScaleUp", "TriggeredScaleUp"});
        return last && last->reason == "FailedScaleUp" && isRecent(*last) ? last : nullptr;
    }

    /// Whether the scale-up that failed for the pod was that of another group.
    bool hasFailedElsewhere() const {
        const bool isSound = std::ranges::none_of(m_group.units, isFailing);
        return !wasTriggeredFor(m_query, m_group) &&
               std::ranges::any_of(m_query.model.groups(), [&](const auto& other) {
                   return wasTriggeredFor(m_query, *other) || (isSound && std::ranges::any_of(other->units, isFailing));
               });
    }

    /// The cloud's own error, which before version 1.30 is only in events.
    const Event* cloudFailure() const {
        for (const Event* event : m_query.model.eventsOnKind("ConfigMap")) {
            const bool isFailure =
                includes(std::array{"FailedToScaleUpGroup", "ScaleUpFailed", "ScaleUpTimedOut"}, event->reason);
            if (isFailure && isRecent(*event) &&
                hasUnitNamed(m_units, before(before(after(event->message, "group "), ": "), " "))) {
                return event;
            }
        }
        const Event* own = podsFailure();
        return own && !hasFailedElsewhere() ? own : nullptr;
    }

    /// Whether the cloud has since given the group a node, in a zone that the pod can use.
    bool hasGrownSince(const Event& event) const {
        return m_group.hasFreshStatus && std::ranges::any_of(m_group.nodes, [&](const auto& node) {
                   return node->created > event.last && std::ranges::any_of(m_units, [&](const ScalingUnit& unit) {
                              return unit.zone.empty() || unit.zone == node->zone();
                          });
               });
    }

    std::optional<Finding> failing() const {
        const auto unit = std::ranges::find_if(m_units, isFailing);
        const bool hasSoundUnit =
            std::ranges::any_of(m_units, [](const ScalingUnit& each) { return !isFailing(each) && !each.isAtMax(); });
        const Event* event = cloudFailure();
        const bool isSaidToFail = mayBeSkippedFor(Reason::Code::Backoff, isFailing) && m_group.origin;
        const bool eventDecides = ((event && !hasGrownSince(*event)) || isSaidToFail) && m_query.context.exists &&
                                  !isAtMax() && unit == m_units.end();
        if ((unit == m_units.end() || hasSoundUnit) && !eventDecides) {
            return std::nullopt;
        }
        return unitFailure(m_group, unit == m_units.end() ? ScalingUnit{.scaleUp = ScaleUp::Backoff} : *unit, event);
    }

    std::optional<Finding> atMax() const {
        const bool isDeclaredFull = m_units.empty() && m_group.max && m_group.size >= m_group.max;
        const bool isSaidFull = m_units.empty() && refusedFor(Reason::Code::MaxSize) &&
                                std::ranges::all_of(m_refusal, [](const Reason& each) {
                                    return each.code == Reason::Code::MaxSize || each.isNodeRule();
                                });
        const bool isReached = isAtMax() || isDeclaredFull || isSaidFull;
        if (!isReached && !isUsedUp()) {
            return std::nullopt;
        }
        const int size = std::max(m_group.size.value_or(0), sumOf(m_group.units, &ScalingUnit::target));
        const int max = m_group.max.value_or(size);
        const evidence::AtMaxSize full{.group = m_group.ref(),
                                       .max = max,
                                       .isMaxKnown = m_group.max.has_value(),
                                       .isReached = isReached,
                                       .zones =
                                           m_units.size() < m_group.units.size() ? m_prospect.best().zones : Strings(),
                                       .coming = incoming(),
                                       .facts = m_query.model.sharedGroup(m_group.name),
                                       .flags = m_controller.settings};
        return blockedBy(full, fix::SetBounds{m_group.name, std::max(max, size) + 1,
                                              hasBoundsPerZone(m_group) ? static_cast<int>(m_group.units.size()) : 0});
    }

    std::optional<Finding> clusterLimit() const {
        evidence::AtClusterLimit reached{
            .group = m_group.ref(), .autoscaler = m_controller.object, .provider = m_group.provider};
        const PodsAhead* ahead = m_query.context.ahead;
        for (const auto& [flag, name, limit, used] : clusterLimits(m_query.model)) {
            const Quantity taken = ahead ? limit - ahead->limits.spare[name] : used;
            if (taken + footprintOf(*m_prospect.best().nodeInfo->node, name) > limit) {
                return blockedBy(evidence::AtClusterLimit{m_group.ref(), m_controller.object, flag,
                                                          m_controller.setting(flag), name, taken, taken == used},
                                 fix::RaiseClusterLimit{flag});
            }
        }
        const auto& events = m_query.model.eventsOnKind("ConfigMap");
        const auto event = std::ranges::find(events, "MaxNodesTotalReached", &Event::reason);
        if (const Reason* said = refusedFor(Reason::Code::ClusterLimit)) {
            reached.message = said->text;
        } else if (event != events.end() && m_query.snapshot.now - (*event)->last < provisionTime &&
                   m_query.context.exists) {
            reached.message = "MaxNodesTotalReached: " + excerpt((*event)->message);
        } else {
            return std::nullopt;
        }
        return blockedBy(reached, fix::RaiseClusterLimit());
    }

    /// It fits, the group can grow, and still the autoscaler would not think so.
    std::optional<Finding> disbelief() const {
        Strings objections;
        for (const Reason& reason : m_refusal) {
            if (!reason.isSkip()) {
                objections.push_back(reason.text);
            }
        }
        if (m_prospect.best().fit() != Fit::Yes || m_units.empty() ||
            mayBeSkippedFor(Reason::Code::MaxSize, &ScalingUnit::isAtMax)) {
            objections.clear();
        }
        return m_trigger ? std::nullopt : diagnoseTemplate(m_query, m_prospect, objections);
    }

    const PodQuery& m_query;
    const Prospect& m_prospect;
    const GroupInfo& m_group;
    const Controller& m_controller;
    std::vector<ScalingUnit> m_units; ///< Those in zones that the pod can use.
    std::vector<Reason> m_refusal;

    const Event* m_trigger = nullptr;
};

} // namespace

Finding diagnoseAutoscalerGrowth(const PodQuery& query, const Prospect& prospect) {
    return AutoscalerGrowth(query, prospect).diagnose();
}

Finding unitFailure(const GroupInfo& group, const ScalingUnit& unit, const Event* event) {
    std::string error =
        unit.errorCode + (unit.errorCode.empty() || unit.errorMessage.empty() ? "" : ", ") + unit.errorMessage;
    error = error.empty() && event ? event->message : error;
    Finding finding = cloudRefusal(group, error);
    const KnownError* known = knownError(KnownError::Step::Launch, error);
    const bool neverJoined = unit.errorCode == "timeout" || (known && known->type == KnownError::Type::Join);
    if (neverJoined || (error.empty() && (unit.longUnregistered > 0 || unit.scaleUp != ScaleUp::Backoff))) {
        const int missing = std::max({unit.longUnregistered, unit.target - unit.ready, 1});
        finding.evidence = evidence::MachinesNotJoining{group.ref(), missing, unit.longUnregistered, error, known};
    }
    return finding;
}

bool wasTriggeredFor(const PodQuery& query, const NodeGroup& group) {
    const Event* event = query.latest({"TriggeredScaleUp"});
    return event && std::ranges::any_of(parseAutoscalerMessage(event->message),
                                        [&](const Reason& reason) { return hasUnitNamed(group.units, reason.group); });
}

} // namespace headroom

#include "starts/stop_signs.h"

#include "platforms/platform.h"

namespace headroom {
namespace {

using Sign = Stop::Sign;

// A spot notice gives two minutes at most, and a lost node's pods go five minutes after that.
constexpr std::chrono::minutes noticeReach{10};

/// Who took the pod's place or its node, and their words.
struct Taking {
    Sign sign = Sign::Unseen;
    std::string message;
    std::optional<Time> time;
};

class Takings {
public:
    Takings(const Sighting& sighting, const std::string& node, Time time)
        : m_sighting(sighting), m_node(node), m_time(time) {
        if (const Pod* pod = sighting.pod) {
            m_verdict = pod->condition(kubeletVerdict);
            m_disruption = pod->condition("DisruptionTarget");
            m_disruption = m_disruption && m_disruption->holds == true ? m_disruption : nullptr;
        }
    }

    /// The one that tells most.
    Taking best() {
        readConditions();
        std::ranges::for_each(m_sighting.events, [this](const Event* event) { readEvent(*event); });
        readNode();
        return m_best;
    }

private:
    void note(Sign sign, const std::string& message, std::optional<Time> time) {
        if (sign > m_best.sign) {
            m_best = {sign, message, time ? time : m_best.time};
        }
    }

    void readKubelet(const std::string& message, std::optional<Time> time) {
        if (contains(message, "shutdown") || contains(message, "shutting down")) {
            const bool isOnSpot = m_sighting.node && isSpot(m_sighting.node->labels) == true;
            note(isOnSpot ? Sign::SpotShutdown : Sign::NodeShutdown, message, time);
        } else if (contains(message, "exceed") && contains(message, "limit")) {
            note(Sign::OwnDiskLimit, message, time);
        } else {
            note(contains(message, "low on resource") ? Sign::NodePressure : Sign::Rejected, message, time);
        }
    }

    void readTaintManager(std::optional<Time> time) {
        const Node* node = findRecord(m_sighting.model.snapshot().nodes, m_node);
        const bool isLost = node ? !node->isReady() || node->condition("Ready")->since > time
                                 : m_sighting.model.snapshot().provesAbsence(Kind::Node);
        note(isLost ? Sign::NodeLost : Sign::Tainted, "", time);
    }

    void readKarpenter(const std::string& message, std::optional<Time> time) {
        const bool shrinks = contains(message, "Underutilized") || contains(message, "Empty");
        note(shrinks ? Sign::Consolidated : Sign::NodeReplaced, message, time);
    }

    void readConditions() {
        const std::string reason = m_disruption ? m_disruption->reason : "";
        const std::optional<Time> since = m_disruption ? m_disruption->since : std::nullopt;
        if (reason == "PreemptionByScheduler" || reason == "PreemptionByKubeScheduler") {
            note(Sign::Preempted, "", since);
        } else if (reason == "TerminationByKubelet") {
            readKubelet(m_disruption->message, since);
        } else if (reason == "EvictionByEvictionAPI") {
            note(Sign::EvictionApi, "", since);
        } else if (reason == "DeletionByTaintManager") {
            readTaintManager(since);
        } else if (reason == "DeletionByPodGC") {
            note(Sign::NodeLost, "", since);
        }
        if (m_verdict && m_verdict->reason == "NodeLost") {
            note(Sign::NodeLost, "", since);
        } else if (m_verdict && m_verdict->reason != "DeadlineExceeded") {
            readKubelet(m_verdict->message, since);
        }
    }

    void readEvent(const Event& event) {
        // A preemption or a scale-down that was called off leaves its event behind.
        if (m_time - event.last > noticeReach) {
            return;
        }
        if (event.reason == "Preempted") {
            note(Sign::Preempted, "", event.first);
        } else if (event.reason == "ScaleDown") {
            note(Sign::ScaledDown, "", event.first);
        } else if (event.reason == "Evicted" && event.message.starts_with("Evicted pod")) {
            readKarpenter(event.message, event.first);
        } else if (event.reason == "Evicted") {
            readKubelet(event.message, event.first);
        } else if (event.reason == "TaintManagerEviction" && event.message.starts_with("Marking")) {
            readTaintManager(event.first);
        }
    }

    void readNode() {
        // Its user may well stop a server on a node that is about to go.
        const bool wasTaken = m_best.sign != Sign::Unseen;
        if (m_node.empty() || (!wasTaken && m_sighting.pod)) {
            return;
        }
        for (const Taint& taint : m_sighting.node&& wasTaken ? m_sighting.node->taints : Taints()) {
            if (taint.key == "ToBeDeletedByClusterAutoscaler" && m_best.sign == Sign::EvictionApi) {
                note(Sign::ScaledDown, "", std::nullopt);
            } else if (taint.key == "aws-node-termination-handler/spot-itn") {
                note(Sign::SpotNotice, "", std::nullopt);
            }
        }
        for (const Event* event : m_sighting.model.eventsAbout("Node", Object{m_node})) {
            if (event->first > m_time + Seconds(30) || m_time - event->last > noticeReach) {
                continue;
            }
            if (includes(std::array{"SpotInterrupted", "SpotInterruption", "PreemptScheduled"}, event->reason)) {
                note(Sign::SpotNotice, event->message, std::nullopt);
            } else if (event->reason == "DisruptionTerminating" && wasTaken) {
                readKarpenter(event->message, std::nullopt);
            }
        }
    }

    const Sighting& m_sighting;
    const std::string& m_node;
    Time m_time;
    const Condition* m_verdict = nullptr;
    const Condition* m_disruption = nullptr;
    Taking m_best;
};

Stop exitOf(const ContainerStatus& status, const Pod& pod, Time now) {
    Sign sign = status.exitCode == 0 ? Sign::Exited : Sign::Crashed;
    if (status.endReason == "OOMKilled") {
        sign = Sign::OomKilled;
    } else if (status.endReason == "ContainerStatusUnknown" || status.endReason == "Unknown") {
        sign = Sign::StatusLost;
    }
    return {.sign = sign,
            .time = status.endedRunEnd.value_or(status.runningSince.value_or(now)),
            .run = std::max(status.restarts - (status.running ? 1 : 0), 0),
            .exitCode = status.exitCode,
            .memoryLimit = mainContainer(pod)->limits[resource::memory]};
}

Sign signOfDeletion(const Sighting& sighting, const Start& start, Time time) {
    constexpr Seconds slack{5};
    const Seconds patience = sighting.hub ? sighting.hub->httpTimeout : HubSettings().httpTimeout;
    const bool isAtTimeout = start.kind == UserPod::Server && start.reached.ready &&
                             std::chrono::abs(time - *start.reached.ready - patience) <= slack;
    return isAtTimeout ? Sign::DeletedAtHttpTimeout : Sign::Deleted;
}

} // namespace

Stop takingIn(const Sighting& sighting, const std::string& node, Time time) {
    const Taking taking = Takings(sighting, node, time).best();
    return {.sign = taking.sign,
            .time = taking.time.value_or(time),
            .endsPod = true,
            .isOnSpot = sighting.node && isSpot(sighting.node->labels) == true,
            .message = excerpt(taking.message)};
}

Stops stopsIn(const Sighting& sighting, const Start& start, const ContainerStatus* status) {
    const Pod* pod = sighting.pod;
    Stops stops;
    std::optional<Stop> exit;
    if (status && status->exitCode && start.hasRun) {
        exit = exitOf(*status, *pod, start.seen);
    }
    // A container that is told to stop has a second to do so, and is then killed.
    const bool wasTold =
        exit && pod->deletionAsked && exit->time >= pod->deletionAsked && exit->sign != Sign::OomKilled;
    if (exit && !wasTold) {
        exit->endsPod = start.isOver() && !status->running;
        addStop(stops, *exit);
    }
    if (!start.isOver() || start.ending == Start::Ending::Unwatched) {
        return stops;
    }
    const Event* killing = sighting.event("Killing");
    killing = killing && !contains(killing->message, "will be restarted") ? killing : nullptr;
    std::optional<Time> time = start.ended;
    if (!time && (killing || exit)) {
        time = killing ? killing->last : exit->time;
    }
    // A kubelet turns a pod away as soon as it gets it.
    if (const Condition* verdict = pod ? pod->condition(kubeletVerdict) : nullptr; !time && verdict && !start.hasRun) {
        time = start.reached.placed.value_or(start.began);
    }
    Stop end = takingIn(sighting, start.node, time.value_or(start.seen));
    end.run = status ? std::optional(status->restarts) : std::nullopt;
    const auto backOff = std::ranges::find_if(sighting.events, [](const Event* each) {
        return each->message.starts_with("Back-off restarting failed container") && !each->isAboutInit;
    });
    if (end.sign == Sign::Unseen && !pod && !killing && !sighting.known && backOff != sighting.events.end()) {
        end.sign = Sign::Crashed;
        end.time = (*backOff)->first;
    }
    if (end.sign == Sign::Unseen && (killing || (pod && start.ended))) {
        end.sign = signOfDeletion(sighting, start, end.time);
    }
    if (start.hasRun || end.isDisruption()) {
        addStop(stops, std::move(end));
    }
    return stops;
}

} // namespace headroom

#include "diagnosis/findings/growth.h"

#include "formats/json.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int defaultPriorityCutoff = -10;
// The autoscaler gives a machine 15 minutes to join, and its longest backoff is 30.
constexpr std::chrono::minutes provisionTime{15};
constexpr std::chrono::minutes longestBackoff{30};

/// Why the autoscaler skipped a group before testing whether the pod fits it.
bool isAboutGrowth(const Reason& reason) {
    return std::ranges::any_of(
        std::array{"max ", "backoff", "not ready for scale-up", "exceeded quota", "scale-up", "expansion options"},
        [&](const char* words) { return contains(reason.text, words); });
}

/// This command keeps what it is not given, where `clusters update` sets a minimum that is left out to 0.
std::string gkeSnippet(const GroupInfo& group, const std::string& pool, int max) {
    const auto zones = static_cast<int>(group.units.size());
    const bool isPerZone = zones > 1 && std::ranges::all_of(group.units, [&](const ScalingUnit& unit) {
                               return unit.max == group.units[0].max;
                           });
    return snippet::command({"gcloud", "container", "node-pools", "update", pool, "--cluster", "CLUSTER",
                             "--enable-autoscaling", isPerZone ? "--max-nodes" : "--total-max-nodes",
                             std::to_string(isPerZone ? (max + zones - 1) / zones : max)});
}

/// It never lowers the minimum: one that is not certain is left out, or left for the user to fill in.
std::string boundsSnippet(const GroupInfo& group, const ScalingUnit& unit, int max, const Controller& controller) {
    const std::string least = group.isMinCertain ? std::to_string(group.min.value_or(0)) : "MINIMUM";
    const std::string most = std::to_string(max);
    const auto [flag, end] = controller.settings.equal_range("--nodes");
    const auto own = std::find_if(flag, end, [&](const auto& each) { return each.second.ends_with(":" + unit.name); });
    if (own != end) {
        return fmt::format("--nodes={}:{}:{}", excerpt(before(own->second, ":")), most, excerpt(unit.name));
    }
    const std::string pool = group.selector.empty() ? group.name : group.selector.begin()->second;
    switch (group.provider) {
    case Provider::Eks:
        return snippet::command({"aws", "eks", "update-nodegroup-config", "--cluster-name", "CLUSTER",
                                 "--nodegroup-name", pool, "--scaling-config", "maxSize=" + most});
    case Provider::Eksctl:
        return snippet::command(
            {"eksctl", "scale", "nodegroup", "--cluster", "CLUSTER", "--name", pool, "--nodes-max", most});
    case Provider::Gke:
        return group.isMinCertain
                   ? snippet::command({"gcloud", "container", "clusters", "update", "CLUSTER", "--node-pool", pool,
                                       "--enable-autoscaling", "--total-min-nodes", least, "--total-max-nodes", most})
                   : gkeSnippet(group, pool, max);
    case Provider::Aks:
        return snippet::command({"az", "aks", "nodepool", "update", "--resource-group", "GROUP", "--cluster-name",
                                 "CLUSTER", "--name", pool, "--update-cluster-autoscaler", "--min-count", least,
                                 "--max-count", most});
    case Provider::ClusterApi:
        return fmt::format("cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: \"{}\"", max);
    default: return "maxSize: " + most;
    }
}

class Growth {
public:
    Growth(const PodQuery& query, const Prospect& prospect)
        : m_query(query),
          m_prospect(prospect),
          m_group(prospect.group),
          m_controller(query.model.autoscalers().clusterAutoscaler) {
        const Strings& zones = prospect.best().zones;
        std::ranges::copy_if(m_group.units, std::back_inserter(m_units), [&](const ScalingUnit& unit) {
            return unit.zone.empty() || zones.empty() || includes(zones, unit.zone);
        });
        const Event* last = query.latest({"TriggeredScaleUp", "NotTriggerScaleUp"});
        if (last && last->reason == "NotTriggerScaleUp") {
            m_refusal = parseAutoscalerMessage(last->message);
            m_isRefused = true;
        } else if (last && query.snapshot.now - last->last < provisionTime) {
            m_trigger = last;
        }
    }

    Finding explain() const {
        if (!m_controller.fault.empty()) {
            return autoscalerDown(m_query, &Autoscalers::clusterAutoscaler, m_group.title());
        }
        for (const auto step : {&Growth::lowPriority, &Growth::scalingUp, &Growth::failing, &Growth::atMax,
                                &Growth::clusterLimit, &Growth::disbelief}) {
            if (auto finding = (this->*step)()) {
                return *finding;
            }
        }
        return awaitingAutoscaler(m_query, m_prospect);
    }

private:
    static bool isFailing(const ScalingUnit& unit) {
        return unit.scaleUp == ScaleUp::Backoff || unit.scaleUp == ScaleUp::Unhealthy || unit.longUnregistered > 0;
    }

    const Reason* refusedFor(std::initializer_list<std::string_view> phrases) const {
        const auto found = std::ranges::find_if(m_refusal, [&](const Reason& reason) {
            return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(reason.text, phrase); });
        });
        return found == m_refusal.end() ? nullptr : &*found;
    }

    /// Whether the autoscaler skipped more groups for this reason than the other groups' states account for.
    template <class Predicate>
    bool mayBeSkippedFor(std::string_view phrase, Predicate explains) const {
        std::ptrdiff_t others = 0;
        for (const auto& group : m_query.model.groups()) {
            others += group.get() == &m_group ? 0 : std::ranges::count_if(group->units, explains);
        }
        const Reason* reason = refusedFor({phrase});
        return reason && reason->count.value_or(1) > others;
    }

    int incoming() const {
        int count = 0;
        for (const ScalingUnit& unit : m_units) {
            const int coming = std::max(unit.target - unit.registered - unit.longUnregistered, 0) + unit.notStarted;
            if (unit.scaleUp == ScaleUp::InProgress || (unit.scaleUp == ScaleUp::Idle && coming > 0)) {
                count += unit.longUnregistered > 0 ? coming : std::max(coming, 1);
            }
        }
        return count;
    }

    std::int64_t perNode() const {
        return std::max<std::int64_t>(m_query.placement.copiesOn(*m_prospect.best().nodeInfo), 1);
    }
    bool isAtMax() const { return !m_units.empty() && std::ranges::all_of(m_units, &ScalingUnit::isAtMax); }

    std::optional<Finding> lowPriority() const {
        const int cutoff =
            parseCount(m_controller.setting("--expendable-pods-priority-cutoff")).value_or(defaultPriorityCutoff);
        const Pod& pod = m_query.pod;
        // Where the autoscaler has spoken about the pod at all, its real cutoff is lower.
        if (pod.requirements.priority >= cutoff || m_trigger || m_isRefused) {
            return std::nullopt;
        }
        return Finding{Cause::LowPriority,
                       Outlook::Blocked,
                       Weight::Ceiling,
                       fmt::format("The pod has priority {}{}, below the autoscaler's "
                                   "--expendable-pods-priority-cutoff of {}, so {} will not grow for it.",
                                   pod.requirements.priority,
                                   pod.priorityClass.empty() ? "" : " (PriorityClass " + pod.priorityClass + ")",
                                   cutoff, m_group.title()),
                       {m_query.specLocation(),
                        fmt::format("Give it a PriorityClass with a value of {} or more.", cutoff),
                        fmt::format("apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata:\n  name: "
                                    "lowest-that-scales\nvalue: {}",
                                    cutoff)},
                       Patch{.pod = [cutoff](Pod& mended) { mended.requirements.priority = cutoff; }}};
    }

    std::optional<Finding> scalingUp() const {
        const int coming = incoming();
        const bool isOnlyEvidence =
            m_trigger && (m_units.empty() || !m_query.model.autoscalers().hasStatus) && !cloudFailure();
        // The nodes on their way may be for other pods, or too few for these.
        const bool fallsShort =
            isAtMax() && (refusedFor({"max node group size"}) || m_query.context.contenders() > coming * perNode());
        const bool isRefusedUnseen = m_isRefused && !m_group.origin;
        if ((coming == 0 || fallsShort || isRefusedUnseen || !m_query.context.exists) && !isOnlyEvidence) {
            return std::nullopt;
        }
        return Finding{
            Cause::ScalingUp,
            Outlook::Waiting,
            Weight::None,
            fmt::format("The autoscaler is adding {} to {}{}, for which the pod is waiting.",
                        counted(std::max(coming, 1), "node"), m_group.title(),
                        m_group.max && !isOnlyEvidence ? fmt::format(" (maximum {})", *m_group.max) : ""),
            {"", fmt::format("Wait for the new node of {}; it usually takes a few minutes.", m_group.title())}};
    }

    /// The cloud's own error, which before version 1.30 is only in events.
    const Event* cloudFailure() const {
        const auto isRecent = [&](const Event* event) { return m_query.snapshot.now - event->last < longestBackoff; };
        for (const Event* event : m_query.model.eventsOnKind("ConfigMap")) {
            const bool isFailure =
                includes(std::array{"FailedToScaleUpGroup", "ScaleUpFailed", "ScaleUpTimedOut"}, event->reason);
            if (isFailure && isRecent(event) && std::ranges::any_of(m_units, [&](const ScalingUnit& unit) {
                    return contains(event->message, unit.name);
                })) {
                return event;
            }
        }
        const Event* own = m_query.latest({"FailedScaleUp", "TriggeredScaleUp"});
        return own && own->reason == "FailedScaleUp" && isRecent(own) ? own : nullptr;
    }

    std::optional<Finding> failing() const {
        const auto unit = std::ranges::find_if(m_units, isFailing);
        const bool hasSoundUnit =
            std::ranges::any_of(m_units, [](const ScalingUnit& each) { return !isFailing(each) && !each.isAtMax(); });
        const Event* event = cloudFailure();
        const bool isSaidToFail = mayBeSkippedFor("in backoff", isFailing) && m_group.origin;
        const bool eventDecides =
            (event || isSaidToFail) && m_query.context.exists && !isAtMax() && unit == m_units.end();
        if ((unit == m_units.end() || hasSoundUnit) && !eventDecides) {
            return std::nullopt;
        }
        const ScalingUnit state = unit == m_units.end() ? ScalingUnit{.scaleUp = ScaleUp::Backoff} : *unit;
        std::string error =
            state.errorCode + (state.errorCode.empty() || state.errorMessage.empty() ? "" : ", ") + state.errorMessage;
        error = error.empty() && event ? event->message : error;
        Finding finding = cloudRefusal(m_group, error);
        const bool neverJoined =
            state.errorCode == "timeout" || contains(error, "failed to register") || contains(error, "VMExtension");
        if (neverJoined || (error.empty() && (state.longUnregistered > 0 || state.scaleUp != ScaleUp::Backoff))) {
            const int missing = std::max({state.longUnregistered, state.target - state.ready, 1});
            finding.cause = Cause::NodeNotJoining;
            finding.summary = fmt::format("The pod needs a new node in {}, where {} did not become ready{}.",
                                          m_group.title(), counted(missing, "machine"),
                                          error.empty() ? fmt::format(" (longUnregistered={})", state.longUnregistered)
                                                        : ": " + excerpt(error));
            finding.fix = {m_group.title(), "The cause is only in the cloud's logs: read the machine's boot log for a "
                                            "bad image, network or node role."};
        }
        return finding;
    }

    std::optional<Finding> atMax() const {
        const bool isDeclaredFull = m_units.empty() && m_group.max && m_group.size >= m_group.max;
        const bool isSaidFull = m_units.empty() && refusedFor({"max node group size"}) &&
                                std::ranges::all_of(m_refusal, [](const Reason& each) {
                                    return contains(each.text, "max node group size") || contains(each.text, "node(s)");
                                });
        if (!isAtMax() && !isDeclaredFull && !isSaidFull) {
            return std::nullopt;
        }
        const int size = std::max(m_group.size.value_or(0), sumOf(m_group.units, &ScalingUnit::target));
        const int max = m_group.max.value_or(size);
        const std::int64_t waiting = std::max<std::int64_t>(m_query.context.contenders() - incoming() * perNode(), 1);
        const int more = static_cast<int>((waiting + perNode() - 1) / perNode());
        const int raised = std::max(max, size) + more;
        const std::string zones = m_units.size() < m_group.units.size() ? " in " + listed(m_prospect.best().zones) : "";
        return Finding{
            Cause::GroupAtMax,
            Outlook::Blocked,
            Weight::Ceiling,
            fmt::format(
                "The pod needs a new node in {}, which is at its maximum{}.{}", m_group.title(),
                zones.empty() ? fmt::format(" {} {}", m_group.max ? "of" : "with", counted(max, "node")) : zones,
                incoming() > 0
                    ? fmt::format(" The {} on the way will not hold all that are waiting.", counted(incoming(), "node"))
                    : ""),
            {"the bounds of " + m_group.title(),
             fmt::format("Raise the maximum of {} to {}{}{}.", m_group.title(), raised,
                         waiting > 1 ? fmt::format(", for {} pods at {} to a node", waiting, perNode()) : "",
                         m_group.declaredIn.empty() ? "" : ", in " + m_group.declaredIn + " too"),
             boundsSnippet(m_group, m_units.empty() ? ScalingUnit{m_group.name} : m_units[0], raised, m_controller)},
            Patch{.group = [more, raised](NodeGroup& mended) {
                mended.max = raised;
                std::ranges::for_each(mended.units, [&](ScalingUnit& unit) { unit.max = unit.target + more; });
            }}};
    }

    /// The flag that one more node would pass, with its value and what is in use.
    std::optional<std::pair<std::string, std::string>> exceededFlag() const {
        const Records<Node>& nodes = m_query.snapshot.nodes;
        if (const auto most = parseCount(m_controller.setting("--max-nodes-total"));
            most > 0 && std::ssize(nodes) >= most) {
            return std::pair("--max-nodes-total", counted(std::ssize(nodes), "node"));
        }
        for (const auto& [flag, name, unit] : {std::tuple("--cores-total", resource::cpu, std::int64_t(1)),
                                               {"--memory-total", resource::memory, gibibyte}}) {
            const auto most = parseCount(after(m_controller.setting(flag), ":"));
            if (!most) {
                continue;
            }
            Quantity total;
            for (const auto& node : nodes) {
                total = total + node->capacity[name];
            }
            if (total + m_prospect.best().nodeInfo->node->capacity[name] > Quantity::fromUnits(*most) * unit) {
                return std::pair(flag, describeAmount(name, total));
            }
        }
        return std::nullopt;
    }

    std::optional<Finding> clusterLimit() const {
        const Reason* said =
            refusedFor({"max total nodes", "max cluster ", "exceeded quota", "cluster node count limit"});
        const auto& events = m_query.model.eventsOnKind("ConfigMap");
        const auto reached = std::ranges::find(events, "MaxNodesTotalReached", &Event::reason);
        const bool isReported = reached != events.end() && m_query.snapshot.now - (*reached)->last < provisionTime &&
                                m_query.context.exists;
        const auto flag = exceededFlag();
        if (!said && !flag && !isReported) {
            return std::nullopt;
        }
        const std::string words = isReported ? "MaxNodesTotalReached: " + excerpt((*reached)->message) : "";
        const std::string limit = flag ? fmt::format("the cluster has {} against {}={}", flag->second, flag->first,
                                                     m_controller.setting(flag->first))
                                       : fmt::format("the autoscaler says \"{}\"", said ? said->text : words);
        const std::string name = flag ? flag->first : "";
        const std::string location = m_controller.object ? m_controller.object->describe() : "";
        return Finding{
            Cause::ClusterLimit,
            Outlook::Blocked,
            Weight::Ceiling,
            fmt::format("The pod needs a new node in {}, but a limit on the whole cluster is reached: {}.",
                        m_group.title(), limit),
            {location,
             flag ? fmt::format("Raise {} in {}.", name, location)
                  : "Raise the autoscaler's --max-nodes-total, --cores-total, --memory-total or --gpu-total; on GKE, "
                    "the cluster's resource limits.",
             flag ? fmt::format("# Raise {}={}", name, excerpt(m_controller.setting(name))) : ""},
            Patch{.autoscalers = [name](Autoscalers& mended) { mended.clusterAutoscaler.settings.erase(name); }}};
    }

    /// It fits, the group can grow, and still the autoscaler says that it would not fit.
    std::optional<Finding> disbelief() const {
        Strings objections;
        for (const Reason& reason : m_refusal) {
            if (!isAboutGrowth(reason)) {
                objections.push_back("\"" + reason.text + "\"");
            }
        }
        if (objections.empty() || m_prospect.best().fit() != Fit::Yes || m_units.empty() ||
            mayBeSkippedFor("max node group size", &ScalingUnit::isAtMax)) {
            return std::nullopt;
        }
        constexpr std::string_view tag = "k8s.io/cluster-autoscaler/node-template";
        Strings tags;
        for (const auto& [key, value] : m_query.pod.requirements.nodeSelector) {
            tags.push_back(fmt::format("{}/label/{}: {}", tag, excerpt(key), printJson(value)));
        }
        for (const auto& [name, amount] : m_prospect.best().nodeInfo->node->allocatable) {
            if (m_query.pod.requirements.requests.has(name) && name != resource::cpu && name != resource::memory) {
                tags.push_back(
                    fmt::format("{}/resources/{}: \"{}\"", tag, excerpt(name), resource::exact(name, amount)));
            }
        }
        return Finding{
            Cause::AutoscalerTemplate,
            Outlook::Blocked,
            Weight::Ceiling,
            fmt::format(
                "The pod fits {}, which can grow, but the autoscaler pictures that node differently. It says {}.",
                describeNode(*m_prospect.best().nodeInfo, m_group), listed(objections)),
            {"the node-template tags of " + m_group.title(),
             fmt::format("Tag the scaling group of {} with the labels and resources that the pod needs, then restart "
                         "the autoscaler to clear its cached node.",
                         m_group.title()),
             join(tags, "\n")},
            Patch()};
    }

    const PodQuery& m_query;
    const Prospect& m_prospect;
    const GroupInfo& m_group;
    const Controller& m_controller;
    std::vector<ScalingUnit> m_units; ///< Those in zones that the pod can use.
    std::vector<Reason> m_refusal;
    bool m_isRefused = false;
    const Event* m_trigger = nullptr;
};

} // namespace

Finding explainAutoscalerGrowth(const PodQuery& query, const Prospect& prospect) {
    return Growth(query, prospect).explain();
}

bool wasTriggeredFor(const PodQuery& query, const NodeGroup& group) {
    const Event* event = query.latest({"TriggeredScaleUp"});
    return event && std::ranges::any_of(parseAutoscalerMessage(event->message), [&](const Reason& reason) {
               // The status and the event can spell the host of a GKE URL differently.
               const auto tail = [](const std::string& name) { return name.substr(name.rfind('/') + 1); };
               return std::ranges::any_of(
                   group.units, [&](const ScalingUnit& unit) { return tail(unit.name) == tail(reason.group); });
           });
}

} // namespace headroom

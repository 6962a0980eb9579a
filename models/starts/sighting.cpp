#include "starts/sighting.h"

#include "core/hub_user.h"
#include "starts/profile_match.h"
#include "starts/stop_signs.h"

#include <QRegularExpression>

namespace headroom {
namespace {

constexpr auto serverKey = "hub.jupyter.org/servername";
// Ready also moves when a node flaps. So long after the container started, that is the likelier reason.
constexpr std::chrono::minutes longestProbe{10};

const QRegularExpression& workerName() {
    static const QRegularExpression pattern(QStringLiteral(
        "^(?:dask-worker-([0-9a-f]{32})-\\w{5}|(.+?)(?:-default)?-worker-[0-9a-f]{10}(?:-\\w{6,10})?-?\\w{5})$"));
    return pattern;
}

void addDaskCluster(Start& start, const ClusterSnapshot& snapshot) {
    if (const GatewayCluster* cluster = findRecord(snapshot.gatewayClusters, start.name, start.ns)) {
        start.user = cluster->user.empty() ? start.user : cluster->user;
        start.profiles = cluster->profile.empty() ? Strings() : Strings{cluster->profile};
    } else if (const OperatorCluster* operated = findRecord(snapshot.operatorClusters, start.name, start.ns)) {
        start.user = start.user.empty() ? hubUserOn(*operated) : start.user;
    }
}

void identifyByName(Start& start, const ClusterSnapshot& snapshot) {
    start.kind = userPodNamed(start.pod);
    if (start.kind == UserPod::Worker) {
        const auto match = workerName().match(QString::fromStdString(start.pod));
        start.name = (match.captured(1) + match.captured(2)).toStdString();
        return;
    }
    const std::string slug(after(start.pod, "jupyter-"));
    const VolumeClaim* home = findRecord(snapshot.claims, "claim-" + slug, start.ns);
    start.hasClaims = home != nullptr;
    start.user = home && home->annotations.contains(hubUserKey) ? hubUserOn(*home) : userInSlug(slug);
}

void identify(Start& start, const Pod& pod, const HubSettings* hub) {
    start.id = startIdOf(pod);
    start.kind = pod.userPod;
    start.requests = pod.requirements.requests;
    start.image = mainContainer(pod) ? mainContainer(pod)->image : "";
    start.hasClaims = !pod.requirements.claims.empty();
    start.hasInit =
        std::ranges::any_of(pod.containers, [](const Container& each) { return each.role != ContainerRole::Main; });
    start.user = hubUserOn(pod);
    if (start.kind == UserPod::Worker) {
        start.name = pod.holder.name;
        return;
    }
    start.user = start.user.empty() ? userInSlug(after(pod.name, "jupyter-")) : start.user;
    start.name = labelValue(pod.annotations, serverKey);
    const std::vector<const ProfilePod*> matches = hub ? profilesMaking(pod, *hub) : std::vector<const ProfilePod*>();
    for (const ProfilePod* match : matches) {
        appendUnique(start.profiles, match->profile);
        start.timeout = std::max(start.timeout, std::optional(hub->timeoutOf(*match)));
    }
    start.choices = matches.size() == 1 ? matches[0]->choices : "";
}

std::optional<Time> since(const Pod& pod, std::string_view type) {
    const Condition* condition = pod.condition(type);
    return condition && condition->holds == true ? condition->since : std::nullopt;
}

const ContainerStatus* mainStatus(const Pod& pod) {
    const Container* main = mainContainer(pod);
    const auto found = std::ranges::find(pod.statuses, main ? main->name : "", &ContainerStatus::name);
    return found == pod.statuses.end() ? nullptr : &*found;
}

/// For a pod whose containers' states are lost, as after an eviction.
bool onceRan(const Pod& pod, const Start& start, Time now) {
    constexpr Seconds firstReport{5};
    const Condition* verdict = pod.condition(kubeletVerdict);
    if (pod.phase != Phase::Finished || (verdict && contains(verdict->message, "rejected"))) {
        return pod.phase == Phase::Running && (!pod.unmet("Ready") || pod.deleting);
    }
    // Ready is False from the kubelet's first report on, so a later change means that it was True in between.
    const Condition* ready = pod.condition("Ready");
    if (ready && ready->holds == true) {
        return true;
    }
    if (ready && ready->since && start.reached.placed) {
        return *ready->since - *start.reached.placed > firstReport;
    }
    // The hub would have deleted one that did not start.
    return now - start.began > 2 * start.limit().value_or(longestProbe);
}

void readPod(Start& start, const Pod& pod, Time now) {
    Milestones& reached = start.reached;
    const ContainerStatus* status = mainStatus(pod);
    const int restarts = status ? status->restarts : 0;
    reached.placed = since(pod, "PodScheduled");
    if (restarts == 0) {
        reached.mounted = since(pod, "PodReadyToStartContainers");
        reached.initialised = since(pod, "Initialized");
    }
    for (const ContainerStatus& each : pod.statuses) {
        if (start.hasInit && each.name == pod.containers[0].name && each.restarts == 0) {
            reached.initStarted = each.running ? each.runningSince : each.endedRunStart;
        }
    }
    if (!status) {
        start.hasRun = onceRan(pod, start, now);
        reached.ready = since(pod, "Ready");
        return;
    }
    // The status keeps one run before the present one.
    if (restarts == (status->running ? 1 : 0) && status->exitCode) {
        reached.running = status->endedRunStart;
    } else if (restarts == 0) {
        reached.running = status->runningSince;
    }
    const bool isLost = status->endReason == "ContainerStatusUnknown";
    const bool hasExited = isLost ? onceRan(pod, start, now) : status->exitCode && status->endReason != "StartError";
    const bool awaitsProbe =
        pod.unmet("Ready") && !pod.deleting && now - reached.running.value_or(Time()) < longestProbe;
    start.hasRun = hasExited || (status->running && !awaitsProbe);
    const std::optional<Time> ready = restarts == 0 ? since(pod, "Ready") : std::nullopt;
    if (start.hasRun) {
        reached.ready = ready && *ready - reached.running.value_or(*ready) < longestProbe ? ready : reached.running;
    }
}

bool isAboutMain(const Event& event, const Start& start, const Pod* pod) {
    const Container* main = pod ? mainContainer(*pod) : nullptr;
    if (!event.container.empty()) {
        return main ? event.container == main->name
                    : !event.isAboutInit && (start.kind == UserPod::Worker || event.container == "notebook");
    }
    if (main) {
        return contains(event.message, '"' + main->image + '"') || event.message.ends_with(" " + main->name) ||
               pod->containers.size() == 1;
    }
    return !contains(event.message, "block-cloud-metadata") && !contains(event.message, "network-tools");
}

void readEvents(Start& start, const Sighting& sighting) {
    Milestones& reached = start.reached;
    const auto mark = [](std::optional<Time>& milestone, Time time) {
        milestone = std::min(milestone.value_or(time), time);
    };
    const Event* scheduled = sighting.event("Scheduled");
    const ContainerStatus* status = sighting.pod ? mainStatus(*sighting.pod) : nullptr;
    // Once the first events have expired, those that are left may be of a restart.
    const bool areOfFirstRun = scheduled || (sighting.pod && (!status || status->restarts == 0));
    for (const Event* event : sighting.events) {
        const std::string& reason = event->reason;
        const bool isMain = isAboutMain(*event, start, sighting.pod);
        start.hasInit = start.hasInit || event->isAboutInit;
        start.hasRun = start.hasRun || (isMain && !sighting.pod && (reason == "Started" || reason == "Killing"));
        if (!areOfFirstRun) {
            continue;
        }
        if (contains(reason, "Volume") || reason == "FailedMount") {
            start.hasClaims = start.hasClaims || !sighting.pod;
        }
        if (reason == "SuccessfulAttachVolume") {
            reached.attached = std::max(reached.attached, std::optional(event->first));
        } else if (reason == "Pulling" || reason == "Pulled") {
            mark(reached.firstPull, event->first);
            if (isMain) {
                mark(reached.mainPull, event->first);
            }
            if (isMain && reason == "Pulled") {
                mark(reached.pulled, event->first);
            }
        } else if (reason == "Started" && isMain && !reached.running) {
            mark(reached.running, event->first);
        }
    }
    if (scheduled && !reached.placed) {
        reached.placed = scheduled->first;
    }
    if (!reached.initialised && start.hasInit) {
        reached.initialised = reached.mainPull;
    }
    if (!reached.ready && start.hasRun) {
        reached.ready = reached.running;
    }
}

std::optional<bool> waitedForNode(const Start& start, const Sighting& sighting) {
    const Node* node = sighting.node;
    if (!node || !node->created) {
        if (sighting.event("TriggeredScaleUp")) {
            return true;
        }
        const bool wasNeverRefused = sighting.event("Scheduled") && !sighting.event("FailedScheduling");
        return wasNeverRefused ? std::optional(false) : std::nullopt;
    }
    const Condition* ready = node->condition("Ready");
    // A node takes a minute or two to become ready. One that did so much later has only come back.
    const bool becameReady = ready && ready->holds == true && ready->since > start.began &&
                             ready->since <= start.reached.placed.value_or(Time::max()) &&
                             *ready->since - *node->created < longestProbe;
    return node->created > start.began || becameReady;
}

void readEnding(Start& start, const Sighting& sighting) {
    const Pod* pod = sighting.pod;
    if (pod && (pod->deleting || pod->phase == Phase::Finished || sighting.goneBy)) {
        start.ending = Start::Ending::Watched;
        start.ended = pod->deletionAsked ? pod->deletionAsked : sighting.goneBy;
    } else if (!pod) {
        start.ending = sighting.goneBy ? Start::Ending::ByEvents : Start::Ending::Unwatched;
    }
    start.stops = stopsIn(sighting, start, pod ? mainStatus(*pod) : nullptr);
    if (!start.ended && !start.stops.empty() && start.stops.back().endsPod &&
        start.stops.back().sign != Stop::Sign::Unseen) {
        start.ended = start.stops.back().time;
    }
}

} // namespace

const Event* Sighting::event(std::string_view reason) const {
    const auto found = std::ranges::find(events, reason, &Event::reason);
    return found == events.end() ? nullptr : *found;
}

std::string startIdOf(const Pod& pod) {
    return pod.uid.empty() ? pod.path() + "@" + formatTime(pod.created.value_or(Time())) : pod.uid;
}

std::string userInSlug(std::string_view slug) {
    static const QRegularExpression escaped(QStringLiteral("^(?:[a-z0-9]|-(?:2[bde]|40|5f))+$"));
    QByteArray name = QByteArray::fromStdString(std::string(before(slug, "--")));
    if (escaped.match(QString::fromLatin1(name)).hasMatch()) {
        name = QByteArray::fromPercentEncoding(name, '-');
    }
    return name.toStdString();
}

UserPod userPodNamed(const std::string& name) {
    // Other applications call their Deployments jupyter-something.
    static const QRegularExpression replica(QStringLiteral("-[bcdfghjklmnpqrstvwxz2456789]{8,10}-[a-z0-9]{5}$"));
    if (name.starts_with("jupyter-")) {
        return replica.match(QString::fromStdString(name)).hasMatch() ? UserPod::None : UserPod::Server;
    }
    return contains(name, "worker-") && workerName().match(QString::fromStdString(name)).hasMatch() ? UserPod::Worker
                                                                                                    : UserPod::None;
}

std::string nodeNamedIn(const std::vector<const Event*>& events) {
    for (const Event* event : events) {
        if (event->reason == "Scheduled" || event->reason == "Preempted") {
            return std::string(trimmed(after(event->message, event->reason == "Scheduled" ? " to " : " on node ")));
        }
    }
    return "";
}

Start startIn(const Sighting& sighting) {
    const ClusterSnapshot& snapshot = sighting.model.snapshot();
    Start start;
    if (const Pod* pod = sighting.pod) {
        start = {.ns = pod->ns, .pod = pod->name, .node = pod->nodeName, .began = pod->created.value_or(snapshot.now)};
        start.beginning = pod->created ? Start::Beginning::Creation : Start::Beginning::Unknown;
        start.seen = sighting.goneBy.value_or(snapshot.now);
        identify(start, *pod, sighting.hub);
        readPod(start, *pod, snapshot.now);
    } else {
        const Event& newest = *sighting.events.front();
        start = {.ns = newest.subjectNamespace, .pod = newest.subject.name, .node = nodeNamedIn(sighting.events)};
        start.began = std::ranges::min(sighting.events, {}, &Event::first)->first;
        const bool showsBeginning = std::ranges::any_of(
            sighting.events, [](const Event* each) { return each->reason == "Scheduled" || speakerOf(*each); });
        start.beginning = showsBeginning ? Start::Beginning::FirstEvent : Start::Beginning::Unknown;
        start.seen = newest.last;
        identifyByName(start, snapshot);
        if (const Start* known = sighting.known) {
            start.kind = known->kind;
            start.hasRun = known->hasRun;
            start.reached.ready = known->reached.ready;
            start.node = known->node.empty() ? start.node : known->node;
        }
    }
    if (start.kind == UserPod::Worker) {
        addDaskCluster(start, snapshot);
    } else if (sighting.hub && !start.timeout) {
        start.timeout = sighting.hub->startTimeout;
    }
    readEvents(start, sighting);
    if (const GroupInfo* group = sighting.model.groupOf(start.node)) {
        start.group = group->name;
    }
    start.isCold = start.beginning == Start::Beginning::Unknown ? std::nullopt : waitedForNode(start, sighting);
    readEnding(start, sighting);
    return start;
}

} // namespace headroom

#include "starts/start.h"

#include "core/hub_settings.h"

namespace headroom {
namespace {

// The hub's clock starts a little before the pod exists.
constexpr Seconds timeoutSlack{15};

bool crashedAtOnce(const Start& start) {
    // The hub gives a server so long to answer, and looks at its pod twice a minute.
    constexpr Seconds soon{30};
    constexpr Seconds givenUpBy{180};
    const std::optional<Time> running = start.reached.running;
    if (!running || start.stops.empty() || !start.stops[0].isHarm() || start.stops[0].isDisruption() ||
        start.stops[0].time - *running > soon) {
        return false;
    }
    const Stop& last = start.stops.back();
    return last.endsPod && last.isHarm() && last.time - *running <= givenUpBy;
}

/// The kubelet finishes a pull although the pod has been deleted, and then starts its container only to stop it.
bool ranTooLate(const Start& start) {
    constexpr Seconds moment{5};
    const auto limit = start.limit();
    const std::optional<Time> ready = start.reached.ready;
    return limit && ready && start.ended && *start.ended - *ready <= moment &&
           *ready - start.began >= *limit - std::min(timeoutSlack, *limit / 4) &&
           std::ranges::none_of(start.stops, &Stop::isHarm);
}

std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
    return a && b ? std::min(a, b) : std::max(a, b);
}

std::optional<Time> volumeEnd(const Start& start) {
    const Milestones& at = start.reached;
    const std::optional<Time> work = earlier(at.firstPull, earlier(at.initStarted, at.running));
    const bool isMountTimely = at.mounted && (!work || at.mounted < work || at.mounted == at.firstPull);
    const std::optional<Time> end = std::max(at.attached, isMountTimely ? at.mounted : std::nullopt);
    return end || !start.hasClaims ? end : at.firstPull;
}

template <class Value>
void fillIn(Value& known, const Value& news) {
    if (known == Value()) {
        known = news;
    }
}

void mergeEnding(Start& known, const Start& news) {
    // The pod is there after all: its events came first, or the list that lacked it was behind.
    if (!news.isOver() && known.ending != Start::Ending::Watched && news.seen > known.seen && known.isOver()) {
        known.ending = Start::Ending::None;
        known.ended.reset();
        std::erase_if(known.stops, [](const Stop& each) { return each.endsPod && !each.run; });
    } else if (news.ending > known.ending) {
        known.ending = news.ending;
        known.ended = news.ended;
    }
    fillIn(known.ended, news.ended);
    known.seen = std::max(known.seen, news.seen);
}

/// The phase that a start which has not run is in.
StartPhase stuckPhase(const Start& start) {
    const auto& reached = start.reached;
    if (!reached.placed && start.node.empty()) {
        return StartPhase::Node;
    }
    const Evidence* seen = start.diagnosis ? &start.diagnosis->finding.evidence : nullptr;
    const auto* fault = std::get_if<evidence::CannotStart>(seen);
    const bool isContainerAtFault = (fault && !fault->container.empty()) || std::get_if<evidence::CrashLooping>(seen);
    if (!isContainerAtFault && start.hasClaims && !reached.mounted && !reached.firstPull && !reached.initStarted) {
        return StartPhase::Volume;
    }
    if (start.hasInit && !reached.initialised) {
        return StartPhase::Init;
    }
    return isContainerAtFault || reached.pulled ? StartPhase::Ready : StartPhase::Image;
}

} // namespace

std::optional<Seconds> Start::limit() const {
    return kind == UserPod::Server ? std::optional(timeout.value_or(HubSettings().startTimeout)) : std::nullopt;
}

bool Start::showsOnlyItsEnd() const {
    return !hasRun && beginning == Beginning::Unknown && ending == Ending::ByEvents &&
           (!diagnosis || diagnosis->finding.outlook >= Outlook::Unknown);
}

StartOutcome Start::outcome() const {
    if (hasRun && ranTooLate(*this)) {
        return StartOutcome::TimedOut;
    }
    if (hasRun) {
        return crashedAtOnce(*this) ? StartOutcome::Failed : StartOutcome::Started;
    }
    if (!isOver()) {
        return StartOutcome::Starting;
    }
    // It may have run for days before its node was lost.
    if (showsOnlyItsEnd()) {
        return StartOutcome::Unknown;
    }
    if (std::ranges::any_of(stops, &Stop::isHarm)) {
        return StartOutcome::Failed;
    }
    const auto most = limit();
    if (most && ended.value_or(seen) - began >= *most - std::min(timeoutSlack, *most / 4)) {
        // Where the limit is only assumed, it may yet have started after the last look.
        return ending == Ending::Unwatched && !timeout ? StartOutcome::Unknown : StartOutcome::TimedOut;
    }
    // An adaptive Dask cluster withdraws workers that it no longer wants.
    const bool isWithdrawn = !most && (!diagnosis || diagnosis->finding.outlook >= Outlook::Unknown);
    return ending == Ending::Unwatched || isWithdrawn ? StartOutcome::Unknown : StartOutcome::Failed;
}

std::optional<Cause> Start::cause() const {
    if (hasRun) {
        return hasFailed() ? std::optional(Cause::Starting) : std::nullopt;
    }
    return diagnosis ? diagnosis->finding.cause() : Cause::Unknown;
}

std::optional<Seconds> Start::length(Time now) const {
    std::optional<Time> end = isOver() ? ended.value_or(seen) : now;
    end = hasRun ? reached.ready : end;
    return end && beginning != Beginning::Unknown ? std::optional(std::max(*end - began, Seconds(0))) : std::nullopt;
}

std::vector<PhaseSpan> Start::phases(Time now) const {
    std::vector<PhaseSpan> spans;
    const std::optional<Seconds> whole = length(now);
    const Time last = whole ? began + *whole : Time::max();
    // Absent after a phase that may have taken time, and whose end is not known.
    std::optional<Time> cursor = began;
    const auto add = [&](StartPhase phase, std::optional<Time> ownStart, std::optional<Time> end, bool mayTakeTime) {
        const std::optional<Time> from = cursor ? cursor : ownStart;
        if (end && end <= last) {
            cursor = std::max(*end, from.value_or(*end));
            if (from) {
                spans.push_back({phase, *from, *cursor});
            }
        } else if (mayTakeTime) {
            cursor.reset();
        }
    };
    if (beginning == Beginning::Unknown) {
        return spans;
    }
    add(StartPhase::Node, std::nullopt, reached.placed, true);
    add(StartPhase::Volume, std::nullopt, hasClaims || reached.attached ? volumeEnd(*this) : std::nullopt, hasClaims);
    const Time lastKnown = spans.empty() ? began : spans.back().to;
    // With no init container a pod is initialised before its volumes are there.
    const bool isPastVolumes = cursor || hasRun || hasInit;
    if (!hasInit && reached.initialised && reached.placed && isPastVolumes) {
        spans.push_back({StartPhase::Init, lastKnown, lastKnown});
    } else if (hasInit) {
        add(StartPhase::Init, reached.initStarted, reached.initialised, true);
    }
    // An image that is on the node takes no time, so a long silence before its event was something else.
    if (reached.pulled && reached.pulled == reached.mainPull && cursor && *reached.pulled - *cursor > Seconds(5)) {
        cursor.reset();
    }
    add(StartPhase::Image, reached.mainPull, reached.pulled, true);
    add(StartPhase::Ready, reached.running, reached.ready, true);
    if (hasRun) {
        return spans;
    }
    const StartPhase stuck = stuckPhase(*this);
    std::erase_if(spans, [&](const PhaseSpan& each) { return each.phase >= stuck; });
    if (stuck == StartPhase::Node || !spans.empty()) {
        const Time from = spans.empty() ? began : spans.back().to;
        spans.push_back({stuck, from, std::max(from, last), false});
    }
    return spans;
}

Time Start::lastChange() const {
    const Time latest = std::max({began, reached.ready.value_or(began), ended.value_or(began)});
    return stops.empty() ? latest : std::max(latest, stops.back().time);
}

Start merged(Start known, const Start& news) {
    if (news.beginning > known.beginning) {
        // A name that is read from a pod's own name may be escaped or cut.
        known.user = news.user.empty() ? known.user : news.user;
        known.began = news.began;
        known.beginning = news.beginning;
    } else if (news.beginning == known.beginning) {
        known.began = std::min(known.began, news.began);
    }
    if (known.profiles.empty()) {
        known.profiles = news.profiles;
        known.choices = news.choices;
    }
    // A group that it was only meant for gives way to its node's.
    if (!news.group.empty() && (known.node.empty() || known.group.empty())) {
        known.group = news.group;
    } else if (known.node.empty() && !news.node.empty()) {
        known.group.clear();
    }
    // Until it has a node, that it waits for a new one is only expected.
    if (!known.isCold || (known.node.empty() && (news.isCold || !news.node.empty()))) {
        known.isCold = news.isCold;
    }
    for (const auto text : {&Start::user, &Start::name, &Start::image, &Start::node}) {
        fillIn(known.*text, news.*text);
    }
    fillIn(known.requests, news.requests);
    fillIn(known.timeout, news.timeout);
    using M = Milestones;
    for (const auto mark : {&M::placed, &M::mounted, &M::firstPull, &M::initStarted, &M::initialised, &M::mainPull,
                            &M::pulled, &M::running, &M::ready}) {
        known.reached.*mark = earlier(known.reached.*mark, news.reached.*mark);
    }
    known.reached.attached = std::max(known.reached.attached, news.reached.attached);
    for (const auto flag : {&Start::hasClaims, &Start::hasInit, &Start::hasRun}) {
        known.*flag = known.*flag || news.*flag;
    }
    mergeEnding(known, news);
    std::ranges::for_each(news.stops, [&](const Stop& stop) { addStop(known.stops, stop); });

    // One that was made with the pod in view stands, unless its events show that it got further afterwards.
    const auto worth = [](const Start& start) {
        const PastDiagnosis* past = start.diagnosis.get();
        return past ? std::tuple(true, !past->pod.nodeName.empty(), !past->pod.containers.empty(), past->time)
                    : std::tuple(false, false, false, Time());
    };
    known.diagnosis = worth(news) >= worth(known) ? news.diagnosis : known.diagnosis;
    if (known.hasRun) {
        known.diagnosis.reset();
    }
    return known;
}

} // namespace headroom

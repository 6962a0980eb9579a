#include "starts/tracker.h"

#include "diagnosis/diagnoser.h"
#include "diagnosis/findings/start.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::days atHand{1};
// Pods and events come by different watches, so a new pod's first event may be here before it is.
constexpr Seconds watchLag{10};
// How out of date the stored "seen" of a start that is under way may get, which spares a write on every snapshot.
constexpr Seconds seenStep{10};
constexpr std::chrono::hours compactPause{6};

/// A cohort's finding names the claims of its first pod.
std::shared_ptr<const PastDiagnosis> pastOf(const Diagnosis& diagnosis, const Pod& pod, Time time) {
    const Strings& theirs = diagnosis.pod->requirements.claims;
    const auto own = [&](std::string& claim) {
        const auto place = static_cast<std::size_t>(std::ranges::find(theirs, claim) - theirs.begin());
        claim =
            place < std::min(theirs.size(), pod.requirements.claims.size()) ? pod.requirements.claims[place] : claim;
    };
    const auto rename = [&](auto& part) {
        if constexpr (requires { own(part.claim); }) {
            own(part.claim);
        } else if constexpr (requires { part.obstacle; }) {
            own(part.obstacle.subject);
        } else if constexpr (requires { part.requirements.claims; }) {
            std::ranges::for_each(part.requirements.claims, own);
        } else if constexpr (requires { part.part == fix::Restore::Part::Claim; }) {
            own(part.name);
        }
    };
    auto past = std::make_shared<PastDiagnosis>(PastDiagnosis{static_cast<const Finding&>(diagnosis), {}, time});
    std::visit(rename, past->finding.evidence);
    std::visit(rename, past->finding.fix);
    past->pod.requirements = pod.requirements;
    past->pod.containers = pod.containers;
    past->pod.nodeName = pod.nodeName;
    return past;
}

void addDiagnosis(Start& start, const Diagnosis& diagnosis, const Pod& pod) {
    start.diagnosis = pastOf(diagnosis, pod, start.ended.value_or(start.seen));
    if (start.node.empty()) {
        start.group = diagnosis.meantFor;
        start.isCold = diagnosis.cause() == Cause::ScalingUp ? std::optional(true) : start.isCold;
    }
}

/// Whether the difference is worth a write.
bool differs(const Start& known, Start news) {
    if (news.hasRun || news.isOver() || news.seen - known.seen < seenStep) {
        news.seen = known.seen;
    }
    // Some findings count the seconds that have passed.
    const auto gist = [](const Start& start) {
        const Finding* finding = start.diagnosis ? &start.diagnosis->finding : nullptr;
        return finding ? std::optional(std::tuple(finding->evidence.index(), finding->outlook, finding->fix))
                       : std::nullopt;
    };
    if (gist(known) == gist(news)) {
        news.diagnosis = known.diagnosis;
    }
    return storedJson(known) != storedJson(news);
}

} // namespace

struct StartTracker::Look {
    const ClusterModel& model;
    const HubsSettings& hubs;
    const ClusterSnapshot& snapshot = model.snapshot();
    std::unordered_map<const Pod*, const Diagnosis*> diagnoses;

    const HubSettings* hubIn(std::string_view ns) const {
        const auto found = hubs.find(ns);
        return found == hubs.end() ? nullptr : found->second.get();
    }
};

const Start* RecentStarts::of(const Pod& pod) const {
    const std::string id = startIdOf(pod);
    const auto same = std::ranges::equal_range(starts, pod.created.value_or(Time()), {}, &Start::began);
    const auto found = std::ranges::find(same, id, &Start::id);
    return found == same.end() ? nullptr : found->get();
}

std::shared_ptr<const RecentStarts>
StartTracker::observe(const ClusterModel& model, const std::vector<PendingPods>& pending, const HubsSettings& hubs) {
    Look look{model, hubs};
    const ClusterSnapshot& snapshot = look.snapshot;
    if (m_looks == 0 && snapshot.isLoading()) {
        return m_latest;
    }
    if (m_looks++ == 0) {
        load(snapshot.now);
    }
    if (snapshot.isDump || snapshot.source(Kind::Pod).state == SourceState::Live) {
        for (const PendingPods& each : pending) {
            std::ranges::for_each(each.pods, [&](const Pod* pod) { look.diagnoses[pod] = &each.diagnosis; });
        }
        for (const Records<Pod>* pods : {&snapshot.pods, &snapshot.finishedPods}) {
            std::ranges::for_each(*pods, [&](const auto& pod) { seePod(look, pod, std::nullopt); });
        }
        std::ranges::for_each(snapshot.deletedPods,
                              [&](const DeletedPod& each) { seePod(look, each.pod, each.noticed); });
        seeEvents(look);
        closeVanished(look);
    }
    flush(snapshot.now);
    return m_hasChanged || m_latest->isLoading || hubs != m_latest->hubs ? publish(hubs) : m_latest;
}

void StartTracker::load(Time now) {
    const auto past = m_store.load(now - atHand);
    note(past.map([](const StoredStarts&) {}), "read");
    if (past) {
        std::ranges::for_each(past->recent, [this](const auto& each) { m_entries[each->id].start = each; });
        m_cold = past->cold;
        std::ranges::for_each(past->users, [&](const std::string& user) { m_users[user] = now; });
        m_hasChanged = true;
    }
}

void StartTracker::seePod(const Look& look, const std::shared_ptr<const Pod>& pod, std::optional<Time> goneBy) {
    if (pod->userPod == UserPod::None) {
        return;
    }
    Entry& entry = m_entries[startIdOf(*pod)];
    entry.look = m_looks;
    auto node = shareRecord(look.snapshot.nodes, pod->nodeName);
    decltype(entry.nodeSigns) nodeSigns;
    if (goneBy) {
        nodeSigns.emplace(node.get(), look.model.eventsAbout("Node", Object{pod->nodeName}).size());
    }
    if (node) {
        entry.node = std::move(node);
    }
    const Sighting sighting{look.model,       pod.get(),           look.model.eventsAbout("Pod", *pod),
                            entry.node.get(), look.hubIn(pod->ns), goneBy};
    const std::pair events(sighting.events.size(), sighting.events.empty() ? Time() : sighting.events[0]->last);
    if (entry.pod == pod && (goneBy || entry.start->hasRun) && entry.events == events && entry.hub == sighting.hub &&
        entry.nodeSigns == nodeSigns) {
        return;
    }
    entry.nodeSigns = nodeSigns;
    entry.pod = pod;
    entry.events = events;
    entry.hub = sighting.hub;

    Start news = startIn(sighting);
    const auto found = look.diagnoses.find(pod.get());
    if (found != look.diagnoses.end() && !news.isOver()) {
        addDiagnosis(news, *found->second, *pod);
    } else if (!news.hasRun && (!news.isOver() || !entry.start || !entry.start->diagnosis)) {
        // Pending lists neither a pod that is being deleted, nor one whose container cannot be run.
        Pod asItWas = *pod;
        asItWas.deleting = false;
        const PodContext context{
            .exists = true, .waited = news.length(news.seen).value_or(Seconds(0)), .events = sighting.events};
        addDiagnosis(news, Diagnoser(look.model).diagnose(asItWas, context), *pod);
    }
    // Where its status has no times, it became ready about when that was seen.
    if (news.hasRun && !news.reached.ready && entry.start && !entry.start->hasRun &&
        news.seen - entry.start->seen <= 2 * seenStep) {
        news.reached.ready = news.seen;
    }
    update(entry, news);
}

void StartTracker::seeEvents(const Look& look) {
    const ClusterSnapshot& snapshot = look.snapshot;
    std::map<std::string, std::vector<const Event*>> byPod;
    for (const Event* event : look.model.eventsOnKind("Pod")) {
        const std::string& ns = event->subjectNamespace;
        const auto known = m_entries.find(event->subjectUid);
        if (known != m_entries.end() ? known->second.look == m_looks
                                     : userPodNamed(event->subject.name) == UserPod::None) {
            continue;
        }
        const Pod* pod = findRecord(snapshot.pods, event->subject.name, ns);
        pod = pod ? pod : findRecord(snapshot.finishedPods, event->subject.name, ns);
        const bool hasUids = pod && !pod->uid.empty() && !event->subjectUid.empty();
        if (!pod || (hasUids ? pod->uid != event->subjectUid : event->last < pod->created)) {
            byPod[event->subjectUid.empty() ? ns + "/" + event->subject.name : event->subjectUid].push_back(event);
        }
    }
    for (auto& [id, events] : byPod) {
        const Event& newest = *events.front();
        const bool isKnown = m_entries.contains(id);
        if (!isKnown && m_looks > 1 && snapshot.now - std::ranges::min(events, {}, &Event::first)->first < watchLag) {
            continue;
        }
        Entry& entry = m_entries[id];
        entry.look = m_looks;
        const std::pair state(events.size(), newest.last);
        const HubSettings* hub = look.hubIn(newest.subjectNamespace);
        if (isKnown && entry.start->isOver() && entry.events == state && entry.hub == hub && !entry.pod) {
            continue;
        }
        entry.pod.reset();
        entry.events = state;
        entry.hub = hub;
        if (auto node = shareRecord(snapshot.nodes,
                                    isKnown && !entry.start->node.empty() ? entry.start->node : nodeNamedIn(events))) {
            entry.node = std::move(node);
        }
        const bool isGone = snapshot.provesAbsence(Kind::Pod, newest.subjectNamespace);
        if (isKnown && !isGone) {
            continue;
        }
        Start news = startIn({look.model, nullptr, events, entry.node.get(), hub,
                              isGone ? std::optional(snapshot.now) : std::nullopt, entry.start.get()});
        news.id = id;
        if (!news.hasRun) {
            auto past = std::make_shared<PastDiagnosis>(PastDiagnosis{diagnoseGone(events), {}, newest.last});
            past->pod.nodeName = news.node;
            news.diagnosis = std::move(past);
        }
        update(entry, news);
    }
}

void StartTracker::closeVanished(const Look& look) {
    const ClusterSnapshot& snapshot = look.snapshot;
    for (auto& [id, entry] : m_entries) {
        if (entry.look == m_looks) {
            continue;
        }
        entry.pod.reset();
        entry.node.reset();
        // Another copy of Headroom may have stored one that is newer than this snapshot.
        const bool isTooNew = m_looks == 1 && entry.start->began > snapshot.now - Seconds(2);
        if (!entry.start->isOver() && !isTooNew && snapshot.provesAbsence(Kind::Pod, entry.start->ns)) {
            Start news = *entry.start;
            news.ending = Start::Ending::Unwatched;
            if (news.hasRun) {
                addStop(news.stops, {.time = snapshot.now, .endsPod = true});
            }
            update(entry, news);
        }
    }
    m_hasChanged = std::erase_if(m_entries,
                                 [&](const auto& each) {
                                     const Entry& entry = each.second;
                                     return entry.look != m_looks && entry.isWritten && entry.start->isOver() &&
                                            snapshot.now - entry.start->lastChange() > atHand;
                                 }) > 0 ||
                   m_hasChanged;
}

void StartTracker::update(Entry& entry, const Start& news) {
    Start start = entry.start ? merged(*entry.start, news) : news;
    if (!entry.start || differs(*entry.start, start)) {
        entry.start = std::make_shared<const Start>(std::move(start));
        entry.isWritten = false;
        m_hasChanged = true;
    }
}

void StartTracker::flush(Time now) {
    StartList unwritten;
    for (const auto& [id, entry] : m_entries) {
        if (!entry.isWritten) {
            unwritten.push_back(entry.start);
        }
    }
    const auto began = std::chrono::steady_clock::now();
    if (m_mode == Mode::Read || unwritten.empty() || began < m_nextTry) {
        return;
    }
    auto done = m_store.write(unwritten);
    if (done) {
        std::ranges::for_each(m_entries, [](auto& each) { each.second.isWritten = true; });
    } else {
        // A locked database takes seconds to refuse, and the analysis waits meanwhile.
        m_nextTry = began + 20 * std::chrono::floor<Seconds>(std::chrono::steady_clock::now() - began);
    }
    if (done && now - m_compacted > compactPause) {
        m_compacted = now;
        done = m_store.compact(now);
    }
    note(done, "saved");
}

void StartTracker::note(const Result<void>& result, std::string_view what) {
    const std::string trouble = result ? "" : fmt::format("Starts cannot be {}. {}", what, result.error().message);
    if (std::exchange(m_lastTrouble, trouble) != trouble) {
        m_trouble = trouble;
    }
}

std::shared_ptr<const RecentStarts> StartTracker::publish(const HubsSettings& hubs) {
    RecentStarts recent{.hubs = hubs};
    std::ranges::transform(m_entries | std::views::values, std::back_inserter(recent.starts), &Entry::start);
    const Forgotten forgotten = m_store.forgotten().value_or(Forgotten());
    const auto isForgotten = [&](const auto& each) { return forgotten.covers(each->user, each->began); };
    std::erase_if(recent.starts, isForgotten);
    std::erase_if(m_users, [&](const auto& each) { return forgotten.covers(each.first, each.second); });
    std::ranges::sort(recent.starts, {},
                      [](const auto& each) { return std::tie(each->began, each->ns, each->pod, each->id); });
    std::erase_if(m_cold, [&](const auto& each) { return m_entries.contains(each->id) || isForgotten(each); });
    for (const auto& each : recent.starts) {
        if (each->isCold == true) {
            m_cold.push_back(each);
        }
        if (!each->user.empty()) {
            Time& last = m_users[each->user];
            last = std::max(last, each->began);
        }
    }
    std::ranges::stable_sort(m_cold, std::greater(), &Start::began);
    m_cold.resize(std::min<std::size_t>(m_cold.size(), mostColdStarts));
    recent.cold = m_cold;
    std::ranges::copy(std::views::keys(m_users), std::back_inserter(recent.users));
    m_hasChanged = false;
    return m_latest = std::make_shared<const RecentStarts>(std::move(recent));
}

} // namespace headroom

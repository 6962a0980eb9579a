#include "kube/reflector.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int patienceWithThrottling = 5;
constexpr int gone = 410;
constexpr int tooManyRequests = 429;
constexpr int gatewayTimeout = 504;
constexpr Seconds shortestWatch{1};

Result<Reply> garbled(const KindInfo& kind) {
    return failure(Stage::Server,
                   fmt::format("The reply for {} was cut short, or is not Kubernetes JSON.", kind.resource()),
                   "Check any proxy in front of the API server.");
}

/// One for all kinds, as it keeps its buffers. A field is of no use once the next has been parsed.
std::optional<Field> parseObject(std::string_view json) {
    static thread_local FieldParser parser;
    return parser.parse(json);
}

void count(PodTally& tally, const Pod& pod) {
    if (pod.phase == Phase::Finished) {
        return;
    }
    ++tally.count;
    if (!pod.nodeName.empty()) {
        addRequests(tally.requested, pod);
    }
}

} // namespace

Reflector::Reflector(const KindInfo& kind, ApiClient& api, Store& store, const ReflectorOptions& options,
                     std::function<void()> onChange)
    : m_kind(kind),
      m_api(api),
      m_store(store),
      m_options(options),
      m_onChange(std::move(onChange)),
      m_backoff(options.pacing.firstRetry, options.pacing.longestRetry) {
    m_retry.setSingleShot(true);
    QObject::connect(&m_retry, &QTimer::timeout, &m_retry, [this] { resume(); });
    m_widening.setSingleShot(true);
    QObject::connect(&m_widening, &QTimer::timeout, &m_widening, [this] { relist(); });
}

void Reflector::run(const std::optional<std::string>& version) {
    if (!version) {
        m_version.reset();
        if (m_store.source(m_kind.kind).state != SourceState::Absent) {
            clear(SourceState::Absent, {});
        }
    } else if (version != m_version) {
        m_version = version;
        m_backoff.reset();
        // After an outage of unknown length, only a new list shows when the data is current again.
        relist();
    }
}

void Reflector::suspend(const Error& error) {
    m_version.reset();
    m_call.reset();
    m_retry.stop();
    setUnreachable(error);
}

void Reflector::relist() {
    m_resourceVersion.clear();
    m_scope.clear();
    resume();
}

// A quiet watch and one that a load balancer has dropped look alike, and only a new one tells them apart.
Milliseconds Reflector::watchSilence() const {
    const bool isCore = m_kind.kind == Kind::Node || m_kind.kind == Kind::Pod;
    return isCore ? m_options.pacing.coreWatchSilence : m_options.pacing.watchSilence;
}

void Reflector::resume() {
    m_retry.stop();
    if (!m_version) {
        return;
    }
    if (m_resourceVersion.empty()) {
        m_widening.stop();
        m_incoming = {};
        m_tally = {};
        listPage("");
    } else {
        watch();
    }
}

void Reflector::listPage(const std::string& continueToken) {
    // Version 0 is served from the server's cache, in one stream. A later list must not go back in time.
    const std::string start = m_hasListed ? "" : "&resourceVersion=0";
    m_continueToken.reset();
    m_list.emplace(
        m_kind.kind, [this](std::string_view json, std::size_t) { return takeListEnvelope(json); },
        [this](std::string_view json, std::size_t) { return takeListItem(json); });
    send("limit=500" + (continueToken.empty() ? start : "&continue=" + percentEncoded(continueToken)), false);
}

void Reflector::watch() {
    const int seconds = QRandomGenerator::global()->bounded(300, 600);
    m_streamFault.reset();
    m_isWatchOpen = false;
    m_watchedFrom = m_resourceVersion;
    m_watchStart = std::chrono::steady_clock::now();
    m_events.emplace([this](std::string_view json, std::size_t) { return takeWatchEvent(json); },
                     [](std::string_view, std::size_t) { return false; });
    send(fmt::format("watch=true&allowWatchBookmarks=true&timeoutSeconds={}&resourceVersion={}", seconds,
                     percentEncoded(m_resourceVersion)),
         true);
}

void Reflector::send(const std::string& query, bool isWatch) {
    Request request{fmt::format("/{}/{}{}/{}?{}", m_kind.group.empty() ? "api" : "apis",
                                m_kind.apiVersion(m_version.value_or("")),
                                m_scope.empty() ? "" : "/namespaces/" + percentEncoded(m_scope), m_kind.plural, query)};
    if (!m_kind.fieldSelector.empty()) {
        request.path += "&fieldSelector=" + percentEncoded(m_kind.fieldSelector);
    }
    if (!m_kind.labelSelector.empty()) {
        request.path += "&labelSelector=" + percentEncoded(m_kind.labelSelector);
    }
    request.silenceLimit = isWatch ? watchSilence() : m_options.pacing.listSilence;
    // The pods keep a socket to themselves, on which they come faster and hold up nothing else.
    request.sharesConnection = !m_options.watches && m_kind.kind != Kind::Pod;
    request.accept = isWatch ? request.accept : m_list->accepted();

    const auto onDone = [this, isWatch](const Result<Reply>& reply) {
        m_call.reset();
        isWatch ? finishWatch(reply) : finishPage(reply);
    };
    const auto onData = [this, isWatch, onDone](std::string_view chunk) {
        if (!takeChunk(chunk, isWatch)) {
            onDone(m_streamFault && isWatch ? *m_streamFault : garbled(m_kind));
        } else if (isWatch) {
            m_isWatchOpen = true;
            setState(SourceState::Live);
        }
    };
    m_call = m_api.send(std::move(request), {onData, onDone});
}

bool Reflector::takeChunk(std::string_view chunk, bool isWatch) {
    try {
        return isWatch ? m_events->feed(chunk) : m_list->feed(chunk);
    } catch (const BadField&) {
        m_resourceVersion.clear();
        return false;
    }
}

bool Reflector::takeListItem(std::string_view json) {
    const auto object = parseObject(json);
    const Record record =
        object ? m_incoming.put(m_kind, *object, &m_store.table(m_kind.kind)).value_or(nullptr) : nullptr;
    if (record && m_kind.kind == Kind::Pod && !m_hasListed) {
        count(m_tally, *std::static_pointer_cast<const Pod>(record));
    }
    if (object && record && m_options.tap) {
        m_options.tap(m_kind, m_kind.apiVersion(m_version.value_or("")), *object);
    }
    return object.has_value();
}

bool Reflector::takeListEnvelope(std::string_view json) {
    const auto list = parseObject(json);
    if (!list || !(*list)["kind"].view().ends_with("List")) {
        return false;
    }
    m_incomingVersion = (*list)["metadata"]["resourceVersion"].text();
    m_continueToken = (*list)["metadata"]["continue"].text();
    return true;
}

void Reflector::finishPage(const Result<Reply>& reply) {
    if (!reply || !reply->isSuccess()) {
        recover(reply);
    } else if (!m_continueToken) {
        recover(garbled(m_kind));
    } else if (!m_continueToken->empty()) {
        listPage(std::string(*m_continueToken));
    } else {
        m_store.edit(m_kind.kind) = std::exchange(m_incoming, {});
        m_list.reset();
        m_resourceVersion = m_incomingVersion.empty() ? "0" : m_incomingVersion;
        m_listedScope = m_scope;
        m_hasListed = true;
        m_hasListedAll = m_hasListedAll || m_scope.empty();
        m_throttled = 0;
        setState(SourceState::Live);
        if (m_options.watches) {
            watch();
        }
        // A right that was lost may come back: an API server that has just started refuses everybody.
        if (m_hasListedAll && !m_scope.empty()) {
            m_widening.start(m_options.pacing.longestRetry);
        }
    }
}

bool Reflector::takeWatchEvent(std::string_view json) {
    const auto event = parseObject(json);
    if (!event) {
        m_resourceVersion.clear();
        return false;
    }
    const std::string_view type = (*event)["type"].view();
    const Field object = (*event)["object"];
    if (type == "ERROR") {
        m_streamFault = Reply{object["code"].integer().value_or(500), object.json()};
        return false;
    }
    if (type == "DELETED") {
        m_store.remove(m_kind, object);
    } else if (type == "ADDED" || type == "MODIFIED") {
        std::ignore = m_store.edit(m_kind.kind).put(m_kind, object);
    }
    m_resourceVersion = object["metadata"]["resourceVersion"].text();
    m_backoff.reset();
    return true;
}

void Reflector::finishWatch(const Result<Reply>& reply) {
    const auto lasted = std::chrono::steady_clock::now() - m_watchStart;
    if (lasted > m_options.pacing.longestRetry) {
        m_backoff.reset();
    }
    const bool wasQuiet = !reply && m_isWatchOpen && lasted >= watchSilence();
    const bool hasEnded = wasQuiet || (reply && reply->isSuccess());
    // Whatever cut this watch may cut the next at the same place, and only a list gets past it.
    const bool wasCut = !m_streamFault && !m_events->finish();
    const bool wasFruitless =
        m_resourceVersion == m_watchedFrom && (hasEnded || !reply) && (lasted < shortestWatch || !m_isWatchOpen);
    if (wasCut || wasFruitless) {
        m_resourceVersion.clear();
        recover(hasEnded ? garbled(m_kind) : reply);
    } else if (hasEnded) {
        m_retry.start(lasted > m_options.pacing.firstRetry ? Milliseconds(0) : m_backoff.next());
    } else if (reply && reply->status == 403 && m_scope == m_listedScope && m_store.source(m_kind.kind).isKnown()) {
        // The account may list and not watch, or may have lost both rights. A new list tells which.
        setUnreachable(refusal(*reply, "watch " + m_kind.resource()));
        m_resourceVersion.clear();
        m_retry.start(m_backoff.next());
    } else {
        recover(reply);
    }
}

void Reflector::recover(const Result<Reply>& reply) {
    const int status = reply ? reply->status : 0;
    const Error error = reply ? refusal(*reply, "list " + m_kind.resource()) : reply.error();
    Milliseconds delay =
        std::max<Milliseconds>(m_backoff.next(), reply ? reply->retryAfter.value_or(Seconds(0)) : Seconds(0));
    if (status == 403 && m_kind.namespaced && m_scope.empty()) {
        m_scope = m_options.fallbackNamespace;
        m_resourceVersion.clear();
        delay = {};
    } else if (status == 403 || (status == 404 && !m_kind.group.empty())) {
        // Every cluster has the core group, so there a 404 is a proxy's.
        clear(status == 403 ? SourceState::Forbidden : SourceState::Absent,
              status == 403 ? std::optional(error) : std::nullopt);
        delay = m_options.pacing.longestRetry;
    } else if (status != tooManyRequests || m_hasListed || ++m_throttled > patienceWithThrottling) {
        // Discovery lists the kind's group, so only a 404 shows that it is absent.
        m_store.source(m_kind.kind).state == SourceState::Absent ? setState(SourceState::Failed, error)
                                                                 : setUnreachable(error);
    }
    if (status == gone || status == gatewayTimeout) {
        m_resourceVersion.clear();
    }
    m_incoming = {};
    m_retry.start(delay);
}

void Reflector::clear(SourceState state, std::optional<Error> error) {
    m_call.reset();
    m_resourceVersion.clear();
    m_scope.clear();
    m_listedScope.clear();
    m_hasListed = false;
    if (m_store.source(m_kind.kind).state != state) {
        m_store.edit(m_kind.kind) = {};
    }
    setState(state, std::move(error));
}

void Reflector::setUnreachable(const Error& error) {
    const SourceState state = m_store.source(m_kind.kind).state;
    if (state != SourceState::Forbidden && state != SourceState::Absent) {
        setState(m_hasListed ? SourceState::Stale : SourceState::Failed, error);
    }
}

void Reflector::setState(SourceState state, std::optional<Error> error) {
    if (state == SourceState::Live) {
        m_lastHeard = std::chrono::system_clock::now();
    }
    m_store.setSource(m_kind.kind, {"", state, m_listedScope, std::move(error)});
    m_onChange();
}

} // namespace headroom

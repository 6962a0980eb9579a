#pragma once

#include "kube/api_client.h"
#include "kube/list_reader.h"
#include "kube/pacing.h"
#include "kube/store.h"

namespace headroom {

struct ReflectorOptions {
    Pacing pacing;
    std::string fallbackNamespace; ///< Listed alone where the whole cluster is forbidden.
    bool watches = true;
    ObjectTap tap;
};

/// The pods of a list that is still arriving.
struct PodTally {
    std::int64_t count = 0;
    Resources requested; ///< By those that have a node, with one `pods` for each.
};

/// Keeps one kind of object current in the store: it lists, then watches, and recovers from whatever interrupts that.
class Reflector {
public:
    Reflector(const KindInfo& kind, ApiClient& api, Store& store, const ReflectorOptions& options,
              std::function<void()> onChange);

    /// Starts or carries on with this version of the kind's API group. No version means that it is not installed.
    void run(const std::optional<std::string>& version);
    /// The connection is gone: what was read is stale until run() is called again.
    void suspend(const Error& error);
    /// Lists again, starting with the whole cluster.
    void relist();
    /// When the server last showed that the records are current.
    std::optional<std::chrono::system_clock::time_point> lastHeard() const { return m_lastHeard; }
    const PodTally& tally() const { return m_tally; }

private:
    Milliseconds watchSilence() const;
    void resume();
    void listPage(const std::string& continueToken);
    void finishPage(const Result<Reply>& reply);
    void watch();
    void finishWatch(const Result<Reply>& reply);
    void send(const std::string& query, bool isWatch);
    bool takeChunk(std::string_view chunk, bool isWatch);
    bool takeListItem(std::string_view json);
    bool takeListEnvelope(std::string_view json);
    bool takeWatchEvent(std::string_view json);
    void recover(const Result<Reply>& reply);
    void setState(SourceState state, std::optional<Error> error = {});
    void setUnreachable(const Error& error);
    void clear(SourceState state, std::optional<Error> error);

    const KindInfo& m_kind;
    ApiClient& m_api;
    Store& m_store;
    const ReflectorOptions& m_options;
    std::function<void()> m_onChange;

    std::optional<std::string> m_version; ///< Absent while it is not running.
    std::string m_scope;                  ///< The one namespace that is asked for, if any.
    std::string m_listedScope;
    std::string m_resourceVersion; ///< Empty until a list is complete.
    std::string m_watchedFrom;
    bool m_hasListed = false;
    bool m_hasListedAll = false; ///< The whole cluster was once allowed.
    int m_throttled = 0;

    RecordTable m_incoming;
    PodTally m_tally;
    std::string m_incomingVersion;
    std::optional<std::string> m_continueToken; ///< Set once a page has ended.
    std::optional<Reply> m_streamFault;
    std::chrono::steady_clock::time_point m_watchStart;
    std::optional<std::chrono::system_clock::time_point> m_lastHeard;
    bool m_isWatchOpen = false;

    std::optional<ListReader> m_list;
    std::optional<JsonSplitter> m_events;
    Backoff m_backoff;
    QTimer m_retry;
    QTimer m_widening;
    Call m_call;
};

} // namespace headroom

#pragma once

#include "analysis/cluster_view.h"
#include "history/sample_store.h"
#include "session/ledger_recorder.h"

namespace headroom {

inline constexpr std::chrono::hours compactInterval{6};

/// Turns a live cluster's analyses into its history. Only what was seen live is recorded, so the rest stays a gap.
/// One thread at a time may use it.
class Recorder {
public:
    explicit Recorder(const std::string& database) : m_store(database), m_ledger(database) {}
    /// Writes what is left.
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Returns trouble with the store, once for each kind of it. What could not be written is kept for the next try.
    std::string record(const ClusterView& view);

private:
    void observe(const Series& series, std::int64_t value, Time now);
    Result<std::string> flush(Time now);

    SampleStore m_store;
    LedgerRecorder m_ledger;
    std::map<Series, Span> m_open;
    Timelines m_unwritten;
    Time m_lastWritten;
    Time m_lastCompacted;
    std::string m_lastTrouble;
    bool m_hasChange = false;
};

/// The series of pending pods for what this account can see.
Series pendingSeries(const ClusterSnapshot& snapshot);

} // namespace headroom

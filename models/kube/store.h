#pragma once

#include "kube/kinds.h"

#include <functional>
#include <set>

namespace headroom {

/// Sees each object that is kept, as it was received.
using ObjectTap = std::function<void(const KindInfo&, std::string_view apiVersion, Field object)>;

/// The records of one kind, and what is wrong with those that had to be left out.
class RecordTable {
public:
    /// Adds the object or replaces its earlier state. Returns its record, which is null where it is not kept.
    /// Where `earlier` has the same state, the two share its record, so that a relist needs little memory.
    tl::expected<Record, BadField> put(const KindInfo& kind, Field object, const RecordTable* earlier = nullptr);
    void remove(const KindInfo& kind, Field object);

    const RecordSet& records() const { return m_records; }
    /// Empty where every object was read.
    std::string firstFault() const {
        return m_faults.empty() ? "" : m_faults.begin()->first + ": " + m_faults.begin()->second;
    }

private:
    Record find(const Record& identity, std::string_view uid, std::string_view version) const;
    /// This table's record of the pod, where the two differ in no field that Headroom keeps. Otherwise `pod`.
    Record sharedPod(const Record& pod) const;

    RecordSet m_records;
    std::map<std::string, std::string> m_faults;
};

/// The changing state of a cluster, from which immutable snapshots are taken.
class Store {
public:
    explicit Store(SourceState initial);

    RecordTable& edit(Kind kind);
    /// A server's or Dask worker's last state is kept for a while: it may be all that tells why it ended.
    void remove(const KindInfo& kind, Field object);
    const RecordTable& table(Kind kind) { return m_tables[kind]; }
    const Source& source(Kind kind) const { return m_latest.source(kind); }
    void setSource(Kind kind, Source source);
    bool hasChanged() const { return !m_changed.empty(); }
    bool hasChanged(Kind kind) const { return m_changed.contains(kind); }

    ClusterSnapshot takeSnapshot(Time now = currentTime());

private:
    std::map<Kind, RecordTable> m_tables;
    std::set<Kind> m_changed;
    ClusterSnapshot m_latest;
};

} // namespace headroom

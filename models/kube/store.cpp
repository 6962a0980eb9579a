#include "kube/store.h"

namespace headroom {

tl::expected<Record, BadField> RecordTable::put(const KindInfo& kind, Field object, const RecordTable* earlier) {
    std::string path = "an object";
    try {
        const Record identity = identityOf(kind, object);
        path = identity->path();
        m_records.erase(identity);
        m_faults.erase(path);
        if (identity->name.empty()) {
            throw BadField("metadata.name", "", "set");
        }
        const std::string_view version = object["metadata"]["resourceVersion"].view();
        Record record = earlier ? earlier->find(identity, object["metadata"]["uid"].view(), version) : nullptr;
        if (!record) {
            record = kind.decode(object);
            record = earlier && record && kind.kind == Kind::Pod ? earlier->sharedPod(record) : record;
        }
        if (record) {
            m_records.emplace_hint(m_records.end(), record, version);
        }
        return record;
    } catch (const BadField& fault) {
        m_faults[path] = fault.what();
        return tl::make_unexpected(fault);
    }
}

Record RecordTable::find(const Record& identity, std::string_view uid, std::string_view version) const {
    const auto known = uid.empty() || version.empty() ? m_records.end() : m_records.find(identity);
    return known != m_records.end() && known->second == version && known->first->uid == uid ? known->first : nullptr;
}

Record RecordTable::sharedPod(const Record& pod) const {
    const auto known = m_records.find(pod);
    const bool isSame =
        known != m_records.end() && static_cast<const Pod&>(*known->first) == static_cast<const Pod&>(*pod);
    return isSame ? known->first : pod;
}

void RecordTable::remove(const KindInfo& kind, Field object) {
    const Record identity = identityOf(kind, object);
    m_records.erase(identity);
    m_faults.erase(identity->path());
}

Store::Store(SourceState initial) {
    for (const KindInfo& kind : allKinds()) {
        m_latest.sources[kind.kind] = {kind.resource(), initial};
    }
}

RecordTable& Store::edit(Kind kind) {
    m_changed.insert(kind);
    return m_tables[kind];
}

void Store::remove(const KindInfo& kind, Field object) {
    if (kind.kind == Kind::Pod) {
        const auto pod = std::static_pointer_cast<const Pod>(edit(kind.kind).put(kind, object).value_or(nullptr));
        if (pod && pod->userPod != UserPod::None) {
            m_latest.deletedPods.push_back({pod, currentTime()});
        }
    }
    edit(kind.kind).remove(kind, object);
}

void Store::setSource(Kind kind, Source source) {
    Source& current = m_latest.sources.at(kind);
    source.resource = current.resource;
    if (source.unreadable.empty()) {
        source.unreadable = m_tables[kind].firstFault();
    }
    if (source != current) {
        current = std::move(source);
        m_changed.insert(kind);
    }
}

ClusterSnapshot Store::takeSnapshot(Time now) {
    // The snapshots that hold one may be passed over while an analysis runs. A flood of them is held only that long.
    constexpr Seconds deletedFor{120};
    constexpr Seconds floodFor{10};
    constexpr std::ptrdiff_t flood = 1000;
    std::vector<DeletedPod>& deleted = m_latest.deletedPods;
    auto kept = deleted.begin();
    while (kept != deleted.end() && now - kept->noticed > (deleted.end() - kept > flood ? floodFor : deletedFor)) {
        ++kept;
    }
    deleted.erase(deleted.begin(), kept);
    for (const KindInfo& kind : allKinds()) {
        if (m_changed.erase(kind.kind) > 0) {
            kind.publish(m_tables[kind.kind].records(), m_latest);
        }
    }
    return m_latest;
}

} // namespace headroom

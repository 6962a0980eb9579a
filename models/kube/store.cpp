#include "kube/store.h"

namespace headroom {

tl::expected<Record, BadField> RecordTable::put(const KindInfo& kind, Field object) {
    std::string path = "an object";
    try {
        const Record identity = identityOf(kind, object);
        path = identity->path();
        m_records.erase(identity);
        m_faults.erase(path);
        if (identity->name.empty()) {
            throw BadField("metadata.name", "", "set");
        }
        Record record = kind.decode(object);
        if (record) {
            m_records.insert(m_records.end(), record);
        }
        return record;
    } catch (const BadField& fault) {
        m_faults[path] = fault.what();
        return tl::make_unexpected(fault);
    }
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

ClusterSnapshot Store::takeSnapshot() {
    for (const KindInfo& kind : allKinds()) {
        if (m_changed.erase(kind.kind) > 0) {
            kind.publish(m_tables[kind.kind].records(), m_latest);
        }
    }
    return m_latest;
}

} // namespace headroom

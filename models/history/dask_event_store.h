#pragma once

#include "core/result.h"
#include "core/timestamp.h"

#include <vector>

namespace headroom {

enum class DaskEventKind {
    Scaled,
    Retired,
    Left, ///< A worker went without being retired, and no loss is known.
    Lost, ///< A worker took results with it.
};

std::string_view daskEventName(DaskEventKind kind);

/// Something that happened to a Dask cluster.
struct DaskEvent {
    std::string subject;
    Time time;
    DaskEventKind kind = DaskEventKind::Scaled;
    std::string worker;
    std::int64_t count = 0; ///< The change in desired workers, or the results lost.
    std::string text;

    bool operator==(const DaskEvent&) const = default;
};

using DaskEvents = std::vector<DaskEvent>;

/// Every call opens the file afresh, so any thread may make one.
class DaskEventStore {
public:
    explicit DaskEventStore(std::string path) : m_path(std::move(path)) {}

    /// It leaves out what another copy of Headroom has just stored.
    Result<void> add(const DaskEvents& events) const;
    /// Oldest first. With no `subject`, those of every cluster.
    Result<DaskEvents> read(const std::string& subject, Time from, Time to = Time::max()) const;

private:
    std::string m_path;
};

} // namespace headroom

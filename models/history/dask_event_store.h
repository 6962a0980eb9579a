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

    /// It leaves out what another copy of Headroom has just stored. Two copies see different steps of one change of
    /// size, so the one that stores the first step stores those that follow closely too. One thread at a time may call
    /// it.
    Result<void> add(const DaskEvents& events);
    /// Oldest first. With no `subject`, those of every cluster.
    Result<DaskEvents> read(const std::string& subject, Time from, Time to = Time::max()) const;

private:
    std::string m_path;
    DaskEvents m_own; ///< The last that this one has stored.
};

} // namespace headroom

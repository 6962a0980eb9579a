#pragma once

#include "analysis/analysis.h"
#include "kube/credentials.h"
#include "kube/store.h"
#include "options.h"

namespace headroom {

// How headroomctl gets at the cluster or dump that its flags name.

struct Reading {
    std::shared_ptr<const ClusterSnapshot> snapshot;
    std::optional<Context> context; ///< Absent for a dump.
};

struct Opened {
    std::shared_ptr<const Analysis> analysis;
    std::optional<Context> context;
    std::string defaultNamespace;
    std::string database; ///< Empty for a dump.
};

Result<Context> chooseContext(const SourceOptions& source);
std::string databaseOf(const Context& context);
Result<Reading> read(const SourceOptions& source, const ObjectTap& tap = {});
Result<Opened> open(const SourceOptions& source, const ObjectTap& tap = {});

/// Runs blocking work on another thread, while this one keeps the context's login going.
void withCredentials(const SourceOptions& source, const std::optional<Context>& context,
                     const std::function<void(const Credentials&)>& work);
/// What the Dask schedulers say now, or said when the snapshot was saved.
SchedulerReadings askSchedulers(const SourceOptions& source, const std::optional<Context>& context,
                                const ClusterSnapshot& snapshot);

void warn(std::string_view text);

} // namespace headroom

#pragma once

#include "kubeconfig/kubeconfig.h"
#include "settings/settings_file.h"

namespace headroom {

struct ClusterSnapshot;

/// A context, and the API server that it reaches. A read-only mark is set on the one, and binds the other.
struct MarkedContext {
    std::string id;
    std::string name;
    ServerIdentity server;

    /// `cluster` is what has been read through it, if anything.
    static MarkedContext of(const Context& context, const ClusterSnapshot* cluster = nullptr);
};

enum class Writability {
    Writable,
    ReadOnly,
    InDoubt, ///< A mark may have been meant for it.
};

Writability writabilityOf(const SettingsFile& settings, const MarkedContext& context);
/// Refuses unless it is writable.
Result<void> checkWritable(const SettingsFile& settings, const MarkedContext& context);

/// Clearing the mark clears it on every context that is sure to reach the same server, so another may still bind.
void setReadOnly(UserSettings& settings, const MarkedContext& context, bool isReadOnly);
/// Records the server of each mark that lacks it, so that the mark outlasts its context.
void bindMarks(UserSettings& settings, const MarkedContext& open);
/// Takes the marks as they stand to be right, which ends every doubt.
void confirmMarks(UserSettings& settings);

} // namespace headroom

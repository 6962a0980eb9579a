#pragma once

#include "kube/manifest.h"
#include "options/source_options.h"
#include "session/read_view.h"

namespace headroom {

// How headroomctl gets at the cluster or dump that its flags name.

struct Opened {
    SessionOptions options;
    std::shared_ptr<const Analysis> analysis;
    std::string defaultNamespace;

    /// Absent for a dump.
    std::optional<Context> context() const {
        return options.live ? std::optional(options.live->context) : std::nullopt;
    }
};

Kubeconfig loadKubeconfig(const SourceOptions& source);
Result<Context> chooseContext(const SourceOptions& source);
/// For what is stored on this computer, and so needs no connection.
Result<Context> storedContext(const SourceOptions& source);
std::string databaseOf(const Context& context);
/// The flags, merged with the stored settings. `tap` sees each object as it is read.
Result<SessionOptions> optionsOf(const SourceOptions& source, const ObjectTap& tap = {});
Result<Opened> open(const SourceOptions& source);
Result<std::shared_ptr<const ClusterView>> openView(const SourceOptions& source, const SessionOptions& options,
                                                    Extras extras);

/// "-" is standard input. `ns` is for those that name no namespace.
Result<std::vector<Manifest>> readManifestFile(const std::string& file, const std::string& ns);

std::string defaultNamespaceOf(const SourceOptions& source, const SessionOptions& options);
/// The error for a kind that cannot be listed: an empty list would pass for "there are none".
Result<int> cannotSee(const Source& source);

} // namespace headroom

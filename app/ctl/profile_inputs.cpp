#include "ctl/profile_inputs.h"

#include "ctl/stored_settings.h"
#include "profiles/deployed.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using ConfigPointer = std::shared_ptr<const HubConfig>;

Result<void> openFiles(ProfileInputs& inputs, const Invocation& call, const Strings& paths) {
    if (paths.empty()) {
        return call.has("deployed") ? Result<void>()
                                    : failure(Stage::Usage, "No file was given.",
                                              "Name a Nebari config, or the hub's values files in Helm's order.");
    }
    return ConfigDraft::open(paths).and_then([&](ConfigDraft draft) {
        return inputs.files.emplace(std::move(draft)).config().map([](const ConfigPointer&) {});
    });
}

/// These commands run in CI, so they never reach for the current context unasked.
Result<void> openCluster(ProfileInputs& inputs, const Invocation& call) {
    const SourceOptions& source = call.source;
    if (!source.namesCluster()) {
        inputs.prices = storedSettings().prices;
        return source.readViewOptions().map([&](ViewOptions flags) { inputs.groups = std::move(flags.groups); });
    }
    return open(source).map([&](const Opened& opened) {
        const auto& nebari = inputs.files ? inputs.config().nebari : std::nullopt;
        inputs.cluster = opened;

        inputs.hub = soleHubRelease(opened.analysis->snapshot(), source.ns.empty() && nebari ? nebari->ns : source.ns);
    });
}

Result<void> openDeployed(ProfileInputs& inputs, const SourceOptions& source) {
    if (!inputs.cluster || !inputs.cluster->options.live) {
        return failure(Stage::Usage, "--deployed reads a live cluster.", "Name one with --context or --kubeconfig.");
    }
    if (!inputs.hub && findHubReleases(inputs.cluster->analysis->snapshot(), source.ns).size() > 1) {
        return failure(Stage::Usage, "The cluster has several hubs.", "Name the namespace of one with -n.");
    }
    const bool isNebari = inputs.files && inputs.config().nebari && source.ns.empty();
    const HubRelease assumed{isNebari ? inputs.config().nebari->ns : inputs.cluster->defaultNamespace};
    Result<ConfigText> text;
    withCredentials(inputs.cluster->options, [&](const Credentials& credentials) {
        ClusterClient client(credentials);
        text = readDeployed(client, inputs.hub.value_or(assumed));
    });
    return text.and_then([&](const ConfigText& each) {
        return inputs.deployed.emplace(ConfigDraft::readOnly(each)).config().map([](const ConfigPointer&) {});
    });
}

} // namespace

Result<ProfileInputs> ProfileInputs::gather(const Invocation& call, const Strings& paths, bool needsCluster) {
    HubHints hints{QVersionNumber::fromString(QString::fromStdString(call.value("chart-version")))};
    if (call.has("chart-version") && hints.chartVersion.isNull()) {
        return failure(Stage::Usage, fmt::format("--chart-version cannot be \"{}\".", call.value("chart-version")),
                       "Give a version such as 4.2.0.");
    }
    hints.hasAllLayers = call.has("all-layers");
    ProfileInputs inputs;
    return openFiles(inputs, call, paths)
        .and_then([&] { return needsCluster || call.has("deployed") ? openCluster(inputs, call) : Result<void>(); })
        .and_then([&] { return call.has("deployed") ? openDeployed(inputs, call.source) : Result<void>(); })
        .map([&] {
            hints.chartVersion =
                hints.chartVersion.isNull() && inputs.hub ? inputs.hub->chartVersion : hints.chartVersion;
            hints.deployedValues = inputs.deployed ? (*inputs.deployed->config())->hubs[0].values : Json();
            inputs.files ? inputs.files->setHints(hints) : void();

            return std::move(inputs);
        });
}

Preflight ProfileInputs::check() const {
    const ClusterModel* model = cluster ? &cluster->analysis->model : nullptr;
    const std::string ns = cluster ? cluster->defaultNamespace : "";
    return checkProfiles(*draft().config(),
                         model ? Basis::ofCluster(*model, config()) : Basis::ofFiles(config(), groups, prices), model,
                         hub ? hub->ns : ns);
}

} // namespace headroom

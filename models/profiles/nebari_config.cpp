#include "formats/text_file.h"
#include "groups/declared/readers.h"
#include "profiles/readers.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom::readers {
namespace {

QVersionNumber versionIn(std::string_view text) {
    const QVersionNumber version =
        QVersionNumber::fromString(QString::fromStdString(std::string(text.substr(text.starts_with('v') ? 1 : 0))));
    // An image may be tagged with a commit that happens to start with digits.
    return version.segmentCount() >= 2 ? version : QVersionNumber();
}

Labels baseSelector(const Json& document, const Nebari& nebari, Provider provider, const std::string& group) {
    switch (provider) {
    case Provider::Eks: return {{nebari.isFrom({2024, 3, 1}) ? "dedicated" : "eks.amazonaws.com/nodegroup", group}};
    case Provider::Gke: return {{"cloud.google.com/gke-nodepool", group}};
    case Provider::Aks: return {{"azure-node-pool", group}};
    case Provider::DigitalOcean: return {{"doks.digitalocean.com/node-pool", group}};
    default: break;
    }
    const Json& given =
        at(document, document.contains("existing") ? "existing" : "local", "node_selectors", std::string_view(group));
    return given.contains("key") ? Labels{{textOf(at(given, "key")), textOf(at(given, "value"))}}
                                 : Labels{{label::os, "linux"}};
}

Json withPlainFlags(Json document, const declared::NebariPools& pools) {
    for (const auto& [name, settings] : entriesOf(pools.settings)) {
        for (const char* flag : {"gpu", "spot", "preemptible"}) {
            if (settings.contains(flag)) {
                document[pools.section]["node_groups"][name][flag] = isYes(settings[flag]);
            }
        }
    }
    return document;
}

Nebari describe(const YamlDocument& layer) {
    const Json& document = layer.value();
    const std::string ns = textOf(at(document, "namespace"));
    Nebari nebari{
        versionIn(textOf(at(document, document.contains("nebari_version") ? "nebari_version" : "qhub_version"))),
        ns.empty() ? "dev" : ns};
    const auto pools = declared::nebariPools(document);
    nebari.userSelector = baseSelector(document, nebari, pools ? pools->provider : Provider::None, "user");
    nebari.workerSelector = baseSelector(document, nebari, pools ? pools->provider : Provider::None, "worker");
    if (!pools) {
        return nebari;
    }
    nebari.groupsPath = {{pools->section, "node_groups"}};
    nebari.groupSettings = pools->settings;
    nebari.groupNames = layer.keysAt(nebari.groupsPath);
    if (nebari.groupNames.empty()) {
        std::ranges::copy(entriesOf(pools->settings) | std::views::keys, std::back_inserter(nebari.groupNames));
    }
    try {
        nebari.groups = declared::nebariGroups(withPlainFlags(document, *pools), fileNameIn(layer.name()));
        std::ranges::for_each(nebari.groups, [&](GroupTemplate& each) { each.source = fileNameIn(layer.name()); });
    } catch (const declared::BadSetting& fault) {
        nebari.groupFault = fault.what();
        nebari.groupFaultLine = findLine(layer.bytes(), layer.lineOf(nebari.groupsPath), {fault.marker});
    }
    return nebari;
}

Hub hubOf(const Json& document, const Nebari& nebari) {
    Hub hub{{{"jupyterhub", "overrides"}}};
    hub.values["singleuser"] = {{"cpu", {{"guarantee", 1}, {"limit", 1}}},
                                {"memory", {{"guarantee", "1G"}, {"limit", "1G"}}},
                                {"nodeSelector", nebari.userSelector}};
    if (const Json& overrides = at(document, hub.prefix); overrides.is_object()) {
        mergeLayer(hub.values, overrides);
    }
    hub.hooks = findHooks(hub.values);
    return hub;
}

void addDaskProfiles(HubConfig& config, const Json& profiles, Strings names) {
    const bool isBuiltIn = names.empty();
    if (isBuiltIn) {
        std::ranges::copy(entriesOf(profiles) | std::views::keys | std::views::reverse, std::back_inserter(names));
    }
    for (const std::string& name : names) {
        config.profiles.push_back({ProfileKind::DaskWorker, name, 0, config.listOf(ProfileKind::DaskWorker) / name,
                                   at(profiles, name), isBuiltIn});
    }
}

} // namespace

bool isNebariConfig(const Json& document) {
    return declared::isNebari(document) || at(document, "profiles").contains("jupyterlab") ||
           at(document, "profiles").contains("dask_worker");
}

Json builtInProfiles(ProfileKind kind) {
    Json profiles;
    for (const auto& [size, request, limit, memory, memoryLimit] :
         {std::tuple("Small", 1.5, 2, 5, 8), {"Medium", 3, 4, 10, 16}}) {
        const Json cores = request == std::floor(request) ? Json(static_cast<int>(request)) : Json(request);
        const auto gigabytes = [](int count) { return fmt::format("{}G", count); };
        if (kind == ProfileKind::DaskWorker) {
            profiles[fmt::format("{} Worker", size)] = {{"worker_cores", cores},
                                                        {"worker_cores_limit", limit},
                                                        {"worker_memory", gigabytes(memory)},
                                                        {"worker_memory_limit", gigabytes(memoryLimit)},
                                                        {"worker_threads", limit}};
            continue;
        }
        profiles.push_back(
            {{"display_name", fmt::format("{} Instance", size)},
             {"description", fmt::format("Stable environment with {} cpu / {} GB ram", limit, memoryLimit)},
             {"kubespawner_override",
              {{"cpu_guarantee", cores},
               {"cpu_limit", limit},
               {"mem_guarantee", gigabytes(memory)},
               {"mem_limit", gigabytes(memoryLimit)}}}});
        profiles[0]["default"] = true;
    }
    return profiles;
}

Result<HubConfig> readNebari(const YamlDocument& document) {
    const Json& value = document.value();
    if (!value.contains("provider") && value.contains("cluster")) {
        return badFile(document.name(), document.lineOf({{"cluster"}}),
                       "it is a config of Nebari Infrastructure Core, whose rules Headroom does not know",
                       "Give the values of its JupyterHub chart instead.");
    }
    const Nebari nebari = describe(document);
    HubConfig config{{document}, nebari, {hubOf(value, nebari)}};
    // Nebari ships its own hub image, and the image's version decides which KubeSpawner runs.
    const std::string image = textOf(at(value, "default_images", "jupyterhub"));
    const QVersionNumber tagged = versionIn(image.substr(image.rfind(':') + 1));
    config.mergesMaps = (tagged.isNull() ? nebari.version : tagged) >= QVersionNumber(2025, 3, 1);
    config.needsLists = config.mergesMaps == false;

    for (const ProfileKind kind : {ProfileKind::JupyterLab, ProfileKind::DaskWorker}) {
        const Place place = config.listOf(kind);
        const Json& written = at(value, place.path);
        const bool isLab = kind == ProfileKind::JupyterLab;
        if (!written.is_null() && (isLab ? !written.is_array() : !written.is_object())) {
            return badFile(document.name(), config.lineOf(place),
                           fmt::format("{} is not a {}", place.path.describe(), isLab ? "list" : "map"),
                           isLab ? "Write one item for each profile." : "Write each profile under its name.");
        }
        const Json profiles = written.is_null() ? builtInProfiles(kind) : written;
        if (isLab) {
            addLabProfiles(config, 0, profiles, place, written.is_null());
        } else {
            addDaskProfiles(config, profiles, document.keysAt(place.path));
        }
    }
    return config;
}

} // namespace headroom::readers

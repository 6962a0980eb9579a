#include "profiles/deployed.h"

#include "groups/declared/readers.h"
#include "kube/api_client.h"
#include "profiles/hooks.h"
#include "profiles/readers.h"
#include "profiles/spawn.h"
#include "profiles/yaml/fragment.h"

#include <QByteArray>

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

/// One key of a Secret. An error never quotes what it holds.
Result<Json> readKey(ClusterClient& cluster, const std::string& ns, const std::string& secret, const std::string& key,
                     Dialect dialect) {
    const std::string name = fmt::format("Secret {}/{}", ns, secret);
    return cluster
        .fetch({fmt::format("/api/v1/namespaces/{}/secrets/{}", percentEncoded(ns), percentEncoded(secret))},
               "get " + name)
        .map_error([&](const Error& error) {
            return error.stage == Stage::NotFound ? Error{error.stage, fmt::format("There is no {}.", name),
                                                          "Choose the namespace that the hub runs in."}
                                                  : error;
        })
        .and_then([&](const Json& object) -> Result<Json> {
            const QByteArray text = QByteArray::fromBase64(QByteArray::fromStdString(textOf(at(object, "data", key))));
            const auto document = YamlDocument::parse(text.toStdString(), name, dialect);
            if (!document || !document->value().is_object()) {
                return failure(Stage::Server, fmt::format("{} has no readable {}.", name, key),
                               "Check that it belongs to a hub of chart 1.0 or later.");
            }
            return document->value();
        });
}

/// Under either of the project's names. Null where there is no such Secret.
Result<Json> readNebariKey(ClusterClient& cluster, const std::string& ns, std::string_view secret,
                           std::string_view key) {
    for (const std::string project : {"nebari", "qhub"}) {
        auto value = readKey(cluster, ns, project + std::string(secret),
                             key.starts_with('-') ? project + std::string(key) : std::string(key), Dialect::Nebari);
        if (value || value.error().stage != Stage::NotFound) {
            return value;
        }
    }
    return Json();
}

void take(Json& kept, const Json& all, std::string_view dotted) {
    const YamlPath path{split(dotted, ".")};
    if (const Json* value = findValue(all, path)) {
        Json* slot = &kept;
        std::ranges::for_each(path.steps, [&](const std::string& step) { slot = &(*slot)[step]; });
        *slot = *value;
    }
}

Json chartValuesIn(const Json& values) {
    Json kept = Json::object();
    for (const char* key :
         {"profileList", "cpu", "memory", "extraResource", "nodeSelector", "extraTolerations", "extraNodeAffinity",
          "extraPodAffinity", "extraPodAntiAffinity", "extraPodConfig", "image.name", "image.tag"}) {
        take(kept, values, fmt::format("singleuser.{}", key));
    }
    for (const char* key : {"scheduling.userPods", "hub.image.name", "hub.image.tag", "Chart.Version"}) {
        take(kept, values, key);
    }
    for (const char* list : {"initContainers", "extraContainers"}) {
        for (const Json& container : asList(at(values, "singleuser", list))) {
            Json& own = kept["singleuser"][list].emplace_back(Json::object());
            std::ranges::for_each(Strings{"name", "image", "resources", "restartPolicy"},
                                  [&](const std::string& key) { take(own, container, key); });
        }
    }
    for (const char* spawner : {"Spawner", "KubeSpawner"}) {
        for (const auto& [key, value] : entriesOf(at(values, "hub", "config", spawner))) {
            if (affectsPlacement(key) || key == "profile_list") {
                kept["hub"]["config"][spawner][key] = value;
            }
        }
    }
    // Of its Python, only the word that makes it count.
    for (const Hook& hook : findHooks(values)) {
        kept["hub"]["extraConfig"][hook.name] = hook.standIn();
    }
    return kept;
}

Result<Json> nebariConfigIn(ClusterClient& cluster, const std::string& ns, const Json& values) {
    const auto gateway = readNebariKey(cluster, ns, "-daskgateway-gateway", "config.json");
    const auto whole = readNebariKey(cluster, ns, "-config-yaml", "-config.yaml");
    if (!gateway || !whole) {
        return gateway ? whole : gateway;
    }
    Json kept{{"namespace", ns},
              {"profiles",
               {{"jupyterlab", itemsOf(at(values, "custom", "profiles"))},
                {"dask_worker", entriesOf(at(*gateway, "profiles"))}}}};
    for (const char* key : {"nebari_version", "qhub_version", "provider", "default_images.jupyterhub",
                            "local.node_selectors", "existing.node_selectors"}) {
        take(kept, *whole, key);
    }
    if (const auto pools = declared::nebariPools(*whole)) {
        take(kept, *whole, pools->section + ".availability_zones");
        for (const auto& [name, settings] : entriesOf(pools->settings)) {
            Json& group = kept[pools->section]["node_groups"][name];
            for (const char* key : {"instance", "min_nodes", "max_nodes", "gpu", "taints", "labels", "spot",
                                    "preemptible", "guest_accelerators"}) {
                take(group, settings, key);
            }
        }
    }
    return kept;
}

Result<Json> readValues(ClusterClient& cluster, const HubRelease& hub) {
    return readKey(cluster, hub.ns, hub.name, "values.yaml", Dialect::Helm).and_then([&](Json values) -> Result<Json> {
        const std::string existing = textOf(at(values, "hub", "existingSecret"));
        auto more = existing.empty() ? Json() : readKey(cluster, hub.ns, existing, "values.yaml", Dialect::Helm);
        // That Secret may hold only passwords, under keys of their own.
        if (!more && more.error().stage != Stage::Server) {
            return more;
        }
        readers::mergeLayer(values, more && more->is_object() ? *more : Json::object());
        return values;
    });
}

Result<ConfigText> configIn(ClusterClient& cluster, const HubRelease& hub, const Json& values) {
    const bool isNebari =
        at(values, "custom", "profiles").is_array() && at(values, "singleuser", "profileList").empty();
    return (isNebari ? nebariConfigIn(cluster, hub.ns, values) : chartValuesIn(values)).map([&](const Json& kept) {
        return ConfigText{"deployed in " + hub.ns, emitYaml(withoutEnvironment(kept))};
    });
}

/// Whether a key `env` or `environment` is only the name of a label, an option or the like. Its value must look the
/// part too, since variables that are indented wrongly are as secret as any.
bool isOnlyAName(const std::string& parent, const Json& value) {
    constexpr std::array lists{"profileList",     "profile_list",          "profile_options", "choices",
                               "dask_worker",     "node_groups",           "tolerations",     "extra_containers",
                               "init_containers", "node_affinity_required"};
    constexpr std::array marks{"display_name",
                               "kubespawner_override",
                               "choices",
                               "unlisted_choice",
                               "worker_cores",
                               "instance",
                               "key",
                               "image",
                               "matchExpressions",
                               "match_expressions"};
    if (value.is_structured()) {
        return includes(lists, parent) &&
               std::ranges::any_of(marks, [&](const char* key) { return value.contains(key); });
    }
    const std::string map = lowered(parent);
    return map.ends_with("selector") || map.ends_with("labels") || map.ends_with("annotations") || map == "extraconfig";
}

void hideVariables(Json& value, const std::string& parent) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& [key, child] : value.items()) {
        if ((key != "environment" && key != "env") || isOnlyAName(parent, child)) {
            hideVariables(child, key);
            continue;
        }
        for (Json& each : child) {
            each =
                child.is_array() ? Json{{"name", textOf(at(each, "name"))}, {"value", "(hidden)"}} : Json("(hidden)");
        }
    }
}

} // namespace

Result<ConfigText> readDeployed(ClusterClient& cluster, const HubRelease& hub) {
    return readValues(cluster, hub).and_then([&](const Json& values) { return configIn(cluster, hub, values); });
}

Result<HubSettings> readHubSettings(ClusterClient& cluster, const HubRelease& hub) {
    return readValues(cluster, hub).map([&](const Json& values) {
        HubSettings settings =
            configIn(cluster, hub, values)
                .and_then([&](const ConfigText& text) { return HubConfig::read({text}, {hub.chartVersion}); })
                .map([&](const HubConfig& config) { return settingsOf(config, hub.ns); })
                .value_or(HubSettings());
        takeLimits(settings, values);
        return settings;
    });
}

Json withoutEnvironment(Json value) {
    hideVariables(value, "");
    return value;
}

} // namespace headroom

#include "profiles/resolved_profile.h"

#include "formats/spawner_values.h"
#include "profiles/group_fields.h"
#include "profiles/readers.h"
#include "profiles/spawn.h"

#include <array>

namespace headroom {
namespace {

/// Each KubeSpawner setting that one of the chart's values is copied to.
const std::vector<std::pair<std::string, YamlPath>>& chartKeys() {
    static const std::vector<std::pair<std::string, YamlPath>> keys{
        {"cpu_guarantee", {{"singleuser", "cpu", "guarantee"}}},
        {"cpu_limit", {{"singleuser", "cpu", "limit"}}},
        {"mem_guarantee", {{"singleuser", "memory", "guarantee"}}},
        {"mem_limit", {{"singleuser", "memory", "limit"}}},
        {"extra_resource_guarantees", {{"singleuser", "extraResource", "guarantees"}}},
        {"extra_resource_limits", {{"singleuser", "extraResource", "limits"}}},
        {"node_selector", {{"singleuser", "nodeSelector"}}},
        {"node_affinity_required", {{"singleuser", "extraNodeAffinity", "required"}}},
        {"pod_affinity_required", {{"singleuser", "extraPodAffinity", "required"}}},
        {"pod_anti_affinity_required", {{"singleuser", "extraPodAntiAffinity", "required"}}},
        {"extra_pod_config", {{"singleuser", "extraPodConfig"}}},
        {"extra_containers", {{"singleuser", "extraContainers"}}},
        {"init_containers", {{"singleuser", "initContainers"}}},
        {"extra_labels", {{"singleuser", "extraLabels"}}},
        {"extra_annotations", {{"singleuser", "extraAnnotations"}}},
        {"environment", {{"singleuser", "extraEnv"}}},
        {"lifecycle_hooks", {{"singleuser", "lifecycleHooks"}}},
        {"node_affinity_preferred", {{"singleuser", "extraNodeAffinity", "preferred"}}},
        {"pod_affinity_preferred", {{"singleuser", "extraPodAffinity", "preferred"}}},
        {"pod_anti_affinity_preferred", {{"singleuser", "extraPodAntiAffinity", "preferred"}}},
        {"service_account", {{"singleuser", "serviceAccountName"}}},
        {"allow_privilege_escalation", {{"singleuser", "allowPrivilegeEscalation"}}},
        {"uid", {{"singleuser", "uid"}}},
        {"fs_gid", {{"singleuser", "fsGid"}}},
    };
    return keys;
}

YamlPath configuredKey(const std::string& setting) {
    return {{"hub", "config", "KubeSpawner", setting}};
}

/// A map merges into a map, and a null deletes its key.
void updateMap(Json& target, const Json& changes) {
    for (const auto& [key, value] : entriesOf(changes)) {
        if (value.is_null()) {
            target.erase(key);
        } else if (value.is_object() && at(target, key).is_object()) {
            updateMap(target[key], value);
        } else {
            target[key] = value;
        }
    }
}

/// Nebari adds these to a profile's own: one for each taint of the group that its pods default to.
Json automaticTolerations(const HubConfig& config, std::string_view groupName) {
    const Nebari& nebari = config.nebari.value();
    Json list = Json::array();
    const auto group = std::ranges::find(nebari.groups, groupName, &GroupTemplate::name);
    if (group != nebari.groups.end() && takesTaints(config)) {
        for (const Taint& taint : group->taints) {
            list.push_back(tolerationJson({taint.key, taint.value, taint.effect}));
        }
    }
    return list;
}

Json joined(const Json& first, const Json& second) {
    Json list = asList(first);
    const Json more = asList(second);
    list.insert(list.end(), more.begin(), more.end());
    return list;
}

/// The KubeSpawner settings that the chart's values make, before any profile.
Json chartSettings(const Hub& hub) {
    Json settings{{"mem_guarantee", "1G"}};
    for (const auto& [setting, path] : chartKeys()) {
        if (const Json* value = findValue(hub.values, path)) {
            // A null in a map is how a later layer takes a key back.
            settings[setting] = value->is_object() ? Json::object() : *value;
            updateMap(settings[setting], *value);
        }
    }
    const Json& userPods = at(hub.values, "scheduling", "userPods");
    const Json defaults = Json::array({tolerationJson({"hub.jupyter.org/dedicated", "user", Effect::NoSchedule}),
                                       tolerationJson({"hub.jupyter.org_dedicated", "user", Effect::NoSchedule})});
    settings["tolerations"] = joined(userPods.contains("tolerations") ? userPods["tolerations"] : defaults,
                                     at(hub.values, "singleuser", "extraTolerations"));
    if (at(userPods, "nodeAffinity", "matchNodePurpose") == "require") {
        const Json purpose{
            {"key", "hub.jupyter.org/node-purpose"}, {"operator", "In"}, {"values", Json::array({"user"})}};
        settings["node_affinity_required"] = joined(at(settings, "node_affinity_required"),
                                                    Json::array({{{"matchExpressions", Json::array({purpose})}}}));
    }
    if (const Json& image = at(hub.values, "singleuser", "image"); image.contains("name")) {
        settings["image"] = textOf(image["name"]) + (image.contains("tag") ? ":" + textOf(image["tag"]) : "");
    }
    // What the chart sets for KubeSpawner wins over what is set for every spawner.
    for (const auto& [setting, value] : entriesOf(at(hub.values, "hub", "config", "Spawner"))) {
        settings[setting] = at(settings, setting).is_null() ? value : settings[setting];
    }
    for (const auto& [setting, value] : entriesOf(at(hub.values, "hub", "config", "KubeSpawner"))) {
        settings[setting] = value;
    }
    return settings;
}

/// The choices of each option that has a say in placement.
std::vector<std::vector<const Choice*>> decidingOptions(const HubConfig& config, const Profile& profile) {
    const Json inherited = ResolvedProfile(config, profile).settings();
    const auto asksForRoom = [](const Json& containers) {
        return std::ranges::any_of(
            asList(containers), [](const Json& each) { return each.contains("resources") || each.contains("ports"); });
    };
    const auto decides = [&](const Choice* choice) {
        return std::ranges::any_of(entriesOf(at(choice->body, "kubespawner_override")), [&](const auto& each) {
            return each.first.ends_with("_containers")
                       ? asksForRoom(each.second) || asksForRoom(at(inherited, each.first))
                       : affectsPlacement(each.first);
        });
    };
    std::vector<std::vector<const Choice*>> options;
    std::ranges::transform(profile.options, std::back_inserter(options), offeredIn);
    std::erase_if(options, [&](const auto& choices) { return std::ranges::none_of(choices, decides); });
    return options;
}

RoleKeys gatewayKeys(const std::string& role) {
    const YamlPath resources{{role + "_extra_container_config", "resources"}};
    const YamlPath pod{{role + "_extra_pod_config"}};
    return {role + "_cores",        role + "_cores_limit", role + "_memory",     role + "_memory_limit",
            resources / "requests", resources / "limits",  pod / "nodeSelector", pod / "tolerations"};
}

} // namespace

const RoleKeys& keysOf(Role role) {
    static const std::array keys{RoleKeys{"cpu_guarantee",
                                          "cpu_limit",
                                          "mem_guarantee",
                                          "mem_limit",
                                          {{"extra_resource_guarantees"}},
                                          {{"extra_resource_limits"}},
                                          {{"node_selector"}},
                                          {{"tolerations"}}},
                                 gatewayKeys("worker"), gatewayKeys("scheduler")};
    return keys.at(static_cast<std::size_t>(role));
}

ResolvedProfile::ResolvedProfile(const HubConfig& config, const Profile& profile, std::vector<const Choice*> picks)
    : m_config(&config),
      m_profile(&profile),
      m_picks(std::move(picks)),
      m_mergesMaps(config.mergesMaps.value_or(true)) {
    if (profile.kind == ProfileKind::DaskWorker) {
        m_strata.push_back({profile.body, profile.place});
        return;
    }
    constexpr auto key = "kubespawner_override";
    m_strata.push_back({at(profile.body, key), profile.place / key});
    for (const Choice* pick : m_picks) {
        m_strata.push_back({at(pick->body, key), pick->place / key});
    }
}

std::string ResolvedProfile::title() const {
    Strings names;
    std::ranges::transform(m_picks, std::back_inserter(names), &Choice::name);
    return join(names, " · ");
}

ResolvedProfile ResolvedProfile::withOtherMerging() const {
    ResolvedProfile other = *this;
    other.m_mergesMaps = !m_mergesMaps;
    return other;
}

Json ResolvedProfile::settings(std::size_t count) const {
    return m_profile->kind == ProfileKind::JupyterLab ? notebookSettings(count) : gatewaySettings(count);
}

Json ResolvedProfile::notebookSettings(std::size_t count) const {
    Json settings = chartSettings(m_config->hubs[m_profile->hub]);
    for (std::size_t level = 0; level < count; ++level) {
        const Json& written = m_strata[level].written;
        for (const auto& [key, value] : entriesOf(written)) {
            if (m_mergesMaps && value.is_object() && !entriesOf(at(settings, key)).empty()) {
                updateMap(settings[key], value);
            } else {
                settings[key] = value;
            }
        }
        if (const Json added = level == 0 && m_config->nebari ? automaticTolerations(*m_config, "user") : Json();
            !added.empty()) {
            settings["tolerations"] = joined(at(written, "tolerations"), added);
        }
    }
    return settings;
}

Json ResolvedProfile::gatewaySettings(std::size_t count) const {
    const Nebari& nebari = m_config->nebari.value();
    Json settings{{"worker_cores", 1}, {"worker_memory", "2G"}, {"scheduler_cores", 1}, {"scheduler_memory", "2G"}};
    if (count > 0) {
        settings.update(Json(entriesOf(m_profile->body)));
    }
    for (const char* key : {"worker_extra_pod_config", "scheduler_extra_pod_config"}) {
        Json& pod = settings[key] = entriesOf(at(settings, key));
        Json selector = entriesOf(at(pod, "nodeSelector"));
        // Before 2022.11.1 the default was merged over the profile's selector.
        if (!pod.contains("nodeSelector") || !nebari.isFrom({2022, 11, 1})) {
            selector.update(Json(nebari.workerSelector));
        }
        pod["nodeSelector"] = selector;
        pod["tolerations"] = joined(at(pod, "tolerations"), automaticTolerations(*m_config, "worker"));
    }
    return settings;
}

std::optional<std::size_t> ResolvedProfile::writerOf(const YamlPath& setting) const {
    for (std::size_t level = m_strata.size(); level-- > 0;) {
        if (findValue(m_strata[level].written, setting)) {
            return level;
        }
    }
    return std::nullopt;
}

std::optional<Place> ResolvedProfile::sourceOf(const YamlPath& setting) const {
    if (const auto level = writerOf(setting)) {
        return m_strata[*level].place / setting;
    }
    const Hub& hub = m_config->hubs[m_profile->hub];
    const auto copied = std::ranges::find(chartKeys(), setting.steps[0], [](const auto& each) { return each.first; });
    std::vector homes{configuredKey(setting.steps[0])};
    if (copied != chartKeys().end()) {
        homes.push_back(copied->second);
    }
    const YamlPath rest{{setting.steps.begin() + 1, setting.steps.end()}};
    for (const YamlPath& home : homes) {
        if (const auto whole = m_config->placeOf(hub, home)) {
            return m_config->placeOf(hub, home / rest).value_or(*whole);
        }
    }
    return std::nullopt;
}

Place ResolvedProfile::placeOf(const YamlPath& setting) const {
    return sourceOf(setting).value_or(m_picks.empty() ? m_profile->place : m_picks.back()->place);
}

std::optional<YamlPath> ResolvedProfile::overruling(Role role, std::string_view what) const {
    const Json all = settings();
    const bool isOfPod = what == "nodeSelector" || what == "tolerations";
    std::vector<YamlPath> rivals;
    if (role == Role::Notebook && isOfPod) {
        rivals = {{{"extra_pod_config", std::string(what)}},
                  {{"extra_pod_config", what == "tolerations" ? "tolerations" : "node_selector"}}};
    } else if (role == Role::Notebook) {
        rivals = {{{"extra_container_config", "resources"}}};
    }
    if (what == resource::cpu || what == resource::memory) {
        rivals.push_back(keysOf(role).requests / what);
    }
    const auto found =
        std::ranges::find_if(rivals, [&](const YamlPath& each) { return findValue(all, each) != nullptr; });
    return found == rivals.end() ? std::nullopt : std::optional(*found);
}

bool affectsPlacement(std::string_view setting) {
    constexpr std::array others{"node_selector",    "tolerations",     "extra_pod_config",   "extra_container_config",
                                "extra_containers", "init_containers", "priority_class_name"};
    constexpr std::array amounts{
        "cpu_guarantee",        "cpu_limit", "mem_guarantee", "mem_limit", "extra_resource_guarantees",
        "extra_resource_limits"};
    return includes(others, setting) || includes(amounts, setting) || setting.ends_with("_affinity_required");
}

bool typedPlacement(const Json& settings) {
    // The number of cores cannot be text at all, which is a fault and not a doubt.
    return std::ranges::any_of(entriesOf(settings), [](const auto& each) {
        return affectsPlacement(each.first) && !each.first.starts_with("cpu_") &&
               contains(printJson(each.second), "{value}");
    });
}

std::vector<const Choice*> offeredIn(const ProfileOption& option) {
    std::vector<const Choice*> all;
    std::ranges::transform(option.choices, std::back_inserter(all), [](const Choice& each) { return &each; });
    if (option.unlisted) {
        all.push_back(&*option.unlisted);
    }
    return all;
}

std::size_t combinationCount(const HubConfig& config, const Profile& profile) {
    constexpr std::size_t countless = 1'000'000'000;
    std::size_t count = 1;
    for (const auto& choices : decidingOptions(config, profile)) {
        count = std::min(count * choices.size(), countless);
    }
    return count;
}

std::vector<ResolvedProfile> resolveAll(const HubConfig& config, const Profile& profile) {
    const auto options = decidingOptions(config, profile);
    const std::size_t count = std::min(combinationCount(config, profile), combinationLimit);
    std::vector<ResolvedProfile> allResolved;
    for (std::size_t number = 0; number < count; ++number) {
        std::vector<const Choice*> picks(options.size());
        for (std::size_t at = options.size(), rest = number; at-- > 0; rest /= options[at].size()) {
            picks[at] = options[at][rest % options[at].size()];
        }
        allResolved.emplace_back(config, profile, std::move(picks));
    }
    return allResolved;
}

} // namespace headroom

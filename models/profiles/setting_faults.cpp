#include "profiles/setting_faults.h"

#include "kube/manifest_rules.h"
#include "profiles/templates.h"

namespace headroom {
namespace {

using Consequence = SettingFault::Effect;

/// A type of traitlets, with the settings of KubeSpawner 7 and Dask Gateway that have it. Amounts are judged apart.
struct Trait {
    std::string_view needed;
    bool (*accepts)(const Json&);
    std::string_view settings;
};

bool isFlag(const Json& value) {
    return value.is_boolean() || value == 0 || value == 1;
}

/// To Python, true and false are numbers.
bool isInteger(const Json& value) {
    return isWholeNumber(value) || value.is_boolean();
}

/// traitlets takes one text for a list of it.
bool isListOfText(const Json& value) {
    return value.is_string() || (value.is_array() && std::all_of(value.begin(), value.end(),
                                                                 [](const Json& each) { return each.is_string(); }));
}

bool isListOfIds(const Json& value) {
    return value.is_array() &&
           std::all_of(value.begin(), value.end(), [](const Json& each) { return parseDecimal(textOf(each)) >= 0; });
}

bool isImage(const Json& value) {
    return value.is_string() && !textOf(value).empty() && !contains(textOf(value), " ");
}

/// In a map, a null takes back an item of the one beneath.
bool holdsMaps(const Json& value) {
    return value.is_structured() && std::all_of(value.begin(), value.end(), [&](const Json& each) {
               return each.is_object() || (value.is_object() && each.is_null());
           });
}

constexpr std::string_view listsOfMaps =
    "extra_containers init_containers node_affinity_preferred node_affinity_required pod_affinity_preferred "
    "pod_affinity_required pod_anti_affinity_preferred pod_anti_affinity_required tolerations volume_mounts volumes";

const Trait* traitOf(const std::string& key) {
    static const std::vector<Trait> traits{
        {"text", [](const Json& value) { return value.is_string(); },
         "component_label default_url dns_name_template ip k8s_api_host k8s_api_ssl_ca_cert namespace "
         "notebook_dir pod_connect_ip pod_name_template priority_class_name pvc_name_template secret_mount_path "
         "secret_name_template slow_spawn_message user_namespace_template"},
        {"text", [](const Json& value) { return value.is_string() || value.is_null(); },
         "hub_connect_ip hub_connect_url image_pull_policy scheduler_name service_account storage_capacity "
         "storage_class working_dir"},
        {"a whole number, without quotes", isInteger,
         "consecutive_failure_limit delete_grace_period http_timeout hub_connect_port k8s_api_request_retry_timeout "
         "k8s_api_request_timeout poll_interval port slow_spawn_message_frequency slow_spawn_message_threshold "
         "start_timeout"},
        {"a whole number from 0, without quotes",
         [](const Json& value) {
             return value.is_null() || value.is_boolean() || (isWholeNumber(value) && value >= 0);
         },
         "fs_gid gid uid"},
        {"true or false, without quotes", isFlag,
         "debug delete_pvc delete_stopped_pods disable_user_config enable_user_namespaces events_enabled "
         "handle_legacy_names privileged remember_pvc_name services_enabled storage_pvc_ensure"},
        {"true or false, without quotes", [](const Json& value) { return isFlag(value) || value.is_null(); },
         "allow_privilege_escalation automount_service_account_token k8s_api_verify_ssl"},
        {"a map", [](const Json& value) { return value.is_object(); },
         "common_labels container_security_context environment extra_annotations extra_container_config extra_labels "
         "extra_pod_config extra_resource_guarantees extra_resource_limits group_overrides lifecycle_hooks "
         "node_selector pod_security_context storage_extra_annotations storage_extra_labels storage_selector "
         "user_namespace_annotations user_namespace_labels scheduler_extra_container_config "
         "scheduler_extra_pod_annotations scheduler_extra_pod_config scheduler_extra_pod_labels "
         "worker_extra_container_config worker_extra_pod_annotations worker_extra_pod_config worker_extra_pod_labels"},
        {"a number", [](const Json& value) { return value.is_number(); }, "poll_jitter"},
        {"a list of numbers", isListOfIds, "supplemental_gids"},
        {"a list of text", isListOfText, "args env_keep storage_access_modes"},
        {"the name of an image, as text", isImage, "image"},
        {"text or a list of text", [](const Json& value) { return isListOfText(value) || value.is_null(); }, "cmd"},
        {"text or a list", [](const Json& value) { return value.is_string() || value.is_array(); },
         "image_pull_secrets"},
        {"safe or escape", [](const Json& value) { return value == "safe" || value == "escape"; }, "slug_scheme"},
        {"a Python function, which YAML cannot give", [](const Json& value) { return value.is_null(); },
         "after_pod_created_hook auth_state_hook get_pod_url modify_pod_hook pre_spawn_hook"},
        {"a list of maps", holdsMaps, listsOfMaps}};
    static const auto bySetting = [] {
        std::map<std::string, const Trait*> all;
        for (const Trait& trait : traits) {
            for (const std::string& setting : split(trait.settings, " ")) {
                all[setting] = &trait;
            }
        }
        return all;
    }();
    const auto found = bySetting.find(key);
    return found == bySetting.end() ? nullptr : found->second;
}

/// How a setting becomes a part of the pod.
struct PodPart {
    enum class Form {
        Raw,     ///< The API server gets it as it is.
        Patch,   ///< The same, but it only adds to an object, so it needs no field.
        Fields,  ///< Like a patch, but the Python client reads its keys, and fails on one that it does not know.
        Objects, ///< A list of whole objects, each read by that client.
    };

    Form form = Form::Raw;
    std::string_view type;
};

const PodPart* podPartOf(const std::string& key) {
    using enum PodPart::Form;
    static const std::map<std::string, PodPart> fragments{
        {"container_security_context", {Raw, "SecurityContext"}},
        {"extra_annotations", {Raw, "map of string"}},
        {"extra_container_config", {Fields, "Container"}},
        {"extra_containers", {Objects, "Container"}},
        {"extra_labels", {Raw, "labels"}},
        {"extra_pod_config", {Fields, "PodSpec"}},
        {"image_pull_policy", {Raw, "Always|IfNotPresent|Never"}},
        {"image_pull_secrets", {Objects, "LocalObjectReference"}},
        {"init_containers", {Objects, "Container"}},
        {"lifecycle_hooks", {Fields, "Lifecycle"}},
        {"node_affinity_preferred", {Objects, "PreferredSchedulingTerm"}},
        {"node_affinity_required", {Objects, "NodeSelectorTerm"}},
        {"node_selector", {Raw, "labels"}},
        {"pod_affinity_preferred", {Objects, "WeightedPodAffinityTerm"}},
        {"pod_affinity_required", {Objects, "PodAffinityTerm"}},
        {"pod_anti_affinity_preferred", {Objects, "WeightedPodAffinityTerm"}},
        {"pod_anti_affinity_required", {Objects, "PodAffinityTerm"}},
        {"pod_security_context", {Raw, "PodSecurityContext"}},
        {"scheduler_extra_container_config", {Patch, "Container"}},
        {"scheduler_extra_pod_annotations", {Raw, "map of string"}},
        {"scheduler_extra_pod_config", {Patch, "PodSpec"}},
        {"scheduler_extra_pod_labels", {Raw, "labels"}},
        {"tolerations", {Objects, "Toleration"}},
        {"volume_mounts", {Objects, "VolumeMount"}},
        {"volumes", {Objects, "Volume"}},
        {"worker_extra_container_config", {Patch, "Container"}},
        {"worker_extra_pod_annotations", {Raw, "map of string"}},
        {"worker_extra_pod_config", {Patch, "PodSpec"}},
        {"worker_extra_pod_labels", {Raw, "labels"}}};
    const auto found = fragments.find(key);
    return found == fragments.end() ? nullptr : &found->second;
}

void addSchemaFaults(std::vector<SettingFault>& faults, const YamlPath& base, const Json& value,
                     const PodPart& fragment) {
    using enum PodPart::Form;
    const bool isRead = fragment.form == Fields || fragment.form == Objects;
    const Json spelled = isRead && value.is_object() ? withApiSpelling(value, fragment.type) : value;
    for (const SchemaFault& fault : findSchemaFaults(spelled, fragment.type)) {
        const bool isOwn = fault.path.size() == 1;
        if (isOwn && fault.type == SchemaFault::Type::Missing && (fragment.form == Fields || fragment.form == Patch)) {
            continue;
        }
        Consequence effect = Consequence::PodRefused;
        if (fault.type == SchemaFault::Type::UnknownKey) {
            // KubeSpawner itself refuses snake_case in a security context.
            const bool isRefused =
                isRead || (fragment.type.ends_with("SecurityContext") && contains(fault.path[0], "_"));
            effect = isOwn && isRefused ? Consequence::SpawnerFails : Consequence::Ignored;
        }
        faults.push_back({effect, fault.type, base / YamlPath{fault.path}, fault.problem, fault.meant});
    }
}

void addVariableFaults(std::vector<SettingFault>& faults, const std::string& key, const Json& variables) {
    for (const auto& [name, value] : entriesOf(variables)) {
        addSchemaFaults(faults, {{key, name}}, value,
                        value.is_object() ? PodPart{PodPart::Form::Fields, "EnvVar"}
                                          : PodPart{PodPart::Form::Raw, "string"});
    }
}

} // namespace

std::optional<SettingFault> traitFault(const HubConfig& config, const std::string& key, const Json& value) {
    const Trait* trait = traitOf(key);
    const auto fault = [&](std::string_view needed) {
        const bool needsQuotes = needed == "text" && !value.is_structured() && !value.is_null();
        return SettingFault{Consequence::SpawnerFails,
                            needsQuotes ? SchemaFault::Type::NotText : SchemaFault::Type::Invalid,
                            {{key}},
                            "must be " + std::string(needed) + (value.is_null() ? ", and cannot be null" : "")};
    };
    // Nebari's own code reads a profile first.
    if (!trait || (value.is_null() && config.nebari)) {
        return std::nullopt;
    }
    if (!trait->accepts(value)) {
        return fault(trait->needed);
    }
    if (config.needsLists && value.is_object() && trait->settings == listsOfMaps) {
        return fault("a list before KubeSpawner 7.0");
    }
    return std::nullopt;
}

std::vector<SettingFault> fragmentFaults(const std::string& key, const Json& value) {
    std::vector<SettingFault> faults;
    const Json expanded = takesTemplates(key) ? withTemplatesFilled(value) : value;
    const PodPart* fragment = podPartOf(key);
    if (key == "environment") {
        addVariableFaults(faults, key, expanded);
    } else if (fragment && fragment->form == PodPart::Form::Objects && expanded.is_structured()) {
        for (const auto& [step, item] : expanded.items()) {
            // A pull secret may be only a name.
            addSchemaFaults(faults, {{key, step}}, item.is_string() ? Json() : item, *fragment);
        }
    } else if (fragment && fragment->form != PodPart::Form::Objects) {
        addSchemaFaults(faults, {{key}}, expanded, *fragment);
    }
    return faults;
}

} // namespace headroom

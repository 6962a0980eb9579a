#include "profiles/keys.h"

#include <array>
#include <map>

namespace headroom {
namespace {

/// The settings of KubeSpawner 1.1 to 7, with those of the Spawner that it extends.
constexpr std::string_view spawnerKeys =
    "after_pod_created_hook allow_privilege_escalation apply_user_options args auth_state_hook "
    "automount_service_account_token cmd common_labels component_label consecutive_failure_limit "
    "container_security_context cpu_guarantee cpu_limit debug default_url delete_grace_period delete_pvc "
    "delete_stopped_pods disable_user_config dns_name_template enable_user_namespaces env_keep environment "
    "events_enabled extra_annotations extra_container_config extra_containers extra_labels extra_pod_config "
    "extra_resource_guarantees extra_resource_limits fs_gid get_pod_url gid group_overrides handle_legacy_names "
    "http_timeout hub_connect_ip hub_connect_port hub_connect_url image image_pull_policy image_pull_secrets "
    "image_spec init_containers ip k8s_api_host k8s_api_request_retry_timeout k8s_api_request_timeout "
    "k8s_api_ssl_ca_cert lifecycle_hooks mem_guarantee mem_limit modify_pod_hook namespace node_affinity_preferred "
    "node_affinity_required node_selector notebook_dir oauth_client_allowed_scopes pod_affinity_preferred "
    "pod_affinity_required pod_anti_affinity_preferred pod_anti_affinity_required pod_connect_ip pod_name "
    "pod_name_template pod_security_context poll_interval poll_jitter port post_stop_hook pre_spawn_hook "
    "priority_class_name privileged pvc_name pvc_name_template scheduler_name secret_mount_path secret_name_template "
    "server_token_scopes service_account services_enabled slug_scheme ssl_alt_names start_timeout "
    "storage_access_modes storage_capacity storage_class storage_extra_annotations storage_extra_labels "
    "storage_pvc_ensure storage_selector supplemental_gids tolerations uid user_namespace_annotations "
    "user_namespace_labels user_namespace_template volume_mounts volumes working_dir "
    "k8s_api_verify_ssl remember_pvc_name slow_spawn_message slow_spawn_message_frequency slow_spawn_message_threshold";

Strings gatewayKeys() {
    Strings keys =
        split("adaptive_period cluster_max_cores cluster_max_memory cluster_max_workers environment idle_timeout "
              "image image_pull_policy image_pull_secrets namespace worker_threads",
              " ");
    for (const std::string& key :
         split("cmd cores cores_limit extra_container_config extra_pod_annotations extra_pod_config "
               "extra_pod_labels memory memory_limit",
               " ")) {
        keys.insert(keys.end(), {"worker_" + key, "scheduler_" + key});
    }
    return keys;
}

const Strings& keysIn(KeySet set) {
    static const std::array<Strings, 9> sets{
        split(spawnerKeys, " "),
        gatewayKeys(),
        split("display_name slug description default kubespawner_override profile_options allowed_groups allowed_teams",
              " "),
        split("display_name description default kubespawner_override profile_options access users groups", " "),
        split("display_name slug description default kubespawner_override allowed_groups allowed_teams", " "),
        split("jupyterlab dask_worker", " "),
        split("instance min_nodes max_nodes taints gpu single_subnet permissions_boundary spot launch_template", " "),
        split("instance min_nodes max_nodes taints labels preemptible guest_accelerators", " "),
        split("instance min_nodes max_nodes taints", " ")};
    return sets.at(static_cast<std::size_t>(set));
}

std::string lettersOf(std::string_view key) {
    std::string letters = lowered(key);
    std::erase_if(letters, [](char each) { return each == '_' || each == '-'; });
    return letters;
}

} // namespace

bool isKnownKey(KeySet set, std::string_view key) {
    return includes(keysIn(set), key);
}

std::string keyResembling(KeySet set, std::string_view key) {
    static const std::map<std::string, std::string> synonyms{
        {"memorylimit", "mem_limit"},       {"memoryguarantee", "mem_guarantee"}, {"memrequest", "mem_guarantee"},
        {"memoryrequest", "mem_guarantee"}, {"cpurequest", "cpu_guarantee"},      {"extratolerations", "tolerations"}};
    const std::string letters = lettersOf(key.substr(0, 100));
    if (set == KeySet::Spawner && synonyms.contains(letters)) {
        return synonyms.at(letters);
    }
    const auto distanceTo = [&](const std::string& known) { return editDistance(letters, lettersOf(known)); };
    const std::string& closest = *std::ranges::min_element(keysIn(set), {}, distanceTo);
    return distanceTo(closest) <= std::min<std::size_t>(2, letters.size() / 4) ? closest : "";
}

} // namespace headroom

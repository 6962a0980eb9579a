#include "profiles/spawn.h"

#include "formats/spawner_values.h"
#include "kube/manifest.h"
#include "kube/manifest_keys.h"
#include "profiles/templates.h"
#include <array>

namespace headroom {
namespace {

Json objectsIn(const Json& list, std::string_view type) {
    Json objects = asList(list);
    std::ranges::transform(objects, objects.begin(), [&](const Json& each) { return withApiSpelling(each, type); });
    return objects;
}

Json withoutNulls(const Json& map) {
    Json::object_t entries = entriesOf(map);
    std::erase_if(entries, [](const auto& each) { return each.second.is_null(); });
    return entries;
}

/// Helm writes 1e3 as 1000, and the API server takes no 1000.0 for a whole number.
Json withPlainIntegers(Json value) {
    if (const auto integer = value.is_number_float() ? integerOf(value) : std::nullopt) {
        return *integer;
    }
    if (value.is_structured()) {
        std::for_each(value.begin(), value.end(), [](Json& each) { each = withPlainIntegers(std::move(each)); });
    }
    return value;
}

Json amountsOf(const Json& cores, const Json& bytes) {
    Json amounts = Json::object();
    if (const auto amount = spawnerCores(cores, true); amount && amount->isPositive()) {
        amounts["cpu"] = amount->asCount();
    }
    if (const auto amount = spawnerBytes(bytes); amount && amount->isPositive()) {
        amounts["memory"] = amount->asCount();
    }
    return amounts;
}

Json notebookContainer(const Json& settings) {
    Json requests = amountsOf(at(settings, "cpu_guarantee"), at(settings, "mem_guarantee"));
    Json limits = amountsOf(at(settings, "cpu_limit"), at(settings, "mem_limit"));
    requests.update(withoutNulls(at(settings, "extra_resource_guarantees")));
    limits.update(withoutNulls(at(settings, "extra_resource_limits")));
    const Json& escalates = at(settings, "allow_privilege_escalation");
    Json security = withoutNulls({{"runAsUser", at(settings, "uid")},
                                  {"runAsGroup", at(settings, "gid")},
                                  {"privileged", isYes(at(settings, "privileged"))},
                                  {"allowPrivilegeEscalation", escalates.is_null() ? Json() : Json(isYes(escalates))}});
    security.update(withoutNulls(at(settings, "container_security_context")));
    Json container{{"name", "notebook"},
                   {"image", textOf(at(settings, "image"))},
                   {"resources", {{"requests", requests}, {"limits", limits}}},
                   {"lifecycle", withApiSpelling(at(settings, "lifecycle_hooks"), "Lifecycle")},
                   {"securityContext", security}};
    container.update(withApiSpelling(at(settings, "extra_container_config"), "Container"));
    return container;
}

Json notebookSpec(const Json& settings) {
    constexpr auto required = "requiredDuringSchedulingIgnoredDuringExecution";
    Json spec{{"containers", objectsIn(at(settings, "extra_containers"), "Container")},
              {"initContainers", objectsIn(at(settings, "init_containers"), "Container")},
              {"nodeSelector", withoutNulls(at(settings, "node_selector"))},
              {"tolerations", objectsIn(at(settings, "tolerations"), "Toleration")},
              {"priorityClassName", textOf(at(settings, "priority_class_name"))},
              {"serviceAccountName", textOf(at(settings, "service_account"))},
              {"securityContext", withoutNulls(at(settings, "pod_security_context"))}};
    spec["containers"].insert(spec["containers"].begin(), notebookContainer(settings));
    spec["affinity"]["podAffinity"][required] = objectsIn(at(settings, "pod_affinity_required"), "PodAffinityTerm");
    spec["affinity"]["podAntiAffinity"][required] =
        objectsIn(at(settings, "pod_anti_affinity_required"), "PodAffinityTerm");
    if (const Json terms = objectsIn(at(settings, "node_affinity_required"), "NodeSelectorTerm"); !terms.empty()) {
        spec["affinity"]["nodeAffinity"][required]["nodeSelectorTerms"] = terms;
    }
    // Each of its fields replaces the one that was worked out.
    spec.update(withApiSpelling(at(settings, "extra_pod_config"), "PodSpec"));
    return spec;
}

/// The gateway's merge: maps merge, and lists are appended.
void mergeDeep(Json& target, const Json& more) {
    if (target.is_array() && more.is_array()) {
        target.insert(target.end(), more.begin(), more.end());
    } else if (target.is_object() && more.is_object()) {
        for (const auto& [key, value] : entriesOf(more)) {
            mergeDeep(target[key], value);
        }
    } else if (!more.is_null()) {
        target = more;
    }
}

Json gatewaySpec(const Json& settings, Role role) {
    const RoleKeys& keys = keysOf(role);
    const Json requests = amountsOf(at(settings, keys.cpuRequest), at(settings, keys.memoryRequest));
    Json limits = requests;
    limits.update(amountsOf(at(settings, keys.cpuLimit), at(settings, keys.memoryLimit)));
    Json container{{"name", role == Role::Worker ? "dask-worker" : "dask-scheduler"},
                   {"image", textOf(at(settings, "image"))},
                   {"resources", {{"requests", requests}, {"limits", limits}}}};
    mergeDeep(container, entriesOf(at(settings, keys.limits.steps[0])));
    Json spec{{"containers", Json::array({container})}};
    mergeDeep(spec, at(settings, keys.selector.steps[0]));
    return spec;
}

} // namespace

Json manifestOf(const ResolvedProfile& resolved, Role role) {
    Json settings = resolved.settings();
    for (const auto& [key, value] : settings.items()) {
        value = role == Role::Notebook && takesTemplates(key) ? withTemplatesFilled(value) : value;
    }
    Json spec = role == Role::Notebook ? notebookSpec(settings) : gatewaySpec(settings, role);
    spec.erase("volumes");
    Json labels = withoutNulls(
        at(settings, std::array{"extra_labels", "worker_extra_pod_labels", "scheduler_extra_pod_labels"}.at(
                         static_cast<std::size_t>(role))));
    labels.update(
        role == Role::Notebook
            ? Json{{"app", "jupyterhub"}, {"component", "singleuser-server"}, {"hub.jupyter.org/username", "user"}}
            : Json{{"app.kubernetes.io/name", "dask-gateway"},
                   {"app.kubernetes.io/component", role == Role::Worker ? "dask-worker" : "dask-scheduler"},
                   {"gateway.dask.org/cluster", "new"}});
    return {{"apiVersion", "v1"},
            {"kind", "Pod"},
            {"metadata", {{"name", "profile"}, {"labels", labels}}},
            {"spec", withPlainIntegers(withoutUnknownKeys(std::move(spec), "PodSpec"))}};
}

Result<Pod> podOf(const ResolvedProfile& resolved, Role role, const std::string& ns) {
    return readManifests(printJson(manifestOf(resolved, role)), "pod", ns)
        .map([](const std::vector<Manifest>& manifests) { return manifests[0].pod; })
        .map_error([](Error error) {
            // The line is one of a text that nobody wrote.
            error.message = after(error.message, ": ");
            return error;
        });
}

Json asList(const Json& value) {
    Json list = itemsOf(value);
    for (const auto& [key, item] : entriesOf(value)) {
        if (!item.is_null()) {
            list.push_back(item);
        }
    }
    return list;
}

} // namespace headroom

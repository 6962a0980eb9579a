#include "actions/writes.h"

#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int mostConflicts = 5;
constexpr int conflict = 409;

bool mayHaveLanded(const Result<Reply>& reply) {
    return reply ? reply->status >= 500 : reply.error().stage == Stage::Connection;
}

tl::unexpected<Error> writeError(const Result<Reply>& reply, const std::string& action, Mode mode) {
    const Error error = reply ? refusal(*reply, action) : reply.error();
    if (mode == Mode::Real && mayHaveLanded(reply)) {
        return failure(Stage::Unconfirmed,
                       fmt::format("The request to {} may or may not have landed. {}", action, error.message),
                       "Look at the cluster before you try again.");
    }
    if (reply && (reply->status == 400 || reply->status == 422)) {
        const Json status = jsonOrNull(reply->body);
        return refuse(
            fmt::format("The API server will not {}: {}.", action, excerpt(textOf(at(status, "message")), 400)), "");
    }
    return tl::make_unexpected(error);
}

/// The operations that `edit` calls for, with their preconditions. None where nothing would change.
Result<Json> operationsFor(ClusterClient& cluster, const ObjectRef& object, const Edit& edit) {
    return cluster.get(object).and_then([&](const Json& current) {
        Json edited = current;
        return edit(edited).map([&] {
            Json operations = Json::diff(current, edited);
            for (const char* key : {"uid", "resourceVersion"}) {
                if (!operations.empty()) {
                    operations.push_back({{"op", "replace"},
                                          {"path", fmt::format("/metadata/{}", key)},
                                          {"value", at(current, "metadata", key)}});
                }
            }
            return operations;
        });
    });
}

Json deleteOptions(const ObjectRef& object, Mode mode) {
    // In the foreground, a Deployment would stay in the Dask operator's count.
    return {{"propagationPolicy", "Background"},
            {"preconditions", {{"uid", object.uid}}},
            {"dryRun", mode == Mode::DryRun ? Json::array({"All"}) : Json::array()}};
}

Json valueAt(const Json& object, const Json::json_pointer& path) {
    return object.contains(path) ? object[path] : Json();
}

bool isGone(const Result<Reply>& reply) {
    return reply && (reply->isSuccess() || reply->status == 404 || reply->status == conflict);
}

Result<Json> createObject(ClusterClient& cluster, const ObjectRef& object, const Json& body, Mode mode) {
    return cluster.pathOf(object.kind, object.ns).and_then([&](const std::string& path) -> Result<Json> {
        const auto reply =
            cluster.send({.path = path + (mode == Mode::DryRun ? "?dryRun=All&" : "?") + "fieldManager=headroom",
                          .method = "POST",
                          .body = printJson(body)});
        if (reply && reply->isSuccess()) {
            return jsonOrNull(reply->body);
        }
        auto landed = mode == Mode::Real && mayHaveLanded(reply) ? cluster.get(object) : cancelled();
        return landed ? landed : writeError(reply, "create " + object.describe(), mode);
    });
}

/// An API server silently drops a field that its version lacks.
std::string droppedField(const Json& sent, const Json& kept) {
    for (const auto& [key, value] : entriesOf(at(sent, "spec"))) {
        if (!at(kept, "spec").contains(key)) {
            return key;
        }
    }
    return at(sent, "spec").contains("jobTemplate")
               ? droppedField(at(sent, "spec", "jobTemplate"), at(kept, "spec", "jobTemplate"))
               : "";
}

} // namespace

Result<void> patchObject(ClusterClient& cluster, const ObjectRef& object, Mode mode, const Edit& edit) {
    const auto path = cluster.pathOf(object.kind, object.ns, object.name);
    for (int attempt = 0; attempt < mostConflicts; ++attempt) {
        const auto operations = path.and_then([&](const auto&) { return operationsFor(cluster, object, edit); });
        if (!operations || operations->empty()) {
            return operations.map([](const Json&) {});
        }
        const auto reply =
            cluster.send({.path = *path + (mode == Mode::DryRun ? "?dryRun=All&" : "?") + "fieldManager=headroom",
                          .method = "PATCH",
                          .body = printJson(*operations),
                          .contentType = "application/json-patch+json"});
        if ((reply && reply->isSuccess()) ||
            (mayHaveLanded(reply) && operationsFor(cluster, object, edit) == Result<Json>(Json::array()))) {
            return {};
        }
        if (!reply || reply->status != conflict) {
            return writeError(reply, "patch " + object.describe(), mode);
        }
    }
    return failure(Stage::Server, object.describe() + " keeps changing, so it was not patched.", "Try again.");
}

Result<void> applyPatch(ClusterClient& cluster, const PatchStep& step, Mode mode) {
    return patchObject(cluster, step.object, mode, [&](Json& object) -> Result<void> {
        for (const FieldEdit& edit : step.edits) {
            const Json current = valueAt(object, edit.path);
            if (current == edit.after) {
                continue;
            }
            if (current != edit.before) {
                return refuse(fmt::format("Something else has changed {} of {} since the plan was made.",
                                          edit.path.to_string(), step.object.describe()),
                              "Look at the new plan, and try again.");
            }
            if (edit.after.is_null()) {
                object[edit.path.parent_pointer()].erase(edit.path.back());
            } else {
                object[edit.path] = edit.after;
            }
        }
        return {};
    });
}

Result<void> createObjects(ClusterClient& cluster, const CreateStep& step, Mode mode) {
    std::optional<ObjectRef> owner;
    for (auto [object, body] : step.objects) {
        if (owner) {
            body["metadata"]["ownerReferences"] =
                Json::array({{{"apiVersion", at(step.objects[0].second, "apiVersion")},
                              {"kind", kindName(owner->kind)},
                              {"name", owner->name},
                              {"uid", owner->uid}}});
        }
        const auto created = createObject(cluster, object, body, mode);
        if (!created) {
            std::ignore = owner && mode == Mode::Real ? deleteObject(cluster, *owner, mode) : Result<void>();
            return tl::make_unexpected(created.error());
        }
        if (const std::string field = droppedField(body, *created); mode == Mode::DryRun && !field.empty()) {
            return refuse(fmt::format("The API server does not keep the field {} of {}.", field, object.describe()),
                          "It needs Kubernetes 1.29 or later.");
        }
        owner = owner ? owner : refTo(object.kind, *created);
    }
    return {};
}

Result<void> deleteObject(ClusterClient& cluster, const ObjectRef& object, Mode mode) {
    return cluster.pathOf(object.kind, object.ns, object.name).and_then([&](const std::string& path) -> Result<void> {
        const auto reply =
            cluster.send({.path = path, .method = "DELETE", .body = printJson(deleteOptions(object, mode))});
        if (isGone(reply) || (mayHaveLanded(reply) && cluster.send({path}).value_or(Reply()).status == 404)) {
            return {};
        }
        return writeError(reply, "delete " + object.describe(), mode);
    });
}

Result<std::string> evictPod(ClusterClient& cluster, const ObjectRef& pod, Mode mode) {
    const Json eviction{{"apiVersion", "policy/v1"},
                        {"kind", "Eviction"},
                        {"metadata", {{"name", pod.name}, {"namespace", pod.ns}}},
                        {"deleteOptions", deleteOptions(pod, mode)}};
    return cluster.pathOf(Kind::Pod, pod.ns, pod.name).and_then([&](const std::string& path) -> Result<std::string> {
        const auto reply = cluster.send({.path = path + (mode == Mode::DryRun ? "/eviction?dryRun=All" : "/eviction"),
                                         .method = "POST",
                                         .body = printJson(eviction)});
        if (reply && reply->status == 429) {
            const Json status = jsonOrNull(reply->body);
            const std::string cause = textOf(at(firstOf(at(status, "details", "causes")), "message"));
            return excerpt(cause.empty() ? "The API server asks to wait" : cause);
        }
        return isGone(reply) ? Result<std::string>("") : writeError(reply, "evict " + pod.describe(), mode);
    });
}

void annotate(Json& object, const std::string& key, const Json& value) {
    if (!value.is_null()) {
        object["metadata"]["annotations"][key] = value;
    } else if (at(object, "metadata", "annotations").contains(key)) {
        object["metadata"]["annotations"].erase(key);
    }
}

} // namespace headroom

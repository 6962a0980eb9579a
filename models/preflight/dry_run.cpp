#include "preflight/dry_run.h"

#include "kube/api_client.h"
#include "profiles/spawn.h"

#include <fmt/format.h>

#include <array>
#include <ranges>
#include <set>

namespace headroom {
namespace {

constexpr std::size_t mostDryRuns = 300;
constexpr auto dryRunName = "headroom-dry-run";

/// Each of the combination's pods. Mounts would lack their volumes, and variables may hold secrets.
std::vector<Json> manifestsToTry(const ResolvedCheck& check) {
    std::vector<Json> manifests;
    if (!check.pod || hasSeverity(check.findings, Severity::Critical)) {
        return manifests;
    }
    for (const Role role : check.resolved.roles()) {
        Json& manifest = manifests.emplace_back(manifestOf(check.resolved, role));
        manifest["metadata"]["name"] = dryRunName;
        for (const char* list : {"containers", "initContainers"}) {
            for (Json& container : manifest["spec"][list]) {
                container = entriesOf(container);
                std::ranges::for_each(std::array{"env", "volumeDevices", "volumeMounts"},
                                      [&](const char* key) { container.erase(key); });
                container["image"] =
                    textOf(at(container, "image")).empty() ? "quay.io/jupyterhub/singleuser:5" : container["image"];
            }
        }
    }
    return manifests;
}

/// Validation and the built-in admission plugins judge the pod alone. A webhook or a policy may judge who asks.
PodRefusal::Blame blameFor(const Json& status) {
    constexpr std::array ofThePod{"no PriorityClass with name",      "pod rejected: RuntimeClass",
                                  "usage per Container is",          "usage per Pod is",
                                  "limit to request ratio",          "failed quota: ",
                                  "violates PodSecurity \"baseline", "cannot be handled as a Pod"};
    const std::string message = textOf(at(status, "message"));
    if (message.starts_with("admission webhook") || contains(message, "ValidatingAdmissionPolicy")) {
        return PodRefusal::Blame::Unclear;
    }
    if (at(status, "reason") == "Invalid" ||
        std::ranges::any_of(ofThePod, [&](const char* each) { return contains(message, each); })) {
        return PodRefusal::Blame::Pod;
    }
    return contains(message, "exceeded quota: ") ? PodRefusal::Blame::Quota : PodRefusal::Blame::Unclear;
}

Result<void> checkMayCreatePods(ClusterClient& cluster, const std::string& ns) {
    const Json review{
        {"apiVersion", "authorization.k8s.io/v1"},
        {"kind", "SelfSubjectAccessReview"},
        {"spec", {{"resourceAttributes", {{"namespace", ns}, {"verb", "create"}, {"resource", "pods"}}}}}};
    return cluster
        .fetch({.path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                .method = "POST",
                .body = printJson(review)},
               "ask for its own rights")
        .and_then([&](const Json& answer) {
            return isTrue(at(answer, "status", "allowed"))
                       ? Result<void>()
                       : failure(Stage::Forbidden, fmt::format("This account may not create pods in namespace {}.", ns),
                                 "");
        });
}

/// It fails where the answer is not about the pod.
Result<std::optional<PodRefusal>> dryRunPod(ClusterClient& cluster, const std::string& ns, const Json& manifest) {
    return cluster
        .send({.path = fmt::format("/api/v1/namespaces/{}/pods?dryRun=All", percentEncoded(ns)),
               .method = "POST",
               .body = printJson(manifest)})
        .and_then([&](const Reply& reply) -> Result<std::optional<PodRefusal>> {
            if (reply.isSuccess()) {
                return std::nullopt;
            }
            const Json status = jsonOrNull(reply.body);
            if (at(status, "kind") != "Status" || !includes(std::array{400, 403, 422}, reply.status)) {
                return failure(Stage::Server, refusal(reply, "create a pod in a dry run").message, "");
            }
            const std::string message = textOf(at(status, "message"));
            const std::string opening = fmt::format("\"{}\" is ", dryRunName);
            return PodRefusal{blameFor(status),
                              std::string(contains(message, opening) ? after(after(message, opening), ": ") : message)};
        });
}

void takeRefusal(ResolvedCheck& check, const PodRefusal& refused, const std::string& ns) {
    const bool isSure = refused.blame == PodRefusal::Blame::Pod && !check.isInDoubt;
    std::string_view caveat = isSure ? "" : " The pod that the hub itself asks for may fare better.";
    if (refused.blame == PodRefusal::Blame::Quota) {
        caveat = "";
    } else {
        check.fit = std::min(check.fit, isSure ? Fit::No : Fit::Unknown);
    }
    addFindings(check.findings,
                {findingAt(check.resolved.config(), check.resolved.strata().back().place, LintCode::Refused,
                           isSure ? Severity::Critical : Severity::Warning,
                           fmt::format("In a dry run in namespace {}, the API server refused its pod: {}.{}", ns,
                                       excerpt(refused.message, 1000), caveat))});
}

} // namespace

DryRuns dryRunPods(const Preflight& preflight, ClusterClient& cluster) {
    std::set<Json> manifests;
    for (const ProfileCheck& profile : preflight.profiles) {
        for (const ResolvedCheck& check : profile.allResolved) {
            std::ranges::move(manifestsToTry(check), std::inserter(manifests, manifests.end()));
        }
    }
    DryRuns runs{preflight.ns};
    Result<void> going = manifests.empty() ? Result<void>() : checkMayCreatePods(cluster, runs.ns);
    for (const Json& manifest : manifests | std::views::take(mostDryRuns)) {
        going = going.and_then([&] { return dryRunPod(cluster, runs.ns, manifest); })
                    .map([&](const std::optional<PodRefusal>& refused) { runs.answers.emplace(manifest, refused); });
    }
    runs.gap = going ? "" : going.error().message;
    return runs;
}

void applyDryRuns(Preflight& preflight, const DryRuns& runs) {
    std::int64_t tried = 0;
    std::int64_t all = 0;
    for (ProfileCheck& profile : preflight.profiles) {
        for (ResolvedCheck& check : profile.allResolved) {
            for (const Json& manifest : manifestsToTry(check)) {
                const auto answer = runs.ns == preflight.ns ? runs.answers.find(manifest) : runs.answers.end();
                ++all;
                tried += answer == runs.answers.end() ? 0 : 1;
                if (answer != runs.answers.end() && answer->second) {
                    takeRefusal(check, *answer->second, runs.ns);
                }
            }
            profile.fit = std::min(profile.fit, check.fit);
        }
    }
    if (all > 0) {
        preflight.notes.push_back(fmt::format("The API server tried {} of {} in a dry run.{}{}",
                                              tried == 0 ? "none" : std::to_string(tried), counted(all, "pod"),
                                              runs.gap.empty() ? "" : " ", runs.gap));
    }
}

} // namespace headroom

#include "actions/warm_up/objects.h"

#include "kube/decode/warm_up.h"

#include <QDateTime>
#include <QTimeZone>

#include <fmt/format.h>

namespace headroom {
namespace {

// A weekly run that starts late also ends late.
constexpr Seconds latestWeeklyStart{600};

Json expressionsJson(const Requirements& requirements) {
    Json list = Json::array();
    for (const Requirement& each : requirements) {
        list.push_back({{"key", each.key}, {"operator", operatorName(each.op)}, {"values", each.values}});
    }
    return list;
}

Json affinityJson(const Pod& pod) {
    constexpr auto required = "requiredDuringSchedulingIgnoredDuringExecution";
    Json affinity;
    for (const NodeSelectorTerm& term : pod.requirements.nodeAffinity) {
        affinity["nodeAffinity"][required]["nodeSelectorTerms"].push_back(
            {{"matchExpressions", expressionsJson(term.labels)}, {"matchFields", expressionsJson(term.fields)}});
    }
    for (const PodAffinityTerm& term : pod.requirements.antiAffinity) {
        affinity["podAntiAffinity"][required].push_back(
            {{"labelSelector", {{"matchExpressions", expressionsJson(term.pods.value())}}},
             {"topologyKey", term.topologyKey}});
    }
    return affinity;
}

Json podTemplate(const Placeholders& placeholders, Seconds length) {
    const Pod& pod = placeholders.pod;
    Json tolerations = Json::array();
    for (const Toleration& each : pod.requirements.tolerations) {
        tolerations.push_back({{"key", each.key},
                               {"operator", each.operatorName()},
                               {"value", each.value.value_or("")},
                               {"effect", each.effect ? effectName(*each.effect) : ""}});
    }
    // These meet the restricted Pod Security level.
    constexpr int nobody = 65534;
    const Json security{{"runAsNonRoot", true},
                        {"runAsUser", nobody},
                        {"allowPrivilegeEscalation", false},
                        {"capabilities", {{"drop", {"ALL"}}}},
                        {"seccompProfile", {{"type", "RuntimeDefault"}}}};
    Json containers = Json::array();
    for (const Container& container : pod.containers) {
        Json amounts = Json::object();
        for (const auto& [name, amount] : container.requests) {
            amounts[name] = resource::exact(name, amount);
        }
        containers.push_back({{"name", container.name},
                              {"image", container.image},
                              {"command", {"sleep", std::to_string(length.count())}},
                              {"resources", {{"requests", amounts}, {"limits", amounts}}},
                              {"securityContext", security}});
    }
    return {{"metadata", {{"labels", pod.labels}, {"annotations", pod.annotations}}},
            {"spec",
             {{"containers", containers},
              {"nodeSelector", pod.requirements.nodeSelector},
              {"affinity", affinityJson(pod)},
              {"tolerations", tolerations},
              {"priorityClassName", pod.priorityClass},
              {"runtimeClassName", pod.runtimeClass.empty() ? Json() : Json(pod.runtimeClass)},
              {"imagePullSecrets", placeholders.pullSecrets},
              {"restartPolicy", "Never"},
              {"terminationGracePeriodSeconds", 0},
              {"automountServiceAccountToken", false},
              {"enableServiceLinks", false}}}};
}

/// A placeholder that a user preempts is not made again, or it would bring up one more node. The others carry on.
Json jobSpec(const Placeholders& placeholders, Seconds length) {
    return {{"completionMode", "Indexed"},
            {"completions", placeholders.count},
            {"parallelism", placeholders.count},
            {"backoffLimitPerIndex", 0},
            {"activeDeadlineSeconds", length.count()},
            {"ttlSecondsAfterFinished", 0},
            {"template", podTemplate(placeholders, length)}};
}

Json cronSpec(const WarmUp& warmUp, const Placeholders& placeholders) {
    const bool isWeekly = !warmUp.weeklyIn.empty();
    const QDateTime start = QDateTime::fromSecsSinceEpoch(
        warmUp.start.time_since_epoch().count(),
        isWeekly ? QTimeZone(QByteArray::fromStdString(warmUp.weeklyIn)) : QTimeZone::utc());
    const std::string days = isWeekly ? fmt::format("* * {}", start.date().dayOfWeek() % 7)
                                      : fmt::format("{} {} *", start.date().day(), start.date().month());
    return {
        {"schedule", fmt::format("{} {} {}", start.time().minute(), start.time().hour(), days)},
        {"timeZone", isWeekly ? warmUp.weeklyIn : "Etc/UTC"},
        {"concurrencyPolicy", "Forbid"},
        {"startingDeadlineSeconds", (isWeekly ? std::min(latestWeeklyStart, warmUp.length) : warmUp.length).count()},
        {"jobTemplate",
         {{"metadata", {{"labels", {{warmUpKey, warmUp.name}}}}}, {"spec", jobSpec(placeholders, warmUp.length)}}}};
}

std::pair<ObjectRef, Json> batchObject(Kind kind, const WarmUp& warmUp, Json spec) {
    return {ObjectRef::to(kind, warmUp),
            {{"apiVersion", "batch/v1"},
             {"kind", kindName(kind)},
             {"spec", std::move(spec)},
             {"metadata",
              {{"name", warmUp.name},
               {"namespace", warmUp.ns},
               {"labels", {{warmUpKey, warmUp.name}, {"app.kubernetes.io/managed-by", "headroom"}}}}}}};
}

} // namespace

Pod placeholderFor(const Pod& user, std::int64_t seats, const std::string& warmUpName, bool isSplit) {
    Pod pod{{warmUpName, user.ns}};
    pod.labels = {{warmUpKey, warmUpName}, {"component", "warm-up-placeholder"}};
    // One that an autoscaler moves would not come back.
    pod.annotations = {{"cluster-autoscaler.kubernetes.io/safe-to-evict", "false"},
                       {"karpenter.sh/do-not-disrupt", "true"}};
    for (std::int64_t part = 0; part < (isSplit ? seats : 1); ++part) {
        Resources requests;
        for (const auto& [name, amount] : user.requirements.requests) {
            requests.set(name, amount * (isSplit ? 1 : seats) - user.overhead[name]);
        }
        pod.containers.push_back(
            {fmt::format("placeholder-{}", part), mainContainer(user)->image, ContainerRole::Main, requests, requests});
    }
    pod.runtimeClass = user.runtimeClass;
    pod.requirements = {.nodeSelector = user.requirements.nodeSelector,
                        .nodeAffinity = user.requirements.nodeAffinity,
                        .tolerations = user.requirements.tolerations};
    // Where pod slots or volumes bound a node's seats, two would fit on it by their requests.
    pod.requirements.antiAffinity = {
        {.pods = Requirements{{warmUpKey, Operator::Exists}}, .topologyKey = label::hostname}};
    pod.requirements.requests = effectiveRequests(pod);
    pod.holder = holderOf(pod);
    return pod;
}

CreateStep warmUpObjects(const WarmUp& warmUp, const Placeholders& placeholders, Time now) {
    CreateStep step;
    if (!warmUp.weeklyIn.empty()) {
        step.objects = {batchObject(Kind::WarmUpCronJob, warmUp, cronSpec(warmUp, placeholders))};
    } else if (warmUp.start <= now) {
        step.objects = {batchObject(Kind::WarmUpJob, warmUp, jobSpec(placeholders, warmUp.length))};
    } else {
        // A CronJob cannot fire only once. This Job runs no pod, and takes the CronJob with it at its deadline.
        const Json timer{{"parallelism", 0},
                         {"activeDeadlineSeconds", (warmUp.start + warmUp.length - now).count()},
                         {"ttlSecondsAfterFinished", 0},
                         {"template", podTemplate(placeholders, warmUp.length)}};
        step.objects = {batchObject(Kind::WarmUpJob, warmUp, timer),
                        batchObject(Kind::WarmUpCronJob, warmUp, cronSpec(warmUp, placeholders))};
    }
    if (warmUp.start > now) {
        step.firstRun = warmUp.start;
    }
    step.objects[0].second["metadata"]["annotations"][warmUpKey] = annotationOf(warmUp);
    return step;
}

CreateStep priorityClassObject(const PriorityClass& priority) {
    const Json body{{"apiVersion", "scheduling.k8s.io/v1"},
                    {"kind", "PriorityClass"},
                    {"metadata", {{"name", priority.name}}},
                    {"value", priority.value},
                    {"preemptionPolicy", "Never"},
                    {"description", "For the placeholders of Headroom's warm-ups, which yield to users."}};
    return {{std::pair(ObjectRef::to(Kind::PriorityClass, priority), body)}};
}

} // namespace headroom

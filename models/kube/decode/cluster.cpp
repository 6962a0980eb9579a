#include "kube/decode/cluster.h"

#include "core/scrub.h"
#include "kube/decode/common.h"

namespace headroom::decode {
namespace {

Field firstPresent(std::initializer_list<Field> fields) {
    const auto* present = std::ranges::find_if(fields, [](const Field& field) { return static_cast<bool>(field); });
    return present == fields.end() ? Field() : *present;
}

} // namespace

Node node(Field object) {
    auto result = record<Node>(object);
    const Field status = object["status"];
    result.taints = taints(object["spec"]["taints"]);
    result.cordoned = object["spec"]["unschedulable"].isTrue();
    result.capacity = status["capacity"].resources();
    result.allocatable = status["allocatable"] ? status["allocatable"].resources() : result.capacity;
    result.capacity.fillFrom(result.allocatable);
    result.minorVersion = parseCount(before(after(status["nodeInfo"]["kubeletVersion"].view(), "v1."), "."));
    return result;
}

// Events come in two shapes: v1, and events.k8s.io/v1.
Event event(Field object) {
    auto result = record<Event>(object);
    const Field subject = firstPresent({object["involvedObject"], object["regarding"]});
    result.subject = {subject["kind"].text(), subject["name"].text()};
    result.subjectNamespace = subject["namespace"].text();
    if (result.subjectNamespace.empty() && result.subject.kind == "Pod") {
        result.subjectNamespace = result.ns;
    }
    result.subjectUid = subject["uid"].text();
    result.reason = object["reason"].text();
    result.message = withoutUrlSecrets(firstPresent({object["message"], object["note"]}).text());
    result.source =
        firstPresent({object["source"]["component"], object["reportingController"], object["reportingComponent"]})
            .text();
    // The Dask operator writes the type Error.
    result.warning = object["type"].view() == "Warning" || object["type"].view() == "Error";
    result.count =
        firstPresent({object["series"]["count"], object["count"], object["deprecatedCount"]}).integer().value_or(1);
    result.last = firstPresent({object["series"]["lastObservedTime"], object["lastTimestamp"],
                                object["deprecatedLastTimestamp"], object["eventTime"], object["firstTimestamp"]})
                      .time()
                      .value_or(result.created.value_or(Time()));
    result.first = std::min(
        result.last, firstPresent({object["firstTimestamp"], object["deprecatedFirstTimestamp"], object["eventTime"]})
                         .time()
                         .value_or(result.created.value_or(result.last)));
    result.container = before(after(subject["fieldPath"].view(), "{"), "}");
    result.isAboutInit = subject["fieldPath"].view().starts_with("spec.initContainers");
    return result;
}

DisruptionBudget disruptionBudget(Field object) {
    auto result = record<DisruptionBudget>(object);
    result.pods = labelSelector(object["spec"]["selector"]);
    result.disruptionsAllowed = object["status"]["disruptionsAllowed"].integer().value_or(0);
    return result;
}

Quota quota(Field object) {
    auto result = record<Quota>(object);
    result.hard = firstPresent({object["spec"]["hard"], object["status"]["hard"]}).resources();
    result.used = object["status"]["used"].resources();
    result.scoped = !object["spec"]["scopes"].items().empty() || object["spec"]["scopeSelector"];
    return result;
}

LimitRange limitRange(Field object) {
    auto result = record<LimitRange>(object);
    for (const Field& limit : object["spec"]["limits"].items()) {
        if (limit["type"].view() == "Container") {
            result.defaultLimits.fillFrom(limit["default"].resources());
            result.defaultLimits.fillFrom(limit["max"].resources());
            result.defaultRequests.fillFrom(limit["defaultRequest"].resources());
            result.defaultRequests.fillFrom(result.defaultLimits);
            result.defaultRequests.fillFrom(limit["min"].resources());
            result.min.raiseTo(limit["min"].resources());
            result.max.fillFrom(limit["max"].resources());
        }
    }
    return result;
}

PriorityClass priorityClass(Field object) {
    auto result = record<PriorityClass>(object);
    result.value = object["value"].integer().value_or(0);
    result.globalDefault = object["globalDefault"].isTrue();
    result.preempts = object["preemptionPolicy"].view() != "Never";
    return result;
}

RuntimeClass runtimeClass(Field object) {
    auto result = record<RuntimeClass>(object);
    result.overhead = object["overhead"]["podFixed"].resources();
    result.nodeSelector = object["scheduling"]["nodeSelector"].labels();
    result.tolerations = tolerations(object["scheduling"]["tolerations"]);
    return result;
}

} // namespace headroom::decode

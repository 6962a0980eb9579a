#include "kube/decode/cluster.h"

#include "core/scrub.h"
#include "kube/decode/common.h"

namespace headroom::decode {
namespace {

Field firstPresent(std::initializer_list<Field> fields) {
    const auto* present = std::ranges::find_if(fields, [](const Field& field) { return static_cast<bool>(field); });
    return present == fields.end() ? Field() : *present;
}

std::string attribute(Field device, std::string_view name) {
    for (const Field& each : firstPresent({device["attributes"], device["basic"]["attributes"]}).entries()) {
        if (each.key() == name || after(each.key(), "/") == name) {
            return each["string"].text();
        }
    }
    return "";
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
    result.warning = object["type"].view() == "Warning";
    result.count =
        firstPresent({object["series"]["count"], object["count"], object["deprecatedCount"]}).integer().value_or(1);
    result.last = firstPresent({object["series"]["lastObservedTime"], object["lastTimestamp"],
                                object["deprecatedLastTimestamp"], object["eventTime"], object["firstTimestamp"]})
                      .time()
                      .value_or(result.created.value_or(Time()));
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

DeviceSlice deviceSlice(Field object) {
    auto result = record<DeviceSlice>(object);
    const Field spec = object["spec"];
    result.driver = spec["driver"].text();
    result.nodeName = spec["nodeName"].text();
    result.pool = spec["pool"]["name"].text();
    result.generation = parseInteger(spec["pool"]["generation"].text()).value_or(0);
    for (const Field& device : spec["devices"].items()) {
        result.devices.push_back({device["name"].text(), attribute(device, "type"), attribute(device, "productName")});
    }
    return result;
}

DeviceClaim deviceClaim(Field object) {
    auto result = record<DeviceClaim>(object);
    for (const Field& device : object["status"]["allocation"]["devices"]["results"].items()) {
        if (!device["adminAccess"].isTrue()) {
            result.devices.push_back({device["driver"].text(), device["pool"].text(), device["device"].text()});
        }
    }
    for (const Field& user : object["status"]["reservedFor"].items()) {
        result.pods.push_back(user["name"].text());
    }
    return result;
}

} // namespace headroom::decode

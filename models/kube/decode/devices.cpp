#include "kube/decode/devices.h"

#include "kube/decode/common.h"

namespace headroom::decode {
namespace {

/// The first of these fields that is in use, or nothing.
std::string firstInUse(Field parent, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const Field field = parent[key];
        if (field && !includes(std::array{"[]", "{}", "false"}, field.json())) {
            return key;
        }
    }
    return "";
}

DeviceFact attributeValue(Field field) {
    if (field["int"]) {
        return parseInteger(field["int"].text()).value_or(0);
    }
    if (field["bool"]) {
        return field["bool"].isTrue();
    }
    return field["version"] ? DeviceFact(Version{field["version"].text()}) : field["string"].text();
}

Device deviceOf(Field field, const std::string& driver) {
    const Field facts = field["basic"] ? field["basic"] : field;
    const auto qualified = [&](Field entry) {
        return (contains(entry.key(), "/") ? "" : driver + "/") + std::string(entry.key());
    };
    Device device{field["name"].text()};
    for (const Field& entry : facts["attributes"].entries()) {
        const std::string key = qualified(entry);
        device.attributes.emplace(key, attributeValue(entry));
        device.type = key.ends_with("/type") ? entry["string"].text() : device.type;
        device.model = key.ends_with("/productName") ? entry["string"].text() : device.model;
    }
    for (const Field& entry : facts["capacity"].entries()) {
        device.capacity.emplace(qualified(entry),
                                (entry.isMap() ? entry["value"] : entry).quantity().value_or(Quantity()));
    }
    device.unjudged =
        firstInUse(facts, {"consumesCounters", "allowMultipleAllocations", "taints", "bindingConditions"});
    return device;
}

Strings expressionsOf(Field selectors) {
    Strings expressions;
    for (const Field& selector : selectors.items()) {
        expressions.push_back(selector["cel"]["expression"].text());
    }
    return expressions;
}

void addChoice(DeviceClaim& claim, std::string name, Field field) {
    const bool isAll = field["allocationMode"].view() == "All";
    claim.requests.back().push_back({std::move(name), field["deviceClassName"].text(),
                                     expressionsOf(field["selectors"]),
                                     isAll ? std::nullopt : std::optional(field["count"].integer().value_or(1))});
    claim.unjudged = claim.unjudged.empty() ? firstInUse(field, {"capacity", "adminAccess"}) : claim.unjudged;
}

void fillRequests(DeviceClaim& claim, Field devices) {
    for (const Field& request : devices["requests"].items()) {
        const std::string name = request["name"].text();
        claim.requests.emplace_back();
        for (const Field& choice : request["firstAvailable"].items()) {
            addChoice(claim, name + "/" + choice["name"].text(), choice);
        }
        if (claim.requests.back().empty()) {
            // Before v1beta2 the fields stand in the request itself.
            addChoice(claim, name, request["exactly"] ? request["exactly"] : request);
        }
    }
    for (const Field& constraint : devices["constraints"].items()) {
        claim.constraints.push_back({constraint["requests"].strings(), constraint["matchAttribute"].text()});
        claim.unjudged = constraint["distinctAttribute"] ? "distinctAttribute" : claim.unjudged;
    }
    // The scheduler then fails on every node as soon as one breaks the constraint.
    const auto takesAll = [](const DeviceChoice& each) { return !each.count; };
    if (!claim.constraints.empty() && std::ranges::any_of(claim.requests | std::views::join, takesAll)) {
        claim.unjudged = "allocationMode All with a constraint";
    }
}

} // namespace

DeviceSlice deviceSlice(Field object) {
    auto result = record<DeviceSlice>(object);
    const Field spec = object["spec"];
    result.driver = spec["driver"].text();
    result.nodeName = spec["nodeName"].text();
    result.pool = spec["pool"]["name"].text();
    result.generation = parseInteger(spec["pool"]["generation"].text()).value_or(0);
    result.poolSlices = spec["pool"]["resourceSliceCount"].integer().value_or(1);
    for (const Field& device : spec["devices"].items()) {
        result.devices.push_back(deviceOf(device, result.driver));
    }
    return result;
}

DeviceClaim deviceClaim(Field object) {
    auto result = record<DeviceClaim>(object);
    const Field allocation = object["status"]["allocation"];
    fillRequests(result, object["spec"]["devices"]);
    if (allocation) {
        result.allocatedOn = nodeAffinity(allocation["nodeSelector"]);
    }
    for (const Field& device : allocation["devices"]["results"].items()) {
        if (!device["adminAccess"].isTrue()) {
            result.devices.push_back({device["driver"].text(), device["pool"].text(), device["device"].text()});
        }
    }
    for (const Field& user : object["status"]["reservedFor"].items()) {
        result.pods.push_back(user["name"].text());
    }
    return result;
}

DeviceClaim deviceClaimTemplate(Field object) {
    auto result = record<DeviceClaim>(object);
    fillRequests(result, object["spec"]["spec"]["devices"]);
    return result;
}

DeviceClass deviceClass(Field object) {
    auto result = record<DeviceClass>(object);
    result.selectors = expressionsOf(object["spec"]["selectors"]);
    result.extendedResource = object["spec"]["extendedResourceName"].text();
    return result;
}

} // namespace headroom::decode

#pragma once

#include "core/object.h"
#include "core/quantity.h"
#include <variant>

namespace headroom {

/// A device as Dynamic Resource Allocation names it.
struct DeviceId {
    std::string driver;
    std::string pool;
    std::string name;

    auto operator<=>(const DeviceId&) const = default;
};

/// A semantic version, which compares by its numbers.
struct Version {
    std::string text;

    bool operator==(const Version&) const = default;
};

using DeviceFact = std::variant<std::string, std::int64_t, bool, Version, Quantity>;
/// By "domain/name".
using DeviceFacts = std::map<std::string, DeviceFact, std::less<>>;

struct Device {
    std::string name;
    std::string type; ///< The driver's own word, such as "gpu" or "mig".
    std::string model;
    DeviceFacts attributes;
    DeviceFacts capacity;
    std::string unjudged; ///< A field of it that Headroom does not follow, such as consumesCounters.
};

struct DeviceSlice : Object {
    std::string driver;
    std::string nodeName; ///< Empty for devices that several nodes reach.
    std::string pool;
    std::int64_t generation = 0;
    std::vector<Device> devices;
    int poolSlices = 1;
};

struct DeviceClass : Object {
    Strings selectors;            ///< CEL expressions.
    std::string extendedResource; ///< A plain request for this is served with its devices.
};

/// So many devices of one class.
struct DeviceChoice {
    std::string name; ///< Of its request, and after a slash its own where the request has several.
    std::string deviceClass;
    Strings selectors;
    std::optional<int> count = 1; ///< Absent for all that match.
};

/// The devices of these requests, or of all, must have one value of an attribute.
struct DeviceConstraint {
    Strings requests;
    std::string attribute;
};

/// A ResourceClaim, or what a ResourceClaimTemplate makes.
struct DeviceClaim : Object {
    std::vector<std::vector<DeviceChoice>> requests; ///< The first choice of each that can be met is taken.
    std::vector<DeviceConstraint> constraints;
    std::string unjudged; ///< A field of it that Headroom does not follow, such as distinctAttribute.

    std::optional<NodeAffinity> allocatedOn;
    std::vector<DeviceId> devices;
    Strings pods;
};

} // namespace headroom

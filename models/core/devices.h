#pragma once

#include "core/object.h"

namespace headroom {

/// A device as Dynamic Resource Allocation names it.
struct DeviceId {
    std::string driver;
    std::string pool;
    std::string name;

    auto operator<=>(const DeviceId&) const = default;
};

struct Device {
    std::string name;
    std::string type; ///< The driver's own word, such as "gpu" or "mig".
    std::string model;
};

struct DeviceSlice : Object {
    std::string driver;
    std::string nodeName;
    std::string pool;
    std::int64_t generation = 0;
    std::vector<Device> devices;
};

struct DeviceClaim : Object {
    std::vector<DeviceId> devices;
    Strings pods;
};

} // namespace headroom

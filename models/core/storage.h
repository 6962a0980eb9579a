#pragma once

#include "core/object.h"
#include "core/quantity.h"

namespace headroom {

struct VolumeClaim : Object {
    std::string volumeName;
    std::string storageClass;
    std::string selectedNode;
    Strings accessModes;
    Quantity size;
    LabelSelector volumeSelector;
    bool block = false;
    bool bound = false;
    bool lost = false;
};

struct Volume : Object {
    NodeAffinity nodeAffinity;
    std::string driver;
    std::string handle;
    std::string storageClass;
    std::string claim; ///< The "namespace/name" that it is bound to or kept for.
    Strings accessModes;
    Quantity size;
    bool block = false;
    bool available = false;
};

struct StorageClass : Object {
    std::string provisioner;
    bool waitsForConsumer = false;
    NodeAffinity allowedTopologies;
};

/// Named after its node.
struct CsiNode : Object {
    std::map<std::string, int> attachLimits; ///< By driver.
    Strings drivers;
};

struct CsiDriver : Object {
    bool tracksCapacity = false;
};

struct VolumeAttachment : Object {
    std::string nodeName;
    std::string volumeName;
    std::string detachError;
};

} // namespace headroom
